"""The game that a request names or carries. It can never be a path or Python code."""

from saddlepoint.api.loading import built_in
from saddlepoint.api.reading import read_game
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.game import Game
from saddlepoint.core.text import counted, numbered, quoted
from saddlepoint.formats.grids.reader import read_grid
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.numbers import not_a_number
from saddlepoint.formats.table.numerals import is_payoff, letter_in, readings
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.source import Typed
from saddlepoint.web.fields import Fields, field, table_settings, uploaded_file


class BadCells(InputError):
    """`cells` has the row and the column of each."""

    cells: list[tuple[int, int]]


def requested_game(request: Fields) -> Game:
    given = field(request, "game", dict)
    labels = "both" if "cells" in given else field(given, "labels", str, "") or None
    options = Options.of(labels=labels, pairs=field(given, "pairs", bool, False), **table_settings(given))
    if "name" in given:
        game = built_in(field(given, "name", str)).whole()
    elif "cells" in given:
        game = read_grid(_grid(given, options))
    else:
        game = read_game(
            uploaded_file(given) if "file" in given else Typed(field(given, "text", str)), options
        )
    is_costs = field(given, "minimise", bool, False)
    return game.as_costs() if is_costs and game.is_one_shot else game


def _grid(given: Fields, options: Options) -> Table:
    cells = field(given, "cells", list)
    if not (cells and all(type(row) is list and row and len(row) == len(cells[0]) for row in cells)):
        raise InputError("must be rows of equal length.", "cells")
    rows, columns = (
        _labels(given, name, count) for name, count in (("rows", len(cells)), ("columns", len(cells[0])))
    )
    faults = {
        (i, j): fault for i, row in enumerate(cells) for j, cell in enumerate(row) if (fault := _fault(cell))
    }
    if faults:
        (i, j), fault = next(iter(faults.items()))
        error = BadCells(fault, f"row {quoted(rows[i])} under {quoted(columns[j])}")
        error.cells = list(faults)
        raise error
    # Between brackets 1,250 is taken for thousands. Between tabs it is a question, which the page can `ask`.
    table = Table("the grid", options, "tab" if given.get("ask") else "brackets", unit="row")
    table.header = Row(
        0, [" \\ ".join(_labels(given, "players", 2)) if given.get("players") else "", *columns]
    )
    return table.filled(enumerate(([name, *row] for name, row in zip(rows, cells, strict=True)), 1))


def _labels(given: Fields, name: str, count: int) -> list[str]:
    labels = field(given, name, list, [""] * count)
    if len(labels) != count or not all(type(label) is str for label in labels):
        raise InputError(f"must be a list of {counted(count, 'text')}.", name)
    return [label.strip() or default for label, default in zip(labels, numbered(count), strict=True)]


def _fault(cell: object) -> str | None:
    if not (isinstance(cell, str) and cell.strip()):
        return "this cell is empty. Fill it in."
    try:
        readings(cell.strip())
    except SaddlepointError as error:
        return error.cause
    if is_payoff(cell.strip()):
        return None
    if letter_in(cell.strip()):
        return not_a_number(cell.strip())
    return f"{quoted(cell)} is not a number. Write one like 3, -0.5 or 2/7, or a pair like (3, 1)."
