"""Matrices of the kinds that users compute, from the raw array, beside scipy's `linprog` (HiGHS).

`python -m benchmarks.families 300` runs one size.
"""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from scipy.optimize import linprog
from scipy.spatial.distance import cdist
from scipy.special import expit

import saddlepoint
from benchmarks.measure import VERSUS, row, seconds, shown, table, versus

SIZES = (300, 1000)
PATIENCE = 30  # seconds for one exact solve


def families(size: int) -> Iterator[tuple[str, np.ndarray]]:
    source = np.random.default_rng(size)
    lead = np.subtract.outer(np.arange(size), np.arange(size))
    times = np.linspace(0, 1, size)
    apart, product = np.subtract.outer(times, times), np.outer(times, times)
    skills, styles = source.normal(size=size), np.outer(*source.normal(size=(2, size)))
    places = source.random((size, 2))
    yield "Gaussian", source.normal(size=(size, size))
    yield "Gaussian, single precision", source.standard_normal((size, size), np.float32)
    yield "Elo win rates", expit(np.subtract.outer(skills, skills))
    yield "Elo with cycles", expit(np.subtract.outer(skills, skills) + styles.T - styles)
    yield "Rank 5", source.normal(size=(size, 5)) @ source.normal(size=(5, size))
    yield "Distances", cdist(places, places)
    yield "Silent duel", apart - np.sign(lead) * product
    yield "Exponential kernel", np.exp(-abs(apart))
    yield "Sine kernel", np.sin(10 * product)
    yield "Cauchy", 1 / (lead + 0.5)
    yield "Inspection (triangular)", np.eye(size, dtype=int) - (lead < 0)
    yield "Integer diagonal", np.diag(np.arange(size) + 1)
    yield "Float diagonal", np.diag(source.random(size))
    yield "Banded", (abs(lead) < 4).astype(int)
    yield "One guard", np.where(lead, -source.integers(1, 1000, size), 0)


def by_linprog(matrix: np.ndarray) -> float:
    """Maximise v, the last variable, where `x A >= v` and `sum(x) = 1`."""
    rows, columns = matrix.shape
    last = np.eye(1, rows + 1, rows)
    limits = [*[(0, None)] * rows, (None, None)]
    return -linprog(
        -last[0], np.c_[-matrix.T, np.ones(columns)], np.zeros(columns), 1 - last, [1], limits
    ).fun


def race(size: int, name: str, matrix: np.ndarray) -> None:
    values, bounds, answers = [], [], []
    theirs = seconds(lambda: values.append(by_linprog(matrix)), 3, 1)
    rough = seconds(lambda: bounds.append(saddlepoint.solve(matrix, tolerance=1e-9)), 3, 1)
    exact = seconds(lambda: answers.append(saddlepoint.solve(matrix, time_limit=PATIENCE)), 3, 1)
    assert abs(bounds[0].value - values[0]) < 1e-5 * max(1, abs(values[0])), name
    is_exact, allowed = answers[0].exact, 20 if name == "Cauchy" else max(10 * theirs, 1)
    missed = ["to 1e-9"] * (rough > max(1.5 * theirs, 0.1))
    missed += ["exact"] * (size == SIZES[0] and not (is_exact and exact <= allowed))
    verdict = f"MISSED {' and '.join(missed)}" if missed else "met"
    row(name, shown(theirs), shown(rough), shown(exact) if is_exact else f"over {PATIENCE} s", verdict)


def loading() -> None:
    table("Loading floats", *VERSUS)
    tall = np.random.default_rng(0).normal(size=(100_000, 20))
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(
            path := Path(folder, "floats.csv"),
            np.random.default_rng(0).normal(size=(1000, 1000)),
            delimiter=",",
        )
        for job, game in (
            ("A 1000 x 1000 CSV of full-precision floats", path),
            ("A 100,000 x 20 array", tall),
        ):
            solving = seconds(partial(saddlepoint.solve, saddlepoint.load(game)), runs=1)
            versus(job, seconds(partial(saddlepoint.load, game), 3, 3), "solving it exactly", solving, 1)


def main(sizes: tuple[int, ...] = SIZES) -> None:
    saddlepoint.solve(warm_up := np.random.default_rng(0).normal(size=(40, 40)))
    by_linprog(warm_up)
    for size in sizes:
        table(f"Families at {size} x {size}", "Family", "HiGHS, floats", "To 1e-9", "Exact", "Targets")
        for name, matrix in families(size):
            race(size, name, matrix)
    if SIZES[-1] in sizes:
        loading()


if __name__ == "__main__":
    main(tuple(map(int, sys.argv[1:])) or SIZES)
