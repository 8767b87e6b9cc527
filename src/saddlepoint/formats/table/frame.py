"""Finding the labels and the rectangle of payoff cells in a sheet."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted, distinct, listed, quoted
from saddlepoint.formats.table.header import Parts, split_rows, usual_width
from saddlepoint.formats.table.numerals import is_payoff, is_placeholder, is_word, rises
from saddlepoint.formats.table.sheet import Row, Sheet
from saddlepoint.report.spreadsheet import unguarded
from saddlepoint.strategic.game import named_players

NOTES = re.compile(r"(?:notes?|comments?|remarks?|descriptions?)\W*", re.I)


@dataclass(frozen=True)
class Frame:
    """A rectangle of payoff cells, none of them blank. A side without labels has an empty list."""

    body: list[Row]
    row_labels: list[str]
    column_labels: list[str]
    title: str
    players: tuple[str, str] | None
    positions: list[int]
    """Where each column of payoffs stands in the sheet, counted from 0."""

    def row_name(self, i: int) -> str:
        return f"row {quoted(self.row_labels[i]) if self.row_labels else i + 1}"

    def column_name(self, j: int) -> str:
        return f"under {quoted(self.column_labels[j])}" if self.column_labels else f"in column {j + 1}"


def find_frame(sheet: Sheet, labels: str | None, skip: Sequence[str]) -> Frame:
    """`labels` is the user's word on which moves have labels, and `skip` on which are no moves."""
    parts = split_rows(sheet, labels in ("both", "columns") if labels else None)
    indent = _label_columns(parts, labels in ("both", "rows") if labels else sheet.has_row_labels)
    body = [Row(row.line, row.cells[indent:]) for row in parts.rows] if indent else parts.rows
    header = parts.header.cells if parts.header else []
    # In a workbook each cell has its place, so a short header there has not omitted its corner.
    may_omit_corner = header and header[0] and sheet.separator != "cells" and not named_players(header[0])
    corner = 0 if may_omit_corner and len(header) == usual_width(body) else indent
    title = " ".join(filter(None, parts.above[0].cells)) if parts.above else ""
    players = named_players("".join(header[:corner]))
    left = parts.margin + indent
    positions = list(range(left, left + max((len(row.cells) for row in body), default=0)))
    frame = _without_blank_columns(
        Frame(body, _row_labels(parts.rows, indent), header[corner:], title, players, positions)
    )
    frame = _without_skipped(frame, skip, sheet)
    if parts.header:
        _check_header(frame, parts.header)
    _check_columns(frame)
    _check_rectangle(frame)
    return frame


def _label_columns(parts: Parts, wanted: bool | None) -> int:
    """How many columns on the left hold labels. There are two beside a player's or a group's name."""
    if wanted is False:
        return 0
    header = parts.header.cells if parts.header else []
    if header and not header[0]:
        return next(i for i, cell in enumerate(header) if cell)
    if wanted or (header and named_players(header[0])):
        return 1
    firsts = [row.cells[0] for row in parts.rows]
    if any(map(is_payoff, firsts)) or all(map(is_placeholder, filter(None, firsts))):
        return int(len(header) > 1 and len(header) + 1 == usual_width(parts.rows) and rises(firsts))
    has_second = all(
        len(row.cells) > 2 and row.cells[1] and not is_payoff(row.cells[1]) for row in parts.rows
    )
    return 2 if has_second and not all(firsts) else 1


def _row_labels(rows: list[Row], indent: int) -> list[str]:
    columns = [["".join(row.cells[k : k + 1]) for row in rows] for k in range(indent)]
    *groups, labels = list(filter(any, columns)) or [[]]
    if "" in labels:
        cause = "this row has no label, but others do. Give it one, or delete the row."
        raise InputError(cause, rows[labels.index("")].place)
    for names in reversed(groups):
        if sum(map(bool, names)) > 1:  # each group's name stands once, at its first row
            group = ""
            for i, name in enumerate(names):
                group = name or group
                labels[i] = f"{group} {labels[i]}".strip()
    return labels


def _without_blank_columns(frame: Frame) -> Frame:
    rows = [row.cells for row in frame.body]
    blank = {j for j, cell in enumerate(rows[0]) if not cell}
    blank = {j for j in blank if not any(any(cells[j : j + 1]) for cells in (frame.column_labels, *rows))}
    return _without_columns(frame, blank)


