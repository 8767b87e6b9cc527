from fractions import Fraction

import numpy as np
import pytest

from saddlepoint import load
from saddlepoint.core.numbers import exact
from saddlepoint.strategic.proof import best_response, guarantee

N = 36


def tables():
    draw = np.random.default_rng(3)
    normal, line, off = draw.normal(size=(N, N)), draw.normal(size=N), 1 - np.eye(N)
    near_ties = line[:, None] + np.spacing(line)[:, None] * draw.integers(-2, 3, (N, N))
    return {
        "normal": normal,
        "near ties": near_ties,
        "near ties by column": near_ties.T,
        "circulant": np.array([np.roll(line, k) for k in range(N)]),
        "diagonal": np.diag(np.tile([0.1, 0.3], N // 2)),
        "constant columns": off * line + np.diag(line + 0.125),
        "constant rows": off * line[:, None] + np.diag(line + 0.125),
        "huge": np.sign(normal) * np.finfo(float).max,
        "subnormal": draw.integers(-3, 4, (N, N)) * 5e-324,
        "all sizes": normal * 10.0 ** draw.integers(-320, 300, (N, 1)),
        "long integers": 2**59 + draw.integers(-200, 200, (N, N)),
        "sparse integers": np.eye(N, dtype=int) * 7,
        "longer integers": np.eye(N, dtype=int).astype(object) * 10**30,
    }


@pytest.mark.parametrize("kind", tables())
@pytest.mark.parametrize("player", [0, 1])
def test_best_responses_are_those_of_exact_sums(kind, player):
    table = tables()[kind]
    game, draw = load(table), np.random.default_rng(4)
    replies = [list(map(exact, reply)) for reply in (table if player else table.T)]
    for weights in (
        [1] * N,
        draw.integers(0, 3, N).tolist(),
        [10**power for power in draw.integers(0, 700, N).tolist()],
        [10**400 + extra for extra in range(N)],
    ):
        means = [Fraction(sum(map(Fraction.__mul__, reply, weights)), sum(weights)) for reply in replies]
        best = max(means) if player else min(means)
        assert guarantee(game, player, [weights]) == best
        assert best_response(game, 1 - player, [weights])[0].index(1) == means.index(best)
