import random

import pytest
from flint import fmpq
from scipy.optimize import linprog

from saddlepoint.exact.lp import simplex
from saddlepoint.exact.lp.program import NoOptimum, Program
from saddlepoint.exact.lp.simplex import Simplex


@pytest.mark.parametrize("stall", [0, simplex.STALL])
@pytest.mark.parametrize("seed", range(60))
def test_random_programs_agree_with_scipy_from_any_basis(seed, stall, monkeypatch):
    monkeypatch.setattr(simplex, "STALL", stall)
    rng = random.Random(seed)
    m, n = rng.randint(2, 8), rng.randint(2, 8)
    rows = [[rng.choice([0, 0, 1, 1, -1, 2]) for _ in range(n)] for _ in range(m)]
    bounds, gains = [rng.randint(-1, 4) for _ in range(m)], [rng.randint(-3, 2) for _ in range(n)]
    columns = [dict(enumerate(column)) for column in zip(*rows, strict=True)]
    program = Program(columns, bounds, dict(enumerate(gains)), frozenset({0}), frozenset({0}))
    ranges = [(None, None)] + [(0, None)] * (n - 1)
    peer = linprog([-gain for gain in gains], rows[1:], bounds[1:], rows[:1], bounds[:1], ranges)
    start = Simplex(program, rng.sample(range(m + n), m))
    if peer.status:
        with pytest.raises(NoOptimum):
            start.finish()
    else:
        optimum = start.finish()
        assert float(optimum.value) == pytest.approx(-peer.fun)
        assert (
            sum(price * bound for price, bound in zip(optimum.prices, bounds, strict=True)) == optimum.value
        )


def test_beales_cycling_example_ends():
    columns = [{0: fmpq(1, 4), 1: fmpq(1, 2)}, {0: -8, 1: -12}, {0: -1, 1: fmpq(-1, 2), 2: 1}, {0: 9, 1: 3}]
    solver = Simplex(Program(columns, [0, 0, 1], {0: fmpq(3, 4), 1: -20, 2: fmpq(1, 2), 3: -6}))
    assert solver.finish().value == fmpq(5, 4)
    assert solver.pivots > simplex.STALL
