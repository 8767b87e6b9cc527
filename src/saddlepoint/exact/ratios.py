"""Arrays of exact fractions, for evaluating a formula at many points at once."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core import limits
from saddlepoint.core.numbers import fraction
from saddlepoint.exact.grid import Grid, Index
from saddlepoint.exact.limbs import SMALL, Integers, integers, largest

Flags = NDArray[np.bool_]


def _check_size(bits: float, count: int) -> None:
    digits = int(min(bits, 1e30) * math.log10(2))
    limits.DIGITS.check(digits, "this result")
    limits.TOTAL_DIGITS.check(digits * count, "this result")


def _product(a: Integers, b: Integers) -> Integers:
    sizes = largest(a), largest(b)
    if max(*sizes, math.prod(sizes)) < SMALL:
        return a * b
    _check_size(sum(size.bit_length() for size in sizes), max(a.size, b.size))
    return integers(a.astype(object) * b.astype(object))


def _power(base: Integers, exponent: Integers) -> Integers:
    """The exponents are 0 or more."""
    base, exponent = np.broadcast_arrays(base, exponent)
    # The powers of 0, 1 and -1 depend only on whether the exponent is 0, odd or even.
    exponent = integers(np.where((abs(base) <= 1) & (exponent > 2), 2 - exponent % 2, exponent))
    bits = math.log2(max(largest(base), 1)) * min(largest(exponent), 10**30)
    _check_size(bits, base.size)
    kind = np.int64 if bits < math.log2(SMALL) and base.dtype != object else object
    return integers(base.astype(kind) ** exponent.astype(kind))


@dataclass(frozen=True)
class Ratios:
    """Fractions with positive denominators. Either array may have one entry, which stands for all."""

    tops: Integers
    bottoms: Integers

    @classmethod
    def of(cls, *numbers: Fraction | int) -> Self:
        bottoms = [number.denominator for number in numbers]
        is_shared = len(set(bottoms)) == 1 or (len(set(bottoms)) < 100 and math.lcm(*set(bottoms)) < 2**20)
        if not is_shared:
            return cls(integers([number.numerator for number in numbers]), integers(bottoms))
        common = math.lcm(*set(bottoms))
        return cls(integers([int(number * common) for number in numbers]), integers([common]))

    @classmethod
    def whole(cls, numbers: NDArray[np.integer] | Flags) -> Self:
        return cls(numbers.astype(np.int64), np.ones(1, np.int64))

    def _reduced(self) -> "Ratios":
        if self.bottoms.size == 1:
            grid = Grid.reduced(self.tops, int(self.bottoms[0]))
            return Ratios(grid.numerators, integers([grid.denominator]))
        common = np.gcd(*_alike(self.tops, self.bottoms))
        return Ratios(integers(self.tops // common), integers(self.bottoms // common))

    def __neg__(self) -> "Ratios":
        return Ratios(-self.tops, self.bottoms)

    def __add__(self, other: "Ratios") -> "Ratios":
        mine, theirs, bottoms = self._over_one(other)
        return Ratios(integers(mine + theirs), bottoms)._reduced()

    def __sub__(self, other: "Ratios") -> "Ratios":
        return self + -other

    def __mul__(self, other: "Ratios") -> "Ratios":
        return Ratios(_product(self.tops, other.tops), _product(self.bottoms, other.bottoms))._reduced()

    def _over_one(self, other: "Ratios") -> tuple[Integers, Integers, Integers]:
        if np.array_equal(self.bottoms, other.bottoms):
            return self.tops, other.tops, self.bottoms
        mine, theirs = _product(self.tops, other.bottoms), _product(other.tops, self.bottoms)
        return mine, theirs, _product(self.bottoms, other.bottoms)

    def inverse(self) -> "Ratios":
        """The inverse of 0 is taken to be 0."""
        return Ratios(np.sign(self.tops) * self.bottoms, np.where(self.tops == 0, 1, abs(self.tops)))

    def power(self, exponents: Integers) -> "Ratios":
        base = self.inverse().where(exponents < 0, self) if (exponents < 0).any() else self
        return Ratios(_power(base.tops, abs(exponents)), _power(base.bottoms, abs(exponents)))._reduced()

    def compare(self, other: "Ratios") -> Integers:
        """Numbers with the sign of each difference."""
        mine, theirs, _ = self._over_one(other)
        return mine - theirs

    def where(self, condition: Flags, other: "Ratios") -> "Ratios":
        """These where the condition holds, and the others elsewhere."""
        mine, theirs, bottoms = self._over_one(other)
        return Ratios(integers(np.where(condition, mine, theirs)), bottoms)._reduced()

    def floor(self) -> Integers:
        return integers(self.tops // self.bottoms)

    def take(self, places: Index) -> "Ratios":
        return Ratios(*(part if part.size == 1 else part[places] for part in (self.tops, self.bottoms)))

    def at(self, place: int) -> Fraction:
        one = self.take(np.array([place]))
        return fraction(int(one.tops[0]), int(one.bottoms[0]))

    def distinct(self, count: int) -> tuple[list[Fraction], Index]:
        """The different values, and which of them each of `count` entries is."""
        tops, bottoms = vars(self._reduced()).values()
        firsts, places = distinct_rows(
            [np.unique(one, return_inverse=True)[1] for one in (tops, bottoms)], count
        )
        tops, bottoms = (np.broadcast_to(one, count)[firsts].tolist() for one in (tops, bottoms))
        return list(map(fraction, tops, bottoms)), places

    def grid(self, count: int) -> Grid:
        if self.bottoms.size == 1:
            return Grid.reduced(np.broadcast_to(self.tops, count).copy(), int(self.bottoms[0]))
        values, places = self.distinct(count)
        return Grid.gathered([value.as_integer_ratio() for value in values], places)


def _alike(*arrays: Integers) -> list[Integers]:
    is_long = any(array.dtype == object for array in arrays)
    return [array.astype(object) if is_long else array for array in arrays]


def distinct_rows(columns: list[Index], count: int) -> tuple[Index, Index]:
    """The first of each kind among `count` rows of small whole numbers, and the kind of each row."""
    firsts, kinds = np.zeros(1, np.intp), np.zeros(count, np.intp)
    for column in (column for column in columns if column.any()):
        _, firsts, kinds = np.unique(
            kinds * (column.max() + 1) + column, return_index=True, return_inverse=True
        )
    return firsts, kinds
