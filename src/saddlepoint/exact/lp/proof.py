"""Checks of what the simplex method finds. They use the program alone, and no tableau of the solver's."""

from collections.abc import Collection, Sequence

from flint import fmpq, fmpq_mat

from saddlepoint.core.errors import ProofError
from saddlepoint.exact.lp.program import Exact, Optimum, Program

_ZERO = fmpq(0)


def proved_optimum(program: Program, optimum: Optimum) -> Optimum:
    """By weak duality, a feasible point and feasible prices with the same value are both optimal."""
    slacks, prices = list(map(fmpq, program.bounds)), {i: y for i, y in enumerate(optimum.prices) if y}
    holds = all(price > 0 or i in program.equations for i, price in prices.items())
    for j, (column, level) in enumerate(zip(program.columns, optimum.point, strict=True)):
        for i, entry in column.items() if level else ():
            slacks[i] -= entry * level
        excess = sum((prices[i] * column[i] for i in column if i in prices), _ZERO)
        excess -= program.objective.get(j, 0)
        holds &= excess == 0 if j in program.free else excess >= 0 and level >= 0
    holds &= all(slack == 0 if i in program.equations else slack >= 0 for i, slack in enumerate(slacks))
    primal = sum((coefficient * optimum.point[j] for j, coefficient in program.objective.items()), _ZERO)
    dual = sum((price * program.bounds[i] for i, price in prices.items()), _ZERO)
    if not (holds and primal == dual == optimum.value):
        raise ProofError("the optimum of a linear program failed its proof. Please report this bug.")
    return optimum


def all_vertices(
    equations: Sequence[Sequence[Exact]], inside: Sequence[Exact], bases: Collection[frozenset[int]]
) -> set[tuple[fmpq, ...]]:
    """The vertices of a bounded set `E z = b, z >= 0`, if the bases show them all. Each row is `[*E, b]`.

    The right side is perturbed to `b + e E inside` for a tiny e, which keeps a degenerate vertex from
    having many bases. The feasible bases of a polytope are joined by pivots, and each vertex of the
    unperturbed one is the limit of some of them. So bases that no pivot leads out of give every vertex.
    The perturbation follows Charnes, "Optimality and Degeneracy in Linear Programming", 1952.
    """
    echelon, rank = fmpq_mat([list(row) for row in equations]).rref()
    rows, variables = echelon.tolist()[:rank], range(len(inside))
    sides = [[row[-1], sum((row[j] * inside[j] for j in variables), _ZERO)] for row in rows]
    vertices, holds = set(), bool(bases)
    for basis in bases:
        basic, others = sorted(basis), [j for j in variables if j not in basis]
        try:
            beside = fmpq_mat(
                [[*side, *(row[j] for j in others)] for side, row in zip(sides, rows, strict=True)]
            )
            tableau = fmpq_mat([[row[j] for j in basic] for row in rows]).solve(beside).tolist()
        except (ValueError, ZeroDivisionError):
            holds = False
            break
        # A row holds a basic variable's level, its multiple of e, and then an entry for each of `others`.
        holds &= all((row[0], row[1]) >= (_ZERO, _ZERO) for row in tableau)
        for k, entering in enumerate(others, 2):
            ratios = {
                j: (row[0] / row[k], row[1] / row[k])
                for j, row in zip(basic, tableau, strict=True)
                if row[k] > 0
            }
            least = min(ratios.values(), default=None)
            holds &= all(basis ^ {j, entering} in bases for j, ratio in ratios.items() if ratio == least)
        levels = {j: row[0] for j, row in zip(basic, tableau, strict=True)}
        vertices.add(tuple(levels.get(j, _ZERO) for j in variables))
    if not holds:
        raise ProofError("a list of vertices failed its proof. Please report this bug.")
    return vertices
