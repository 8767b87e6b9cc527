"""Data frames with one row for each pair of moves."""

from typing import Any

from saddlepoint.core.errors import SaddlepointError
from saddlepoint.formats.datasets.profile_columns import MOST_COLUMNS, SAMPLE_ROWS, find_columns
from saddlepoint.formats.datasets.profiles import profile_doubts, read_profiles
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.strategic.game import TableGame


def read_long_frame(frame: Any) -> TableGame | None:
    if not _is_unlabelled(frame) or not find_columns(_sheet(frame.iloc[:SAMPLE_ROWS]).rows):
        return None
    try:
        return read_profiles(_sheet(frame), Options(separator="comma", decimal="point"))
    except SaddlepointError as error:
        raise type(error)(error.cause, error.place.replace("line", "row", 1)) from None


def frame_doubts(frame: Any) -> list[str]:
    if not _is_unlabelled(frame) or frame.shape[1] > 4:
        return []
    return profile_doubts(_sheet(frame), frame.shape)


def _is_unlabelled(frame: Any) -> bool:
    return frame.shape[1] <= MOST_COLUMNS and frame.index.dtype.kind in "iu"


def _sheet(frame: Any) -> Sheet:
    sheet = Sheet("a data frame")
    sheet.add(0, list(map(str, frame.columns)))
    columns = (frame.iloc[:, j] for j in range(frame.shape[1]))
    texts = (["" if gap else str(x) for x, gap in zip(c.to_numpy(), c.isna(), strict=True)] for c in columns)
    for number, cells in enumerate(zip(*texts, strict=True), 1):
        sheet.add(number, list(cells))
    return sheet
