"""Matchup charts, which have the same names along both sides."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.number_text import written_text
from saddlepoint.core.text import listed, quoted
from saddlepoint.exact.grid import Grid
from saddlepoint.formats.grids.chart_results import is_triangle, read_results
from saddlepoint.formats.grids.frame import DETAIL, Frame
from saddlepoint.formats.grids.summaries import summary_kind
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.numerals import is_date, is_gap, is_payoff, is_win_loss, is_word
from saddlepoint.report.spreadsheet import unguarded
from saddlepoint.strategic.game import PLAYERS, MatrixGame, named_players

_HALF = re.compile(r"0?[.,]?50*(?:[.,]0+)? ?%?")
_PREAMBLE, _MOST_EXTRAS = 20, 8


def read_chart_game(table: Table) -> MatrixGame | None:
    """The chart in its own units. One that has a number in every cell is a grid like any other."""
    notes = list(table.notes)
    if not (frame := find_chart(table, has_gaps=True)) or not (found := read_results(frame)):
        table.notes[:] = notes
        return None
    size, half = len(frame.body), found.total / 2
    if pair := next((pair for pair in combinations(range(size), 2) if pair not in found.amounts), None):
        fix = f"Fill it in, or use {wording.command('rank')}."
        raise InputError(f"the chart has no result for this pair. {fix}", frame.place(*pair))
    table.notes.append(f"the diagonal is {written_text(half)}")
    ratios = [found.amounts.get((i, j), half).as_integer_ratio() for i in range(size) for j in range(size)]
    grid, names = Grid.gathered(ratios, np.arange(size**2).reshape(size, size)), tuple(frame.row_labels)
    reading = table.reading("a matchup chart", title=frame.title)
    return MatrixGame(grid, (names, names), named_players(frame.corner or "") or PLAYERS, reading=reading)


def find_chart(table: Table, has_gaps: bool = False) -> Frame | None:
    """The square of cells, with its columns in the rows' order. With `has_gaps`, some must be no numbers."""
    rows = table.all_rows
    size = len(rows) - 1
    if 1 < size <= len(rows[0].cells) and [row.at(size) for row in rows[1:]] == rows[0].cells[:size]:
        rows = [Row(row.line, [row.at(size), *row.cells[:size]]) for row in rows]  # the names stand last
    if table.options.labels not in (None, "both") or table.options.pairs or table.second_table:
        return None
    for start, header in enumerate(rows[: min(_PREAMBLE, len(rows) - 2)]):
        if len(rows) - start > len(header.cells) + _MOST_EXTRAS:
            continue
        below = rows[start + 1].cells
        has_units = not below[0] and not any(map(is_payoff, below))
        body = rows[start + 1 + has_units :]
        if has_gaps and all(_is_full(row, i, len(body)) for i, row in enumerate(body)):
            return None
        if frame := _square(header.cells, body, rows[0].text if start else "", table):
            diagonal = [row.cells[i] for i, row in enumerate(frame.body)]
            is_even = all(is_gap(cell) or _HALF.fullmatch(cell) for cell in diagonal)
            has_counts = any(is_win_loss(cell) for cell in (frame.body[0].cells[-1], frame.body[-1].cells[0]))
            is_open = is_even and (any(map(is_gap, diagonal)) or is_triangle(frame))
            return frame if has_counts or is_open or not has_gaps else None
    return None


def _is_full(row: Row, position: int, size: int) -> bool:
    """Whether it has a payoff for each row, judged from its ends and its cell on the diagonal."""
    return all(is_payoff(row.at(j)) for j in (1, position + 1, size)) and all(row.cells[1 : size + 1])


def _key(name: str) -> str:
    return re.sub(r"\Avs\.? ", "", " ".join(name.casefold().split()))


