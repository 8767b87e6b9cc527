"""HiGHS's sparse simplex method, for a game that is mostly a constant for each row plus one for each column.

With `A[i, j] = S[i, j] + r[i] + c[j]`, the program is to minimise `u + c y` where `S y - u <= -r` and
`sum(y) = 1`. The prices of its rows are Row's strategy.
"""

import numpy as np
from numpy.typing import NDArray

from saddlepoint.exact.limbs import Floats, column_medians
from saddlepoint.runtime.progress import report
from saddlepoint.strategic.solvers.basis import Basis

SPARSE_FROM = 200  # moves a side; below this the interior point ends before HiGHS could be imported
_SAMPLE = 15  # rows or columns, whose medians estimate the constants
_NOISE = 1e-14  # what rounding leaves of an entry that is just the two constants
_MOST_SCATTERED = 8  # runs of adjacent entries in the average row; more of them fill in the factors
_MOST_DENSITY = 0.1
_TOLERANCE = 1e-10


def sparse_optimum(matrix: Floats) -> tuple[Basis, tuple[Floats, Floats]] | None:
    """A basis and its mixes, or None if the game is not sparse or HiGHS fails."""
    m, n = matrix.shape
    if min(m, n) < SPARSE_FROM:
        return None
    rows, columns = (np.arange(_SAMPLE) * size // _SAMPLE for size in (m, n))
    sample = matrix[rows]
    sample = sample - column_medians((sample - column_medians(sample)).T)[:, None]
    by_column = column_medians(sample)
    if not _is_sparse(np.abs(sample - by_column) > _NOISE):
        return None
    by_row = column_medians((matrix[:, columns] - by_column[columns]).T)
    rest = matrix - by_column - by_row[:, None] if by_row.any() or by_column.any() else matrix
    present = (rest > _NOISE) | (rest < -_NOISE)
    return _by_highs(rest, np.flatnonzero(present), by_row, by_column) if _is_sparse(present) else None


def _is_sparse(present: NDArray[np.bool_]) -> bool:
    runs = np.count_nonzero(present[:, 1:] > present[:, :-1])
    return bool(
        np.count_nonzero(present) <= _MOST_DENSITY * present.size and runs <= _MOST_SCATTERED * len(present)
    )


def _by_highs(
    rest: Floats, cells: NDArray[np.intp], by_row: Floats, by_column: Floats
) -> tuple[Basis, tuple[Floats, Floats]] | None:
    from saddlepoint.exact.lp.running import run, simplex_highs

    (m, n), (rows, columns) = rest.shape, np.divmod(cells, rest.shape[1])
    highs = simplex_highs(_TOLERANCE)
    # The variables are y and then u. The rows are those of S, and then the sum of y.
    highs.addVars(n, np.zeros(n), np.full(n, np.inf))
    highs.changeColsCost(n, np.arange(n), by_column)
    starts = np.searchsorted(rows, np.arange(m))
    highs.addRows(m, np.full(m, -np.inf), -by_row, len(cells), starts, columns, rest[rows, columns])
    highs.addCol(1.0, -np.inf, np.inf, m, np.arange(m), np.full(m, -1.0))
    highs.addRow(1.0, 1.0, n, np.arange(n), np.ones(n))
    report("sparse simplex")
    run(highs)
    if not highs.is_optimal():
        return None
    found, (is_used, has_slack) = highs.getSolution(), highs.basic()
    basis = Basis.where(~has_slack[:m], is_used[:n])
    mixes = -np.array(found.row_dual[:m]), np.array(found.col_value[:n])
    return (basis, mixes) if len(basis.rows) == len(basis.columns) > 0 else None
