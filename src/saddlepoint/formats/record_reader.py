"""Reading `Records` from any source of tables."""

import json
import os
import re
import sys
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.numbers import Ratio, exact_ratio
from saddlepoint.core.text import counted, quoted
from saddlepoint.formats.record_faults import Faults
from saddlepoint.formats.record_objects import header_and_rows, is_series
from saddlepoint.formats.record_text import Cells, cut_text, split
from saddlepoint.formats.records import Records
from saddlepoint.formats.table.delimited import Line
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.formats.table.workbook import is_workbook, read_workbook
from saddlepoint.runtime.files import decode, read_bytes, read_stream

HeaderTest = Callable[[Sequence[str]], bool]

_TITLE_ROWS, _SAMPLE_ROWS, _POOL = 8, 60, 50_000
_MOST_QUOTES = 5
_SPARE_ROWS = 1000  # past a limit on records, since some rows may be totals
JSON_START = re.compile(r'\s*+(?:\[\s*+[\[{]|\{\s*+")')


def read_records(source: object, options: Options, is_header: HeaderTest | None = None) -> Records:
    """Read a path, `-`, text of several lines, a frame, rows, dicts, or a dict of columns.

    The header is the first line that passes `is_header`, or else the first that is no narrower than the rest.
    """
    return records_of(opened(source, options), options, is_header)


@dataclass(frozen=True)
class Text:
    text: str
    notes: tuple[str, ...] = ()


class Upload(bytes):
    """A file's content, in place of its path."""


def opened(source: object, options: Options) -> object:
    """A file's `Text` or `Sheet`, which can be read more than once. Other sources stay as they are."""
    if not isinstance(source, str | os.PathLike | Upload):
        return list(source) if isinstance(source, Iterator) else source
    if isinstance(source, Upload):
        data = bytes(source)
    elif isinstance(source, str) and "\n" in source:
        data = source.encode(errors="replace")
    elif source == "-":
        if sys.stdin is None:
            raise InputError("it is closed. Pipe a table in, or name a file.")
        data = read_stream(sys.stdin.buffer)
    elif "\0" in os.fsdecode(source):
        raise InputError("there is no such file. Check the path.")
    else:
        data = read_bytes(Path(source))
    if is_workbook(data):
        return read_workbook(data, options.sheet, with_pairs=False, with_words=True)
    if options.sheet:
        raise InputError(f"this is not a workbook, so it has no sheets. Leave out {wording.option('sheet')}.")
    text, encoding = decode(data)
    return Text(text, (f"{encoding} encoding",) * bool(encoding))


def records_of(
    source: object, options: Options, is_header: HeaderTest | None = None, limit: limits.Limit | None = None
) -> Records:
    """The records of what `opened` gave. Reading stops once there are clearly more of them than `limit`."""
    records = sound_records(source, options, is_header, limit)
    records.faults.check()
    return records


def sound_records(
    source: object, options: Options, is_header: HeaderTest | None = None, limit: limits.Limit | None = None
) -> Records:
    """Lines that do not fit the header are left in `faults`, which the caller must check."""
    if isinstance(source, Sheet):
        found = _tabulated(((row.line, row.cells) for row in source.rows), is_header, "cells", limit)
        hidden = [line for line in found.lines if line in source.hidden_lines]
        doubts = [f"Hidden rows were read too, such as line {line}." for line in hidden[:1]]
        notes, doubts = [source.layout, *source.notes, *found.notes], source.warnings + doubts
        return replace(found, notes=notes, warnings=doubts, stored=source.stored, decimal=options.decimal)
    if not isinstance(source, Text):
        return _of_objects(source, options, is_header, limit)
    if JSON_START.match(source.text):
        return replace(
            _of_objects(json_records(source.text), options, is_header, limit), notes=["JSON", *source.notes]
        )
    comments: list[Line] = []
    quotes: list[str] = []
    separator, lines = cut_text(source.text, options.separator, comments, quotes)
    found = _tabulated(lines, is_header, separator, limit)
    doubts = [
        f"Line {number} looks like a record, but was skipped as a # comment."
        for number, line in comments[:1000]
        if number > found.header_line and separator != "space"
        if len(split(line, separator)) == len(found.header)
    ]
    notes = [f"{separator}-separated text", *source.notes, *found.notes]
    decimal = options.decimal or ("point" if separator == "comma" and '"' not in source.text else None)
    if len(quotes) > _MOST_QUOTES:
        quotes[_MOST_QUOTES:] = [f"Quotes span lines in {counted(len(quotes) - _MOST_QUOTES, 'more place')}."]
    return replace(found, notes=notes, warnings=doubts[:1] + quotes, decimal=decimal)


