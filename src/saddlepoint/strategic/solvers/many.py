"""Solving a stack of games in floats, on all cores, and redoing those whose measured gap is too wide."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saddlepoint.exact.limbs import Floats
from saddlepoint.runtime.compiled import compiled
from saddlepoint.runtime.cores import core_count
from saddlepoint.strategic.gap_proof import exact_gap, float_gap
from saddlepoint.strategic.solvers.small_simplex import solve_small_game, workspace
from saddlepoint.strategic.stack import Solutions, Stack

Flags = NDArray[np.bool_]

CHUNK_STEPS = 2_000_000  # a few milliseconds of compiled code, after which Ctrl-C is noticed
# A game of more cells goes straight to the exact solver, which is then faster or can at least be interrupted.
MOST_CELLS, MOST_CELLS_UNCOMPILED = 250_000, 2_500
CLIPPED_AT = 100  # times the distance between the pure maximin and minimax


def solve_stack(stack: Stack) -> Solutions:
    count, rows, columns = stack.payoffs.shape
    found = Solutions(np.empty(count), np.empty((count, rows)), np.empty((count, columns)), np.empty(count))
    is_good = np.zeros(count, np.bool_)
    if count and rows * columns <= MOST_CELLS:
        _in_floats(stack, found, is_good)
    for game in np.flatnonzero(~is_good).tolist():
        _exactly(stack, game, found)
    return found


def _in_floats(stack: Stack, found: Solutions, is_good: Flags) -> None:
    count, rows, columns = stack.payoffs.shape
    steps = rows * columns * (min(rows, columns) + 10)
    solve, size = compiled(_solve_each, count * steps), max(1, CHUNK_STEPS // steps)
    outputs: tuple[NDArray[Any], ...] = found.values, found.first, found.second, found.gaps, is_good

    def solve_chunk(start: int, size: int = size) -> None:
        chunk = slice(start, start + size)
        with np.errstate(all="ignore"):  # an overflow only gets a game redone
            # A copy has one type whatever the input's layout, so the kernel is compiled once.
            games = np.array(stack.payoffs[chunk], np.float64, order="C")
            is_rounded, parts = stack.is_rounded[chunk], [output[chunk] for output in outputs]
            flat = games.reshape(-1, rows * columns)
            solve(flat, flat, is_rounded, *parts)
            if len(bad := np.flatnonzero(~is_good[chunk])):
                again = [part[bad] for part in parts]
                solve(_clipped(games[bad]).reshape(len(bad), -1), flat[bad], is_rounded[bad], *again)
                for part, redone in zip(parts, again, strict=True):
                    part[bad] = redone

    starts = range(0, count, size)
    if solve is not _solve_each and len(starts) > 1:
        solve_chunk(0, 0)  # compiles in this thread, which Ctrl-C reaches
        _on_all_cores(solve_chunk, starts)
    elif solve is not _solve_each or rows * columns <= MOST_CELLS_UNCOMPILED:
        for start in starts:
            solve_chunk(start)


def _on_all_cores(job: Callable[[int], None], starts: range) -> None:
    """Plain threads, since not all of numba's threading layers are safe with forks or other threads."""
    pool = ThreadPoolExecutor(core_count())
    try:
        list(pool.map(job, starts))
    finally:
        pool.shutdown(cancel_futures=True)


def _solve_each(
    stand_ins: Floats,
    games: Floats,
    is_rounded: Flags,
    values: Floats,
    first: Floats,
    second: Floats,
    gaps: Floats,
    is_good: Flags,
) -> None:
    """Solve each stand-in, and measure its answer in the real game."""
    rows, columns = first.shape[1], second.shape[1]
    floats, integers = workspace(rows, columns)
    for k in range(len(games)):
        x, y = first[k], second[k]
        values[k] = solve_small_game(stand_ins[k], rows, columns, x, y, floats, integers)
        gaps[k], is_good[k] = float_gap(games[k], is_rounded[k], values[k], x, y)


def _clipped(games: Floats) -> Floats:
    """The games with outliers pulled in, since a penalty such as -1e9 drowns the other payoffs."""
    maximin = games.min(axis=2, keepdims=True).max(axis=1, keepdims=True)
    minimax = games.max(axis=1, keepdims=True).min(axis=2, keepdims=True)
    margin = CLIPPED_AT * (minimax - maximin)
    return np.clip(games, maximin - margin, minimax + margin)


def _exactly(stack: Stack, game: int, found: Solutions) -> None:
    from saddlepoint.runtime.anytime import aside
    from saddlepoint.strategic.game import plain_game
    from saddlepoint.strategic.solvers.pipeline import solve_matrix

    table = stack.table(game)
    with aside():
        solution = solve_matrix(plain_game(table))
    found.values[game] = value = float(solution.value)
    found.first[game], found.second[game] = solution.arrays
    found.gaps[game] = exact_gap(table, value, *solution.arrays)
