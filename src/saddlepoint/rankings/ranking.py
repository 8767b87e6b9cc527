"""From matchups to a ranking."""

from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from saddlepoint.core.display import Displayed
from saddlepoint.core.numbers import fraction, whole_weights
from saddlepoint.rankings.lottery import maximal_lottery
from saddlepoint.rankings.matchups import Matchups, Pair
from saddlepoint.rankings.proof import is_unique, proved_rates, win_rates
from saddlepoint.rankings.resampling import SolveMany, resample


@dataclass(frozen=True)
class Entry:
    name: str
    share: Fraction
    against_equilibrium: Fraction
    against_field: Fraction | None
    in_play: float | None
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class Ranking(Displayed):
    """Entries, ranked by the mix of them that no entry beats.

    Attributes:
        entries: The entries, best first. Each has a `name`, its `share` of the equilibrium mix, and its win
            rates `against_equilibrium` and `against_field`, as Fractions. `in_play` is the fraction of
            resamples in which it has a share, and `interval` is a 95% interval on `against_equilibrium`.
            A figure is None without the field or the resamples that it needs.
        unique: Whether no other mix is an equilibrium.
        unplayed: The pairs of names that never met, and were taken as even.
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
    unplayed: list[tuple[str, str]] = field(repr=False)
    replays: list[tuple[str, str]]
    resamples: int
    seed: int | None
    matchups: Matchups = field(repr=False, compare=False)


def ranked(matchups: Matchups, resamples: int, seed: int, solve_many: SolveMany) -> Ranking:
    names, weights = matchups.names, maximal_lottery(matchups)
    rates, total = proved_rates(matchups.margins, weights), sum(weights)
    against = win_rates(matchups.margins, whole_weights(matchups.field)) if matchups.field else None
    spread = None
    if matchups.counts and resamples:
        mix = np.array([weight / total for weight in weights])
        spread = resample(matchups.counts, matchups.copies, mix, resamples, seed, solve_many)

    def entry(i: int) -> Entry:
        in_play = interval = None
        if spread:  # the prior can pull a whole interval off a rate such as 0%, so the interval is extended
            ends = [*spread.intervals[i].tolist(), float(rates[i])]
            in_play, interval = float(spread.in_play[i]), (min(ends), max(ends))
        share = fraction(weights[i], total)
        return Entry(names[i], share, rates[i], against[i] if against else None, in_play, interval)

    def named(pairs: list[Pair]) -> list[tuple[str, str]]:
        return [(names[i], names[j]) for i, j in pairs]

    order = sorted(range(len(names)), key=lambda i: (-weights[i], -float(rates[i]), -rates[i]))
    return Ranking(
        list(map(entry, order)),
        is_unique(matchups.margins, weights, rates),
        named(matchups.unplayed),
        named(spread.replays) if spread else [],
        resamples if spread else 0,
        seed if spread else None,
        matchups,
    )
