"""Payoffs that came as floats. A cell is made exact only when it is needed, and most never are."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import cast

import numpy as np

from saddlepoint.core.grid import Grid
from saddlepoint.core.limbs import Floats, Integers
from saddlepoint.core.numbers import Ratio, exact, float_ratio


class FloatGrid(Grid):
    """Finite floats, each of which stands for its `float_ratio`."""

    def __init__(self, floats: Floats) -> None:
        self._floats = floats

    def __repr__(self) -> str:
        return f"FloatGrid({self._floats!r})"

    @cached_property
    def _whole(self) -> Grid:
        return _exact_grid(self._floats)

    @property
    def numerators(self) -> Integers:
        return self._whole.numerators

    @property
    def denominator(self) -> int:
        return self._whole.denominator

    @property
    def shape(self) -> tuple[int, ...]:
        return self._floats.shape

    @property
    def floats(self) -> Floats:
        return self._floats

    def part(self, rows: Sequence[int], columns: Sequence[int]) -> Grid:
        return _exact_grid(self._floats[np.ix_(rows, columns)])

    def transposed(self) -> Grid:
        return FloatGrid(np.ascontiguousarray(self._floats.T))

    def __getitem__(self, cell: tuple[int, ...]) -> Fraction:
        return exact(self._floats[cell])

    def __neg__(self) -> Grid:
        return FloatGrid(-self._floats)


def _exact_grid(floats: Floats) -> Grid:
    values, positions = np.unique(floats, return_inverse=True)
    ratios = cast(list[Ratio], list(map(float_ratio, values.tolist())))
    return Grid.gathered(ratios, positions.reshape(floats.shape))
