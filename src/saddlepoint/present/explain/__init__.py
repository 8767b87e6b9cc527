"""Working a game as a teacher would."""

from saddlepoint.api.solving import listed_game, solve
from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.solution import Solution
from saddlepoint.present.document import Explanation, Heading
from saddlepoint.present.explain.matrix import matrix_blocks
from saddlepoint.present.explain.tree import tree_blocks
from saddlepoint.present.value import value_lines


def explain(game: object) -> Explanation:
    """The working for a game or a solution, which has `text`, `markdown` and `latex`."""
    loaded = listed_game(game)
    solution = game if isinstance(game, Solution) else solve(loaded)
    blocks = (
        matrix_blocks(loaded, solution) if isinstance(loaded, MatrixGame) else tree_blocks(loaded, solution)
    )
    return Explanation([*blocks, Heading("The answer"), " ".join(value_lines(solution))])
