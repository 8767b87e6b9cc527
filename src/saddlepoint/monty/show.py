"""The rules of a show: its doors, where the car may be, and how the host behaves."""

import math
import operator
import random
import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, combinations
from typing import Any, NamedTuple, TypeAlias

from saddlepoint.arena.calling import Caller, draw
from saddlepoint.arena.randomness import seeded
from saddlepoint.model import limits
from saddlepoint.model.errors import InputError, SaddlepointError, StrategyError, about
from saddlepoint.model.numbers import exact_share, friendly_text, whole_weights
from saddlepoint.model.text import listed, quoted

Opened: TypeAlias = tuple[int, ...]
"""The doors that the host opens, in order. None are opened when he makes no offer."""
Number: TypeAlias = int | float | Fraction | str


class Habit(NamedTuple):
    """A built-in host. `low` is his chance of the lowest doors rather than the highest, or None for any."""

    story: str
    low: Fraction | None = None
    avoids_car: bool = True
    offers_if_right: bool = True
    offers_if_wrong: bool = True


HOSTS = {
    "standard": Habit("never shows the car, and otherwise chooses at random"),
    "crawl": Habit("never shows the car, and opens the lowest door that he may", low=Fraction(1)),
    "biased": Habit(
        "never shows the car, and leans toward the lowest door that he may open", low=Fraction(3, 4)
    ),
    "forgetful": Habit("has forgotten where the car is, and may show it", avoids_car=False),
    "devilish": Habit("offers a switch only when you hold the car", offers_if_wrong=False),
    "angelic": Habit("offers a switch only when you hold a goat", offers_if_right=False),
}


@dataclass(frozen=True)
class Show:
    """Doors count from 1. `prior` is the chance of the car behind each, and equal if left out.

    `host` is a built-in's name, or a function of `(car, pick, doors)` that returns the door or doors to
    open, None for no offer, or weights over those. It may call `guess`.
    """

    doors: int = 3
    opens: int = 1
    host: str | Callable[[int, int, int], Any] = "standard"
    bias: Number | None = None
    prior: Sequence[Number] | str | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.doors, int) and self.doors >= 3):
            raise InputError("must be a whole number, and at least 3.", "doors")
        limits.DOORS.check(self.doors, "the show")
        if not (isinstance(self.opens, int) and 1 <= self.opens <= self.doors - 2):
            raise InputError(f"must be from 1 to {self.doors - 2}, to leave a door to switch to.", "opens")
        if not (callable(self.host) or self.host in HOSTS):
            raise InputError(f"must be {listed(list(HOSTS), last='or')}, not {quoted(self.host)}.", "host")
        if self.bias is not None and self.host != "biased":
            raise InputError("only the biased host has one.", "bias")
        _habit(self), _car_odds(self)  # both check what they read


def _habit(show: Show) -> Habit | None:
    if callable(show.host):
        return None
    return (
        HOSTS[show.host] if show.bias is None else HOSTS[show.host]._replace(low=_chance(show.bias, "bias"))
    )


def _car_odds(show: Show) -> list[Fraction] | None:
    if show.prior is None:
        return None
    given = re.split(r"[\s,;]+", show.prior.strip()) if isinstance(show.prior, str) else show.prior
    odds = [_chance(share, "prior") for share in given]
    if len(odds) != show.doors:
        raise InputError(f"gives {len(odds)} chances, but there are {show.doors} doors.", "prior")
    if (total := sum(odds, Fraction(0))) != 1:
        raise InputError(f"adds up to {friendly_text(total)}, not 1. Fractions like 1/3 are exact.", "prior")
    return odds


def _chance(given: Number, name: str) -> Fraction:
    with about(name):
        if not 0 <= (chance := exact_share(given)) <= 1:
            raise InputError(f"{quoted(given)} is not a chance from 0 to 1.")
    return chance


class Stage:
    """A show at work: where the car goes, and what the host does about it."""

    def __init__(self, show: Show) -> None:
        if not isinstance(show, Show):
            raise InputError("must be a Show, such as Show(doors=10).", "show")
        self.show, self.habit, self.car_odds = show, _habit(show), _car_odds(show)
        self.doors = range(1, show.doors + 1)
        self.caller = Caller(show.host, self._legal) if callable(show.host) else None
        self._totals = list(accumulate(whole_weights(self.car_odds))) if self.car_odds else None

    def checked_pick(self, pick: int | None) -> int | None:
        if pick is not None and pick not in self.doors:
            raise InputError(f"there is no door {quoted(pick)[1:-1]}. Pick one from 1 to {self.show.doors}.")
        return pick

    def car_chance(self, door: int) -> Fraction:
        return self.car_odds[door - 1] if self.car_odds else Fraction(1, self.show.doors)

    def hide_car(self, source: random.Random) -> int:
        return draw(source, self._totals) + 1 if self._totals else source.choice(self.doors)

    def ways_to_open(self) -> int:
        """At most how many different sets of doors the host opens after one pick."""
        if self.habit and self.habit.low is not None:
            return 2 * self.show.opens + 2
        return math.comb(self.show.doors - 1, min(self.show.opens, self.show.doors - 1 - self.show.opens, 64))

    def opening_odds(self, car: int, pick: int) -> dict[Opened, Fraction]:
        if self.caller:
            return self._ask(self.caller.odds, car, pick)  # type: ignore[no-any-return]
        if not (allowed := self._allowed(car, pick)):
            return {(): Fraction(1)}
        assert self.habit
        opens, low = self.show.opens, self.habit.low
        if low is None or opens == len(allowed):
            return dict.fromkeys(combinations(allowed, opens), Fraction(1, math.comb(len(allowed), opens)))
        ends = {tuple(allowed[:opens]): low, tuple(allowed[-opens:]): 1 - low}
        return {opened: share for opened, share in ends.items() if share}

    def open(self, car: int, pick: int, source: random.Random) -> Opened:
        if self.caller:
            return self._ask(self.caller.sample, car, pick, source)  # type: ignore[no-any-return]
        assert self.habit
        allowed, opens, low = self._allowed(car, pick), self.show.opens, self.habit.low
        if low is None:
            return tuple(sorted(source.sample(allowed, opens))) if allowed else ()
        return tuple(
            allowed[:opens] if source.randrange(low.denominator) < low.numerator else allowed[-opens:]
        )

    def seeded(self, source: random.Random) -> AbstractContextManager[None]:
        return seeded(source, [self.show.host])

    def _allowed(self, car: int, pick: int) -> list[int]:
        assert self.habit
        if not (self.habit.offers_if_right if car == pick else self.habit.offers_if_wrong):
            return []
        return [door for door in self.doors if door != pick and (door != car or not self.habit.avoids_car)]

    def _ask(self, way: Callable[..., Any], car: int, pick: int, *first: object) -> Any:
        try:
            return way(*first, car, pick, self.show.doors)
        except SaddlepointError as error:
            raise error.within(f"the host, with the car at {car} and the pick at {pick}") from error.__cause__

    def _legal(self, result: Any, car: int, pick: int, doors: int) -> Opened:
        try:
            given = () if result is None else result if hasattr(result, "__iter__") else [result]
            opened = tuple(sorted(set(map(operator.index, given))))
        except TypeError:
            raise StrategyError(f"it returned {quoted(result)}. Return a door, several, or None.") from None
        if pick in opened or len(opened) > doors - 2 or not all(door in self.doors for door in opened):
            raise StrategyError(
                f"it opened {quoted(result)}. It must leave the pick and another door of 1 to {doors}."
            )
        return opened
