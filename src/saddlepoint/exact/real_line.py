"""Real algebraic numbers, the intervals between them, and the signs of formulas there."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from functools import cached_property, lru_cache, total_ordering
from itertools import count, pairwise
from typing import Any, NamedTuple

from flint import arb, arb_poly, ctx, fmpq, fmpq_poly, fmpz_poly

from saddlepoint.core.number_text import exact_text
from saddlepoint.core.numbers import rational, reduced
from saddlepoint.exact.formulas import Formula

_FIRST_BITS, _DIGITS = 64, 30


def real_roots(polynomial: fmpz_poly) -> list[arb]:
    """Disjoint balls. FLINT gives a root an imaginary part of exactly 0 if and only if it is real."""
    roots: Any = polynomial.complex_roots()
    return [root.real for root, _ in roots if root.imag.is_zero()]


@lru_cache(maxsize=2**14)
def _balls(coefficients: tuple[int, ...], bits: int) -> list[arb]:
    with ctx.workprec(bits):
        return sorted(real_roots(fmpz_poly(list(coefficients))))


def _precisions() -> Iterator[int]:
    return (_FIRST_BITS << doublings for doublings in count())


@total_ordering
@dataclass(frozen=True)
class Point:
    """A real root, by its place among them, of an irreducible polynomial whose leading term is positive."""

    coefficients: tuple[int, ...]
    place: int = 0

    @classmethod
    def of(cls, number: Fraction) -> "Point":
        return cls((-number.numerator, number.denominator))

    @cached_property
    def exact(self) -> fmpq | None:
        """None if it is irrational."""
        return fmpq(-self.coefficients[0], self.coefficients[1]) if len(self.coefficients) == 2 else None

    @cached_property
    def polynomial(self) -> fmpq_poly:
        return fmpq_poly(list(self.coefficients))

    def near(self, bits: int = 2 * _FIRST_BITS) -> Fraction:
        """Itself, or a fraction that agrees with it to about so many bits."""
        if self.exact is not None:
            return reduced(self.exact)
        top, power = map(int, _balls(self.coefficients, bits)[self.place].mid().man_exp())
        return top * Fraction(2) ** power

    def __str__(self) -> str:
        """A fraction, or a decimal of 30 digits."""
        near = self.near()
        if self.exact is not None:
            return exact_text(near)
        return f"{Context(_DIGITS).divide(Decimal(near.numerator), Decimal(near.denominator)):f}"

    def __lt__(self, other: "Point") -> bool:
        if self.exact is not None and other.exact is not None:
            return self.exact < other.exact
        for bits in _precisions() if self != other else ():
            with ctx.workprec(bits):
                if not (own := self._ball(bits)).overlaps(theirs := other._ball(bits)):
                    return own < theirs
        return False

    def _ball(self, bits: int) -> arb:
        return _balls(self.coefficients, bits)[self.place] if self.exact is None else arb(self.exact)

    def sign(self, formula: Formula) -> int | None:
        """None at a pole."""
        below = 1 if formula.bottom.degree() == 0 else self._sign(formula.bottom)
        return self._sign(formula.top) * below if below else None

    def _sign(self, polynomial: fmpq_poly) -> int:
        value: Any = 0 if self.exact is None else polynomial(self.exact)
        for bits in _precisions() if self.exact is None and polynomial % self.polynomial else ():
            with ctx.workprec(bits):
                if not (value := arb_poly(polynomial)(self._ball(bits))).contains(0):
                    break
        return int(value > 0) - int(value < 0)

    def value(self, formula: Formula) -> Formula:
        """A constant if the value is rational, and otherwise a short formula that has that value here."""
        if self.exact is not None:
            return Formula.of(formula.at(self.exact))
        least = Formula(formula.top * formula.bottom.xgcd(self.polynomial)[1] % self.polynomial)
        return least if least.degree <= 0 or len(str(least)) <= len(str(formula)) else formula


@lru_cache(maxsize=2**14)
def _roots(formula: Formula) -> list[tuple[Point, int]]:
    """With their multiplicities, which are negative for poles."""
    found = []
    for sign, polynomial in ((1, formula.top), (-1, formula.bottom)):
        for factor, times in polynomial.numer().factor()[1] if polynomial.degree() > 0 else ():
            coefficients = tuple(map(int, factor.coeffs()))
            places = range(1 if factor.degree() == 1 else len(_balls(coefficients, _FIRST_BITS)))
            found += [(Point(coefficients, place), sign * times) for place in places]
    return found


def zeros(formula: Formula) -> list[Point]:
    return [point for point, times in _roots(formula) if times > 0]


def poles(formula: Formula) -> list[Point]:
    return [point for point, times in _roots(formula) if times < 0]


def sign_changes(formula: Formula) -> list[Point]:
    return [point for point, times in _roots(formula) if times % 2]


class Cell(NamedTuple):
    """An open interval, whose ends are None if it has none, or else the single point that is both ends."""

    low: Point | None
    high: Point | None

    @property
    def point(self) -> Point | None:
        return self.low if self.low == self.high else None

    def holds(self, point: Point) -> bool:
        if self.point:
            return point == self.low
        return (not self.low or self.low < point) and (not self.high or point < self.high)

    def touches(self, later: "Cell") -> bool:
        """Whether it follows this one without a gap."""
        return bool(self.high and self.high == later.low and bool(self.point) != bool(later.point))

    def samples(self) -> Iterator[Point]:
        """Rational points of an open interval, which avoid the round numbers at which payoffs tie."""
        for bits in _precisions():
            low, high = (end.near(bits) if end else None for end in self)
            if low is None:
                low = -2 * abs(high or Fraction(0)) - 1
            if high is None:
                high = 2 * abs(low) + 1
            for k in range(bits, bits + 20) if low < high else ():
                steps = math.ceil(97 * k / (high - low)) | 1
                share = Fraction(k * 37 % 61 + 20, 101)
                if self.holds(
                    point := Point.of(Fraction(round((low + share * (high - low)) * steps), steps))
                ):
                    yield point

    @property
    def inner(self) -> Point:
        return self.point or next(self.samples())

    @property
    def near(self) -> fmpq:
        return rational(self.inner.near())

    def split(self, points: Iterable[Point]) -> list["Cell"]:
        """Those of the points that lie in this interval, and the intervals around them, in order."""
        cells = []
        for low, high in pairwise([self.low, *sorted(filter(self.holds, set(points))), self.high]):
            cells += [Cell(low, high), Cell(high, high)]
        return cells[:-1]

    def is_nonnegative(self, formula: Formula) -> bool:
        """Whether the formula is finite and at least 0 throughout."""
        if self.point:
            return self.point.sign(formula) in (0, 1)
        if formula.degree <= 0:
            return bool(formula.top[0] >= 0)
        if any(map(self.holds, poles(formula) + sign_changes(formula))):
            return False
        return next(filter(None, (point.sign(formula) for point in self.samples()))) > 0

    def are_equal(self, first: Formula, second: Formula) -> bool:
        return first == second or bool(self.point and self.point.sign(first - second) == 0)
