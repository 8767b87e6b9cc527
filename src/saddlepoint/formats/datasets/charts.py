"""Matchup charts: how each entry does against each other one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, permutations
from typing import Any, TypeAlias

import numpy as np

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.game import Reading
from saddlepoint.core.grid import Grid
from saddlepoint.core.number_text import written_text
from saddlepoint.core.numbers import exact_ratio
from saddlepoint.core.text import quoted
from saddlepoint.formats.datasets.chart_cells import Record, is_gap, is_record, read_record
from saddlepoint.formats.datasets.chart_frame import find_square
from saddlepoint.formats.table.frame import Frame
from saddlepoint.formats.table.numerals import halves, is_number
from saddlepoint.formats.table.payoffs import read_payoffs
from saddlepoint.formats.table.sheet import Options, Row, Sheet
from saddlepoint.report.spreadsheet import unguarded
from saddlepoint.strategic.even_charts import USUAL_TOTALS
from saddlepoint.strategic.game import PLAYERS, MatrixGame

Pair: TypeAlias = tuple[int, int]
Amounts: TypeAlias = dict[Pair, Fraction]
Counts: TypeAlias = tuple[int, int, int]

_MOST_ROUNDING = Fraction(1, 50)  # of the total
_FLOAT_NOISE = Fraction(1, 10**6)


@dataclass(frozen=True)
class Chart:
    names: tuple[str, ...]
    rates: list[list[Fraction | None]]
    """The row's win rate against the column, or None if they never met. Opposite ones add up to 1."""
    records: list[list[Counts]] | None
    """The row's wins, losses and ties against the column, if the cells are records."""
    reading: Reading


@dataclass(frozen=True)
class _Results:
    amounts: Amounts
    """In the chart's own units, both ways round for each pair that met."""
    total: Fraction
    counts: dict[Pair, tuple[Fraction, ...]]


def read_chart(sheet: Sheet, options: Options) -> Chart | None:
    """The win rates, if the same names stand along both sides."""
    sheet = replace(sheet, notes=list(sheet.notes), warnings=list(sheet.warnings))
    if not (frame := find_square(sheet, options)) or not (found := _results(frame, sheet, options)):
        return None
    for pair, amount in found.amounts.items():
        if amount < 0 or not found.total:
            cause = f"{_cell(frame, pair)} is not a win rate. To use payoffs, solve the table instead."
            raise InputError(cause, _place(frame, pair))
    entries = range(len(frame.body))
    rates = {pair: amount / found.total for pair, amount in found.amounts.items()}
    rates |= {(i, i): Fraction(1, 2) for i in entries}
    records = None
    if found.counts and all(count.denominator == 1 for counts in found.counts.values() for count in counts):
        whole = {pair: (int(won), int(lost), int(tied)) for pair, (won, lost, tied) in found.counts.items()}
        records = [[whole.get((i, j), (0, 0, 0)) for j in entries] for i in entries]
    table = [[rates.get((i, j)) for j in entries] for i in entries]
    return Chart(_names(frame, sheet), table, records, _reading(frame, sheet))


def read_chart_game(sheet: Sheet, options: Options) -> MatrixGame | None:
    """The chart in its own units. One that has a number in every cell is left to the grid reader."""
    sheet = replace(sheet, notes=list(sheet.notes), warnings=list(sheet.warnings))
    if not (frame := find_square(sheet, options)):
        return None
    diagonal = {row.cells[i] for i, row in enumerate(frame.body)}
    corners = frame.body[0].cells[-1], frame.body[-1].cells[0]
    if not all(is_gap(cell) or is_record(cell) for cell in diagonal):
        is_even = all(is_gap(cell) or _is_usual_half(cell) for cell in diagonal)
        if not (
            any(map(is_record, corners)) or (is_even and (any(map(is_gap, diagonal)) or _is_triangle(frame)))
        ):
            return None
    if not (found := _results(frame, sheet, options)):
        return None
    size = len(frame.body)
    if pair := next((pair for pair in combinations(range(size), 2) if pair not in found.amounts), None):
        fix = f"Fill it in, or use {wording.command('rank')}, which takes such a pair as even."
        raise InputError(f"the chart has no result for this pair. {fix}", _place(frame, pair))
    half = found.total / 2
    sheet.notes.append(f"the diagonal is {written_text(half)}")
    ratios = [found.amounts.get((i, j), half).as_integer_ratio() for i in range(size) for j in range(size)]
    table, names = Grid.gathered(ratios, np.arange(size**2).reshape(size, size)), _names(frame, sheet)
    return MatrixGame(table, (names, names), frame.players or PLAYERS, reading=_reading(frame, sheet))


