"""Answers as formulas in a letter. No peer gives them, so each job stands beside its target."""

import numpy as np

import saddlepoint as sp
from benchmarks.measure import row, seconds, shown, table


def linear(size: int, seed: int) -> list[list[str]]:
    constants, slopes = np.random.default_rng(seed).integers(-99, 100, (2, size, size))
    return [
        [f"{a}{b:+}*x" for a, b in zip(*pair, strict=True)] for pair in zip(constants, slopes, strict=True)
    ]


def one_cell(size: int) -> list[list[str]]:
    """The letter takes the cell that optimal play uses most."""
    cells = np.random.default_rng(0).integers(-99, 100, (size, size))
    i, j = (np.argmax(list(map(float, mix.values()))) for mix in sp.solve(cells).mixes)
    texts = cells.astype(str)
    texts[i, j] = "x"
    return texts.tolist()


def main() -> None:
    table("Answers as formulas", "Table", "Intervals", "Time", "Target")
    for name, job, game, target in (
        ("Zero-sum, 5 x 5, the letter in every cell", sp.solve, linear(5, 0), 1),
        ("Zero-sum, 20 x 20, the letter in one cell", sp.solve, one_cell(20), 5),
        ("General, 4 x 4, the letter in every payoff", sp.equilibria, (linear(4, 0), linear(4, 1)), 10),
    ):
        count = sum(region.low != region.high for region in job(game, vary="x"))
        taken = seconds(lambda job=job, game=game: job(game, vary="x"), runs=3)
        row(name, count, shown(taken), f"{target} s, {'met' if taken <= target else 'MISSED'}")
