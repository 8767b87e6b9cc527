"""Working a game as a teacher would."""

from saddlepoint.api.solving import listed_game, solve
from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.solution import Solution
from saddlepoint.present.columns import label
from saddlepoint.present.document import Explanation, Heading, Title
from saddlepoint.present.explain.matrix import is_worked, matrix_blocks
from saddlepoint.present.explain.tree import tree_blocks
from saddlepoint.present.grammar import acts
from saddlepoint.present.matrix import blend_text
from saddlepoint.present.value import value_lines


def explain(game: object) -> Explanation:
    """The working for a game or a solution, which has `text`, `markdown` and `latex`."""
    loaded = listed_game(game)
    solution = game if isinstance(game, Solution) else solve(loaded)
    blocks = (
        matrix_blocks(loaded, solution) if isinstance(loaded, MatrixGame) else tree_blocks(loaded, solution)
    )
    answer = value_lines(solution)
    if isinstance(loaded, MatrixGame) and is_worked(loaded):
        for name, mix in zip(loaded.players, solution.mixes, strict=True):
            answer.append(f"{acts(label(name), 'play')} {blend_text(mix)}.")
    title = [Title(label(loaded.reading.title, 200))] if loaded.reading.title else []
    return Explanation([*title, *blocks, Heading("The answer"), " ".join(answer)])
