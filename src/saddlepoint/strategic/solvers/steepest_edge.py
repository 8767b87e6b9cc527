"""The primal simplex method on a dense tableau in single precision, for a game of middling size.

With the payoffs shifted to a positive B, the program is to maximise sum(y) subject to B y <= 1 and y >= 0.
The tableau's last column holds the basic variables' values, and its last row the reduced costs. See Goldfarb
and Reid, "A Practicable Steepest-Edge Simplex Algorithm", 1977.
"""

import numpy as np
from scipy.linalg import blas

from saddlepoint.exact.limbs import Floats
from saddlepoint.strategic.solvers.basis import Basis

_SHIFT = 2.0
_LEAST_VALUE = np.float32(1e-12)  # stands in for a value that rounding has made zero or negative


def steepest_basis(matrix: Floats) -> Basis | None:
    """The basis at which the pivots end, for payoffs up to 1 in size. None if they take unusually long."""
    m, n = matrix.shape
    tableau = np.ones((m + 1, n + 1), np.float32, order="F")
    tableau[:m, :n], tableau[m, :n], tableau[m, n] = matrix + _SHIFT, -1, 0
    edges, values, costs = tableau.T[:n], tableau[:m, n], tableau[m, :n]
    # Variable i < m is the slack of row i, and variable m + j is y[j].
    basic, nonbasic = list(range(m)), list(range(m, m + n))
    for _ in range(m + n):
        j = (costs / np.sqrt(np.vecdot(edges, edges))).argmin()
        if costs[j] >= 0:
            rows, columns = (v for v in nonbasic if v < m), (v - m for v in basic if v >= m)
            return Basis(tuple(rows), tuple(columns))
        column = edges[j].copy()
        i = (column[:m] / np.maximum(values, _LEAST_VALUE)).argmax()
        edges[j], tableau[i, j] = 0, 1
        row = tableau[i] / column[i]
        blas.sger(-1.0, column, row, a=tableau, overwrite_a=1)
        tableau[i] = row
        basic[i], nonbasic[j] = nonbasic[j], basic[i]
    return None