def json_records(text: str) -> object:
    """One JSON value, or an object on each line."""
    is_lines = bool(re.match(r"\s*+\{[^\n]*+\n\s*+\{", text))
    values = []
    for number, part in enumerate(text.split("\n") if is_lines else [text]):
        try:
            values += [json.loads(part)] if part.strip() else []
        except (ValueError, RecursionError) as error:
            place = f"line {number + getattr(error, 'lineno', 1)}"
            raise InputError("this is not valid JSON. Correct it, or save the table as CSV.", place) from None
    return values if is_lines else values[0]


class _Pool(dict[str, str]):
    """Trims cells, and lets equal ones share a string."""

    def __missing__(self, cell: str) -> str:
        trimmed = cell.strip()
        if len(self) < _POOL:
            self[cell] = trimmed
        return trimmed


def _tabulated(
    lines: Iterable[Cells],
    is_header: HeaderTest | None,
    separator: str,
    limit: limits.Limit | None,
    unit: str = "line",
) -> Records:
    pool, lines = _Pool(), iter(lines)
    start = list(islice((line for line in lines if any(map(str.strip, line[1]))), _SAMPLE_ROWS))
    if not start:
        raise InputError("there is no table here: it is empty, or holds only # comments.")
    heads = [[cell.strip() for cell in cells] for _, cells in start]
    filled = [sum(map(bool, cells)) for cells in heads]
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    passing = (i for i, cells in enumerate(heads[:_TITLE_ROWS]) if is_header and is_header(cells))
    # A header may have a blank corner, which spaces do not show.
    spare = [count > 1 and (separator == "space" or not heads[i][0]) for i, count in enumerate(filled)]
    wide = (i for i, count in enumerate(filled) if count + spare[i] >= usual)
    top = next(chain(passing, wide)) if start[0][0] else 0
    header = heads[top]
    if separator == "space" and [cells[0] for cells in heads[top + 1 : top + 3]] == ["0", "1"]:
        header = [""] * (len(heads[top + 1]) == len(header) + 1) + header  # a printed frame's index
    width, most = len(header), limits.CELLS.value // len(header)
    rows, numbers, longest = [], array("q"), limit.value + _SPARE_ROWS if limit else most
    faults = Faults(unit)
    for number, cells in chain(start[top + 1 :], lines):
        if not any(row := tuple(map(pool.__getitem__, cells))):
            continue
        if len(row) != width:
            if any(row[width:]) or separator == "space":
                fix = "Put names with spaces in quotes." if separator == "space" else "Check its separators."
                cause = f"it has {counted(len(row), 'cell')}, but the table has {counted(width, 'column')}."
                faults.add(number, sys.intern(f"{cause} {fix}"))
                continue
            if len(row) < width:
                faults.short.append(number)
            row = (row + ("",) * width)[:width]
        rows.append(row)
        numbers.append(number)
        if len(rows) > most:
            raise limits.CELLS.passed("the table", f"{unit} {number}")
        if limit and len(rows) > longest:
            raise limit.passed("the list")
    notes = [f"{quoted(' '.join(filter(None, cells)))} taken for a title" for cells in heads[:top]]
    respaced = frozenset(cell for cell, count in Counter(pool.values()).items() if count > 1)
    return Records(
        tuple(header), rows, numbers, start[top][0], notes, unit=unit, respaced=respaced, faults=faults
    )


def _of_objects(
    source: Any, options: Options, is_header: HeaderTest | None, limit: limits.Limit | None
) -> Records:
    stored: dict[str, Ratio] = {}

    def text(cell: Any) -> str:
        if isinstance(cell, str):
            return cell
        if cell is None or type(cell).__name__ in ("NAType", "NaTType"):
            return ""
        if not hasattr(cell, "real") or type(cell).__name__.startswith("bool"):
            return str(cell)
        if cell != cell:
            return ""
        if abs(cell) > 10**100:
            return "inf"
        if (shown := str(cell).removesuffix(".0")) not in stored:
            stored[shown] = exact_ratio(cell)
        return shown

    header, rows = header_and_rows(source)

    def lines() -> Iterator[Cells]:
        if header is not None:
            yield 0, list(map(text, header))
        for number, row in enumerate(rows, 1):
            if not is_series(row):
                raise InputError("this is not a row of cells. Pass a tuple for each row.", f"row {number}")
            yield number, list(map(text, row))

    return replace(
        _tabulated(lines(), is_header, "cells", limit, "row"), stored=stored, decimal=options.decimal
    )
