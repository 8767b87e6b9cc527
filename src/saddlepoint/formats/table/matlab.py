"""What MATLAB and Octave print around a matrix: a common factor, and columns in batches."""

import re
from collections.abc import Sequence

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted
from saddlepoint.formats.table.cells import Line, Table
from saddlepoint.formats.table.options import Options

_FACTOR = re.compile(r"\s*1\.0+e([-+]\d{1,3})\s*\*\s*")
_BATCH = re.compile(r"\s*Columns? \d+(?: (?:through|and) \d+)?:?\s*")


def starts_matlab_display(line: str) -> bool:
    return bool(_FACTOR.fullmatch(line) or (_BATCH.fullmatch(line) and re.search("through|and", line)))


def matlab_table(lines: Sequence[Line], options: Options) -> Table:
    table, exponent = Table("MATLAB's printing", options, "brackets"), ""
    batches: list[list[tuple[int, list[str]]]] = [[]]
    for number, line in lines:
        if (factor := _FACTOR.fullmatch(line)) and not any(batches):
            exponent = f"e{factor[1]}"
            table.notes.append(f"every entry is multiplied by 1{exponent}")
        elif _BATCH.fullmatch(line):
            batches.append([])
        else:
            batches[-1].append((number, [word + exponent for word in line.split()]))
    batches = list(filter(None, batches))
    if uneven := next((batch for batch in batches if len(batch) != len(batches[0])), None):
        cause = (
            f"these columns have {counted(len(uneven), 'row')}, but the first have {len(batches[0])}. "
            "Copy the matrix again."
        )
        raise InputError(cause, f"line {uneven[0][0]}")
    rows = zip(*batches, strict=True)
    return table.filled((parts[0][0], [cell for _, cells in parts for cell in cells]) for parts in rows)
