"""The game that a request names or carries. It can never be a path or Python code."""

import re
from dataclasses import replace

from saddlepoint.api.loading import built_in, refuse_sites
from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.game import Game
from saddlepoint.core.text import counted, numbered, quoted
from saddlepoint.formats.detect import read_game, read_text
from saddlepoint.formats.table.numerals import halves, is_bare_pair, is_payoff, readings
from saddlepoint.formats.table.pairs import read_cell_table
from saddlepoint.formats.table.reader import read_table
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.strategic.game import TableGame, read_as_costs
from saddlepoint.web.fields import Fields, field, uploaded_file


class BadCells(InputError):
    """`cells` has the row and the column of each."""

    cells: list[tuple[int, int]]


def requested_game(request: Fields) -> Game:
    """With `ask`, which the page always sets, a table that can be read in two ways is refused."""
    given = field(request, "game", dict)
    sheet, separator, decimal, labels = (
        field(given, name, str, "") or None for name in ("sheet", "separator", "decimal", "labels")
    )
    options = Options(sheet, separator, decimal, labels, pairs=field(given, "pairs", bool, False))
    if "name" in given:
        game = built_in(field(given, "name", str)).whole()
    elif field(given, "ask", bool, False):
        game = _read_asking(given, options)
    else:
        game = _read(given, options)
    is_costs = field(given, "minimise", bool, False)
    return read_as_costs(game) if is_costs and isinstance(game, TableGame) else game


def _read(given: Fields, options: Options) -> Game:
    if "cells" in given:
        read = read_cell_table if given.get("ask") or options.pairs else read_table
        sheet = _grid(given)
        try:
            return read(sheet, replace(options, labels="both"))
        except InputError as error:  # a grid has rows, but no lines
            raise InputError(error.cause, re.sub(r"^line \d+, ", "", error.place)) from None
    if "file" not in given:
        return read_text(field(given, "text", str).replace("\r\n", "\n"), options, typed=True)
    return read_game(uploaded_file(given), options)


def _read_asking(given: Fields, options: Options) -> Game:
    """The page solves tables of both kinds, so `3,3` is a pair or a number only if it cannot be the other."""
    as_pairs = replace(options, pairs=True)
    try:
        game = _read(given, options)
    except InputError as error:
        if "look like pairs of payoffs" not in error.cause:
            raise
        return _read(given, as_pairs)
    if not options.labels:
        refuse_sites(game, wording.use("labels", "both"))
    if options.decimal or options.pairs or "commas mark decimals" not in game.reading.notes:
        return game
    try:
        _read(given, as_pairs)
    except SaddlepointError:
        # In a grid that is half way to being pairs, (3,3) is not meant as an accountant's -3.3.
        if any(halves(cell.strip()) for row in given.get("cells", ()) for cell in row):
            raise
        return game
    raise InputError(
        "the table is ambiguous: each cell could be one number with a decimal comma, or a pair of payoffs. "
        f"For pairs, {wording.use('pairs', True)}. For numbers, {wording.use('decimal', 'comma')}."
    )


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
    # Between brackets 1,250 is taken for thousands, and between tabs it is a question.
    sheet = Sheet("the grid", "tab" if given.get("ask") else "brackets")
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
    if is_payoff(cell.strip()) or is_bare_pair(cell.strip()):
        return None
    return f"{quoted(cell)} is not a number. Write one like 3, -0.5 or 2/7, or a pair like (3, 1)."
