"""Simulating many games, a batch at a time. Each game hides a car, opens doors and makes a last pick.

A win rate's interval is from Wilson, "Probable Inference, the Law of Succession, and Statistical
Inference" (1927). Two rates are compared by the hybrid score method of Newcombe, "Interval Estimation for
the Difference Between Independent Proportions: Comparison of Eleven Methods" (1998).
"""

import math
import random
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core import limits
from saddlepoint.core.errors import NotExactError
from saddlepoint.monty.exact import Odds, odds
from saddlepoint.monty.host import Host
from saddlepoint.monty.show import HostRule, Show
from saddlepoint.runtime.progress import report
from saddlepoint.runtime.randomness import chosen_seed, seeded, stream

Doors: TypeAlias = NDArray[Any]
"""One door for each game of a batch, counted from 0."""
Flags: TypeAlias = NDArray[np.bool_]

Z = 1.959964  # the normal quantile for 95%
_BATCH = 1 << 16
_CHECKPOINTS = 240


@dataclass(frozen=True)
class Run:
    """The games of an experiment that were played with one strategy.

    Attributes:
        games: The number of games played.
        offered: The number in which the host offered a switch with only goats showing.
        won: How many of those the player won.
        interval: Wilson's 95% confidence interval for the probability of winning, given an offer.

    Examples:
        >>> import saddlepoint as sp
        >>> run = sp.monty.experiment(100, sp.monty.Show(host="angelic"), seed=1).switch
        >>> run.games, run.won == run.offered
        (100, True)
    """

    games: int
    offered: int
    won: int
    trace: list[tuple[int, int, int]] = field(repr=False)
    """The same three counts along the way, ever further apart."""

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the chance to win."""
        spread = Z * math.sqrt(self.won * (self.offered - self.won) / max(self.offered, 1) + Z**2 / 4)
        low, high = ((self.won + Z**2 / 2 + side * spread) / (self.offered + Z**2) for side in (-1, 1))
        return max(low, 0.0), min(high, 1.0)


@dataclass(frozen=True)
class Experiment:
    """Simulated games of staying and of switching, as `experiment` returns them.

    Attributes:
        stay: The `Run` of games in which the player stayed.
        switch: The `Run` of games in which the player switched.
        decisive: Whether the two win rates differ at 95% confidence.
        odds: The exact `Odds`, or None for a host function that can only be sampled.
        seed: The seed that repeats the experiment.

    Examples:
        >>> import saddlepoint as sp
        >>> result = sp.monty.experiment(1000, seed=1)
        >>> print(result.decisive, result.odds.switch)
        True 2/3
    """

    stay: Run
    switch: Run
    seed: int
    odds: Odds | None
    show: Show = field(repr=False)

    @property
    def decisive(self) -> bool:
        """Whether Newcombe's 95% interval for the difference of the win rates leaves out zero."""
        if not (self.stay.offered and self.switch.offered):
            return False
        worse, better = sorted((self.stay, self.switch), key=lambda run: run.won / run.offered)
        low, high = worse.won / worse.offered, better.won / better.offered
        return high - low > math.hypot(high - better.interval[0], worse.interval[1] - low)


def experiment(
    games: int, show: Show | None = None, *, pick: int | None = None, seed: int | None = None
) -> Experiment:
    """Simulate games in which the player stays, and as many in which the player switches.

    Args:
        games: The number of games for each of the two strategies.
        show: The rules. The default is the classic show with three doors.
        pick: The player's first pick. By default every door is equally likely.
        seed: Makes the random choices repeatable. By default a fresh seed is drawn.

    Returns:
        The `Experiment`, with both strategies' results.

    Examples:
        >>> import saddlepoint as sp
        >>> result = sp.monty.experiment(1000, seed=1)
        >>> result.switch.won > result.stay.won
        True
    """
    host, seed = Host(show or Show()), chosen_seed(seed)
    try:
        exact = odds(show, pick=pick)
    except NotExactError:
        exact = None
    stay, switch = (_run(host, limits.game_count(games), pick, switches, seed) for switches in (False, True))
    return Experiment(stay, switch, seed, exact, host.show)


