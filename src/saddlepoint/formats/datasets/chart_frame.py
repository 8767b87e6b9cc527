"""Finding a square of cells that has the same names along both sides."""

import re
from collections.abc import Sequence

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import listed, quoted
from saddlepoint.formats.datasets.chart_cells import DASH, RECORD, is_gap, is_record
from saddlepoint.formats.table.frame import Frame
from saddlepoint.formats.table.numerals import is_payoff
from saddlepoint.formats.table.sheet import Options, Row, Sheet
from saddlepoint.strategic.game import named_players

_SUMMARY = re.compile(
    r"(?:(?:grand|row|column) )?(?:totals?|sum|overall|average|avg|mean)(?: win ?rate)?\W*+", re.I
)
_DETAIL = re.compile(r"win ?(?:rate|%)|games|matches|record|score|rank|tier|notes?|comments?", re.I)
_FOOTNOTE = re.compile(r"(?:sources?|notes?)\s*:|\[\d+ rows x", re.I)
_TIGHT_RECORD = RECORD.replace(DASH, DASH.replace(" ?", ""))  # among spaces, `3 - 8` is three cells
_SPACED_CELL = re.compile(rf"(?:{_TIGHT_RECORD})(?!\S)|\S++(?: %)?")
_CUTTING = re.compile("was read as a (?:title|label)")
_PREAMBLE = 20
_MOST_EXTRAS = 8
_LONGEST_NAME = 8  # words


def find_square(sheet: Sheet, options: Options) -> Frame | None:
    """The cells, with the columns in the rows' order. What is left out is noted in the sheet."""
    rows = [row for row in sheet.rows if row.cells]
    if options.labels not in (None, "both") or options.pairs or len(rows) < 3:
        return None
    while len(rows) > 3 and _FOOTNOTE.match(next(filter(None, rows[-1].cells))):
        sheet.notes.append(f"the note at line {rows.pop().line} is left out")
    margin = next(k for k, cell in enumerate(rows[-1].cells) if cell)
    for start, header in enumerate(rows[: min(_PREAMBLE, len(rows) - 2)]):
        cells, body = header.cells[margin:], rows[start + 1 :]
        if sheet.separator == "space":
            cells, body = _respaced(header, body)
        elif len(cells) + _MOST_EXTRAS < len(body) or any(any(row.cells[:margin]) for row in body):
            continue
        elif margin:
            body = [Row(row.line, row.cells[margin:]) for row in body]
        title = " ".join(filter(None, rows[0].cells)) if start else ""
        if cells and (frame := _square(cells, body, title, sheet, options)):
            if sheet.separator == "space":  # doubts about the first cutting do not hold for this one
                sheet.warnings[:] = [doubt for doubt in sheet.warnings if not _CUTTING.search(doubt)]
            return frame
    return None


def _key(name: str) -> str:
    return re.sub(r"\Avs\.? ", "", " ".join(name.casefold().split()))


def _square(header: list[str], body: list[Row], title: str, sheet: Sheet, options: Options) -> Frame | None:
    down = [_key(row.cells[0]) for row in body]
    has_corner = _key(header[0]) not in down or _key(header[0]) in map(_key, header[1:])
    labels = header[has_corner:]
    across = list(map(_key, labels))
    rows, columns = ({key: k for k, key in enumerate(keys)} for keys in (down, across))
    skipped = set(map(_key, options.skip))
    if len(rows) < len(down) or len(columns) < len(across) or skipped - {*rows, *columns}:
        return None
    extras = (rows.keys() ^ columns.keys()) - skipped
    if len(extras) == 2 and len(down) == len(across) > 2 and not skipped:
        _check_spelling(labels, body, extras)
    if is_payoff(header[0]) or not all(_SUMMARY.fullmatch(key) or _DETAIL.fullmatch(key) for key in extras):
        return None
    names = [key for key in down if key in columns and key not in skipped]
    if len(names) < 2 or "" in names or any(len(row.cells) > len(labels) + 1 for row in body):
        return None
    if len(names) > 2 and _SUMMARY.fullmatch(names[-1]) and not options.labels:
        last = body[rows[names.pop()]].cells[0]
        sheet.warnings.append(
            f"{quoted(last)} was left out of the chart, as a summary. Rename it to keep it."
        )
    gone = [f"row {quoted(body[rows[key]].cells[0])}" for key in down if key in extras | skipped]
    gone += [f"column {quoted(labels[columns[key]])}" for key in across if key in extras | skipped]
    sheet.notes += [f"{listed(gone)} left out"] * bool(gone)
    order, kept = [columns[key] + 1 for key in names], [body[rows[key]] for key in names]
    if order != sorted(order):
        sheet.notes.append("the columns are put in the order of the rows")
    square = [Row(line, [cells[j] if j < len(cells) else "" for j in order]) for line, cells in kept]
    spelt = [row.cells[0] for row in kept]
    return Frame(square, spelt, spelt, title, named_players(header[0]) if has_corner else None, order)


