"""OpenSpiel's games load, and OpenSpiel itself judges the policies that come back."""

import math
import pickle
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest
from libraries import library

import saddlepoint as sp
from saddlepoint.core.strategy import Strategy
from saddlepoint.formats.libraries.openspiel.numbers import odds, payoffs, unrounded
from saddlepoint.web.games import requested_game


@pytest.fixture
def pyspiel():
    return library("pyspiel")


def nash_conv(game, policy):
    return library("open_spiel.python.algorithms.exploitability").nash_conv(game, policy)


@pytest.mark.parametrize(
    ("name", "kind", "value"),
    [
        ("kuhn_poker", "tree", -1 / 18),
        ("leduc_poker(players=2)", "tree", -0.085606424078),
        ("goofspiel(num_cards=3,imp_info=true)", "tree", 0),
        ("goofspiel(num_cards=4,points_order=descending)", "tree", 0),
        ("turn_based_simultaneous_game(game=matrix_brps())", "tree", 0),
        ("oshi_zumo(coins=3,size=1,horizon=3)", "tree", 0),
        ("nim(pile_sizes=1;2)", "tree", 1),
        ("matrix_brps", "matrix", 0),
        ("blotto(coins=4)", "matrix", 0),
    ],
)
def test_a_solution_cannot_be_exploited(pyspiel, name, kind, value):
    solution = sp.solve(f"openspiel:{name}")
    assert solution.exact and solution.game.kind == kind
    assert float(solution.value) == pytest.approx(value, abs=1e-11)
    assert abs(nash_conv(pyspiel.load_game(name), sp.openspiel.policy(solution))) < 1e-12


@pytest.mark.parametrize(
    "name",
    [
        "matrix_bos",
        "matching_pennies_3p",
        "first_sealed_auction(max_value=3)",
        "goofspiel(num_cards=3,players=3,points_order=descending)",
        "cliff_walking(height=2,width=3,horizon=4)",
    ],
)
def test_equilibria_of_other_games(pyspiel, name):
    found = sp.equilibria(game := pyspiel.load_game(name))
    expected_value = library("open_spiel.python.algorithms.expected_game_score").policy_value
    assert len(found)
    for index, one in enumerate(found):
        policy = sp.openspiel.policy(found, index)
        assert abs(nash_conv(game, policy)) < 1e-9
        each = policy if game.new_initial_state().is_simultaneous_node() else [policy] * game.num_players()
        assert list(expected_value(game.new_initial_state(), each)) == pytest.approx(one.payoffs)


def test_views_and_moves_are_openspiels(pyspiel):
    solution = sp.solve(pyspiel.load_game("kuhn_poker"))
    assert solution.value == Fraction(-1, 18)
    sets = solution.game.information_sets[0]
    assert {one.at for one in sets} == {"0", "1", "2", "0pb", "1pb", "2pb"}
    assert {one.moves for one in sets} == {("Pass", "Bet")}
    assert sp.openspiel.policy(solution).to_tabular().policy_for_key("1b") == pytest.approx([2 / 3, 1 / 3])


def test_history_is_added_only_where_strings_forget_it(pyspiel):
    for cards, is_added in ((3, False), (4, True)):
        game = sp.load(f"openspiel:goofspiel(num_cards={cards},points_order=descending)")
        assert {"History" in one.at for one in game.information_sets[0]} == {is_added}


def test_a_game_without_strings_is_seen_by_its_history(pyspiel):
    solution = sp.solve("openspiel:pig(winscore=2,horizon=2,diceoutcomes=3)")
    assert solution.value == Fraction(2, 3)
    policy = sp.openspiel.policy(solution)
    assert policy.action_probabilities(policy.game.new_initial_state()) == {0: 1, 1: 0}


def test_constant_sum_and_repeated_labels(pyspiel):
    game = pyspiel.create_matrix_game(
        "own", "", ["a", "a"], ["b", ""], [[0.1 + 0.2, 0], [0, 1 / 3]], [[0.7, 1], [1, 1 - 1 / 3]]
    )
    solution = sp.solve(game)
    assert (solution.value, solution.game.total) == (Fraction(3, 19), 1)
    assert solution.game.moves == (("a", "a (2)"), ("b", "1"))
    assert abs(nash_conv(game, sp.openspiel.policy(solution))) < 1e-12
    assert pickle.loads(pickle.dumps(solution)).value == solution.value


