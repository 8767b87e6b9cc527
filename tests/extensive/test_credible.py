"""`solve` plays sensibly where optimal play never goes."""

from fractions import Fraction

import pytest

import saddlepoint as sp
from saddlepoint.core.strategy import uniform_weights
from saddlepoint.extensive.proof import guarantee
from saddlepoint.extensive.solvers import pipeline
from saddlepoint.extensive.solvers.credible import without_blunders
from saddlepoint.games.leduc import Leduc
from tests.sequential_referee import HiddenGame, Referee

GIFT = """EFG 2 R "" { "Giver" "Taker" }
c "" 1 "" { "sun" 1/2 "rain" 1/2 } 0
p "" 1 1 "start" { "stay" "slip" } 0  t "" 1 "" { 0 0 }
p "" 2 1 "gift" { "gamble" "take" } 0
p "" 1 2 "reply" { "wrong" "right" } 0  t "" 2 "" { -20 20 }  t "" 1
t "" 3 "" { -5 5 }
p "" 1 1 0  t "" 1
p "" 2 1 0  p "" 1 2 0  t "" 2  t "" 1  t "" 3"""


@pytest.fixture(params=["sequential", "floats", "pruned", "cfr"])
def solve(request, monkeypatch):
    if request.param != "sequential":
        monkeypatch.setattr(pipeline, "_SEQUENTIAL_UP_TO", 0)
    if request.param == "pruned":
        monkeypatch.setattr(pipeline, "PRUNED_FROM", 0)
        monkeypatch.setattr(pipeline, "_SEQUENCES_PER_LEVEL", 0)
    return lambda game: sp.solve(game, tolerance=0.01 if request.param == "cfr" else None)


def test_random_trees_have_no_blunders(solve):
    for seed in range(30):
        referee = Referee(opening := HiddenGame(seed, depth=5, most=(2, 9)[seed % 2], is_zero_sum=True))
        assert not referee.blunders(referee.mixes(solve(opening)))


def test_giving_up_blunders_never_lowers_a_guarantee():
    changed = 0
    for seed in range(40):
        game = sp.load(HiddenGame(seed, depth=5, most=3, is_zero_sum=True))
        if not game.perfect_information:
            before = list(map(uniform_weights, game.information_sets))
            after = without_blunders(game, before)
            assert guarantee(game, 0, after[0]) >= guarantee(game, 0, before[0])
            assert guarantee(game, 1, after[1]) <= guarantee(game, 1, before[1])
            changed += after != before
    assert changed > 20


@pytest.mark.parametrize("tolerance", [None, 0.01])
def test_leduc_never_folds_the_best_hand(tolerance):
    solution = sp.solve("leduc", tolerance=tolerance)
    assert solution.policy(0)["Qs, raise, call, Qh, raise, raise"] == {"fold": 0, "call": 1}
    assert not (referee := Referee(Leduc())).blunders(referee.mixes(solution))


@pytest.mark.parametrize("small", [150, 0])
def test_a_gift_is_taken_and_not_gambled_on_a_second_mistake(small, monkeypatch):
    monkeypatch.setattr(pipeline, "_SEQUENTIAL_UP_TO", small)
    solution = sp.solve(GIFT)
    assert (solution.policy(1)["gift"]["take"], solution.policy(0)["reply"]["right"]) == (1, 1)


def test_a_subgame_in_which_the_opponent_may_err_beats_its_value():
    guess = "  {}: B [guess]\n      right: {}\n      wrong: 5\n"
    game = f"Players: A, B\nA\n  Settle: 0\n  Play: Nature\n  {guess.format('H', -1)}  {guess.format('T', 1)}"
    assert sp.solve(game).policy(0)["start"]["Play"] == 1


def test_of_two_drawing_moves_the_one_that_may_win_is_played():
    game = """EFG 2 R "" { "A" "B" } p "" 1 1 "start" { "settle" "press" } 0 t "" 1 "" { 0 0 }
    p "" 2 1 "" { "hold" "slip" } 0 t "" 1 t "" 2 "" { 1 -1 }"""
    assert sp.solve(game).policy(0)["start"]["press"] == Fraction(1)
