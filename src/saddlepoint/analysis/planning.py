"""A mix in round steps that people can act on, and a schedule drawn from it."""

import random
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import nlargest
from itertools import accumulate

import numpy as np

from saddlepoint.arena.calling import draw
from saddlepoint.arena.randomness import stream
from saddlepoint.model import limits
from saddlepoint.model.limbs import Integers, largest, times
from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.number_text import friendly_text
from saddlepoint.model.progress import report
from saddlepoint.model.solution import Solution, own_result
from saddlepoint.model.strategy import Strategy
from saddlepoint.model.text import counted
from saddlepoint.proof.matrix import guarantee
from saddlepoint.solvers.matrix.mixes import own_gains
from saddlepoint.solvers.matrix.scaling import centred
from saddlepoint.solvers.rounding import scaled_floats

_WHOLE_UP_TO = 10**5
_SENSITIVE_CELLS = 5


@dataclass(frozen=True, repr=False)
class Plan:
    """All amounts are the planner's own. `rounded` is what plain rounding of the optimum would guarantee."""

    game: MatrixGame
    player: int
    mix: dict[Hashable, Fraction]
    guarantee: Fraction
    value: Fraction
    rounded: Fraction
    fixed: Fraction
    """What the best single move guarantees."""
    even: Fraction
    """What playing all moves equally often guarantees."""
    best: bool
    """False if the search for the best mix in these steps ran out of time."""
    sensitive: list[tuple[Hashable, Hashable, Fraction]]
    """The cells on which the value depends most: row, column, and the value's change for each unit."""
    schedule: list[Hashable]
    seed: int | None

    def __repr__(self) -> str:
        return f"<Plan: guarantee {friendly_text(self.guarantee)}, {counted(len(self.schedule), 'day')}>"


def make_plan(
    game: MatrixGame, solution: Solution, player: int, steps: int | None, days: int, seed: int | None
) -> Plan:
    [weights], is_best = solution.strategies[player].weights, True
    gains, rounded = own_gains(game, player), weights
    safest = int(gains.min(axis=1).argmax())
    if steps:
        rounded = _rounded(weights, steps)
        searched, is_best = _best_counts(gains, rounded)
        weights = max(rounded, searched, key=lambda counts: min(times(gains.T, counts)))
    source = random.SystemRandom() if seed is None else stream(seed, "schedule")
    totals = list(accumulate(weights))

    def assured(mix: Sequence[int]) -> Fraction:
        return own_result(game, player, guarantee(game, player, mix))

    return Plan(
        game,
        player,
        mix=Strategy(game.decisions[player], [weights]).mix(0),
        guarantee=assured(weights),
        value=own_result(game, player, solution.value),
        rounded=assured(rounded),
        fixed=assured([int(move == safest) for move in range(len(gains))]),
        even=assured([1] * len(gains)),
        best=is_best,
        sensitive=_sensitive(solution),
        schedule=[game.moves[player][draw(source, totals)] for _ in range(days)],
        seed=seed,
    )


def _rounded(weights: Sequence[int], steps: int) -> list[int]:
    """By largest remainders."""
    total = sum(weights)
    counts, rests = map(list, zip(*(divmod(weight * steps, total) for weight in weights), strict=True))
    for move in nlargest(steps - sum(counts), range(len(counts)), key=rests.__getitem__):
        counts[move] += 1
    return counts


def _best_counts(gains: Integers, start: Sequence[int]) -> tuple[Sequence[int], bool]:
    """Maximise the least total over the replies, for whole counts with the same sum as `start`."""
    import highspy

    from saddlepoint.solvers.lp.running import quiet_highs, run

    gains, steps = centred(gains), sum(start)
    is_whole, (m, n) = largest(gains) <= _WHOLE_UP_TO, gains.shape
    matrix = gains.astype(np.float64) if is_whole else scaled_floats(gains)[0] * _WHOLE_UP_TO
    highs = quiet_highs(mip_rel_gap=0.0, mip_abs_gap=0.0, time_limit=float(limits.PLAN_SECONDS.value))
    highs.addVars(m + 1, np.append(np.zeros(m), -np.inf), np.append(np.full(m, float(steps)), np.inf))
    highs.changeColCost(m, -1.0)
    for j in range(m + is_whole):
        highs.changeColIntegrality(j, highspy.HighsVarType.kInteger)
    everything = np.arange(m + 1, dtype=np.int32)
    for j in range(n):
        highs.addRow(0.0, np.inf, m + 1, everything, np.append(matrix[:, j], -1.0))
    highs.addRow(steps, steps, m, everything[:m], np.ones(m))
    report("searching the mixes in whole steps")
    run(highs)
    counts = [round(count) for count in highs.getSolution().col_value[:m]]
    if sum(counts) != steps or min(counts) < 0:
        return start, False
    return counts, highs.getModelStatus() == highspy.HighsModelStatus.kOptimal


def _sensitive(solution: Solution) -> list[tuple[Hashable, Hashable, Fraction]]:
    """A cell moves the value at the rate at which optimal play lands on it."""
    rows, columns = (
        nlargest(_SENSITIVE_CELLS, mix.items(), key=lambda item: item[1]) for mix in solution.mixes
    )
    cells = [(row, column, p * q) for row, p in rows for column, q in columns if p and q]
    return nlargest(_SENSITIVE_CELLS, cells, key=lambda cell: cell[2])
