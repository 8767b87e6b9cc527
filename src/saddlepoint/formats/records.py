"""A table with one record on each line, such as a match or a site."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from operator import itemgetter
from typing import Any

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.numbers import Ratio
from saddlepoint.core.text import quoted
from saddlepoint.formats.record_faults import Faults
from saddlepoint.formats.table.numerals import Readings, readings

EMPTY = "the cell is empty. Fill it in, or delete the line."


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
    faults: Faults = field(default_factory=Faults, compare=False)

    def reject(self, causes: Mapping[Any, str], *columns: int) -> None:
        """Add a fault for each row whose cell, or tuple of cells, in these columns has a cause."""
        title = self.title(columns[0]) if len(columns) == 1 else ""
        for row, cells in enumerate(map(itemgetter(*columns), self.rows) if causes else ()):
            if cells in causes:
                self.faults.add(self.lines[row], causes[cells], title, not cells or not all(cells))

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
                raise fault(text, f"{quoted(text)} is not a number. Correct it." if text else EMPTY)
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


def header_words(name: str) -> str:
    """A column's name such as `homeTeam_1` as `home team 1`."""
    return " ".join(
        re.findall(r"[^\W\d_]+|\d+|%", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]).casefold())
    )
