"""A cheap first look at a large game, which sets aside the moves far from the support.

It is the primal-dual hybrid gradient method, in single precision. See Chambolle and Pock, "A First-Order
Primal-Dual Algorithm for Convex Problems with Applications to Imaging", 2011.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import blas

from saddlepoint.exact.limbs import Floats
from saddlepoint.runtime.progress import report

Singles: TypeAlias = NDArray[np.float32]

_STEPS, _FEW_STEPS = 300, 200
_LARGE = 700  # moves; below this, further steps cost more than the shorter list saves
_SPARE = 0.12  # near misses that are kept as well, as a share of the support
_SPARE_MOVES = 10  # and this many more
_STEP_SHARE = 0.9  # of 1 / norm, the longest step with which the method converges
_POWER_ITERATIONS = 12
_REPORT_EVERY = 20  # steps


def shortlist(
    matrix: Floats, offer: Callable[[tuple[Any, Any]], None]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and the columns that are likely to matter. `offer` is shown the mixes now and then."""
    transposed = np.asfortranarray(matrix.T, np.float32)
    x, y = (np.full(size, 1 / size, np.float32) for size in matrix.shape)
    down, across = (np.arange(1, size + 1, dtype=np.float32) for size in matrix.shape)
    step = _STEP_SHARE / _norm(transposed)
    for done in range(1, 1 + (_STEPS if min(matrix.shape) > _LARGE else _FEW_STEPS)):
        payoffs = blas.sgemv(step, transposed, y, trans=1)
        x, earlier = _onto_simplex(x + payoffs, down), x
        losses = blas.sgemv(step, transposed, 2 * x - earlier)
        y = _onto_simplex(y - losses, across)
        if done % _REPORT_EVERY == 0:
            offer((x, y))
            report(f"primal-dual gradient, step {done}")
    count = int((1 + _SPARE) * max(np.count_nonzero(x), np.count_nonzero(y))) + _SPARE_MOVES
    return np.sort(np.argsort(-(x + payoffs))[:count]), np.sort(np.argsort(losses - y)[:count])


def _norm(transposed: Singles) -> float:
    """By power iteration, over the directions that keep a mix's sum."""
    vector, size = np.cos(np.arange(len(transposed), dtype=np.float32)), 1.0
    for _ in range(_POWER_ITERATIONS):
        across = blas.sgemv(1.0, transposed, vector - vector.mean(), trans=1)
        vector = blas.sgemv(1.0, transposed, across - across.mean())
        size = float(np.sqrt((vector**2).sum())) or 1.0
        vector /= size
    return float(np.sqrt(size))


def _onto_simplex(point: Singles, counts: Singles) -> Singles:
    """The projection onto the probability simplex. `counts` runs from 1 to the length of the point."""
    ordered = np.sort(point)[::-1]
    ordered[0] -= 1
    level = (ordered.cumsum() / counts).max()
    return np.maximum(point - level, 0)  # type: ignore[no-any-return]
