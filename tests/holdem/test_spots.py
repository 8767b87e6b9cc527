"""Stating a spot, and reading its answer."""

import csv
import json
import pickle
import re
from fractions import Fraction
from pathlib import Path

import pytest

import saddlepoint as sp
from saddlepoint.holdem.cards import read_range
from saddlepoint.holdem.report import chart, coloured_chart
from saddlepoint.holdem.solver import Solver

RIVER, TIGHT = "Ks9d6h4c2s", "22+,A2s+,KTs+,QJs,JTs,T9s,ATo+,KQo"
WIDE = "TT-22,AJs-A2s,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,AQo-ATo,KJo+:0.5"


@pytest.fixture(scope="module")
def turn():
    return sp.poker("Ks9d6h4c", "KK,99,AK,87s", "AA,KQs,T8s", bets="33%,100%", raises="3x", stack=350)


@pytest.mark.parametrize(("ranges", "value"), [(("all", "all"), -3.16778), ((TIGHT, WIDE), 8.21598)])
def test_values_agree_with_postflop_solver(ranges, value):
    spot = sp.poker(RIVER, *ranges, tolerance=0.02)
    assert spot.lower - 0.001 <= value <= spot.upper + 0.001 and spot.upper - spot.lower <= Fraction("0.02")


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("all", 1326),
        ("22+", 78),
        ("77-TT", 24),
        ("AJs - A2s", 40),
        ("T9s-65s", 20),
        ("kjo+ : 50%", 12),
        ("AK; A♥K♥:0", 15),
        ("A10s+ QQ", 22),
        ("\ufeff[50.0]AA, KK[/50.0],QQ", 12),
        ("A5s-2s", 16),
        ({"AA": 0.5, "KK": 1}, 9),
        (["AA", "KhKd"], 7),
    ],
)
def test_ranges_are_read_as_people_write_them(text, total):
    assert sum(read_range(text).values()) == total


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"board": "KsKs6h4c2s"}, "`board`: the card Ks is used twice"),
        ({"board": "Ks9d"}, "3, 4 or 5 cards, not 2"),
        ({"board": "Ks9d6x"}, '"6x" is not a card'),
        ({"board": "KsKdKh", "second": "KK"}, "`second`: the board KsKdKh rules out"),
        ({"first": "AA,AXs"}, '`first`: in the range, "AXs"'),
        ({"first": "AA:2"}, "weight from 0 to 1"),
        ({"first": "T9s+"}, "two readings"),
        ({"first": "AsAh", "second": "AsQd"}, "no deal is possible"),
        ({"bets": "50"}, '`bets`: "50" is not a share'),
        ({"raises": "1.5x"}, "from 2x up"),
        ({"bets": ""}, '"" is not a share'),
        ({"board": "[Ks 9d 6h] [4c]", "first": "AhAd", "at": "check, check, Ah"}, "no hands that can meet"),
        ({"pot": 0}, "`pot`: must be more than 0"),
        (
            {"at": "bet 60"},
            '"bet 60" is not possible at the start: the choices are check, bet 50 and bet 100',
        ),
        ({"at": "bet"}, "needs a size"),
        ({"at": "check, check"}, "the betting is over"),
        ({"board": "Ks9d6h4c", "at": "check, check"}, "a card is dealt"),
        ({"board": "Ks9d6h4c", "at": "check, check, Ks"}, "Ks is on the board"),
        ({"board": "Ks9d6h"}, "would need about"),
    ],
)
def test_faults_are_named(given, message):
    with pytest.raises(sp.SaddlepointError, match=re.escape(message)):
        sp.poker(**{"board": RIVER} | given)


@pytest.mark.parametrize(
    "line", ["bet 33, raise 99, call, 2s", "Bet 33% raise 3x call 2♠", "bet33 > raise to 99 > call > 2S"]
)
def test_a_line_is_read_in_several_forms(turn, line):
    node = turn.at(line)
    assert (node.line, node.board, node.pot) == (("bet 33", "raise 99", "call", "2s"), RIVER, 298)
    assert list(node.actions) == ["check", "bet 98.34", "all-in 251"]
    assert node.at("bet 98").at("All in").line[-2:] == ("bet 98.34", "all-in 251")


