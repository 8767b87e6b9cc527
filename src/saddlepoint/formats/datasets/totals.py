"""Tables that end in rows or columns of totals or averages, which are no moves."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from saddlepoint.core.errors import InputError
from saddlepoint.core.grid import Grid
from saddlepoint.core.text import listed, quoted
from saddlepoint.formats.table.header import split_rows
from saddlepoint.formats.table.pairs import read_cell_table
from saddlepoint.formats.table.sheet import Options, Row, Sheet
from saddlepoint.strategic.game import PLAYERS, TableGame, named_players

SUMMARY = re.compile(
    r"\W*+(?:(?:grand|row|col|column|overall) ?)?"
    r"(?:(?P<sum>totals?|sums?|summe|gesamt|totale|totaal|somme|suma|Σ)"
    r"|averages?|avg|means?|mittelwert|durchschnitt|moyenne|promedio)\W*+",
    re.I,
)
_ENDS = 25  # rows at each end of the sheet, in which a label is looked for
_MOST_ROUNDING = Fraction(1, 50)  # of the spread of the payoffs


def read_with_totals(sheet: Sheet, options: Options) -> TableGame | None:
    ends = [*sheet.rows[:_ENDS], *sheet.rows[-_ENDS:]]
    if options.labels or not any(
        SUMMARY.fullmatch(cell) for _, cells in ends for cell in cells[:3] + cells[-3:]
    ):
        return None
    # A total may count the moves that the user skips, or not.
    for skip in dict.fromkeys([options.skip, ()]):
        with suppress(InputError):
            if found := _summaries(sheet, replace(options, skip=skip)):
                game = read_cell_table(sheet, replace(options, skip=(*options.skip, *found)))
                note = f"{listed(list(map(quoted, found)))} only summarise{'s' * (len(found) == 1)} the moves"
                return game.read_as(replace(game.reading, notes=(*game.reading.notes, note)))
    return None


def _summaries(sheet: Sheet, options: Options) -> list[str]:
    """The last labels that say total or average, where the entries bear that out."""
    header = split_rows(replace(sheet, notes=[], warnings=[]), None).header
    if header and (not header.cells[0] or named_players(header.cells[0]) == PLAYERS):
        return []
    game = read_cell_table(_with_crossings(sheet, header), options)
    names = [list(map(str, side)) for side in game.moves]
    counts = [len(side) - len(list(takewhile(SUMMARY.fullmatch, reversed(side)))) for side in names]
    tables = game.tables if game.reading.pays_both or game.kind == "general" else game.tables[:1]
    found, kept = [], set()
    for axis, side in enumerate(names):
        grids = [table.transposed() if axis else table for table in tables]
        for i, label in enumerate(side):
            moves, replies = counts[axis], counts[1 - axis]
            if i >= moves > 1 and all(_bears_out(label, grid, i, moves, replies) for grid in grids):
                found.append(label)
            else:
                kept.add(label.casefold())
    return [label for label in dict.fromkeys(found) if label.casefold() not in kept]


def _with_crossings(sheet: Sheet, header: Row | None) -> Sheet:
    """Where a row of totals meets a column of them, the cell is often blank."""
    if not header:
        return sheet
    labels = header.cells
    first = len(labels) - len(list(takewhile(SUMMARY.fullmatch, reversed(labels))))

    def padded(cells: list[str]) -> list[str]:
        is_short = first <= len(cells) < len(labels) and SUMMARY.fullmatch(next(filter(None, cells), ""))
        return cells + cells[-1:] * (len(labels) - len(cells)) if is_short else cells

    return replace(sheet, rows=[Row(line, padded(cells)) for line, cells in sheet.rows])


def _bears_out(label: str, grid: Grid, row: int, moves: int, replies: int) -> bool:
    entries = grid.numerators[:moves, :replies].astype(object)
    if not entries.size:
        return False
    is_sum = bool((found := SUMMARY.fullmatch(label)) and found["sum"])
    stated = [grid[row, j] for j in range(replies)]
    unit = _last_place(stated)
    # A sum of whole numbers is exact. Any other is off by the rounding of its terms.
    rounding = unit / 2 if not is_sum else unit * (moves + 1) / 2 if grid.denominator > 1 else 0
    slack = min(rounding, Fraction(entries.max() - entries.min(), grid.denominator) * _MOST_ROUNDING)
    divisor = grid.denominator * (1 if is_sum else moves)
    sums = entries.sum(axis=0).tolist()
    return all(abs(Fraction(top, divisor) - one) <= slack for top, one in zip(sums, stated, strict=True))


def _last_place(amounts: Sequence[Fraction]) -> Fraction:
    places = (k for k in range(6) if all(10**k % amount.denominator == 0 for amount in amounts))
    return Fraction(1, 10 ** next(places, 6))
