"""Liar's dice with more dice than can be unrolled, written as a user would write it."""

import sys
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from benchmarks.measure import VERSUS, ended, seconds, table, version, versus
from benchmarks.trees import by_openspiel
from saddlepoint import Chance, Choice, End, solve


@cache
def bids_above(last: tuple[int, int], dice: int, sides: int) -> tuple[tuple[int, int], ...]:
    return tuple(
        (count, face) for count in range(1, dice + 1) for face in range(1, sides + 1) if (count, face) > last
    )


@dataclass(frozen=True)
class Dice:
    """Each die is rolled on its own, and no face is wild."""

    first: int = 2
    second: int = 1
    sides: int = 6
    rolled: tuple[int, ...] = ()
    bids: tuple[tuple[int, int], ...] = ()
    called: bool = False

    def turn(self):
        dice, player = self.first + self.second, len(self.bids) % 2
        if len(self.rolled) < dice:
            return Chance(dict.fromkeys(range(1, self.sides + 1), 1))
        if self.called:
            count, face = self.bids[-1]
            return End(1 if (self.rolled.count(face) >= count) == player else -1)
        hand = tuple(sorted(self.rolled[self.first :] if player else self.rolled[: self.first]))
        moves = bids_above(self.bids[-1] if self.bids else (0, 0), dice, self.sides)
        return Choice(player, (*moves, "liar") if self.bids else moves, view=(hand, self.bids))

    def after(self, move):
        if isinstance(move, int):
            return replace(self, rolled=(*self.rolled, move))
        return replace(self, called=True) if move == "liar" else replace(self, bids=(*self.bids, move))


def check(first: int, second: int, value: str, sides: int = 6, tolerance: float | None = None) -> None:
    solution = solve(Dice(first, second, sides), tolerance=tolerance)
    assert max(abs(bound - Fraction(value)) for bound in (solution.lower, solution.upper)) < (
        tolerance or 1e-10
    )


def measured(*arguments: object) -> tuple[float, float]:
    run = ended(sys.executable, "-c", f"from benchmarks.lazy import check; check{arguments!r}")
    assert not run.status, run.errors
    return run.seconds, run.megabytes


def main() -> None:
    table("Trees that are not unrolled", *VERSUS)
    for goal, tolerance in (("exact", None), ("to a gap of 1e-4", 1e-4)):
        taken, _ = measured(2, 1, "2128/8375", 5, tolerance)
        versus(f"2 dice against 1 with 5 sides, which could be unrolled, {goal}", taken, "40 seconds", 40, 1)
    taken, small = measured(2, 1, "0.2748058459")
    peer = seconds(lambda: by_openspiel("liars_dice", 200), runs=1) if version("open_spiel") else None
    versus("2 dice against 1, exact", taken, "OpenSpiel, 200 iterations on 1 against 1", peer, 1)
    taken, large = measured(2, 2, "-0.0168490281")
    versus("2 dice against 2, exact", taken, "ten minutes", 600, 1)
    print(f"\nPeak memory: {small:,.0f} MB and {large:,.0f} MB. The targets are 1,000 MB and 4,000 MB")
