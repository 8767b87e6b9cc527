"""The win rate of each entry against each other one, estimated or at face value.

A pair's estimate is `(points + k * fitted) / (games + k)`, where `fitted` is the rate that the ratings give.
This is the mean of a beta posterior, whose prior counts for k games. The more that pairs depart from the
ratings, beyond chance, the smaller k is.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import betaln, expit

from saddlepoint.core.numbers import Ratio
from saddlepoint.exact.grid import Grid, Index
from saddlepoint.exact.limbs import Floats
from saddlepoint.rankings.matchups import Counts, Matchups, Sparse, block
from saddlepoint.rankings.ratings import DEVIATIONS, Ratings

_STEPS = 5000  # of a margin from 0 to 1, so that a win rate has four decimals
_NEWCOMER_SHARE = 1 / 4  # of the games of the busiest entry in its group
_PRIOR_GAMES = np.geomspace(1, 2**14, 29)
_USUAL_PRIOR_GAMES, _LOG_DOUBT = 30, 1.5  # a log-normal prior on k, which matters only with few pairs


@dataclass(frozen=True)
class WinRates:
    matchups: Matchups
    ratings: Ratings
    is_observed: bool
    """Whether each rate is taken at face value, and a pair that never met as even."""

    @property
    def is_estimated(self) -> bool:
        return bool(self.matchups.counts) and not self.is_observed

    @cached_property
    def prior_games(self) -> float:
        return _prior_games(self.matchups.evidence, self.ratings.strengths)

    @cached_property
    def newcomers(self) -> NDArray[np.bool_]:
        """Provisional entries that have played far less than others. Their luck must not decide the mix."""
        games, group_of = np.array(self.matchups.evidence.totals), self.matchups.group_of
        most = np.array([games[group].max() for group in self.matchups.groups])
        return np.asarray(self.matchups.provisional & (games < _NEWCOMER_SHARE * most[group_of]))

    def margins(self, rows: Index, columns: Index) -> Grid:
        """Each win rate less the opponent's, which is a part of a skew-symmetric game."""
        steps = np.rint(_STEPS * self._estimates(rows, columns)).astype(np.int64)
        if self.is_estimated:
            return Grid.reduced(steps, _STEPS)
        ratios, positions = self._face_values
        given = block(positions, rows, columns).astype(np.int64)
        used, places = np.unique(np.where(given, given + 2 * _STEPS, steps + _STEPS), return_inverse=True)
        return Grid.gathered([ratios[k] for k in used.tolist()], places.reshape(steps.shape))

    def are_linked(self, rows: Index, columns: Index) -> NDArray[np.bool_]:
        return np.asarray(self.matchups.group_of[rows, None] == self.matchups.group_of[columns])

    def _estimates(self, rows: Index, columns: Index) -> Floats:
        if self.is_observed:
            return np.zeros((len(rows), len(columns)))
        strengths = self.ratings.strengths - DEVIATIONS * self.ratings.errors * self.newcomers
        fitted = np.tanh((strengths[rows, None] - strengths[columns]) / 2) * self.are_linked(rows, columns)
        if not (counts := self.matchups.counts):
            return np.asarray(fitted)
        leads, games = block(counts.leads, rows, columns), block(counts.games, rows, columns)
        shrunk = (leads + self.prior_games * fitted) / (games + self.prior_games)
        return np.where(self.newcomers[rows, None] | self.newcomers[columns], fitted, shrunk)

    @cached_property
    def _face_values(self) -> tuple[list[Ratio], Sparse]:
        """Each rounded margin and then each observed one, and the place among the latter for each pair."""
        known: dict[Ratio, int] = {}
        places = [
            known.setdefault(
                (sign * (2 * rate.numerator - rate.denominator), rate.denominator), len(known) + 1
            )
            for sign in (1, -1)
            for rate in self.matchups.rates.values()
        ]
        (first, second), size = np.array(list(self.matchups.rates)).T, len(self.matchups.names)
        cells = np.array(places, float), (np.r_[first, second], np.r_[second, first])
        return [*((step, _STEPS) for step in range(-_STEPS, _STEPS + 1)), *known], csr_array(
            cells, (size, size)
        )


def _prior_games(counts: Counts, strengths: Floats) -> float:
    """The most likely k, by the beta-binomial likelihood. A pair that met once says nothing about it."""
    first, second, points, games = counts.pairs
    fitted = expit(strengths[first] - strengths[second]).clip(1e-9, 1 - 1e-9)
    fitted, points, games = fitted[games > 1], points[games > 1], games[games > 1]

    def log_posterior(k: float) -> float:
        won, lost = k * fitted, k * (1 - fitted)
        likelihood = (betaln(won + points, lost + games - points) - betaln(won, lost)).sum()
        return float(likelihood - (math.log(k / _USUAL_PRIOR_GAMES) / _LOG_DOUBT) ** 2 / 2)

    return float(max(_PRIOR_GAMES, key=log_posterior))
