"""Exact LU factors of a sparse basis."""

import heapq
from collections.abc import Sequence

import numpy as np
from flint import fmpq, fmpq_mat, nmod_mat

from saddlepoint.exact.lp.program import Sparse
from saddlepoint.runtime.anytime import check_time

_DENSE_PIVOT = 600  # updates that one pivot may cause before FLINT takes over the rest
_DENSE_SHARE = 0.3  # of the remaining rows, how many the pivot's column must also touch for that
_ZERO = fmpq(0)


class Singular(Exception):
    """The columns are dependent. Unit columns for `rows`, put at `positions`, would fix that."""

    def __init__(self, positions: list[int], rows: list[int]) -> None:
        self.positions, self.rows = positions, rows


class Factors:
    """Gaussian elimination, shortest column first, until what is left is dense. That core goes to FLINT.

    Replaced columns are kept in product form, which exact arithmetic makes stable (Dantzig and
    Orchard-Hays, "The Product Form for the Inverse in the Simplex Method", 1954).

    Each of `steps` holds a pivot's row and column, its value, the rest of its row (a row of U) and its
    multipliers (a column of L). Each of `replacements` holds a position, and the new column in terms of
    the old ones: its entry at that position, and the rest.
    """

    def __init__(self, columns: Sequence[Sparse]) -> None:
        self.steps: list[tuple[int, int, fmpq, Sparse, Sparse]] = []
        self.replacements: list[tuple[int, fmpq, Sparse]] = []
        rows: dict[int, Sparse] = {i: {} for i in range(len(columns))}
        for j, column in enumerate(columns):
            for i, entry in column.items():
                rows[i][j] = entry
        # rows[i] holds the entries left in row i, and holders[j] the rows that have an entry in column j.
        holders = {j: set(column) for j, column in enumerate(columns)}
        self._eliminate(rows, holders)
        self.core_rows, self.core_columns = list(rows), list(holders)
        entries = [row.get(j, 0) for row in rows.values() for j in holders]
        self.core = fmpq_mat(len(rows), len(rows), entries)
        if rows and self.core.numer_denom()[0].rank() < len(rows):
            raise Singular(
                np.delete(self.core_columns, leading_columns(self.core)).tolist(),
                np.delete(self.core_rows, leading_columns(self.core.transpose())).tolist(),
            )

    def _eliminate(self, rows: dict[int, Sparse], holders: dict[int, set[int]]) -> None:
        queue = [(len(held), j) for j, held in holders.items()]
        heapq.heapify(queue)
        singletons = [i for i, row in rows.items() if len(row) == 1]
        while queue:
            if singletons:
                i = singletons.pop()
                if len(rows.get(i, ())) != 1:
                    continue
                [j] = rows[i]
            else:
                count, j = heapq.heappop(queue)
                if not count or len(holders.get(j, ())) != count:
                    continue
                i = min(holders[j], key=lambda i: (len(rows[i]), i))
                if (count - 1) * (len(rows[i]) - 1) > _DENSE_PIVOT and count > _DENSE_SHARE * len(rows):
                    return
            check_time()
            pivot_row = rows.pop(i)
            pivot = pivot_row.pop(j)
            multipliers = {k: rows[k].pop(j) / pivot for k in holders.pop(j) if k != i}
            for k, multiplier in multipliers.items():
                row = rows[k]
                for column, entry in pivot_row.items():
                    if updated := row.get(column, 0) - multiplier * entry:
                        row[column] = updated
                        holders[column].add(k)
                    else:
                        del row[column]
                        holders[column].remove(k)
                if len(row) == 1:
                    singletons.append(k)
            for column in pivot_row:
                holders[column].remove(i)
                heapq.heappush(queue, (len(holders[column]), column))
            self.steps.append((i, j, pivot, pivot_row, multipliers))

    def replace(self, position: int, solved: Sparse) -> None:
        """Put at `position` the column whose `solve` is `solved`."""
        rest = dict(solved)
        self.replacements.append((position, rest.pop(position), rest))

    def solve(self, target: Sparse) -> Sparse:
        """The combination of the columns that makes `target`."""
        left = dict(target)
        for i, _, _, _, multipliers in self.steps:
            if multipliers and (entry := left.get(i)):
                subtract(left, entry, multipliers)
        found = _solve_core(self.core, left, self.core_rows, self.core_columns)
        for i, j, pivot, row, _ in reversed(self.steps):
            if entry := left.get(i, 0) - dot(row, found):
                found[j] = entry / pivot
        for position, pivot, rest in self.replacements:
            if entry := found.get(position):
                found[position] = entry / pivot
                subtract(found, found[position], rest)
        return {j: entry for j, entry in found.items() if entry}

    def solve_transposed(self, target: Sparse) -> Sparse:
        """The combination of the rows that makes `target`."""
        left, found = dict(target), {}
        for position, pivot, rest in reversed(self.replacements):
            left[position] = (left.get(position, 0) - dot(rest, left)) / pivot
        for i, j, pivot, row, _ in self.steps:
            if entry := left.get(j):
                found[i] = entry / pivot
                subtract(left, found[i], row)
        found |= _solve_core(self.core.transpose(), left, self.core_columns, self.core_rows)
        for i, _, _, _, multipliers in reversed(self.steps):
            if multipliers and (entry := dot(multipliers, found)):
                found[i] = found.get(i, 0) - entry
        return {i: entry for i, entry in found.items() if entry}


def dot(short: Sparse, long: Sparse) -> fmpq:
    total = _ZERO
    for key, entry in short.items():
        if key in long:
            total += entry * long[key]
    return total


def subtract(target: Sparse, factor: fmpq, vector: Sparse) -> None:
    for key, entry in vector.items():
        target[key] = target.get(key, _ZERO) - factor * entry


def _solve_core(core: fmpq_mat, target: Sparse, rows: list[int], columns: list[int]) -> Sparse:
    if not rows:
        return {}
    solved = core.solve(fmpq_mat(len(rows), 1, [target.get(i, 0) for i in rows]))
    return dict(zip(columns, solved.entries(), strict=True))


def leading_columns(matrix: fmpq_mat | nmod_mat) -> list[int]:
    """The columns that do not depend on earlier ones."""
    echelon, rank = matrix.rref()
    leading: list[int] = []
    for j in range(matrix.ncols()):
        if len(leading) < rank and echelon[len(leading), j] != 0:
            leading.append(j)
    return leading