def read_chart_frame(frame: Any) -> MatrixGame | None:
    """A data frame that is a chart with gaps or records. Its names are its index, or its first column."""
    if frame.index.dtype.kind in "iu" and frame.shape[1] == frame.shape[0] + 1 and frame.columns.is_unique:
        frame = frame.set_index(frame.columns[0])
    if len(set(map(str, frame.index)) & set(map(str, frame.columns))) < 2:
        return None
    if all(kind.kind in "iufb" for kind in frame.dtypes) and not frame.isna().to_numpy().any():
        return None
    try:
        game = read_chart_game(frame_sheet(frame), Options(decimal="point"))
    except SaddlepointError as error:
        raise type(error)(error.cause, error.place.partition(", ")[2]) from None
    labels = {str(label).strip(): label for label in frame.index}
    moves = tuple(labels.get(str(name), name) for name in game.moves[0]) if game else ()
    return game and replace(game, moves=(moves, moves))


def frame_sheet(frame: Any) -> Sheet:
    """A data frame's labels and cells, with a blank for each missing value."""
    sheet = Sheet("a data frame", "cells")
    sheet.add(0, ["", *map(str, frame.columns)])
    columns = [frame.iloc[:, j].to_numpy() for j in range(frame.shape[1])]
    for i, (label, gaps) in enumerate(zip(frame.index, frame.isna().to_numpy(), strict=True)):
        cells = ["" if gap else column[i] for column, gap in zip(columns, gaps, strict=True)]
        floats = {cell for cell in cells if isinstance(cell, float | np.floating) and np.isfinite(cell)}
        sheet.stored |= {str(cell): exact_ratio(cell) for cell in floats}
        sheet.add(i + 1, [str(label), *map(str, cells)])
    return sheet


def _is_usual_half(cell: str) -> bool:
    return cell.replace(",", ".").replace(" ", "").rstrip("%").strip("0.") == "5"


def _is_triangle(frame: Frame) -> bool:
    rows = [row.cells for row in frame.body]
    return all(is_gap(cell) for i, cells in enumerate(rows) for cell in cells[:i]) or all(
        is_gap(cell) for i, cells in enumerate(rows) for cell in cells[i + 1 :]
    )


def _results(frame: Frame, sheet: Sheet, options: Options) -> _Results | None:
    limits.CELLS.check(len(frame.body) ** 2, "the chart")
    pairs = permutations(range(len(frame.body)), 2)
    cells = {(i, j): cell for i, j in pairs if not is_gap(cell := frame.body[i].cells[j])}
    texts = set(cells.values())
    if any(map(is_record, texts)):
        found = _from_records(cells, frame, sheet)
    elif any(map(is_number, texts)) and not any(halves(text) for text in texts if not is_number(text)):
        found = _from_numbers(cells, frame, sheet, options)
    else:
        return None
    if _is_triangle(frame):
        sheet.notes.append("the empty triangle is filled in from the other")
    elif lone := next((pair for pair in found.amounts if pair not in cells), None):
        where = f"{frame.row_name(lone[0])} {frame.column_name(lone[1])}"
        sheet.warnings.append(f"Empty cells were filled in from the opposite ones, first in {where}.")
    return found


def _from_numbers(cells: dict[Pair, str], frame: Frame, sheet: Sheet, options: Options) -> _Results:
    filler = next(filter(is_number, cells.values()))  # which shows no convention that the chart does not
    body = [Row(line, [filler if is_gap(cell) else cell for cell in row]) for line, row in frame.body]
    grid = read_payoffs(replace(frame, body=body), sheet, options)[0]
    given = {pair: grid[pair] for pair in cells}
    sums = {(i, j): amount + given[j, i] for (i, j), amount in given.items() if i < j and (j, i) in given}
    diagonal = {grid[i, i] for i, row in enumerate(frame.body) if not is_gap(row.cells[i])}
    if sums:
        total = _shared_total(sums, grid.denominator, frame, sheet)
    elif len(diagonal) == 1 and any(diagonal):
        total = 2 * diagonal.pop()
    else:
        total = _guessed_total(given, "%" in filler, sheet)
    for i, row in enumerate(frame.body):
        if not is_gap(row.cells[i]) and grid[i, i] and abs(2 * grid[i, i] - total) > total * _MOST_ROUNDING:
            cause = f"{_cell(frame, (i, i))} is not half of the chart's total, {written_text(total)}."
            raise InputError(f"{cause} Correct it, or leave the diagonal blank.", _place(frame, (i, i)))
    amounts = {}
    for (i, j), amount in given.items():
        if total and not 0 <= amount <= total:
            cause = f"{_cell(frame, (i, j))} is not between 0 and the chart's total, {written_text(total)}."
            raise InputError(f"{cause} Correct it.", _place(frame, (i, j)))
        amounts[i, j] = (amount + total - given[j, i]) / 2 if (j, i) in given else amount
        amounts[j, i] = total - amounts[i, j]
    return _Results(amounts, total, {})


