"""Solving a linear program exactly: floats propose a basis, and exact arithmetic checks and repairs it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from flint import fmpq

from saddlepoint.core.numbers import rational, reduced
from saddlepoint.exact.lp.program import Exact, Optimum, Program
from saddlepoint.exact.lp.proof import proved_optimum
from saddlepoint.exact.lp.scaling import balanced
from saddlepoint.exact.lp.simplex import Simplex
from saddlepoint.runtime.progress import report

TINY = 24  # rows and columns; up to here floats save no time
REFINEMENTS = 8  # rounds of iterative refinement that bring no progress, at most
AMPLIFICATIONS = (10**4, 10**5, 10**3, 10**6)  # in turn, the largest perturbation becomes 1 / this
_SIMPLE_DENOMINATOR = 10**5  # the largest that a simple fraction has
_LARGEST_PERTURBATION = fmpq(1, 10**14)
_STRICT_TOLERANCE = 1e-10  # HiGHS's, for an amplified program


def maximise(program: Program, basis: list[int] | None = None) -> Optimum:
    """An optimal vertex, proved by LP duality. It is found fastest if coefficients are near 1 in size.

    `basis` is a proposal that the caller already has.
    """
    return proved_optimum(program, nearly_solved(program, basis).finish())


def nearly_solved(program: Program, basis: list[int] | None = None) -> Simplex:
    """The simplex method at the best basis that floats can propose."""
    if len(program.columns) + len(program.bounds) <= TINY:
        return Simplex(program, basis)
    from saddlepoint.exact.lp.highs import proposed_basis

    basis = basis or proposed_basis(program)
    report("checking the basis exactly")
    simplex = Simplex(program, basis)
    if _faults(simplex) and (even := balanced(program)):
        repaired = Simplex(even, simplex.basis)
        _repair(repaired, _refinements(repaired))
        simplex.restart(repaired.basis)
    _repair(simplex, chain(_amplified_bases(program), _refinements(simplex)))
    return simplex


def _repair(simplex: Simplex, proposals: Iterator[list[int]]) -> None:
    """Move to the best of these further proposals. They cost less than the exact pivots that they save."""
    best, fewest = list(simplex.basis), _faults(simplex)
    for basis in proposals if fewest else ():
        simplex.restart(basis)
        if (faults := _faults(simplex)) < fewest:
            best, fewest = list(simplex.basis), faults
        if not faults:
            break
    if simplex.basis != best:
        simplex.restart(best)


def _faults(simplex: Simplex) -> int:
    return len(simplex.infeasible_positions()) + len(simplex.improving_variables())


def _refinements(simplex: Simplex) -> Iterator[list[int]]:
    """A round gains only a few digits, and a deep tree needs hundreds, so a round that helps is free."""
    from saddlepoint.exact.lp.highs import refined_basis

    fewest, rounds = _faults(simplex), 0
    while rounds < REFINEMENTS:
        basis = refined_basis(simplex)
        if basis is None or set(basis) == set(simplex.basis):
            return
        yield basis
        faults = _faults(simplex)
        fewest, rounds = min(fewest, faults), rounds + (faults >= fewest)


def _amplified_bases(program: Program) -> Iterator[list[int]]:
    """Proposals for the program with its perturbations amplified until floats can see them.

    A perturbation is a coefficient's tiny difference from a simple fraction. All small enough multiples of
    the perturbations have the same optimal basis. Refinement cannot find it, because they are in the
    matrix, which it keeps in floats.
    """
    from saddlepoint.exact.lp.highs import proposed_basis

    perturbations: dict[Exact, fmpq] = {}
    for entry in {fmpq(entry) for column in program.columns for entry in column.values()}:
        simple = reduced(entry).limit_denominator(_SIMPLE_DENOMINATOR)
        if 0 < abs(perturbation := entry - rational(simple)) < _LARGEST_PERTURBATION:
            perturbations[entry] = perturbation
    for divisor in AMPLIFICATIONS if perturbations else ():
        factor = 1 / (divisor * max(map(abs, perturbations.values())))
        amplified = {entry: entry + factor * perturbation for entry, perturbation in perturbations.items()}
        columns = [
            {i: amplified.get(entry, entry) for i, entry in column.items()} for column in program.columns
        ]
        if basis := proposed_basis(replace(program, columns=columns), _STRICT_TOLERANCE):
            yield basis
