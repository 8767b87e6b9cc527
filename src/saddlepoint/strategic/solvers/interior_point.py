"""Mehrotra's predictor-corrector interior-point method, for a dense matrix game.

The row mix x and column mix y keep `A y + s = ceiling` and `x A - t = floor`, with every one of
x, y, s and t positive, while the products x*s and y*t shrink together. See Mehrotra, "On the
Implementation of a Primal-Dual Interior Point Method", 1992.

All products go through scipy's BLAS. numpy has a thread pool of its own, and the two would fight.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas, lapack

from saddlepoint.exact.limbs import Floats
from saddlepoint.runtime.progress import report

_ITERATIONS = 80
_TO_BOUNDARY = 0.995  # the share of the longest feasible step that is taken
_CENTRING_POWER = 3  # Mehrotra's centring parameter is (predicted gap / gap) to this power
_FINEST_GAP = 1e-15
_REGULARISATIONS = (2e-15, 1e-13)
_STARTING_SLACK = 0.25  # the least slack at the start, as a share of the uniform strategies' gap
_NEARLY_ZERO = 1e-9  # keeps a divisor positive


@dataclass(frozen=True)
class Iterate:
    """For each player, the mix and how far each move falls short of the best response."""

    mixes: tuple[Floats, Floats]
    slacks: tuple[Floats, Floats]
    gap: float


def iterates(matrix: Floats) -> Iterator[Iterate]:
    """Ever better mixes, until floats can do no more."""
    if matrix.shape[0] >= matrix.shape[1]:
        yield from _iterates_of_tall(matrix)
    else:
        for swapped in _iterates_of_tall(-matrix.T):
            yield Iterate(swapped.mixes[::-1], swapped.slacks[::-1], swapped.gap)


def _iterates_of_tall(matrix: Floats) -> Iterator[Iterate]:
    m, n = matrix.shape
    bordered = np.empty((n + 1, m), order="F")  # the transpose of [A, -1]
    bordered[:n], bordered[n] = matrix.T, -1.0
    x, y = np.full(m, 1 / m), np.full(n, 1 / n)
    row_payoffs = blas.dgemv(1.0, bordered, np.append(y, 0.0), trans=1)
    column_payoffs = blas.dgemv(1.0, bordered, x)[:n]
    margin = max(row_payoffs.max() - column_payoffs.min(), _NEARLY_ZERO) * _STARTING_SLACK
    s, t = row_payoffs.max() + margin - row_payoffs, column_payoffs - column_payoffs.min() + margin
    scaled = np.empty_like(bordered)
    for count in range(1, _ITERATIONS + 1):
        gap = float((x * s).sum() + (y * t).sum())
        yield Iterate((x, y), (s, t), gap)
        report(f"interior point, step {count}, gap {gap:.0e}")
        np.multiply(bordered, np.sqrt(x / s), out=scaled)
        if gap < _FINEST_GAP or (factor := _cholesky(scaled, t / y)) is None:
            return
        newton = _Newton(bordered, factor, x, y, s, t)
        dx, dy, ds, dt = newton.direction(-x * s, -y * t)
        first, second = min(_room(x, dx), _room(t, dt), 1), min(_room(y, dy), _room(s, ds), 1)
        row_gap = ((x + first * dx) * (s + second * ds)).sum()
        predicted = row_gap + ((y + second * dy) * (t + first * dt)).sum()
        centre = (predicted / gap) ** _CENTRING_POWER * gap / (m + n)
        dx, dy, ds, dt = newton.direction(centre - x * s - dx * ds, centre - y * t - dy * dt)
        first = min(_TO_BOUNDARY * min(_room(x, dx), _room(t, dt)), 1)
        second = min(_TO_BOUNDARY * min(_room(y, dy), _room(s, ds)), 1)
        x, t, y, s = x + first * dx, t + first * dt, y + second * dy, s + second * ds
        if not all(np.isfinite(part).all() and part.min() > 0 for part in (x, y, s, t)):
            return


def _cholesky(scaled: Floats, diagonal: Floats) -> Floats | None:
    """The factor of the normal equations. Their diagonal grows a little if rounding made them indefinite."""
    places = np.arange(len(scaled))
    for share in _REGULARISATIONS:
        normal = blas.dsyrk(1.0, scaled, lower=1)
        normal[places[:-1], places[:-1]] += diagonal
        normal[places, places] *= 1 + share
        factor, failed = lapack.dpotrf(normal, lower=1, overwrite_a=1, clean=0)
        if not failed:
            return factor  # type: ignore[no-any-return]
    return None


class _Newton:
    """Newton directions through one Cholesky factor of the normal equations."""

    def __init__(self, bordered: Floats, factor: Floats, x: Floats, y: Floats, s: Floats, t: Floats) -> None:
        self.bordered, self.factor, self.x, self.y, self.s, self.t = bordered, factor, x, y, s, t
        self.per_floor = self._solve(np.append(np.ones(len(y)), 0.0))
        # What rounding has added to `x A - t = floor` and `sum(x) = 1`. Each step takes it back.
        self.drift = blas.dgemv(1.0, bordered, x) - np.append(t, -1.0)
        self.drift[:-1] -= self.drift[:-1].mean()

    def _solve(self, target: Floats) -> Floats:
        half = blas.dtrsv(self.factor, target, lower=1)
        return blas.dtrsv(self.factor, half, lower=1, trans=1)

    def direction(self, row_change: Floats, column_change: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """The step (dx, dy, ds, dt) that changes x*s and y*t by these amounts, to first order."""
        # `step` holds dy, and then the change in the ceiling. The floor moves so that dy adds up to 0.
        target = np.append(column_change / self.y, 0.0) - blas.dgemv(1.0, self.bordered, row_change / self.s)
        step = self._solve(target - self.drift)
        floor_change = -step[:-1].sum() / self.per_floor[:-1].sum()
        step += floor_change * self.per_floor
        ds = blas.dgemv(-1.0, self.bordered, step, trans=1)
        dx = (row_change - self.x * ds) / self.s
        return dx, step[:-1], ds, (column_change - self.t * step[:-1]) / self.y


def _room(point: Floats, step: Floats) -> float:
    """How many steps fit before an entry of the point reaches zero."""
    return 1 / max(float((-step / point).max()), _NEARLY_ZERO)
