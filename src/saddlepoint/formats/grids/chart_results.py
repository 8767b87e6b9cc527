"""The results in a matchup chart, from numbers or from counts such as 6-4. Opposite cells must agree."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from typing import TypeAlias

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError
from saddlepoint.core.number_text import written_text
from saddlepoint.core.text import quoted
from saddlepoint.formats.grids.frame import Frame
from saddlepoint.formats.table.numbers import check_units, not_a_number, read_numbers
from saddlepoint.formats.table.numerals import halves, is_date, is_gap, is_number, is_win_loss
from saddlepoint.strategic.even_charts import USUAL_TOTALS

Pair: TypeAlias = tuple[int, int]
Amounts: TypeAlias = dict[Pair, Fraction]
WinLoss: TypeAlias = tuple[tuple[Fraction, ...], Fraction | None]
"""Three counts in the order in which they were written, and any win rate that stands beside them."""

_MOST_ROUNDING = Fraction(1, 50)  # of the total
_FLOAT_NOISE = Fraction(1, 10**6)


@dataclass(frozen=True)
class ChartResults:
    amounts: Amounts
    """In the chart's own units, both ways round for each pair that met."""
    total: Fraction
    counts: dict[Pair, tuple[Fraction, Fraction, Fraction]]


def is_triangle(frame: Frame) -> bool:
    rows = [row.cells for row in frame.body]
    return all(is_gap(cell) for i, cells in enumerate(rows) for cell in cells[:i]) or all(
        is_gap(cell) for i, cells in enumerate(rows) for cell in cells[i + 1 :]
    )


def read_results(frame: Frame, may_omit_ties: bool = False) -> ChartResults | None:
    """None if the cells hold pairs of payoffs, or nothing."""
    limits.CELLS.check(len(frame.body) ** 2, "the chart")
    texts = [
        text for text in dict.fromkeys(cell for row in frame.body for cell in row.cells) if not is_gap(text)
    ]
    filled, pairs = set(texts), permutations(range(len(frame.body)), 2)
    cells = {(i, j): cell for i, j in pairs if (cell := frame.body[i].cells[j]) in filled}
    if date := next(filter(is_date, texts), ""):
        raise InputError(not_a_number(date), frame.locate(date))
    if not cells or any(halves(text) for text in texts if not is_number(text)):
        return None
    has_counts = any(map(is_win_loss, texts))
    found = _from_counts(cells, frame) if has_counts else _from_numbers(cells, texts, frame, may_omit_ties)
    if not found.amounts.keys() <= cells.keys():
        frame.table.notes.append("empty cells are filled in from the opposite ones")
    return found


def _from_numbers(
    cells: dict[Pair, str], texts: list[str], frame: Frame, may_omit_ties: bool
) -> ChartResults:
    numbers = {
        text: Fraction(*ratio) for text, ratio in read_numbers(texts, frame.table, frame.locate).items()
    }
    check_units(texts, frame.locate)
    given = {pair: numbers[cell] for pair, cell in cells.items()}
    sums = {(i, j): amount + given[j, i] for (i, j), amount in given.items() if i < j and (j, i) in given}
    diagonal = {(i, i): numbers[row.cells[i]] for i, row in enumerate(frame.body) if row.cells[i] in numbers}
    halfway = set(diagonal.values())
    if short := may_omit_ties and _total_with_ties(sums, "%" in texts[0]):
        total, diagonal = short, {}
    elif sums:
        total = _shared_total(sums, math.lcm(*{number.denominator for number in numbers.values()}), frame)
    elif len(halfway) == 1 and any(halfway):
        total = 2 * halfway.pop()
    else:
        total = _likely_total(given, "%" in texts[0], frame)
    frame.table.notes.append(f"opposite cells {'and ties ' * bool(short)}add up to {written_text(total)}")
    for pair, amount in diagonal.items():
        if amount and abs(2 * amount - total) > total * _MOST_ROUNDING:
            cause = f"{_text(frame, pair)} is not half of the chart's total, {written_text(total)}."
            raise InputError(f"{cause} Correct it, or leave the diagonal blank.", frame.place(*pair))
    amounts = {}
    for (i, j), amount in given.items():
        if total and not 0 <= amount <= total:
            cause = f"{_text(frame, (i, j))} is not between 0 and the chart's total, {written_text(total)}."
            raise InputError(f"{cause} Correct it.", frame.place(i, j))
        amounts[i, j] = (amount + total - given[j, i]) / 2 if (j, i) in given else amount
        amounts[j, i] = total - amounts[i, j]
    return ChartResults(amounts, total, {})


