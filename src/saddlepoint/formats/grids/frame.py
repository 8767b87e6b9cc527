"""Finding the labels and the rectangle of payoff cells in a table."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import pairwise

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted, distinct, listed, quoted
from saddlepoint.formats.grids.header import Parts, split_rows, usual_width
from saddlepoint.formats.grids.summaries import summary_kind
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.numbers import not_a_number
from saddlepoint.formats.table.numerals import halves, is_payoff, is_placeholder, is_word, letter_in, rises
from saddlepoint.report.spreadsheet import unguarded
from saddlepoint.strategic.game import named_players

NOTES = re.compile(r"(?:notes?|comments?|remarks?|descriptions?)\W*", re.I)
DETAIL = re.compile(
    r"(?:\w+ )?(?:win|pick|play) ?(?:rate|%)|games|matches|record|score|rank|tier|points|pts"
    r"|popularity|usage",
    re.I,
)
"""The columns that often stand beside a matchup chart."""
INDEX = re.compile(r"Unnamed: 0(?:\.\d)?|index|level_0|\.\.\.1|#")
"""What pandas and R call a column of row labels that had no header."""


@dataclass(frozen=True)
class Frame:
    """A rectangle of payoff cells. A side without labels has an empty list."""

    table: Table
    body: list[Row]
    row_labels: list[str]
    column_labels: list[str]
    title: str = ""
    corner: str | None = None
    """None unless the header has a cell above the rows' labels."""
    gap: str = ""
    """A blank column, or a workbook's blank row, that parts a block of payoffs from further cells."""

    def row_name(self, i: int) -> str:
        return f"row {quoted(self.row_labels[i]) if self.row_labels else i + 1}"

    def column_name(self, j: int) -> str:
        return f"under {quoted(self.column_labels[j])}" if self.column_labels else f"in column {j + 1}"

    def line(self, i: int) -> str:
        """The place of a row, where its number in the source says more than its name."""
        return self.table.place(self.body[i].line) if self.table.unit.endswith("line") else ""

    def place(self, i: int, j: int) -> str:
        return ", ".join(filter(None, (self.line(i), f"{self.row_name(i)} {self.column_name(j)}")))

    def locate(self, text: str) -> str:
        """The place of the first cell that is this text, or a pair that holds it."""
        cells = ((i, j, cell) for i, row in enumerate(self.body) for j, cell in enumerate(row.cells))
        found = ((i, j) for i, j, cell in cells if text in cell and text in (cell, *(halves(cell) or ())))
        return self.place(*next(found, (0, 0)))


def find_frame(table: Table) -> Frame:
    parts = split_rows(table)
    _move_last_labels(parts, table)
    indent = _label_columns(parts, table)
    body = [Row(row.line, row.cells[indent:]) for row in parts.rows] if indent else parts.rows
    header = parts.header.cells if parts.header else []
    # Outside a text each cell has its place, so a short header there has not omitted its corner.
    may_omit_corner = header and header[0] and table.separator and not named_players(header[0])
    corner = 0 if may_omit_corner and len(header) == usual_width(body) else indent
    title, names = parts.above[0].text if parts.above else "", _row_labels(parts.rows, indent, table)
    heading = "".join(header[:corner]) if header[:corner] else None
    frame = Frame(table, body, names, header[corner:], title, heading)
    blank = {j for j, cell in enumerate(body[0].cells) if not cell}
    blank = {j for j in blank if not any(row.at(j) for row in (Row(0, frame.column_labels), *body))}
    frame = _with_crossings(_without_skipped(_without_columns(frame, blank)))
    if blank and 1 < min(blank) < len(frame.body[0].cells):
        frame = replace(frame, gap=f"the blank column {min(blank) + indent + 1}")
    elif table.unit.startswith("sheet") and not table.options.hidden:
        ends = [above.line for above, row in pairwise(frame.body) if row.line > above.line + 1]
        if ends and ends[0] > frame.body[0].line and not table.options.skip:
            frame = replace(frame, gap=f"the blank row at {table.place(ends[0] + 1)}")
    labels = frame.column_labels
    if parts.header and ("" in labels or all(len(row.cells) > len(labels) for row in frame.body)):
        cause = f"column {[*labels, ''].index('') + 1} has no label, but others do. Give it one."
        if parts.header.line in table.merged_lines:
            cause = "a merged label covers several columns. Give each move one column, with pairs as (3, 1)."
        raise InputError(cause, table.place(parts.header.line))
    _check_rectangle(frame)
    return frame


