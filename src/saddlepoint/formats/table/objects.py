"""Tables in JSON and in Python's objects: frames, dicts and lists."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from saddlepoint.core import limits, wording
from saddlepoint.core.describe import describe
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.numbers import exact_ratio
from saddlepoint.core.text import listed, numbered, quoted
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.records import side_of
from saddlepoint.strategic.game import MOST_PLAYERS

Cells = tuple[Sequence[Any], Iterable[Any]]
"""The header, if the object keeps one apart, and the rows."""

_TABLE_KEY = re.compile(r"matrix|table|data|games?|payoffs?.*|utilit.*|matches|results|fixtures|sites", re.I)


class _Numeral(str):
    """A number in JSON, which stays text so that it is not rounded."""


def json_table(text: str, options: Options) -> Table:
    """One JSON value, or an object on each line."""
    limits.CELLS.check(text.count(",") // 3, "the table")  # a cell that is a pair has two commas
    is_lines, values = bool(re.match(r"\s*+\{[^\n]*\}[ \t]*+\n\s*+\{", text)), []
    decoder = json.JSONDecoder(parse_int=_Numeral, parse_float=_Numeral, object_pairs_hook=_object)
    for number, part in enumerate(text.split("\n") if is_lines else [text]):
        try:
            values += [decoder.decode(part)] if part.strip() else []
        except (json.JSONDecodeError, RecursionError) as error:
            cause = f"this is not valid JSON: {getattr(error, 'msg', 'it nests too deeply')}. Correct it."
            raise InputError(cause, f"line {number + getattr(error, 'lineno', 1)}") from None
    data = values if is_lines else values[0]
    if isinstance(data, dict) and isinstance(data.get("format"), _Numeral):
        raise InputError(f"this is a solution, not a table. To check it, run {wording.command('verify')}.")
    return replace(object_table(data, options), layout="JSON")


def _object(items: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(items)) < len(items):
        twice = Counter(key for key, _ in items).most_common(1)[0][0]
        raise InputError(f"the key {quoted(twice)} stands twice in one object. Keep one.")
    return found


def object_table(source: Any, options: Options) -> Table:
    is_frame = hasattr(source, "columns")
    table = Table("a data frame" if is_frame else "a Python object", options, unit="row")

    def text(cell: Any) -> str:
        if type(cell) is str:
            return cell
        if _is_list(cell) or isinstance(cell, Mapping):
            is_flat = not isinstance(cell, Mapping) and _depth(cell) == 1 and 2 <= len(cell) <= MOST_PLAYERS
            return f"({', '.join(map(text, cell))})" if is_flat else f"a {type(cell).__name__}"
        if cell is None or type(cell).__name__ in ("NAType", "NaTType") or cell != cell:
            return ""
        shown = describe(cell) if isinstance(cell, int) else str(cell).removesuffix(".0")
        is_number = isinstance(cell, _Numeral) or hasattr(cell, "as_integer_ratio")
        if is_number and shown not in table.stored and not isinstance(cell, bool):
            with suppress(SaddlepointError):  # the reader of that cell reports it, with its place
                table.stored[shown] = exact_ratio(cell)
        return shown

    def texts(number: int, row: Any) -> tuple[int, Iterable[str]]:
        if not _is_list(row):
            raise InputError("this is not a row of cells. Give a list for each row.", f"row {number}")
        return number, map(text, row)

    try:
        header, rows = _of_frame(source, table) if is_frame else _cells(source, table)
        table.header = Row(0, [text(label).strip() for label in header])
        return table.filled(texts(number, row) for number, row in enumerate(rows, 1))
    except RecursionError:
        raise InputError("its lists or objects nest too deeply. A table needs only a few levels.") from None


def _is_list(thing: object) -> bool:
    is_single = isinstance(thing, str | bytes | Mapping | set | frozenset) or getattr(thing, "ndim", 1) == 0
    return isinstance(thing, Iterable) and not is_single


def _depth(value: Any) -> int:
    """How many lists and objects enclose the first cell."""
    if not isinstance(value, list | tuple | Mapping) or not value:
        return int(isinstance(value, np.ndarray) and value.ndim)
    return 1 + _depth(next(iter(value.values() if isinstance(value, Mapping) else value)))


def _of_frame(frame: Any, table: Table) -> Cells:
    if hasattr(frame, "iter_rows"):  # polars
        return frame.columns, frame.iter_rows()
    # The index counts as a column, unless it only numbers the rows.
    is_labelled = any(frame.index.names) or frame.index.dtype.kind not in "iu"
    index = [frame.index.get_level_values(level) for level in range(frame.index.nlevels * is_labelled)]
    columns = [*index, *(frame.iloc[:, j] for j in range(frame.shape[1]))]
    table.has_row_labels = is_labelled or None
    is_bare = not index and list(frame.columns) == list(range(frame.shape[1]))
    cells = (column.to_numpy() if column.dtype == np.float32 else column.tolist() for column in columns)
    return () if is_bare else [*(level.name for level in index), *frame.columns], zip(*cells, strict=True)


def _cells(source: Any, table: Table) -> Cells:
    if hasattr(source, "items"):
        return _of_mapping(dict(source.items()), table)
    if not _is_list(source):
        raise InputError(f"this {type(source).__name__} is not a table. Pass a file, a frame or a list.")
    rows = list(source)
    if not rows or not all(isinstance(row, Mapping) for row in rows):
        return getattr(rows[0], "_fields", ()) if rows else (), rows
    for key in rows[0]:  # records may come in groups, as a season's matches come in rounds
        if _TABLE_KEY.fullmatch(str(key)) and _depth(rows[0][key]) > 1 and _is_list(rows[0][key]):
            return _cells([one for row in rows if _is_list(row.get(key)) for one in row[key]], table)
    rows, table.unit = [dict(_flat(row)) for row in rows], "record"
    keys = list(dict.fromkeys(chain.from_iterable(rows)))
    return keys, (list(map(row.get, keys)) for row in rows)


def _flat(record: Mapping[Any, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    for key, cell in record.items():
        yield from _flat(cell, f"{path}{key}.") if isinstance(cell, Mapping) else [(f"{path}{key}", cell)]


def _of_mapping(data: dict[Any, Any], table: Table) -> Cells:
    deep = [key for key, value in data.items() if _depth(value) > 1]
    named = [key for key in (deep if len(data) > 1 else data) if _TABLE_KEY.fullmatch(str(key))]
    are_rows = bool(data) and all(isinstance(row, Mapping) for row in data.values())
    is_for_each = len(deep) == 2 and {side_of(str(key)) for key in deep} == {0, 1}
    if named or is_for_each or (0 < len(deep) < max(len(data), 3) and not are_rows):
        return _of_wrapper(data, named or deep, table)
    if are_rows:
        columns, table.has_row_labels = list(dict.fromkeys(chain.from_iterable(data.values()))), True
        table.notes.append("the outer keys are the rows")
        return ["", *columns], ([name, *map(row.get, columns)] for name, row in data.items())
    if not data or not all(map(_is_list, data.values())):
        rows = [(*key, cell) if isinstance(key, tuple) else (key, cell) for key, cell in data.items()]
        return [""] * max(map(len, rows), default=0), rows
    lists, sizes = list(map(list, data.values())), {len(key) if isinstance(key, tuple) else 0 for key in data}
    if len(sizes) == 1 < min(sizes) and len(lists[0]) in (1, *sizes) and not table.options.labels:
        table.move_columns = min(sizes)  # the keys are profiles
        return (), ([*key, *cells] for key, cells in zip(data, lists, strict=True))
    if len(set(map(len, lists))) > 1:
        raise InputError("its lists differ in length. Give each a cell for every row.")
    if any(type(cell) is str and cell[:1].isalpha() for cells in lists for cell in cells[:20]):
        return list(data), zip(*lists, strict=True)
    table.has_row_labels = True
    return ["", *numbered(len(lists[0]))], ([name, *cells] for name, cells in zip(data, lists, strict=True))


def _of_wrapper(data: dict[Any, Any], keys: list[Any], table: Table) -> Cells:
    """An object that holds the table under one key, or a table for each player under two."""
    lists = [key for key in keys if isinstance(data[key], list) and data[key]]
    if lists := [key for key in lists if isinstance(data[key][0], Mapping)]:
        keys = [max(lists, key=lambda key: len(data[key]))]
    if len(keys) > 2:
        raise InputError(f"{listed(list(map(quoted, keys)), 5)} could all be tables. Keep one or two.")
    keys.sort(key=lambda key: side_of(str(key)) == 1)
    table.title = next((data[key] for key in ("title", "name") if type(data.get(key)) is str), table.title)
    table.notes.append(f"taken from {listed(list(map(quoted, keys)))}")
    (header, first), *others = (_cells(data[key], table) for key in keys)
    rows = list(first)
    table.may_be_two_tables |= len(rows) == 2 and _depth(rows) == 3 and not header
    for other_header, second in others:
        if other_header != header:
            raise InputError("the two tables have different columns. Give both the same ones, in one order.")
        table.second_table, rows = len(rows), [*rows, *second]
    sides = {
        side_of(str(key).replace("index", "rows")): names for key, names in data.items() if _depth(names) == 1
    }
    if header or not rows or not all(map(_is_list, rows)):
        return header, rows
    # Lists such as "rows" and "columns" beside the table name the moves.
    shape, table.has_row_labels = (table.second_table or len(rows), len(rows[0])), True
    labels = [
        list(sides[side]) if len(sides.get(side, ())) == n else numbered(n) for side, n in enumerate(shape)
    ]
    return ["", *labels[1]], ([labels[0][i % shape[0]], *row] for i, row in enumerate(rows))
