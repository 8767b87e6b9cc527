"""Linear programs over one player's mixes in a matrix game."""

from collections.abc import Sequence
from fractions import Fraction

from flint import fmpq

from saddlepoint.model.grid import Grid
from saddlepoint.model.limbs import Integers, largest
from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.solution import Solution
from saddlepoint.proof.matrix import earnings
from saddlepoint.solvers.lp.program import Exact, Program


def own_sign(game: MatrixGame, player: int) -> int:
    """1 if the player wants the table's entries high, and -1 if low."""
    return 1 if (player == 0) != game.minimise else -1


def own_gains(game: MatrixGame, player: int) -> Integers:
    """Numerators that the player maximises, with a row for each of their moves."""
    table = game.table.numerators
    return own_sign(game, player) * (table.T if player else table)


def best_replies(game: MatrixGame, solution: Solution, player: int) -> list[int]:
    """The moves that do best against the opponent's optimal mix. No optimum uses any other."""
    earned, _ = earnings(game, 1 - player, solution.strategies[1 - player].weights[0])
    best = max(earned) if own_sign(game, player) > 0 else min(earned)
    return [move for move, amount in enumerate(earned) if amount == best]


def is_plainly_unique(game: MatrixGame, solution: Solution, player: int) -> bool:
    """The opponent's optimum is a vertex, so each move that it uses pins one best reply's weight."""
    return len(best_replies(game, solution, player)) == sum(
        map(bool, solution.strategies[1 - player].weights[0])
    )


def safe_mixes(game: MatrixGame, player: int, result: Fraction, moves: Sequence[int]) -> Program:
    """The mixes of these moves that guarantee the player this entry or better. It has no objective yet.

    There is a row for each reply, and then the equation that makes the mix add up to 1.
    """
    gains = own_gains(game, player)[list(moves)]
    unit, replies = largest(gains) or 1, gains.shape[1]
    scaled = {gain: fmpq(-gain, unit) for gain in set(gains.ravel().tolist())}
    columns: list[dict[int, Exact]] = [
        {j: scaled[gain] for j, gain in enumerate(row) if gain} | {replies: 1} for row in gains.tolist()
    ]
    floor = own_sign(game, player) * result * game.table.denominator / unit
    return Program(columns, [-fmpq(*floor.as_integer_ratio())] * replies + [1], {}, frozenset({replies}))


def spread(moves: Sequence[int], weights: Sequence[int], count: int) -> list[int]:
    """Weights of some moves as weights of all."""
    by_move = dict(zip(moves, weights, strict=True))
    return [by_move.get(move, 0) for move in range(count)]


def plain_game(table: Grid) -> MatrixGame:
    """A game that only an analysis needs, with numbers for labels."""
    return MatrixGame(table, (tuple(range(table.shape[0])), tuple(range(table.shape[1]))))
