"""Exact numbers: from Python values and from plain text.

Python refuses to convert integers of more than 4,300 digits to or from text, and ordinary games pass
that, so long numbers go through FLINT.
"""

import math
import numbers
import re
from collections.abc import Iterable
from decimal import MAX_EMAX, MIN_EMIN, ROUND_05UP, Context, Decimal
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from flint import fmpq, fmpz

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError
from saddlepoint.core.number_text import exact_text, short_text
from saddlepoint.core.text import quoted

Ratio: TypeAlias = tuple[int, int]
"""A numerator and a positive denominator, not always in lowest terms. Far cheaper than a Fraction."""

SIMPLE_DENOMINATOR = 1000
_SHORT = 600  # digits that Python converts under any setting of its limit
_PLAIN = re.compile(r"([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:[eE]([+-]?\d+))?", re.ASCII)
_RATIO_FORMAT = re.compile(r"(?:(.)?([<>=^]))?([-+ ]?)(#?)(\d*)([,_]?)", re.DOTALL)


def _staying_printable(operation: Any) -> Any:
    def method(*operands: Any) -> Any:
        result = operation(*operands)
        if type(result) is Fraction and _is_long(result.numerator, result.denominator):
            result.__class__ = LongFraction  # it is new, and building another would repeat a long gcd
        return result

    return method


class LongFraction(Fraction):
    """A Fraction that can be printed although it is too long for `str(int)`, as can its arithmetic."""

    __slots__ = ()

    __add__, __radd__ = map(_staying_printable, (Fraction.__add__, Fraction.__radd__))
    __sub__, __rsub__ = map(_staying_printable, (Fraction.__sub__, Fraction.__rsub__))
    __mul__, __rmul__ = map(_staying_printable, (Fraction.__mul__, Fraction.__rmul__))
    __truediv__, __rtruediv__ = map(_staying_printable, (Fraction.__truediv__, Fraction.__rtruediv__))
    __mod__, __rmod__ = map(_staying_printable, (Fraction.__mod__, Fraction.__rmod__))
    __pos__, __neg__ = map(_staying_printable, (Fraction.__pos__, Fraction.__neg__))
    __abs__, __pow__ = map(_staying_printable, (Fraction.__abs__, Fraction.__pow__))

    def __str__(self) -> str:
        return exact_text(self)

    def __repr__(self) -> str:
        return f"Fraction({short_text(self)})"

    def __format__(self, spec: str, /) -> str:
        format(Fraction(0), spec)  # refuses what this version of Python refuses for any Fraction
        if found := _RATIO_FORMAT.fullmatch(spec):
            return _format_ratio(self, *found.groups(""))
        return _format_rounded(self, spec)

    def __reduce__(self) -> tuple[type[Fraction], tuple[int, int]]:
        return type(self), (self.numerator, self.denominator)


def _format_ratio(value: Fraction, *spec: str) -> str:
    fill, align, plus, alternate, width, separator = spec
    parts = [abs(value.numerator), *([value.denominator] if value.denominator > 1 or alternate else [])]
    body = "/".join(f"{Decimal(exact_text(part)):,}".replace(",", separator) for part in parts)
    sign = "-" if value < 0 else plus.strip("-")
    if align == "=":
        return sign + body.rjust(int(width or 0) - len(sign), fill or " ")
    return format(sign + body, f"{fill}{align or '>'}{width}")


def _format_rounded(value: Fraction, spec: str) -> str:
    """Format a shorter number that rounds alike, which ROUND_05UP to a few more figures gives."""
    top, bottom = (Decimal(exact_text(part)) for part in value.as_integer_ratio())
    precision = int(found[1]) if (found := re.search(r"\.(\d+)", spec)) else 6
    figures = max(top.adjusted() - bottom.adjusted(), 0) + precision + 5
    near = Context(figures, ROUND_05UP, MIN_EMIN, MAX_EMAX).divide(top, bottom)
    try:
        return format(Fraction(near), spec)
    except ValueError:  # its size or the precision alone passes Python's limit
        return format(near, spec if found else f"{spec[:-1]}.{precision}{spec[-1]}")


def _is_long(numerator: int | fmpz, denominator: int | fmpz) -> bool:
    return max(numerator.bit_length(), denominator.bit_length()) > 3 * _SHORT


def fraction(numerator: int | fmpz, denominator: int | fmpz = 1) -> Fraction:
    """A Fraction that is safe to hand to a user."""
    return (LongFraction if _is_long(numerator, denominator) else Fraction)(int(numerator), int(denominator))


@numbers.Rational.register
class _LowestTerms(NamedTuple):
    numerator: int
    denominator: int


def rational(number: Fraction) -> fmpq:
    return fmpq(number.numerator, number.denominator)


