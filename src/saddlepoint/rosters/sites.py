"""The sites that a roster guards."""

from dataclasses import dataclass
from fractions import Fraction

from saddlepoint.core.game import Reading


@dataclass(frozen=True)
class Site:
    """An estimate that was given as a range is held at its worse end, and `better` has the other end.

    The worse end is the higher value or the lower detection rate. A gain is held at its higher end.
    """

    name: str
    value: Fraction
    detection: Fraction = Fraction(1)
    gain: Fraction | None = None
    minimum: Fraction = Fraction(0)
    better: tuple[tuple[str, Fraction], ...] = ()
    """Pairs of "value", "detection" or "gain" and that range's other end."""


@dataclass(frozen=True)
class SiteList:
    """Names differ, and amounts are from 0 to 1e100. No site has a gain, or all do and one is not 0."""

    sites: tuple[Site, ...]
    reading: Reading