def _without_skipped(frame: Frame, skip: Sequence[str], sheet: Sheet) -> Frame:
    """Leave out the rows and columns that the user names, and a column of notes."""
    row_names, column_names = distinct(frame.row_labels), distinct(frame.column_labels)
    labels = [*row_names, *column_names]
    spelt = {unguarded(label, sheet.has_inner_guards).casefold(): label for label in labels if skip}
    spelt |= {label.casefold(): label for label in labels if skip}
    unwanted = {spelt.get(label.strip().casefold(), label).strip().casefold(): label for label in skip}
    if unknown := unwanted.keys() - set(map(str.casefold, labels)) if skip else ():
        known = (
            f"The labels are {listed(list(map(quoted, labels)), 30)}." if labels else "The table has none."
        )
        raise InputError(
            f"no row or column has the label {quoted(unwanted[min(unknown)])}. {known}",
            wording.option("skip"),
        )
    rows = {i for i, label in enumerate(row_names) if label.casefold() in unwanted}
    body = [row for i, row in enumerate(frame.body) if i not in rows]
    columns = {
        j
        for j, label in enumerate(column_names)
        if label.casefold() in unwanted
        or (NOTES.fullmatch(label) and not any(is_payoff("".join(row.cells[j : j + 1])) for row in body))
    }
    if not (rows or columns):
        return frame
    if not body or 0 < len(columns) == len(frame.column_labels):
        raise InputError("that leaves no payoffs. Skip fewer.", wording.option("skip"))
    gone = [frame.row_name(i) for i in sorted(rows)]
    gone += [f"column {quoted(frame.column_labels[j])}" for j in sorted(columns)]
    sheet.notes.append(f"{listed(gone)} left out")
    row_labels = [label for i, label in enumerate(frame.row_labels) if i not in rows]
    return _without_columns(replace(frame, body=body, row_labels=row_labels), columns)


def _without_columns(frame: Frame, columns: Collection[int]) -> Frame:
    if not columns:
        return frame

    def kept(cells: list[str]) -> list[str]:
        left = [cell for j, cell in enumerate(cells) if j not in columns]
        while left and not left[-1]:
            left.pop()
        return left

    body = [Row(row.line, kept(row.cells)) for row in frame.body]
    positions = [position for j, position in enumerate(frame.positions) if j not in columns]
    return replace(frame, body=body, column_labels=kept(frame.column_labels), positions=positions)


def _check_header(frame: Frame, header: Row) -> None:
    labels = frame.column_labels
    if "" in labels or all(len(row.cells) > len(labels) for row in frame.body):
        column = [*labels, ""].index("") + 1
        raise InputError(
            f"column {column} has no label, but others do. Give it one, or delete it.", header.place
        )


def _check_rectangle(frame: Frame) -> None:
    width = len(frame.column_labels) or max(usual_width(frame.body), 1)
    for i, row in enumerate(frame.body):
        if len(row.cells) == width and all(row.cells):
            continue
        if word := next((cell for cell in row.cells if cell and not is_payoff(cell)), None):
            fault = f"holds {quoted(word)}, which is not a number. Correct it, or delete the row."
        elif len(row.cells) > width:
            fault = f"has {counted(len(row.cells), 'payoff')}, but the table has {counted(width, 'column')}."
            fault += " Look for a stray cell here, or a missing one in the other rows."
        else:
            column = frame.column_name([*row.cells, ""].index(""))
            fault = f"has no payoff {column}. Fill it in, or delete the row."
        raise InputError(f"{frame.row_name(i)} {fault}", row.place)


def _check_columns(frame: Frame) -> None:
    """Where a whole column holds words, the fault is not that of its first row."""
    for j, label in enumerate(frame.column_labels if len(frame.body) > 1 else ()):
        texts = filter(None, ("".join(row.cells[j : j + 1]) for row in frame.body))
        if (
            (j or frame.row_labels)
            and (first := next(texts, ""))
            and all(map(is_word, chain([first], texts)))
        ):
            fix = f"Fill the column in, or {wording.use('skip', label)}."
            if not _is_game_without(frame, j):
                fix = (
                    "A table has a line for each move, with one label and then payoffs. For a line for each "
                    f"pair of moves, use the header row,column,payoff. "
                    f"For match results, use {wording.command('rank')}."
                )
            raise InputError(f"there is no payoff under {quoted(label)}. {fix}", frame.body[0].place)


def _is_game_without(frame: Frame, j: int) -> bool:
    """Whether the other columns could be a game, and are not a list of records about pairs."""
    first, labels = frame.body[0].cells, frame.row_labels
    names = labels or [row.cells[0] for row in frame.body if row.cells]
    words = {cell for row in frame.body for cell in row.cells[j : j + 1]}
    is_list = len(set(labels)) < len(labels) or not words.isdisjoint(labels) or (not labels and rises(names))
    return sum(map(is_payoff, first)) > 1 and not is_list
