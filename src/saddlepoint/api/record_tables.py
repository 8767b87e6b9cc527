"""What `rank` and `roster` share, since each reads a table of records."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import error_context
from saddlepoint.core.text import printable, shortened
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.source import open_table
from saddlepoint.runtime.files import read_input

TableLike: TypeAlias = str | bytes | os.PathLike[str] | Iterable[Any]


class _OwnKeywords(wording.Wording):
    reader = ""


@contextmanager
def opened(source: TableLike, options: Options, limit: limits.Limit, unnamed: str = "") -> Iterator[Table]:
    """The table in a path, text of several lines, bytes or an object. Errors in the block name its file."""
    is_path = isinstance(source, os.PathLike) or (isinstance(source, str) and "\n" not in source)
    name = os.fsdecode(source) if is_path else ""  # type: ignore[arg-type]
    is_python = type(wording.current.get()) is wording.Wording
    with (
        error_context("standard input" if name == "-" else printable(shortened(name, 300)) or unnamed),
        wording.worded(_OwnKeywords() if is_python else wording.current.get()),
    ):
        yield open_table(read_input(name) if is_path else source, options, limit)
