"""From a frame's cells to exact grids, settling which mark is the decimal one."""

import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.grid import Grid, over_one_denominator
from saddlepoint.core.limbs import integers
from saddlepoint.core.numbers import Ratio
from saddlepoint.core.text import listed, quoted
from saddlepoint.formats.table.frame import Frame
from saddlepoint.formats.table.numerals import CURRENCY, halves, is_number, readings
from saddlepoint.formats.table.plain_decimals import plain_grid
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.formats.table.unseen import UNCALCULATED

_REMEMBERED = 200_000
_ACCOUNTING = re.compile(r"\(\D{0,3}\d{1,3},\d{3}(?:\.\d+)?\)")
_CUT_MONEY = re.compile(r"[$£€][1-9]\d{0,2}\n\d{3}(?=[\n.)]|\Z)")
_CUT_THOUSANDS = re.compile(r"0\d\d(?:[.,]\d+)?\D{0,3}")


def read_payoffs(frame: Frame, sheet: Sheet, options: Options) -> list[Grid]:
    """One grid, or one for each player if the cells hold pairs."""
    tables = [[row.cells for row in frame.body]]
    if options.pairs or _holds_pairs(tables[0], options.decimal):
        pairs = [[halves(cell, options.decimal) for cell in cells] for cells in tables[0]]
        for i, row in enumerate(pairs):
            if None in row:
                j = row.index(None)
                example = quoted(
                    tables[0][0][0] if i or j else "(3; 0)" if options.decimal == "comma" else "(3, 0)"
                )
                cause = f"is not a pair of payoffs like {example}. Give both players' payoffs."
                raise _at(InputError(f"{quoted(tables[0][i][j])} {cause}"), frame, i, j)
        tables = [[[pair[player] for pair in row if pair] for row in pairs] for player in (0, 1)]
        sheet.notes.append("each cell holds both players' payoffs")
    elif options.decimal != "comma" and not sheet.stored and (grid := plain_grid(tables[0])):
        return [grid]
    numbers = _Numbers(tables, sheet, options)
    grids = [_grid(table, numbers, frame) for table in tables]
    numbers.remark()
    return grids


def _holds_pairs(table: list[list[str]], decimal: str | None) -> bool:
    if not halves(table[0][0], decimal):
        return False
    if not all(map(is_number, table[0])):
        return not is_number(table[0][0]) or any(
            halves(cell, decimal) and not is_number(cell) for cell in table[0]
        )
    # `(3,5)` is also an accountant's -3.5, so the other cells decide.
    cells = [cell for row in table for cell in row]
    return all(halves(cell, decimal) for cell in cells) and not all(map(_ACCOUNTING.fullmatch, cells))


def _at(error: SaddlepointError, frame: Frame, i: int, j: int) -> SaddlepointError:
    return error.within(f"{frame.body[i].place}, {frame.row_name(i)} {frame.column_name(j)}")


def _grid(table: list[list[str]], numbers: "_Numbers", frame: Frame) -> Grid:
    rows, denominators, size = [], [], len(table) * len(table[0])
    for i, cells in enumerate(table):
        try:
            tops, denominator = list(map(numbers.wholes.__getitem__, cells)), 1
        except KeyError:
            ratios: list[Ratio] = []
            try:
                numbers.check_money(cells)
                for cell in cells:
                    ratios.append(numbers.known.get(cell) or numbers.read(cell, bool(ratios)))
            except SaddlepointError as error:
                raise _at(error, frame, i, len(ratios)) from None
            tops, denominator = over_one_denominator(ratios, size)
        rows.append(tops)
        denominators.append(denominator)
    factors, common = over_one_denominator([(1, denominator) for denominator in denominators], size)
    for i, factor in enumerate(factors):
        if factor > 1:
            rows[i] = [top * factor for top in rows[i]]
    try:
        return Grid.reduced(integers(np.array(rows, dtype=np.int64)), common)
    except OverflowError:
        return Grid.reduced(integers(rows), common)


