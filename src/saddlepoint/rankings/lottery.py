"""Choosing one maximal lottery, by a rule that looks at neither names nor order.

Copies count as one entry, and split its share equally, so adding one changes nothing for the others. Among
the maximal lotteries of what remains, the leximin one is taken: its least share is as large as possible, then
its next least, and so on. A convex set has only one such point.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from flint import fmpq, fmpq_mat

from saddlepoint.core import limits
from saddlepoint.core.numbers import whole_weights
from saddlepoint.core.text import numbered
from saddlepoint.exact.grid import Grid, Index
from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.exact.lp.program import Exact, Program
from saddlepoint.rankings.matchups import EVEN
from saddlepoint.rankings.proof import is_unique, rates_against
from saddlepoint.rankings.win_rates import WinRates
from saddlepoint.runtime.anytime import aside
from saddlepoint.runtime.progress import report
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.solvers.pipeline import solve_matrix

_FIRST_LEADERS = 20


def maximal_lottery(rates: WinRates, group: Index) -> list[int]:
    """The weight of each entry of the group, which the caller must prove.

    The lottery is grown from the leaders, by adding the entries that do not lose to it until there are none.
    """
    active = np.sort(np.argsort(-rates.ratings.strengths[group], kind="stable")[:_FIRST_LEADERS])
    while True:
        report(f"finding the mix among {len(active):,} entries")
        columns = rates.margins(group, group[active])
        copies = _copies(columns)
        originals = [places[0] for places in copies]
        margins, moves = columns.part(active[originals].tolist(), originals), numbered(len(copies))
        with aside():
            weights = list(solve_matrix(MatrixGame(margins, (moves, moves))).strategies[0].weights[0])
        rivals, own = _rivals(columns, active, copies, weights), rates_against(margins, weights)
        if not rivals and not is_unique(margins, weights, own):
            weights = _leximin(margins, [entry for entry, rate in enumerate(own) if rate == EVEN])
            rivals = _rivals(columns, active, copies, weights)
        if not rivals:
            found = dict(zip(active.tolist(), _split(weights, copies), strict=True))
            return [found.get(place, 0) for place in range(len(group))]
        if (room := limits.CANDIDATES.value - len(active)) <= 0:
            raise limits.CANDIDATES.passed("the search for the mix", fix="Too many entries are level.")
        active = np.union1d(active, rivals[: min(len(active), room)])


def _copies(columns: Grid) -> list[list[int]]:
    """The columns, in groups against which every entry has the same win rate."""
    groups: dict[object, list[int]] = {}
    for place, cells in enumerate(columns.numerators.T):
        groups.setdefault(tuple(cells) if cells.dtype == object else cells.tobytes(), []).append(place)
    return list(groups.values())


def _split(weights: Sequence[int], copies: list[list[int]]) -> list[int]:
    splits = whole_weights(Fraction(1, len(places)) for places in copies)
    shared = {
        k: weight * part for same, weight, part in zip(copies, weights, splits, strict=True) for k in same
    }
    return [shared[place] for place in sorted(shared)]


def _rivals(columns: Grid, active: Index, copies: list[list[int]], weights: Sequence[int]) -> list[int]:
    """The other entries that do not lose to this mix of the active ones, with the best first."""
    rates, inside = rates_against(columns, _split(weights, copies)), set(active.tolist())
    rivals = (entry for entry, rate in enumerate(rates) if rate >= EVEN and entry not in inside)
    return sorted(rivals, key=lambda entry: -rates[entry])


def _leximin(margins: Grid, candidates: list[int]) -> list[int]:
    """Raise the least of the unsettled shares, and settle those that cannot rise, until all are settled.

    A constraint with a positive price holds with equality at every optimum. The search ends early once such
    equations leave only one point.
    """
    size = margins.shape[0]
    table = [[fmpq(row[j], margins.denominator) for j in candidates] for row in margins.numerators.tolist()]
    settled: dict[int, fmpq] = {}
    tight: set[int] = set()
    while True:
        report(f"choosing among the equilibria, with {len(settled):,} of {len(candidates):,} shares settled")
        free = [k for k in range(len(candidates)) if k not in settled]
        optimum = maximise(_raising(table, settled, free))
        shares = settled | {k: optimum.value + optimum.point[place] for place, k in enumerate(free)}
        priced = [i for i in range(size) if optimum.prices[i]]
        for k in free:  # a share whose surplus has a reduced cost stays at the floor
            if sum((optimum.prices[i] * table[i][k] for i in priced), optimum.prices[size]) > 0:
                settled[k] = optimum.value
        tight |= {*priced, *(candidates[k] for k, share in shares.items() if share)}
        free = [k for k in free if k not in settled]
        equations = [[fmpq(1)] * len(free), *([table[i][k] for k in free] for i in tight)]
        if not free or fmpq_mat(equations).rank() == len(free):
            found = {candidates[k]: share for k, share in shares.items()}
            return whole_weights(found.get(entry, 0) for entry in range(size))


def _raising(table: list[list[fmpq]], settled: dict[int, fmpq], free: list[int]) -> Program:
    """Each free share is a floor plus a surplus. The floor is the last variable, and is maximised.

    The rows say that no entry beats the mix, and last that the shares add up to 1.
    """
    rows = [*table, [fmpq(1)] * len(table[0])]
    columns = [[row[k] for row in rows] for k in free]
    columns.append([sum((row[k] for k in free if row[k]), fmpq()) for row in rows])
    bounds = [-sum((row[k] * share for k, share in settled.items() if row[k]), fmpq()) for row in rows]
    bounds[-1] += 1
    sparse: list[dict[int, Exact]] = [
        {i: cell for i, cell in enumerate(column) if cell} for column in columns
    ]
    return Program(sparse, bounds, {len(free): 1}, equations=frozenset({len(table)}))
