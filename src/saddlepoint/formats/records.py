"""A table with one record on each line, such as a match or a site, from any source of tables."""

import json
import os
import re
import sys
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.numbers import Ratio, exact_ratio
from saddlepoint.core.text import counted, quoted
from saddlepoint.formats.record_text import Cells, cut_text, split
from saddlepoint.formats.table.delimited import Line
from saddlepoint.formats.table.numerals import Readings, readings
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.formats.table.workbook import is_workbook, read_workbook
from saddlepoint.runtime.files import decode, read_bytes, read_stream

HeaderTest = Callable[[Sequence[str]], bool]

_TITLE_ROWS, _SAMPLE_ROWS, _POOL = 8, 60, 50_000
_SPARE_ROWS = 1000  # past a limit on records, since some rows may be totals
JSON_START = re.compile(r'\s*+(?:\[\s*+[\[{]|\{\s*+")')


@dataclass(frozen=True)
class Records:
    """Every row is as wide as the header, and every cell is trimmed."""

    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    lines: Sequence[int]
    header_line: int
    """0 if the header is no line of the table, as with a frame's columns or a dict's keys."""
    notes: list[str]
    warnings: list[str] = field(default_factory=list)
    unit: str = "line"
    decimal: str | None = None
    stored: Mapping[str, Ratio] = field(default_factory=dict)
    """Cells that came as numbers, so that their text is not in doubt."""
    respaced: frozenset[str] = frozenset()
    """Cells that came with different spaces around them in different places."""

    def place(self, row: int) -> str:
        return f"{self.unit} {self.lines[row]}"

    def column(self, column: int) -> list[str]:
        return list(map(itemgetter(column), self.rows))

    def title(self, column: int) -> str:
        """What messages call a column."""
        return quoted(self.header[column]) if self.header[column] else f"column {column + 1}"

    def without_header(self) -> "Records":
        """The same table, if its first line is a record like the others."""
        rows, lines = [self.header, *self.rows], [self.header_line, *self.lines]
        blank = ("",) * len(self.header)
        return (
            replace(self, header=blank, rows=rows, lines=lines, header_line=0) if self.header_line else self
        )

    def numbers(self, column: int, blank: Fraction | None = None) -> list[Fraction]:
        """A column's exact numbers, under one decimal mark. An empty cell is `blank`, or an error."""
        cells, found = self.column(column), {}

        def fault(text: str, cause: str) -> InputError:
            return InputError(cause, f"{self.place(cells.index(text))}, under {self.title(column)}")

        for text in dict.fromkeys(cells):
            known = self.stored.get(text) if text or blank is None else blank.as_integer_ratio()
            try:
                found[text] = Readings(known, known) if known else readings(text)
            except SaddlepointError as error:
                raise fault(text, error.cause) from None
            if not any(found[text]):
                raise fault(text, f"{quoted(text)} is not a number. Correct it." if text else _EMPTY)
        marks = [self.decimal] if self.decimal else ["point", "comma"]
        for text, both in found.items():
            if not (fitting := [mark for mark in marks if getattr(both, mark)]):
                raise fault(text, f"{quoted(text)} is not a number with a decimal {marks[0]}. Use one mark.")
            marks = fitting
        for text, (point, comma) in found.items() if len(marks) > 1 else ():
            if point and comma and Fraction(*point) != Fraction(*comma):
                fix = f"To say which mark the decimals have, {wording.choose('decimal', 'point', 'comma')}."
                raise fault(text, f"the mark in {quoted(text)} could part decimals or thousands. {fix}")
        values = {text: Fraction(*getattr(both, marks[0])) for text, both in found.items()}
        return list(map(values.__getitem__, cells))


_EMPTY = "the cell is empty. Fill it in, or delete the line."


