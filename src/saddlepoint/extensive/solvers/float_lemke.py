"""Following the path of `lemke` in floats, to propose its last basis."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array
from scipy.sparse.linalg import splu

from saddlepoint.runtime.progress import report

if TYPE_CHECKING:
    from saddlepoint.extensive.solvers.lemke import Path

_REFACTOR_EVERY = 30
_SMALLEST_PIVOT = 1e-10  # relative to the largest entry of its column
_PIVOTS_PER_ROW = 50


def proposed_basis(path: "Path", perturbation: float) -> list[int] | None:
    """None if rounding loses the path. A small random change to the right side keeps ties away."""
    entries = [(float(value), i, j) for j, column in enumerate(path.columns) for i, value in column.items()]
    amounts, rows, columns = zip(*entries, strict=True)
    matrix, basis = csc_array((amounts, (rows, columns))), np.array(path.start)
    is_bounded = np.array([not path.is_free(column) for column in path.start])
    lift = np.random.default_rng(0).uniform(1, 2, len(basis))
    side = matrix[:, basis] @ (perturbation * lift * is_bounded)
    side[-1] += 1
    entering, seen = path.t, set[int]()
    for pivots in range(0, _PIVOTS_PER_ROW * len(basis), _REFACTOR_EVERY):
        if (key := hash(np.sort(basis).tobytes())) in seen:
            return None
        seen.add(key)
        try:
            factors = splu(matrix[:, basis])
        except RuntimeError:  # the basis is singular
            return None
        values, updates = factors.solve(side), list[tuple[int, NDArray[np.float64]]]()
        values += factors.solve(side - matrix[:, basis] @ values)
        report(f"Lemke's algorithm, {pivots:,} pivots")
        for _ in range(_REFACTOR_EVERY):
            column, span = np.zeros(len(basis)), slice(*matrix.indptr[entering : entering + 2])
            column[matrix.indices[span]] = matrix.data[span]
            direction = factors.solve(column)
            for position, update in updates:
                if direction[position]:
                    direction -= direction[position] * update
            falling = np.flatnonzero(is_bounded & (direction > _SMALLEST_PIVOT * np.abs(direction).max()))
            if not len(falling):
                return None
            position = int(falling[np.argmin(np.maximum(values[falling], 0) / direction[falling])])
            leaving, basis[position] = int(basis[position]), entering
            if leaving >= path.t:
                return basis.tolist() if leaving == path.z else None
            # Subtracting `vector[position] * update` writes a vector in terms of the new basis.
            update = direction / direction[position]
            update[position] -= 1 / direction[position]
            values -= values[position] * update
            updates.append((position, update))
            entering = path.complement(leaving)
    return None
