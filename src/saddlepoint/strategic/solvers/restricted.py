"""The interior point on restricted games, which gain the moves that would do better against their mixes."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from saddlepoint.exact.limbs import Floats
from saddlepoint.strategic.solvers.best_so_far import BestSoFar
from saddlepoint.strategic.solvers.interior_point import Iterate, iterates
from saddlepoint.strategic.solvers.shortlist import shortlist
from saddlepoint.strategic.solvers.support import estimated_gap, is_clear, support

Moves: TypeAlias = NDArray[np.intp]

SHORTLIST_FROM = 300  # moves a side
GROW_FROM = 400_000  # cells
_SHORTLIST_ROUNDS = 2
_GROWTH_ROUNDS = 20
_FIRST_MOVES = 24  # of each player; a round adds at most this many, or twice as many as are in use
_SMALL_SUPPORT = 20  # growth is given up beyond this, unless the game is lopsided or few moves do better
_LOPSIDED = 8  # times as many moves for one player as for the other
_NOISE = 1e-11  # a move that does better by less than this is not worth adding


def estimated_mixes(matrix: Floats, best: BestSoFar, gap: float) -> Iterate:
    """Mixes within this gap if floats can reach it. With a gap of 0, mixes that show the supports."""
    found = _grown(matrix, best, gap) if matrix.size >= GROW_FROM else None
    if not found and min(matrix.shape) >= SHORTLIST_FROM:
        found = _among_shortlist(matrix, best, gap)
    return found or _converged(matrix, lambda step: best.offer_step(step.mixes, step.gap), gap)


def _converged(matrix: Floats, offer: Callable[[Iterate], None], gap: float) -> Iterate:
    """If the gap is never reached, the iterate that came nearest, since rounding can spoil the last ones."""
    seen = []
    for iterate in iterates(matrix):
        offer(iterate)
        if (
            (iterate.gap < gap and estimated_gap(matrix, iterate.mixes) < 2 * gap)
            if gap
            else is_clear(iterate)
        ):
            return iterate
        seen.append(iterate)
    return min(seen, key=lambda step: estimated_gap(matrix, step.mixes)) if gap else iterate


def _grown(matrix: Floats, best: BestSoFar, gap: float) -> Iterate | None:
    """Row and column generation from the moves with the best averages, for as long as few are in use."""
    is_lopsided = max(matrix.shape) >= _LOPSIDED * min(matrix.shape)
    moves = [
        _varied(np.argsort(regrets, kind="stable"), _FIRST_MOVES)
        for regrets in (-matrix.mean(axis=1), matrix.mean(axis=0))
    ]
    for attempt in range(_GROWTH_ROUNDS):
        iterate, better = _restricted(matrix, moves, best, gap, -attempt - 1)
        if not any(map(len, better)):
            return iterate
        used = min(len(support(iterate, player)) for player in (0, 1))
        is_far = sum(map(len, better)) > 2 * sum(map(len, moves))
        if used > _SMALL_SUPPORT and is_far and not is_lopsided:
            break
        moves = [
            np.union1d(old, _varied(new, max(_FIRST_MOVES, 2 * used)))
            for old, new in zip(moves, better, strict=True)
        ]
        if len(moves[0]) * len(moves[1]) > matrix.size / 4:
            break
    return None


def _varied(ranked: Moves, most: int) -> Moves:
    """The best few and a spread of the rest, since in a smooth game the best are all alike."""
    rest = np.sort(ranked[most // 2 :])
    return np.union1d(ranked[: most // 2], rest[:: 2 * len(rest) // most + 1])


def _among_shortlist(matrix: Floats, best: BestSoFar, gap: float) -> Iterate | None:
    moves = list(shortlist(matrix, partial(best.offer, "primal-dual gradient")))
    for attempt in range(1, _SHORTLIST_ROUNDS + 1):
        if len(moves[0]) * len(moves[1]) > matrix.size / 2:
            break
        iterate, better = _restricted(matrix, moves, best, gap, attempt)
        if not any(map(len, better)):
            return iterate
        moves = list(map(np.union1d, moves, better))
    return None


def _restricted(
    matrix: Floats, moves: list[Moves], best: BestSoFar, gap: float, attempt: int
) -> tuple[Iterate, list[Moves]]:
    """The restricted game's mixes over all moves, and the moves that would do better, best first."""

    def padded(iterate: Iterate) -> tuple[Floats, Floats]:
        x, y = map(np.zeros, matrix.shape)
        x[moves[0]], y[moves[1]] = iterate.mixes
        return x, y

    last = _converged(
        matrix[np.ix_(*moves)], lambda step: best.offer("interior point", padded(step), attempt), gap
    )
    payoffs = (
        np.einsum("ij,j->i", matrix[:, moves[1]], last.mixes[1]),
        -np.einsum("ij,i->j", matrix[moves[0]], last.mixes[0]),
    )
    slacks, better = [], []
    for own, listed, known in zip(payoffs, moves, last.slacks, strict=True):
        slack = own[listed].max() - own
        beating = np.flatnonzero(slack < -(gap or _NOISE))
        better.append(beating[np.argsort(slack[beating], kind="stable")])
        slack = np.maximum(slack, _NOISE)
        slack[listed] = known
        slacks.append(slack)
    return Iterate(padded(last), (slacks[0], slacks[1]), last.gap), better
