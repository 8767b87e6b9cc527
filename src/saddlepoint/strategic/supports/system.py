"""What the equilibria with one support must satisfy, and what the methods that solve it share."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from flint import arb

from saddlepoint.core.numbers import reduced
from saddlepoint.exact.limbs import Integers
from saddlepoint.runtime.progress import report

Support: TypeAlias = tuple[tuple[int, ...], ...]
"""For each player, the moves whose probability is above 0."""

ACCURACY = Fraction(1, 10**30)


class Undecided(Exception):
    """A method cannot tell which equilibria have this support."""


class OverBudget(Exception):
    """The work that was allowed is done."""


@dataclass
class Budget:
    """Work is counted and not timed, so that a game always gets the same list. A unit is about 1 µs."""

    left: float
    news: str = "proving an equilibrium"

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < 0:
            raise OverBudget
        report(self.news)


@dataclass(frozen=True)
class Root:
    """An equilibrium, by each player's probabilities on its support.

    They are exact if it `is_rational`, and otherwise within `ACCURACY` of the true ones.
    """

    mixes: list[list[Fraction]]
    is_rational: bool
    in_continuum: bool = False


@dataclass(frozen=True)
class System:
    """Multilinear forms in the players' mixes, by their values in the support's cells.

    Each is what a player's first move in use earns over another move, so that player's axis has length 1.
    The `equations` must be 0, and the `inequalities`, for the moves that are not in use, at least 0.
    """

    shape: tuple[int, ...]
    equations: list[Integers]
    inequalities: list[Integers]


def system_of(tables: Sequence[Integers], support: Support) -> System:
    equations, inequalities = [], []
    for player, (table, used) in enumerate(zip(tables, support, strict=True)):
        payoffs = against(table, support, player).astype(object)
        for move, lead in enumerate(payoffs[used[0]] - payoffs):
            if move in used[1:]:
                equations.append(np.expand_dims(lead, player))
            elif lead.min() < 0:
                inequalities.append(np.expand_dims(lead, player))
    return System(tuple(map(len, support)), equations, inequalities)


def against(table: Integers, support: Support, player: int) -> Integers:
    """The payoffs of each of the player's moves, along the first axis, in the cells that the others use."""
    for other, used in enumerate(support):
        if other != player:
            table = table.take(used, axis=other)
    return np.moveaxis(table, player, 0)


def as_fraction(number: Any) -> Fraction:
    """The middle of one of FLINT's balls, or one of its rationals."""
    exact: Any = number.mid().fmpq() if isinstance(number, arb) else number
    return reduced(exact)


def is_accurate(ball: arb) -> bool:
    return bool(ball.rad() * ACCURACY.denominator < 1)
