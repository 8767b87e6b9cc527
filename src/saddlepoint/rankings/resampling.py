"""How much the ranking could differ, given that results are samples.

Each resample draws every pair's chances of a win, a loss and a tie from a Dirichlet distribution: Rubin's
Bayesian bootstrap, with one more win and one more loss as a prior. So a pair that went 1-0 is not certain,
and one that never met can go either way. The draws are continuous, and such a game almost surely has only one
equilibrium, which leaves the solver no choice that could favour an entry.
"""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from saddlepoint.core.limbs import Floats
from saddlepoint.core.progress import report
from saddlepoint.rankings.matchups import Counts, Pair
from saddlepoint.runtime.compiled import sparing_compilation
from saddlepoint.runtime.randomness import stream
from saddlepoint.strategic.stack import Solutions

SolveMany = Callable[[Floats], Solutions]

CONFIDENCE = 0.95
REPLAYS = 5
_LEAST_SHARE = 1e-9  # anything smaller is rounding noise
_BATCH_CELLS = 2_000_000
_DEFAULT_WORK = 100 * 200**3  # a solve takes time in proportion to the cube of the entries
_UNCOMPILED_WORK = 2_000_000  # steps that take Python less time than a first compilation


@dataclass(frozen=True)
class Spread:
    in_play: Floats
    intervals: Floats
    """For each entry, the ends of the interval on its win rate against the given mix."""
    replays: list[Pair]


def default_resamples(entries: int) -> int:
    return min(max(_DEFAULT_WORK // entries**3 // 10 * 10, 20), 1000)


def resample(
    counts: Counts, copies: list[list[int]], mix: Floats, resamples: int, seed: int, solve_many: SolveMany
) -> Spread:
    size, source = len(mix), np.random.default_rng(stream(seed, "rank").getrandbits(128))
    shares, rates = np.empty((resamples, size)), np.empty((resamples, size))
    step = max(_BATCH_CELLS // size**2, 1)
    with sparing_compilation(resamples * size**2 * (size + 10) <= _UNCOMPILED_WORK):
        for start in range(0, resamples, step):
            report(f"resample {start:,} of {resamples:,}")
            margins = _drawn(counts, min(step, resamples - start), source)
            shares[start : start + step] = solve_many(margins).first
            rates[start : start + step] = (1 + margins @ mix) / 2
    in_play, squares = (shares > _LEAST_SHARE).mean(axis=0), (shares**2).mean(axis=0)
    intervals = np.quantile(rates, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0).T
    for group in _alike(counts, copies):  # only the luck of the draws could tell these apart
        for figures in (in_play, squares, intervals):
            figures[group] = figures[group].mean(axis=0)
    return Spread(in_play, intervals, _replays(counts, in_play, squares))


def field_interval(counts: Counts, entry: int, field: Floats) -> tuple[float, float]:
    """A normal approximation to the interval on an entry's win rate against the field's shares."""
    means, variances = (moment[entry] for moment in _moments(counts))
    variances[entry] = 0  # an entry is even with itself
    middle = float(1 + means @ field) / 2
    reach = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * float(variances @ field**2) ** 0.5 / 2
    return max(middle - reach, 0), min(middle + reach, 1)


def _moments(counts: Counts) -> tuple[Floats, Floats]:
    """The mean and the variance of each pair's drawn margin."""
    wins, losses, total = counts.wins + 1, counts.wins.T + 1, counts.games + 2
    means = (wins - losses) / total
    return means, ((wins + losses) / total - means**2) / (total + 1)


def _drawn(counts: Counts, resamples: int, source: np.random.Generator) -> Floats:
    rows, columns = np.triu_indices(len(counts.wins), 1)
    wins, losses, ties = (
        source.standard_gamma(shape[rows, columns], (resamples, len(rows)))
        for shape in (counts.wins + 1, counts.wins.T + 1, counts.ties)
    )
    margins = np.zeros((resamples, *counts.wins.shape))
    margins[:, rows, columns] = (wins - losses) / (wins + losses + ties)
    return margins - margins.transpose(0, 2, 1)


def _alike(counts: Counts, copies: list[list[int]]) -> list[list[int]]:
    """Copies that have also played each other entry equally often."""
    groups: dict[tuple[int, bytes], list[int]] = {}
    games = counts.games
    for group in copies:
        for entry in group:
            groups.setdefault((group[0], np.delete(games[entry], group).tobytes()), []).append(entry)
    return [group for group in groups.values() if len(group) > 1]


def _replays(counts: Counts, in_play: Floats, squares: Floats) -> list[Pair]:
    """The pairs for which one more game would most narrow the win rates of the entries in play.

    A pair's win rate enters one entry's rate against the mix with the other's share as its weight. One more
    game is expected to remove one part in `total + 1` of its variance.
    """
    variance, total = _moments(counts)[1], counts.games + 2
    weight = np.outer(in_play, squares)
    worth = np.triu((weight + weight.T) * variance / (total + 1), 1)
    best = np.argsort(-worth, axis=None, kind="stable")[:REPLAYS].tolist()
    return [divmod(cell, len(worth)) for cell in best if worth.flat[cell] > 0]
