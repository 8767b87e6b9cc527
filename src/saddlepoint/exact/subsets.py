"""The subsets that a search over supports tries."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeVar

Item = TypeVar("Item")


def subsets(items: Sequence[Item]) -> Iterator[tuple[Item, ...]]:
    """Smallest first, and without the empty one."""
    return (chosen for size in range(1, len(items) + 1) for chosen in combinations(items, size))
