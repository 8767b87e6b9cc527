"""Best responses in a matrix game."""

from collections.abc import Sequence
from fractions import Fraction

from saddlepoint.model.limbs import times
from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.numbers import fraction


def earnings(game: MatrixGame, player: int, weights: Sequence[int]) -> tuple[list[int], int]:
    """The table's expected entry for this player's mix against each reply: numerators, denominator."""
    table = game.table.numerators
    return times(table if player else table.T, weights), sum(weights) * game.table.denominator


def guarantee(game: MatrixGame, player: int, weights: Sequence[int]) -> Fraction:
    """The table's expected entry when the opponent makes the best reply to this player's mix."""
    numerators, denominator = earnings(game, player, weights)
    opponent_prefers = min if (player == 0) != game.minimise else max
    return fraction(opponent_prefers(numerators), denominator)
