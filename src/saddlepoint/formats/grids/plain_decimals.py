"""The quick way to read a large table that a program wrote: nothing but decimals such as `-1.25e-03`."""

import re
import sys
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core.errors import SaddlepointError
from saddlepoint.core.numbers import exact
from saddlepoint.exact.float_grid import FloatGrid
from saddlepoint.exact.limbs import Floats
from saddlepoint.formats.table.numerals import readings

_FEWEST_CELLS = 400
_LONGEST = 100  # characters in a cell, which is far from any limit on digits
_CUT_THOUSANDS = re.compile(rb",0\d\d")


def plain_grid(table: list[list[str]]) -> FloatGrid | None:
    """None unless each cell is a plain decimal, and the table leaves nothing to doubt or to remark on."""
    shape, size = (len(table), len(table[0])), len(table) * len(table[0])
    if size < _FEWEST_CELLS:
        return None
    text = ",".join(["", *map(",".join, table)]).encode("ascii", "replace")
    if b"." not in text or text.translate(None, b"0123456789+-.eE,") or _CUT_THOUSANDS.search(text):
        return None
    cells = list(chain.from_iterable(table))
    try:
        if (longest := max(map(len, cells))) > _LONGEST:
            return None
        floats, numerals = np.fromiter(map(float, cells), np.float64, size), np.fromiter(cells, object, size)
        shows_point = any("." in cell and readings(cell).comma is None for cell in cells)
        if shows_point and np.isfinite(floats).all() and _are_told_apart(np.abs(floats), numerals, longest):
            return FloatGrid(floats.reshape(shape), numerals.reshape(shape))
    except (ValueError, SaddlepointError):  # the reader of single cells finds the place
        pass
    return None


def _are_told_apart(sizes: Floats, numerals: NDArray[np.object_], longest: int) -> bool:
    """Whether decimals of different sizes have different floats, and only 0 has the float 0."""
    if any(map(exact, set(numerals[sizes == 0]))):
        return False
    filled = np.flatnonzero(sizes)
    if longest <= sys.float_info.dig and sizes[filled].min(initial=1) >= sys.float_info.min:
        return True
    if np.diff(np.sort(sizes[filled])).all():
        return True
    order = filled[np.argsort(sizes[filled])]
    ties = np.flatnonzero(np.diff(sizes[order]) == 0)
    firsts, seconds = numerals[order[ties]], numerals[order[ties + 1]]
    differ = firsts != seconds
    pairs = zip(firsts[differ].tolist(), seconds[differ].tolist(), strict=True)
    respelt = {(a, b) for a, b in pairs if a.lstrip("-") != b.lstrip("-")}
    return all(abs(exact(a)) == abs(exact(b)) for a, b in respelt)
