"""The values of one strongly connected component, in any arithmetic.

Newton's method (Pollatschek and Avi-Itzhak, 1969) solves each state's table at the current values, and
then evaluates those strategies. It is quick but can cycle. So it is restarted from what the first player's
strategies are known to guarantee, and that only rises (Hoffman and Karp, 1966).
"""

from typing import Any, Protocol

import numpy as np

from saddlepoint.exact.limbs import Floats
from saddlepoint.runtime.progress import report
from saddlepoint.stochastic.game import Indices
from saddlepoint.stochastic.solvers.model import Answer, Model, Numbers
from saddlepoint.stochastic.stages import owners

_ROUNDS = 30
_PATIENCE = 8  # steps of Newton's method without a better residual
_MOST_STEPS = 1000
_DENSE = 200  # states, up to which a linear system is solved as a dense one
_LONGEST_PLAY = 2.0**50  # expected moves, beyond which floats cannot tell a play from an endless one


class Arithmetic(Protocol):
    def solve_tables(self, model: Model, values: Numbers) -> Answer:
        """Each state's value and optimal mixes, if later states had these values."""

    def corrected(
        self, values: Numbers, chain: tuple[Indices, Indices, Numbers], residual: Numbers
    ) -> Numbers:
        """The values plus the solution of `step = residual + chain @ step`."""

    def noise(self, values: Numbers) -> Any:
        """A residual that is as good as 0."""


def solve_component(model: Model, values: Numbers, arithmetic: Arithmetic) -> Answer:
    """The closest answer that was found."""
    best, least = _newton(model, values, arithmetic)
    latest, secured = best, None
    for _ in range(_ROUNDS):
        if least <= _PATIENCE * arithmetic.noise(best.values):
            break
        before, secured = secured, _guaranteed(model, latest, arithmetic)
        secured = secured if before is None else np.maximum(before, secured)
        secured = _guaranteed(model, arithmetic.solve_tables(model, secured), arithmetic)
        if before is not None and (secured - before).max() <= arithmetic.noise(secured):
            break
        latest, residual = _newton(model, secured, arithmetic)
        if residual < least:
            best, least = latest, residual
    return best


def _newton(model: Model, values: Numbers, arithmetic: Arithmetic) -> tuple[Answer, Any]:
    """With one player this is policy iteration, which cannot cycle, so it goes on while the values fall."""
    best: tuple[Answer, Any] | None = None
    stale, is_process = 0, model.rows.max() == 1
    for _ in range(_MOST_STEPS):
        report(f"Newton's method on {len(values):,} states")
        answer = arithmetic.solve_tables(model, values)
        size, noise = abs(residual := answer.values - values).max(), arithmetic.noise(values)
        if best is None or size < best[1]:
            best, stale = (answer, size), 0
        stale += not (is_process and -residual.min() > max(residual.max(), noise) * 2**10)
        if size <= noise or stale > _PATIENCE:
            break
        try:
            values = arithmetic.corrected(values, model.chain(answer.first, answer.second), residual)
        except (np.linalg.LinAlgError, ZeroDivisionError):
            break
    assert best
    return best


def _guaranteed(model: Model, answer: Answer, arithmetic: Arithmetic) -> Numbers:
    """The values of the first player's strategy against a best response."""
    rows, columns = model.cell_moves()
    rewards = np.zeros(model.move_starts[1][-1], model.rewards.dtype)
    np.add.at(rewards, columns, answer.first[rows] * model.rewards)
    cell_of = owners(model.starts)
    edges = np.argsort(columns[cell_of], kind="stable")
    starts = np.searchsorted(columns[cell_of[edges]], np.arange(len(rewards) + 1))
    factors = (answer.first[rows[cell_of]] * model.factors)[edges]
    process = Model(np.ones_like(model.rows), model.columns, starts, model.targets[edges], rewards, factors)
    return _newton(process, answer.values, arithmetic)[0].values


def float_step(chain: tuple[Indices, Indices, Numbers], residual: Floats) -> Floats:
    """The solution of `step = residual + chain @ step`."""
    (sources, targets, factors), count, size = chain, len(residual), abs(residual).max()
    if count <= _DENSE:
        matrix = np.identity(count)
        np.subtract.at(matrix, (sources, targets), factors.astype(float))
        step = np.linalg.solve(matrix, residual / size)
    else:
        step = _sparse_solution(sources, targets, factors.astype(float), residual / size)
    if not abs(step).max() < _LONGEST_PLAY:
        raise np.linalg.LinAlgError
    return np.asarray(step * size)


def _sparse_solution(sources: Indices, targets: Indices, factors: Floats, goal: Floats) -> Floats:
    """LU factors fill in on a graph that mixes quickly, and that is where an iterative method does well."""
    from scipy import sparse
    from scipy.sparse import linalg

    flow = sparse.csc_matrix((factors, (sources, targets)), shape=(len(goal), len(goal)))
    matrix = sparse.identity(len(goal), format="csc") - flow
    with np.errstate(all="ignore"):
        step, _ = linalg.bicgstab(matrix, goal, rtol=1e-12, maxiter=200)
        if abs(matrix @ step - goal).max() < 1e-6:
            return np.asarray(step)
    try:
        return np.asarray(linalg.splu(matrix).solve(goal))
    except RuntimeError:
        raise np.linalg.LinAlgError from None
