"""Files that a release wrote must open in every later one. Nothing in format1/ is ever rewritten."""

import hashlib
import json
from fractions import Fraction
from pathlib import Path

import pytest

import saddlepoint as sp

STORED = Path(__file__).with_name("format1")
SOLUTIONS = {
    "biased-match": ("biased-match", "-5/7"),
    "saddle-demo": ("saddle-demo", "-2"),
    "blotto": ("blotto", "1/2"),
    "costs": ("4 1; 2 3", "5/2"),
    "long": ("1e2500 -1; -1 3e2500", None),
    "labels": ("labels.csv", "79/160"),
    "constant-sum": ("constant-sum.csv", "5/2"),
    "kuhn": ("kuhn", "-1/18"),
    "kuhn-rough": ("kuhn", "-1/18"),
    "kuhn-file": ("kuhn.efg", "-1/18"),
    "liars-dice": ("liars-dice:sides=2", "1/2"),
    "goofspiel": ("goofspiel:cards=3", "0"),
    "nim": ("nim:heaps=1-2-3", "-1"),
    "monty": ("monty:must_offer=false", "1/3"),
    "high-low": ("high-low:size=11", "187/62"),
    "hide-and-seek": ("hide-and-seek:size=5", "5/2"),
    "views": ("views.py:Views", "3/4"),
}


@pytest.fixture(autouse=True)
def _beside_the_files(monkeypatch):
    monkeypatch.chdir(STORED)


def test_every_stored_solution_is_listed():
    assert {path.stem for path in STORED.glob("*.json")} == set(SOLUTIONS)


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_stored_solution_verifies(name):
    game, value = SOLUTIONS[name]
    verdict = sp.verify(game, f"{name}.json")
    assert verdict.ok and (verdict.lower == verdict.upper) != name.endswith("rough")
    assert value is None or verdict.lower <= Fraction(value) <= verdict.upper


@pytest.mark.parametrize("suffix", ["csv", "nfg"])
def test_a_stored_table_opens_whole(suffix):
    game = sp.load(f"labels.{suffix}")
    assert game.moves == (("=1+1", 'say "hé", twice', "Total"), ("#1", "2", "Notes"))
    assert [game.table[0, j] for j in range(3)] == [Fraction(1, 3), Fraction(4, 5), 1200]


@pytest.mark.parametrize("name", ["labels.efg", "kuhn.efg", "kuhn.nfg", "kuhn.csv", "constant-sum.nfg"])
def test_a_stored_game_keeps_its_value(name):
    assert sp.solve(name).value == Fraction(SOLUTIONS[Path(name).stem][1])


@pytest.mark.parametrize(
    ("game", "digest"), [("leduc", "987e7cf9267c634d"), ("tic-tac-toe", "7e55c809c3439727")]
)
def test_larger_built_ins_keep_the_texts_that_their_solutions_use(game, digest):
    texts = [[(decision.at, decision.names) for decision in side] for side in sp.load(game).information_sets]
    assert hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16] == digest


EQUILIBRIA = {
    "battle": ("2,1 0,0; 0,0 1,2", 3),
    "continuum": ("0,4 0,4; -1,-1 2,2", 3),
    "costs": ("1,1 3,0; 0,3 2,2", 1),
    "correlated": ("chicken", 1),
    "stackelberg": ("stag-hunt", 1),
    "entry": ("entry", 3),
    "centipede": ("centipede", 1),
    "three-players": ("../format2/three-players.nfg", 1),
}


STOCHASTIC = {
    "pig": "pig:goal=5",
    "gops": "gops:cards=3",
    "soccer": "soccer",
    "markov": "../format2/markov.py:Market",
}


@pytest.mark.parametrize("name", STOCHASTIC)
def test_a_stored_solution_of_a_stochastic_game_verifies(name):
    verdict = sp.verify(STOCHASTIC[name], f"../format2/{name}.json")
    assert verdict.ok and verdict.upper - verdict.lower <= Fraction(1, 10**9)


def test_every_file_of_format_2_is_listed():
    assert {path.stem for path in Path("../format2").glob("*.json")} == {*EQUILIBRIA, *STOCHASTIC, "dice"}


def test_a_solution_that_lists_only_what_it_can_reach_verifies():
    verdict = sp.verify("liars-dice:first=2,sides=2,wild=false", "../format2/dice.json")
    assert verdict.ok and verdict.lower == verdict.upper


@pytest.mark.parametrize("name", EQUILIBRIA)
@pytest.mark.filterwarnings("ignore:The game was read as costs")
def test_stored_equilibria_verify(name):
    (game, count), path = EQUILIBRIA[name], Path(f"../format2/{name}.json")
    assert sp.verify(game, path).ok and len(json.loads(path.read_text())["equilibria"]) == count


@pytest.mark.parametrize(
    ("name", "make", "keys"),
    [
        (
            "roster",
            lambda: sp.roster(Path("sites.csv").read_text().replace("60-90%", "60%"), 1, margin=0),
            "coverage worst_case expected_loss alternative even one_more",
        ),
        ("ranking", lambda: sp.rank("matches.csv", observed=True, resamples=0), "entries unique unplayed"),
    ],
)
def test_a_stored_roster_or_ranking_still_means_the_same(monkeypatch, tmp_path, name, make, keys):
    """By the changelog's steps for the former answers."""
    monkeypatch.chdir(STORED.parent / "format2" / "results")
    sp.save(make(), tmp_path / "now.json")
    before, now = (json.loads(path.read_text()) for path in (Path(f"{name}.json"), tmp_path / "now.json"))
    assert set(before) <= set(now)
    for old, new in zip(before.get("entries", ()), now.get("entries", ()), strict=True):
        for key in new.keys() - old.keys():
            del new[key]
    assert [now[key] for key in keys.split()] == [before[key] for key in keys.split()]
