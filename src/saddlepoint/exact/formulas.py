"""Rational functions of one letter."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

from flint import fmpq, fmpq_poly, fmpz_poly

from saddlepoint.core.errors import InputError
from saddlepoint.core.numbers import exact, rational, reduced

_ONE = fmpq_poly([1])


@dataclass(frozen=True, repr=False, eq=False)
class Formula:
    """A formula in one letter. Call it with a number for its exact value. As text, it is in Python's syntax.

    Examples:
        >>> import saddlepoint as sp
        >>> value = sp.solve("x -5; -5 1", vary="x").at(10).value
        >>> str(value), value(10)
        ('(x - 25)/(x + 11)', Fraction(-5, 7))
    """

    top: fmpq_poly
    bottom: fmpq_poly = field(default_factory=lambda: _ONE)
    """It is monic, and shares no factor with `top`."""
    letter: str = "x"

    @classmethod
    def of(cls, number: Fraction | fmpq | int) -> "Formula":
        return cls(fmpq_poly([rational(number) if isinstance(number, Fraction) else number]))

    @classmethod
    def ratio(cls, top: fmpq_poly, bottom: fmpq_poly) -> "Formula":
        if bottom == _ONE:
            return cls(top)
        common = top.gcd(bottom) * bottom.leading_coefficient()
        return cls(top // common, bottom // common)

    def __add__(self, other: "Formula") -> "Formula":
        if self.bottom == other.bottom:
            return self.ratio(self.top + other.top, self.bottom)
        return self.ratio(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def __neg__(self) -> "Formula":
        return Formula(-self.top, self.bottom)

    def __sub__(self, other: "Formula") -> "Formula":
        return self + -other

    def __mul__(self, other: "Formula") -> "Formula":
        return self.ratio(self.top * other.top, self.bottom * other.bottom)

    def __truediv__(self, other: "Formula") -> "Formula":
        return self.ratio(self.top * other.bottom, self.bottom * other.top)

    def __pow__(self, power: int) -> "Formula":
        top, bottom = (self.top, self.bottom) if power >= 0 else (self.bottom, self.top)
        return self.ratio(top ** abs(power), bottom ** abs(power))

    def __bool__(self) -> bool:
        return not self.top.is_zero()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self.top == other.top and self.bottom == other.bottom

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((str(self.top), str(self.bottom)))

    def __call__(self, number: Any) -> Fraction:
        if not self.bottom(point := rational(exact(number))):
            raise InputError(f"{self} divides by zero at {self.letter} = {number}.")
        return reduced(self.at(point))

    def __repr__(self) -> str:
        return self.text()

    def at(self, point: fmpq) -> fmpq:
        return self.top(point) / self.bottom(point)

    @property
    def degree(self) -> int:
        return max(self.top.degree(), self.bottom.degree())

    def text(self, near: fmpq | None = None, times: str = "*", power: str = "**") -> str:
        """With whole numbers only, and a denominator such as `5 - 4k` if that is positive `near` here."""
        top, bottom = self.top.numer() * self.bottom.denom(), self.bottom.numer() * self.top.denom()
        is_turned = near is not None and bottom(near) < 0 and bottom[0] < 0
        common = top.content().gcd(bottom.content()) * (-1 if is_turned else 1)
        above, below = (_product_text(side // common, self.letter) for side in (top, bottom))
        if below != "1":
            is_sum = " " in re.sub(r"\([^()]*\)", "", above)
            is_single = below.isdecimal() or re.fullmatch(
                rf"{re.escape(self.letter)}(\^\d+)?|\([^()]*\)\^\d+", below
            )
            above = f"{f'({above})' if is_sum else above}/{below if is_single else f'({below})'}"
        return above.replace("*", times).replace("^", power)


ZERO, ONE, LETTER = Formula.of(0), Formula.of(1), Formula(fmpq_poly([0, 1]))
Row: TypeAlias = Mapping[int, Formula]
"""A linear form, as its coefficients by unknown."""


def total(terms: Iterable[Formula]) -> Formula:
    return sum(filter(None, terms), ZERO)


def _product_text(polynomial: fmpz_poly, letter: str) -> str:
    """Multiplied out, or in factors if that is no longer. A factor may take up a leading minus sign."""
    expanded = _sum_text(polynomial, letter)
    if polynomial.degree() < 2:
        return expanded
    content, factors = polynomial.factor()
    texts = []
    for factor, count in sorted(factors, key=lambda pair: (len(str(pair[0])), str(pair[0]))):
        is_sum = factor.coeffs() != [0, 1]
        if content < 0 and count % 2 and factor[0] < 0:
            factor, content = -factor, -content
        texts.append((f"({_sum_text(factor, letter)})" if is_sum else letter) + f"^{count}" * (count > 1))
    factored = "-" * (content < 0) + "*".join([str(abs(content))] * (abs(content) > 1) + texts)
    return factored if len(factored) <= len(expanded) + 1 and factors[0][1] + len(factors) > 2 else expanded


def _sum_text(polynomial: fmpz_poly, letter: str) -> str:
    """The highest power comes first, unless the other order spares a leading minus sign."""
    terms = [(power, factor) for power, factor in enumerate(polynomial.coeffs()) if factor]
    text = ""
    for power, factor in terms if terms and terms[0][1] > 0 > terms[-1][1] else reversed(terms):
        parts = [str(abs(factor))] * (abs(factor) > 1 or not power) + [letter + f"^{power}" * (power > 1)] * (
            power > 0
        )
        text += (f" {'-' if factor < 0 else '+'} " if text else "-" * (factor < 0)) + "*".join(parts)
    return text or "0"


def solved(equations: Iterable[tuple[Row, Formula]], count: int) -> tuple[list[Formula], Formula] | None:
    """The unknowns and the determinant, from the first independent equations, if there are enough."""
    pivots: dict[int, dict[int, Formula]] = {}  # each row has its right side under the key `count`
    determinant = ONE
    for given, side in equations:
        row = {j: entry for j, entry in {**given, count: side}.items() if entry}
        for j, known in pivots.items():
            if factor := row.pop(j, None):
                row |= {k: row.get(k, ZERO) - factor * entry for k, entry in known.items()}
        if unknowns := [j for j, entry in row.items() if entry and j < count]:
            pivot = row.pop(j := min(unknowns, key=lambda j: row[j].degree))
            pivots[j], determinant = (
                {k: entry / pivot for k, entry in row.items() if entry},
                determinant * pivot,
            )
        if len(pivots) == count:
            values = [ZERO] * count + [-ONE]
            for j, known in reversed(pivots.items()):
                values[j] = -total(entry * values[k] for k, entry in known.items())
            return values[:count], determinant
    return None