def _total_with_ties(sums: Amounts, is_percent: bool) -> Fraction | None:
    """The total, if opposite cells fall short of it as they do without ties. One short pair is a slip."""
    total = Fraction(1 if is_percent or max(sums.values(), default=0) <= 1 + _MOST_ROUNDING else 100)
    parts = [amount / total for amount in sums.values()]
    short = [part for part in parts if part < 1 - _MOST_ROUNDING / 2]
    is_likely = len(short) >= min(2, len(parts)) and parts and max(parts) <= 1 + _MOST_ROUNDING
    # Small whole numbers are more likely to be counts of wins, or a chart out of 10.
    return total if is_likely and min(parts) > 0 and (total == 1 or 2 * sum(parts) > len(parts)) else None


def _shared_total(sums: Amounts, denominator: int, frame: Frame) -> Fraction:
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
                f"{_text(frame, (i, j))} and the opposite cell, {_text(frame, (j, i))}, add up to "
                f"{written_text(amount)}, not to {expected} as in a matchup chart. "
                "Correct them. If this is a table of payoffs, put a number in every cell and solve it.",
                frame.place(i, j),
            )
    if len(tally) > 1 or total not in tally:
        frame.table.notes.append("two cells that miss their total by rounding share the difference")
    return total


def _likely_total(given: Amounts, is_percent: bool, frame: Frame) -> Fraction:
    """One triangle does not state the total, but some of its results must come near half of it."""
    if is_percent or min(given.values()) < 0:
        return Fraction(min(given.values()) >= 0)
    largest = max(given.values())
    if not (fitting := [total for total in USUAL_TOTALS if 2 * total <= 5 * largest <= 5 * total]):
        cause = "no pair is given both ways, so the chart's total is unknown. Fill in both cells of one pair."
        raise InputError(cause, frame.place(*next(iter(given))))
    return Fraction(fitting[0])


def _win_loss(cell: str) -> WinLoss:
    text = cell.replace(",", ".")
    percent = re.search(r"([\d.]+)\s*%", text)
    counts = re.findall(r"[\d.]+", text.replace(percent[0], "") if percent else text)
    if percent and len(counts) == 1:  # a rate, and the number of games
        rate, games = min(Fraction(percent[1]) / 100, Fraction(1)), Fraction(counts[0])
        return (rate * games, (1 - rate) * games, Fraction(0)), Fraction(percent[1]) / 100
    return tuple(map(Fraction, [*counts, 0][:3])), Fraction(percent[1]) / 100 if percent else None


def _from_counts(cells: dict[Pair, str], frame: Frame) -> ChartResults:
    for pair, cell in cells.items():
        if not is_win_loss(cell):
            cause = f"{quoted(cell)} is not a record, as other cells are. Write one like 6-4 or 6-4-0."
            raise InputError(cause, frame.place(*pair))
    tallies = {pair: _win_loss(cell) for pair, cell in cells.items()}
    order = "wins, losses and ties"
    if fault := next(_faults(tallies, frame), None):
        tallies = {pair: ((a, c, b), rate) for pair, ((a, b, c), rate) in tallies.items()}
        if any(_faults(tallies, frame)) or not any(counts[1] for counts, _ in tallies.values()):
            raise fault
        order = "wins, ties and losses"
    is_out_of_ten = all(sum(counts) == 10 and rate is None for counts, rate in tallies.values())
    are_two_counts = (len(re.findall(r"[\d.,]+", cell)) == 2 for cell in cells.values())
    if is_out_of_ten and len(frame.body) > 2 and all(are_two_counts):
        frame.table.notes.append("records that all add up to 10 read as ratios, as in fighting games")
        ratios = {pair: counts[0] / 10 for pair, (counts, _) in tallies.items()}
        return ChartResults(ratios | {(j, i): 1 - rate for (i, j), rate in ratios.items()}, Fraction(1), {})
    frame.table.notes.append(f"cells hold {order}, and a tie counts as half a win")
    counts = {pair: (a, b, c) for pair, ((a, b, c), _) in tallies.items() if a + b + c}
    counts |= {(j, i): (lost, won, tied) for (i, j), (won, lost, tied) in counts.items()}
    rates = {pair: (won + tied / 2) / (won + lost + tied) for pair, (won, lost, tied) in counts.items()}
    return ChartResults(rates, Fraction(1), counts)


def _faults(tallies: dict[Pair, WinLoss], frame: Frame) -> Iterator[InputError]:
    for (i, j), ((won, lost, tied), rate) in tallies.items():
        games, cause = won + lost + tied, ""
        if (j, i) in tallies and tallies[j, i][0] != (lost, won, tied):
            cause = f"disagrees with the opposite cell, {_text(frame, (j, i))}"
        elif rate is not None and won + lost:  # ties may count as half, as losses, or not at all
            rates = (won + tied / 2) / games, won / games, won / (won + lost)
            cause = "has a percentage that its counts do not give" * all(abs(rate - r) > 0.01 for r in rates)
        if cause:
            yield InputError(f"{_text(frame, (i, j))} {cause}. Correct it.", frame.place(i, j))


def _text(frame: Frame, pair: Pair) -> str:
    return quoted(frame.body[pair[0]].cells[pair[1]])
