"""A race between discounted CFR and predictive CFR+, in a game with two players and a constant sum.

The first is a few times quicker in games like poker, and the second is often far quicker in others. The race
counts iterations and not seconds, so a game always gets the same answer.
"""

from fractions import Fraction
from typing import Any

import numpy as np

from saddlepoint.exact.limbs import Floats
from saddlepoint.exact.rounding import scaled_floats
from saddlepoint.extensive.sequence_form import SequenceForm
from saddlepoint.extensive.solvers.cfr import Mask, PredictiveMinimiser, RegretMinimiser, is_checked

_OPENING = 16  # iterations, which each method gets however it fares
_LEAD = 16  # the method that is behind gets one iteration for this many of the other's


class Run:
    """One method's minimisers, with alternating updates.

    Attributes:
        guarantees: What each average strategy secured for its own player at the last check.
        gaps: The duality gap at each check so far.
    """

    def __init__(self, kind: type[RegretMinimiser], form: SequenceForm) -> None:
        self.method, self.minimisers = kind.method, tuple(map(kind, form.sequences))
        self.step, self.guarantees, self.gaps = 0, (-np.inf, -np.inf), list[float]()

    def advance(self, payoffs: Any, losses: Any) -> None:
        """Iterate up to the next check."""
        first, second = self.minimisers
        while True:
            self.step += 1
            first.learn(payoffs @ second.realisation, self.step)
            second.learn(losses @ first.realisation, self.step)
            if is_checked(self.step):
                break
        self.guarantees = (
            -second.best_response_value(losses @ first.average),
            -first.best_response_value(payoffs @ second.average),
        )
        self.gaps.append(-sum(self.guarantees))


class CfrRace:
    """Gaps are counted in `unit`, the size of the largest payoff entry."""

    def __init__(self, form: SequenceForm) -> None:
        from scipy.sparse import csr_array

        self.runs = Run(RegretMinimiser, form), Run(PredictiveMinimiser, form)
        first, second = self.minimisers
        amounts, bits = scaled_floats(form.numerators)
        self.unit = Fraction(2**bits, form.denominator)
        # Both matrices are in the minimisers' order, with a row for each sequence of the player who is paid.
        cells = tuple(own.position.astype(np.int32)[form.cells[k]] for k, own in enumerate(self.minimisers))
        self.payoffs: Any = csr_array((amounts, cells), shape=(len(first.own), len(second.own)))
        self.losses: Any = csr_array(-self.payoffs.T)

    @property
    def furthest(self) -> Run:
        return max(self.runs, key=lambda run: run.step)

    @property
    def minimisers(self) -> tuple[RegretMinimiser, ...]:
        return self.furthest.minimisers

    def advance(self) -> Run:
        """Go on with the method that had the smaller gap after equally many iterations, and return it."""
        run = min(self.runs, key=lambda run: run.step)
        if run.step >= max(_OPENING, self.furthest.step / _LEAD):
            last_shared = len(run.gaps) - 1
            run = min(self.runs, key=lambda run: run.gaps[last_shared])
        run.advance(self.payoffs, self.losses)
        return run

    def best_response(self, player: int, plan: Floats) -> Mask:
        """The sequences of the player's best response to a realisation plan, both in the game's order."""
        values = (self.losses if player else self.payoffs) @ self.minimisers[1 - player].by_depth(plan)
        return self.minimisers[player].best_response(values)
