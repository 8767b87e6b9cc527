"""Reading a game in plain text, in either style."""

from saddlepoint.formats.text.document import Document
from saddlepoint.formats.text.evaluation import given_numbers
from saddlepoint.formats.text.formulas import read_formulas
from saddlepoint.formats.text.outline import read_outline
from saddlepoint.formats.text.statements import is_statement
from saddlepoint.rules.graph import TreeGame
from saddlepoint.rules.supervision import rare_collection
from saddlepoint.strategic.game import TableGame


@rare_collection()
def read_text(text: str, settings: tuple[tuple[str, str], ...] = ()) -> TableGame | TreeGame:
    document = Document(text, given_numbers(settings))
    if not (lines := document.lines):
        raise document.header.error(
            "the game itself is missing. Add an outline of its tree, or its formulas."
        )
    is_outline = not is_statement(document, lines[0]) and (
        len(lines) == 1 or any(":" in one.text for one in lines[:2])
    )
    return (
        read_outline(document)
        if is_outline or not any(is_statement(document, one) for one in lines)
        else read_formulas(document)
    )
