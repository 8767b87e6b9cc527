"""The game that a request names or carries. It can never be a path or Python code."""

import base64
import binascii
from dataclasses import replace

from saddlepoint.api.loading import built_in
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.game import Game
from saddlepoint.core.text import counted, numbered, quoted
from saddlepoint.formats.detect import read_game, read_text
from saddlepoint.formats.table.numerals import is_payoff, readings
from saddlepoint.formats.table.reader import read_table
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.strategic.game import TableGame, read_as_costs
from saddlepoint.web.fields import Fields, field


class BadCells(InputError):
    """`cells` has the row and the column of each."""

    cells: list[tuple[int, int]]


def requested_game(request: Fields) -> Game:
    given = field(request, "game", dict)
    sheet, separator, decimal, labels = (
        field(given, name, str, "") or None for name in ("sheet", "separator", "decimal", "labels")
    )
    options = Options(sheet, separator, decimal, labels)
    if "name" in given:
        game = built_in(field(given, "name", str)).whole()
    elif "cells" in given:
        game = read_table(_grid(given), replace(options, labels="both"))
    elif "file" in given:
        try:
            game = read_game(base64.b64decode(field(given, "file", str), validate=True), options)
        except (binascii.Error, ValueError):
            raise InputError("must be base64.", "file") from None
    else:
        game = read_text(field(given, "text", str).replace("\r\n", "\n"), options, typed=True)
    is_costs = field(given, "minimise", bool, False)
    return read_as_costs(game) if is_costs and isinstance(game, TableGame) else game


def _grid(given: Fields) -> Sheet:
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
    sheet = Sheet("the grid", "brackets")
    sheet.add(0, [" \\ ".join(_labels(given, "players", 2)) if given.get("players") else "", *columns])
    for line, (name, row) in enumerate(zip(rows, cells, strict=True), 1):
        sheet.add(line, [name, *row])
    sheet.has_header = True
    return sheet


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
    return (
        None if is_payoff(cell.strip()) else f"{quoted(cell)} is not a number. Write one like 3, -0.5 or 2/7."
    )
