"""Exact solving against size and on awkward families, with a plot of the times beside the peers'."""

import sys
import tempfile
from fractions import Fraction
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

import saddlepoint
from benchmarks.matrices import exact_seconds, float_peers, random_game
from benchmarks.measure import peak_megabytes, row, seconds, shown, table
from saddlepoint.report.canvas import picture, plain_number

SIZES = (10, 20, 50, 100, 200, 300, 500, 1000, 2000)
PLOT = Path(__file__).parents[1] / "docs" / "times.png"
TARGETS = {200: 1, 500: 3, 1000: 12}


def families(size: int) -> dict[str, np.ndarray]:
    rng = np.random.default_rng(0)

    def draw(low: int, high: int, *shape: int) -> np.ndarray:
        return rng.integers(low, high + 1, shape or (size, size)).astype(object)

    return {
        "Zeros and ones": draw(0, 1),
        "Every move three times": np.tile(draw(-100, 100, size // 3, size // 3), (3, 3)),
        "Rank 4": draw(-9, 9, size, 4) @ draw(-9, 9, 4, size),
        "Floats with three decimals": rng.normal(size=(size, size)).round(3),
        "Gaussian floats": rng.normal(size=(size, size)),
        "Ties at 1e-30": np.tile(draw(-100, 100, size // 2, size // 2), (2, 2))
        + draw(-9, 9) * Fraction(1, 10**30),
        "Rows and columns scaled over 1e-12..1e12": draw(-99, 99)
        * Fraction(10) ** draw(-12, 12, size, 1)
        * Fraction(10) ** draw(-12, 12, 1, size),
    }


def peak_of(matrix: np.ndarray) -> float:
    with tempfile.TemporaryDirectory() as folder:
        np.save(path := Path(folder, "game.npy"), matrix)
        return peak_megabytes(
            sys.executable,
            "-c",
            "import numpy, saddlepoint, sys; saddlepoint.solve(numpy.load(sys.argv[1]))",
            path,
        )


def draw_times(times: dict[str, dict[int, float]], figure: Figure) -> None:
    axes = figure.subplots()
    for (name, by_size), marker in zip(times.items(), "os^D", strict=False):
        axes.loglog(list(by_size), list(by_size.values()), marker=marker, label=name)
    axes.set(xlabel="Moves for each player", ylabel="Seconds", title="Dense random games")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(plain_number)
    axes.legend()


def main() -> None:
    table(
        "Sizes",
        "Size",
        "Saddlepoint, exact",
        "Peak memory",
        "Fastest float peer",
        "Its time",
        "Times faster",
        "Target",
    )
    times: dict[str, dict[int, float]] = {"Saddlepoint, exact": {}}
    for size in SIZES:
        ours, value = exact_seconds(matrix := random_game(size))
        times["Saddlepoint, exact"][size] = ours
        peers = float_peers(matrix, value)
        for name, taken in peers.items():
            times.setdefault(f"{name}, in floats", {})[size] = taken
        best = min(peers, key=peers.__getitem__, default="")
        beside = (
            [best, shown(peers[best]), f"{peers[best] / ours:.2g}"] if peers else ["not installed", "", ""]
        )
        target = (
            f"{TARGETS[size]}, {'met' if peers[best] / ours >= TARGETS[size] else 'MISSED'}"
            if size in TARGETS and peers
            else ""
        )
        row(size, shown(ours), f"{peak_of(matrix):.0f} MB", *beside, target)
    picture(lambda figure: draw_times(times, figure), PLOT)
    table("Families", "300 x 300", "Saddlepoint, exact")
    for name, matrix in families(300).items():
        row(name, shown(seconds(lambda matrix=matrix: saddlepoint.solve(matrix), runs=1)))
