"""Telling a table's payoffs with letters from its labels, and putting numbers in their place."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.text import quoted
from saddlepoint.formats.grids.frame import INDEX, NOTES
from saddlepoint.formats.grids.header import usual_width
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.formula_cells import Kind, Letters
from saddlepoint.formats.table.numbers import not_a_number
from saddlepoint.formats.table.numerals import is_gap, is_number
from saddlepoint.formats.table.options import labels_choice
from saddlepoint.strategic.game import named_players

_SAMPLE = 50


def with_numbers(table: Table, letters: Letters) -> Table:
    """The table with the value of each formula that stands where a payoff does."""
    rows, width = list(table.rows), usual_width(table.rows or [table.header])

    def has_payoffs(i: int) -> bool:
        cells = rows[i].cells
        is_wide = len(cells) >= max(width - 1, min(width, 2))
        return is_wide and any(letters.kind(cell) != Kind.WORD for cell in cells[width > 1 :])

    for is_block, positions in groupby(range(len(rows)), has_payoffs):
        start, *others = positions
        if is_block:
            end = start + len(others) + 1
            above = rows[start - 1] if start else table.header
            rows[start:end] = _Block(table, above, rows[start:end], letters).with_numbers()
    return replace(table, rows=rows)


class _Block:
    """Rows that may hold payoffs, of which the first may also be a header."""

    def __init__(self, table: Table, above: Row, rows: list[Row], letters: Letters) -> None:
        self.table, self.rows, self.letters = table, rows, letters
        self.width = usual_width(rows[1:] or rows)
        is_header = len(above.cells) >= max(self.width - 1, 2) or above is table.header
        self.header = above.cells if is_header else []

    def with_numbers(self) -> list[Row]:
        top, doubts = list[Row](), list[str]()
        while self.rows and self._starts_with_header(is_first=not top):
            top.append(self.rows[0])
            self.header, self.rows = self.rows[0].cells, self.rows[1:]
        if not self.rows:
            return top
        moves = self._columns_of_moves()
        first_row, first_column = self.rows[0].cells[moves:], [row.cells[0] for row in self.rows]
        is_open = not self.table.options.labels
        if is_open and not (self.header or top) and self._may_be_labels(first_row, self.rows[1:], 0):
            doubts.append("row")
        if is_open and not moves and self._may_be_labels(first_column, self.rows, 1):
            doubts.append("column")
        if doubts:
            raise self._question(doubts, bool(moves))
        left = {j for j in range(self.width) if j < moves or self._is_text(j)}
        return top + [row if row.cells == self.header else self._row(row, left) for row in self.rows]

    def _starts_with_header(self, is_first: bool) -> bool:
        first, *others = self.rows
        if any(self.table.header.cells):
            return False
        if not others:
            return first.indent > 0 and is_first and not self.header
        if first.indent > min(row.indent for row in others[:2]) or named_players(first.cells[0]):
            return True
        if labels := self.table.options.labels:
            is_above = self.header and all(self.header[1:]) and len(self.header) >= len(first.cells) - 1
            return is_first and labels in ("both", "columns") and not is_above
        kinds = list(map(self.letters.kind, first.cells))
        if Kind.NUMBER in kinds[1:] or not is_first:
            return False
        if len(first.cells) == self.width - 1 and self._are_names(first.cells):
            return True
        is_named = not self.header and self._are_names(first.cells) and len(kinds) > 1
        has_word = Kind.WORD in kinds[1:] and not self.header
        is_square = kinds[0] == Kind.WORD and first.cells[1:] == [row.cells[0] for row in others]
        names = first.cells[kinds[0] == Kind.WORD :]
        return has_word or (is_named and (is_square or self._are_labels(names, others)))

    def _are_names(self, cells: Sequence[str]) -> bool:
        return all(self.letters.is_name(cell) or self.letters.kind(cell) == Kind.WORD for cell in cells)

    def _are_labels(self, names: Sequence[str], rows: Sequence[Row]) -> bool:
        """Bare names are labels beside pairs, or if none has a value while the other cells do."""
        lasts = [row.cells[-1] for row in rows]
        if all(len(self.letters.payoffs(cell)) > 1 for cell in lasts):
            return True
        is_unset = all(self.letters.kind(name) > Kind.FORMULA for name in names)
        has_values = any(self.letters.kind(cell) <= Kind.FORMULA for row in rows for cell in row.cells)
        return is_unset and has_values

    def _columns_of_moves(self) -> int:
        """How many columns on the left hold labels, or moves on a line for each profile."""
        table, header = self.table, self.header
        if table.move_columns or table.options.labels:
            return table.move_columns or table.options.labels in ("both", "rows")
        firsts, count = [row.cells[0] for row in self.rows], 0
        while count < self.width - 1 and self._are_names(column := [row.at(count) for row in self.rows]):
            if 2 * len(set(column)) > len(column) + 1 or len(column) < 3:
                break
            count += 1
            if count > 1 and len({tuple(row.cells[:count]) for row in self.rows}) == len(self.rows):
                return max(count, self.width // 2) if self._are_names(self.rows[0].cells[:3]) else count
        if count > 1 and header:
            return count
        if header and not header[0] and any(header):
            return Row(0, header).indent
        if header and (named_players(header[0]) or INDEX.fullmatch(header[0])):
            return 1
        kinds = set(map(self.letters.kind, firsts))
        if table.has_row_labels or (Kind.WORD in kinds and Kind.NUMBER not in kinds):
            return 1
        is_cornerless = len(header) == self.width - 1 > 0 and Kind.NUMBER not in kinds
        are_names = self.width > 1 and self._are_names(firsts)
        return is_cornerless or (are_names and (firsts == header[1:] or self._are_labels(firsts, self.rows)))

    def _may_be_labels(self, cells: list[str], rows: Sequence[Row], indent: int) -> bool:
        """Whether the game would still have two moves on this side, and a use for each of these letters."""
        rest = {cell for row in rows for cell in row.cells[indent:]}
        if not self._are_names(cells) or len(set(cells)) < max(len(cells), 2):
            return False
        if Kind.WORD in map(self.letters.kind, cells) or (self.width - 1 if indent else len(rows)) < 2:
            return False
        used = {name for cell in rest if self.letters.kind(cell) for name in self.letters.names(cell)}
        given = [cell for cell in cells if self.letters.kind(cell) == Kind.FORMULA]
        return bool(given) and all(name in used for cell in given for name in self.letters.names(cell))

    def _question(self, sides: list[str], has_row_labels: bool) -> InputError:
        as_payoffs = labels_choice(has_row_labels, self.header)
        as_labels = labels_choice(has_row_labels or "column" in sides, self.header or "row" in sides)
        cells = (
            self.rows[0].cells[has_row_labels:] if sides[0] == "row" else [row.cells[0] for row in self.rows]
        )
        unset = next((cell for cell in cells if self.letters.kind(cell) == Kind.UNSET), None)
        fix = wording.use("labels", as_payoffs)
        fix = f"give {unset} a value: {wording.use('set', f'{unset}=1')}" if unset else fix
        return InputError(
            f"the letters in the first {' and '.join(sides)} could be labels or payoffs. For labels, "
            f"{wording.use('labels', as_labels)}. For payoffs, {fix}.",
            self.table.place(self.rows[0].line),
        )

    def _title(self, column: int) -> str:
        position = column - (len(self.header) == self.width - 1)
        return self.header[position] if 0 <= position < len(self.header) else ""

    def _is_text(self, column: int) -> bool:
        """Whether the column holds no payoffs, by its header or its words."""
        title, options = self._title(column).casefold(), self.table.options
        named = [one.strip().casefold() for role, one in options.columns if role != "payoff"]
        if title in options.skipped or {title, str(column + 1)} & {*named} or NOTES.fullmatch(title):
            return True
        kinds = [self.letters.kind(row.at(column)) for row in self.rows[:_SAMPLE]]
        return 2 * kinds.count(Kind.WORD) > len(kinds)

    def _row(self, row: Row, left: set[int]) -> Row:
        if row.cells[0].casefold() in self.table.options.skipped:
            return row
        cells = list(row.cells)
        for j, cell in enumerate(cells):
            kind = self.letters.kind(cell)
            if j in left or (kind != Kind.FORMULA and is_gap(cell) and self._is_chart()):
                continue
            try:
                self.letters.check_exponents(cell, self.table.stored)
                cells[j] = cell if kind == Kind.NUMBER else self._cell(cell, kind, is_inner=j > 0)
            except SaddlepointError as error:
                raise self._placed(error, row, j, left) from None
        return Row(row.line, cells)

    def _cell(self, cell: str, kind: Kind, is_inner: bool) -> str:
        if kind == Kind.WORD:
            if is_inner and self.table.options.set and not is_gap(cell) and self.letters.unset(cell):
                raise InputError(self.letters.no_value(cell))
            return cell
        numbers = list(map(self.letters.number_text, self.letters.payoffs(cell)))
        if len(numbers) > 2:
            raise InputError(not_a_number(cell))
        if len(numbers) == 1 and self._pair:
            cause = f"{quoted(cell)} is not a pair of payoffs like {quoted(self._pair)}."
            raise InputError(f"{cause} Give both players' payoffs.")
        return f"({'; '.join(numbers)})" if numbers[1:] else numbers[0]

    @cached_property
    def _pair(self) -> str | None:
        """A cell that surely holds two payoffs."""
        cells = (cell for row in self.rows[:_SAMPLE] for cell in row.cells[1:_SAMPLE] if not is_number(cell))
        payoffs = (cell for cell in cells if self.letters.kind(cell) <= Kind.FORMULA)
        return next((cell for cell in payoffs if len(self.letters.payoffs(cell)) == 2), None)

    def _is_chart(self) -> bool:
        """Whether an `x` may mark a matchup chart's diagonal."""
        return len(self.rows) > 1 and all(is_gap(row.at(i)) for i, row in enumerate(self.rows, 1))

    def _labels_for(self, row: Row, column: int, left: set[int]) -> str | None:
        """The choice of labels that takes in this cell and every other without a value, if one does."""
        faults = {(row is self.rows[0], column == 0)} | {
            (i == 0, j == 0)
            for i, one in enumerate(self.rows)
            for j, cell in enumerate(one.cells)
            if j not in left and self.letters.kind(cell) > Kind.FORMULA
        }
        for side, top in ((True, False), (False, True), (True, True)):
            is_free = not (top and (self.header or len(self.rows) < 2)) and not (side and self.width < 2)
            if is_free and all((top and in_top) or (side and in_side) for in_top, in_side in faults):
                return labels_choice(side or 0 in left, top or self.header)
        return None

    def _placed(self, error: SaddlepointError, row: Row, column: int, left: set[int]) -> SaddlepointError:
        title, table = self._title(column), self.table
        name = f"row {quoted(row.cells[0]) if 0 in left else self.rows.index(row) + 1}"
        under = f"under {quoted(title)}" if title else f"in column {column + 1 - (0 in left)}"
        line = table.place(row.line) if table.unit.endswith("line") else ""
        is_open = not (table.options.labels or error.place) and self.letters.kind(row.cells[column])
        if labels := is_open and self._labels_for(row, column, left):
            error = InputError(f"{error.cause} If it is a label, {wording.use('labels', labels)}.")
        return error.within(", ".join(filter(None, (line, f"{name} {under}"))))