def header_words(name: str) -> str:
    """A column's name such as `homeTeam_1` as `home team 1`."""
    return " ".join(
        re.findall(r"[^\W\d_]+|\d+|%", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]).casefold())
    )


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
    separator, lines = cut_text(source.text, options.separator, comments)
    found = _tabulated(lines, is_header, separator, limit)
    doubts = [
        f"Line {number} looks like a record, but was skipped as a # comment."
        for number, line in comments[:1000]
        if number > found.header_line and separator != "space"
        if len(split(line, separator)) == len(found.header)
    ]
    notes = [f"{separator}-separated text", *source.notes, *found.notes]
    decimal = options.decimal or ("point" if separator == "comma" and '"' not in source.text else None)
    return replace(found, notes=notes, warnings=doubts[:1], decimal=decimal)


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
    for number, cells in chain(start[top + 1 :], lines):
        if not any(row := tuple(map(pool.__getitem__, cells))):
            continue
        if len(row) != width:
            if any(row[width:]) or separator == "space":
                fix = "Put names with spaces in quotes." if separator == "space" else "Check its separators."
                cause = f"it has {counted(len(row), 'cell')}, but the table has {counted(width, 'column')}."
                raise InputError(f"{cause} {fix}", f"{unit} {number}")
            row = (row + ("",) * width)[:width]
        rows.append(row)
        numbers.append(number)
        if len(rows) > most:
            raise limits.CELLS.passed("the table", f"{unit} {number}")
        if limit and len(rows) > longest:
            raise limit.passed("the list")
    notes = [f"{quoted(' '.join(filter(None, cells)))} taken for a title" for cells in heads[:top]]
    respaced = frozenset(cell for cell, count in Counter(pool.values()).items() if count > 1)
    return Records(tuple(header), rows, numbers, start[top][0], notes, unit=unit, respaced=respaced)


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

    header, rows = _header_and_rows(source)

    def lines() -> Iterator[Cells]:
        if header is not None:
            yield 0, list(map(text, header))
        for number, row in enumerate(rows, 1):
            if not _is_series(row):
                raise InputError("this is not a row of cells. Pass a tuple for each row.", f"row {number}")
            yield number, list(map(text, row))

    return replace(
        _tabulated(lines(), is_header, "cells", limit, "row"), stored=stored, decimal=options.decimal
    )


def _is_series(thing: object) -> bool:
    return isinstance(thing, Iterable) and not isinstance(thing, str | bytes | Mapping | set | frozenset)


def _header_and_rows(source: Any) -> tuple[Iterable[object] | None, Iterable[Any]]:
    if hasattr(
        source, "itertuples"
    ):  # pandas, whose index counts as a column unless it only numbers the rows
        is_labelled = any(source.index.names) or source.index.dtype.kind not in "iu"
        index = [source.index.get_level_values(level) for level in range(source.index.nlevels * is_labelled)]
        columns = [*index, *(source.iloc[:, j] for j in range(source.shape[1]))]
        rows = zip(*(column.tolist() for column in columns), strict=True)
        is_bare = not index and list(source.columns) == list(range(source.shape[1]))
        return None if is_bare else [*(level.name for level in index), *source.columns], rows
    if hasattr(source, "iter_rows"):  # polars
        return source.columns, source.iter_rows()
    if isinstance(source, Mapping) and source and all(map(_is_series, source.values())):
        columns = list(map(list, source.values()))
        if len(set(map(len, columns))) > 1:
            raise InputError("the columns differ in length. Give each a cell for every row.")
        return source, zip(*columns, strict=True)
    if hasattr(source, "items"):
        source = dict(source.items())
        if source and all(isinstance(row, Mapping) for row in source.values()):
            keys = list(dict.fromkeys(chain(source, *source.values())))
            return ["", *keys], ([name, *map(row.get, keys)] for name, row in source.items())
        return None, ((*key, cell) if isinstance(key, tuple) else (key, cell) for key, cell in source.items())
    if not _is_series(source) or getattr(source, "ndim", 1) == 0:
        raise InputError(
            f"this {type(source).__name__} is not a table. Pass a file, a frame or a list of rows."
        )
    listed = list(source)
    if listed and all(isinstance(row, Mapping) for row in listed):
        keys = list(dict.fromkeys(chain.from_iterable(listed)))
        return keys, (list(map(row.get, keys)) for row in listed)
    return getattr(listed[0], "_fields", None) if listed else None, listed
