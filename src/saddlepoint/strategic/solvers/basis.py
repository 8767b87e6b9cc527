"""A basis is a square submatrix. Its equalising strategies make its rows, and its columns, equally good.

Every vertex of a game's set of optimal strategies comes from a basis (Shapley and Snow, "Basic Solutions
of Discrete Games", 1950).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from flint import fmpq, fmpq_mat, fmpz_mat, nmod_mat
from numpy.typing import NDArray

from saddlepoint.core.numbers import whole_weights
from saddlepoint.core.strategy import spread
from saddlepoint.exact.grid import Grid
from saddlepoint.exact.limbs import Integers, SparseForm, integers, sparse_form
from saddlepoint.exact.lp.factors import Factors, Singular, leading_columns
from saddlepoint.exact.lp.program import Sparse
from saddlepoint.strategic.solvers.lifting import Solved, lift

_PRIME = 2**61 - 1
_LIFT_FROM = 32  # FLINT is the quicker below this size
_SPARSE_FROM = 80  # lifting is the quicker below this size
_SPARSE_ROW = 3  # entries in the average row, up to which elimination in fractions beats lifting


@dataclass(frozen=True)
class Basis:
    rows: tuple[int, ...]
    columns: tuple[int, ...]

    @classmethod
    def where(cls, rows: NDArray[np.bool_], columns: NDArray[np.bool_]) -> "Basis":
        return cls(tuple(np.flatnonzero(rows).tolist()), tuple(np.flatnonzero(columns).tolist()))

    def differences(self, matrix: NDArray[Any]) -> NDArray[Any]:
        """The submatrix less its first row and column. It is invertible just when the equalisers exist."""
        return _differences(matrix[np.ix_(self.rows, self.columns)])

    def keeping(self, rows: Sequence[int], columns: Sequence[int]) -> "Basis":
        """The first row and column, with these positions of `differences`."""
        return Basis(
            (self.rows[0], *(self.rows[i + 1] for i in rows)),
            (self.columns[0], *(self.columns[j + 1] for j in columns)),
        )


def equalising_mixes(table: Grid, basis: Basis) -> tuple[list[int], list[int]] | None:
    """Both players' weights over all their moves, or None if the basis has no such mixes.

    Only the cells of the basis are made exact.
    """
    supports = sorted(basis.rows), sorted(basis.columns)  # in order, so that a symmetry shows
    kernel = table.part(*supports).numerators
    form = sparse_form(kernel, _SPARSE_ROW) if len(kernel) >= _SPARSE_FROM else None
    try:
        weights = _sparse_equalisers(form) if form else _dense_equalisers(kernel)
    except (Singular, ZeroDivisionError):
        return None
    if min(map(min, weights)) < 0:
        return None
    first, second = map(spread, supports, weights, table.shape)
    return first, second


def _differences(kernel: NDArray[Any]) -> NDArray[Any]:
    return kernel[1:, 1:] - kernel[1:, :1] - (kernel[:1, 1:] - kernel[0, 0])  # type: ignore[no-any-return]


def _sparse_equalisers(form: SparseForm) -> list[list[int]]:
    """Border the sparse part with ones: an equation for the total of 1, and an unknown for the value.

    A player's own offsets only shift that unknown, and the opponent's go to the right-hand side.
    """
    size, one = len(form.row_offsets), fmpq(1)
    columns: list[Sparse] = [{size: one} for _ in range(size)] + [dict.fromkeys(range(size), one)]
    for i, j, amount in form.rest:
        columns[j][i] = fmpq(amount)
    factors = Factors(columns)
    weights = []
    for solve, offsets in (
        (factors.solve_transposed, form.column_offsets),
        (factors.solve, form.row_offsets),
    ):
        shares = solve({move: fmpq(-offset) for move, offset in enumerate(offsets) if offset} | {size: one})
        weights.append(whole_weights(shares.get(move, 0) for move in range(size)))
    return weights


def _dense_equalisers(kernel: Integers) -> list[list[int]]:
    """The unknowns are the probabilities of each support's later moves. Its first move takes the rest."""
    system = integers(_differences(kernel))
    for_rows, for_columns = kernel[0, 0] - kernel[0, 1:], kernel[0, 0] - kernel[1:, 0]
    # In a symmetric or skew-symmetric kernel, both players have the same equations.
    is_shared = (np.array_equal(for_rows, for_columns) and np.array_equal(system, system.T)) or (
        np.array_equal(for_rows, -for_columns) and np.array_equal(system, -system.T)
    )
    # In a Toeplitz kernel, or any that is symmetric about its other diagonal, they have them in reverse.
    is_mirrored = not is_shared and np.array_equal(kernel, kernel[::-1, ::-1].T)
    targets = [for_columns] if is_shared or is_mirrored else [for_columns, for_rows]
    solved = (lift(system, targets) if len(system) >= _LIFT_FROM else None) or _by_flint(system, targets)
    first, second = ([whole - sum(numerators), *numerators] for numerators, whole in (solved[-1], solved[0]))
    return [first[::-1] if is_mirrored else first, second]


def _by_flint(system: Integers, targets: Sequence[Integers]) -> list[Solved]:
    size = len(system)
    matrix = fmpz_mat(size, size, system.ravel().tolist())
    solved = []
    for side, target in zip((matrix, matrix.transpose()), targets, strict=False):
        numerators, denominator = cast(fmpq_mat, side.solve(fmpz_mat(size, 1, target.tolist()))).numer_denom()
        solved.append(([int(entry) for entry in numerators.entries()], int(denominator)))
    return solved


def invertible_part(payoffs: Integers, basis: Basis) -> Basis:
    """The basis without its dependent rows and columns, found modulo a prime."""
    size = len(basis.rows) - 1
    residues = nmod_mat(size, size, (basis.differences(payoffs) % _PRIME).ravel().tolist(), _PRIME)
    if residues.rank() == size:
        return basis
    return basis.keeping(leading_columns(residues.transpose()), leading_columns(residues))
