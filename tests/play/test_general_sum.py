"""Play and tournaments in which each player has a payoff of their own."""

from fractions import Fraction
from pathlib import Path

import pytest

import saddlepoint as sp
from saddlepoint.api.competing import start_match

ENTRY = """EFG 2 R "" { "Entrant" "Incumbent" } ""
p "" 1 1 "start" { "Out" "In" } 0
t "" 1 "" { 0, 4 }
p "" 2 1 "entered" { "Fight" "Share" } 0
t "" 2 "" { -1, -1 }
t "" 3 "" { 1, 2 }
"""


def standings(held):
    return {(one.player, one.name): (one.rank, one.mean, one.worst_case) for one in held.ranking}


def test_each_entrant_is_ranked_by_its_own_payoff():
    held = sp.tournament("prisoners-dilemma", ["Cooperate", "optimal"], ["Cooperate", "Defect"])
    assert standings(held) == {
        (0, "optimal"): (1, 3, 1),
        (0, "Cooperate"): (2, Fraction(3, 2), 0),
        (1, "Defect"): (1, 3, 1),
        (1, "Cooperate"): (2, Fraction(3, 2), 0),
    }


def test_costs_rank_the_lowest_first():
    held = sp.tournament(sp.load("1,1 3,0; 0,4 2,2", pairs=True, minimise=True), "uniform", ["1", "2"])
    assert standings(held)[1, "2"] == (1, 1, 2) and standings(held)[1, "1"] == (2, Fraction(5, 2), 4)


@pytest.mark.parametrize("games", [None, 50])
def test_an_evaluation_has_both_payoffs(games):
    found = sp.evaluate("chicken", "Swerve", "Straight", games=games)
    assert (found.mean, found.second.mean, found.second.games) == (2, 7, games)
    assert sp.evaluate("rps", "R", "P", games=games).second is None


def test_both_means_are_reported(saddle):
    words = "tournament", "chicken", "--first", "Swerve", "--second", "Straight"
    [result] = saddle(*words, "--json", "--csv", "out.csv").json["results"]
    assert (result["mean"], result["second_mean"]) == ("2", "7")
    record = dict(zip(*(line.split(",") for line in Path("out.csv").read_text().splitlines()), strict=True))
    assert record["second_mean"] == "7"
    out = saddle(*words).out
    assert "Mean payoff to Column" in out and "best response" not in out


def test_a_tree_scores_each_player():
    held = sp.tournament(ENTRY, "uniform", "uniform")
    assert standings(held) == {
        (0, "uniform"): (1, 0, Fraction(-1, 2)),
        (1, "uniform"): (1, Fraction(9, 4), Fraction(1, 2)),
    }


def test_optimal_makes_no_empty_threat(saddle):
    found = sp.evaluate(ENTRY, "optimal", "optimal")
    assert (found.mean, found.second.mean) == (1, 2)
    assert "You get 1, and your opponent gets 2." in saddle("play", ENTRY, "--rounds", 1, typed="in\n").out


def test_a_match_speaks_of_no_value(saddle):
    out = saddle(
        "play", "prisoners-dilemma", "--as", "second", "--rounds", 2, typed="cooperate\ndefect\n"
    ).out
    assert (
        "You get 0, and your opponent gets 5." in out and "your total is 1," in out and "total is 6." in out
    )
    assert "value" not in out and "optimally" not in out


@pytest.mark.parametrize(("move", "payoffs"), [(0, (2, 1)), (1, (1, 2))])
def test_adaptive_seeks_its_own_payoff_rather_than_harm(move, payoffs):
    match = start_match(sp.load("battle-of-the-sexes"), 0, "adaptive", seed=1)
    for _ in range(40):
        match.deal()
        match.play(move)
    assert tuple(match.payoffs) == payoffs
