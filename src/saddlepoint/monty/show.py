"""The rules of a show: its doors, where the car may be, and how the host behaves."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError, error_context
from saddlepoint.core.number_text import friendly_text
from saddlepoint.core.numbers import exact_share
from saddlepoint.core.strategy import labelled
from saddlepoint.core.text import counted, listed, quoted

Number: TypeAlias = int | float | Fraction | str


class HostRule(NamedTuple):
    """A built-in host. `low` is his chance of the lowest doors rather than the highest, or None for any."""

    story: str
    low: Fraction | None = None
    avoids_car: bool = True
    offers_if_right: bool = True
    offers_if_wrong: bool = True


HOSTS = {
    "standard": HostRule("never shows the car, and otherwise chooses at random"),
    "crawl": HostRule("never shows the car, and opens the lowest door that he may", low=Fraction(1)),
    "biased": HostRule(
        "never shows the car, and leans toward the lowest door that he may open", low=Fraction(3, 4)
    ),
    "forgetful": HostRule("has forgotten where the car is, and may show it", avoids_car=False),
    "devilish": HostRule("offers a switch only when you hold the car", offers_if_wrong=False),
    "angelic": HostRule("offers a switch only when you hold a goat", offers_if_right=False),
}


@dataclass(frozen=True)
class Show:
    """The rules of a Monty Hall show. Doors count from 1.

    Args:
        doors: The number of doors, at least 3.
        opens: How many doors a built-in host opens.
        host: "standard", "crawl", "biased", "forgetful", "devilish" or "angelic", or a function of
            `(car, pick, doors)`. It returns the door or doors to open, None for no offer, or a dict of
            weights over those. It may call `guess`.
        bias: The probability that the biased host opens the lowest doors that he may. The default is 3/4.
        prior: The probability that the car is behind each door. By default they are equal.

    Examples:
        >>> import saddlepoint as sp
        >>> print(sp.monty.odds(sp.monty.Show(doors=100, opens=98)).switch)
        99/100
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
            allowed = f"from 1 to {self.doors - 2}" if self.doors > 3 else "1 when there are 3 doors"
            raise InputError(f"must be {allowed}, to leave a door to switch to.", "opens")
        if not (callable(self.host) or self.host in HOSTS):
            raise InputError(f"must be {listed(list(HOSTS), last='or')}, not {quoted(self.host)}.", "host")
        if self.bias is not None and self.host != "biased":
            raise InputError("only the biased host takes a bias.", "bias")
        rule_of(self), car_odds_of(self)  # both check what they read


def rule_of(show: Show) -> HostRule | None:
    if callable(show.host):
        return None
    return (
        HOSTS[show.host] if show.bias is None else HOSTS[show.host]._replace(low=_chance(show.bias, "bias"))
    )


def car_odds_of(show: Show) -> list[Fraction] | None:
    if show.prior is None:
        return None
    with error_context("prior"):
        given = (
            re.split(r"[\s,;]+", show.prior.strip()) if isinstance(show.prior, str) else labelled(show.prior)
        )
        if isinstance(given, Mapping) or not isinstance(given, Iterable):
            raise InputError("must be a list or a text, with a chance for each door in order.")
    odds = [_chance(share, "prior") for share in given]
    if len(odds) != show.doors:
        raise InputError(f"gives {counted(len(odds), 'chance')}, but there are {show.doors} doors.", "prior")
    if (total := sum(odds, Fraction(0))) != 1:
        raise InputError(f"adds up to {friendly_text(total)}, not 1. Fractions like 1/3 are exact.", "prior")
    return odds


def _chance(given: Number, name: str) -> Fraction:
    with error_context(name):
        if not 0 <= (chance := exact_share(given)) <= 1:
            raise InputError(f"{quoted(given)} is not a chance from 0 to 1.")
    return chance