def _check_spelling(labels: list[str], body: list[Row], extras: set[str]) -> None:
    """A blank diagonal shows that a row and a column with different names were meant to have one."""
    if all(is_gap("".join(row.cells[k : k + 1])) for k, row in enumerate(body, 1)):
        for label, row in zip(labels, body, strict=True):
            if {_key(label), _key(row.cells[0])} == extras and not _SUMMARY.fullmatch(label):
                cause = f"row {quoted(row.cells[0])} meets column {quoted(label)} on the chart's diagonal."
                raise InputError(f"{cause} Give both the same name.", row.place)


def _respaced(header: Row, body: list[Row]) -> tuple[list[str], list[Row]]:
    """Cut the lines afresh, since spaces do not show where a name ends or which cell is blank."""
    heading = " ".join(header.cells).split()
    fits = len(body) - _MOST_EXTRAS <= len(heading) <= _LONGEST_NAME * (len(body) + _MOST_EXTRAS)
    if not fits or is_payoff(heading[0]):
        return [], []
    longest = min(_LONGEST_NAME, len(heading))
    phrases = {_key(" ".join(heading[k : k + n])) for k in range(len(heading)) for n in range(1, longest + 1)}
    rows = []
    for line, cells in body:
        words = " ".join(cells).split()
        sizes = (n for n in range(longest, 0, -1) if _key(" ".join(words[:n])) in phrases)
        if not (size := next(sizes, int(bool(_SUMMARY.fullmatch(words[0]))))):
            return [], []
        rows.append(Row(line, [" ".join(words[:size]), *_SPACED_CELL.findall(" ".join(words[size:]))]))
    names, labels, k = {_key(row.cells[0]) for row in rows}, [], 0
    while k < len(heading):
        size = next((n for n in range(longest, 0, -1) if _key(" ".join(heading[k : k + n])) in names), 1)
        labels.append(" ".join(heading[k : k + size]))
        k += size
    labels = labels[next((k for k, label in enumerate(labels) if _key(label) in names), 0) :]
    filled = _with_blanks(rows, list(map(_key, labels)))
    return (["", *labels], filled) if filled else ([], [])


def _with_blanks(rows: list[Row], across: Sequence[str]) -> list[Row] | None:
    """The rows' lengths tell whether the diagonal or a whole triangle is blank."""
    lengths, size = [len(row.cells) - 1 for row in rows], len(across)
    down = [_key(row.cells[0]) for row in rows]
    if set(lengths) == {size - 1} and set(down) <= set(across):
        if not all(is_payoff(cell) or is_record(cell) for row in rows for cell in row.cells[1:]):
            return None
        places = (across.index(key) + 1 for key in down)
        return [Row(n, [*cells[:k], "", *cells[k:]]) for (n, cells), k in zip(rows, places, strict=True)]
    if down == across and lengths in (list(range(size, 0, -1)), list(range(size - 1, -1, -1))):
        return [Row(n, [cells[0], *[""] * (size + 1 - len(cells)), *cells[1:]]) for n, cells in rows]
    is_lower = down == across and lengths in (list(range(size)), list(range(1, size + 1)))
    return rows if is_lower or set(lengths) == {size} else None
