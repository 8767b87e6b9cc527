"""What `rank` and `roster` share, since each reads a table of records."""

import os
from collections.abc import Iterable
from typing import Any, TypeAlias

from saddlepoint.core.game import Reading
from saddlepoint.core.text import printable, shortened
from saddlepoint.report.document import Block, Document

TableLike: TypeAlias = str | os.PathLike[str] | Iterable[Any]


def table_name(source: object) -> str:
    """What messages call the table. Only a file and standard input have a name."""
    name = os.fsdecode(source) if isinstance(source, str | os.PathLike) else ""
    return "standard input" if name == "-" else "" if "\n" in name else printable(shortened(name, 300))


def html_with_warnings(report: Iterable[Block], reading: Reading) -> str:
    return Document([*report, *(f"Warning: {printable(doubt)}" for doubt in reading.warnings)]).html
