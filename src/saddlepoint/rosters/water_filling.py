"""Sharing teams among sites by water-filling, as in ORIGAMI (Kiekintveld and others, 2009)."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from flint import arb, fmpq

from saddlepoint.rosters.coverage import ONE, ZERO, Coverage, is_at_most, total
from saddlepoint.rosters.problem import Problem

Numbers = Sequence[fmpq]


def minimax_coverage(problem: Problem, stakes: Numbers) -> Coverage:
    """The coverage that minimises the largest exposed stake, then the next largest, and so on."""
    return _filled(stakes, problem.detection, problem.minimums, [ONE] * len(stakes), fmpq(problem.teams))


def commitment(problem: Problem, gains: Numbers, deterrent: Coverage) -> Coverage:
    """The strong Stackelberg coverage, given the minimax coverage of the gains.

    The attacker is held to the least possible gain. Of the sites that can offer that much, the one that
    costs least for each unit of gain is left just as tempting as any other. Spare teams guard the rest.
    """
    values, detection, minimums = problem.values, problem.detection, problem.minimums
    level = deterrent.worst(gains)
    if problem.teams == len(values) or (deterrent.held and level == deterrent.level):
        return deterrent
    needed = [
        max(least, (1 - level / gain) / rate) if gain * rate else least
        for gain, rate, least in zip(gains, detection, minimums, strict=True)
    ]
    tempting = [i for i, gain in enumerate(gains) if gain and gain * (1 - detection[i] * needed[i]) == level]
    target = min(tempting, key=lambda i: values[i] / gains[i])
    most = [needed[i] if i == target and detection[i] else ONE for i in range(len(values))]
    return _filled(values, detection, needed, most, fmpq(problem.teams))


def _filled(stakes: Numbers, detection: Numbers, least: Numbers, most: Numbers, teams: fmpq) -> Coverage:
    is_helped = [bool(stake * rate) for stake, rate in zip(stakes, detection, strict=True)]
    full = [top if helped else bottom for helped, bottom, top in zip(is_helped, least, most, strict=True)]
    if total(full) <= teams:  # the rest are spread evenly over sites where they change nothing
        ones = [ONE] * len(full)
        spread = _lowered(ones, ones, full, most, teams)
        return Coverage(detection, stakes, [spread[site] for site in range(len(full))])
    return _lowered(stakes, detection, least, full, teams)


class _Breakpoint(NamedTuple):
    """Below this level, the total coverage changes by `intercept - slope * level`."""

    level: fmpq
    intercept: fmpq
    slope: fmpq
    site: int
    share: fmpq | None


def _lowered(stakes: Numbers, detection: Numbers, least: Numbers, most: Numbers, teams: fmpq) -> Coverage:
    """Lower the level until all teams are in use.

    A site has one breakpoint where its coverage starts to rise, and one where it has its most.
    """
    points = []
    for site, (stake, rate, bottom, top) in enumerate(zip(stakes, detection, least, most, strict=True)):
        if bottom < top:
            reach, slope = 1 / rate, 1 / (stake * rate)
            points.append(_Breakpoint(stake * (1 - rate * bottom), reach - bottom, slope, site, None))
            points.append(_Breakpoint(stake * (1 - rate * top), top - reach, -slope, site, top))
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
    level = excess / slope if slope else ZERO
    fixed: list[fmpq | None] = list(least)
    for point in points[:passed]:
        if point.share is not None or point.level != level:
            fixed[point.site] = point.share
    return Coverage(detection, stakes, fixed, level)


def _likely_end(points: list[_Breakpoint], excess: fmpq) -> int:
    """Where the bisection ends according to ball arithmetic, since each exact step is slow."""
    intercept, slope = arb(excess), arb(0)
    for passed, point in enumerate(points):
        intercept, slope = intercept + point.intercept, slope + point.slope
        if intercept > slope * point.level:
            return passed
    return len(points)
