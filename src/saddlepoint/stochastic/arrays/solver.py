"""Solving a Markov game of arrays.

Shapley's iteration runs for as long as it gains a digit or so at each step, as it does when states mix
quickly. Only the spread of its residuals matters, since a common shift is known exactly. Newton's method
then takes over, and the general solver, with its safeguards, if that cycles.
"""

import math
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from saddlepoint.core.solution import Solution, StateArrays
from saddlepoint.core.strategy import Weights, own_sign
from saddlepoint.exact.limbs import Floats, Integers
from saddlepoint.results.claims import Claim, Verdict, check_claim
from saddlepoint.results.proof import proved
from saddlepoint.runtime import anytime
from saddlepoint.runtime.blas import one_blas_thread
from saddlepoint.runtime.progress import report
from saddlepoint.stochastic.arrays.game import MarkovGame
from saddlepoint.stochastic.arrays.proof import Proof
from saddlepoint.stochastic.game import USUAL_GAP
from saddlepoint.stochastic.solvers.model import Model
from saddlepoint.stochastic.solvers.newton import float_step
from saddlepoint.stochastic.solvers.value_iteration import solve_floats
from saddlepoint.stochastic.stages import members, owners
from saddlepoint.strategic.solvers.many import solve_stack
from saddlepoint.strategic.stack import Solutions, Stack

_FAST = 0.2  # the factor by which a step of Shapley's iteration must shrink the residuals
_PATIENCE, _MOST_STEPS = 20, 300  # steps without a better residual, and in all
_SWEEPS, _HALVINGS = 100, 6
_WHOLE = 10**15  # what a mix's weights add up to


class _Step(NamedTuple):
    """The tables' solutions if later states are worth `rest`, apart from a common offset."""

    rest: Floats
    tables: Solutions
    method: str

    @property
    def residuals(self) -> Floats:
        return self.tables.values - self.rest

    @property
    def spread(self) -> float:
        return float(np.ptp(self.residuals))


def solve_arrays(game: MarkovGame, tolerance: Fraction | None) -> Solution:
    with one_blas_thread():
        solver, wanted = _Solver(game), tolerance or USUAL_GAP
        goal = float(min(wanted, 10**200) * (1 - game.discount)) / 2
        goal *= 1 if tolerance else min(solver.scale, 1)  # tiny rewards get as many digits as others
        best = solver.search(goal)
        solution = solver.solution(best)
        if solution.upper - solution.lower > wanted and best.spread > solver.noise(best):
            solution = solver.solution(solver.search(goal, solver.safeguarded(best)))
    if solution.upper - solution.lower > wanted:
        return replace(
            solution, stopped="Floats cannot narrow the bounds further, with such rewards and discount."
        )
    return solution


def verify_arrays(game: MarkovGame, claim: Claim) -> Verdict:
    """Any values give true bounds. The game's own usually serve, or else a best response's do."""
    with anytime.aside():
        solver = _Solver(game)
        own = solver.proof(solver.search(0))

    def guarantee(_: MarkovGame, player: int, weights: Weights) -> Fraction:
        policy = np.array([[weight / sum(mix) for weight in mix] for mix in weights])
        sign, claimed = own_sign(player), claim.upper if player else claim.lower
        if sign * (bound := own.guarantee(player, policy)) >= sign * claimed:
            return bound
        with anytime.aside():
            against = _Solver(game, (player, policy))
            other = against.proof(against.search(0)).guarantee(player, policy)
        return sign * max(sign * bound, sign * other)

    return check_claim(game, claim, guarantee)


