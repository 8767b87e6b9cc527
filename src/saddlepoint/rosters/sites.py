"""The sites that a roster guards."""

from dataclasses import dataclass
from fractions import Fraction

from saddlepoint.core.game import Reading


@dataclass(frozen=True)
class Site:
    """An estimate that was given as a range is held at its worse end, and `better` has the other end.

    The worse end is the higher value or the lower detection rate. A gain is held at its higher end.
    `value` and `gain` are the loss and the gain from an attack that is not detected.
    """

    name: str
    value: Fraction
    detection: Fraction = Fraction(1)
    gain: Fraction | None = None
    minimum: Fraction = Fraction(0)
    better: tuple[tuple[str, Fraction], ...] = ()
    """Pairs of "value", "detection" or "gain" and that range's other end."""
    covered: tuple[Fraction, Fraction] | None = None
    """The loss and the gain from an attack that is detected, where those are not both 0."""


@dataclass(frozen=True)
class SiteList:
    """Names differ. No site has a gain, or all do. Only a general security game has negative amounts."""

    sites: tuple[Site, ...]
    reading: Reading

    @property
    def is_general(self) -> bool:
        return self.sites[0].covered is not None
