"""The best mixed strategy in whole steps, by branch and bound.

HiGHS proposes good counts, and for each box a mixed strategy of the opponent's. Its tolerances can hide
small entries beside a huge one, so a box is closed only by an exact bound, and is solved exactly where
floats fail. See Land and Doig, "An Automatic Method of Solving Discrete Programming Problems", 1960.
"""

import heapq
import math
import time
from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

import highspy
import numpy as np
from flint import fmpq

from saddlepoint.core.numbers import reduced, whole_weights
from saddlepoint.exact.limbs import Integers, integers, times
from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.exact.lp.program import Exact, Program
from saddlepoint.exact.lp.running import Highs, quiet_highs, run
from saddlepoint.exact.rounding import rounded_counts
from saddlepoint.runtime.progress import report
from saddlepoint.strategic.analysis.steps_proof import Box, Branch, box_ceiling, ceiling
from saddlepoint.strategic.solvers.scaling import centred

_CLIP = 10**6  # HiGHS sees no entry larger than this many times the typical one
_WHOLE_UP_TO = 10**4  # HiGHS gets a table as it is while its typical entry is at most this
_SCALED_TYPICAL = 100  # any other table is scaled until its typical entry is about this
_FLOAT_NOISE = 1e-7  # the relative error that is allowed for in HiGHS's objective
_COUNT_NOISE = 100 * _FLOAT_NOISE  # a count this close to an integer is taken for it
_WEIGHT_UNITS = 2**40  # floats become integer weights at this resolution
_MIP_SHARE = 0.4  # of the time; the rest is for the proof
_DOMINANCE_WORK = 10**8  # comparisons of entries


class BestCounts(NamedTuple):
    counts: Sequence[int]
    gap: int
    """No other counts guarantee a total that is higher by more than this."""


