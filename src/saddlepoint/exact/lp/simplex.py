"""The revised simplex method in exact arithmetic, from any starting basis.

Costs are first shifted so that the basis is dual feasible, and the dual method makes it primal
feasible. The primal method then finishes on the true costs. After a run of pivots that gain nothing,
both follow Bland's rule until one does, so neither can cycle (Bland, "New Finite Pivoting Rules for the
Simplex Method", 1977).
"""

from collections.abc import Sequence

from flint import fmpq

from saddlepoint.exact.lp.factors import Factors, Singular, subtract
from saddlepoint.exact.lp.program import NoOptimum, Optimum, Program, Sparse
from saddlepoint.runtime.progress import report

STALL = 40  # degenerate pivots in a row before Bland's rule takes over
_REFACTOR = 25  # replaced columns before the basis is factored afresh
_ZERO, _ONE = fmpq(0), fmpq(1)


class Simplex:
    """A basis of a program, with its exact basic values, prices and reduced costs.

    Variable j is column j of the program, and variable `width + i` is the slack of row i. `basis[position]`
    is a basic variable, and `values[position]` its level. `prices` is the dual solution by row, and
    `reduced_costs` is by variable. The slacks of equations are `fixed` at zero.
    """

    def __init__(self, program: Program, basis: Sequence[int] | None = None) -> None:
        self.width, height = len(program.columns), len(program.bounds)
        self.columns = [{i: fmpq(a) for i, a in column.items() if a} for column in program.columns]
        self.columns += [{i: _ONE} for i in range(height)]
        self.rows: list[Sparse] = [{} for _ in range(height)]
        for j, column in enumerate(self.columns):
            for i, entry in column.items():
                self.rows[i][j] = entry
        self.bounds = {i: fmpq(bound) for i, bound in enumerate(program.bounds) if bound}
        self.objective = {j: fmpq(entry) for j, entry in program.objective.items()}
        self.free = program.free
        self.fixed = {self.width + i for i in program.equations}
        self.pivots = 0
        self.restart(range(self.width, self.width + height) if basis is None else basis)

    def restart(self, basis: Sequence[int]) -> None:
        """Move to this basis, with slacks in place of any dependent columns."""
        self.basis = list(basis)
        try:
            self._factor()
        except Singular as singular:
            for position, row in zip(singular.positions, singular.rows, strict=True):
                self.basis[position] = self.width + row
            self._factor()
        self.values = self.factors.solve(self.bounds)
        self._price()

    def infeasible_positions(self) -> list[int]:
        return [
            position
            for position, value in self.values.items()
            if (self.basis[position] not in self.free if value < 0 else self.basis[position] in self.fixed)
            and value
        ]

    def improving_variables(self) -> list[int]:
        return [
            j
            for j, cost in self.reduced_costs.items()
            if (j not in self.fixed if cost > 0 else j in self.free) and cost
        ]

    def finish(self) -> Optimum:
        if self.infeasible_positions():
            for j in self.improving_variables():
                # Stopping short of zero keeps the shifted costs from being needlessly degenerate.
                self.reduced_costs[j] = _ZERO if j in self.free else -self.reduced_costs[j]
            self._dual_method()
            self._price()
        if self.improving_variables():
            self._primal_method()
            self._price()
        point = [_ZERO] * len(self.columns)
        for position, level in self.values.items():
            point[self.basis[position]] = level
        value = sum((entry * point[j] for j, entry in self.objective.items()), _ZERO)
        prices = [self.prices.get(i, _ZERO) for i in range(len(self.rows))]
        return Optimum(value, point[: self.width], prices)

    def _factor(self) -> None:
        self.factors = Factors([self.columns[j] for j in self.basis])

    def _price(self) -> None:
        costs = {position: self.objective[j] for position, j in enumerate(self.basis) if j in self.objective}
        self.prices = self.factors.solve_transposed(costs)
        self.reduced_costs = dict(self.objective)
        for i, price in self.prices.items():
            subtract(self.reduced_costs, price, self.rows[i])

    def _tableau_row(self, position: int) -> Sparse:
        row: Sparse = {}
        for i, factor in self.factors.solve_transposed({position: -_ONE}).items():
            subtract(row, factor, self.rows[i])
        return {j: entry for j, entry in row.items() if entry}

    def _dual_method(self) -> None:
        stalled = 0
        while positions := self.infeasible_positions():
            if stalled < STALL:
                position = max(positions, key=lambda position: abs(self.values[position]))
            else:
                position = min(positions, key=self.basis.__getitem__)
            row, too_high = self._tableau_row(position), self.values[position] > 0
            ratios = [
                (abs(self.reduced_costs.get(j, _ZERO) / entry), j)
                for j, entry in row.items()
                if j not in self.fixed and (j in self.free or (entry > 0) == too_high)
            ]
            if not ratios:
                raise NoOptimum("infeasible")
            ratio, entering = min(ratios)
            stalled = 0 if ratio else stalled + 1
            self._pivot(position, entering, row, self.factors.solve(self.columns[entering]))

    def _primal_method(self) -> None:
        stalled = 0
        while improving := self.improving_variables():
            entering = (
                max(improving, key=lambda j: abs(self.reduced_costs[j]))
                if stalled < STALL
                else min(improving)
            )
            column, rising = self.factors.solve(self.columns[entering]), self.reduced_costs[entering] > 0
            ratios = [
                (abs(self.values.get(position, _ZERO) / entry), j, position)
                for position, entry in column.items()
                if (j := self.basis[position]) not in self.free and (j in self.fixed or (entry > 0) == rising)
            ]
            if not ratios:
                raise NoOptimum("unbounded")
            ratio, _, position = min(ratios)
            stalled = 0 if ratio else stalled + 1
            self._pivot(position, entering, self._tableau_row(position), column)

    def _pivot(self, position: int, entering: int, row: Sparse, column: Sparse) -> None:
        if step := self.values.get(position, _ZERO) / column[position]:
            subtract(self.values, step, column)
            self.values[position] = step
        if cost := self.reduced_costs.get(entering):
            subtract(self.reduced_costs, cost / column[position], row)
        self.basis[position] = entering
        self.pivots += 1
        report(f"exact simplex, pivot {self.pivots:,}")
        if len(self.factors.replacements) < _REFACTOR:
            self.factors.replace(position, column)
        else:
            self._factor()
