"""How a roster's report writes amounts, rates and names."""

from fractions import Fraction

from flint import fmpq

from saddlepoint.core.number_text import decimal_text
from saddlepoint.core.numbers import reduced
from saddlepoint.core.text import listed
from saddlepoint.report.columns import label
from saddlepoint.report.percentages import percent
from saddlepoint.rosters.roster import Study

_MOST_NAMES = 15


def amount(value: Fraction | fmpq | float) -> str:
    """A sum of money or the like: five significant figures, or all that come before the point."""
    exact = reduced(value) if isinstance(value, fmpq) else Fraction(value)
    if 10_000 <= abs(exact) < 10**15:
        return f"{round(exact):,}"
    text = decimal_text(exact, 5)
    return f"{float(text):,g}" if 1000 <= abs(exact) < 10_000 else text


def rate(share: Fraction) -> str:
    return f"{decimal_text(100 * share, 4 if share < 0.999 else 15)}%"


def change(new: fmpq, old: fmpq) -> str:
    if new == old or old <= 0 or new < 0:
        return "the same" if new == old else ""
    ratio = abs(reduced(new / old) - 1)
    return f"{percent(ratio) if ratio < 10 else amount(100 * ratio) + '%'} {'more' if new > old else 'less'}"


def names(study: Study, sites: list[int]) -> str:
    return listed([label(study.listed.sites[i].name) for i in sites], _MOST_NAMES)
