"""From mixed strategies in floats to a basis, and back."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack, qr

from saddlepoint.exact.limbs import Floats
from saddlepoint.strategic.solvers.basis import Basis
from saddlepoint.strategic.solvers.interior_point import Iterate

_SQUARE_GAP = 1e-6  # small enough to stop at if the two supports are of one size
DEGENERATE_GAP = 1e-10  # and if they are not
_RANK_TOLERANCE = 1e-9
_CLEAR = 30.0  # a move is clearly used or unused when its weight and its slack differ by this factor
_SAMPLE = 16  # moves
_ROUNDING = 1e-12  # a weight that is negative by no more than this may truly be positive


def likely_basis(matrix: Floats, iterate: Iterate) -> Basis:
    """The interior point's supports, cut down to a basis that floats can invert."""
    rows, columns = support(iterate, 0), support(iterate, 1)
    basis = Basis(tuple(rows.tolist()), tuple(columns.tolist()))
    system = basis.differences(matrix)
    if not system.size:
        return basis.keeping([], [])
    if len(rows) == len(columns) and _well_conditioned(system):
        return basis
    # QR with pivoting puts independent columns first. A second one picks as many independent rows.
    triangle, by_column = qr(system, mode="r", pivoting=True, check_finite=False)
    pivots = np.abs(np.diag(triangle))
    kept = by_column[
        : np.count_nonzero(pivots > _RANK_TOLERANCE * np.abs(matrix[np.ix_(rows, columns)]).max())
    ]
    if not len(kept):
        return basis.keeping([], [])
    _, by_row = qr(system[:, kept].T, mode="r", pivoting=True, check_finite=False)
    return basis.keeping(by_row[: len(kept)].tolist(), kept.tolist())


def is_clear(iterate: Iterate) -> bool:
    """Whether the interior point has gone far enough to show the supports."""
    if not iterate.gap < _SQUARE_GAP:
        return False
    is_square = len(support(iterate, 0)) == len(support(iterate, 1))
    return (is_square or iterate.gap < DEGENERATE_GAP) and _settled(iterate)


def estimated_gap(matrix: Floats, mixes: tuple[Floats, Floats]) -> float:
    """How far apart floats put the guarantees of mixes in these proportions."""
    x, y = (mix / mix.sum() for mix in mixes)
    return float(np.einsum("ij,j->i", matrix, y).max() - np.einsum("ij,i->j", matrix, x).min())


def float_mixes(matrix: Floats, basis: Basis) -> tuple[Floats, Floats] | None:
    """The equalising mixes over all moves, or None if floats find none."""
    mixes = _equalisers(matrix, basis)
    return mixes if mixes and all(mix.min() >= -_ROUNDING for mix in mixes) else None


def least_margin(matrix: Floats, basis: Basis) -> float:
    """The least weight of a move in the basis, or slack of another. If positive, the optimum is unique."""
    if not (mixes := _equalisers(matrix, basis)):
        return 0.0
    (x, y), rows, columns = mixes, list(basis.rows), list(basis.columns)
    value = x @ matrix @ y
    row_margins, column_margins = value - matrix @ y, x @ matrix - value
    row_margins[rows], column_margins[columns] = x[rows], y[columns]
    return float(min(row_margins.min(), column_margins.min()))


def _equalisers(matrix: Floats, basis: Basis) -> tuple[Floats, Floats] | None:
    size = len(basis.rows)
    bordered = np.ones((size + 1, size + 1), order="F")  # [[A, 1], [1, 0]], for a mix and minus the value
    bordered[:size, :size], bordered[size, size] = matrix[np.ix_(basis.rows, basis.columns)], 0.0
    factors, pivots, singular = lapack.dgetrf(bordered, overwrite_a=1)
    if singular:
        return None
    (x, y), target = map(np.zeros, matrix.shape), np.append(np.zeros(size), 1.0)
    x[list(basis.rows)] = lapack.dgetrs(factors, pivots, target, trans=1)[0][:size]
    y[list(basis.columns)] = lapack.dgetrs(factors, pivots, target)[0][:size]
    return x, y


def completely_mixed(matrix: Floats) -> tuple[Basis, tuple[Floats, Floats]] | None:
    """The basis of all moves and its mixes, if it has any. Its weights may be too small for floats to see."""
    basis = Basis(*(tuple(range(size)) for size in matrix.shape))
    mixes = float_mixes(matrix, basis) if len(basis.rows) == len(basis.columns) else None
    return mixes and (basis, mixes)


def looks_completely_mixed(matrix: Floats) -> bool:
    """Whether the game among a few evenly spaced moves is, as it tends to be for a kernel on a grid."""
    step = len(matrix) // _SAMPLE
    return step > 1 and completely_mixed(matrix[::step, ::step][:_SAMPLE, :_SAMPLE]) is not None


def support(iterate: Iterate, player: int) -> NDArray[np.intp]:
    """The moves whose weight exceeds their slack, heaviest first, and at least one."""
    mix = iterate.mixes[player]
    order = np.argsort(-mix, kind="stable")
    used = order[mix[order] > iterate.slacks[player][order]]
    return used if len(used) else order[:1]


def _settled(iterate: Iterate) -> bool:
    odds = np.concatenate(iterate.mixes) / np.concatenate(iterate.slacks)
    return not ((odds > 1 / _CLEAR) & (odds < _CLEAR)).any()


def _well_conditioned(system: Floats) -> bool:
    factors, _, singular = lapack.dgetrf(system)
    return not singular and lapack.dgecon(factors, np.abs(system).sum(axis=0).max())[0] > _RANK_TOLERANCE
