"""A sequential equilibrium of a constant-sum tree, from the linear program with the bounds of `trembles`.

The program is solved for ever smaller numbers e, until its basis serves in the limit. See Farina, Gatti and
Sandholm, "Practical Exact Algorithm for Trembling-Hand Equilibrium Refinements in Games" (2018).
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from flint import fmpq

from saddlepoint.core.errors import ProofError
from saddlepoint.exact.lp.factors import subtract
from saddlepoint.exact.lp.maximise import nearly_solved
from saddlepoint.exact.lp.program import Program, Sparse
from saddlepoint.exact.lp.simplex import Simplex
from saddlepoint.extensive.sequence_form import Sequences, sequence_form
from saddlepoint.extensive.solvers.linear_program import check_size, security_program
from saddlepoint.extensive.solvers.trembles import Trembling, limit_of
from saddlepoint.rules.graph import TreeGame

_FIRST_TRIAL, _MOST_TRIALS = fmpq(1, 10**4), 17  # the last e has a quarter of a million digits


def sequential_optimum(game: TreeGame) -> Trembling:
    check_size(form := sequence_form(game))
    program, e, basis = security_program(form, 0), _FIRST_TRIAL, None
    bounds, costs = _by_power(program, form.sequences)
    for _ in range(_MOST_TRIALS):
        at_e = _sum(bounds, e)
        rows = [at_e.get(i, 0) for i in range(len(program.bounds))]
        simplex = nearly_solved(replace(program, bounds=rows, objective=_sum(costs, e)), basis)
        simplex.finish()
        found = limit_of(form.sequences, _plans(simplex, bounds, costs))
        if found and not found.regret(game):
            return found
        e, basis = e * e, simplex.basis
    raise ProofError("the linear program gave no sequential equilibrium. Please report this bug.")


def _by_power(program: Program, sides: Sequence[Sequences]) -> tuple[list[Sparse], list[Sparse]]:
    """The bounds and the objective, by power of e, if plans count only what exceeds their lower bounds."""
    own, other = (side.depths for side in sides)
    bounds, costs = ([Sparse() for _ in range(max(chain(own, other)) + 1)] for _ in range(2))
    bounds[0] = {i: fmpq(bound) for i, bound in enumerate(program.bounds) if bound}
    costs[0] = {j: fmpq(gain) for j, gain in program.objective.items()}
    for j, column in enumerate(program.columns):
        for i, entry in column.items():
            if 0 < j < len(own):
                bounds[own[j]][i] = bounds[own[j]].get(i, fmpq(0)) - entry
            if 0 < i < len(other):
                costs[other[i]][j] = costs[other[i]].get(j, fmpq(0)) - entry
    return bounds, costs


def _sum(powers: Sequence[Sparse], e: fmpq) -> Sparse:
    total = Sparse()
    for order, terms in enumerate(powers):
        subtract(total, -(e**order), terms)
    return total


def _plans(simplex: Simplex, bounds: Sequence[Sparse], costs: Sequence[Sparse]) -> Iterator[list[Sparse]]:
    basis, factors = simplex.basis, simplex.factors
    for side, gains in zip(bounds, costs, strict=True):
        point = {basis[position]: level for position, level in factors.solve(side).items()}
        yield [point, factors.solve_transposed({k: gains[j] for k, j in enumerate(basis) if j in gains})]
