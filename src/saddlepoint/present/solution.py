"""A solution as text: the answer first, then the strategies, then how the game was read."""

from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.oracle import OracleGame
from saddlepoint.model.solution import Solution
from saddlepoint.present import matrix, tree
from saddlepoint.present.value import how_read, value_lines


def solution_lines(solution: Solution, full: bool = False) -> list[str]:
    game, lines = solution.game, value_lines(solution)
    if isinstance(game, OracleGame):
        parts = [*(matrix.mix_lines(solution, player, full) for player in (0, 1)), how_read(game.reading)]
        parts[-1].append(
            "The game is given by best replies. Of the plans that it cannot list, those in use are shown."
        )
    elif isinstance(game, MatrixGame):
        lines.append(matrix.saddle_points_text(game))
        parts = [
            *(matrix.mix_lines(solution, player, full) for player in (0, 1)),
            matrix.reading_lines(game, full),
        ]
    else:
        parts = [*tree.strategy_lines(game, solution, full), tree.reading_lines(game)]
    return lines + [line for part in parts for line in ("", *part)]
