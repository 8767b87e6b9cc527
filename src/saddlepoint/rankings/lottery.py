"""Choosing one maximal lottery, by a rule that looks at neither names nor order.

Copies count as one entry, and split its share equally, so adding one changes nothing for the others. Among
the maximal lotteries of what remains, the leximin one is taken: its least share is as large as possible, then
its next least, and so on. A convex set has only one such point.
"""

from fractions import Fraction

from flint import fmpq, fmpq_mat

from saddlepoint.core.anytime import aside
from saddlepoint.core.grid import Grid
from saddlepoint.core.numbers import whole_weights
from saddlepoint.core.progress import report
from saddlepoint.core.text import numbered
from saddlepoint.lp.maximise import maximise
from saddlepoint.lp.program import Exact, Program
from saddlepoint.rankings.matchups import EVEN, Matchups
from saddlepoint.rankings.proof import is_unique, win_rates
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.solvers.pipeline import solve_matrix


def maximal_lottery(matchups: Matchups) -> list[int]:
    """Each entry's weight, which the caller must prove."""
    originals = [group[0] for group in matchups.copies]
    margins, moves = matchups.margins.part(originals, originals), numbered(len(originals))
    with aside():
        weights = list(solve_matrix(MatrixGame(margins, (moves, moves))).strategies[0].weights[0])
    if not is_unique(margins, weights, rates := win_rates(margins, weights)):
        weights = _leximin(margins, [entry for entry, rate in enumerate(rates) if rate == EVEN])
    splits = whole_weights(Fraction(1, len(group)) for group in matchups.copies)
    shared = [0] * len(matchups.names)
    for group, weight, split in zip(matchups.copies, weights, splits, strict=True):
        for entry in group:
            shared[entry] = weight * split
    return shared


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
