"""The order in which the methods are tried on a stochastic game."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np
from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.core.numbers import whole_weights
from saddlepoint.core.solution import Solution, StateArrays
from saddlepoint.core.strategy import Weights, own_sign
from saddlepoint.exact.limbs import Floats
from saddlepoint.results.proof import proved
from saddlepoint.runtime import anytime
from saddlepoint.stochastic.end_components import components, live_edges
from saddlepoint.stochastic.game import USUAL_GAP, StochasticGame
from saddlepoint.stochastic.solvers.certificates import Process
from saddlepoint.stochastic.solvers.guarantees import CHEAP_BITS, precision_for, short_bound
from saddlepoint.stochastic.solvers.model import rational_model, reward_bits
from saddlepoint.stochastic.solvers.proposals import FLOAT_PLACES, Proposal, proposals
from saddlepoint.stochastic.solvers.rational import ExactArithmetic, TooCostly, solve_rationals
from saddlepoint.stochastic.solvers.weights import NotSimple, in_decimals, in_simple_fractions, strategy_of
from saddlepoint.stochastic.stages import Stages, process_against, stages_of

_CHEAP_STATES = 40_000
_CHEAP_WITH_CYCLES = 5000
_CHEAP_TABLES = 2000  # states with a simultaneous move
_TINY = 300  # edges, up to which long numbers are worth a try just to find an exact answer
_MOST_PLACES = 256  # beyond those of the gap that is wanted


def solve_stochastic(game: StochasticGame, tolerance: Fraction | None = None) -> Solution:
    stages = stages_of(game)
    is_cheap = len(stages.rows) <= _CHEAP_STATES and stages.is_mixed.sum() <= _CHEAP_TABLES
    if is_cheap and not tolerance and not components(stages, live_edges(stages)).loops.any():
        with suppress(TooCostly):
            return _by_backward_induction(game, stages)
        is_cheap = False
    is_cheap = is_cheap and len(stages.rows) <= _CHEAP_WITH_CYCLES
    best = _BestSoFar(
        game, stages, tolerance or USUAL_GAP, wants_exact=not tolerance, is_cheap=bool(is_cheap)
    )
    best.consider(next(candidates := proposals(stages)))
    anytime.keep(best.solution)
    limit = limits.REFINING_SECONDS
    try:
        with anytime.deadline(limit.value):
            while not best.is_done:
                if best.places >= _MOST_PLACES + len(str(best.wanted.denominator)):
                    cause = f"strategies with {best.places} decimal places still leave a gap."
                    return replace(best.solution(), stopped=f"The solver stopped, since {cause}")
                best.consider(next(candidates))
    except anytime.OutOfTime:
        if anytime.seconds_left() <= 0:
            raise
        if best.gap > best.wanted:
            cause = limit.passed("narrowing the bounds").cause
            return replace(best.solution(), stopped=f"The solver stopped, since {cause}")
    if tolerance == 0 and best.gap:
        return replace(best.solution(), stopped="No exact value was found, and it may be irrational.")
    return best.solution()


def _by_backward_induction(game: StochasticGame, stages: Stages) -> Solution:
    start = np.full(len(stages.rows), fmpq(0), object)
    answer = solve_rationals(rational_model(stages), start, ExactArithmetic(CHEAP_BITS))
    first, second = (strategy_of(game, k, shares, whole_weights) for k, shares in enumerate(answer[1:]))

    def guarantee(game: StochasticGame, player: int, weights: Weights) -> Fraction:
        return own_sign(player) * Process(process_against(game, stages, player, weights)).value()

    unit = fmpq(2) ** reward_bits(stages)
    floats = _state_values(stages, np.array([float(value / unit) for value in answer.values]))
    return replace(proved(game, first, second, "backward induction", guarantee), floats=floats)


def _state_values(stages: Stages, scaled: Floats) -> StateArrays:
    with np.errstate(over="ignore"):  # a value past the range of floats becomes infinite
        return StateArrays(np.ldexp(scaled, reward_bits(stages)))


class _BestSoFar:
    """Each player's strategy with the highest proved guarantee so far, in that player's own payoffs."""

    def __init__(
        self, game: StochasticGame, stages: Stages, wanted: Fraction, wants_exact: bool, is_cheap: bool
    ) -> None:
        self.game, self.stages, self.wanted = game, stages, wanted
        self.wants_exact, self.is_cheap = wants_exact, is_cheap
        self.precision = precision_for(stages, wanted)
        self.found: dict[int, tuple[Fraction, Weights]] = {}
        self.method, self.places, self.rounds = "", 0, 0
        self.guess: Floats = np.zeros(0)

    @property
    def gap(self) -> Fraction:
        return -self.found[0][0] - self.found[1][0]

    @property
    def is_done(self) -> bool:
        may_be_exact = self.wants_exact and self.is_cheap and len(self.stages.targets) <= _TINY
        return not self.gap or (
            self.gap <= self.wanted and not (may_be_exact and self.places == FLOAT_PLACES)
        )

    def solution(self) -> Solution:
        first, second = self.found[0][1], self.found[1][1]
        solution = proved(
            self.game, first, second, self.method, lambda _, k, __: own_sign(k) * self.found[k][0]
        )
        return replace(solution, floats=_state_values(self.stages, self.guess))

    def consider(self, proposal: Proposal) -> None:
        self.places, self.rounds, self.guess = proposal.places, self.rounds + 1, proposal.guess
        if len(self.found) < 2 or self.gap > self.wanted:
            for player, variants in enumerate(proposal.shares):
                for shares in variants:
                    weights = in_decimals(self.game, player, shares, self.places)
                    bound = short_bound(self._process(player, weights, proposal), self.precision)
                    if player not in self.found or bound > self.found[player][0]:
                        self.found[player], self.method = (bound, weights), proposal.method
        anytime.note_gap(self.rounds, self.gap, proved=True)
        if self.wants_exact and self.gap <= self.wanted:
            with suppress(NotSimple, TooCostly):
                self._try_exact(proposal)

    def _try_exact(self, proposal: Proposal) -> None:
        """In a large game it is worth trying only if the value looks like a whole number."""
        if not self.is_cheap and (-self.found[1][0] // 1 < self.found[0][0] or self.stages.is_mixed.any()):
            return
        weigh = partial(in_simple_fractions, places=proposal.places - 3)
        pair = [strategy_of(self.game, k, variants[-1], weigh) for k, variants in enumerate(proposal.shares)]
        values = [
            self._process(player, weights, proposal).value(CHEAP_BITS) for player, weights in enumerate(pair)
        ]
        if not sum(values):
            self.found, self.method = dict(enumerate(zip(values, pair, strict=True))), proposal.method

    def _process(self, player: int, weights: Weights, proposal: Proposal) -> Process:
        return Process(
            process_against(self.game, self.stages, player, weights), own_sign(player) * proposal.guess
        )
