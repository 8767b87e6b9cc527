import numpy as np
import pytest

import saddlepoint as sp
from saddlepoint.core.errors import InputError, ScopeError
from tests.sequential_referee import HiddenGame


def at_random(form, player, draw):
    sets = form.game.information_sets[player]
    return np.concatenate([[1], *(draw.dirichlet(np.ones(len(one.moves))) for one in sets)])


@pytest.mark.parametrize("game", ["kuhn", "biased-match", "(7,3) (2,8); (3,7) (5,5)", *range(8)])
def test_arrays_agree_with_the_exact_functions(game):
    game = sp.load(HiddenGame(game, depth=5, is_zero_sum=True) if isinstance(game, int) else game)
    form, draw = sp.sequence_form(game), np.random.default_rng(0)
    pair = [at_random(form, player, draw) for player in (0, 1)]
    policies = [form.policy(player, own) for player, own in enumerate(pair)]
    x, y = (form.realisation(player, own) for player, own in enumerate(pair))
    assert form.exploitability(*pair) == pytest.approx(float(sp.exploitability(form.game, *policies)))
    assert x @ form.payoffs @ y == pytest.approx(float(sp.evaluate(form.game, *policies).mean))
    assert form.constraints[0] @ x == pytest.approx(np.eye(1, form.constraints[0].shape[0])[0])
    assert form.array(1, policies[1]) == pytest.approx(pair[1])
    best_x, best_y = (form.realisation(k, form.best_response(k, pair[1 - k])) for k in (0, 1))
    assert (best_x @ form.payoffs @ y - x @ form.payoffs @ best_y) / 2 == pytest.approx(
        form.exploitability(*pair)
    )
    assert form.exploitability(*(form.array(k, sp.solve(game)) for k in (0, 1))) < 1e-12


def test_openspiels_policies_become_arrays():
    pyspiel, cfr = pytest.importorskip("pyspiel"), pytest.importorskip("open_spiel.python.algorithms.cfr")
    from open_spiel.python.algorithms.exploitability import exploitability

    solver, form = cfr.CFRSolver(game := pyspiel.load_game("kuhn_poker")), sp.sequence_form(game)
    for _ in range(3):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    assert form.exploitability(*(form.array(k, policy) for k in (0, 1))) == pytest.approx(
        exploitability(game, policy)
    )


def test_what_is_no_strategy_or_no_such_tree_is_refused():
    form = sp.sequence_form("kuhn")
    even = form.array(0, "uniform")
    with pytest.raises(InputError, match=r"second player's strategy: must have the shape \(13,\)"):
        form.exploitability(even, even[1:])
    with pytest.raises(InputError, match=r"from index 3 on, nan, 0\.5 are not"):
        form.exploitability(np.where(np.arange(13) == 3, np.nan, even), even)
    with pytest.raises(ScopeError, match="several ways"):
        sp.sequence_form("nim")
    with pytest.raises(ScopeError, match="constant-sum"):
        sp.sequence_form("entry")
