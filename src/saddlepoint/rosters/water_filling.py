"""Sharing teams among sites by water-filling, as in ORIGAMI (Kiekintveld and others, 2009)."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from flint import arb, fmpq

from saddlepoint.rosters.coverage import Coverage
from saddlepoint.rosters.linear import ONE, ZERO, Line, is_at_most, total

Numbers = Sequence[fmpq]


def water_fill(losses: Sequence[Line], least: Numbers, most: Numbers, teams: int) -> Coverage:
    """The coverage within these bounds that minimises the largest loss, then the next largest, and so on."""
    full = [top if loss.slope else bottom for loss, bottom, top in zip(losses, least, most, strict=True)]
    if total(full) <= teams:  # the rest are spread evenly over sites where they change nothing
        return _lowered([Line(ONE, -ONE)] * len(full), full, most, teams)
    return _lowered(losses, least, full, teams)


class _Breakpoint(NamedTuple):
    """Below this level, the total coverage changes by `intercept - slope * level`."""

    level: fmpq
    intercept: fmpq
    slope: fmpq
    site: int
    share: Line


def _lowered(losses: Sequence[Line], least: Numbers, most: Numbers, teams: int) -> Coverage:
    """Lower the level until all teams are in use.

    A site has one breakpoint where its coverage starts to rise, and one where it has its most.
    """
    points = []
    for site, (loss, bottom, top) in enumerate(zip(losses, least, most, strict=True)):
        if bottom < top:
            held = loss.inverse()
            points.append(_Breakpoint(loss.at(bottom), held.intercept - bottom, -held.slope, site, held))
            points.append(_Breakpoint(loss.at(top), top - held.intercept, held.slope, site, Line(top)))
    points.sort(key=attrgetter("level"), reverse=True)
    excess, slope, passed, end = total(least) - teams, ZERO, 0, len(points)
    likely = _likely_end(points, excess)
    while passed < end:  # bisect for the first breakpoint that would need more teams than there are
        middle = next((i for i in (likely - 1, likely) if passed <= i < end), (passed + end) // 2)
        run = points[passed : middle + 1]
        then = excess + total(one.intercept for one in run), slope + total(one.slope for one in run)
        if is_at_most(then[0], then[1] * points[middle].level):
            (excess, slope), passed = then, middle + 1
        else:
            end = middle
    shares = list(map(Line, least))
    for point in points[:passed]:
        shares[point.site] = point.share
    return Coverage(shares, excess / slope if slope else ZERO)


def _likely_end(points: list[_Breakpoint], excess: fmpq) -> int:
    """Where the bisection ends according to ball arithmetic, since each exact step is slow."""
    intercept, slope = arb(excess), arb(0)
    for passed, point in enumerate(points):
        intercept, slope = intercept + point.intercept, slope + point.slope
        if intercept > slope * point.level:
            return passed
    return len(points)