def reduced(value: fmpq) -> Fraction:
    """Like `fraction`, without the search for a common factor, which is slow for long numbers."""
    kind = LongFraction if _is_long(value.p, value.q) else Fraction
    return kind(cast(numbers.Rational, _LowestTerms(int(value.p), int(value.q))))


def parse_ratio(text: str, digits: limits.Limit = limits.DIGITS) -> Ratio | None:
    """Read `-3`, `2.5e-3` or `1/3`. None if the text is no number at all."""
    if "/" not in text:
        return _parse_decimal(text, digits)
    above, _, below = text.partition("/")
    top, bottom = _parse_decimal(above, digits), _parse_decimal(below, digits)
    if top is None or bottom is None:
        return None
    if bottom[0] == 0:
        raise InputError(f"{quoted(text)} divides by zero. Write a finite number.")
    sign = 1 if bottom[0] > 0 else -1
    return sign * top[0] * bottom[1], sign * top[1] * bottom[0]


def _parse_decimal(text: str, digits: limits.Limit) -> Ratio | None:
    if not (found := _PLAIN.fullmatch(text)):
        return None
    sign, whole, decimals, exponent = found.groups()
    if exponent and len(exponent) > 18:
        raise digits.passed(quoted(text))
    power = int(exponent or 0)
    figures = whole + decimals
    if (length := len(figures) + abs(power)) > _SHORT:
        digits.check(length, quoted(text))
    size = int(figures) if len(figures) < _SHORT else int(fmpz(figures))
    size, power = -size if sign == "-" else size, power - len(decimals)
    return (size * 10**power, 1) if power >= 0 else (size, 10**-power)


def exact(value: object) -> Fraction:
    """What a user's number means. Text is exact as typed; floats follow `float_ratio`."""
    if isinstance(value, LongFraction) or (
        isinstance(value, Fraction) and not _is_long(*value.as_integer_ratio())
    ):
        return value
    return fraction(*exact_ratio(value))


def exact_share(value: object) -> Fraction:
    """Like `exact`, where a percentage such as `25%` is also welcome."""
    is_percent = isinstance(value, str) and value.strip().endswith("%")
    return exact(str(value).strip()[:-1]) / 100 if is_percent else exact(value)


def exact_ratio(value: object) -> Ratio:
    ratio = None
    if isinstance(value, np.timedelta64):  # numpy counts it as an integer
        pass
    elif isinstance(value, int | np.integer | np.bool_):
        ratio = int(value), 1
    elif isinstance(value, float):
        ratio = float_ratio(float(value))
    elif isinstance(value, numbers.Rational | fmpq | fmpz):
        ratio = int(value.numerator), int(value.denominator)
    elif isinstance(value, str | Decimal | np.floating):
        ratio = parse_ratio(str(value).strip())
    if ratio is None:
        raise InputError(f"{quoted(value)} is not a finite number. Write one like 3, -0.5 or 2/7.")
    return ratio


def float_ratio(value: float) -> Ratio | None:
    """The number that a float stands for, or None if it is not finite.

    A float that prints in at most 15 significant digits is that decimal. Another is the simplest
    fraction with a denominator up to 1000 that rounds to it, or else the decimal that it prints as.
    """
    if not math.isfinite(value):
        return None
    mantissa, _, exponent = repr(value).partition("e")
    whole, _, decimals = mantissa.partition(".")
    if len((whole + decimals).strip("-0")) > 15 and (simple := _simple_fraction(value)):
        return simple
    digits, power = int(whole + decimals), int(exponent or 0) - len(decimals)
    return (digits * 10**power, 1) if power >= 0 else (digits, 10**-power)


def _simple_fraction(value: float) -> Ratio | None:
    top, bottom = value.as_integer_ratio()
    if abs(value) > 2**30:  # floats are so sparse here that several simple fractions may round to one
        nearest = (((2 * top * q + bottom) // (2 * bottom), q) for q in range(1, SIMPLE_DENOMINATOR + 1))
        return next(((p, q) for p, q in nearest if p / q == value), None)
    # Two simple fractions are too far apart to round alike, so only the last simple convergent can fit.
    before, q, top, bottom = 0, 1, bottom, top % bottom
    while bottom and (following := top // bottom * q + before) <= SIMPLE_DENOMINATOR:
        before, q = q, following
        top, bottom = bottom, top % bottom
    return (p, q) if (p := round(value * q)) / q == value else None


def whole_weights(shares: Iterable[Fraction | fmpq | int]) -> list[int]:
    """Integers in the same proportions: the numerators over a common denominator."""
    ratios = [(int(share.numerator), int(share.denominator)) for share in shares]
    common = math.lcm(*{bottom for _, bottom in ratios})
    return [top * (common // bottom) for top, bottom in ratios]
