"""Solving a linear program exactly: floats propose a basis, and exact arithmetic checks and repairs it."""

from saddlepoint.model.progress import report
from saddlepoint.solvers.lp.program import Optimum, Program
from saddlepoint.solvers.lp.simplex import Simplex

TINY = 24  # rows and columns; up to here floats save no time
REFINEMENTS = 12


def maximise(program: Program) -> Optimum:
    """An optimal vertex. Coefficients should be near 1 in size for the sake of speed."""
    if len(program.columns) + len(program.bounds) <= TINY:
        return Simplex(program).finish()
    from saddlepoint.solvers.lp.highs import proposed_basis, refined_basis

    basis = proposed_basis(program)
    report("checking the basis exactly")
    simplex = Simplex(program, basis)
    for _ in range(REFINEMENTS):
        if not (simplex.infeasible_positions() or simplex.improving_variables()):
            break
        basis = refined_basis(simplex)
        if basis is None or set(basis) == set(simplex.basis):
            break
        simplex.restart(basis)
    return simplex.finish()