def test_unlisted_information_sets_are_played_uniformly(pyspiel):
    solution = sp.solve("openspiel:kuhn_poker")
    first, second = solution.strategies
    kept = [
        (one, mix) for one, mix in zip(first.information_sets, first.weights, strict=True) if one.at != "0pb"
    ]
    partial = replace(solution, strategies=(Strategy(*zip(*kept, strict=True)), second))
    state = pyspiel.load_game("kuhn_poker(players=2)").new_initial_state()
    for action in (0, 1, 0, 1):
        state.apply_action(action)
    assert sp.openspiel.policy(solution).action_probabilities(state) == {0: 1, 1: 0}
    assert sp.openspiel.policy(partial).action_probabilities(state) == {0: 0.5, 1: 0.5}


def test_a_pickled_solution_still_gives_a_policy(pyspiel):
    policy = sp.openspiel.policy(pickle.loads(pickle.dumps(sp.solve("openspiel:kuhn_poker"))))
    assert abs(nash_conv(policy.game, policy)) < 1e-12


def test_a_table_from_cpp_is_checked_by_its_information_sets(pyspiel):
    own, other = (
        pyspiel.CFRSolver(pyspiel.load_game(f"kuhn_poker(players={count})")).tabular_average_policy()
        for count in (2, 3)
    )
    assert sp.exploitability("openspiel:kuhn_poker", own, own) > 0
    with pytest.raises(sp.SaddlepointError, match="for another game, since it has a move at"):
        sp.exploitability("openspiel:kuhn_poker", other, other)


def test_policy_refuses_what_it_cannot_serve(pyspiel):
    found = sp.equilibria("openspiel:matrix_bos")
    for arguments, message in [
        ((sp.solve("kuhn"),), "did not come from OpenSpiel"),
        ((found[0],), "does not know its game"),
        ((found, 3), "from 0 to 2"),
        ((sp.equilibria("openspiel:matrix_bos", concept="correlated"),), "correlated"),
        (("kuhn",), "no solution"),
    ]:
        with pytest.raises(sp.SaddlepointError, match=message):
            sp.openspiel.policy(*arguments)
    with pytest.raises(sp.SaddlepointError, match="is for another game"):
        nash_conv(pyspiel.load_game("matrix_pd"), sp.openspiel.policy(found))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("khun_poker", "Did you mean kuhn_poker"),
        ("kuhn_poker:players=2", "go in brackets"),
        ("kuhn_poker(player=2)", "Available parameters are: players"),
        ("kuhn_poker(players=1)", "min_num_players"),
        ("mfg_garnet", "mean-field"),
        ("negotiation", "samples its chance moves"),
        ("coin_game", "no information-state strings"),
    ],
)
def test_refusals_are_clear_and_said_once(pyspiel, capfd, name, message):
    with pytest.raises(sp.SaddlepointError, match=f"^openspiel:.*{message}"):
        sp.load(f"openspiel:{name}")
    assert capfd.readouterr().err == ""


