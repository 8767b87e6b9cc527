"""A grid of payoffs, in which the first player chooses the row and the second the column."""

import re

from saddlepoint.core.text import distinct, numbered, quoted
from saddlepoint.formats.grids.ambiguities import check_diagonal, check_labels, check_profiles
from saddlepoint.formats.grids.frame import Frame, find_frame
from saddlepoint.formats.grids.payoffs import read_payoffs
from saddlepoint.formats.grids.summaries import without_summaries
from saddlepoint.formats.table.cells import Table
from saddlepoint.report.spreadsheet import unguarded
from saddlepoint.strategic.game import PLAYERS, TableGame, named_players, simultaneous_game

_WRITTEN = re.compile(r"-?\d++(?:/\d++|\.\d*[1-9])?|\(\S++ \S+\)")


def read_grid(table: Table) -> TableGame:
    frame = find_frame(table)
    is_settled = table.options.labels or table.is_marked
    if not is_settled:
        check_labels(frame)
    grids, moves = read_payoffs(frame), []
    for side, labels, count in zip(
        ("row", "column"), (frame.row_labels, frame.column_labels), grids[0].shape, strict=True
    ):
        names = [unguarded(label, table.is_marked) for label in labels or numbered(count)]
        moves.append(distinct(names))
        if repeat := next(
            (new for old, new in zip(names, moves[-1], strict=True) if old and old != new), None
        ):
            table.notes.append(f"repeated {side} labels are told apart, as in {quoted(repeat)}")
    sides = [side for side, found in (("row", frame.column_labels), ("column", frame.row_labels)) if found]
    reading = table.reading(
        f"labels in the first {' and '.join(sides)}" if sides else "no labels", title=frame.title
    )
    game = simultaneous_game(grids, moves, named_players(frame.corner or "") or PLAYERS, reading)
    if is_settled:
        return game
    if frame.row_labels:
        check_profiles(game, frame.corner)
    if not (may_be_written := _may_be_written(frame)) and frame.row_labels:
        check_diagonal(game)
    return without_summaries(game, may_be_written, bool(table.options.skip))


def _may_be_written(frame: Frame) -> bool:
    """Whether this is laid out just as the CSV that Saddlepoint writes, where every label is a move's."""
    is_plain = frame.table.separator == "comma" and frame.corner == "" and not frame.table.options.skip
    cells = (cell for row in frame.body[:20] for cell in row.cells[:20])
    return is_plain and frame.body[0].line == 2 and all(map(_WRITTEN.fullmatch, cells))
