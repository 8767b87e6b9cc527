"""A show at work: where the car goes, and what the host does about it."""

import math
import operator
import random
from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate, combinations
from typing import Any, TypeAlias

from saddlepoint.core.errors import InputError, SaddlepointError, StrategyError
from saddlepoint.core.numbers import whole_weights
from saddlepoint.core.text import quoted
from saddlepoint.monty.show import Show, car_odds_of, rule_of
from saddlepoint.runtime.calling import Caller
from saddlepoint.runtime.randomness import draw

Opened: TypeAlias = tuple[int, ...]
"""The doors that the host opens, in order. None are opened when he makes no offer."""


class Host:
    def __init__(self, show: Show) -> None:
        if not isinstance(show, Show):
            raise InputError("must be a Show, such as Show(doors=10).", "show")
        self.show, self.rule, self.car_odds = show, rule_of(show), car_odds_of(show)
        self.doors = range(1, show.doors + 1)
        self.caller = Caller(show.host, self._legal) if callable(show.host) else None
        self._totals = list(accumulate(whole_weights(self.car_odds))) if self.car_odds else None

    def check_door(self, door: int | None) -> None:
        if door is not None and door not in self.doors:
            raise InputError(f"there is no door {quoted(door)[1:-1]}. Pick one from 1 to {self.show.doors}.")

    def car_chance(self, door: int) -> Fraction:
        return self.car_odds[door - 1] if self.car_odds else Fraction(1, self.show.doors)

    def hide_car(self, source: random.Random) -> int:
        return draw(source, self._totals) + 1 if self._totals else source.choice(self.doors)

    def ways_to_open(self) -> int:
        """At most how many different sets of doors the host opens after one pick."""
        if self.rule and self.rule.low is not None:
            return 2 * self.show.opens + 2
        return math.comb(self.show.doors - 1, min(self.show.opens, self.show.doors - 1 - self.show.opens, 64))

    def opening_odds(self, car: int, pick: int) -> dict[Opened, Fraction]:
        if self.caller:
            return self._ask(self.caller.odds, car, pick)  # type: ignore[no-any-return]
        if not (allowed := self._allowed(car, pick)):
            return {(): Fraction(1)}
        assert self.rule
        opens, low = self.show.opens, self.rule.low
        if low is None or opens == len(allowed):
            return dict.fromkeys(combinations(allowed, opens), Fraction(1, math.comb(len(allowed), opens)))
        ends = {tuple(allowed[:opens]): low, tuple(allowed[-opens:]): 1 - low}
        return {opened: share for opened, share in ends.items() if share}

    def open(self, car: int, pick: int, source: random.Random) -> Opened:
        if self.caller:
            return self._ask(self.caller.sample, car, pick, source)  # type: ignore[no-any-return]
        assert self.rule
        allowed, opens, low = self._allowed(car, pick), self.show.opens, self.rule.low
        if low is None:
            return tuple(sorted(source.sample(allowed, opens))) if allowed else ()
        return tuple(
            allowed[:opens] if source.randrange(low.denominator) < low.numerator else allowed[-opens:]
        )

    def _allowed(self, car: int, pick: int) -> list[int]:
        assert self.rule
        if not (self.rule.offers_if_right if car == pick else self.rule.offers_if_wrong):
            return []
        return [door for door in self.doors if door != pick and (door != car or not self.rule.avoids_car)]

    def _ask(self, method: Callable[..., Any], car: int, pick: int, *first: object) -> Any:
        try:
            return method(*first, car, pick, self.show.doors)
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
                f"it opened {quoted(result)}. It must open only doors from 1 to {doors}, "
                "and leave the pick and one other door closed."
            )
        return opened