def best_counts(
    payoffs: Integers, start: Sequence[int], replies: Sequence[int], seconds: float
) -> BestCounts:
    """Maximise the least total over the columns, for counts of the rows with the same sum as `start`.

    `replies` is the opponent's optimal mix.
    """
    deadline, shifted = time.monotonic() + seconds, centred(payoffs)
    unit = math.gcd(*shifted.ravel().tolist()) or 1
    table, steps = integers(shifted // unit), sum(start)
    dominated = _dominated(table)
    box = Box((0,) * len(table), tuple(steps * (move not in dominated) for move in range(len(table))))
    search, root = _Search(table, start), Branch(replies)
    if search.is_open(box_ceiling(table, steps, box, replies)):
        search.ask_highs(box, _MIP_SHARE * seconds)
        search.branch(root, box, deadline)
    report("proving the mix")
    guaranteed = min(times(table.T, search.counts))
    return BestCounts(search.counts, unit * (ceiling(table, steps, dominated, root) - guaranteed))


def _dominated(table: Integers) -> dict[int, int]:
    """For each row that another is never below, such a row that is kept. Equal rows would split for ever."""
    kept, dominated = list[int](), {}
    for move in np.argsort(-table.astype(object).sum(axis=1), kind="stable").tolist():
        if (
            table.size * len(table) <= _DOMINANCE_WORK
            and (above := (table[kept] >= table[move]).all(1)).any()
        ):
            dominated[move] = kept[above.argmax()]
        else:
            kept.append(move)
    return dominated


class _Search:
    """`counts` are the best found so far, and `total` is the least that they earn against a column."""

    def __init__(self, table: Integers, start: Sequence[int]) -> None:
        self.table, self.steps = table, sum(start)
        self.counts, self.total = start, min(times(table.T, start))
        sizes = np.sort(np.abs(table[table != 0]))
        typical = int(sizes[(len(sizes) - 1) // 2]) if len(sizes) else 1
        self.scale = 1 if typical <= _WHOLE_UP_TO else typical // _SCALED_TYPICAL
        clipped = np.clip(table.astype(object), -_CLIP * typical, _CLIP * typical)
        self.floats = (clipped / self.scale).astype(np.float64)
        self.spreads = np.ptp(self.floats, axis=1) + 1

    def is_open(self, bound: int | None) -> bool:
        return bound is not None and bound > self.total

    def ask_highs(self, box: Box, seconds: float) -> None:
        highs = self._model(box, mip_rel_gap=0.0, mip_abs_gap=0.0, time_limit=seconds)
        for j in range(len(self.table) + (self.scale == 1)):
            highs.changeColIntegrality(j, highspy.HighsVarType.kInteger)
        report("searching the mixes in whole steps")
        run(highs)
        self._offer([round(level) for level in highs.getSolution().col_value[:-1]])

    def branch(self, root: Branch, box: Box, deadline: float) -> None:
        """Split the box with the highest ceiling, until none is above the best total or the time is up."""
        highs, order = self._model(box, presolve="off"), count()
        # A heap of (minus the ceiling, a tie-breaker that puts the newest first, the branch, its box).
        waiting = [(-(box_ceiling(self.table, self.steps, box, root.replies) or 0), 0, root, box)]
        while waiting and -waiting[0][0] > self.total and time.monotonic() < deadline:
            negated, _, branch, box = heapq.heappop(waiting)
            report(f"{len(waiting):,} boxes of mixes left to search")
            bound, point = self._tighten(highs, branch, box, -negated)
            if not self.is_open(bound):
                continue
            distances = [min(float(level % 1), float(-level % 1)) for level in point]
            branch.move = int((self.spreads * distances).argmax())
            if not distances[branch.move]:  # a fraction too small for a float
                branch.move = next(move for move, level in enumerate(point) if level % 1)
            branch.count = math.floor(point[branch.move])
            branch.parts = Branch(branch.replies), Branch(branch.replies)
            for part, inner in zip(branch.parts, box.split(branch.move, branch.count), strict=True):
                if sum(inner.low) <= self.steps <= sum(inner.high):
                    heapq.heappush(waiting, (-bound, -next(order) - 1, part, inner))

    def _tighten(
        self, highs: Highs, branch: Branch, box: Box, bound: int
    ) -> tuple[int, Sequence[float | Fraction]]:
        """Solve the box without the need for whole counts. If it stays open, some count is fractional."""

        def lower_by(replies: Sequence[int], point: Sequence[float | Fraction]) -> int:
            self._offer(rounded_counts([round(level * _WEIGHT_UNITS) for level in point], self.steps))
            found = box_ceiling(self.table, self.steps, box, replies)
            if found is None or found > bound:
                return bound
            branch.replies = replies
            return found

        moves = np.arange(len(self.table), dtype=np.int32)
        highs.changeColsBounds(len(moves), moves, np.array(box.low, float), np.array(box.high, float))
        highs.run()
        if highs.is_optimal():
            solution = highs.getSolution()
            *levels, guaranteed = solution.col_value
            point = [float(round(x)) if abs(x - round(x)) < _COUNT_NOISE else x for x in levels]
            replies = [int(abs(price) * _WEIGHT_UNITS) for price in solution.row_dual[:-1]]
            if any(replies) and all(a <= x <= b for a, x, b in zip(box.low, point, box.high, strict=True)):
                bound = lower_by(replies, point)
                least = guaranteed - _FLOAT_NOISE * (abs(guaranteed) + self.steps)
                is_plainly_open = Fraction(least) * self.scale > self.total + 1
                if not self.is_open(bound) or (is_plainly_open and any(x % 1 for x in point)):
                    return bound, point
        exact_replies, exact_point = self._exactly(box)
        return lower_by(exact_replies, exact_point), exact_point

    def _exactly(self, box: Box) -> tuple[list[int], list[Fraction]]:
        """The variables are the counts above `box.low` that can still vary, and then the guaranteed total."""
        # Row j < width is the opponent's move j, row `width` is the sum, and later rows are upper bounds.
        spare, width = self.steps - sum(box.low), self.table.shape[1]
        moves = [move for move, (low, high) in enumerate(zip(*box, strict=True)) if low < high]
        bounds: list[Exact] = [*(fmpq(total, self.scale) for total in times(self.table.T, box.low)), spare]
        columns: list[dict[int, Exact]] = []
        for move in moves:
            columns.append({j: fmpq(-gain, self.scale) for j, gain in enumerate(self.table[move].tolist())})
            columns[-1][width] = 1
            if (room := box.high[move] - box.low[move]) < spare:
                columns[-1][len(bounds)] = 1
                bounds.append(room)
        columns.append(dict.fromkeys(range(width), 1))
        optimum = maximise(
            Program(columns, bounds, {len(moves): 1}, frozenset({width}), frozenset({len(moves)}))
        )
        point = list(map(Fraction, box.low))
        for move, level in zip(moves, optimum.point, strict=False):
            point[move] += reduced(level)
        return whole_weights(optimum.prices[:width]), point

    def _offer(self, counts: Sequence[int]) -> None:
        is_mix = sum(counts) == self.steps and min(counts) >= 0
        if is_mix and (total := min(times(self.table.T, counts))) > self.total:
            self.counts, self.total = counts, total

    def _model(self, box: Box, **options: float | str) -> Highs:
        """A variable for each count and one for the total, a row for each reply and one for the sum."""
        highs, moves = quiet_highs(**options), len(self.table)
        highs.addVars(moves + 1, np.append(box.low, -np.inf), np.append(box.high, np.inf))
        highs.changeColCost(moves, -1.0)
        everything = np.arange(moves + 1, dtype=np.int32)
        for column in self.floats.T:
            highs.addRow(0.0, np.inf, moves + 1, everything, np.append(column, -1.0))
        highs.addRow(self.steps, self.steps, moves, everything[:moves], np.ones(moves))
        return highs