def _run(host: Host, games: int, pick: int | None, switches: bool, seed: int) -> Run:
    source = stream(seed, "monty", switches)
    generator = np.random.default_rng(source.getrandbits(128))
    size = _BATCH if host.show.opens == 1 else max(4 * _BATCH // host.show.doors, 1)
    checkpoints = np.unique(np.geomspace(1, games, _CHECKPOINTS).round().astype(np.int64)).tolist()
    played = offered = won = 0
    trace = []
    while played < games:
        count = min(size, games - played)
        if host.rule:
            offers, wins = _play_batch(host, host.rule, count, pick, switches, generator)
        else:
            with seeded(source, [host.show.host]):
                offers, wins = np.array([_play_one(host, pick, switches, source) for _ in range(count)]).T
        while checkpoints and checkpoints[0] <= played + count:
            upto = checkpoints.pop(0) - played
            trace.append((played + upto, offered + _count(offers[:upto]), won + _count(wins[:upto])))
        played, offered, won = played + count, offered + _count(offers), won + _count(wins)
        report(f"{'switching' if switches else 'staying'}, {played:,} of {games:,} games")
    return Run(games, offered, won, trace)


def _count(flags: Flags) -> int:
    return int(np.count_nonzero(flags))


def _play_one(host: Host, pick: int | None, switches: bool, source: random.Random) -> tuple[bool, bool]:
    car, held = host.hide_car(source), pick or source.choice(host.doors)
    opened = host.open(car, held, source)
    if not opened or car in opened:
        return False, False
    if switches:
        held = source.choice([door for door in host.doors if door != held and door not in opened])
    return True, held == car


def _play_batch(
    host: Host, rule: HostRule, count: int, pick: int | None, switches: bool, generator: np.random.Generator
) -> tuple[Flags, Flags]:
    doors = host.show.doors
    kind = np.min_scalar_type(doors)
    if host.car_odds:
        car = generator.choice(doors, count, p=[float(share) for share in host.car_odds]).astype(kind)
    else:
        car = generator.integers(doors, size=count, dtype=kind)
    held = np.full(count, pick - 1, kind) if pick else generator.integers(doors, size=count, dtype=kind)
    opening = _open_one if host.show.opens == 1 else _open_several
    shows_car, other = opening(host.show, rule, car, held, generator)
    right = car == held
    offered = (right & rule.offers_if_right | ~right & rule.offers_if_wrong) & ~shows_car
    return offered, offered & (car == other if switches else right)


def _open_one(
    show: Show, rule: HostRule, car: Doors, held: Doors, generator: np.random.Generator
) -> tuple[Flags, Doors]:
    """Whether the car was shown, and the closed door that a switcher would take."""

    def below(bound: int) -> Doors:
        return generator.integers(bound, size=len(car), dtype=car.dtype)

    barred = car if rule.avoids_car else held
    two_barred = barred != held
    if rule.low is None:
        rank = below(show.doors - 2) * two_barred + below(show.doors - 1) * ~two_barred
    else:
        rank = (show.doors - 2 - two_barred.astype(car.dtype)) * (
            generator.random(len(car)) >= float(rule.low)
        )
    opened = _skipping(rank, held, barred)
    return opened == car, _skipping(below(show.doors - 2), held, opened)


def _skipping(rank: Doors, first: Doors, second: Doors) -> Doors:
    """The door of this rank among those that are neither `first` nor `second`."""
    door = rank + (rank >= np.minimum(first, second))
    return door + ((door >= np.maximum(first, second)) & (first != second))  # type: ignore[no-any-return]


def _open_several(
    show: Show, rule: HostRule, car: Doors, held: Doors, generator: np.random.Generator
) -> tuple[Flags, Doors]:
    games, shape = np.arange(len(car)), (len(car), show.doors)
    order: NDArray[Any]
    if rule.low is None:
        order = generator.random(shape)
    else:
        order = np.outer(
            np.where(generator.random(len(car)) < float(rule.low), 1.0, -1.0), np.arange(show.doors)
        )
    order[games, held] = order[games, car if rule.avoids_car else held] = np.inf
    closed = np.argpartition(order, show.opens, axis=1)[:, show.opens :]
    others = closed[closed != held[:, None]].reshape(len(car), -1)
    taken = generator.integers(others.shape[1], size=len(car))
    return (closed != car[:, None]).all(axis=1), others[games, taken]
