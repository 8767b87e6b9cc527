"""The order in which the methods are tried on a matrix game."""

from fractions import Fraction

import numpy as np

from saddlepoint.core.anytime import keep
from saddlepoint.core.limbs import Integers
from saddlepoint.core.numbers import whole_weights
from saddlepoint.core.progress import report
from saddlepoint.core.proof import require
from saddlepoint.core.solution import Solution
from saddlepoint.lp.program import Program
from saddlepoint.lp.simplex import Simplex
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.proof import prove
from saddlepoint.strategic.solvers.basis import Basis, equalising_mixes
from saddlepoint.strategic.solvers.best_so_far import BestSoFar
from saddlepoint.strategic.solvers.scaling import centred

TINY = 120  # cells; up to here the exact simplex ends before scipy could be imported


def solve_matrix(game: MatrixGame, tolerance: Fraction | None = None) -> Solution:
    """The exact solution, or with a tolerance the first one found whose bounds are that close."""
    return require(_by_saddle_point(game) or _by_stages(game, tolerance), tolerance)


def _by_saddle_point(game: MatrixGame) -> Solution | None:
    if not game.saddle_moves[0]:
        return None
    first, second = (
        [int(move == best[0]) for move in range(len(moves))]
        for best, moves in zip(game.saddle_moves, game.moves, strict=True)
    )
    return prove(game, [first], [second], "saddle point")


def _by_stages(game: MatrixGame, tolerance: Fraction | None) -> Solution:
    keep((best := BestSoFar(game)).proved)
    payoffs = centred(game.table.numerators)
    basis = _pure_basis(payoffs)
    if payoffs.size > TINY:
        from saddlepoint.strategic.solvers.proposals import proposed_bases, proposed_mixes

        # Overflow and 0/0 in a proposal are harmless, since the proof decides.
        with np.errstate(all="ignore"):
            if tolerance:
                for first, second in proposed_mixes(payoffs, tolerance * game.table.denominator, best):
                    solution = prove(game, [first], [second], "interior point")
                    if solution.exact:  # by luck; an exact answer is to be a vertex, with a small support
                        break
                    if solution.upper - solution.lower <= tolerance:
                        return solution
            tried = set()
            for basis, method in proposed_bases(payoffs, best):
                if (moves := (frozenset(basis.rows), frozenset(basis.columns))) not in tried:
                    tried.add(moves)
                    report(f"exact solve for {len(basis.rows):,} moves each")
                    mixes = equalising_mixes(payoffs, basis)
                    if mixes and (solution := prove(game, [mixes[0]], [mixes[1]], method)).exact:
                        return solution
                    if mixes:
                        best.whole[method] = mixes
    first, second = _by_exact_simplex(payoffs, basis)
    return prove(game, [first], [second], "exact simplex")


def exact_mixes(payoffs: Integers) -> tuple[list[int], list[int]]:
    """Optimal weights for a small table, which the caller must prove."""
    return _by_exact_simplex(payoffs, _pure_basis(payoffs))


def _pure_basis(payoffs: Integers) -> Basis:
    column = int(payoffs.max(axis=0).argmin())
    return Basis((int(payoffs[:, column].argmax()),), (column,))


def _by_exact_simplex(payoffs: Integers, start: Basis) -> tuple[list[int], list[int]]:
    """Minimise v where `A y <= v` and `sum(y) = 1`. The prices of the rows are Row's strategy."""
    m, n = payoffs.shape
    columns = [dict(enumerate([*column, 1])) for column in payoffs.T.tolist()] + [dict.fromkeys(range(m), -1)]
    program = Program(columns, [0] * m + [1], {n: -1}, equations=frozenset({m}), free=frozenset({n}))
    # Variables 0 to n - 1 are y, variable n is v, and variable n + 1 + i is the slack of row i.
    slacks = sorted(set(range(m)) - set(start.rows))
    optimum = Simplex(program, [*start.columns, n, *(n + 1 + i for i in slacks)]).finish()
    return whole_weights(optimum.prices[:m]), whole_weights(optimum.point[:n])
