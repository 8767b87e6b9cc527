"""Signs that a table, although it can be read, may not be the one that its author meant."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from string import ascii_uppercase

import numpy as np

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.grid import Grid
from saddlepoint.core.limbs import SMALL, Floats
from saddlepoint.core.text import counted, distinct, listed, quoted
from saddlepoint.formats.table.frame import Frame
from saddlepoint.formats.table.numerals import CURRENCY, is_number, rises
from saddlepoint.formats.table.sheet import Sheet
from saddlepoint.strategic.even_charts import USUAL_TOTALS

_TOTAL = re.compile(r"(?:(?:grand|sub|row|col|column) ?)?(?:totals?|sum|summe|gesamt|Σ)\W*+\Z", re.I)
_STATISTIC = re.compile(
    r"(?:(?:row|col|column) )?(?:(?:min|max)(?:imum|ima|imin|imax)?|average|avg|mean"
    r"|worst case|best case)\W*+\Z",
    re.I,
)
_FIRST_MOVES = ("up", "top", "left", "heads", "rock", "high", "low", "north", "yes")
_NEAR_NUMBER = re.compile(rf"[-+]?(?:{CURRENCY})?\d[\d.,]*+(?:[*kKM]|bn|-\d\d-\d\d)\Z|-?\\[a-z]+")


def warnings(frame: Frame, sheet: Sheet, grid: Grid, labels_are_given: bool) -> Iterator[str]:
    yield from _hidden(frame, sheet)
    yield from _beyond_shares(frame, grid)
    yield from _totals("row", frame.row_labels, grid)
    yield from _totals("column", frame.column_labels, grid.transposed())
    yield from _zero_diagonal(frame, grid)
    yield from _pairs_without_spaces(frame, sheet)
    if not labels_are_given:
        yield from _labels_among_payoffs(frame, sheet)
        yield from _payoffs_among_labels(frame)


def _hidden(frame: Frame, sheet: Sheet) -> Iterator[str]:
    rows = {i: str(row.line) for i, row in enumerate(frame.body) if row.line in sheet.hidden_lines}
    columns = {j: _letters(k) for j, k in enumerate(frame.positions) if k in sheet.hidden_columns}
    for side, places, labels in (("row", rows, frame.row_labels), ("column", columns, frame.column_labels)):
        if not places:
            continue
        names = list(map(quoted, distinct(labels)))
        found = listed([f"{place} ({names[i]})" if names else place for i, place in places.items()])
        fix = wording.use("skip", distinct(labels)[min(places)]) if names else "delete it"
        if len(places) == 1:
            fault = f"{side} {found} is hidden, but was read as a move. If it is not a move, {fix}."
        else:
            fault = f"{side}s {found} are hidden, but were read as moves. If the first is not a move, {fix}."
        yield f"In {sheet.layout.removesuffix(' of a workbook')}, {fault}"


def _letters(column: int) -> str:
    """A spreadsheet's name for the column: A for 0, and AA for 26."""
    return (_letters(column // 26 - 1) if column >= 26 else "") + ascii_uppercase[column % 26]


def _totals(side: str, labels: Sequence[str], grid: Grid) -> Iterator[str]:
    found = next((label for label in labels if _TOTAL.match(label)), "") if len(labels) > 1 else ""
    if grid.shape[0] > 2 and not found:
        closing = list(takewhile(_STATISTIC.match, reversed(labels)))
        if closing and not _STATISTIC.match(labels[0]):
            found = closing[-1]
        elif not _ends_a_series(labels) and _summarises(grid):
            found = labels[-1] if labels else str(grid.shape[0])
        else:
            found = next((label for i, label in enumerate(labels) if _is_average(label, i, grid)), "")
    if found:
        fix = wording.use("skip", found) if labels else "delete it"
        doubt = f"The {side} {quoted(found)} looks like totals, but was read as a move."
        is_last_choice = grid.shape[0] == 2
        yield f"{doubt} " + (
            f"Without it, only one {side} is left." if is_last_choice else f"If it is not a move, {fix}."
        )


def _ends_a_series(labels: Sequence[str]) -> bool:
    """Whether the last label is to the one before it as `Week 3` is to `Week 2`."""
    stems = {re.sub(r"\d+", "#", label) for label in labels[-2:]}
    return len(stems) == 1 and any(map(str.isalpha, stems.pop()))


def _zero_diagonal(frame: Frame, grid: Grid) -> Iterator[str]:
    """A chart in which 0 stands for a mirror match that was not played."""
    if len(frame.row_labels) > 2 and frame.row_labels == frame.column_labels:
        table = grid.comparable
        if table.diagonal().any() or (total := grid[0, 1] + grid[1, 0]) not in USUAL_TOTALS:
            return
        if len(np.unique(grid.numerators + grid.numerators.T)) == 2 and len(np.unique(table)) > 3:
            yield (
                f"Opposite cells add up to {total}, as in a matchup chart, but the diagonal was read as 0. "
                "Leave it blank to make a mirror match even."
            )


def _is_average(label: str, i: int, grid: Grid) -> bool:
    """In the midst of the moves, `Average` may be one of them, so its entries must bear the label out."""
    if not _STATISTIC.match(label):
        return False
    entries = grid.numerators.astype(object)
    misses = np.abs(entries[i] * len(entries) - entries.sum(axis=0))
    return bool((50 * misses <= len(entries) * (entries.max() - entries.min())).all())


def _may_end_in_sums(floats: Floats) -> bool:
    with np.errstate(all="ignore"):  # an overflow rules nothing out
        noise = 1e-6 * np.abs(floats).sum(axis=0) + 1e-300
        return not (np.abs(floats[:-1].sum(axis=0) - floats[-1]) > noise).any()


def _ends_in_sums(grid: Grid) -> bool:
    if grid.floats is not None and not _may_end_in_sums(grid.floats):
        return False
    return bool((grid.numerators[:-1].sum(axis=0) == grid.numerators[-1]).all())


def _summarises(grid: Grid) -> bool:
    """Whether the last row holds the others' sums, or their varied extremes."""
    last, others = grid.comparable[-1], grid.comparable[:-1]
    if (last != 0).sum() > 1 and _ends_in_sums(grid):
        return True
    is_extreme = (others.max(axis=0) == last).all() or (others.min(axis=0) == last).all()
    return bool(is_extreme and len(set(last.tolist())) > 3 and not (others == last).all(axis=1).any())


def _is_in_fractions(frame: Frame) -> bool:
    return any("/" in cell for cell in frame.body[0].cells)


def _beyond_shares(frame: Frame, grid: Grid) -> Iterator[str]:
    """A percentage that has lost its sign, or a column in another unit, among chances."""
    table, one = grid.comparable, grid.denominator if grid.floats is None else 1
    if one >= SMALL or _is_in_fractions(frame) or table.min() < 0 or table.size < 9:
        return
    large = table > one
    is_apart = large.any() and table[large].min() >= 2 * one
    if is_apart and 2 * large.sum() <= ((table > 0) & (table < one)).sum() // 2 and grid.denominator < SMALL:
        i, j = np.argwhere(large)[0].tolist()
        others = f" and {counted(int(large.sum()) - 1, 'other cell')}" * int(large.sum() > 1)
        yield (
            f"The payoffs lie between 0 and 1, except in {frame.row_name(i)} {frame.column_name(j)}{others}. "
            f"Look for a missing % sign. If a row or column is no move, {wording.choose('skip')}."
        )


def _pairs_without_spaces(frame: Frame, sheet: Sheet) -> Iterator[str]:
    sums = set()
    for row in frame.body:
        for cell in row.cells:
            if not (pair := re.fullmatch(r"(-?[0-9]{1,9}),([0-9]{1,9})", cell)):
                return
            sums.add(int(pair[1]) + int(pair[2]))
    # A spreadsheet with decimal commas saves semicolons, so there only a constant sum is suspect.
    if (len(sums) == 1 or sheet.separator != "semicolon") and len(frame.body) > 1:
        cell = frame.body[0].cells[0]
        fix = f"For both players' payoffs, write ({cell}) or {wording.use('pairs', True)}, "
        fix += f"or use {wording.command('equilibria')}."
        yield f"{quoted(cell)} was read as one number. {fix}"


def _labels_among_payoffs(frame: Frame, sheet: Sheet) -> Iterator[str]:
    first_row, first_column = frame.body[0].cells, [row.cells[0] for row in frame.body]
    if min(len(first_row), len(first_column)) < 2:
        return
    gaps = [b.line - a.line > 1 for a, b in pairwise(frame.body[:3])]
    is_ruled_off = sheet.separator == "bar" and gaps == [True, False]
    if not frame.column_labels and (is_ruled_off or (_has_corner(frame.row_labels) and rises(first_row))):
        which = "both" if frame.row_labels else "columns"
        yield f"The first row was read as payoffs. If it holds labels, {wording.use('labels', which)}."
    is_list = (
        all(re.fullmatch(r"\(.*\)|\d+\.", cell) for cell in first_column) and first_row[1][-1] not in ")."
    )
    if not frame.row_labels and (is_list or (_has_corner(frame.column_labels) and rises(first_column))):
        which = "both" if frame.column_labels else "rows"
        yield f"The first column was read as payoffs. If it holds labels, {wording.use('labels', which)}."


def _has_corner(labels: Sequence[str]) -> bool:
    """Whether the first label could be a heading for the other side's moves, not a move itself."""
    return (
        len(labels) > 1
        and len(labels[0]) > 2
        and labels[0][:3] != labels[1][:3]
        and labels[0].lower() not in _FIRST_MOVES
    )


def _payoffs_among_labels(frame: Frame) -> Iterator[str]:
    """With no header to count the columns, a label can swallow a payoff unseen."""
    labels = frame.row_labels
    if frame.column_labels or not labels:
        return
    if all(map(_NEAR_NUMBER.match, labels)):
        yield f"The first column was read as labels, since {quoted(labels[0])} is not a number."
    ends = [re.fullmatch(r"(.*?[\s:=])([^\s:=]+)", label[-200:]) for label in labels]
    numbers = [end[2] for end in ends if end and is_number(end[2])]
    if len(numbers) < len(labels) or rises(numbers) or len(labels) < 2:
        return
    fault = f"{quoted(labels[0])} ends in a number that may be a payoff."
    if any(end and (end[1].rstrip().endswith((":", "=")) or end[2].startswith("-")) for end in ends):
        fix = f"Put the separator after each label too, or {wording.use('labels', 'rows')} "
        fix += "if this is all label."
        raise InputError(f"{fault} {fix}", frame.body[0].place)
    yield f"The label {fault} If it is one, put the separator before it."
