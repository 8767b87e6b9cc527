"""Linear programs over one player's mixed strategies in a matrix game."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from flint import fmpq

from saddlepoint.core.numbers import whole_weights
from saddlepoint.core.strategy import Weights, own_sign, spread
from saddlepoint.exact.limbs import largest
from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.exact.lp.program import Exact, Program, scaled_objective
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.proof import expected_payoffs, own_payoffs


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
    return Program(columns, [-fmpq(*floor.as_integer_ratio())] * replies + [1], {}, frozenset({replies}))


def best_safe_mix(
    game: MatrixGame, player: int, opponent: Weights, payoff: Fraction, moves: Sequence[int]
) -> list[list[int]]:
    expected, _ = expected_payoffs(game, 1 - player, opponent[0])
    objective = scaled_objective([own_sign(player) * expected[move] for move in moves])
    optimum = maximise(replace(safe_mixes(game, player, payoff, moves), objective=objective))
    return [spread(moves, whole_weights(optimum.point), len(expected))]