def _shared_total(sums: Amounts, denominator: int, frame: Frame, sheet: Sheet) -> Fraction:
    unit = next((Fraction(1, 10**k) for k in range(7) if 10**k % denominator == 0), _FLOAT_NOISE)

    def fits(amount: Fraction, total: Fraction) -> bool:
        return abs(amount - total) <= min(max(unit, total * _FLOAT_NOISE), abs(total) * _MOST_ROUNDING)

    tally = Counter(sums.values())
    candidates = [*map(Fraction, USUAL_TOTALS), tally.most_common(1)[0][0]]
    total = max(candidates, key=lambda total: sum(n for amount, n in tally.items() if fits(amount, total)))
    is_usual = not total or total in USUAL_TOTALS
    for (i, j), amount in sums.items():
        if not fits(amount, total) or (len(sums) == 1 and not is_usual):
            expected = written_text(total) if is_usual or tally[total] > 1 else "1, 10 or 100"
            raise InputError(
                f"{_cell(frame, (i, j))} and the opposite cell, {_cell(frame, (j, i))}, add up to "
                f"{written_text(amount)}, not to {expected} as in a matchup chart. "
                "Correct them. If this is a table of payoffs, put a number in every cell and solve it.",
                _place(frame, (i, j)),
            )
    sheet.notes.append(f"opposite cells add up to {written_text(total)}")
    if len(tally) > 1 or total not in tally:
        sheet.notes.append("two cells that miss that by rounding share the difference")
    if not is_usual:
        sheet.warnings.append(
            f"This was read as a chart out of {written_text(total)}, with half of that on the diagonal."
        )
    return total


def _guessed_total(given: Amounts, is_percent: bool, sheet: Sheet) -> Fraction:
    if min(given.values()) < 0:
        total = 0
    elif is_percent:
        return Fraction(1)
    else:
        total = next((total for total in USUAL_TOTALS if max(given.values()) <= total), USUAL_TOTALS[-1])
    sheet.warnings.append(
        f"No pair is given both ways, so opposite cells were taken to add up to {total}. "
        "If they do not, fill in both cells of a pair."
    )
    return Fraction(total)


def _from_records(cells: dict[Pair, str], frame: Frame, sheet: Sheet) -> _Results:
    for pair, cell in cells.items():
        if not is_record(cell):
            cause = f"{quoted(cell)} is not a record, as other cells are. Write one like 6-4 or 6-4-0."
            raise InputError(cause, _place(frame, pair))
    records = {pair: read_record(cell) for pair, cell in cells.items()}
    order = "wins, losses and ties"
    if fault := next(_faults(records, frame), None):
        records = {pair: Record((a, c, b), rate) for pair, ((a, b, c), rate) in records.items()}
        if any(_faults(records, frame)) or not any(record.counts[1] for record in records.values()):
            raise fault
        order = "wins, ties and losses"
    sheet.notes.append(f"cells hold {order}, and a tie counts as half a win")
    counts = {pair: record.counts for pair, record in records.items() if any(record.counts)}
    counts |= {(j, i): (lost, won, tied) for (i, j), (won, lost, tied) in counts.items()}
    rates = {pair: (won + tied / 2) / (won + lost + tied) for pair, (won, lost, tied) in counts.items()}
    return _Results(rates, Fraction(1), counts)


def _faults(records: dict[Pair, Record], frame: Frame) -> Iterator[InputError]:
    for (i, j), ((won, lost, tied), rate) in records.items():
        games, cause = won + lost + tied, ""
        if (j, i) in records and records[j, i].counts != (lost, won, tied):
            cause = f"disagrees with the opposite cell, {_cell(frame, (j, i))}"
        elif rate is not None and won + lost:  # ties may count as half, as losses, or not at all
            rates = (won + tied / 2) / games, won / games, won / (won + lost)
            cause = "has a percentage that its counts do not give" * all(abs(rate - r) > 0.01 for r in rates)
        if cause:
            yield InputError(f"{_cell(frame, (i, j))} {cause}. Correct it.", _place(frame, (i, j)))


def _cell(frame: Frame, pair: Pair) -> str:
    return quoted(frame.body[pair[0]].cells[pair[1]])


def _place(frame: Frame, pair: Pair) -> str:
    return f"{frame.body[pair[0]].place}, {frame.row_name(pair[0])} {frame.column_name(pair[1])}"


def _names(frame: Frame, sheet: Sheet) -> tuple[str, ...]:
    return tuple(unguarded(label, sheet.has_inner_guards) for label in frame.row_labels)


def _reading(frame: Frame, sheet: Sheet) -> Reading:
    return Reading(frame.title, (sheet.layout, "a matchup chart", *sheet.notes), tuple(sheet.warnings))