class _Numbers:
    """Reads the cells of one table, and remembers what they showed of its conventions."""

    def __init__(self, tables: list[list[list[str]]], sheet: Sheet, options: Options) -> None:
        self.tables, self.sheet, self.options = tables, sheet, options
        self.known: dict[str, Ratio] = dict(sheet.stored)
        self.wholes = {cell: top for cell, (top, bottom) in self.known.items() if bottom == 1}
        self.witnesses: dict[str, str] = {}
        """For each decimal mark, a cell that can only be read with it."""
        self.doubtful = self.without_percent = ""
        self.units: set[str] = set()

    def read(self, cell: str, follows_another: bool) -> Ratio:
        point, comma = readings(cell)
        if point == comma:
            ratio = point
        elif point and comma:
            self.doubtful = self.doubtful or cell
            ratio = point if self._mark == "point" else comma
        else:
            ratio, mark = (point, "point") if point else (comma, "comma")
            self.witnesses.setdefault(mark, cell)
            if self.options.decimal not in (None, mark):
                raise InputError(
                    f"{quoted(cell)} is not a number with a decimal {self.options.decimal}. Correct it."
                )
        if ratio is None:
            raise InputError(_not_a_number(cell))
        if cell[0] == "0" and _CUT_THOUSANDS.fullmatch(cell) and self._may_cut_numbers:
            if follows_another:
                raise InputError(
                    f"{quoted(cell)} looks like the end of a number that was cut at its thousands. Put such "
                    f"numbers in quotes, or {wording.use('separator', self.sheet.separator)} "
                    "if it is a whole cell."
                )
            return ratio
        if ratio[0] and "%" not in cell:
            self.without_percent = self.without_percent or cell
        if not (cell[0] in "-0123456789" and cell[-1].isdecimal() and cell[1:2] in "0123456789."):
            self.units.update(re.findall(f"%|{CURRENCY}", cell))
        if len(self.known) < _REMEMBERED:
            self.known[cell] = ratio
            if ratio[1] == 1:
                self.wholes[cell] = ratio[0]
        return ratio

    def check_money(self, cells: list[str]) -> None:
        """`$1,200` without quotes falls into `$1` and `200`, which no leading zero gives away."""
        if (
            self.sheet.separator == "comma"
            and self._may_cut_numbers
            and (cut := _CUT_MONEY.search("\n".join(cells)))
        ):
            amount = quoted(cut[0].replace("\n", ","))
            raise InputError(
                f"{amount} may be one amount. Quote it, or {wording.use('separator', 'comma')} if it is two."
            )

    @property
    def _may_cut_numbers(self) -> bool:
        return self.sheet.separator in ("comma", "space", "brackets") and not self.options.separator

    def _cells(self) -> Iterator[str]:
        return (
            cell for table in self.tables for row in table for cell in row if cell not in self.sheet.stored
        )

    @cached_property
    def _mark(self) -> str:
        """The decimal mark, asked for only once a cell such as `1,000` needs it."""
        if self.options.decimal:
            return self.options.decimal
        for cell in filter(is_number, self._cells()):
            point, comma = readings(cell)
            if (point is None) != (comma is None):
                return "point" if point else "comma"
        is_english = self.sheet.separator in ("comma", "brackets") or re.match(r"\W{0,2}[$£]", self.doubtful)
        if is_english or not (
            self.sheet.separator == "semicolon" or re.search("[,€]", self.doubtful) or self._mixes_lengths()
        ):
            return "point"
        raise self._doubt()

    def _mixes_lengths(self) -> bool:
        """Whether `1.200` stands beside `500`, which a fixed count of decimals would have made `500.000`."""
        padded = any(re.search(r"\.\d\d0(?!\d)", cell) for cell in self._cells())
        return padded and any("." not in cell and cell.strip("-0") for cell in self._cells())

    def _doubt(self) -> InputError:
        sign = "comma" if "," in self.doubtful else "point"
        return InputError(
            f"{quoted(self.doubtful)} is ambiguous: its {sign} could mark decimals or thousands. "
            f"To say which mark the decimals have, {wording.use('decimal', 'comma')} "
            f"or {wording.use('decimal', 'point')}."
        )

    def remark(self) -> None:
        """Tell the user what was assumed."""
        if len(self.witnesses) == 2:
            mixed = "{point} has a decimal point, but {comma} a decimal comma".format_map(
                {mark: quoted(cell) for mark, cell in self.witnesses.items()}
            )
            if self.doubtful:
                raise InputError(
                    f"{mixed}, so {quoted(self.doubtful)} is ambiguous. Use one mark throughout."
                )
            self.sheet.warnings.append(f"{mixed}. Each was read in its own way.")
        elif "comma" in self.witnesses or (self.doubtful and self._mark == "comma"):
            self.sheet.notes.append("commas mark decimals")
        elif "," in self.doubtful:
            self.sheet.notes.append("commas mark thousands")
        if "%" in self.units:
            self.sheet.notes.append("percentages are hundredths")
        if self.units == {"%"} and self.without_percent:
            self.sheet.warnings.append(
                f"Some cells are percentages, but {quoted(self.without_percent)} has no % sign, "
                "and was not read as hundredths."
            )
        if len(self.units) > 1:
            self.sheet.warnings.append(f"The cells mix {listed(sorted(self.units))}. No unit was converted.")


def _not_a_number(cell: str) -> str:
    if halves(cell):
        return f"{quoted(cell)} is a pair, but the first cell holds one payoff. Use one form throughout."
    if re.match(r"\d{4}-\d\d-\d\d|\d\d?[-./ ][A-Za-z]{3}\Z", cell):
        return f"{quoted(cell)} is a date. A spreadsheet turns 1/2 into one, so type =1/2 or 0.5."
    if re.fullmatch(r"-?[\d.]+ -?[\d.]+", cell):
        return f"{quoted(cell)} is not a number. Use one separator throughout, and write a pair as (1, -1)."
    if re.fullmatch(r"-?[\d.]+,-?[\d.]+", cell):
        return f"{quoted(cell)} is not a number. For both players' payoffs, write ({cell})."
    if cell == UNCALCULATED:
        return "this formula has no stored result. Open the workbook in a spreadsheet, and save it again."
    if cell in ("...", "…"):
        return "the table was cut short with dots when it was printed. Print or save it in full."
    fix = (
        f" If it is a label, {wording.use('labels', 'both')} (or rows, or columns)."
        if re.search(r"[^\W\d]", cell)
        else ""
    )
    return f"{quoted(cell)} is not a finite number. Write one like 3, -0.5 or 2/7.{fix}"
