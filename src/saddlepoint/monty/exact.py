"""Exact odds for staying and for switching."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from saddlepoint.monty.host import Host, Opened
from saddlepoint.monty.show import Show
from saddlepoint.runtime.isolation import isolated

_MOST_CASES = 200
_MOST_DOORS = 300


@dataclass(frozen=True)
class Case:
    """One thing that the player may see before deciding, with the odds that follow from it.

    Attributes:
        pick: The player's first pick.
        opened: The doors that the host opens, all of which show goats.
        chance: The probability of seeing this after that pick.
        stay: The probability that staying then wins.
        switch: The probability that switching to a random closed door then wins.

    Examples:
        >>> import saddlepoint as sp
        >>> case = sp.monty.odds(sp.monty.Show(host="crawl"), pick=1).cases[1]
        >>> print(case.opened, case.chance, case.switch)
        (3,) 1/3 1
    """

    pick: int
    opened: Opened
    chance: Fraction
    stay: Fraction
    switch: Fraction


@dataclass(frozen=True)
class Odds:
    """The exact odds of a show, as `odds` returns them.

    Attributes:
        offered: The probability that the host offers a switch with only goats showing.
        stay: The probability that staying wins, given such an offer. None if there is never one.
        switch: The same for switching.
        cases: A `Case` for each thing that the player may see. If there are many, it covers only one first
            pick, and if there are still too many it is empty.

    Examples:
        >>> import saddlepoint as sp
        >>> odds = sp.monty.odds(sp.monty.Show(host="forgetful"))
        >>> print(odds.offered, odds.stay, odds.switch)
        2/3 1/2 1/2
    """

    show: Show = field(repr=False)
    pick: int | None
    offered: Fraction
    stay: Fraction | None
    switch: Fraction | None
    cases: list[Case] = field(repr=False)


def odds(show: Show | None = None, *, pick: int | None = None) -> Odds:
    """Work out the exact odds of staying and of switching, by Bayes' rule.

    A player who switches takes one of the other closed doors at random.

    Args:
        show: The rules. The default is the classic show with three doors.
        pick: The player's first pick. By default every door is equally likely.

    Returns:
        The `Odds`, overall and for each thing that the player may see.

    Examples:
        >>> import saddlepoint as sp
        >>> odds = sp.monty.odds()
        >>> print(odds.stay, odds.switch)
        1/3 2/3
    """
    host = Host(show := show or Show())
    host.check_door(pick)
    picks = [pick] if pick else host.doors
    if rule := host.rule:
        right, others = right_at_first(host, pick), show.doors - 1
        goats_only = 1 if rule.avoids_car else Fraction(others - show.opens, others)
        stay, wrong = right * rule.offers_if_right, (1 - right) * rule.offers_if_wrong * goats_only
        offered, switch = stay + wrong, wrong / (others - show.opens)
        ways = host.ways_to_open() if show.doors <= _MOST_DOORS else _MOST_CASES + 1
        listed = [] if ways > _MOST_CASES else picks if ways * len(picks) <= 24 else picks[:1]
        cases = [case for first in listed for case in _cases(host, first)]
    else:
        assert host.caller
        with isolated([show.host]):
            cases = [case for first in picks for case in _cases(host, first)]
            host.caller.confirm()
        offered = sum((case.chance for case in cases), Fraction(0)) / len(picks)
        stay = sum((case.chance * case.stay for case in cases), Fraction(0)) / len(picks)
        switch = sum((case.chance * case.switch for case in cases), Fraction(0)) / len(picks)
    return Odds(
        show, pick, offered, stay / offered if offered else None, switch / offered if offered else None, cases
    )


def right_at_first(host: Host, pick: int | None) -> Fraction:
    return host.car_chance(pick) if pick else Fraction(1, host.show.doors)


def _cases(host: Host, pick: int) -> list[Case]:
    seen: dict[Opened, list[Fraction]] = defaultdict(lambda: [Fraction(0), Fraction(0)])
    for car in filter(host.car_chance, host.doors):
        for opened, share in host.opening_odds(car, pick).items():
            if opened and car not in opened:
                seen[opened][car != pick] += host.car_chance(car) * share
    return [
        Case(pick, opened, right + wrong, right / (right + wrong), wrong / (right + wrong) / closed)
        for opened, (right, wrong) in sorted(seen.items())
        if (closed := host.show.doors - 1 - len(opened))
    ]
