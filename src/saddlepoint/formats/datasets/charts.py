"""Matchup charts: how each entry does against each other one."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.game import Reading
from saddlepoint.core.grid import Grid
from saddlepoint.core.number_text import written_text
from saddlepoint.core.numbers import exact_ratio
from saddlepoint.formats.datasets.chart_cells import is_gap, is_record
from saddlepoint.formats.datasets.chart_frame import find_square
from saddlepoint.formats.datasets.chart_results import cell_place, cell_text, is_triangle, read_results
from saddlepoint.formats.table.frame import Frame
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.report.spreadsheet import unguarded
from saddlepoint.strategic.game import PLAYERS, MatrixGame

Counts: TypeAlias = tuple[int, int, int]


@dataclass(frozen=True)
class Chart:
    names: tuple[str, ...]
    rates: list[list[Fraction | None]]
    """The row's win rate against the column, or None if they never met. Opposite ones add up to 1."""
    records: list[list[Counts]] | None
    """The row's wins, losses and ties against the column, if the cells are records."""
    reading: Reading


def read_chart(sheet: Sheet, options: Options) -> Chart | None:
    """The win rates, if the same names stand along both sides."""
    sheet = replace(sheet, notes=list(sheet.notes), warnings=list(sheet.warnings))
    if not (frame := find_square(sheet, options)) or not (found := read_results(frame, sheet, options)):
        return None
    for pair, amount in found.amounts.items():
        if amount < 0 or not found.total:
            cause = f"{cell_text(frame, pair)} is not a win rate. To use payoffs, solve the table instead."
            raise InputError(cause, cell_place(frame, pair))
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
            any(map(is_record, corners)) or (is_even and (any(map(is_gap, diagonal)) or is_triangle(frame)))
        ):
            return None
    if not (found := read_results(frame, sheet, options)):
        return None
    size = len(frame.body)
    if pair := next((pair for pair in combinations(range(size), 2) if pair not in found.amounts), None):
        fix = f"Fill it in, or use {wording.command('rank')}, which takes such a pair as even."
        raise InputError(f"the chart has no result for this pair. {fix}", cell_place(frame, pair))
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


def _names(frame: Frame, sheet: Sheet) -> tuple[str, ...]:
    return tuple(unguarded(label, sheet.has_inner_guards) for label in frame.row_labels)


def _reading(frame: Frame, sheet: Sheet) -> Reading:
    return Reading(frame.title, (sheet.layout, "a matchup chart", *sheet.notes), tuple(sheet.warnings))