def test_the_hands_values_average_to_the_spots(turn):
    weights = turn.met * turn.reaches[0]
    by_name = dict(zip(map(frozenset, turn.play.game.hands.tolist()), weights, strict=True))
    mean = sum(one.ev * by_name[frozenset(*read_range(name))] for name, one in turn.hands.items())
    assert turn.lower <= mean / weights.sum() - 50 <= turn.upper
    assert turn.frequency == pytest.approx(1) and turn.at("check").frequency == pytest.approx(
        turn.actions["check"]
    )


def test_a_pickled_result_can_be_walked(turn):
    node = turn.at("check, check, 2s")
    assert pickle.loads(pickle.dumps(turn)).at(node.line).hands == node.hands


def test_equity_counts_the_cards_to_come():
    spot = sp.poker("Ks9s6h4c", "AsQs", "KhQd", bets="none")
    assert spot.hands["AsQs"][2:] == pytest.approx((12 / 44, 100 * 12 / 44))


@pytest.mark.parametrize("line", ["bet 50, all-in", "bet 100, raise", "check, bet 50", "check, bet 100"])
def test_the_best_hand_is_not_folded_even_in_a_line_that_it_never_takes(line):
    assert sp.poker(RIVER, TIGHT + ",53s", WIDE + ",53s", at=line).hands["5h3h"].mix["fold"] < 1e-3


def test_a_hopeless_hand_does_not_call_in_a_line_that_is_never_played():
    spot = sp.poker(RIVER, "AA,QQ", "JJ,KQs", pot=5.5, stack=97.5, bets="33%,67%", raises="2.7x")
    assert spot.at("bet 33%, raise, raise").hands["JsJh"].mix["call"] < 1e-3


def test_the_chart_has_suited_hands_above_the_pairs(turn):
    cells = chart(turn)
    assert [cell.name for cell in (cells[0][1], cells[1][0], cells[12][12])] == ["AKs", "AKo", "22"]
    assert {cell.name for row in cells for cell in row if cell.mix} == {"KK", "99", "AKs", "AKo", "87s"}
    assert {len(line) for line in list(coloured_chart(turn, 80))[:13]} == {77}


def test_a_stopped_solve_has_true_bounds(monkeypatch):
    timed = sp.poker(RIVER, time_limit=0)
    assert timed.stopped == "Time ran out." and timed.lower < -3.168 < timed.upper
    monkeypatch.setenv("SADDLE_MAX_POKER_ITERATIONS", "3")
    with pytest.warns(UserWarning, match="wider than was asked"):
        assert sp.poker(RIVER).iterations == 3

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Solver, "gap", interrupt)
    with pytest.raises(KeyboardInterrupt) as stop:
        sp.poker(RIVER)
    assert stop.value.partial.lower < -3.168 < stop.value.partial.upper


def test_the_command_gives_text_json_csv_and_a_picture(saddle):
    words = "poker", "--board", RIVER, "--first", TIGHT, "--second", WIDE, "--at", "check, bet 50"
    data = saddle(*words, "--json", "--csv", "hands.csv", "--plot", "chart.svg").json
    rows = {row["hand"]: row for row in csv.DictReader(Path("hands.csv").read_text().splitlines())}
    assert list(rows) == list(data["hands"]) and "AKs" in Path("chart.svg").read_text()
    assert float(rows["AsAh"]["call"]) == pytest.approx(data["hands"]["AsAh"]["mix"]["call"], abs=1e-6)
    assert "First to act on Ks9d6h4c2s after check, bet 50, with 150 in the pot" in saddle(*words).out
    sp.save(spot := sp.poker(RIVER, TIGHT, WIDE).at("check, bet 50"), "spot.json")
    assert json.loads(Path("spot.json").read_text()) == data and "all-in 400" in spot._repr_html_()
