import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import saddlepoint as sp
from saddlepoint.core.errors import ProofError
from saddlepoint.strategic.equilibrium_proof import require_every_pure


def nfg(tables):
    """The text of a Gambit file, in which the first player's move changes fastest."""
    tables = np.array(tables, dtype=object)
    names = " ".join(f'"P{player}"' for player in range(len(tables)))
    sizes, payoffs = " ".join(map(str, tables.shape[1:])), " ".join(map(str, tables.T.ravel()))
    return f'NFG 1 R "" {{ {names} }} {{ {sizes} }} {payoffs}'


def regret(tables, mixes):
    """By the definition, cell by cell."""
    gains = []
    for player, table in enumerate(tables):
        values = [0] * len(mixes[player])
        for cell in np.ndindex(table.shape):
            others = math.prod(mixes[k][move] for k, move in enumerate(cell) if k != player)
            values[cell[player]] += others * int(table[cell])
        gains.append(max(values) - sum(p * v for p, v in zip(mixes[player], values, strict=True)))
    return max(gains)


def shares(equilibrium):
    return [list(mix.values()) for mix in equilibrium.mixes]


@pytest.mark.parametrize("shape", [(2, 2, 2), (3, 2, 3), (2, 2, 2, 2), (1, 3, 3)])
@pytest.mark.parametrize("values", [2, 4, 100])
def test_random_games_get_every_pure_equilibrium_or_a_mixed_one(shape, values):
    generator = np.random.default_rng(values)
    for _ in range(12):
        tables = generator.integers(0, values, (len(shape), *shape))
        found = sp.equilibria(nfg(tables))
        corners = product(*(np.eye(size, dtype=int).tolist() for size in shape))
        pure = [list(corner) for corner in corners if not regret(tables, corner)]
        assert [shares(one) for one in found if one.pure] == pure
        assert found.equilibria and (found.complete or "infinitely many" in found.notes[1])
        for one in found:
            assert regret(tables, shares(one)) == one.regret < Fraction(values, 10**12)


def test_rational_probabilities_come_out_exactly():
    """Jordan's matching pennies: two players match the next one, and the third avoids the first."""
    a, b, c = np.indices((2, 2, 2))
    [found] = sp.equilibria(nfg(np.array([a == b, b == c, c != a], dtype=int)))
    assert found.exact and shares(found) == [[Fraction(1, 2)] * 2] * 3


def test_an_irrational_equilibrium_has_bounds_that_verify(saddle, tmp_path):
    """From Nau, Gomez Canovas and Hansen (2004), whose one equilibrium has L at (sqrt(601) - 13) / 24."""
    game = 'NFG 1 R "" { "1" "2" "3" } { 2 2 2 } 3 0 2  0 1 0  0 2 0  1 0 0  1 0 0  0 3 0  0 1 0  2 0 3'
    found = sp.equilibria(game)
    assert not found[0].exact and 0 < found[0].regret < 1e-13
    assert float(shares(found[0])[1][0]) == pytest.approx((601**0.5 - 13) / 24)
    assert sp.verify(game, found).ok
    printed = saddle("equilibria", game).out
    assert "proved to within 2e-13" in printed and "Exact" not in printed and found.complete
    data = saddle("equilibria", game, "--json").json
    first = data["equilibria"][0]["players"][0]["decisions"][0]
    first["enclosure"] = [[share, share] for share in first["probabilities"]]
    assert "bounds are not proved" in sp.verify(game, data).problems[0]


def test_one_player_may_mix_their_best_moves():
    found = sp.equilibria(nfg([[3, 1, 3]]))
    assert [shares(one) for one in found] == [[[1, 0, 0]], [[0, 0, 1]]]
    assert found.complete and found.components == [[0, 1]]
    assert sp.verify(found.game, found).ok


def test_payoffs_too_large_for_floats():
    a, b, c = np.indices((2, 2, 2))
    tables = np.array([a == b, b == c, c != a], dtype=int).astype(object) * 10**400
    assert sp.equilibria(nfg(tables))[0].exact


def test_a_missed_pure_equilibrium_fails_the_proof():
    with pytest.raises(ProofError):
        require_every_pure(sp.load(nfg([[3, 1, 3]])), np.array([[0]]))
