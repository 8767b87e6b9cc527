"""From matchups to a ranking."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from saddlepoint.core import limits
from saddlepoint.core.game import Displayed
from saddlepoint.core.numbers import fraction, whole_weights
from saddlepoint.exact.grid import Index
from saddlepoint.rankings.cycles import find_cycles
from saddlepoint.rankings.lottery import maximal_lottery
from saddlepoint.rankings.matchups import EVEN, Matchups, Pair
from saddlepoint.rankings.proof import proved_lottery, rates_against
from saddlepoint.rankings.ratings import DEVIATIONS, elo, fit_ratings
from saddlepoint.rankings.resampling import Resamples, SolveMany, best_replays, default_resamples
from saddlepoint.rankings.win_rates import WinRates

_MOST_FOR_UNPLAYED, _MOST_GROUPS_IN_MIX = 1000, 20


@dataclass(frozen=True, kw_only=True)
class Entry:
    name: str
    share: Fraction
    against_equilibrium: Fraction
    against_field: Fraction | None = None
    in_play: float | None = None
    interval: tuple[float, float] | None = None
    place: int
    group: int
    rating: float
    rating_interval: tuple[float, float] | None = None
    games: float | None = None
    wins: float | None = None
    losses: float | None = None
    ties: float | None = None
    provisional: bool


@dataclass(frozen=True)
class Ranking(Displayed):
    """A leaderboard, and the mix of its entries that no entry beats.

    Attributes:
        entries: The entries by rating, with the provisional ones last. Each has a `name`, a `group` of the
            entries that results link it to, and its `place` there. Its `rating` is on the Elo scale, with a
            95% `rating_interval`. It has `games`, `wins`, `losses` and `ties`, and is `provisional` with
            fewer than 10 games. Its `share` of the mix and its win rates `against_equilibrium` and
            `against_field` are Fractions. `in_play` is the fraction of resamples in which it has a share,
            and `interval` is a 95% interval on `against_equilibrium`. A figure is None without the counts,
            the field or the resamples that it needs.
        unique: Whether no other mix is an equilibrium.
        cycles: Lists of names, in which each beats the next and the last beats the first, beyond chance.
        replays: The pairs most worth playing again, best first.
        resamples: How many resamples were solved.
        seed: The seed that repeats them, or None if there were none.

    Examples:
        >>> import saddlepoint as sp
        >>> ranking = sp.rank([("winner", "loser"), ("Ash", "Birch"), ("Birch", "Cedar")], resamples=0)
        >>> ranking.entries[0].name, ranking.unplayed
        ('Ash', [('Ash', 'Cedar')])
    """

    entries: list[Entry]
    unique: bool
    cycles: list[list[str]]
    replays: list[tuple[str, str]]
    resamples: int
    seed: int | None
    win_rates: WinRates = field(repr=False, compare=False)
    field_interval: tuple[float, float] | None = field(repr=False)
    """On the win rate of the first entry that is best against the field."""

    @property
    def matchups(self) -> Matchups:
        return self.win_rates.matchups

    @cached_property
    def unplayed(self) -> list[tuple[str, str]] | None:
        """The pairs of names that never met. With more than 1,000 entries it is None."""
        names, met = self.matchups.names, self.matchups.rates
        if len(names) > _MOST_FOR_UNPLAYED:
            return None
        return [(names[i], names[j]) for i, j in combinations(range(len(names)), 2) if (i, j) not in met]


def ranked(
    matchups: Matchups, is_observed: bool, resamples: int | None, seed: int, solve_many: SolveMany
) -> Ranking:
    names, everyone = matchups.names, np.arange(len(matchups.names))
    limits.RESAMPLED_SHARES.check((resamples or 0) * len(names), "the number of resamples times entries")
    rates = WinRates(matchups, fit_ratings(matchups.evidence, matchups.groups), is_observed)
    groups = [everyone] if is_observed else _leading_groups(matchups)
    shares, against, unique = _proved_mix(rates, groups)
    figures: dict[str, list[Any]] = {"name": list(names), "share": shares, "against_equilibrium": against}
    figures |= _leaderboard(rates)
    if opponents := [entry for entry, weight in enumerate(matchups.field) if weight]:
        limits.CANDIDATES.check(len(opponents), "the field")
        weights = whole_weights(matchups.field[entry] for entry in opponents)
        figures["against_field"] = rates_against(rates.margins(everyone, np.array(opponents)), weights)
    order = _order(figures, is_observed)

    mix, worth, field_interval = np.array(shares, float), dict[Pair, float](), None
    if resamples is None:
        resamples = default_resamples(len(names), max(int(np.count_nonzero(mix[group])) for group in groups))
    if resamples := resamples * bool(matchups.counts):
        drawn, in_play = Resamples.drawn(rates, resamples, seed), np.zeros(len(names))
        for group in groups:
            in_play[group], replays = drawn.contest(group, mix, solve_many)
            worth |= replays
        figures["in_play"] = in_play.tolist()
        figures["interval"] = list(map(_holding, drawn.intervals(everyone, mix).tolist(), against))
        if opponents:
            best, total = max(order, key=figures["against_field"].__getitem__), sum(matchups.field)
            ends = drawn.intervals(np.array([best]), np.array([float(one / total) for one in matchups.field]))
            field_interval = _holding(ends[0].tolist(), figures["against_field"][best])
    return Ranking(
        [Entry(**{key: column[entry] for key, column in figures.items()}) for entry in order],
        unique,
        [[names[entry] for entry in cycle] for cycle in find_cycles(matchups, rates.ratings.strengths)],
        [(names[i], names[j]) for i, j in best_replays(worth)],
        resamples,
        seed if resamples else None,
        rates,
        field_interval,
    )


def _leading_groups(matchups: Matchups) -> list[Index]:
    """Those with at least half the games of the largest, so that a few stray matches get no share."""
    games = np.bincount(matchups.group_of, matchups.evidence.totals)
    return matchups.groups[: min(int(np.count_nonzero(2 * games >= games[0])), _MOST_GROUPS_IN_MIX)]


def _proved_mix(rates: WinRates, groups: list[Index]) -> tuple[list[Fraction], list[Fraction], bool]:
    """Shares, win rates against them, and uniqueness. Groups are even with each other, and share equally."""
    size = len(rates.matchups.names)
    shares, against = [Fraction(0)] * size, [EVEN] * size
    for group in groups:
        weights = maximal_lottery(rates, group)
        (own, unique), total = proved_lottery(rates.margins, group, weights), sum(weights) * len(groups)
        for entry, weight, rate in zip(group.tolist(), weights, own, strict=True):
            shares[entry], against[entry] = fraction(weight, total), EVEN + (rate - EVEN) / len(groups)
    return shares, against, unique and len(groups[0]) == size


def _leaderboard(rates: WinRates) -> dict[str, list[Any]]:
    matchups, ratings = rates.matchups, rates.ratings
    figures: dict[str, list[Any]] = {
        "group": (matchups.group_of + 1).tolist(),
        "rating": list(map(elo, ratings.strengths)),
        "provisional": matchups.provisional.tolist(),
    }
    if counts := matchups.counts:
        ends = (map(elo, ratings.strengths + sign * DEVIATIONS * ratings.errors) for sign in (-1, 1))
        figures["rating_interval"] = list(zip(*ends, strict=True))
        tallies = {"games": counts.games, "wins": counts.wins, "losses": counts.wins, "ties": counts.ties}
        for key, tally in tallies.items():
            numbers = np.asarray(tally.sum(axis=0 if key == "losses" else 1)).round(2).tolist()
            figures[key] = [int(number) if number.is_integer() else number for number in numbers]
    return figures


def _order(figures: dict[str, list[Any]], is_observed: bool) -> list[int]:
    """The entries, best first. This adds their places in their groups, which level entries share."""
    if is_observed:
        keys = [(-a, -b) for a, b in zip(figures["share"], figures["against_equilibrium"], strict=True)]
    else:
        keys = [(a, -b) for a, b in zip(figures["provisional"], figures["rating"], strict=True)]
    order = sorted(range(len(keys)), key=keys.__getitem__)
    ahead, places = dict[int, int](), dict[object, int]()
    for entry in order:
        group = figures["group"][entry]
        ahead[group] = ahead.get(group, 0) + 1
        places.setdefault((group, keys[entry]), ahead[group])
    figures["place"] = [places[one] for one in zip(figures["group"], keys, strict=True)]
    return order


def _holding(ends: list[float], rate: Fraction) -> tuple[float, float]:
    """A prior can pull a whole interval off a rate such as 0%, so the interval is extended to it."""
    return min(ends[0], float(rate)), max(ends[1], float(rate))