def test_a_missing_openspiel(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(sp.SaddlepointError, match="pip install open_spiel"):
        sp.load("openspiel:kuhn_poker")


def test_commands(pyspiel, saddle):
    name = "openspiel:goofspiel(num_cards=3, points_order=descending)"
    sp.save(sp.solve(name), "solution.json")
    saddle("verify", name, "solution.json")
    saddle("convert", "openspiel:kuhn_poker", "kuhn.efg")
    assert saddle("solve", "kuhn.efg", "--json").json["value"] == "-1/18"


@pytest.mark.parametrize("field", ["name", "text"])
def test_the_page_takes_no_openspiel_name(field):
    with pytest.raises(sp.SaddlepointError):
        requested_game({"game": {field: "openspiel:kuhn_poker"}})


def test_no_library_is_imported_unasked():
    code = (
        "import sys, saddlepoint as sp; sp.solve([[1, 2]]); sp.solve('kuhn'); sp.openspiel.policy;"
        "print({'pyspiel', 'open_spiel', 'pygambit', 'nashpy', 'quantecon'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_only_rounding_is_undone():
    for simple in (Fraction(1, 3), Fraction(1, 1326), Fraction(1, 270725), Fraction(-1000, 7)):
        assert unrounded(float(simple)) == simple
    assert unrounded(0.1 + 0.2) == Fraction(3, 10)
    for value in (0.333333, 0.3333333333333, math.pi, 1e-20 / 3, 1e9 + 0.1234567, 1e18):
        assert unrounded(value) == Fraction(repr(value))


def test_totals():
    assert sum(payoffs((math.pi / 10, 1 - math.pi / 10), 1.0)) == 1
    assert payoffs((0.5, 0.25), 1.0) == (Fraction(1, 2), Fraction(1, 4))
    with pytest.raises(sp.SaddlepointError, match="add up to"):
        odds((0.5, 0.4))


def test_a_huge_game_is_refused_without_playouts(monkeypatch):
    monkeypatch.setattr("saddlepoint.extensive.lazy.loading._EARLY_SURVEY_AT", 0)
    monkeypatch.setattr("saddlepoint.rules.sampling._all_differ", lambda *_: pytest.fail("slow"))
    with pytest.raises(sp.SaddlepointError, match="even with one player's moves fixed, is past the limit"):
        sp.solve("openspiel:connect_four")


@pytest.mark.parametrize("name", ["kuhn_poker", "goofspiel(num_cards=3,imp_info=True)"])
def test_a_trained_policy_is_scored_as_openspiel_scores_it(pyspiel, name):
    game = pyspiel.load_game_as_turn_based(name)
    solver = pyspiel.CFRSolver(game)
    for _ in range(3):
        solver.evaluate_and_update_policy()
    trained, loaded = solver.average_policy(), sp.load(game)
    assert float(sp.exploitability(loaded, trained, trained)) == pytest.approx(
        pyspiel.exploitability(game, trained)
    )


@pytest.mark.parametrize("kind", ["efg", "matrix"])
def test_games_with_one_name_are_told_apart_by_their_information_sets(pyspiel, kind):
    def made(moves):
        if kind == "matrix":
            return pyspiel.create_matrix_game(
                "short_name", "", moves, moves, [[1, 0], [0, 2]], [[-1, 0], [0, -2]]
            )
        menu = '{{ "{}" "{}" }} 0'.format(*moves)
        leaves = [f't "" {k + 1} "" {{ {paid} {-paid} }}' for k, paid in enumerate((1, 0, 0, 2))]
        lines = [
            f'p "" 1 1 "a" {menu}',
            f'p "" 2 1 "b" {menu}',
            *leaves[:2],
            f'p "" 2 1 "b" {menu}',
            *leaves[2:],
        ]
        return pyspiel.load_efg_game('EFG 2 R "" { "A" "B" } ""\n' + "\n".join(lines) + "\n")

    game, twin, other = made(["L", "R"]), made(["L", "R"]), made(["R", "X"])
    policy = sp.openspiel.policy(sp.solve(game))
    assert str(game) == str(other) and sp.exploitability(twin, policy, policy) < 1e-12
    assert sorted(policy.action_probabilities(twin.new_initial_state(), 0).values()) == [1 / 3, 2 / 3]
    with pytest.raises(sp.SaddlepointError, match="this policy is for another game"):
        sp.exploitability(other, policy, policy)
    with pytest.raises(sp.SaddlepointError, match="this policy is for another game"):
        policy.action_probabilities(other.new_initial_state(), 0)


@pytest.mark.parametrize(
    "name", ["kuhn_poker", "matrix_rps", "goofspiel(num_cards=3,points_order=descending)"]
)
def test_a_policy_of_openspiel_s_stands_wherever_a_strategy_does(pyspiel, name):
    solution = sp.solve(game := sp.load(f"openspiel:{name}"))
    policy = sp.openspiel.policy(solution)
    assert sp.exploitability(game, policy, policy) < 1e-12
    assert abs(sp.evaluate(game, policy, policy).mean - solution.value) < 1e-12
    assert abs(sp.tournament(game, policy, [policy]).results[0].mean - solution.value) < 1e-12
    assert sp.exploit(game, policy).gain < 1e-12
    for other, message in (
        ("rps", "did not come from OpenSpiel"),
        ("openspiel:matrix_mp", "this policy is for"),
    ):
        with pytest.raises(sp.SaddlepointError, match=message):
            sp.exploitability(other, policy, policy)
