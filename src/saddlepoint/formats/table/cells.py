"""The one model of a table: rows of cells that know their place."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from saddlepoint.core import limits
from saddlepoint.core.game import Reading
from saddlepoint.core.numbers import Ratio
from saddlepoint.core.text import listed, quoted
from saddlepoint.formats.table.options import Options

Line = tuple[int, str]
"""A line's number, and its text."""

_MOST_SHARED = 100_000


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Trimmed, and with no blank cell at the end."""

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def indent(self) -> int:
        """How many blank cells come before the first filled one."""
        return next(j for j, cell in enumerate(self.cells) if cell)


@dataclass
class Table:
    layout: str
    """In words, for the user."""
    options: Options
    separator: str = ""
    rows: list[Row] = field(default_factory=list)
    """None of them is blank."""
    header: Row = field(default_factory=lambda: Row(0, []))
    """The labels of the columns, once they are known. They are then not among the rows."""
    unit: str = "line"
    """What the numbers of the rows count."""
    title: str = ""
    has_row_labels: bool | None = None
    second_table: int = 0
    """The position of the row at which the second player's table starts, if the layout says so."""
    move_columns: int = 0
    """How many of the first columns hold moves, if the layout has a line for each profile."""
    may_be_two_tables: bool = False
    """Whether its two rows of pairs were written as a table for each player would be."""
    is_marked: bool = False
    """Whether its corner shows that Saddlepoint wrote it, and guarded the insides of its labels."""
    stored: dict[str, Ratio] = field(default_factory=dict)
    """The cells that came as numbers, so that their text is not in doubt."""
    merged_lines: set[int] = field(default_factory=set)
    """The lines on which a workbook's merged cell begins or goes on."""
    notes: list[str] = field(default_factory=list)

    def filled(self, rows: Iterable[tuple[int, Iterable[str]]]) -> Self:
        """The table with these rows added, as long as it stays within the limit."""
        size, most, shared = 0, limits.CELLS.value, dict[str, str]()
        for line, given in rows:
            cells = list(map(str.strip, given))
            while cells and not cells[-1]:
                cells.pop()
            if not cells:
                continue
            size += len(cells) - 1 or 1
            # One row of labels comes on top of the payoffs, and is no wider than any other.
            if size - len(cells) > most or len(cells) > most + 1:
                raise limits.CELLS.passed("the table", self.place(line))
            if len(shared) < _MOST_SHARED:  # equal cells share one string
                cells = list(map(shared.setdefault, cells, cells))
            self.rows.append(Row(line, cells))
        return self

    @property
    def all_rows(self) -> list[Row]:
        return [self.header, *self.rows] if any(self.header.cells) else self.rows

    def column(self, column: int) -> list[str]:
        return [cells[column] if column < len(cells) else "" for _, cells in self.rows]

    def name(self, column: int) -> str:
        """What messages call a column."""
        return quoted(self.header.at(column)) if self.header.at(column) else f"column {column + 1}"

    def names(self, columns: Iterable[int], most: int = 12, last: str = "and") -> str:
        return listed(list(map(self.name, columns)), most, last)

    def note_ignored(self, columns: list[int]) -> None:
        if columns:
            self.notes.append(f"{self.names(columns)} ignored")

    def place(self, line: int, column: int | None = None) -> str:
        under = "" if column is None else f"under {self.name(column)}"
        return ", ".join(filter(None, (f"{self.unit} {line}" * bool(line), under)))

    def reading(self, *kind: str, title: str = "") -> Reading:
        return Reading(self.title or title, tuple(dict.fromkeys((self.layout, *kind, *self.notes))))
