"""Exact numbers as text of any length: in full, shortened, or rounded."""

import math
from decimal import Context, Decimal
from fractions import Fraction

from flint import fmpq

_LONGEST_PART = 24  # digits of a numerator or denominator that are shown in full
_PLAIN_RANGE = 10**12  # amounts below this are written without an exponent
_GLANCE_BITS = 34  # about 10 digits, in a numerator and denominator together


def ratio_text(numerator: int, denominator: int = 1) -> str:
    """`-5/7` or `2`, in lowest terms and in full."""
    return str(fmpq(numerator, denominator))


def exact_text(value: Fraction | int) -> str:
    return ratio_text(value.numerator, value.denominator)


def decimal_text(value: Fraction | int, figures: int = 6) -> str:
    """The value rounded to some significant figures, even where a float would overflow."""
    top, bottom = value.numerator, value.denominator
    power = figures + 3 - int((top.bit_length() - bottom.bit_length()) * math.log10(2))
    scaled, rest = divmod(abs(top) * 10 ** max(power, 0), bottom * 10 ** max(-power, 0))
    # A last digit that stands for the remainder keeps the second rounding from seeing a false tie.
    nearly = Decimal(f"{'-' * (top < 0)}{scaled}{int(rest > 0)}e{-power - 1}")
    rounded = nearly.normalize(Context(prec=figures, Emax=10**9, Emin=-(10**9)))
    return f"{rounded:f}" if -5 <= rounded.adjusted() < figures else f"{rounded:e}"


def short_text(value: Fraction | int, longest: int = _LONGEST_PART) -> str:
    """The exact text, with the middle of a long numerator or denominator left out."""
    return "/".join(
        part if len(part) <= longest else f"{part[:6]}...{part[-4:]}[{len(part.lstrip('-')):,} digits]"
        for part in exact_text(value).split("/")
    )


def is_long(value: Fraction | int) -> bool:
    """Whether the exact text is too long to take in at a glance, so that the decimal should lead."""
    if value.denominator == 1:
        return not -(10**_LONGEST_PART) < value < 10**_LONGEST_PART
    return value.numerator.bit_length() + value.denominator.bit_length() > _GLANCE_BITS


def _plain_text(value: Fraction | int, figures: int, places: int) -> str:
    """Rounded to some figures. An amount that would then need an exponent gets some places instead."""
    text = decimal_text(value, figures)
    if "e+" not in text or not -_PLAIN_RANGE < value < _PLAIN_RANGE:
        return text
    return decimal_text(value, len(str(abs(round(value)))) + places)


def friendly_text(value: Fraction | int) -> str:
    """A fraction with its decimal beside it: `-5/7 (-0.714286)`. A long one follows its decimal."""
    if value.denominator == 1 and not is_long(value):
        return exact_text(value)
    decimal = _plain_text(value, 6, 4)
    decimal = "~" * decimal.lstrip("-").isdecimal() + decimal
    if not is_long(value):
        return f"{exact_text(value)} ({decimal})"
    top, *bottom = (len(part.lstrip("-")) for part in exact_text(value).split("/"))
    if not bottom:
        return f"{decimal} (an integer of {top:,} digits)"
    if max(top, bottom[0]) <= _LONGEST_PART:
        return f"{decimal} (exactly {exact_text(value)})"
    return f"{decimal} (a fraction with {top:,} digits over {bottom[0]:,})"


def brief_text(value: Fraction, longest: int = 11) -> str:
    """The fraction if it is short, and else its decimal, marked as rounded."""
    text = exact_text(value)
    return text if len(text) <= longest else f"~{_plain_text(value, 4, 0)}"


def written_text(value: Fraction, most_places: int = 30) -> str:
    """Exact text that other programs read too: a decimal if one has so few places, else a fraction."""
    places = min(value.denominator.bit_length(), most_places)
    if value.denominator == 1 or 10**places % value.denominator:
        return exact_text(value)
    figures = ratio_text(abs(value.numerator) * 10**places // value.denominator).rjust(places + 1, "0")
    return f"{'-' * (value < 0)}{figures[:-places]}.{figures[-places:].rstrip('0')}"


def optional_text(value: Fraction | None) -> str | None:
    return None if value is None else exact_text(value)
