"""The readers that are tried before the grid reader. Each returns None if the file is not of its form."""

from collections.abc import Callable

from saddlepoint.extensive.game import TreeGame
from saddlepoint.formats.datasets.charts import read_chart_game
from saddlepoint.formats.datasets.gte import read_gte
from saddlepoint.formats.datasets.last_labels import read_last_labels
from saddlepoint.formats.datasets.nested_json import read_json
from saddlepoint.formats.datasets.profiles import read_profiles
from saddlepoint.formats.datasets.square_pairs import read_square_pairs
from saddlepoint.formats.datasets.totals import read_with_totals
from saddlepoint.formats.datasets.tuples import read_tuples
from saddlepoint.formats.datasets.two_tables import read_bracketed_tables, read_stacked_tables
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.strategic.game import TableGame

TEXT_READERS: list[Callable[[str, Options], TableGame | TreeGame | None]] = [
    read_gte,
    read_json,
    read_tuples,
    read_bracketed_tables,
    read_square_pairs,
]
SHEET_READERS: list[Callable[[Sheet, Options], TableGame | None]] = [
    read_chart_game,
    read_profiles,
    read_stacked_tables,
    read_last_labels,
    read_with_totals,
]
"""These get the cells of a text or a workbook, and leave them unchanged."""
