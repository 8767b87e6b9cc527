"""Payoffs that came as floats or their text. A cell is made exact only when needed, and most never are."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core.numbers import Ratio, exact, float_ratio
from saddlepoint.exact.float_digits import Multiples, float_multiples, power_of_ten
from saddlepoint.exact.grid import Grid, Index, over_one_denominator
from saddlepoint.exact.limbs import SMALL, Floats, Integers, integers, largest

_FEW_CELLS = 120  # are quicker to convert one by one


class FloatGrid(Grid):
    """Finite floats, each of which stands for its `float_ratio`.

    With `numerals`, each has instead the size of the plain decimal that it was read from. Floats of one
    size must then come from decimals of one size, and a float of 0 from a decimal of 0.
    """

    def __init__(self, floats: Floats, numerals: NDArray[np.object_] | None = None) -> None:
        self._floats, self._numerals = floats, numerals
        self._last_part: tuple[list[Index], Grid] | None = None

    def __repr__(self) -> str:
        return f"FloatGrid({self._floats!r})"

    @cached_property
    def _whole(self) -> Grid:
        if self._numerals is None and self._floats.size <= _FEW_CELLS:
            ratios = cast(list[Ratio], list(map(float_ratio, self._floats.ravel().tolist())))
            tops, denominator = over_one_denominator(ratios, len(ratios))
            return Grid.reduced(np.array(tops, object).reshape(self.shape), denominator)
        return self.part(range(self.shape[0]), range(self.shape[1]))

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

    def cells(self, rows: Index, columns: Index) -> Grid:
        floats = self._floats[rows, columns]
        filled = np.flatnonzero(floats)
        values, positions = np.unique(floats.ravel()[filled], return_inverse=True)
        if self._numerals is None:
            multiples = float_multiples(values)
        else:
            samples = np.empty(len(values), np.intp)  # a cell that holds each value
            samples[positions] = filled
            multiples = _decimal_multiples(self._numerals[rows, columns].ravel()[samples], values < 0)
        tops, denominator = _in_lowest_terms(multiples, len(filled))
        numerators = np.zeros(floats.size, tops.dtype)
        numerators[filled] = tops[positions]
        return Grid(numerators.reshape(floats.shape), denominator)

    def part(self, rows: Sequence[int], columns: Sequence[int]) -> Grid:
        """The last part is kept, since a solver and both halves of its proof ask for the same one."""
        asked = [np.asarray(side, np.intp) for side in (rows, columns)]
        sides, last = [np.sort(side) for side in asked], self._last_part
        if last is None or not all(map(np.array_equal, sides, last[0])):
            last = self._last_part = sides, self.cells(*np.ix_(*sides))
        return last[1].cells(*np.ix_(*map(np.searchsorted, sides, asked)))

    def transposed(self) -> Grid:
        numerals = None if self._numerals is None else self._numerals.T
        return FloatGrid(np.ascontiguousarray(self._floats.T), numerals)

    def __getitem__(self, cell: tuple[int, ...]) -> Fraction:
        if self._numerals is None:
            return exact(self._floats[cell])
        return abs(exact(self._numerals[cell])) * (-1 if self._floats[cell] < 0 else 1)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FloatGrid):
            if not np.array_equal(self._floats, other._floats):
                return False
            if self._numerals is other._numerals:
                return True
        return super().__eq__(other)

    __hash__ = Grid.__hash__

    def __neg__(self) -> Grid:
        return FloatGrid(-self._floats, self._numerals)


def _decimal_multiples(numerals: NDArray[np.object_], is_negative: NDArray[np.bool_]) -> Multiples:
    digits, powers = [], []
    for numeral in numerals.tolist():
        mantissa, _, exponent = numeral.lower().partition("e")
        whole, _, decimals = mantissa.partition(".")
        digits.append(abs(int(whole + decimals)))
        powers.append(int(exponent or 0) - len(decimals))
    counts = np.array(digits, object)
    counts[is_negative] *= -1
    used, kinds = np.unique(np.array(powers, np.int64), return_inverse=True)
    return counts, kinds, list(map(power_of_ten, used.tolist()))


def _in_lowest_terms(multiples: Multiples, copies: int) -> tuple[Integers, int]:
    """Numerators over the least common denominator. No count may be 0, and each unit must be used."""
    counts, kinds, units = multiples
    counts = integers(counts)
    divisors: NDArray[Any] = np.zeros(len(units), counts.dtype)
    np.gcd.at(divisors, kinds, counts)
    ratios = []
    for divisor, (top, bottom) in zip(divisors.tolist(), units, strict=True):
        common = math.gcd(divisor * top, bottom)
        ratios.append((divisor * top // common, bottom // common))
    factors, denominator = over_one_denominator(ratios, copies)
    counts = counts // divisors[kinds]
    if max(factors, default=0) * largest(counts) < SMALL:
        return counts.astype(np.int64) * np.array(factors, np.int64)[kinds], denominator
    return integers(counts * np.array(factors, object)[kinds]), denominator
