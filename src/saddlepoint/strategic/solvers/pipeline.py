"""The order in which the methods are tried on a matrix game."""

import math
from contextlib import nullcontext
from fractions import Fraction

import numpy as np

from saddlepoint.core.numbers import whole_weights
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import spread
from saddlepoint.core.wording import option
from saddlepoint.exact.limbs import Integers
from saddlepoint.exact.lp.program import Program
from saddlepoint.exact.lp.simplex import Simplex
from saddlepoint.results.proof import require
from saddlepoint.runtime.anytime import check_time, keep
from saddlepoint.runtime.blas import one_blas_thread
from saddlepoint.runtime.progress import advise, report
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.proof import prove
from saddlepoint.strategic.solvers.basis import Basis, equalising_mixes
from saddlepoint.strategic.solvers.best_so_far import BestSoFar
from saddlepoint.strategic.solvers.integer_pivots import unique_optimum
from saddlepoint.strategic.solvers.scaling import centred

TINY = 120  # cells; up to here the exact simplex ends before scipy could be imported
THREADED_FROM = 5_000_000  # cells; a smaller game risks far more on busy cores than it gains on idle ones


def solve_matrix(game: MatrixGame, tolerance: Fraction | None = None) -> Solution:
    """The exact solution, or with a tolerance the first one found whose bounds are that close."""
    return require(_by_saddle_point(game) or _by_stages(game, tolerance), tolerance)


def _by_saddle_point(game: MatrixGame) -> Solution | None:
    (rows, columns), (m, n) = game.saddle_moves, game.table.shape
    if not rows:
        return None
    return prove(game, [spread(rows[:1], [1], m)], [spread(columns[:1], [1], n)], "saddle point")


def _by_stages(game: MatrixGame, tolerance: Fraction | None) -> Solution:
    keep((best := BestSoFar(game)).proved)
    if (cells := math.prod(game.table.shape)) <= TINY:
        first, second = exact_mixes(game.table.numerators)
        return prove(game, [first], [second], "exact simplex")
    from saddlepoint.strategic.solvers.proposals import proposals

    basis, tried = None, set()
    # Overflow and 0/0 in a proposal are harmless, since the proof decides.
    with np.errstate(all="ignore"), one_blas_thread() if cells < THREADED_FROM else nullcontext():
        for method, proposed, weights in proposals(game.table, tolerance, best):
            if weights and tolerance:
                solution = prove(game, [weights[0]], [weights[1]], method)
                # An exact answer is to be a vertex, with a small support, so a lucky one needs a basis.
                if solution.upper - solution.lower <= tolerance and (proposed or not solution.exact):
                    return solution
            if not proposed:
                continue
            basis = proposed
            if not tolerance:
                advise(f"{option('tolerance')} would be quick")
            if (moves := (frozenset(basis.rows), frozenset(basis.columns))) not in tried:
                tried.add(moves)
                report(f"exact solve for {len(basis.rows):,} moves each")
                if mixes := equalising_mixes(game.table, basis):
                    solution = prove(game, [mixes[0]], [mixes[1]], method)
                    if solution.exact or solution.upper - solution.lower <= (tolerance or 0):
                        return solution
                    best.whole[method] = mixes
    first, second = _by_exact_simplex(game.table.numerators, basis)
    return prove(game, [first], [second], "exact simplex")


def exact_mixes(payoffs: Integers) -> tuple[list[int], list[int]]:
    """Optimal weights for a small table, which the caller must prove."""
    return _by_exact_simplex(payoffs, None)


def _pure_basis(payoffs: Integers) -> Basis:
    column = int(payoffs.max(axis=0).argmin())
    return Basis((int(payoffs[:, column].argmax()),), (column,))


def _by_exact_simplex(payoffs: Integers, start: Basis | None) -> tuple[list[int], list[int]]:
    """Minimise v where `A y <= v` and `sum(y) = 1`. The prices of the rows are Row's strategy."""
    check_time()
    if payoffs.size <= TINY and (found := unique_optimum(payoffs.tolist())):
        return found
    (m, n), payoffs, start = payoffs.shape, centred(payoffs), start or _pure_basis(payoffs)
    columns = [dict(enumerate([*column, 1])) for column in payoffs.T.tolist()] + [dict.fromkeys(range(m), -1)]
    program = Program(columns, [0] * m + [1], {n: -1}, equations=frozenset({m}), free=frozenset({n}))
    # Variables 0 to n - 1 are y, variable n is v, and variable n + 1 + i is the slack of row i.
    slacks = sorted(set(range(m)) - set(start.rows))
    optimum = Simplex(program, [*start.columns, n, *(n + 1 + i for i in slacks)]).finish()
    return whole_weights(optimum.prices[:m]), whole_weights(optimum.point[:n])
