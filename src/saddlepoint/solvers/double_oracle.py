"""The double-oracle method: solve the game among the plans found so far, and add the best replies.

A warm HiGHS model does that in floats. Each oracle is first asked about a blend of the current mix with
the best one so far (Wentges's smoothing), since the current one alone swings from corner to corner.
"""

from collections.abc import Hashable, Sequence
from fractions import Fraction

import highspy
import numpy as np

from saddlepoint.model import limits
from saddlepoint.model.limbs import Floats, largest
from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.number_text import decimal_text
from saddlepoint.model.oracle import OracleGame
from saddlepoint.model.progress import report
from saddlepoint.model.solution import Solution
from saddlepoint.proof.check import prove
from saddlepoint.proof.oracle import exact_reply
from saddlepoint.solvers.lp.running import quiet_highs
from saddlepoint.solvers.matrix.block import Block, equalising_mixes
from saddlepoint.solvers.matrix.pipeline import solve_matrix

_SMOOTHING = (0.98, 0.95, 0.9, 0.8, 0.6, 0.0)
_KEPT = 3  # plans of the second player for each of the first
_PRIMAL = 4
_GAIN = 1e-9
_HUGE = 10**9  # HiGHS refuses far larger entries, and the proof does not rest on these
_BASIC = highspy.HighsBasisStatus.kBasic


