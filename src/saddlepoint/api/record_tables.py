"""What `rank` and `roster` share, since each reads a table of records."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import error_context
from saddlepoint.core.game import InputFile
from saddlepoint.core.text import printable, shortened
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.source import open_table
from saddlepoint.runtime.files import read_input

TableLike: TypeAlias = str | bytes | os.PathLike[str] | Iterable[Any]


class _OwnKeywords(wording.Wording):
    reader = ""


def _path_in(source: TableLike) -> str:
    is_path = isinstance(source, os.PathLike) or (isinstance(source, str) and "\n" not in source)
    return os.fsdecode(source) if is_path else ""  # type: ignore[arg-type]


def files_of(**sources: TableLike | None) -> tuple[InputFile, ...]:
    """Each keyword says what its source holds."""
    paths = {holds: _path_in(source) for holds, source in sources.items() if source is not None}
    return tuple(InputFile.of(path, f"the {holds}") for holds, path in paths.items() if path)


@contextmanager
def opened(
    source: TableLike,
    options: Options,
    limit: limits.Limit,
    unnamed: str = "",
    read_start: Callable[[Table], object] | None = None,
) -> Iterator[Table]:
    """The table in a path, text of several lines, bytes or an object. Errors in the block name its file."""
    name, is_python = _path_in(source), type(wording.current.get()) is wording.Wording
    with (
        error_context("standard input" if name == "-" else printable(shortened(name, 300)) or unnamed),
        wording.worded(_OwnKeywords() if is_python else wording.current.get()),
    ):
        yield open_table(read_input(source) if name else source, options, limit, read_start)  # type: ignore[arg-type]