def _move_last_labels(parts: Parts, table: Table) -> None:
    """Row labels may stand in the last column, if they are words that do not repeat."""
    rows, header, width = parts.rows, parts.header, len(parts.rows[0].cells)
    fit = (len(row.cells) == width > 2 and is_payoff(row.cells[0]) and is_word(row.cells[-1]) for row in rows)
    if table.options.labels or table.has_row_labels or not all(fit):
        return
    labels, last = {row.cells[-1] for row in rows}, header.at(width - 1).casefold() if header else ""
    is_left_out = NOTES.fullmatch(last) or last in map(str.casefold, table.options.skip)
    are_letters = all(label.islower() and letter_in(label) for label in labels)
    if len(labels) < max(len(rows), 2) or is_left_out or are_letters or (header and not header.cells[0]):
        return
    parts.header = header and Row(header.line, [header.at(width - 1), *header.cells[: width - 1]])
    parts.rows = [Row(line, [cells[-1], *cells[:-1]]) for line, cells in rows]
    table.notes.append("the rows' labels taken from the last column")


def _label_columns(parts: Parts, table: Table) -> int:
    """How many columns on the left hold labels. There are two beside a player's or a group's name."""
    wanted = table.options.labels in ("both", "rows") if table.options.labels else table.has_row_labels
    header, rows = parts.header.cells if parts.header else [], parts.rows
    if wanted is False:
        return 0
    if header and not header[0] and any(header):
        return next(i for i, cell in enumerate(header) if cell)
    firsts = [row.cells[0] for row in rows]
    if not (wanted or (header and (named_players(header[0]) or INDEX.fullmatch(header[0])))):
        if all(row.cells[0][:1] == "(" and row.cells[1:] and not halves(row.cells[1]) for row in rows):
            return int(all("," in first or not is_payoff(first) for first in firsts))  # as in `(2,0)`
        if any(map(is_payoff, firsts)) or all(map(is_placeholder, filter(None, firsts))):
            return int(len(header) > 1 and len(header) + 1 == usual_width(rows) and rises(firsts))
    count = 1
    while all(is_word(row.at(count)) and len(row.cells) > count + 1 for row in rows):
        is_letter = any(letter_in(row.cells[count]) for row in rows) or table.separator != "space"
        if is_letter and all(firsts) and len({tuple(row.cells[:count]) for row in rows}) == len(rows):
            break  # the labels are whole without this column
        count += 1
    return count


def _row_labels(rows: list[Row], indent: int, table: Table) -> list[str]:
    *groups, labels = list(filter(any, ([row.at(k) for row in rows] for k in range(indent)))) or [[]]
    if "" in labels:
        cause = "this row has no label, but others do. Give it one, or delete the row."
        raise InputError(cause, table.place(rows[labels.index("")].line))
    for names in reversed(groups):
        if len(set(names) - {""}) > 1 or table.separator == "space":  # a group's name may stand only once
            group = ""
            for i, name in enumerate(names):
                group = name or group
                labels[i] = f"{group} {labels[i]}".strip()
    for i, row in enumerate(rows[1:] if labels else (), 1):
        if row.line in table.merged_lines and labels[i] == labels[i - 1]:
            cause = "a merged label covers several rows. Give each move one row, with pairs as (3, 1)."
            raise InputError(cause, table.place(row.line))
    return labels