class _Master:
    """Minimise v where `A y <= v` and `sum(y) = 1`. The equation is row 0, and v is column 0."""

    def __init__(self, game: OracleGame) -> None:
        self.oracles = game.oracles
        self.plans: tuple[dict[Hashable, None], ...] = ({}, {})
        self.pruned_at = np.inf
        self.unit = _unit(Fraction(largest(game.known.table.numerators), game.known.table.denominator))
        """The payoff that the floats count as 1."""
        self.highs = quiet_highs(simplex_strategy=_PRIMAL)  # a new column keeps the basis feasible
        self.highs.addVar(-np.inf, np.inf)
        self.highs.changeColCost(0, 1.0)
        self.highs.addRow(1.0, 1.0, 0, np.zeros(0, np.int32), np.zeros(0))
        self.centres, self.bests = [np.zeros(0), np.zeros(0)], [-np.inf, -np.inf]
        for player, plans in enumerate(game.known.moves):
            for plan in plans:
                self.add(player, plan)

    def entries(self, player: int, plan: Hashable) -> Floats:
        sides = [[plan], list(self.plans[1 - player])][:: -1 if player else 1]
        top, bottom = self.unit.as_integer_ratio()
        ratios = [(p * bottom, q * top) for p, q in self.oracles.payoffs(*sides)]
        return np.array(
            [p / q if abs(p) < _HUGE * q else _HUGE if p > 0 else -_HUGE for p, q in ratios], np.float64
        )

    def add(self, player: int, plan: Hashable) -> bool:
        if plan in self.plans[player]:
            return False
        limits.CELLS.check(len(self.plans[0]) * len(self.plans[1]), "the table of the plans tried so far")
        values = np.append(1.0 if player else -1.0, self.entries(player, plan))
        positions = np.arange(len(values), dtype=np.int32)
        if player:
            self.highs.addCol(0.0, 0.0, np.inf, len(values), positions, values)
        else:
            self.highs.addRow(-np.inf, 0.0, len(values), positions, values)
        self.plans[player][plan] = None
        return True

    def settle(self, gap: float) -> None:
        """Add plans until floats see no better reply, or the bounds are within the gap."""
        while True:
            self.highs.run()
            if self.highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
                return
            found, value = self.highs.getSolution(), self.highs.getObjectiveValue()
            mixes = np.abs(found.row_dual[1:]), np.abs(found.col_value[1:])
            replies = [
                (player, self._better_reply(player, mixes[1 - player], value, gap)) for player in (0, 1)
            ]
            near = decimal_text(Fraction(value) * self.unit, 8)
            report(f"{sum(map(len, self.plans)):,} plans, value near {near}")
            if not sum(self.add(player, plan) for player, plans in replies for plan in plans):
                return
            self._prune(found.col_dual[1:], value)

    def _prune(self, reduced_costs: Sequence[float], value: float) -> None:
        """Drop the second player's least promising plans, but only after progress, so that none can cycle."""
        most = max(_KEPT * len(self.plans[0]), 100)
        # If the first player's plans are not listed either, a blend that is kept may still name these.
        if (
            self.oracles.listed[1]
            or not self.oracles.listed[0]
            or len(reduced_costs) < most
            or value > self.pruned_at - _GAIN
        ):
            return
        worst = np.argsort(reduced_costs, kind="stable")[most * 2 // 3 :]
        dropped = np.sort(worst[np.array(reduced_costs)[worst] > _GAIN]).astype(np.int32)
        self.highs.deleteCols(len(dropped), dropped + 1)
        gone = set(dropped.tolist())
        kept = (plan for j, plan in enumerate(self.plans[1]) if j not in gone)
        self.plans, self.pruned_at = (self.plans[0], dict.fromkeys(kept)), value

    def _better_reply(self, player: int, mix: Floats, value: float, gap: float) -> Sequence[Hashable]:
        if self.oracles.listed[player]:
            return ()
        sign, found = -1 if player else 1, []
        for smoothing in _SMOOTHING if len(self.centres[player]) else (0.0,):
            centre = np.pad(self.centres[player], (0, len(mix) - len(self.centres[player])))
            blend = smoothing * centre + (1 - smoothing) * mix
            shares = {
                plan: share
                for plan, share in zip(self.plans[1 - player], blend.tolist(), strict=True)
                if share
            }
            reply = self.oracles.best_reply(player, shares)
            entries = self.entries(player, reply)
            if (held_to := -sign * float(entries @ blend)) > self.bests[player]:
                self.centres[player], self.bests[player] = blend, held_to
            if (
                sign * (entries @ mix - value) > max(gap, _GAIN * max(abs(value), 1))
                and reply not in self.plans[player]
            ):
                found += [reply, *self.oracles.similar(player, reply)]
        return found

    def block(self) -> Block:
        basis = self.highs.getBasis()
        rows = tuple(i for i, status in enumerate(basis.row_status[1:]) if status != _BASIC)
        return Block(rows, tuple(j for j, status in enumerate(basis.col_status[1:]) if status == _BASIC))


def _unit(payoff: Fraction) -> Fraction:
    """Payoffs of an everyday size are left as they are."""
    return payoff if payoff and not Fraction(1, 100) < payoff < 1000 else Fraction(1)


def solve_by_oracles(game: OracleGame, tolerance: Fraction | None = None) -> Solution:
    master = _Master(game)
    while True:
        master.settle(float(min((tolerance or 0) / master.unit, Fraction(_HUGE))) / 2)
        report("proving the answer")
        tried = game.among(*(list(plans) for plans in master.plans))
        mixes = _exact_mixes(tried.known, master.block())
        kept = [
            {plan: weight for plan, weight in zip(plans, mix, strict=True) if weight or listed}
            for plans, mix, listed in zip(tried.known.moves, mixes, game.oracles.listed, strict=True)
        ]
        used = game.among(*(list(side) for side in kept))
        solution = prove(used, [list(kept[0].values())], [list(kept[1].values())], "double oracle")
        if solution.upper - solution.lower <= (tolerance or 0):
            return solution
        for player in (0, 1):
            if not game.oracles.listed[1 - player]:
                master.add(1 - player, exact_reply(tried, player, mixes[player]))


def _exact_mixes(known: MatrixGame, block: Block) -> Sequence[Sequence[int]]:
    """The optimum among the known plans. The floats' own vertex is preferred, as the oracles have seen it."""
    mixes = equalising_mixes(known.gains, block) if 0 < len(block.rows) == len(block.columns) else None
    if mixes and prove(known, [mixes[0]], [mixes[1]], "double oracle").exact:
        return mixes
    return [strategy.weights[0] for strategy in solve_matrix(known).strategies]
