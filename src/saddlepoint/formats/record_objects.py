"""The header and the rows of a table that is a Python object, such as a frame, a dict or a list."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from saddlepoint.core.errors import InputError


def is_series(thing: object) -> bool:
    return isinstance(thing, Iterable) and not isinstance(thing, str | bytes | Mapping | set | frozenset)


def header_and_rows(source: Any) -> tuple[Iterable[object] | None, Iterable[Any]]:
    """The header is None unless the object keeps it apart from the rows."""
    if hasattr(source, "itertuples"):  # pandas
        # The index counts as a column, unless it only numbers the rows.
        is_labelled = any(source.index.names) or source.index.dtype.kind not in "iu"
        index = [source.index.get_level_values(level) for level in range(source.index.nlevels * is_labelled)]
        columns = [*index, *(source.iloc[:, j] for j in range(source.shape[1]))]
        rows = zip(*(column.tolist() for column in columns), strict=True)
        is_bare = not index and list(source.columns) == list(range(source.shape[1]))
        return None if is_bare else [*(level.name for level in index), *source.columns], rows
    if hasattr(source, "iter_rows"):  # polars
        return source.columns, source.iter_rows()
    if isinstance(source, Mapping) and source and all(map(is_series, source.values())):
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
    if not is_series(source) or getattr(source, "ndim", 1) == 0:
        raise InputError(
            f"this {type(source).__name__} is not a table. Pass a file, a frame or a list of rows."
        )
    listed = list(source)
    if listed and all(isinstance(row, Mapping) for row in listed):
        keys = list(dict.fromkeys(chain.from_iterable(listed)))
        return keys, (list(map(row.get, keys)) for row in listed)
    return getattr(listed[0], "_fields", None) if listed else None, listed
