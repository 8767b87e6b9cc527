"""Where strategies get their random numbers, and how a seed governs them."""

import operator
import pickle
import random
import secrets
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

from saddlepoint.core.errors import InputError
from saddlepoint.runtime.generators import is_generator, reseed, restore, state_of, within_reach
from saddlepoint.runtime.isolation import Run, isolated

DREW_WHEN_LOADED = "_saddlepoint_drew_when_loaded"
"""Marks a function whose file drew random numbers as it ran."""

guesser: ContextVar[Callable[[int, int], int]] = ContextVar("guesser", default=random.SystemRandom().randint)


def guess(low: int, high: int) -> int:
    """Draw a random integer inside a strategy, in a way that exact evaluation can follow.

    A simulation draws it under its seed. Exact evaluation calls the strategy again for each outcome.

    Args:
        low: The lowest possible result.
        high: The highest possible result.

    Returns:
        An integer from `low` to `high`, each equally likely.

    Examples:
        >>> import saddlepoint as sp
        >>> def any_move(view, moves):
        ...     return moves[sp.guess(0, len(moves) - 1)]
        >>> print(sp.evaluate([[1, 0], [0, 0]], any_move, any_move).mean)
        1/4
    """
    try:
        low, high = operator.index(low), operator.index(high)
    except TypeError:
        raise InputError("guess takes two whole numbers.") from None
    if low > high:
        raise InputError(f"guess({low}, {high}) has nothing to choose from.")
    return guesser.get()(low, high)


def chosen_seed(seed: int | None) -> int:
    """The user's seed, or a fresh one that is short enough to report and type again."""
    if seed is not None and not isinstance(seed, int):
        raise InputError("must be a whole number.", "seed")
    return secrets.randbelow(10**9) if seed is None else seed


def stream(seed: int, *purpose: object) -> random.Random:
    """An independent generator for each purpose under one seed."""
    return random.Random(repr((seed, *purpose)))


def generators(run: Run, functions: Sequence[object]) -> list[Any]:
    """The generators that these functions may draw on: the global ones, and those that they can name."""
    named = [thing for thing in within_reach(functions) if is_generator(thing)]
    return [*run.generators, *(one for one in named if not any(one is other for other in run.generators))]


class DrawWatch:
    """Notices whether anything draws a random number from now on, within one run."""

    def __init__(self, run: Run, functions: Sequence[object] = ()) -> None:
        self.run, self.entropy, self.generators = run, run.entropy.used, generators(run, functions)
        self.states = self._states()

    @property
    def seeds_taken(self) -> int:
        return self.run.entropy.used - self.entropy

    @property
    def has_drawn(self) -> bool:
        return self._states() != self.states

    def _states(self) -> bytes:
        return pickle.dumps(list(map(state_of, self.generators)))


@contextmanager
def seeded(source: random.Random, functions: Sequence[object] = ()) -> Iterator[None]:
    """Let `source` govern `guess` and the functions' own generators, which are put back afterward."""
    seeds = random.Random(source.getrandbits(64))
    with isolated(functions) as run, ExitStack() as stack:
        stack.callback(guesser.reset, guesser.set(source.randint))
        for generator in generators(run, functions):
            stack.callback(restore, generator, state_of(generator))
            reseed(generator, seeds)
        yield


def draw(source: random.Random, running_totals: list[int]) -> int:
    """A position, drawn exactly in proportion to the weights whose running totals these are."""
    return bisect_right(running_totals, source.randrange(running_totals[-1]))
