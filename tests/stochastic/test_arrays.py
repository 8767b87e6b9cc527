import json
from fractions import Fraction

import numpy as np
import pytest
from scipy.sparse import csr_array

import saddlepoint as sp
from saddlepoint.core.errors import InputError
from saddlepoint.stochastic.arrays import solver


def arrays(seed, states=6, rows=3, columns=2, spread=0.1):
    draw = np.random.default_rng(seed)
    odds = draw.dirichlet(np.full(states, spread), (states, rows, columns))
    odds[odds < 0.05] = 0
    return draw.normal(size=(states, rows, columns)), odds / odds.sum(axis=3, keepdims=True)


def by_shapley(rewards, odds, discount):
    values = np.zeros(len(rewards))
    for _ in range(260):
        values = sp.solve_many(rewards + discount * odds @ values).values
    return values


@pytest.mark.parametrize("is_sparse", [False, True])
def test_random_games_agree_with_shapleys_iteration(is_sparse):
    for seed in range(4):
        rewards, odds = arrays(seed)
        solution = sp.solve(
            sp.MarkovGame(rewards, csr_array(odds.reshape(-1, 6)) if is_sparse else odds, 0.9)
        )
        values, (first, second) = by_shapley(rewards, odds, 0.9), solution.arrays
        assert solution.lower - 1e-10 < values[0] < solution.upper + 1e-10
        assert 0 < solution.upper - solution.lower <= 1e-9
        assert solution.values == pytest.approx(values, abs=1e-9)
        assert solution.q == pytest.approx(rewards + 0.9 * odds @ values, abs=1e-9)
        assert np.einsum("sa,sab->sb", first, solution.q).min(1) == pytest.approx(values, abs=1e-9)
        assert np.einsum("sb,sab->sa", second, solution.q).max(1) == pytest.approx(values, abs=1e-9)


@pytest.mark.parametrize("discount", [0, 0.5, 0.99])
def test_the_bounds_hold_by_the_exact_proof_of_the_same_game(discount):
    game = sp.MarkovGame(*arrays(7), discount)
    solution = sp.solve(game)
    whole = sp.solve(game.whole(), tolerance=1e-14)
    assert solution.lower <= whole.lower <= whole.upper <= solution.upper
    assert sp.exploitability(game, solution, solution) < 1e-9
    assert all(value == pytest.approx(solution.values[state]) for state, value in whole.values.items())


def test_the_general_solver_takes_over_if_newtons_method_stalls(monkeypatch):
    monkeypatch.setattr(solver._Solver, "_newton", lambda _, step: step)
    solution = sp.solve(sp.MarkovGame(*arrays(1), 0.99))
    assert solution.upper - solution.lower <= 1e-9 and not solution.stopped


def test_huge_rewards_get_wider_bounds_and_a_warning():
    rewards, odds = arrays(2)
    with pytest.warns(UserWarning, match="Floats cannot"):
        solution = sp.solve(sp.MarkovGame(rewards * 1e12, odds, 0.9))
    assert float(solution.value) == pytest.approx(1e12 * by_shapley(rewards, odds, 0.9)[0])


@pytest.mark.parametrize("tolerance", [None, 20])
def test_a_stored_solution_is_verified(tolerance, tmp_path):
    game = sp.MarkovGame(*arrays(3), 0.95)
    sp.save(sp.solve(game, tolerance=tolerance), path := tmp_path / "found.json")
    assert sp.verify(game, path)
    data = json.loads(path.read_text())
    assert not sp.verify(
        game, data | dict.fromkeys(("lower", "value", "upper"), str(Fraction(data["upper"]) + 1))
    )


def test_other_functions_take_the_game():
    solution = sp.solve(game := sp.MarkovGame(*arrays(4), 0.5))
    assert float(sp.evaluate(game, "optimal", "optimal").mean) == pytest.approx(solution.values[0])
    assert float(sp.evaluate(game, solution, "uniform").mean) > solution.values[0]
    assert sp.explain(solution).text and sp.plot(solution).axes and solution._repr_html_()
    assert sp.classify(game).chance and sp.exploit(game, "uniform")


def test_rules_give_each_states_value():
    solution = sp.solve("pig:goal=5")
    opening = solution.strategies[0].information_sets[0].view
    assert solution.values[opening] == pytest.approx(float(solution.value))
    assert max(sp.solve("gops:cards=2").values.values()) > 0
    assert not hasattr(solution, "q") and not hasattr(sp.solve("rps"), "values")


def changed(array, index, value):
    array = array.copy()
    array[index] = value
    return array


REWARDS, ODDS = np.zeros((2, 2, 3)), np.full((2, 2, 3, 2), 0.5)


@pytest.mark.parametrize(
    ("rewards", "odds", "discount", "message"),
    [
        (changed(REWARDS, (1, 0, 2), np.nan), ODDS, 0.9, r"rewards\[1, 0, 2\]: nan"),
        (REWARDS, changed(ODDS, (1, 0, 2, 1), np.nan), 0.9, r"transitions\[1, 0, 2, 1\]: nan"),
        (REWARDS, changed(ODDS, (0, 1, 0, 0), 0.4), 0.9, r"transitions\[0, 1, 0\]: .* add up to 0.9"),
        (REWARDS, csr_array(changed(ODDS, (1, 1, 0, 1), -1).reshape(12, 2)), 0.9, r"\[1, 1, 0, 1\]: -1"),
        (REWARDS, csr_array(changed(ODDS, (1, 0, 1), 0).reshape(12, 2)), 0.9, "row 7 of the sparse"),
        (REWARDS, ODDS.swapaxes(1, 2), 0.9, r"shape \(2, 2, 3, 2\)"),
        (REWARDS[0], ODDS, 0.9, r"\(states, rows, columns\), not \(2, 3\)"),
        ([[[1], [1, 2]]], ODDS, 0.9, "equal length"),
        (REWARDS, ODDS, 1, "discount: must be"),
    ],
)
def test_bad_arrays_are_refused_with_their_index(rewards, odds, discount, message):
    with pytest.raises(InputError, match=message):
        sp.MarkovGame(rewards, odds, discount)


def test_policies_may_be_arrays_and_may_cover_states_that_play_cannot_reach(tmp_path):
    game = sp.MarkovGame([[[3, 0], [0, 1]]] * 2, np.tile(np.identity(2)[:, None, None], (1, 2, 2, 1)), 0.9)
    sp.save(solution := sp.solve(game), path := tmp_path / "found.json")
    for pair in (solution.arrays, (solution.policy(0), solution.policy(1)), (path, path)):
        assert float(sp.evaluate(game, *pair).mean) == pytest.approx(7.5)
        assert sp.exploitability(game, *pair) < 1e-9
    with pytest.raises(InputError, match="each of the 2 states, not 1"):
        sp.evaluate(game, solution.arrays[0][:1], "uniform")


def test_tiny_rewards_get_as_many_digits_as_others():
    rewards, odds = arrays(2)
    found = sp.solve(sp.MarkovGame(rewards * 1e-12, odds, 0.9)).values
    assert found * 1e12 == pytest.approx(by_shapley(rewards, odds, 0.9))
