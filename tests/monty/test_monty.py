import random
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from saddlepoint import SaddlepointError, guess, solve
from saddlepoint.monty import Show, experiment, odds
from saddlepoint.monty.host import Host
from saddlepoint.monty.session import Session
from saddlepoint.monty.show import HOSTS

LAYOUTS = [{}, {"prior": "1/2 1/3 1/6"}, {"doors": 5}, {"doors": 5, "opens": 2, "prior": "0.1 0.4 0 0.3 0.2"}]
SHOWS = [Show(host=host, **layout) for host in HOSTS for layout in LAYOUTS]


@pytest.mark.parametrize(
    ("show", "expected"),
    [
        (Show(), "1 1/3 2/3"),
        (Show(host="forgetful"), "2/3 1/2 1/2"),
        (Show(host="devilish"), "1/3 1 0"),
        (Show(host="angelic"), "2/3 0 1"),
        (Show(doors=5), "1 1/5 4/15"),
        (Show(doors=10**6, opens=10**6 - 2), "1 1/1000000 999999/1000000"),
    ],
)
def test_known_odds(show, expected):
    found = odds(show)
    assert [found.offered, found.stay, found.switch] == list(map(Fraction, expected.split()))


@pytest.mark.parametrize("bias", ["0.2", "1/2", "1"])
def test_the_biased_host_gives_himself_away(bias):
    lower = odds(Show(host="biased", bias=bias), pick=1).cases[0]
    assert (lower.opened, lower.switch) == ((2,), 1 / (1 + Fraction(bias)))


@pytest.mark.parametrize("pick", [None, 2])
@pytest.mark.parametrize("show", SHOWS)
def test_the_formula_the_cases_and_the_simulation_agree(show, pick):
    exact, runs = odds(show, pick=pick), experiment(40_000, show, pick=pick, seed=1)
    as_function = odds(
        replace(show, host=lambda car, pick, doors: Host(show).opening_odds(car, pick)), pick=pick
    )
    assert (as_function.offered, as_function.stay, as_function.switch) == (
        exact.offered,
        exact.stay,
        exact.switch,
    )
    for run, chance in ((runs.stay, exact.stay), (runs.switch, exact.switch)):
        assert abs(run.offered / run.games - exact.offered) < 0.01
        assert abs(run.won / run.offered - chance) < 0.02
        assert run.trace[-1] == (run.games, run.offered, run.won)


@pytest.mark.parametrize("show", SHOWS)
def test_a_person_meets_each_case_as_often_as_the_odds_say(show):
    session, seen = Session(show, 1), []
    for _ in range(2000):
        session.pick(2)
        seen.append(session.opened if session.offer else ())
        assert (session.car is None) == session.offer
    assert all(abs(seen.count(case.opened) / 2000 - case.chance) < 0.04 for case in odds(show, pick=2).cases)


def test_a_host_function_is_evaluated_and_played():
    def moody(car, pick, doors):
        return None if car != pick and guess(0, 1) else min({1, 2, 3} - {car, pick})

    runs = experiment(3000, Show(host=moody), seed=1)
    assert (runs.odds.offered, runs.odds.switch) == (Fraction(2, 3), Fraction(1, 2))
    assert runs.switch.interval[0] < 0.5 < runs.switch.interval[1]
    chancy = Show(host=lambda car, pick, doors: random.choice(list({1, 2, 3} - {car, pick})))
    assert experiment(50, chancy, seed=1) == experiment(50, chancy, seed=1)
    with pytest.raises(SaddlepointError, match=r"car at 1 and the pick at 1.*leave the pick"):
        odds(Show(host=lambda car, pick, doors: pick))


def test_ten_games_usually_cannot_tell_and_a_hundred_can():
    assert sum(experiment(10, seed=seed).decisive for seed in range(60)) < 30
    assert sum(experiment(100, seed=seed).decisive for seed in range(20)) == 20


def test_the_host_as_an_opponent():
    assert [solve(name).value for name in ("monty", "monty:must_offer=false")] == [
        Fraction(2, 3),
        Fraction(1, 3),
    ]


FIRST, AGAIN = "Which door would you like to pick? (1-3) ", "Which door would you like to pick now? (1-3) "
ANOTHER = "Another game? (1=yes, 0=no) "
CAR_AT_3 = "--prior", "0 0 1", "--host", "crawl"


def test_a_whole_transcript(saddle):
    assert saddle("monty", *CAR_AT_3, typed="1\n3\n1\n3\n2\n0\n").out.splitlines() == [
        f"{FIRST}Monty shows you a goat behind door number 2",
        f"{AGAIN}You won the car!",
        f"{ANOTHER}{FIRST}Monty shows you a goat behind door number 1",
        f"{AGAIN}You got a goat, sorry. The car was behind door 3",
        f"{ANOTHER}You played 2 games",
        "You won 1 games",
        "You won 50.00% of the games",
    ]


def test_bad_entries_are_explained_and_once_has_no_summary(saddle):
    assert saddle("monty", "--once", *CAR_AT_3, typed="x\n4\n1\n2\n1\n").out.splitlines() == [
        f'{FIRST}"x" is not a whole number. Please type one.',
        f"{FIRST}There is no door 4. Pick one from 1 to 3.",
        f"{FIRST}Monty shows you a goat behind door number 2",
        f"{AGAIN}Door 2 is open already. Pick a closed one.",
        f"{AGAIN}You got a goat, sorry. The car was behind door 3",
    ]


def test_the_end_of_input_counts_finished_games_only(saddle):
    assert saddle("monty", typed="1\n").out.endswith(
        "\nYou played 0 games\nYou won 0 games\nYou won 0.00% of the games\n"
    )
    out = saddle("monty", "--tally", "--report", "tally.txt", *CAR_AT_3, typed="1\n3\n1\n1\n").out
    assert out.endswith(Path("tally.txt").read_text())
    assert out.splitlines()[-2:] == [
        "You stayed in 0 games and won 0",
        "You switched in 1 game and won 1 (100.00%)",
    ]


def test_ctrl_c_prints_the_summary(saddle, monkeypatch):
    def interrupt(text):
        raise KeyboardInterrupt

    monkeypatch.setattr("saddlepoint.cli.monty.yes_or_no", interrupt)
    assert "You played 1 games" in saddle("monty", typed="1\n1\n1\n", status=130).out


def test_a_report_and_a_picture(saddle):
    saddle(
        "monty", "experiment", "--games", 500, "--seed", 1, "--report", "report.txt", "--plot", "rates.svg"
    )
    assert Path("report.txt").read_text().startswith("Switching did better")
    assert "Exact odds: 2/3" in Path("rates.svg").read_text(encoding="utf-8")


def test_an_offer_that_never_comes(saddle):
    flags = "--host", "devilish", "--prior", "1 0 0", "--pick", 2
    assert saddle("monty", "odds", *flags, "--json").json["stay"] is None
    assert "cannot tell" in saddle("monty", "experiment", *flags).out


@pytest.mark.parametrize(
    "flags",
    [
        "--doors 2",
        "--opens 2",
        "--bias 2",
        "--host crawl --bias 1",
        "--prior 1/2,1/4,1/5",
        "--pick 0",
        "--doors 99999999",
    ],
)
def test_impossible_shows(saddle, flags):
    assert saddle("monty", "odds", *flags.split(), status=2).err.count("\n") == 1
