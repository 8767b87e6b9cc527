"""Linear functions with short coefficients, and their exact order at a point that may be a long fraction."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from flint import fmpq

ZERO, ONE = fmpq(0), fmpq(1)
_SHORT_BITS = 256


def total(terms: Iterable[fmpq]) -> fmpq:
    """Adding in pairs keeps most of the denominators short."""
    sums = [ZERO, *terms]
    while len(sums) > 1:
        sums = [a + b for a, b in zip(sums[::2], [*sums[1::2], ZERO], strict=False)]
    return sums[0]


def is_at_most(a: fmpq, b: fmpq) -> bool:
    """FLINT's own comparison reduces the difference, which is slow for long fractions."""
    return a.p * b.q <= b.p * a.q


class Line(NamedTuple):
    intercept: fmpq
    slope: fmpq = ZERO

    def at(self, x: fmpq) -> fmpq:
        return self.intercept + self.slope * x

    def of(self, inner: "Line") -> "Line":
        return Line(self.intercept + self.slope * inner.intercept, self.slope * inner.slope)

    def inverse(self) -> "Line":
        return Line(-self.intercept / self.slope, 1 / self.slope)

    def less(self, other: "Line") -> "Line":
        return Line(self.intercept - other.intercept, self.slope - other.slope)


IDENTITY, FULL = Line(ZERO, ONE), Line(ONE)


def summed(lines: Sequence[Line]) -> Line:
    return Line(total(line.intercept for line in lines), total(line.slope for line in lines))


class Point:
    """Where lines are compared. With `just_below`, it lies below `x` by less than any positive number."""

    def __init__(self, x: fmpq, just_below: bool = False) -> None:
        self.x, self.just_below = x, just_below
        self._low = self._high = x
        if x.height_bits() > _SHORT_BITS:
            unit = fmpq(2) ** (x.p.bit_length() - x.q.bit_length() - _SHORT_BITS // 2)
            self._low = (x / unit).floor() * unit
            self._high = self._low + unit

    def compare(self, first: Line, second: Line) -> int:
        """The sign of the first less the second."""
        if first.slope == second.slope:
            return (
                0 if first.intercept == second.intercept else 1 if first.intercept > second.intercept else -1
            )
        slope = first.slope - second.slope
        side = self.side_of((second.intercept - first.intercept) / slope)
        return side if slope > 0 else -side

    def side_of(self, root: fmpq) -> int:
        if root < self._low or root > self._high:
            return 1 if root < self._low else -1
        return -self.just_below if root == self.x else 1 if is_at_most(root, self.x) else -1

    def extremes(self, lines: Iterable[tuple[int, Line]], sign: int = 1) -> list[tuple[int, Line]]:
        """The greatest of these numbered lines, or with the sign -1 the least."""
        found: list[tuple[int, Line]] = []
        for one in lines:
            order = sign * self.compare(one[1], found[0][1]) if found else 1
            if order > 0:
                found = [one]
            elif not order:
                found.append(one)
        return found
