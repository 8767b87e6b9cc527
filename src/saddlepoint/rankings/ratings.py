"""Bradley-Terry ratings under a normal prior whose spread is fitted to the results.

An entry's strength is in log odds: i beats j with the chance `expit(strength[i] - strength[j])`. The prior
keeps an unbeaten or winless entry finite, and gives each group the mean 0. Uncertainty is by Laplace's
approximation, and the spread maximises that approximation's marginal likelihood by MacKay's (1992) update.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from scipy.sparse import csr_array, diags_array, triu
from scipy.sparse.linalg import cg
from scipy.special import expit, log_expit

from saddlepoint.exact.grid import Index
from saddlepoint.exact.limbs import Floats
from saddlepoint.rankings.matchups import Counts, Sparse
from saddlepoint.runtime.progress import report

CONFIDENCE = 0.95
DEVIATIONS = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

_ELO_MEAN, _ELO_SCALE = 1500, 400 / math.log(10)
_USUAL_SPREAD = 0.7  # about 120 Elo points. It weighs as one entry, so that a few games cannot give 0
_MOST_DENSE = 1200  # a larger group's variances are estimated from draws, in place of an inverse
_DRAWS_FOR_SPREAD, _DRAWS_FOR_INTERVALS = 4, 64
_MOST_STEPS = 100


def elo(strength: float) -> float:
    return round(_ELO_MEAN + _ELO_SCALE * float(strength), 1)


@dataclass(frozen=True)
class Ratings:
    strengths: Floats
    errors: Floats
    """The standard error of each strength, relative to the mean of its group."""
    spread: float
    """The prior's standard deviation."""
    curvature: Sparse
    """The Hessian of the negative log posterior."""

    def draws(self, group: Index, count: int, source: np.random.Generator) -> Floats:
        """Strengths of the group's entries from the posterior, with a row for each draw."""
        return self.strengths[group] + _deviations(
            self.curvature[group][:, group], self.spread, count, source
        )


def fit_ratings(counts: Counts, groups: list[Index]) -> Ratings:
    strengths, spread = np.zeros(len(counts.totals)), _USUAL_SPREAD
    for step in range(_MOST_STEPS):
        report(f"fitting the ratings, step {step + 1}")
        strengths, curvature = most_likely(counts, spread, strengths)
        variances = _variances(curvature, groups, spread, _DRAWS_FOR_SPREAD)
        determined = max(len(strengths) - len(groups) - variances.sum() / spread**2, 0)
        better = math.sqrt((strengths @ strengths + _USUAL_SPREAD**2) / (determined + 1))
        if abs(better / spread - 1) < 1e-3 or step + 1 == _MOST_STEPS:
            break
        spread = better
    errors = np.sqrt(_variances(curvature, groups, spread, _DRAWS_FOR_INTERVALS))
    return Ratings(strengths, errors, spread, curvature)


def most_likely(counts: Counts, spread: float, strengths: Floats) -> tuple[Floats, Sparse]:
    """The posterior's mode and its curvature there, by Newton's method from these strengths."""
    (first, second, points, games), size = counts.pairs, len(strengths)
    points, games = points * counts.weight, games * counts.weight

    def cost(strengths: Floats) -> float:
        gaps = strengths[first] - strengths[second]
        likelihood = points @ log_expit(gaps) + (games - points) @ log_expit(-gaps)
        return float(strengths @ strengths / (2 * spread**2) - likelihood)

    for _ in range(_MOST_STEPS):
        gaps = strengths[first] - strengths[second]
        wins, losses = expit(gaps), expit(-gaps)
        surprise, information = points * losses - (games - points) * wins, games * wins * losses
        slope = np.bincount(first, surprise, size) - np.bincount(second, surprise, size)
        links = csr_array((information, (first, second)), (size, size))
        links = csr_array(links + links.T)
        curvature = csr_array(diags_array(links.sum(axis=1) + spread**-2) - links)
        step = _solved(curvature, slope - strengths / spread**2)
        if np.abs(step).max() < 1e-6:
            return strengths + step, curvature
        while np.abs(step).max() > 0.5 and cost(strengths + step) > cost(strengths):
            step /= 2
        strengths = strengths + step
    return strengths, curvature


def _solved(curvature: Sparse, right: Floats) -> Floats:
    return np.asarray(cg(curvature, right, rtol=1e-6, M=diags_array(1 / curvature.diagonal()))[0])


def _variances(curvature: Sparse, groups: list[Index], spread: float, draws: int) -> Floats:
    variances = np.zeros(curvature.shape[0])
    for members in _batches(groups):
        group = np.concatenate(members)
        block = curvature[group][:, group]
        if len(group) <= _MOST_DENSE:
            variances[group] = _covariance(block, list(map(len, members))).diagonal()
        else:
            # Given the others, an entry's variance is known exactly, so only its mean is sampled.
            drawn, own = _deviations(block, spread, draws, np.random.default_rng(0)), block.diagonal()
            variances[group] = 1 / own + ((drawn - np.asarray(drawn @ block) / own) ** 2).mean(axis=0)
    return np.maximum(variances, 0)


def _batches(groups: list[Index]) -> list[list[Index]]:
    """Small groups are inverted together, since a log may have thousands."""
    small = [group for group in groups if len(group) <= 10]
    large = [[group] for group in groups if len(group) > 10]
    return large + [small[start : start + 30] for start in range(0, len(small), 30)]


def _covariance(block: Sparse, sizes: list[int]) -> Floats:
    """Of each strength less its group's mean. Pinning the means keeps it accurate for huge counts."""
    labels = np.repeat(np.arange(len(sizes)), sizes)
    means = (labels[:, None] == labels) / np.array(sizes)[labels]
    inverse = np.linalg.inv(block.toarray() + means * (means @ block.diagonal()))
    return np.asarray(inverse - means * inverse.sum(axis=1))


def _deviations(block: Sparse, spread: float, count: int, source: np.random.Generator) -> Floats:
    """Draws of one group's strengths, less their mode and their mean."""
    if (size := block.shape[0]) <= _MOST_DENSE:
        variances, axes = np.linalg.eigh(_covariance(block, [size]))
        root = axes * np.sqrt(np.maximum(variances, 0)) @ axes.T
        return np.asarray(source.standard_normal((count, size)) @ root)
    # Noise on each pair's result and each entry's prior moves the mode by a draw from the posterior.
    links, drawn = triu(block, 1, "coo"), np.empty((count, size))
    scales = np.sqrt(-links.data)
    for row in drawn:
        noise = scales * source.standard_normal(len(scales))
        slope = np.bincount(links.row, noise, size) - np.bincount(links.col, noise, size)
        row[:] = _solved(block, slope + source.standard_normal(size) / spread)
    return np.asarray(drawn - drawn.mean(axis=1, keepdims=True))
