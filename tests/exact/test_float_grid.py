import pickle
from fractions import Fraction

import numpy as np
import pytest

from saddlepoint.core.numbers import exact
from saddlepoint.exact.float_digits import widened
from saddlepoint.exact.float_grid import FloatGrid


def with_neighbours(values):
    values = np.asarray(values)
    return np.concatenate([values, np.nextafter(values, np.inf), np.nextafter(values, -np.inf)])


def samples(draw, n):
    bits = draw.integers(0, 2**64, n, np.uint64).view(np.float64)
    bottoms = draw.integers(1, 1100, n)
    return {
        "bit patterns": bits[np.isfinite(bits)],
        "normal": draw.normal(size=n),
        "all sizes": draw.normal(size=n) * 10.0 ** draw.integers(-20, 20, n),
        "fractions": with_neighbours(draw.integers(-3000, 3000, n) / bottoms),
        "large fractions": with_neighbours((2 ** draw.uniform(20, 62, n // 4)).round() / bottoms[: n // 4]),
        "short": with_neighbours(draw.integers(-(10**6), 10**6, n) / 10.0 ** draw.integers(0, 22, n)),
        "few bits": draw.integers(1, 2**20, n) * 2.0 ** draw.integers(-40, 40, n),
        "powers of two": with_neighbours(2.0 ** np.arange(-1074, 1024)),
        "powers of ten": with_neighbours([float(f"1e{power}") for power in range(-323, 309)]),
        "edges": np.array([0, -0.0, np.finfo(float).max, 1 / 999, 1 / 1001, 0.1 + 0.2, *np.arange(40) / 7]),
    }


@pytest.mark.parametrize("kind", samples(np.random.default_rng(0), 4))
def test_an_array_means_what_its_floats_mean_one_by_one(kind):
    values = samples(np.random.default_rng(1), 3000)[kind]
    grid = FloatGrid(values[None])
    found = [Fraction(top, grid.denominator) for top in grid.numerators[0].tolist()]
    assert found == list(map(exact, values))
    assert np.gcd.reduce(grid.numerators[0].astype(object), initial=grid.denominator) == 1


def test_narrow_floats_mean_what_they_print_as():
    draw = np.random.default_rng(2)
    for values in (
        np.arange(2**16, dtype=np.uint16).view(np.float16),
        draw.integers(0, 2**32, 50_000, np.uint32).view(np.float32),
        with_neighbours(draw.normal(size=5000).round(3).astype(np.float32)),
        with_neighbours(
            np.append(2.0 ** np.arange(-149, 128), 10.0 ** np.arange(-45, 39)).astype(np.float32)
        ),
    ):
        finite = values[np.isfinite(values)]
        assert widened(finite).tolist() == [float(str(value)) for value in finite]


def test_a_part_has_its_own_denominator_and_order():
    grid = FloatGrid(np.array([[0.5, 1 / 997, -0.25], [1.5, 1 / 991, 0]]))
    assert grid.denominator == 4 * 997 * 991
    assert grid.part([0, 1], [0, 2]).numerators.tolist() == [[2, -1], [6, 0]]
    assert grid.part([1, 0], [2, 0]).numerators.tolist() == [[0, 6], [-1, 2]]
    assert grid.part([1], [2]).numerators.tolist() == [[0]]
    assert (-grid).transposed()[1, 0] == Fraction(-1, 997)
    assert pickle.loads(pickle.dumps(grid)) == grid != -grid
