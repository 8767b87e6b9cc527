"""A security game: sites to guard, and the teams that guard them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.game import Reading
from saddlepoint.core.number_text import decimal_text
from saddlepoint.core.numbers import rational, reduced
from saddlepoint.core.text import counted
from saddlepoint.rosters.linear import Line, total

_USUAL_MARGIN = Fraction(1, 100)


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


class Margin(NamedTuple):
    size: Fraction
    is_share: bool
    """Whether it is a share of the largest gain, and no amount."""


@dataclass(frozen=True)
class Attacker:
    """The least and the most that each site's ranges let an attack gain, as functions of its coverage."""

    least: list[Line]
    most: list[Line]
    margin: fmpq


@dataclass(frozen=True)
class Problem:
    losses: list[Line]
    """The expected loss from an attack on each site, as a function of its coverage."""
    minimums: list[fmpq]
    attacker: Attacker | None
    teams: int


def problem_of(listed: SiteList, teams: int, margin: Margin | None) -> Problem:
    sites = listed.sites
    if teams > len(sites):
        raise InputError(
            f"there are {teams:,} teams but only {counted(len(sites), 'site')}, and no two teams share a "
            f"site. Lower {wording.option('teams')}, or add sites."
        )
    minimums = [rational(site.minimum) for site in sites]
    if (needed := total(minimums)) > teams:
        raise InputError(
            f"the minimums add up to {decimal_text(reduced(100 * needed), 15)}%, but "
            f"{counted(teams, 'team')} can cover only {100 * teams}%. Lower them by "
            f"{decimal_text(reduced(100 * (needed - teams)))} percentage points in all, or use "
            f"{int(needed.ceil()):,} teams."
        )
    losses = [_payoff(site.value, site.covered[0] if site.covered else 0, site.detection) for site in sites]
    if sites[0].gain is None:
        if margin:
            raise InputError(
                "it applies only to sites with gains. Add a column of them.", wording.option("margin")
            )
        return Problem(losses, minimums, None, teams)
    most = [_gain(site, {}) for site in sites]
    least = [
        _gain(site, dict(site.better)) if site.better else one for site, one in zip(sites, most, strict=True)
    ]
    size, is_share = margin or (_USUAL_MARGIN, True)
    largest = max(one.intercept for one in most)
    if largest <= 0:
        largest = max(-one.intercept - one.slope for one in most)
    return Problem(
        losses, minimums, Attacker(least, most, rational(size) * (largest if is_share else 1)), teams
    )


def _payoff(missed: Fraction, detected: Fraction | int, detection: Fraction) -> Line:
    return Line(rational(missed), rational(detected - missed) * rational(detection))


def _gain(site: Site, figures: dict[str, Fraction]) -> Line:
    missed = figures.get("gain", site.gain or Fraction(0))
    detection = figures.get("detection", site.detection)
    return _payoff(missed, site.covered[1] if site.covered else 0, detection)
