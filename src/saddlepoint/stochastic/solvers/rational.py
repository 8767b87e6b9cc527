"""A model's values in rationals: exact, or rounded to many more bits than floats have."""

from typing import Any

import numpy as np
from flint import arb, arb_mat, fmpq

from saddlepoint.core.numbers import whole_weights
from saddlepoint.core.strategy import pure
from saddlepoint.exact.limbs import Floats
from saddlepoint.exact.lp.factors import Factors
from saddlepoint.exact.lp.program import Sparse
from saddlepoint.runtime.progress import report
from saddlepoint.stochastic.game import Indices
from saddlepoint.stochastic.solvers.model import Answer, Model, Numbers
from saddlepoint.stochastic.solvers.newton import float_step, solve_component
from saddlepoint.strategic.solvers.pipeline import exact_mixes
from saddlepoint.strategic.solvers.tableau import precision

_DENSE = 250  # states, up to which a linear system is solved in full precision
_ROUNDINGS = 16  # what the residual may be, in units of the last place
_REPORT_EVERY = 200  # components


class TooCostly(Exception):
    """Exact values would not be cheap."""


def rationals(floats: Floats, bits: int) -> Numbers:
    """Each float times 2 to the power of `bits`."""
    unit = fmpq(2) ** bits
    return np.array([fmpq(*number.as_integer_ratio()) * unit for number in floats.tolist()], object)


def solve_rationals(model: Model, start: Numbers, arithmetic: "ExactArithmetic") -> Answer:
    states, starts, _, loops = model.components
    answer = model.blank_answer(start.copy())
    for component, has_cycle in enumerate(loops.tolist()):
        if not component % _REPORT_EVERY:
            report(f"solving in long numbers, {starts[component]:,} of {len(states):,} states")
        own = states[starts[component] : starts[component + 1]]
        if has_cycle:
            part = model.part(own := np.sort(own), answer.values)
            arithmetic.admit(part)
            model.fill(answer, own, solve_component(part, answer.values[own], arithmetic))
        else:
            arithmetic.solve_table(model, int(own[0]), answer.values, answer)
        if arithmetic.most_bits and answer.values[own[0]].q.bit_length() > arithmetic.most_bits:
            raise TooCostly
    return answer


class ExactArithmetic:
    """Newton's method ends in this arithmetic only if no cycle has a simultaneous move."""

    def __init__(self, most_bits: int | None = None) -> None:
        self.most_bits = most_bits

    def admit(self, part: Model) -> None:
        if self.most_bits and np.count_nonzero(np.diff(part.starts) > 1) > _DENSE:
            raise TooCostly

    def kept(self, value: fmpq) -> fmpq:
        return value

    def noise(self, values: Numbers) -> Any:
        return 0

    def solve_tables(self, model: Model, values: Numbers) -> Answer:
        answer = model.blank_answer(values.copy())
        for state in range(len(values)):
            self.solve_table(model, state, values, answer)
        return answer

    def solve_table(self, model: Model, state: int, values: Numbers, answer: Answer) -> None:
        begin, end = model.cell_starts[state : state + 2]
        starts = model.starts[begin : end + 1]
        edges = slice(starts[0], starts[-1])
        later = np.add.reduceat(model.factors[edges] * values[model.targets[edges]], starts[:-1] - starts[0])
        table = (model.rewards[begin:end] + later).reshape(model.rows[state], -1)
        value, *mixes = _solved(table)
        answer.values[state] = self.kept(value)
        for shares, move_starts, mix in zip(answer[1:], model.move_starts, mixes, strict=True):
            shares[move_starts[state] : move_starts[state + 1]] = mix

    def corrected(
        self, values: Numbers, chain: tuple[Indices, Indices, Numbers], residual: Numbers
    ) -> Numbers:
        columns: list[Sparse] = [{state: fmpq(1)} for state in range(len(values))]
        for source, target, factor in zip(*(part.tolist() for part in chain), strict=True):
            columns[target][source] = columns[target].get(source, 0) - factor
        step = Factors(columns).solve({state: entry for state, entry in enumerate(residual) if entry})
        return np.array([value + step.get(state, 0) for state, value in enumerate(values)], object)


class RoundedArithmetic(ExactArithmetic):
    """Values are multiples of 2 to the power of `last_place`, and have about `bits` bits."""

    def __init__(self, last_place: int, bits: int) -> None:
        super().__init__()
        self.unit, self.bits = fmpq(2) ** last_place, bits

    def kept(self, value: fmpq) -> fmpq:
        return (value / self.unit).floor() * self.unit

    def noise(self, values: Numbers) -> Any:
        return _ROUNDINGS * self.unit

    def corrected(
        self, values: Numbers, chain: tuple[Indices, Indices, Numbers], residual: Numbers
    ) -> Numbers:
        if (count := len(values)) > _DENSE:
            size = abs(residual).max()
            step = rationals(float_step(chain, (residual / size).astype(float)), 0) * size
        else:
            with precision(2 * self.bits):
                matrix = arb_mat(count, count, 1)
                for source, target, factor in zip(*(part.tolist() for part in chain), strict=True):
                    matrix[source, target] -= arb(factor)
                solved = matrix.solve(arb_mat(count, 1, list(map(arb, residual))), algorithm="approx")
            parts = [entry.mid().man_exp() for entry in solved.entries()]
            step = np.array([mantissa * fmpq(2) ** int(exponent) for mantissa, exponent in parts], object)
        return np.array(list(map(self.kept, values + step)), object)


def _solved(table: Numbers) -> tuple[fmpq, list[Any], list[Any]]:
    """A table's value, and an optimal mix for each player."""
    floors, ceilings = table.min(axis=1), table.max(axis=0)
    row, column = floors.argmax(), ceilings.argmin()
    if floors[row] == ceilings[column]:
        rows, columns = table.shape
        return floors[row], pure(row, rows), pure(column, columns)
    mixes = exact_mixes(np.array(whole_weights(table.flat), object).reshape(table.shape))
    first, second = ([fmpq(weight, sum(mix)) for weight in mix] for mix in mixes)
    return (np.array(first, object) @ table).min(), first, second
