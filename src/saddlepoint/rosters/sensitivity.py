"""Which estimates the worst case depends on most. All are tried at once, in floats."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from saddlepoint.exact.limbs import Floats
from saddlepoint.rosters.problem import Site

ERROR = Fraction(1, 10)
_MORE, _LESS = 1 + ERROR, 1 - ERROR
_MOST, _HALVINGS, _NOISE = 5, 50, 1e-7


class Revision(NamedTuple):
    """Another figure for a site's "value" or "detection", and the least worst case that it would allow."""

    site: int
    estimate: str
    figure: Fraction
    worst: float


def largest_revisions(sites: tuple[Site, ...], teams: int, worst: float) -> list[Revision]:
    """The few revisions that move the worst case most: a range's better end, or a figure a tenth worse."""
    revisions: list[tuple[int, str, Fraction]] = [
        (i, estimate, figure)
        for i, site in enumerate(sites)
        for estimate, figure in (
            ("value", site.value * _MORE),
            ("detection", site.detection * _LESS),
            *site.better,
        )
        if estimate != "gain"
    ]
    values, rates, least = np.array([(site.value, site.detection, site.minimum) for site in sites], float).T
    which, estimates, figures = map(np.array, zip(*((i, e, float(x)) for i, e, x in revisions), strict=True))
    new_values = np.where(estimates == "value", figures, values[which])
    new_rates = np.where(estimates == "detection", figures, rates[which])

    # No roster gets below the loss at a site that is guarded every day.
    floors = np.append(values * (1 - rates), 0)
    second, first = floors.argsort()[-2:]
    low = np.maximum(np.where(which == first, floors[second], floors[first]), new_values * (1 - new_rates))
    high = low + worst * float(_MORE) + values[which] * np.maximum(rates[which] - new_rates, 0)
    at_floor = low
    levels, teams_needed = _teams_needed(values, rates, least)
    for _ in range(_HALVINGS):
        level = (low + high) / 2
        others = np.interp(level, levels, teams_needed) - _needed(
            level, values[which], rates[which], least[which]
        )
        is_enough = others + _needed(level, new_values, new_rates, least[which]) <= teams * (1 + 1e-12)
        low, high = np.where(is_enough, low, level), np.where(is_enough, level, high)
    high = np.where(low == at_floor, low, high)
    changes = np.abs(high - worst)
    largest = [i for i in (-changes).argsort(kind="stable")[:_MOST] if changes[i] > _NOISE * worst]
    return [Revision(*revisions[i], float(high[i])) for i in map(int, largest)]


def _needed(level: Floats, values: Floats, rates: Floats, least: Floats) -> Floats:
    """The coverage that holds a site to the level."""
    with np.errstate(all="ignore"):
        return np.where(values * rates > 0, np.clip((values - level) / (values * rates), least, 1), least)


def _teams_needed(values: Floats, rates: Floats, least: Floats) -> tuple[Floats, Floats]:
    """The corners of the total coverage that is needed, as a function of the level."""
    is_helped = values * (1 - rates) < values * (1 - rates * least)
    is_helped &= values * rates > 1e-300
    values, rates, bottom = values[is_helped], rates[is_helped], least[is_helped]
    levels = np.concatenate([values * (1 - rates * bottom), values * (1 - rates), [0]])
    turns = np.concatenate([1 / (values * rates), -1 / (values * rates), [0]])
    order = (-levels).argsort(kind="stable")
    rises = turns[order].cumsum()[:-1] * -np.diff(levels[order])
    return levels[order][::-1], (least.sum() + np.append(0, rises.cumsum()))[::-1]
