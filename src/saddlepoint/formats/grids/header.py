"""Parting the rows of a table into title, column labels and rows of payoffs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import quoted
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.numbers import not_a_number
from saddlepoint.formats.table.numerals import is_date, is_formula, is_payoff, is_placeholder, is_word, rises
from saddlepoint.strategic.game import named_players

_GARBLED = re.compile(r"[-+(\[]*+\d[-+\d./)]*+[\s,;|]++[-+(]?\d[-+\d./()\]\s,;|]*+")
_PLAYER = re.compile(r"(?:player|firm|country|prisoner) (?:\d|[A-Z]|I+|one|two)|row(?: player)?", re.I)
_SAMPLE, _PREAMBLE = 200, 20


@dataclass
class Parts:
    above: list[Row]
    header: Row | None
    rows: list[Row]


def split_rows(table: Table) -> Parts:
    if any(table.header.cells) and table.rows:
        return Parts([], table.header, table.rows)
    rows = _without_player(table)
    if not any(map(_has_payoff, rows)):
        last = rows[-1] if rows else table.header
        cause = f"there are no numbers here. {not_a_number(last.cells[-1])}"
        raise InputError(cause, table.place(last.line))
    start = _first_row_of_payoffs(rows)
    parts = Parts(rows[:start], None, rows[start:])
    if table.options.labels not in ("rows", "none"):
        _find_header(parts, table)
    if parts.header and not parts.rows:
        cause = "this line was read as column labels, and no payoffs follow it."
        raise InputError(cause, table.place(parts.header.line))
    for row in parts.above:
        if _GARBLED.fullmatch(row.text):
            cause = f"{quoted(row.text)} looks like payoffs, but not like the rows below it. Check it."
            raise InputError(cause, table.place(row.line))
        if any(map(is_formula, row.cells[1:])) or (not parts.header and all(map(is_formula, row.cells))):
            raise _without_numbers(row, table)
    if len(parts.above) > 1 or any(map(_has_payoff, parts.above)):
        table.notes.append(f"the table starts at {table.place((parts.header or parts.rows[0]).line)}")
    return parts


def usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width))


def _has_payoff(row: Row) -> bool:
    return any(map(is_payoff, row.cells))


def _has_label(row: Row) -> bool:
    return bool(row.cells[0]) and not is_payoff(row.cells[0])


def _without_player(table: Table) -> list[Row]:
    """The first player's name may stand alone between two rows, or to the left of their labels."""
    rows = table.rows
    for i in range(1, min(len(rows), _SAMPLE) - 1):
        before, row, after = rows[i - 1 : i + 2]
        is_beside = len(row.cells) <= min(before.indent, after.indent) and not _has_payoff(row)
        is_between = _has_payoff(before) and _PLAYER.fullmatch(row.text)
        if _has_payoff(after) and after.indent < len(after.cells) - 1 and (is_beside or is_between):
            table.notes.append(f"{quoted(row.text)} taken for a player's name")
            return rows[:i] + rows[i + 1 :]
    return rows


def _first_row_of_payoffs(rows: list[Row]) -> int:
    """A line such as `Season, 2026` is told from a short row of payoffs by what follows it."""
    numeric = [i for i, row in enumerate(rows) if _has_payoff(row)]
    width, start = usual_width([rows[i] for i in numeric[-_SAMPLE:]]), numeric[0]
    for i, (row, following) in enumerate(pairwise(rows[start : start + _PREAMBLE]), start):
        is_fact = len(row.cells) == 2 and _has_label(row)
        is_detail = len(row.cells) < width and (_has_label(row) or len(row.cells) == 1)
        header_follows = len(following.cells) >= max(width - 1, 2) and (
            not following.cells[0] or not _has_payoff(following)
        )
        if i >= numeric[-1] or (_has_payoff(row) and not is_detail and not (is_fact and header_follows)):
            break
        is_set_apart = following.line > row.line + 1 and " " in row.cells[0] and len(row.cells) < width
        if header_follows or is_set_apart or (is_fact and is_payoff(following.cells[0])):
            start = next(k for k in numeric if k > i)
    return start


