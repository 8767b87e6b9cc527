"""Stacks of small matrix games, beside a loop over quantecon's solver."""

import sys
import tempfile

import numpy as np

import saddlepoint
from benchmarks.measure import VERSUS, process_seconds, row, seconds, shown, table, version, versus

GAMES = 100_000
TARGETS = {5: 4, 10: 1.5}
ONE_CALL = (
    "import os, sys; os.environ['NUMBA_CACHE_DIR'] = sys.argv[1]; import numpy, saddlepoint; "
    f"saddlepoint.solve_many(numpy.random.default_rng(5).normal(size=({GAMES}, 5, 5)))"
)


def quantecon_seconds(games: np.ndarray, values: np.ndarray) -> float | None:
    """The loop's time, having checked that it finds the same values."""
    if not version("quantecon"):
        return None
    from quantecon.optimize import minmax

    assert np.median(np.abs([minmax(game)[0] for game in games] - values)) < 1e-9
    return seconds(lambda: [minmax(game) for game in games])


def main() -> None:
    table("Many small games", *VERSUS)
    for size, target in TARGETS.items():
        games = np.random.default_rng(size).normal(size=(GAMES, size, size))
        found = saddlepoint.solve_many(games)
        assert found.gaps.max() < 1e-9
        ours = seconds(lambda games=games: saddlepoint.solve_many(games))
        job = f"{GAMES:,} games of {size} x {size}, with strategies and gaps"
        versus(job, ours, "a loop over quantecon's `minmax`", quantecon_seconds(games, found.values), target)
    table(f"A new process that solves {GAMES:,} games of 5 x 5", "Compiled code", "Time")
    with tempfile.TemporaryDirectory() as cache:
        row("Not yet cached", shown(process_seconds(sys.executable, "-c", ONE_CALL, cache, runs=1)))
        row("Cached", shown(process_seconds(sys.executable, "-c", ONE_CALL, cache, runs=3)))
