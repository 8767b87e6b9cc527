"""A solution as text: the answer first, then the strategies, then how the game was read."""

from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.solution import Solution
from saddlepoint.present import matrix, tree
from saddlepoint.present.value import value_lines


def solution_lines(solution: Solution, full: bool = False) -> list[str]:
    game, lines = solution.game, value_lines(solution)
    if isinstance(game, MatrixGame):
        lines.append(matrix.saddle_points_text(game))
        parts = [
            *(matrix.mix_lines(solution, player, full) for player in (0, 1)),
            matrix.reading_lines(game, full),
        ]
    else:
        parts = [*tree.strategy_lines(game, solution, full), tree.reading_lines(game)]
    return lines + [line for part in parts for line in ("", *part)]
