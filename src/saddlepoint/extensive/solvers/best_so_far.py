"""Each player's best strategy so far, for a solver that may be stopped early."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, partial
from itertools import pairwise
from typing import TYPE_CHECKING

from saddlepoint.core.strategy import Weights
from saddlepoint.extensive.sequence_form import SequenceForm
from saddlepoint.runtime.anytime import note_gap
from saddlepoint.runtime.progress import report

if TYPE_CHECKING:
    from saddlepoint.extensive.solvers.cfr_race import CfrRace, Run

ITERATIONS = 300  # of CFR, before a linear program is pruned or may run out of time
_LARGEST_FLOAT = Fraction(10**300)  # a cap that keeps `float` from overflowing
_FLOAT_PLACES = 15  # the decimal places that a float holds


def decimal_places(gap: float, extra: int = 2) -> int:
    """How finely to round probabilities so that a gap, counted in CFR's unit, hardly widens."""
    return min(max(math.ceil(-math.log10(gap)), 1) + extra, _FLOAT_PLACES) if gap > 0 else _FLOAT_PLACES


class BestSoFar:
    """It starts with uniform strategies, and holds the one race of CFR that all stages of a solve share.

    Attributes:
        guarantees: What each strategy secures for its own player, as the solvers measured it. None is proved.
        gap: How far apart those guarantees are.
    """

    def __init__(self, form: SequenceForm) -> None:
        self.form, self.step, self._methods = form, 0, ["uniform strategies"] * 2
        self.guarantees: dict[int, Fraction] = {}
        self.gap = math.inf
        self._makers: dict[int, Callable[[], Weights]] = {}

    @cached_property
    def cfr(self) -> "CfrRace":
        from saddlepoint.extensive.solvers.cfr_race import CfrRace

        return CfrRace(self.form)

    @property
    def method(self) -> str:
        return " and ".join(sorted(set(self._methods)))

    def strategy(self, player: int) -> Weights:
        if player in self._makers:
            return self._makers[player]()
        return [[1] * (end - start) for start, end in pairwise(self.form.sequences[player].starts)]

    def offer(self, player: int, guarantee: Fraction, make: Callable[[], Weights], method: str) -> None:
        if guarantee >= self.guarantees.get(player, guarantee):
            self.guarantees[player], self._makers[player], self._methods[player] = guarantee, make, method

    def record_gap(self) -> None:
        gap = max(-sum(self.guarantees.values()), Fraction(0))
        self.gap = float(min(gap, _LARGEST_FLOAT))
        note_gap(self.step, self.gap)

    def iterate(self, until: int) -> None:
        """Go on with CFR until one of its methods has done so many iterations."""
        while self.step < until:
            self.advance()

    def advance(self, goal: str = "") -> "Run":
        """Go on with CFR up to the next check of a gap. `goal` ends the progress message."""
        run = self.cfr.advance()
        for player, own in enumerate(run.minimisers):
            make = partial(own.decimal_weights, decimal_places(run.gaps[-1]), own.summed.copy())
            self.offer(player, Fraction(run.guarantees[player]) * self.cfr.unit, make, run.method)
        if run.step > self.step:
            self.step = run.step
            self.record_gap()
        report(f"iteration {self.step:,}, gap {self.gap:.2g}{goal}")
        return run
