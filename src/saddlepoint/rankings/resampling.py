"""How much the mix could differ, given that results are samples.

Each resample draws the ratings from their posterior, and then every pair's chances of a win, a loss and a tie
from a Dirichlet distribution, whose prior is the one behind the estimates. For observed rates the prior is
one win and one loss, which gives Rubin's Bayesian bootstrap. The draws are continuous, and such a game almost
surely has only one equilibrium, which leaves the solver no choice that could favour an entry.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from saddlepoint.exact.grid import Index
from saddlepoint.exact.limbs import Floats
from saddlepoint.rankings.matchups import Pair, block
from saddlepoint.rankings.ratings import CONFIDENCE, DEVIATIONS
from saddlepoint.rankings.win_rates import WinRates
from saddlepoint.runtime.compiled import sparing_compilation
from saddlepoint.runtime.progress import report
from saddlepoint.runtime.randomness import stream
from saddlepoint.strategic.stack import Solutions

SolveMany = Callable[[Floats], Solutions]

CONTENDERS = 60
_REPLAYS = 5
_LEAST_SHARE = 1e-9  # anything smaller is rounding noise
_BATCH_CELLS = 2_000_000
_DEFAULT_SHARES, _DEFAULT_WORK = 500_000, 100 * 200**3  # a solve takes the cube of its entries
_UNCOMPILED_WORK = 2_000_000  # steps that take Python less time than a first compilation


def default_resamples(entries: int, in_mix: int) -> int:
    return min(max(min(_DEFAULT_SHARES // entries, _DEFAULT_WORK // in_mix**3) // 10 * 10, 20), 1000)


@dataclass(frozen=True)
class Resamples:
    rates: WinRates
    strengths: Floats
    """A row for each resample."""
    source: np.random.Generator

    @classmethod
    def drawn(cls, rates: WinRates, count: int, seed: int) -> "Resamples":
        source = np.random.default_rng(stream(seed, "rank").getrandbits(128))
        strengths = np.zeros((count, len(rates.matchups.names)))
        for group in rates.matchups.groups if rates.is_estimated else ():
            strengths[:, group] = rates.ratings.draws(group, count, source)
        return cls(rates, strengths, source)

    def intervals(self, entries: Index, mix: Floats) -> Floats:
        """For each of these entries, the ends of the interval on its win rate against the mix."""
        support = np.flatnonzero(mix)
        drawn = np.concatenate([margins @ mix[support] for margins in self._margins(entries, support)])
        return np.quantile((1 + drawn) / 2, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0).T

    def contest(self, group: Index, mix: Floats, solve_many: SolveMany) -> tuple[Floats, dict[Pair, float]]:
        """How often each entry of the group has a share, and what the best pairs to replay are worth.

        Only contenders take part: the entries in the mix, and those whose ratings could be highest,
        except for newcomers.
        """
        hopes = (self.rates.ratings.strengths + DEVIATIONS * self.rates.ratings.errors)[group]
        could_play = (mix[group] > 0) | ~self.rates.newcomers[group] | self.rates.is_observed
        size = min(max(CONTENDERS, 2 * int(np.count_nonzero(mix[group]))), int(could_play.sum()))
        places = np.sort(np.lexsort((-hopes, ~could_play, -mix[group]))[:size])
        entries, count, solved, moments = group[places], len(self.strengths), [], np.zeros((2, size, size))
        with sparing_compilation(count * size**2 * (size + 10) <= _UNCOMPILED_WORK):
            for drawn in self._margins(entries, entries):
                margins = np.triu(drawn) - np.triu(drawn).transpose(0, 2, 1)
                solved.append(solve_many(margins).first)
                moments += np.array([margins.sum(axis=0), (margins**2).sum(axis=0)]) / count
        shares, in_play = np.concatenate(solved), np.zeros(len(group))
        in_play[places] = (shares > _LEAST_SHARE).mean(axis=0)
        # A pair's rate enters one entry's rate against the mix with the other's share as its weight. One more
        # game is expected to remove the part of its variance that a regression on the result would.
        weight, variance = np.outer(in_play[places], (shares**2).mean(axis=0)), moments[1] - moments[0] ** 2
        worth = np.triu((weight + weight.T) * variance**2 / np.maximum(1 - moments[0] ** 2, 1e-9), 1)
        best = (divmod(k, size) for k in np.argsort(-worth, axis=None, kind="stable")[:_REPLAYS].tolist())
        return in_play, {(int(entries[i]), int(entries[j])): worth[i, j] for i, j in best if worth[i, j] > 0}

    def _margins(self, rows: Index, columns: Index) -> Iterator[Floats]:
        """Batches of resampled tables of each row's win rate against each column, less the opposite rate."""
        rates, counts = self.rates, self.rates.matchups.evidence
        wins, ties = block(counts.wins, rows, columns), block(counts.ties, rows, columns)
        losses = wins - block(counts.leads, rows, columns)
        prior = rates.prior_games if rates.is_estimated else 2
        is_open = (rows[:, None] != columns) & (rates.are_linked(rows, columns) | rates.is_observed)
        step = max(_BATCH_CELLS // wins.size, 1)
        for start in range(0, len(self.strengths), step):
            report(f"resample {start:,} of {len(self.strengths):,}")
            strengths = self.strengths[start : start + step]
            fitted = expit(strengths[:, rows, None] - strengths[:, None, columns])
            shapes = wins + prior * fitted, np.maximum(losses, 0) + prior * (1 - fitted), ties
            won, lost, tied = (self.source.standard_gamma(shape, fitted.shape) for shape in shapes)
            yield is_open * (won - lost) / (won + lost + tied)


def best_replays(worth: dict[Pair, float]) -> list[Pair]:
    return sorted(worth, key=lambda pair: -worth[pair])[:_REPLAYS]
