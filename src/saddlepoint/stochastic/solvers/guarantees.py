"""What stationary strategies achieve in a stochastic game. Each figure has passed the proof."""

import math
from contextlib import suppress
from fractions import Fraction

from saddlepoint.core.strategy import Weights, own_sign, pure
from saddlepoint.stochastic.game import USUAL_GAP, StochasticGame
from saddlepoint.stochastic.solvers.certificates import Process
from saddlepoint.stochastic.solvers.model import reward_bits
from saddlepoint.stochastic.solvers.rational import TooCostly
from saddlepoint.stochastic.stages import Stages, fixed, process_against, stages_of

CHEAP_BITS = 2048  # in the denominator of an exact value
_SMALL = 5000  # edges, up to which exact values are tried first
_SHARE = 50  # the gap that is wanted, over what the proof of one bound may lose


def precision_for(stages: Stages, gap: Fraction) -> Fraction:
    """A power of 10 that is well within the gap, and small beside the rewards."""
    goal = min(gap, Fraction(2) ** reward_bits(stages) * USUAL_GAP * 100) / _SHARE
    return Fraction(10) ** math.floor(math.log10(goal.numerator) - math.log10(goal.denominator))


def short_bound(process: Process, precision: Fraction) -> Fraction:
    """A lower bound with no more digits than it needs."""
    bound = process.bound(precision)
    step = precision / 10
    return (process.value() if bound is None else bound) // step * step


def _least_payoff(stages: Stages) -> Fraction:
    process = Process(stages)
    if len(stages.targets) <= _SMALL:
        with suppress(TooCostly):
            return process.value(CHEAP_BITS)
    return short_bound(process, precision_for(stages, USUAL_GAP))


def guarantee(game: StochasticGame, player: int, weights: Weights) -> Fraction:
    """The first player's payoff against a best response, or a close bound on the safe side of it."""
    return own_sign(player) * _least_payoff(process_against(game, stages_of(game), player, weights))


def expected_payoff(game: StochasticGame, first: Weights, second: Weights) -> tuple[Fraction, Fraction]:
    """Bounds on the first player's expected payoff, which are equal if that is cheap."""
    chain = fixed(game, fixed(game, stages_of(game), 0, first), 1, second)
    return _least_payoff(chain), -_least_payoff(chain.negated())


def best_response(game: StochasticGame, player: int, opponent: Weights) -> Weights:
    """A pure stationary strategy. In a large game it is best only as far as floats can tell."""
    stages = process_against(game, stages_of(game), 1 - player, opponent)
    moves = Process(stages).best_moves(exactly=len(stages.targets) <= _SMALL // 10)
    return [
        pure(best, len(options))
        for best, options in zip(moves[game.deciding[player]].tolist(), game.options[player], strict=True)
    ]
