"""Linear programs over one player's mixed strategies in a matrix game."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from flint import fmpq

from saddlepoint.core.numbers import rational, whole_weights
from saddlepoint.core.strategy import own_sign, spread
from saddlepoint.exact.limbs import largest
from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.exact.lp.program import Exact, Program, scaled_objective
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.proof import own_payoffs


def safe_mixes(game: MatrixGame, player: int, payoff: Fraction, moves: Sequence[int]) -> Program:
    """The mixes of these moves that hold the first player's payoff to `payoff` or better.

    It has no objective yet. There is a row for each reply, and then one that makes the mix add up to 1.
    """
    payoffs = own_payoffs(game, player)[list(moves)]
    unit, replies = largest(payoffs) or 1, payoffs.shape[1]
    scaled = {gain: fmpq(-gain, unit) for gain in set(payoffs.ravel().tolist())}
    columns: list[dict[int, Exact]] = [
        {j: scaled[gain] for j, gain in enumerate(row) if gain} | {replies: 1} for row in payoffs.tolist()
    ]
    floor = own_sign(player) * payoff * game.table.denominator / unit
    return Program(columns, [-rational(floor)] * replies + [1], {}, frozenset({replies}))


def best_safe_mix(
    game: MatrixGame, player: int, payoff: Fraction, moves: Sequence[int], gains: Sequence[int]
) -> list[int]:
    """Of the `safe_mixes`, one that gains most. `gains` and the result have an entry for every move."""
    objective = scaled_objective([gains[move] for move in moves])
    optimum = maximise(replace(safe_mixes(game, player, payoff, moves), objective=objective))
    return spread(moves, whole_weights(optimum.point), len(gains))
