"""A security game: sites to guard, and the teams that guard them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.number_text import decimal_text
from saddlepoint.core.numbers import rational, reduced
from saddlepoint.core.text import counted
from saddlepoint.rosters.lines import Line, total
from saddlepoint.rosters.sites import Site, SiteList

_USUAL_MARGIN = Fraction(1, 100)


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
    missed, detection = (
        figures.get("gain", site.gain or Fraction(0)),
        figures.get("detection", site.detection),
    )
    return _payoff(missed, site.covered[1] if site.covered else 0, detection)
