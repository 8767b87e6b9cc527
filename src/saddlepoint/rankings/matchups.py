"""How each entry has done against each other one."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations

import numpy as np

from saddlepoint.core.game import Reading
from saddlepoint.core.grid import Grid
from saddlepoint.core.limbs import Floats

EVEN = Fraction(1, 2)
Pair = tuple[int, int]


@dataclass(frozen=True)
class Counts:
    """At `[i, j]`, how many games entry i won against entry j, and how many they tied."""

    wins: Floats
    ties: Floats

    @property
    def games(self) -> Floats:
        return self.wins + self.wins.T + self.ties

    @property
    def totals(self) -> list[int]:
        """Each entry's number of games."""
        return list(map(round, self.games.sum(axis=1).tolist()))


@dataclass(frozen=True)
class Matchups:
    names: tuple[str, ...]
    rates: Mapping[Pair, Fraction]
    """For each pair i < j that met, the win rate of i."""
    counts: Counts | None
    reading: Reading
    field: tuple[Fraction, ...] = ()
    """Each entry's weight among today's opponents, if those are known."""

    def rate(self, entry: int, opponent: int) -> Fraction | None:
        if entry > opponent and (opponent, entry) in self.rates:
            return 1 - self.rates[opponent, entry]
        return self.rates.get((entry, opponent))

    @property
    def unplayed(self) -> list[Pair]:
        return [pair for pair in combinations(range(len(self.names)), 2) if pair not in self.rates]

    @cached_property
    def margins(self) -> Grid:
        """The skew-symmetric game of each win rate less the opponent's. A pair that never met is even."""
        positions = np.zeros((len(self.names),) * 2, np.intp)
        ratios = {(0, 1): 0}
        for (i, j), rate in self.rates.items():
            top, bottom = 2 * rate.numerator - rate.denominator, rate.denominator
            positions[i, j] = ratios.setdefault((top, bottom), len(ratios))
            positions[j, i] = ratios.setdefault((-top, bottom), len(ratios))
        return Grid.gathered(list(ratios), positions)

    @cached_property
    def copies(self) -> list[list[int]]:
        """The entries, in groups that have the same win rate against every entry."""
        groups: dict[tuple[int, ...], list[int]] = {}
        for entry, row in enumerate(self.margins.numerators.tolist()):
            groups.setdefault(tuple(row), []).append(entry)
        return list(groups.values())
