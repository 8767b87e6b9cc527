"""From a sheet to a game."""

from saddlepoint.core import limits
from saddlepoint.core.game import Reading
from saddlepoint.core.text import distinct, numbered, quoted
from saddlepoint.formats.table.frame import Frame, find_frame
from saddlepoint.formats.table.payoffs import read_payoffs
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.formats.table.suspicions import warnings
from saddlepoint.report.spreadsheet import unguarded
from saddlepoint.strategic.game import PLAYERS, GeneralGame, MatrixGame, simultaneous_game


def read_table(sheet: Sheet, options: Options) -> MatrixGame | GeneralGame:
    frame = find_frame(sheet, options.labels, options.skip)
    limits.CELLS.check(len(frame.body) * len(frame.body[0].cells), "the table")
    grids = read_payoffs(frame, sheet, options)
    moves = []
    for side, labels, count in (
        ("row", frame.row_labels, grids[0].shape[0]),
        ("column", frame.column_labels, grids[0].shape[1]),
    ):
        names = [unguarded(label, sheet.has_inner_guards) for label in labels or numbered(count)]
        moves.append(distinct(names))
        if repeat := next(
            (new for old, new in zip(names, moves[-1], strict=True) if old and old != new), None
        ):
            sheet.notes.append(f"repeated {side} labels are told apart, as in {quoted(repeat)}")
    sheet.warnings += warnings(frame, sheet, grids[0], bool(options.labels))
    reading = Reading(frame.title, (sheet.layout, _labels_found(frame), *sheet.notes), tuple(sheet.warnings))
    return simultaneous_game(grids, moves, frame.players or PLAYERS, reading)


def _labels_found(frame: Frame) -> str:
    sides = [side for side, found in (("row", frame.column_labels), ("column", frame.row_labels)) if found]
    return f"labels in the first {' and '.join(sides)}" if sides else "no labels"
