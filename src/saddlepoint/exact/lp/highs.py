"""Bases that HiGHS proposes in floats."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any

import highspy
import numpy as np
from flint import fmpq

from saddlepoint.exact.limbs import Floats
from saddlepoint.exact.lp.program import Exact, Program
from saddlepoint.exact.lp.running import Highs, run, simplex_highs
from saddlepoint.exact.lp.simplex import Simplex
from saddlepoint.runtime.progress import report

_HUGE = 10**9  # larger numbers are clipped to this before HiGHS sees them
_TOLERANCE = 1e-7  # HiGHS's own default
_FINE_TOLERANCE = 1e-9


def proposed_basis(program: Program, tolerance: float = _TOLERANCE) -> list[int] | None:
    return _basis(_model_of(program, tolerance), len(program.columns))


def basis_through(program: Program, bounds: Floats, costs: Floats) -> list[int] | None:
    """Solve with these amounts added to the bounds and the objective, and from there without them."""
    highs = _model_of(program, _FINE_TOLERANCE)
    with _shifted(highs, bounds, costs):
        run(highs)
    return _basis(highs, len(program.columns))


@contextmanager
def _shifted(highs: Any, bounds: Floats, costs: Floats) -> Iterator[None]:
    """Within the block, these amounts are added to the rows' bounds and to the objective."""
    model = highs.getLp()
    lower, upper, gains = map(np.array, (model.row_lower_, model.row_upper_, model.col_cost_))
    rows, columns = (np.arange(len(side), dtype=np.int32) for side in (bounds, costs))
    highs.changeRowsBounds(len(rows), rows, lower + bounds, upper + bounds)
    highs.changeColsCost(len(columns), columns, gains + costs)
    yield
    highs.changeRowsBounds(len(rows), rows, lower, upper)
    highs.changeColsCost(len(columns), columns, gains)


def float_optimum(program: Program) -> tuple[Floats, Floats] | None:
    """The point and the rows' prices, unless HiGHS fails."""
    run(highs := _model_of(program))
    if not highs.is_optimal():
        return None
    found = highs.getSolution()
    return np.array(found.col_value), np.array(found.row_dual)


def _model_of(program: Program, tolerance: float = _TOLERANCE) -> Highs:
    width = len(program.columns)
    bounds = [_float(bound) for bound in program.bounds]
    return _model(
        program.columns,
        costs=[_float(program.objective.get(j, 0)) for j in range(width)],
        ranges=[(-np.inf if j in program.free else 0.0, np.inf) for j in range(width)],
        row_ranges=[(bound if i in program.equations else -np.inf, bound) for i, bound in enumerate(bounds)],
        tolerance=tolerance,
    )


def refined_basis(simplex: Simplex) -> list[int] | None:
    """One round of iterative refinement.

    The program is moved so that the current solution is its origin, and magnified until the exact
    violations are near 1. HiGHS can then see them, however small they were. See Gleixner, Steffy and
    Wolter, "Iterative Refinement for Linear Programming", 2016.
    """
    zero, count = fmpq(0), len(simplex.columns)
    levels = {simplex.basis[position]: value for position, value in simplex.values.items()}
    primal = max(
        (abs(simplex.values[position]) for position in simplex.infeasible_positions()), default=fmpq(1)
    )
    dual = max((abs(simplex.reduced_costs[j]) for j in simplex.improving_variables()), default=fmpq(1))
    floors = [-np.inf if j in simplex.free else _float(-levels.get(j, zero) / primal) for j in range(count)]
    highs = _model(
        simplex.columns,
        costs=[
            0.0 if j in simplex.fixed else _float(simplex.reduced_costs.get(j, zero) / dual)
            for j in range(count)
        ],
        ranges=[(floor, floor if j in simplex.fixed else np.inf) for j, floor in enumerate(floors)],
        row_ranges=[(0.0, 0.0)] * len(simplex.rows),
    )
    start, basic, status = highspy.HighsBasis(), set(simplex.basis), highspy.HighsBasisStatus
    start.col_status = [
        status.kBasic if j in basic else status.kZero if j in simplex.free else status.kLower
        for j in range(count)
    ]
    start.row_status = [status.kLower] * len(simplex.rows)
    highs.setBasis(start)
    return _basis(highs, simplex.width)


def _float(value: Exact) -> float:
    return float(value) if -_HUGE < value < _HUGE else _HUGE * (1.0 if value > 0 else -1.0)


def _model(
    columns: Sequence[Mapping[int, Exact]],
    costs: list[float],
    ranges: list[tuple[float, float]],
    row_ranges: list[tuple[float, float]],
    tolerance: float = _TOLERANCE,
) -> Highs:
    model = highspy.HighsLp()
    model.num_col_, model.num_row_, model.sense_ = len(columns), len(row_ranges), highspy.ObjSense.kMaximize
    model.col_cost_ = np.array(costs)
    model.col_lower_, model.col_upper_ = np.array(ranges).T.copy()
    model.row_lower_, model.row_upper_ = np.array(row_ranges).T.copy()
    # Compressed columns: column j has the rows and entries from start_[j] to start_[j + 1].
    model.a_matrix_.start_ = list(accumulate(map(len, columns), initial=0))
    model.a_matrix_.index_ = [i for column in columns for i in column]
    model.a_matrix_.value_ = [_float(entry) for column in columns for entry in column.values()]
    highs = simplex_highs(tolerance)
    highs.passModel(model)
    return highs


def _basis(highs: Highs, first_slack: int) -> list[int] | None:
    report(f"linear program with {highs.getNumRow():,} rows")
    run(highs)
    columns, rows = (np.flatnonzero(flags).tolist() for flags in highs.basic())
    basis: list[int] = columns + [first_slack + i for i in rows]
    return basis if highs.getBasis().valid and len(basis) == highs.getNumRow() else None
