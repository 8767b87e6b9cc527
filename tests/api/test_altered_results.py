"""`verify` must notice every alteration of a stored result, unless the altered claim is still true."""

import copy
import json
from fractions import Fraction
from pathlib import Path

import pytest

import saddlepoint as sp
from saddlepoint.results.equilibria import Tremble

THREE = """NFG 1 R "" { "A" "B" "C" } { 2 2 2 }
3 3 3  4 1 1  1 4 1  2 2 0  1 1 4  2 0 2  0 2 2  1 1 1"""
COMMANDS = {
    "matrix": ["solve", "10 -5 20; -5 1 9", "--all"],
    "saddle point": ["solve", "1 2; 0 3"],
    "costs": ["solve", "5 1; 2 3; 9 8", "--minimise"],
    "constant sum": ["solve", "(7,3) (2,8) (9,1); (3,7) (5,5) (8,2)"],
    "bounds": ["solve", "1 5; 4 2", "--time-limit", "0"],
    "tree": ["solve", "kuhn"],
    "lazy tree": ["solve", "kuhn"],
    "stochastic": ["solve", "pig:goal=2"],
    "oracle": ["solve", "high-low:size=2"],
    "nash": ["equilibria", "(3,1) (0,0); (0,0) (1,2)"],
    "continuum": ["equilibria", "(0,4) (0,4); (-1,-1) (2,2)"],
    "correlated": ["equilibria", "chicken", "--concept", "correlated"],
    "stackelberg": ["equilibria", "(2,1) (4,0); (1,0) (3,2)", "--concept", "stackelberg"],
    "tree equilibria": ["equilibria", "entry"],
    "signalling": [
        "equilibria",
        str(Path(__file__).parents[2] / "examples/beer-quiche.txt"),
        "--concept",
        "sequential",
    ],
    "three players": ["equilibria", "three.nfg"],
}
SETS = "equilibria", "components", "nash_subsets", "extremes", "saddle_points"
WORDS = (
    ["max", "min"],
    ["matrix", "tree", "stochastic"],
    ["nash", "correlated", "stackelberg"],
    ["first", "second"],
)


def alterations(value):
    """Other values of the same type, each with a word for what was done."""
    if isinstance(value, bool):
        yield str(not value), not value
    elif isinstance(value, int):
        yield "raised", value + 1
    elif isinstance(value, list):
        yield from [("emptied", []), ("shortened", value[:-1]), ("repeated", value + value[-1:])]
        yield "reversed", value[::-1]
    elif isinstance(value, str):
        try:
            yield from [
                ("raised", str(Fraction(value) + Fraction(7, 3))),
                ("lowered", str(Fraction(value) - 1)),
            ]
        except ValueError:
            others = next((words for words in WORDS if value in words), [value + "x"])
            yield from (("replaced", other) for other in others)


def fields(data, path=()):
    yield path, data
    for key, value in (
        data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    ):
        yield from fields(value, (*path, key))


def with_field(data, path, value):
    part = data = copy.deepcopy(data)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return data


def is_still_true(kind, data, key, how):
    """Another order or name, or a weaker claim."""
    is_exact = data.get("exact", True)
    return (
        (how == "reversed" and key in (*SETS, "decisions", "distribution") and kind != "continuum")
        or (how == "reversed" and key in ("decisions", "components", "nash_subsets"))
        or (how == "repeated" and key in SETS and not (key == "equilibria" and data["complete"]))
        or (key, how)
        in {("name", "replaced"), ("complete", "False"), ("exact", "False"), ("sequential", "False")}
        or (not is_exact and (key, how) in {("lower", "lowered"), ("upper", "raised"), ("value", "lowered")})
        or (key in Tremble._fields and how == "raised")  # the beliefs may well stay as they were
        or (key in ("format", "partial") and data["kind"] == "tree")
    )


@pytest.mark.filterwarnings("ignore:The (table|game) was read as costs")
@pytest.mark.parametrize("kind", COMMANDS)
def test_verify_notices_each_altered_field(saddle, monkeypatch, tmp_path, kind):
    (tmp_path / "three.nfg").write_text(THREE)
    if kind == "lazy tree":
        monkeypatch.setenv("SADDLE_MAX_NODES", "40")
    data, game = saddle(*COMMANDS[kind], "--json").json, sp.load(COMMANDS[kind][1])
    assert sp.verify(game, data).ok
    missed = []
    for path, value in list(fields(data))[1:]:
        if path[-1] == "moves" and "players" in path:
            shares = dict(fields(data))[*path[:-1], "probabilities"]
            if shares == shares[::-1]:  # the moves' order then means nothing
                continue
        if kind == "tree" and path[:4] == ("players", 0, "decisions", 5):
            continue  # the king always bets, so nothing depends on its move after a check
        key = next(key for key in reversed(path) if isinstance(key, str))
        for how, other in alterations(value):
            if other != value and not is_still_true(kind, data, key, how):
                try:
                    missed += [(path, how)] * sp.verify(game, with_field(data, path, other)).ok
                except sp.SaddlepointError:
                    continue
    assert missed == [], json.dumps(missed)
