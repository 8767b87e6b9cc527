"""A model's values in floats, one strongly connected component at a time, last first."""

from typing import Any, TypeAlias

import numpy as np

from saddlepoint.exact.limbs import Floats
from saddlepoint.runtime.compiled import compiled, kernel
from saddlepoint.runtime.progress import report
from saddlepoint.stochastic.game import Flags, Indices
from saddlepoint.stochastic.solvers.model import Answer, Model
from saddlepoint.stochastic.solvers.newton import float_step, solve_component
from saddlepoint.strategic.solvers.small_simplex import solve_small_game, workspace

NOISE = 2.0**-51  # of the largest value so far, or of the largest reward
_USUAL_SWEEPS = 30
_SWEEPS = 120  # of a component, after which Newton's method takes over
_NEWTON_COST = 200_000  # edges that the compiled sweeps visit in the time that Newton's method needs at least
_TABLE_COST = 300  # steps of a table's simplex method
_BATCH = 200_000  # states between progress reports

Arrays: TypeAlias = tuple[Any, ...]


def solve_floats(model: Model, start: Floats | None = None) -> Answer:
    """Gauss-Seidel value iteration (Shapley, 1953), and Newton's method where that is slow."""
    states, starts, _, loops = model.components
    answer = model.blank_answer(np.zeros(len(states)) if start is None else start.copy())
    iterate = compiled(_iterate, _steps(model) * (_USUAL_SWEEPS if loops.any() else 1))
    arrays = _arrays(model)
    patience, done, scale = 0 if iterate is _iterate else _NEWTON_COST, 0, 1.0
    while done < len(loops):
        report(f"solving, {starts[done]:,} of {len(states):,} states")
        stop = min(int(np.searchsorted(starts, starts[done] + _BATCH)), len(loops))
        done, scale = iterate(arrays, states, starts, loops, done, stop, patience, scale, *answer)
        if done < stop:
            slow = np.sort(states[starts[done] : starts[done + 1]])
            part = model.part(slow, answer.values)
            model.fill(answer, slow, solve_component(part, answer.values[slow], _FloatArithmetic(scale)))
            done, scale = done + 1, max(scale, float(abs(answer.values[slow]).max()))
    return answer


class _FloatArithmetic:
    def __init__(self, scale: float) -> None:
        self.scale = scale

    def solve_tables(self, model: Model, values: Floats) -> Answer:
        answer, states = model.blank_answer(np.empty_like(values)), np.arange(len(values))
        compiled(_sweep, _steps(model))(_arrays(model), states, values, *answer)
        return answer

    def corrected(self, values: Floats, chain: tuple[Indices, Indices, Floats], residual: Floats) -> Floats:
        return values + float_step(chain, residual)

    def noise(self, values: Floats) -> float:
        return NOISE * max(self.scale, float(abs(values).max()))


def _steps(model: Model) -> int:
    return len(model.targets) + _TABLE_COST * int(model.is_mixed.sum())


def _arrays(model: Model) -> Arrays:
    mixed = model.is_mixed
    scratch = workspace(int(model.rows[mixed].max(initial=1)), int(model.columns[mixed].max(initial=1)))
    table = np.empty(np.diff(model.cell_starts).max())
    layout = *model.move_starts, model.cell_starts, model.starts, model.targets
    return *layout, model.rewards, model.factors, table, *scratch


def _iterate(
    arrays: Arrays,
    states: Indices,
    starts: Indices,
    loops: Flags,
    begin: int,
    stop: int,
    patience: int,
    scale: float,
    values: Floats,
    first: Floats,
    second: Floats,
) -> tuple[int, float]:
    """Solve the components from `begin` up to `stop`, or up to the first that is too slow."""
    for component in range(begin, stop):
        own, sweeps, work = states[starts[component] : starts[component + 1]], 0, 0
        while True:
            change, largest, steps = _sweep(arrays, own, values, values, first, second)
            if not loops[component] or change <= NOISE * max(scale, largest):
                break
            sweeps, work = sweeps + 1, work + steps
            if sweeps > _SWEEPS and work > patience:
                return component, scale
        scale = max(scale, largest)
    return stop, scale


@kernel
def _sweep(
    arrays: Arrays, states: Indices, values: Floats, improved: Floats, first: Floats, second: Floats
) -> tuple[float, float, int]:
    """Solve each state's table. Gives the largest change, the largest value, and the count of steps."""
    row_starts, column_starts, cell_starts, starts, targets, rewards, factors, table, floats, integers = (
        arrays
    )
    change, largest, steps = 0.0, 0.0, 0
    for state in states:
        row, column, cells = row_starts[state], column_starts[state], cell_starts[state]
        rows, columns = row_starts[state + 1] - row, column_starts[state + 1] - column
        for k in range(rows * columns):
            worth = rewards[cells + k]
            for edge in range(starts[cells + k], starts[cells + k + 1]):
                worth += factors[edge] * values[targets[edge]]
            table[k] = worth
        steps += starts[cells + rows * columns] - starts[cells]
        if rows > 1 and columns > 1:
            value = solve_small_game(table, rows, columns, first[row:], second[column:], floats, integers)
            steps += _TABLE_COST
        else:
            best = 0
            for k in range(1, rows * columns):
                if table[k] > table[best] if rows > 1 else table[k] < table[best]:
                    best = k
            for k in range(rows):
                first[row + k] = rows == 1 or k == best
            for k in range(columns):
                second[column + k] = columns == 1 or k == best
            value = table[best]
        change, largest = max(change, abs(value - values[state])), max(largest, abs(value))
        improved[state] = value
    return change, largest, steps