def _find_header(parts: Parts, table: Table) -> None:
    above, first, others = parts.above, parts.rows[0], parts.rows[1:_SAMPLE]
    width, labelled = usual_width(others or [first]), [_has_label(row) for row in others or [first]]
    candidates = [row for row in above[-3:] if _spans(row, width, any(labelled))]
    touching = above[-1] if above and above[-1].line + 1 == first.line else None
    is_short = candidates and candidates[-1].cells[0] and len(candidates[-1].cells) < width
    if is_short and not (
        any(labelled) or table.options.labels or _omits_corner(candidates[-1], parts, table)
    ):
        return
    has_blank_corner = not first.cells[0] and not (candidates and all(candidates[-1].cells[1:]))
    is_under_name = touching and not touching.cells[0] and len(first.cells[0]) > 4 and rises(first.cells[1:])
    lacks_label = len(first.cells) == width - 1 and all(labelled) and not _has_label(first)
    if has_blank_corner and not (candidates and candidates[-1].indent > first.indent):
        parts.header = parts.rows.pop(0)
    elif candidates:
        _choose_among(candidates, parts, table)
    elif table.options.labels or named_players(first.cells[0]) or is_under_name or lacks_label:
        parts.header = parts.rows.pop(0)
    elif touching and len(touching.cells) > 1 and all(touching.cells[1:]) and not _has_payoff(touching):
        parts.header = above.pop()  # it does not fit the columns, which is reported with its cause
    elif touching and is_placeholder(touching.cells[0]):
        raise _without_numbers(touching, table)


def _omits_corner(row: Row, parts: Parts, table: Table) -> bool:
    """Whether a line that is one cell short, above a first column of numbers, is a header and no title."""
    firsts, is_spaced = [one.cells[0] for one in parts.rows], table.separator == "space"
    is_prose = row.text[0].isupper() and all(cell[:1].islower() for cell in row.cells[1:])
    if row.line + 1 < parts.rows[0].line or is_word(parts.rows[0].cells[-1]):  # labels in the last column
        return row.line + 1 == parts.rows[0].line
    if rises(firsts) and not (is_spaced and is_prose and firsts[:2] not in (["0", "1"], ["1", "2"])):
        return True
    if is_prose:
        return False
    none, both = (wording.use("labels", sides) for sides in ("none", "both"))
    fix = f"If it is a title, {none}. If both sides have labels, {both}."
    raise InputError(f"{quoted(row.text)} is a cell shorter than the rows. {fix}", table.place(row.line))


def _spans(row: Row, width: int, labelled: bool) -> bool:
    """Whether this is a row of text with a cell for each column of payoffs."""
    if _has_payoff(row):
        return False
    if len(row.cells) == 1:
        return width == 1 and not labelled and " " not in row.cells[0]
    return len(row.cells) >= width - 1 and (sum(map(bool, row.cells)) > 1 or len(row.cells) == width)


def _choose_among(candidates: list[Row], parts: Parts, table: Table) -> None:
    """Group names may stand above the labels, and units below them."""

    def names_each_column(row: Row) -> bool:
        labels = row.cells[max(row.indent, 1) :]
        return all(labels) and len(set(labels)) == len(labels) and len(row.cells) >= len(candidates[-1].cells)

    parts.header = header = next(filter(names_each_column, candidates), candidates[-1])
    position, labels = parts.above.index(header), header.cells[1:]
    if len(candidates) > 1 and len(labels) > 2 and labels == labels[:2] * (len(labels) // 2):
        cause = "each move seems to have a column for each player. Give it one, with pairs as (3, 1)."
        raise InputError(cause, table.place(header.line))
    for row in parts.above[position + 1 :]:
        if row.cells[0] and (
            len(row.cells) == 1 or not all(re.fullmatch(r"|[(\[].*[)\]]", cell) for cell in row.cells)
        ):
            raise _without_numbers(row, table)
        table.notes.append(f"the second line of labels, at {table.place(row.line)}, left out")
    if header.cells[0] and all(is_placeholder(cell) for cell in header.cells[1:] or header.cells):
        raise _without_numbers(header, table)
    del parts.above[position:]


def _without_numbers(row: Row, table: Table) -> InputError:
    word = next(filter(is_formula, row.cells), None) or next(filter(None, row.cells[1:]), row.cells[0])
    cause = not_a_number(word)
    if len(row.cells) == 1 and not (is_placeholder(word) or is_formula(word) or is_date(word)):
        cause = f"row {quoted(word)} has no payoffs. Fill them in, or delete the row."
    return InputError(cause, table.place(row.line))
