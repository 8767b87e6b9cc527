"""A security game: sites to guard, and the teams that guard them."""

from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.number_text import decimal_text
from saddlepoint.core.numbers import reduced
from saddlepoint.core.text import counted
from saddlepoint.rosters.coverage import rationals, total
from saddlepoint.rosters.sites import SiteList


@dataclass(frozen=True)
class Problem:
    values: list[fmpq]
    detection: list[fmpq]
    minimums: list[fmpq]
    gains: list[fmpq] | None
    teams: int


def problem_of(listed: SiteList, teams: int) -> Problem:
    sites = listed.sites
    if teams > len(sites):
        raise InputError(
            f"there are {teams:,} teams but only {counted(len(sites), 'site')}, and no two teams share a "
            f"site. Lower {wording.option('teams')}, or add sites."
        )
    minimums = rationals(site.minimum for site in sites)
    if (needed := total(minimums)) > teams:
        raise InputError(
            f"the minimums add up to {decimal_text(reduced(100 * needed), 15)}%, but "
            f"{counted(teams, 'team')} can cover only {100 * teams}%. Lower them by "
            f"{decimal_text(reduced(100 * (needed - teams)))} percentage points in all, or use "
            f"{int(needed.ceil()):,} teams."
        )
    gains = None if sites[0].gain is None else rationals(site.gain or Fraction(0) for site in sites)
    values, detection = rationals(site.value for site in sites), rationals(site.detection for site in sites)
    return Problem(values, detection, minimums, gains, teams)