def _without_skipped(frame: Frame) -> Frame:
    """Leave out the rows and columns that the user names, and a column of notes or of a chart's details."""
    table, skip = frame.table, frame.table.options.skip
    row_names, column_names = distinct(frame.row_labels), distinct(frame.column_labels)
    labels = [*row_names, *column_names] if skip else []
    spelt = {text.casefold(): one for one in labels for text in (unguarded(one, table.is_marked), one)}
    if unknown := [quoted(label) for label in skip if label.strip().casefold() not in spelt]:
        known = f"The labels are {listed(list(map(quoted, labels)), 30)}." if labels else "It has none."
        raise InputError(f"no row or column has the label {unknown[0]}. {known}", wording.option("skip"))
    unwanted = {spelt[label.strip().casefold()].casefold() for label in skip}
    rows = {i for i, label in enumerate(row_names) if label.casefold() in unwanted}
    body = [row for i, row in enumerate(frame.body) if i not in rows]
    notes = (j for j, label in enumerate(column_names) if NOTES.fullmatch(label))
    columns = {j for j in notes if not any(is_payoff(row.at(j)) for row in body)}
    columns |= {j for j, label in enumerate(column_names) if label.casefold() in unwanted}
    if len(row_names) > 1 and set(row_names) < set(column_names) and not table.options.labels:
        columns |= {j for j, one in enumerate(column_names) if DETAIL.fullmatch(one) and one not in row_names}
    if not (rows or columns):
        return frame
    if not body or 0 < len(columns) == len(frame.column_labels):
        raise InputError("that leaves no payoffs. Skip fewer.", wording.option("skip"))
    gone = [frame.row_name(i) for i in sorted(rows)]
    gone += [f"column {quoted(frame.column_labels[j])}" for j in sorted(columns)]
    table.notes.append(f"{listed(gone)} left out")
    row_labels = [label for i, label in enumerate(frame.row_labels) if i not in rows]
    return _without_columns(replace(frame, body=body, row_labels=row_labels), columns)


def _without_columns(frame: Frame, columns: Collection[int]) -> Frame:
    def kept(cells: list[str]) -> list[str]:
        left = [cell for j, cell in enumerate(cells) if j not in columns]
        while left and not left[-1]:
            left.pop()
        return left

    body = [Row(row.line, kept(row.cells)) for row in frame.body] if columns else frame.body
    return replace(frame, body=body, column_labels=kept(frame.column_labels))


def _with_crossings(frame: Frame) -> Frame:
    """Where a row of totals meets a column of them, the cell is often blank."""
    body, labels = list(frame.body), frame.column_labels
    for i, (line, cells) in enumerate(body if frame.row_labels and not frame.table.options.labels else ()):
        if (missing := labels[len(cells) :]) and all(map(summary_kind, [frame.row_labels[i], *missing])):
            body[i] = Row(line, cells + cells[-1:] * len(missing))
    return replace(frame, body=body)


def _check_rectangle(frame: Frame) -> None:
    for j, label in enumerate(frame.column_labels if len(frame.body) > 1 else ()):
        texts = filter(None, (row.at(j) for row in frame.body))
        if is_word(first := next(texts, "")) and not letter_in(first) and all(map(is_word, texts)):
            fix = f"If it is not a move, {wording.use('skip', label)}."
            raise InputError(f"there is no payoff under {quoted(label)}. {fix}", frame.line(0))
    width = len(frame.column_labels) or max(usual_width(frame.body), 1)
    for i, row in enumerate(frame.body):
        if len(row.cells) == width and all(row.cells):
            continue
        if word := next((cell for cell in row.cells if cell and not is_payoff(cell)), None):
            raise InputError(not_a_number(word), frame.place(i, min(row.cells.index(word), width - 1)))
        if len(row.cells) > width:
            fault = f"has {counted(len(row.cells), 'payoff')}, but the table has {counted(width, 'column')}."
            fault += " Look for a stray cell here, or a missing one in the other rows."
        else:
            column = frame.column_name([*row.cells, ""].index(""))
            fault = f"has no payoff {column}. Fill it in, or delete the row."
        raise InputError(f"{frame.row_name(i)} {fault}", frame.line(i))
