"""Guessing a number that the hider fixes in advance.

A searcher's pure strategy is a decision tree, stored as its questions in preorder. The best response is an
optimal binary search tree, by the cubic recurrence of Gilbert and Moore, "Variable-Length Binary
Encodings", 1959. Knuth, "Optimum Binary Search Trees", 1971, covers questions that can hit the number.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar

import numpy as np

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError
from saddlepoint.core.numbers import whole_weights
from saddlepoint.exact.limbs import integers

SearchTree = tuple[int, ...]

_CACHED_TREES = 64


@dataclass(frozen=True)
class HideAndSeek:
    """One hides a number from 0 to size - 1, and is paid for each "higher than s?" that the other asks."""

    players: ClassVar = ("Hider", "Searcher")
    _legend: ClassVar = (
        "Each of the Searcher's pure strategies is a decision tree. It lists the first number to ask about, "
        "then the tree for the numbers below, and then the tree for those above."
    )
    names_number: ClassVar[int] = 0
    """1 if a question can hit the number and so end the game. The numbers then count from 1."""

    size: int = 78

    def moves(self, player: int) -> range | None:
        if self.size < 1:
            raise InputError("there is at least 1 number.")
        limits.GUESSING.check(self.size, "the game")
        return None if player else range(self.names_number, self.size + self.names_number)

    def payoff(self, number: int, tree: SearchTree) -> int:
        return _depths(self, tree)[number - self.names_number]

    def best_reply(self, player: int, mix: Mapping[int, float | Fraction]) -> SearchTree:
        """The search tree with the fewest expected questions, by dynamic programming over the ranges."""
        n, hit = self.size, self.names_number
        odds = [mix.get(number + hit, 0) for number in range(n)]
        is_exact = not any(isinstance(share, float) for share in odds)
        masses = [0, *(whole_weights(Fraction(share) for share in odds) if is_exact else odds)]
        # The extra entry bounds every cost, so that `integers` picks a type that cannot overflow.
        before = np.cumsum(integers([*masses, sum(masses) * n])[:-1] if is_exact else masses)
        # Numbers count from 0 here, and before[k] is the probability of those below k, up to a factor.
        # The least cost of a range is held twice, as from_start[length, start] and to_end[length, end], so
        # that the left and right parts of all splits are two slices. below[length, start] is how many
        # numbers the best question leaves on its left.
        from_start, to_end = np.zeros((2, n + 1, n + 1), before.dtype)
        below = np.zeros((n + 1, n + 1), np.intp)
        for length in range(2 - hit, n + 1):
            count = n - length + 1
            costs = from_start[1 - hit : length, :count] + to_end[1 - hit : length, length:][::-1]
            below[length, :count] = costs.argmin(axis=0) + 1 - hit
            from_start[length, :count] = to_end[length, length:] = (
                costs.min(axis=0) + before[length:] - before[:count]
            )
        tree, ranges = [], [(0, n)]
        while ranges:
            start, length = ranges.pop()
            if length > 1 - hit:
                left = int(below[length, start])
                tree.append(start + left + 2 * hit - 1)
                ranges += [(start + left + hit, length - left - hit), (start, left)]
        return tuple(tree)

    def questions(self, tree: SearchTree) -> Iterator[tuple[int, int, int]]:
        """Each question, as the lowest number left, the one asked about, and the highest."""
        hit, asked = self.names_number, iter(tree)
        ranges = [(hit, self.size - 1 + hit)]
        while ranges:
            low, high = ranges.pop()
            if low < high + hit:
                if not low <= (split := next(asked, -1)) < high + hit:
                    raise InputError(f"the decision tree has no legal question for {low} to {high}.")
                yield low, split, high
                ranges += [(split + 1, high), (low, split - hit)]
        if next(asked, None) is not None:
            raise InputError("the decision tree has more questions than it needs.")

    def similar(self, player: int, tree: SearchTree) -> list[SearchTree]:
        """The mirror image, which is likely to be needed too."""
        last, hit = self.size - 1 + 2 * self.names_number, self.names_number
        mirrored = sorted(
            (last - high, low - last, last - split - 1 + hit) for low, split, high in self.questions(tree)
        )
        return [tuple(split for _, _, split in mirrored)]

    def read_plan(self, player: int, text: str) -> SearchTree:
        tree = tuple(map(int, text.split(","))) if self.size > 1 - self.names_number else ()
        _depths(self, tree)  # refuses questions that form no search tree
        return tree


@dataclass(frozen=True)
class HighLow(HideAndSeek):
    """One hides a number from 1 to size, answers higher, lower or correct, and is paid for each guess."""

    names_number: ClassVar[int] = 1

    size: int = 100


@lru_cache(maxsize=_CACHED_TREES)
def _depths(game: HideAndSeek, tree: SearchTree) -> list[int]:
    """How many questions each number takes. A question adds 1 to its range, kept as two differences."""
    changes = [0] * (game.size + 1)
    for low, _, high in game.questions(tree):
        changes[low - game.names_number] += 1
        changes[high - game.names_number + 1] -= 1
    return np.cumsum(changes).tolist()  # type: ignore[no-any-return]
