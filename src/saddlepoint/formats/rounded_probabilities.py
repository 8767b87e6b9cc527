"""Probabilities that were rounded when they were written."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

_FEWEST_PLACES = 2  # 0.3 three times is more likely a mistake than a rounding
_FLOAT_ERROR = Fraction(1, 10**15)
_NEGLIGIBLE = Fraction(1, 10**9)


def snapped(texts: Sequence[str], odds: Sequence[Fraction]) -> list[Fraction] | None:
    """The simplest fractions that round to these and add up to 1, or None if rounding is not the cause."""
    places = [-int(Decimal(text).as_tuple().exponent) if "/" not in text else 0 for text in texts]
    if max(places) < _FEWEST_PLACES:
        return None
    last_digit = Fraction(1, 10 ** max(places))
    for error in (last_digit / 2, last_digit * Fraction(99, 100)):  # rounded, or else cut short
        error = max(error, _FLOAT_ERROR)
        simple = [
            _simplest(max(share - error, share / 2), share + error) if count > 0 else share
            for share, count in zip(odds, places, strict=True)
        ]
        if sum(simple) == 1:
            return simple
    total = sum(odds, Fraction(0))
    return [share / total for share in odds] if abs(total - 1) < _NEGLIGIBLE else None


def _simplest(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator in the interval, by continued fractions."""
    steps = []
    while math.ceil(low) > high:
        steps.append(whole := math.floor(low))
        low, high = 1 / (high - whole), 1 / (low - whole)
    value = Fraction(math.ceil(low))
    for whole in reversed(steps):
        value = whole + 1 / value
    return value
