"""Drawing a day's sites with exactly the stated coverage, by systematic sampling (Madow, 1949)."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from saddlepoint.rosters.coverage import Coverage
from saddlepoint.rosters.linear import ZERO, Line

_MACHINE_BITS = 62
Shares = Callable[[int], NDArray[np.int64]]


def draw_days(
    coverage: Coverage, teams: int, days: int, source: random.Random, bits: int | None = None
) -> Iterator[list[int]]:
    """The site of each team that is not idle, on each day. `bits` is the precision that is tried first."""
    sites = len(coverage)
    if idle := teams - coverage.total:  # at most one team's worth, which is drawn as a site of its own
        coverage = replace(coverage, shares=[*coverage.shares, Line(idle)])
    visited = np.array([site for site in range(len(coverage)) if coverage.compare(site, ZERO)])

    @cache
    def shares(bits: int) -> NDArray[np.int64]:
        fits = bits + teams.bit_length() <= _MACHINE_BITS
        return np.array(coverage.scaled(bits), dtype=np.int64 if fits else object).take(visited)

    first = bits or _MACHINE_BITS - teams.bit_length()
    for _ in range(days):
        day = visited[_draw_day(shares, teams, first, source)[_shuffled(teams, source)]]
        yield day[day < sites].tolist()


def _shuffled(count: int, source: random.Random) -> NDArray[np.intp]:
    return np.frombuffer(source.randbytes(8 * count), "<u8").argsort(kind="stable")


def _draw_day(shares: Shares, teams: int, bits: int, source: random.Random) -> NDArray[np.intp]:
    """Lay the shuffled shares end to end, and take the sites under u, u + 1, ... for a uniform u below 1.

    The shares and u are known to some binary places. If that leaves a site in doubt, both get twice as many.
    """
    order, offset = _shuffled(len(shares(bits)), source), source.getrandbits(bits)
    while True:
        ends = shares(bits)[order].cumsum()  # each is too low by less than twice the number of sites
        points = np.arange(teams).astype(ends.dtype) * 2**bits + offset
        places = ends.searchsorted(points, "right")
        if places[-1] < len(ends) and (places == ends.searchsorted(points - 2 * len(ends), "right")).all():
            return np.asarray(order[places])
        offset, bits = offset << bits | source.getrandbits(bits), 2 * bits
