"""Matrix peers, and the jobs around a solve: starting up, reading, and Gambit's exact solver."""

import compileall
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import highspy
import numpy as np

import saddlepoint
from benchmarks.families import by_linprog
from benchmarks.measure import (
    SADDLE,
    VERSUS,
    peak_megabytes,
    process_seconds,
    seconds,
    table,
    version,
    versus,
)

_MULTIPLYING = "import numpy; a = numpy.ones((600, 600)); print(flush=True)\nwhile True: a @ a"


def random_game(size: int) -> np.ndarray:
    return np.random.default_rng(size).integers(-100, 101, (size, size))


def by_quantecon(matrix: np.ndarray) -> float:
    from quantecon.optimize import minmax

    return minmax(matrix.astype(float))[0]


def by_highs(matrix: np.ndarray, method: str) -> float:
    """Minimise v where `A y <= v` and `sum(y) = 1`."""
    m, n = matrix.shape
    highs = highspy.Highs()
    highs.silent()
    highs.setOptionValue("solver", method)
    highs.addVars(n + 1, np.append(np.zeros(n), -np.inf), np.full(n + 1, np.inf))
    highs.changeColCost(n, 1.0)
    rows = np.block([[matrix, -np.ones((m, 1))], [np.ones(n), 0.0]])
    lower, upper = np.append(np.full(m, -np.inf), 1.0), np.append(np.zeros(m), 1.0)
    starts, columns = np.arange(m + 1) * (n + 1), np.tile(np.arange(n + 1), m + 1)
    highs.addRows(m + 1, lower, upper, rows.size, starts, columns, rows.ravel())
    highs.run()
    return highs.getObjectiveValue()


def float_peers(matrix: np.ndarray, value: Fraction) -> dict[str, float]:
    """Each peer's time, having checked that it found the same value."""
    peers = {
        "HiGHS simplex": lambda: by_highs(matrix, "simplex"),
        "HiGHS interior point": lambda: by_highs(matrix, "ipm"),
    }
    if version("quantecon"):
        by_quantecon(random_game(5))  # compiles it
        peers["quantecon"] = lambda: by_quantecon(matrix)
    times = {}
    for name, peer in peers.items():
        found = []
        times[name] = seconds(lambda peer=peer, found=found: found.append(peer()), budget=3)
        assert abs(found[0] - value) < 1e-6, f"{name} found {found[0]}, not {float(value)}"
    return times


def gambit_seconds(matrix: np.ndarray, value: Fraction) -> float | None:
    if not version("pygambit"):
        return None
    import pygambit

    game, found = pygambit.Game.from_arrays(matrix, -matrix), []
    taken = seconds(lambda: found.append(pygambit.nash.lp_solve(game, rational=True)), runs=1)
    assert found[0].equilibria[0].payoff(next(iter(game.players))) == value
    return taken


def exact_seconds(matrix: np.ndarray) -> tuple[float, Fraction]:
    value = saddlepoint.solve(matrix).value
    return seconds(lambda: saddlepoint.solve(matrix), runs=9), value


def small_loop(kind: str, games: np.ndarray) -> None:
    assert all(abs(by_linprog(game) - saddlepoint.solve(game).value) < 1e-6 for game in games)
    ours = seconds(lambda: [saddlepoint.solve(game) for game in games])
    theirs = seconds(lambda: [by_linprog(game) for game in games])
    versus(f"{len(games)} exact 5 x 5 tables of {kind}", ours, "a loop of `linprog`", theirs, 5)


@contextmanager
def busy_neighbour() -> Iterator[None]:
    """Another process multiplies matrices on every core."""
    with subprocess.Popen([sys.executable, "-c", _MULTIPLYING], stdout=subprocess.PIPE) as neighbour:
        try:
            neighbour.stdout.readline()
            yield
        finally:
            neighbour.kill()


def main() -> None:
    table("Matrices", *VERSUS)
    rng = np.random.default_rng(0)
    small_loop("integers", rng.integers(-100, 101, (500, 5, 5)))
    small_loop("floats", rng.normal(size=(500, 5, 5)))
    for size in (200, 500, 1000):
        alone, _ = exact_seconds(random_game(size))
        with busy_neighbour():
            crowded, _ = exact_seconds(random_game(size))
        versus(f"Exact {size} x {size} beside a busy process", crowded, "the same alone", alone, 0.4)
    large = random_game(1000)
    solving, _ = exact_seconds(large)
    ours, value = exact_seconds(random_game(50))
    versus("Exact 50 x 50", ours, "pygambit, exact", gambit_seconds(random_game(50), value), 500)
    importing = process_seconds(sys.executable, "-c", "import nashpy") if version("nashpy") else None
    compileall.compile_dir(Path(saddlepoint.__file__).parent, quiet=1)  # as pip does for the peer
    whole = process_seconds(SADDLE, "solve", "biased-match")
    versus("`saddle solve biased-match`", whole, "`import nashpy`", importing, 2)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.csv")
        np.savetxt(path, large, "%d", ",")
        versus("Reading a 1000 x 1000 CSV", seconds(lambda: saddlepoint.load(path)), "solving it", solving, 1)
        print(f"\nPeak memory of `saddle solve` on that file: {peak_megabytes(SADDLE, 'solve', path):.0f} MB")
