"""The simplex tableau of a basis, in floats that know when they are only rounding noise.

The program is the column player's: minimise v where `A y + s = v`, `sum(y) = 1`, and y, s >= 0.
Variable `i` is the slack of row i, and variable `m + j` is the weight of column j. Each basic variable
equals its entry in the last column less the tableau times the nonbasic ones, and the last row is -v.

A tableau has a shadow that starts with far larger errors. Entries on which they disagree are noise.
"""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from flint import arb, arb_mat, ctx, fmpz_mat
from numpy.typing import NDArray

from saddlepoint.exact.limbs import Floats, Integers
from saddlepoint.strategic.solvers.basis import Basis
from saddlepoint.strategic.solvers.scaling import FloatImage

_PRECISION = threading.Lock()  # FLINT has one precision for all threads
_SHADOW_ERROR = 1e-14  # the relative error that the shadow starts with
_ACCURATE_BITS = 45  # a ball that is this narrow is as good as a float
_EXPONENT_RANGE = 400  # keeps the product of two entries within the range of floats


@dataclass(frozen=True)
class Tableau:
    entries: Floats
    shadow: Floats
    basic: NDArray[np.intp]
    nonbasic: NDArray[np.intp]

    def basis(self) -> Basis:
        m = len(self.basic)
        rows, columns = np.sort(self.nonbasic[self.nonbasic < m]), np.sort(self.basic[self.basic >= m]) - m
        return Basis(tuple(rows.tolist()), tuple(columns.tolist()))


class _Layout:
    """Where the parts of the bordered matrix `[[A, -1], [1, 0]]` fall for a basis."""

    def __init__(self, shape: tuple[int, ...], basis: Basis) -> None:
        m, n = shape
        self.rows, self.columns = np.array([*basis.rows, m]), np.array([*basis.columns, n])
        self.other_rows = np.setdiff1d(np.arange(m), basis.rows)
        self.other_columns = np.setdiff1d(np.arange(n), basis.columns)
        self.basic = np.concatenate([self.other_rows, self.columns[:-1] + m])
        self.nonbasic = np.concatenate([self.other_columns + m, self.rows[:-1]])

    def parts(self, bordered: Integers) -> list[Integers]:
        """The kernel, and what lies beside it, below it and across from it."""
        return [
            bordered[np.ix_(rows, columns)]
            for rows in (self.rows, self.other_rows)
            for columns in (self.columns, self.other_columns)
        ]


def float_tableau(image: FloatImage, basis: Basis, noise: np.random.Generator) -> Tableau | None:
    """The tableau computed in plain floats, or None if they cannot invert the basis."""
    layout = _Layout(image.matrix.shape, basis)
    # The border's -1s and 1s, scaled as the image's rows and columns are.
    sides = image.row_bits, image.column_bits
    down, across = (np.exp2(np.maximum(bits.min() - bits, -_EXPONENT_RANGE)) for bits in sides)
    bordered = np.block([[image.matrix, -down[:, None]], [across, 0.0]])
    sizes = np.where(bordered == 0, np.median(np.abs(bordered).max(axis=1)), np.abs(bordered))
    shaken = bordered + _SHADOW_ERROR * sizes * noise.uniform(-1, 1, bordered.shape)
    both = []
    for version in (bordered, shaken):
        kernel, beside, below, rest = layout.parts(version)
        try:
            inverse = np.linalg.inv(kernel)
        except np.linalg.LinAlgError:
            return None
        solved = inverse @ beside
        both.append(_assembled([[rest - below @ solved, -below @ inverse], [solved, inverse]]))
    return Tableau(both[0], both[1], layout.basic, layout.nonbasic)


@contextmanager
def precision(bits: int) -> Iterator[None]:
    with _PRECISION, ctx.workprec(bits):
        yield


def precise_tableau(
    payoffs: Integers, image: FloatImage, basis: Basis, bits: int, noise: np.random.Generator
) -> Tableau | None:
    """The tableau computed in ball arithmetic, so that even its tiniest entries are right as floats.

    None if there are too few bits for that.
    """
    (m, n), layout = payoffs.shape, _Layout(payoffs.shape, basis)
    bordered = np.block([[payoffs, np.full((m, 1), -1)], [np.ones((1, n), np.int64), 0]])
    row_bits = np.append(image.row_bits, -image.column_bits.min())
    column_bits = np.append(image.column_bits, -image.row_bits.min())
    # FLINT reads a matrix of integers far faster than one of balls, so one power of two is applied last.
    exponents = row_bits[:, None] + column_bits
    top = int(exponents.max())
    whole = bordered.astype(object) << (top - exponents).astype(object)
    with precision(bits):
        kernel, beside, below, rest = (
            arb_mat(fmpz_mat(len(part), part.shape[1], part.ravel().tolist())) * arb((1, -top))
            for part in layout.parts(whole)
        )
        try:
            inverse = kernel.inv()
        except ZeroDivisionError:
            return None
        solved = inverse * beside
        parts = [[rest - below * solved, -below * inverse], [solved, inverse]]
        entries = _assembled([[_rounded(part) for part in pair] for pair in parts])
    if np.isnan(entries).any():
        return None
    shadow = np.asfortranarray(entries * (1 + _SHADOW_ERROR * noise.uniform(-1, 1, entries.shape)))
    return Tableau(entries, shadow, layout.basic, layout.nonbasic)


def _assembled(parts: list[list[Floats]]) -> Floats:
    entries = np.asfortranarray(np.block(parts))
    entries[-1] *= -1
    return entries


def _rounded(balls: arb_mat) -> Floats:
    """Zero where a ball holds zero, and NaN where it is neither that nor narrow."""
    floats = [
        float(ball) if ball.rel_accuracy_bits() > _ACCURATE_BITS else 0.0 if 0 in ball else math.nan
        for ball in balls.entries()
    ]
    return np.array(floats).reshape(balls.nrows(), balls.ncols())
