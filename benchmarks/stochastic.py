"""Stochastic games from their rules to proved bounds, beside OpenSpiel's value iteration."""

import sys
import tempfile

import saddlepoint
from benchmarks.measure import (
    SADDLE,
    VERSUS,
    ended,
    process_seconds,
    row,
    seconds,
    shown,
    table,
    version,
    versus,
)

GOAL = 30
LARGE = {"soccer": None, "pig:goal=100": "a minute and 2 GB", "gops:cards=7": "a minute"}
FIRST_RUN = (
    "import os, sys; os.environ['NUMBA_CACHE_DIR'] = sys.argv[1]; import saddlepoint; "
    f"saddlepoint.solve('pig:goal={GOAL}')"
)


def openspiel_seconds(value: float) -> float | None:
    """Its time for Pig, having checked that it finds the same value."""
    if not version("open_spiel"):
        return None
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    def solve() -> None:
        game = pyspiel.load_game("pig", {"winscore": GOAL})
        assert (
            abs(value_iteration(game, -1, 1e-9, cyclic_game=True)[str(game.new_initial_state())] - value)
            < 1e-6
        )

    return seconds(solve, runs=1)


def main() -> None:
    table("Stochastic games", *VERSUS)
    value = float(saddlepoint.solve(pig := f"pig:goal={GOAL}").value)
    ours = seconds(lambda: saddlepoint.solve(pig))
    versus(f"`{pig}`, to proved bounds", ours, "OpenSpiel's `value_iteration`", openspiel_seconds(value), 15)
    table("`saddle solve`, as a whole process", "Game", "Time", "Memory", "Target")
    for game, target in LARGE.items():
        run = ended(SADDLE, "solve", game)
        assert not run.status, run.errors
        verdict = "met" if run.seconds < 60 and run.megabytes < 2000 else "MISSED"
        row(
            f"`{game}`",
            shown(run.seconds),
            f"{run.megabytes:,.0f} MB",
            f"{target}, {verdict}" if target else "",
        )
    table(f"A new process that solves `{pig}`", "Compiled code", "Time")
    with tempfile.TemporaryDirectory() as cache:
        row("Not yet cached", shown(process_seconds(sys.executable, "-c", FIRST_RUN, cache, runs=1)))
        row("Cached", shown(process_seconds(sys.executable, "-c", FIRST_RUN, cache, runs=3)))
