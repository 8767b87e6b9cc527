"""Best responses to mixed strategies in a matrix game."""

import math
import operator
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from saddlepoint.core.numbers import fraction
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Weights, own_sign, pure
from saddlepoint.exact.grid import Grid, Index
from saddlepoint.exact.limbs import Floats, Integers, times
from saddlepoint.results.proof import proved
from saddlepoint.strategic.game import MatrixGame

_TINY = 120  # cells, which Python sums in less time than numpy takes to pick some out
_FEW_CELLS = 400  # are summed exactly in less time than it takes to avoid that
_SPARSE = 16  # cells for each one that differs from the usual


def expected_payoffs(game: MatrixGame, player: int, weights: Sequence[int]) -> tuple[list[int], int]:
    """The table's expected entry for this player's mix against each reply: numerators, denominator."""
    table = game.table.numerators
    return times(table if player else table.T, weights), sum(weights) * game.table.denominator


def guarantee(game: MatrixGame, player: int, weights: Weights) -> Fraction:
    """The first player's payoff when the opponent makes a best response to this player's mix."""
    return fraction(*_best_replies(game.table, player, weights[0])[1:])


def _best_replies(grid: Grid, player: int, weights: Sequence[int]) -> tuple[list[int], int, int]:
    """The best replies to this player's mix, and the numerator and denominator of their expected entry."""
    if math.prod(grid.shape) <= _TINY:
        lines = (grid.numerators if player else grid.numerators.T).tolist()
        replies, denominator = list(range(len(lines))), grid.denominator
        totals = [sum(map(operator.mul, line, weights)) for line in lines]
    else:
        replies, totals, denominator = _likely_replies(grid, player, weights)
    best = max(totals) if player else min(totals)
    ties = [reply for reply, total in zip(replies, totals, strict=True) if total == best]
    return ties, best, sum(weights) * denominator


def _likely_replies(grid: Grid, player: int, weights: Sequence[int]) -> tuple[list[int], list[int], int]:
    """Replies that include all the best ones, with each one's weighted total, and the totals' denominator."""
    support = [move for move, weight in enumerate(weights) if weight]
    weights, replies = [weights[move] for move in support], list(range(grid.shape[1 - player]))
    # entries[i, j] is for the support's move i against reply j.
    entries = (grid.comparable.T if player else grid.comparable)[support]
    if entries.size > _FEW_CELLS and entries.dtype != object:
        replies = _contenders(own_sign(player) * entries.astype(np.float64, copy=False), weights)
        entries = entries[:, replies]
    if entries.size > _FEW_CELLS and (
        found := _sparse_totals(grid, player, support, replies, entries, weights)
    ):
        return replies, *found
    part = grid.part(replies, support) if player else grid.part(support, replies)
    return replies, times(part.numerators if player else part.numerators.T, weights), part.denominator


def _contenders(entries: Floats, weights: Sequence[int]) -> list[int]:
    """The columns whose exact weighted mean may be the least, if each entry is within one rounding.

    A sum of n products errs by at most n roundings of the sum of their sizes, in whatever order it is
    added (Higham, Accuracy and Stability of Numerical Algorithms, section 3.1). The entries, the shares
    and the comparison add one rounding each, and the bound is more than twice all that. A share, an entry
    or a product that underflows errs by less than the smallest normal float instead.
    """
    total, precision, sizes = sum(weights), np.finfo(np.float64), np.abs(entries)
    shares = np.array([weight / total for weight in weights])
    with np.errstate(all="ignore"):
        means = shares @ entries
        underflow = 4 * precision.tiny * max(sizes.max(), 1)
        errors = (len(weights) + 4) * (precision.eps * (shares @ sizes) + underflow)
        lows, highs = means - errors, means + errors
    if not (np.isfinite(lows).all() and np.isfinite(highs).all()):
        return list(range(len(means)))
    return np.flatnonzero(lows <= highs.min()).tolist()


def _sparse_totals(
    grid: Grid, player: int, support: list[int], replies: list[int], entries: Integers, weights: Sequence[int]
) -> tuple[list[int], int] | None:
    """Each reply's total and their denominator, if nearly all cells equal the usual one of their line."""
    for axis in (0, 1):
        usual = _usual_positions(entries if axis else entries.T)
        lines = np.arange(len(usual))
        bases = (lines, usual) if axis else (usual, lines)
        differs = entries != np.expand_dims(entries[bases], axis)
        if np.count_nonzero(differs) * _SPARSE <= entries.size:
            break
    else:
        return None
    i, j = np.nonzero(differs)
    moves, answers = np.array(support)[np.append(bases[0], i)], np.array(replies)[np.append(bases[1], j)]
    cells = grid.cells(answers, moves) if player else grid.cells(moves, answers)
    levels, others = np.split(cells.numerators.astype(object), [len(lines)])
    factors = np.array(weights, object)
    totals = np.full(len(replies), levels @ factors, object) if axis else levels * sum(weights)
    np.add.at(totals, j, (others - levels[i if axis else j]) * factors[i])
    return totals.tolist(), cells.denominator


def _usual_positions(lines: Integers) -> Index:
    """For each row, a column that is likely to hold its commonest entry: the median of a sample."""
    sample = np.linspace(0, lines.shape[1] - 1, 9).astype(np.intp)
    return sample[np.argsort(lines[:, sample], axis=1)[:, len(sample) // 2]]


def prove(game: MatrixGame, first: Weights, second: Weights, method: str) -> Solution:
    return proved(game, first, second, method, guarantee)


def best_response(game: MatrixGame, player: int, opponent: Weights) -> Weights:
    best = _best_replies(game.table, 1 - player, opponent[0])[0][0]
    return [pure(best, game.table.shape[player])]


def own_payoffs(game: MatrixGame, player: int) -> Integers:
    """Numerators that the player maximises, with a row for each of their moves."""
    table = game.table.numerators
    return own_sign(player) * (table.T if player else table)


def best_responses(game: MatrixGame, solution: Solution, player: int) -> list[int]:
    """The moves that do best against the opponent's optimal mix. No optimum uses any other."""
    return _best_replies(game.table, 1 - player, solution.strategies[1 - player].weights[0])[0]