def _square(header: list[str], body: list[Row], title: str, table: Table) -> Frame | None:
    down = [_key(row.cells[0]) for row in body]
    has_corner = _key(header[0]) not in down or _key(header[0]) in map(_key, header[1:])
    labels = header[has_corner:]
    across, skipped = list(map(_key, labels)), set(map(_key, table.options.skip))
    rows, columns = ({key: k for k, key in enumerate(keys)} for keys in (down, across))
    extras = (rows.keys() ^ columns.keys()) - skipped
    names = [key for key in rows if key in columns and key not in skipped]
    is_header = not (is_payoff(header[0]) or any(map(is_win_loss, header)))
    if len(names) < 2 or "" in names or not is_header or skipped - {*rows, *columns}:
        return None
    cells = (cell for row in body for cell in row.cells[1:])
    if not any(is_payoff(cell) or is_win_loss(cell) or is_date(cell) for cell in cells):
        return None
    if any(_key(cell) in rows and is_word(cell) and not is_gap(cell) for cell in body[0].cells[1:]):
        return None  # a line of a log
    worded = {key for key in extras & columns.keys() if len(rows) == len(down)}
    worded = {key for key in worded if all(is_word(row.at(columns[key] + 1) or key) for row in body)}
    has_only_names = all(summary_kind(key) or DETAIL.fullmatch(key) for key in extras - worded)
    if table.separator == "space" and has_only_names:
        body = _with_blanks(body, across)
    is_open = len(down) == len(across) and all(is_gap(row.at(k)) for k, row in enumerate(body, 1))
    for label, row in zip(labels, body, strict=True) if is_open and len(extras) == 2 else ():
        if {_key(label), _key(row.cells[0])} == extras and not summary_kind(label):
            cause = f"row {quoted(row.cells[0])} meets column {quoted(label)} on the chart's diagonal."
            raise InputError(f"{cause} Give both the same name.", table.place(row.line))
    if not has_only_names or any(len(row.cells) > len(labels) + 1 for row in body):
        return None
    for keys, spelt in ((down, [row.cells[0] for row in body]), (across, labels)):
        if (twice := Counter(keys).most_common(1)[0])[1] > 1:
            cause = f"{quoted(spelt[keys.index(twice[0])])} stands twice in the chart. Rename or delete one."
            raise InputError(cause, table.place(body[rows.get(twice[0], 0)].line))
    is_settled = table.options.labels or table.is_marked
    if len(names) > 2 and summary_kind(names[-1]) not in ("", "extreme") and not is_settled:
        extras.add(names.pop())
    gone = [f"row {quoted(body[rows[key]].cells[0])}" for key in down if key in extras | skipped]
    gone += [f"column {quoted(labels[columns[key]])}" for key in across if key in extras | skipped]
    table.notes += [f"{listed(gone)} left out"] * bool(gone)
    order, kept = [columns[key] + 1 for key in names], [body[rows[key]] for key in names]
    table.notes += ["the columns are put in the order of the rows"] * (order != sorted(order))
    spelt = [unguarded(row.cells[0], table.is_marked) for row in kept]
    square = [Row(row.line, list(map(row.at, order))) for row in kept]
    return Frame(table, square, spelt, spelt, title, header[0] if has_corner else None)


def _with_blanks(rows: list[Row], across: Sequence[str]) -> list[Row]:
    """Spaces hide blank cells, but the rows' lengths tell whether the diagonal or a triangle is blank."""
    lengths, size = [len(row.cells) - 1 for row in rows], len(across)
    down = [_key(row.cells[0]) for row in rows]
    if set(lengths) == {size - 1} and set(down) <= set(across):
        places = (across.index(key) + 1 for key in down)
        return [Row(n, [*cells[:k], "", *cells[k:]]) for (n, cells), k in zip(rows, places, strict=True)]
    if down == across and lengths in (list(range(size, 0, -1)), list(range(size - 1, -1, -1))):
        return [Row(n, [cells[0], *[""] * (size + 1 - len(cells)), *cells[1:]]) for n, cells in rows]
    is_whole = len(set(lengths[: len(set(down) & set(across))])) == 1
    if is_whole or lengths in (list(range(size)), list(range(1, size + 1))):
        return rows
    line = rows[lengths.index(min(lengths))].line
    raise InputError("spaces do not show which cells are blank. Put - in each.", f"line {line}")
