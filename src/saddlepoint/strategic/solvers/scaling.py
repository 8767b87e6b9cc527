"""Float images of a matrix of integers or floats that keep as much of it as floats can."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from saddlepoint.exact.limbs import Floats, Integers, integers
from saddlepoint.exact.rounding import mantissas_and_bits, scaled_floats

Exponents = NDArray[np.int64]
_EVEN_BITS = 12  # rows and columns whose sizes differ by fewer bits are left alone
_SCALING_PASSES = 4
_NORMAL_BITS = 1000  # a power of two up to this is a float, and multiplying by it is quicker than ldexp
_LARGEST_SHIFT = 1e290  # added to any float, it cannot overflow


def centred(payoffs: Integers) -> Integers:
    """The same game less a constant, so that a large common part does not hide the differences."""
    floor, ceiling = payoffs.min(axis=1).max(), payoffs.max(axis=0).min()
    shift = max(floor, 0) + min(ceiling, 0)
    if payoffs.dtype == np.float64:
        return payoffs - shift if 0 < abs(shift) < _LARGEST_SHIFT else payoffs
    return integers(payoffs - int(shift)) if shift else payoffs


@dataclass(frozen=True)
class FloatImage:
    """`matrix[i, j]` is nearly `gains[i, j] / 2**(row_bits[i] + column_bits[j])`, and at most 1 in size."""

    matrix: Floats
    row_bits: Exponents
    column_bits: Exponents

    @cached_property
    def unit(self) -> Fraction | None:
        """The gain that 1 stands for, if that is the same in every cell."""
        if np.ptp(self.row_bits) or np.ptp(self.column_bits):
            return None
        return Fraction(2) ** int(self.row_bits[0] + self.column_bits[0])


def uniform_image(payoffs: Integers) -> FloatImage:
    """The image that is the same game, in other units."""
    if payoffs.dtype == object:
        matrix, top = scaled_floats(payoffs)
    else:
        top = math.frexp(max(payoffs.max(), -payoffs.min()))[1]
        matrix = payoffs * 2.0**-top if abs(top) < _NORMAL_BITS else np.ldexp(payoffs, -top)
    rows, columns = payoffs.shape
    return FloatImage(matrix, np.full(rows, top), np.zeros(columns, np.int64))


def balanced_image(payoffs: Integers, uniform: FloatImage) -> FloatImage:
    """The image whose rows and columns are all of one size: `uniform`, unless they differ widely."""
    sizes = np.abs(uniform.matrix)
    if min(sizes.max(axis=0).min(), sizes.max(axis=1).min()) > 2.0**-_EVEN_BITS or not sizes.any():
        return uniform
    mantissas, bits = mantissas_and_bits(payoffs)
    present = mantissas != 0
    rows, columns = np.zeros(payoffs.shape[0]), np.zeros(payoffs.shape[1])
    for _ in range(_SCALING_PASSES):  # geometric-mean scaling, on the entries' exponents
        rows = ((bits - columns) * present).sum(axis=1) / np.maximum(present.sum(axis=1), 1)
        columns = ((bits - rows[:, None]) * present).sum(axis=0) / np.maximum(present.sum(axis=0), 1)
    row_bits, column_bits = rows.round().astype(np.int64), columns.round().astype(np.int64)
    excess = bits - row_bits[:, None] - column_bits
    top = int(excess[present].max())
    return FloatImage(np.ldexp(mantissas, (excess - top).astype(np.int32)), row_bits + top, column_bits)
