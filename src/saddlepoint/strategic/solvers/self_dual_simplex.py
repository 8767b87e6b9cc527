"""Dantzig's parametric self-dual simplex method, on a float tableau.

It starts from any basis. Random perturbations, times a parameter, are added to the basic values and the
reduced costs to make that basis optimal. Pivots keep it optimal while the parameter falls to zero.
The perturbations also break every tie, so degenerate games do not stall it. See Dantzig, "Linear
Programming and Extensions", 1963.
"""

import numpy as np
from scipy.linalg import blas

from saddlepoint.exact.limbs import Floats
from saddlepoint.runtime.progress import report
from saddlepoint.strategic.solvers.tableau import Tableau

_AGREEMENT = 1e-2  # an entry counts as zero unless its shadow is within this share of it
_PIVOTS_PER_MOVE = 60  # it gives up after this many for each row and column
_LEAST_PERTURBATION = 1e-3  # as a share of the smallest positive level
_REPORT_EVERY = 200  # pivots


def pivot_to_optimum(tableau: Tableau, noise: np.random.Generator) -> int:
    """Pivot in place until the basis looks optimal or noise takes over. Return the count of pivots."""
    # The last column holds the basic values, and the last row the reduced costs.
    values, costs = _column(tableau, -1), _row(tableau, -1)
    value_perturbation, cost_perturbation = _perturbation(values, noise), _perturbation(costs, noise)
    most = _PIVOTS_PER_MOVE * (len(values) + len(costs))
    for count in range(most):
        value_limits = _breaks_at(values, value_perturbation)
        cost_limits = _breaks_at(costs, cost_perturbation)
        i, j = int(value_limits.argmax()), int(cost_limits.argmax())
        parameter = max(value_limits[i], cost_limits[j])
        if not parameter > 0:
            return count
        if value_limits[i] > cost_limits[j]:
            row = _row(tableau, i)
            j = _first_to_block(costs + parameter * cost_perturbation, -row)
            column = _column(tableau, j)
        else:
            column = _column(tableau, j)
            i = _first_to_block(values + parameter * value_perturbation, column)
            row = _row(tableau, i)
        if min(i, j) < 0:
            return count
        value_step, cost_step = value_perturbation[i] / row[j], cost_perturbation[j] / row[j]
        value_perturbation -= value_step * column
        cost_perturbation -= cost_step * row
        value_perturbation[i], cost_perturbation[j] = value_step, -cost_step
        for entries in (tableau.entries, tableau.shadow):
            _exchange(entries, i, j)
        tableau.basic[i], tableau.nonbasic[j] = tableau.nonbasic[j], tableau.basic[i]
        values, costs = _column(tableau, -1), _row(tableau, -1)
        if (count + 1) % _REPORT_EVERY == 0:
            report(f"simplex, pivot {count + 1:,}")
    return most


def _row(tableau: Tableau, i: int) -> Floats:
    return _trusted(tableau.entries[i, :-1], tableau.shadow[i, :-1])


def _column(tableau: Tableau, j: int) -> Floats:
    return _trusted(tableau.entries[:-1, j], tableau.shadow[:-1, j])


def _trusted(entries: Floats, shadow: Floats) -> Floats:
    return np.where(np.abs(entries - shadow) < _AGREEMENT * np.abs(entries), entries, 0.0)


def _perturbation(levels: Floats, noise: np.random.Generator) -> Floats:
    """Just enough to lift the lowest level above zero, or next to nothing if none is below it."""
    size = -levels.min() if levels.min() < 0 else _LEAST_PERTURBATION * levels[levels > 0].min(initial=1.0)
    return size * noise.uniform(1, 2, len(levels))  # type: ignore[no-any-return]


def _breaks_at(levels: Floats, perturbation: Floats) -> Floats:
    """The parameter at which each perturbed level would turn negative."""
    return np.where((levels < 0) & (perturbation > 0), -levels / perturbation, 0.0)


def _first_to_block(levels: Floats, rates: Floats) -> int:
    """The ratio test: the position of the level that falls to zero first, or -1 if none falls."""
    ratios = np.where(rates > 0, np.maximum(levels, 0.0) / rates, np.inf)
    first = int(ratios.argmin())
    return first if np.isfinite(ratios[first]) else -1


def _exchange(entries: Floats, i: int, j: int) -> None:
    pivot = entries[i, j]
    row, column = entries[i] / pivot, entries[:, j].copy()
    blas.dger(-1.0, column, row, a=entries, overwrite_a=1)
    entries[i], entries[:, j] = row, -column / pivot
    entries[i, j] = 1 / pivot
