"""Scaling a program's rows and columns so that floats can see all of its coefficients.

See Curtis and Reid, "On the Automatic Scaling of Matrices for Gaussian Elimination", 1972.
"""

from dataclasses import replace

import numpy as np
from flint import fmpq

from saddlepoint.exact.lp.program import Program

_VISIBLE_BITS = 20  # HiGHS copes with coefficients that are within so many powers of two of each other
_ITERATIONS = 2000  # of least squares, at most


def balanced(program: Program) -> Program | None:
    """A program with the same optimal bases and coefficients of far more even size, if there is one."""
    cells = [(i, j, fmpq(a)) for j, column in enumerate(program.columns) for i, a in column.items() if a]
    bits = np.array([entry.p.bit_length() - entry.q.bit_length() for _, _, entry in cells])
    if not cells or np.ptp(bits) <= _VISIBLE_BITS:
        return None
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import lsqr

    # The unknowns are an exponent for each row and then each column. A cell's two should cancel its `bits`.
    height = len(program.bounds)
    pairs = np.array([(i, height + j) for i, j, _ in cells])
    shape = len(cells), height + len(program.columns)
    sums = csr_array((np.ones(pairs.size), pairs.ravel(), np.arange(0, pairs.size + 1, 2)), shape)
    exponents = np.rint(lsqr(sums, -1.0 * bits, iter_lim=_ITERATIONS)[0]).astype(int)
    if np.ptp(bits + exponents[pairs].sum(axis=1)) > np.ptp(bits) / 2:
        return None
    scales = [fmpq(2) ** exponent for exponent in exponents.tolist()]
    return replace(
        program,
        columns=[
            {i: entry * scales[i] * scale for i, entry in column.items()}
            for column, scale in zip(program.columns, scales[height:], strict=True)
        ],
        bounds=[bound * scale for bound, scale in zip(program.bounds, scales[:height], strict=True)],
        objective={j: gain * scales[height + j] for j, gain in program.objective.items()},
    )
