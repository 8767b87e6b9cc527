"""Opening any source of cells as a `Table`."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.numerals import is_payoff
from saddlepoint.formats.table.objects import object_table
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.spaced import FOOTNOTE
from saddlepoint.formats.table.text import text_table
from saddlepoint.formats.table.workbook import is_workbook, workbook_table
from saddlepoint.runtime.files import decode

_START_LINES = 120_000


class Typed(str):
    """A table that was typed in place of a file's name. On one line, its semicolons always end rows."""


def decoded(source: object, options: Options) -> tuple[object, list[str]]:
    """Text in place of any bytes but a workbook's, with a note if the encoding is unusual."""
    if isinstance(source, bytes) and is_workbook(source):
        return source, []
    if options.sheet:
        raise InputError(f"this is not a workbook, so it has no sheets. Leave out {wording.option('sheet')}.")
    if not isinstance(source, bytes):
        return source, []
    text, encoding = decode(source, options.encoding)
    return text, [f"{encoding} encoding"] * bool(encoding)


def open_table(
    source: object,
    options: Options,
    records: limits.Limit | None = None,
    read_start: Callable[[Table], object] | None = None,
) -> Table:
    """`source` is bytes, text or a Python object. Text with far more lines than `records` is refused.

    The start of a very long text goes to `read_start` first, since it may already be past a limit.
    """
    source, notes = decoded(source, options)
    if isinstance(source, bytes):
        table = workbook_table(source, options, records)
    elif isinstance(source, str):
        text = source.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
        if records:
            records.check_rough_count(_fewest_records(text))
        if read_start and text.count("\n") > 10 * _START_LINES:
            with suppress(InputError):
                read_start(text_table("\n".join(text.split("\n", _START_LINES)[:-1]), options, False))
        table = text_table(text, options, isinstance(source, Typed))
    else:
        table = object_table(source, options)
    if not table.all_rows:
        raise InputError("there is no table here: it is empty, or holds only # comments.")
    table.notes += notes
    return table if table.header.cells else _without_margin(_without_footnotes(table))


def _fewest_records(text: str) -> float:
    """A rough count. In JSON a record is an object or a list, or else one item of each of a few lists."""
    if not re.match(r'\s*+(?:\[\s*+)?[{[]\s*+"', text):
        return text.count("\n")
    groups = text.count("{") + text.count("[")
    return max(groups / 3, text.count(",") / groups)


def _without_footnotes(table: Table) -> Table:
    rows = table.rows
    for start in range(max(len(rows) - 5, 2), len(rows)):
        is_in_table = any(len(row.cells) > 1 and all(map(is_payoff, row.cells[1:])) for row in rows[start:])
        if FOOTNOTE.match(rows[start].text) and not is_in_table:
            table.notes.append(f"the note at {table.place(rows[start].line)} left out")
            return replace(table, rows=rows[:start])
    return table


def _without_margin(table: Table) -> Table:
    """Drop the blank columns on the left, in which only a title may stand."""

    # A player's name may stand alone between two rows.
    between = (row for row in table.rows[2:-1] if row.cells[0] and is_payoff(table.rows[1].cells[-1]))
    if any(row.cells[0] and len(row.cells) > 1 for row in table.rows) or any(between):
        return table
    inner = (row for row in table.rows if len(row.cells) > row.indent + 1 or is_payoff(row.cells[-1]))
    margin = min((row.indent for row in inner), default=0)
    return replace(table, rows=[Row(row.line, row.cells[min(margin, row.indent) :]) for row in table.rows])
