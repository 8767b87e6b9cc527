"""The results in a matchup chart, from numbers or records. Opposite cells must agree with each other."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations
from typing import TypeAlias

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError
from saddlepoint.core.number_text import written_text
from saddlepoint.core.text import quoted
from saddlepoint.formats.datasets.chart_cells import Record, is_gap, is_record, read_record
from saddlepoint.formats.table.frame import Frame
from saddlepoint.formats.table.numerals import halves, is_number
from saddlepoint.formats.table.payoffs import read_payoffs
from saddlepoint.formats.table.sheet import Options, Row, Sheet
from saddlepoint.strategic.even_charts import USUAL_TOTALS

Pair: TypeAlias = tuple[int, int]
Amounts: TypeAlias = dict[Pair, Fraction]

_MOST_ROUNDING = Fraction(1, 50)  # of the total
_FLOAT_NOISE = Fraction(1, 10**6)


@dataclass(frozen=True)
class Results:
    amounts: Amounts
    """In the chart's own units, both ways round for each pair that met."""
    total: Fraction
    counts: dict[Pair, tuple[Fraction, ...]]


def is_triangle(frame: Frame) -> bool:
    rows = [row.cells for row in frame.body]
    return all(is_gap(cell) for i, cells in enumerate(rows) for cell in cells[:i]) or all(
        is_gap(cell) for i, cells in enumerate(rows) for cell in cells[i + 1 :]
    )


def read_results(frame: Frame, sheet: Sheet, options: Options) -> Results | None:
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
    if is_triangle(frame):
        sheet.notes.append("the empty triangle is filled in from the other")
    elif lone := next((pair for pair in found.amounts if pair not in cells), None):
        where = f"{frame.row_name(lone[0])} {frame.column_name(lone[1])}"
        sheet.warnings.append(f"Empty cells were filled in from the opposite ones, first in {where}.")
    return found


def _from_numbers(cells: dict[Pair, str], frame: Frame, sheet: Sheet, options: Options) -> Results:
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
            cause = f"{cell_text(frame, (i, i))} is not half of the chart's total, {written_text(total)}."
            raise InputError(f"{cause} Correct it, or leave the diagonal blank.", cell_place(frame, (i, i)))
    amounts = {}
    for (i, j), amount in given.items():
        if total and not 0 <= amount <= total:
            cause = (
                f"{cell_text(frame, (i, j))} is not between 0 and the chart's total, {written_text(total)}."
            )
            raise InputError(f"{cause} Correct it.", cell_place(frame, (i, j)))
        amounts[i, j] = (amount + total - given[j, i]) / 2 if (j, i) in given else amount
        amounts[j, i] = total - amounts[i, j]
    return Results(amounts, total, {})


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
                f"{cell_text(frame, (i, j))} and the opposite cell, {cell_text(frame, (j, i))}, add up to "
                f"{written_text(amount)}, not to {expected} as in a matchup chart. "
                "Correct them. If this is a table of payoffs, put a number in every cell and solve it.",
                cell_place(frame, (i, j)),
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


def _from_records(cells: dict[Pair, str], frame: Frame, sheet: Sheet) -> Results:
    for pair, cell in cells.items():
        if not is_record(cell):
            cause = f"{quoted(cell)} is not a record, as other cells are. Write one like 6-4 or 6-4-0."
            raise InputError(cause, cell_place(frame, pair))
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
    return Results(rates, Fraction(1), counts)


def _faults(records: dict[Pair, Record], frame: Frame) -> Iterator[InputError]:
    for (i, j), ((won, lost, tied), rate) in records.items():
        games, cause = won + lost + tied, ""
        if (j, i) in records and records[j, i].counts != (lost, won, tied):
            cause = f"disagrees with the opposite cell, {cell_text(frame, (j, i))}"
        elif rate is not None and won + lost:  # ties may count as half, as losses, or not at all
            rates = (won + tied / 2) / games, won / games, won / (won + lost)
            cause = "has a percentage that its counts do not give" * all(abs(rate - r) > 0.01 for r in rates)
        if cause:
            yield InputError(f"{cell_text(frame, (i, j))} {cause}. Correct it.", cell_place(frame, (i, j)))


def cell_text(frame: Frame, pair: Pair) -> str:
    return quoted(frame.body[pair[0]].cells[pair[1]])


def cell_place(frame: Frame, pair: Pair) -> str:
    return f"{frame.body[pair[0]].place}, {frame.row_name(pair[0])} {frame.column_name(pair[1])}"
