"""Writing CSV that a spreadsheet shows as it stands."""

import re
from collections.abc import Iterable, Iterator

from saddlepoint.model.errors import ScopeError
from saddlepoint.model.matrix import GeneralGame, MatrixGame
from saddlepoint.model.number_text import written_text
from saddlepoint.model.strategy import move_names

_FORMULA = re.compile(r"'*[-=+@\t\r＝＋－＠]")
_PLAIN = re.compile(r"[\w.][\w ./+()-]*|-[\d./]+|")


def guarded(label: str) -> str:
    """A label with an apostrophe before it if a spreadsheet would take it for a formula."""
    return "'" + label if _FORMULA.match(label) else label


def unguarded(label: str) -> str:
    return label[1:] if label.startswith("'") and _FORMULA.match(label) else label


def csv_line(cells: Iterable[str]) -> str:
    """Anything that another layout could take for its own mark is quoted, not just commas."""
    return (
        ",".join(cell if _PLAIN.fullmatch(cell) else '"' + cell.replace('"', '""') + '"' for cell in cells)
        + "\n"
    )


def mark_for(texts: Iterable[str]) -> str:
    """Excel takes a file for UTF-8 only if it starts with a byte-order mark."""
    return "" if all(map(str.isascii, texts)) else "\ufeff"


def write_csv(game: MatrixGame | GeneralGame) -> Iterator[str]:
    """A table with a blank corner. Cells hold pairs unless the game is zero-sum."""
    if len(game.players) != 2:
        raise ScopeError(
            f"a table holds a game of two players, and this has {len(game.players)}. Write .nfg."
        )
    rows, columns = ([guarded(name) for name in move_names(moves)] for moves in game.moves)
    tables = game.tables[:1] if isinstance(game, MatrixGame) and not game.total else game.tables
    texts = [table.texts(written_text) for table in tables]
    yield mark_for(rows + columns)
    yield csv_line(["", *columns])
    for i, label in enumerate(rows):
        cells = texts[0][i] if len(texts) == 1 else '"(' + texts[0][i] + ", " + texts[1][i] + ')"'
        yield f"{csv_line([label])[:-1]},{','.join(cells)}\n"
