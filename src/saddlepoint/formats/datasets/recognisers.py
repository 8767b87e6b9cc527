"""The readers that come before the grid reader, in order. Each returns None if the file is not of its form."""

from collections.abc import Callable

from saddlepoint.extensive.game import TreeGame
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.strategic.game import TableGame

TEXT_READERS: list[Callable[[str, Options], TableGame | TreeGame | None]] = []
SHEET_READERS: list[Callable[[Sheet, Options], TableGame | None]] = []
"""These get the cells of a text or a workbook, and leave them unchanged."""
