"""How a notebook shows a game, a solution or equilibria."""

from saddlepoint.core.game import Displayed, Game, renderers
from saddlepoint.core.solution import Solution
from saddlepoint.forms import FindingEquilibria, Form, Solving, form_of
from saddlepoint.report.document import Document
from saddlepoint.report.solution import warning_blocks
from saddlepoint.results.equilibria import Equilibria


def notebook_html(thing: Displayed) -> str | None:
    match thing:
        case Solution(game):
            blocks = form_of(game, Solving).report(thing, False)
        case Equilibria(game):
            blocks = form_of(game, FindingEquilibria).report_equilibria(thing, False)
        case Game() as game:
            blocks = form_of(game, Form).describe()
        case _:
            return None
    return Document([*warning_blocks(game.reading), *blocks]).html if blocks else None


renderers.append(notebook_html)