class _Solver:
    def __init__(self, game: MarkovGame, fixed: tuple[int, Floats] | None = None) -> None:
        """One player may be `fixed` to a policy."""
        self.fixed, self.scale = fixed, float(np.abs(game.rewards).max())
        self.game, self.discount, self.states = game, float(game.discount), len(game.rewards)
        self.factors = self.discount / game.row_sums
        """For each cell, what makes its row of transitions add up to the discount."""

    def search(self, goal: float, start: _Step | None = None) -> _Step:
        step = best = start or self._step(np.zeros(self.states), "value iteration")
        stale, is_fast = 0, not start
        for count in range(1, _MOST_STEPS):
            anytime.keep(partial(self.solution, best))
            anytime.note_gap(count, best.spread / (1 - self.discount))
            if best.spread <= max(goal, self.noise(best)) or stale > _PATIENCE:
                break
            report(f"step {count:,}, gap {best.spread / (1 - self.discount):.2g}")
            before, step = (
                step,
                self._step(step.tables.values, "value iteration") if is_fast else self._newton(step),
            )
            is_fast = is_fast and step.spread < _FAST * before.spread
            best, stale = (step, 0) if step.spread < best.spread else (best, stale + 1)
        return best

    def noise(self, step: _Step) -> float:
        return 2.0**-49 * (float(np.abs(step.rest).max()) + self.scale)

    def _cells(self, values: Floats) -> Floats:
        onward = (
            self.factors * (self.game.transitions @ values) if values.any() else np.zeros(len(self.factors))
        )
        return np.asarray(self.game.rewards + onward.reshape(self.game.rewards.shape))

    def _step(self, values: Floats, method: str) -> _Step:
        rest = values - (values.max() + values.min()) / 2
        cells, exactly = self._cells(rest), np.zeros(self.states, bool)
        if not self.fixed:
            return _Step(rest, solve_stack(Stack(cells, exactly)), method)
        player, policy = self.fixed
        tables = solve_stack(
            Stack(cells @ policy[:, :, None] if player else policy[:, None] @ cells, exactly)
        )
        return _Step(
            rest, replace(tables, second=policy) if player else replace(tables, first=policy), method
        )

    def _newton(self, step: _Step) -> _Step:
        """Evaluate the tables' strategies."""
        odds, residuals = self.game.transitions, step.residuals - step.residuals.mean()
        shares = (step.tables.first[:, :, None] * step.tables.second[:, None, :]).ravel() * self.factors
        if isinstance(odds, np.ndarray):
            chain = shares.reshape(self.states, 1, -1) @ odds.reshape(self.states, -1, self.states)
            change = np.linalg.solve(np.identity(self.states) - chain[:, 0], residuals)
        else:
            change = self._sparse_change(shares, residuals)
        # A full step can cycle, so it is halved until the residuals fall (Filar and Tolwinski, 1991).
        for halvings in range(_HALVINGS):
            found = self._step(step.rest + change / 2**halvings, "Newton's method")
            if found.residuals.std() < residuals.std():
                return found
        for _ in range(_HALVINGS):
            found = self._step(found.tables.values, found.method)
        return found

    def _sparse_change(self, shares: Floats, residuals: Floats) -> Floats:
        """A few sweeps serve if states mix quickly, and otherwise the linear system is solved."""
        from scipy.sparse import csr_array

        odds, cells = self.game.transitions, np.flatnonzero(shares)
        edges, packed = members(odds.indptr, cells)
        starts = packed[np.searchsorted(cells, np.arange(0, len(shares) + 1, len(shares) // self.states))]
        factors = np.repeat(shares[cells], np.diff(packed)) * odds.data[edges]
        chain: Any = csr_array((factors, odds.indices[edges], starts), shape=(self.states, self.states))
        # Newton's method squares a small error, so the evaluation need be no finer than that.
        spread = float(np.ptp(residuals))
        goal, change, term = (
            spread * min(max(spread / self.scale, 1e-6), 0.1) / 10,
            residuals.copy(),
            residuals,
        )
        for _ in range(_SWEEPS):
            change += (term := chain @ term)
            if np.ptp(term) <= goal:
                return change
        return float_step((owners(starts), chain.indices, factors), residuals)

    def safeguarded(self, step: _Step) -> _Step:
        from scipy.sparse import csr_array

        odds: Any = csr_array(self.game.transitions)
        rows, columns = (np.full(self.states, count) for count in self.game.rewards.shape[1:])
        starts, targets = odds.indptr.astype(np.int64), odds.indices.astype(np.int64)
        factors = odds.data * np.repeat(self.factors, np.diff(starts))
        model = Model(rows, columns, starts, targets, self.game.rewards.ravel() / self.scale, factors)
        found = self._step(solve_floats(model).values * self.scale, "Newton's method")
        return min(found, step, key=lambda one: one.spread)

    def proof(self, step: _Step) -> Proof:
        offset = float(step.residuals.max() + step.residuals.min()) / 2 / float(1 - self.game.discount)
        return Proof(self.game, offset, step.rest)

    def solution(self, step: _Step) -> Solution:
        """The bounds are rounded outward, with room for the other rounding errors of `verify`."""
        proof = self.proof(step)
        values = step.rest + proof.offset
        weights = [_whole(mixes) for mixes in (step.tables.first, step.tables.second)]
        lower, upper = (proof.guarantee(player, own.astype(float)) for player, own in enumerate(weights))
        unit = Fraction(10) ** (math.floor(math.log10(upper - lower)) - 2)
        spare = (upper - lower) / 8
        bounds = (lower - spare) // unit * unit, -(-(upper + spare) // unit) * unit
        first, second = (own.tolist() for own in weights)
        solution = proved(self.game, first, second, step.method, lambda _, player, __: bounds[player])
        floats = StateArrays(
            values, proof.gains + values[:, None, None], tuple(own / _WHOLE for own in weights)
        )
        return replace(solution, floats=floats)


def _whole(mixes: Floats) -> Integers:
    """The largest probability of each mix takes up the rounding errors."""
    weights = np.rint(mixes * _WHOLE).astype(np.int64)
    weights[np.arange(len(weights)), weights.argmax(axis=1)] += _WHOLE - weights.sum(axis=1)
    return weights
