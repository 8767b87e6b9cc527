"""Working a game as a teacher would."""

from saddlepoint.api.solving import solution_of
from saddlepoint.model.matrix import MatrixGame
from saddlepoint.present.document import Explanation, Heading
from saddlepoint.present.explain.matrix import matrix_blocks
from saddlepoint.present.explain.tree import tree_blocks
from saddlepoint.present.value import value_lines


def explain(game: object) -> Explanation:
    """The working for a game or a solution, which has `text`, `markdown` and `latex`."""
    solution = solution_of(game, may_be_rough=True)
    loaded = solution.game
    blocks = (
        matrix_blocks(loaded, solution) if isinstance(loaded, MatrixGame) else tree_blocks(loaded, solution)
    )
    return Explanation([*blocks, Heading("The answer"), " ".join(value_lines(solution))])
