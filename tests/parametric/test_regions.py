"""Answers in formulas, against the ordinary solver inside each region and at its boundaries."""

import json
import random
import re
from fractions import Fraction
from pathlib import Path

import pytest

import saddlepoint as sp
from saddlepoint.core.errors import InputError, LimitError, ProofError, ScopeError
from saddlepoint.core.numbers import whole_weights
from saddlepoint.forms import FindingEquilibria, form_of
from saddlepoint.parametric import solver

HAWK_DOVE = "((v-4)/2,(v-4)/2) (v,0); (0,v) (v/2,v/2)"
BLUFF = """Players: Holder, Doubter
Let bet = 1
Let p = 1/2
Nature
  King (p): Holder
    Show: 1
    Bet: Doubter [facing a bet]
      Fold: 1
      Call: 1 + bet
  Queen (1 - p): Holder
    Show: -1
    Bet: Doubter [facing a bet]
      Fold: 1
      Call: -1 - bet"""
ENTRY = """Players: Entrant, Incumbent
Entrant
  Out: 0, 4
  In: Incumbent
    Fight: -1, x
    Share: 2, 2"""


def entry(rng, most=3):
    number, factor = rng.randint(-most, most), rng.choice([-2, -1, 1, 2])
    forms = [f"{number}"] * 4 + [f"{number}+{factor}*x"] * 2 + [f"{number}+{factor}*x^2", f"{number}/(x-1)"]
    return f"({rng.choice(forms)})".replace("+-", "-")


def table(rng, players, most=3):
    rows, columns = rng.randint(1, 3), rng.randint(2, 4)
    cells = [[[entry(rng, most) for _ in range(players)] for _ in range(columns)] for _ in range(rows)]
    cells[0][0][0] = "x"
    tables = tuple([[cell[k] for cell in row] for row in cells] for k in range(players))
    return tables if players > 1 else tables[0]


def tree(rng, is_zero_sum):
    lines = ["Players: A, B", f"Nature chooses t from 0 ({rng.choice(['1/3', 'x'])}), 1 (1 - p)"]
    lines += [f"Let p = {'x' if 'x' in lines[1] else '1/3'}", "A sees t", "A chooses a from 0, 1", "B sees a"]
    lines += ["B chooses b from 0, 1", "A sees b", "A chooses c from 0, 1"]
    for name in "A" if is_zero_sum else "AB":
        terms = [f"{entry(rng)}*(t={k & 1})*(a={k >> 1 & 1})*(b={k >> 2})" for k in range(8)]
        lines.append(f"{name} gets x*a*b + c*{entry(rng)}*(t-b) + {' + '.join(terms)}")
    return "\n".join(lines)


def checks(found):
    """Each region with values in it: its single value, or one near each end and one between."""
    for region in found:
        low = region.low if region.low is not None else min(region.high or 0, 0) - 9
        high = region.high if region.high is not None else max(low, 0) + 9
        if not region.cell.point:
            yield from ((region, low + (high - low) * Fraction(k, 1000)) for k in (1, 500, 999))
        elif region.cell.point.exact is not None:
            yield region, low


def assessed(game, one, x):
    profile = [[whole_weights([p(x) for p in mix]) for mix in side] for side in one.profile]
    if list(map(len, profile)) != list(map(len, game.information_sets)):
        assert x in (0, 1)  # where a probability is 0, the reader leaves its branch out
        return one
    found = form_of(game, FindingEquilibria).assess(profile)
    assert found.exact and found.subgame_perfect is not False
    assert found.payoffs == tuple(payoff(x) for payoff in one.payoffs)
    return found


@pytest.mark.parametrize("make", [lambda rng: table(rng, 1), lambda rng: tree(rng, True)])
def test_random_values_agree_with_the_ordinary_solver(make):
    rng = random.Random(0)
    for _ in range(10):
        found = sp.solve(source := make(rng), vary="x")
        assert sp.verify(source, found) and sp.explain(found).text
        for region, x in checks(found):
            game = sp.load(source, set={"x": x})
            assert region.value(x) == sp.solve(game).value
            one = assessed(game, region.equilibria[0], x)
            assert not game.is_one_shot or one.pure == bool(game.saddle_points)


def test_random_lists_agree_with_the_ordinary_list():
    rng = random.Random(1)
    for _ in range(12):
        found = sp.equilibria(source := table(rng, 2), vary="x")
        assert sp.verify(source, found) and sp.explain(found).text
        for region, x in checks(found):
            game = sp.load(source, set={"x": x})
            listed = sorted(str(assessed(game, one, x).mixes) for one in region.equilibria)
            assert region.complete and listed == sorted(str(one.mixes) for one in sp.equilibria(game))


def test_random_general_trees_get_subgame_perfect_formulas():
    rng = random.Random(2)
    for _ in range(12):
        found = sp.equilibria(source := tree(rng, False), vary="x")
        assert sp.verify(source, found) and sp.explain(found).text
        for region, x in checks(found):
            assert [assessed(sp.load(source, set={"x": x}), one, x) for one in region.equilibria]


def test_a_table_too_large_for_a_full_list_keeps_its_pure_equilibria(monkeypatch):
    monkeypatch.setattr(solver, "MOST_BASES", 0)
    rng = random.Random(3)
    for _ in range(12):
        for region, x in checks(sp.equilibria(source := table(rng, 2), vary="x")):
            game = sp.load(source, set={"x": x})
            pure = sum(assessed(game, one, x).pure for one in region.equilibria)
            assert region.equilibria and not region.complete
            assert pure == sum(one.pure for one in sp.equilibria(game))


def test_a_letter_in_two_cells(saddle):
    printed = saddle("solve", "6 k 4; 5 2-3k 1", "--for", "k").out
    assert re.findall("For (.*), the value is ([^,.]*)", printed) == [
        ("k ≤ 1/3", "(8 - 13k)/(5 - 4k)"),
        ("1/3 ≤ k ≤ 1/2", "2 - 3k"),
        ("1/2 ≤ k ≤ 4", "k"),
        ("k ≥ 4", "4"),
    ]
    assert "saddle point for k ≥ 1/3, and for no other value" in printed


def test_a_saddle_point_at_a_single_value_gets_its_own_line(saddle):
    assert "For x = 0, the value is 0, at a saddle point." in saddle("solve", "x^2 0; 0 1", "--for", "x").out


def test_an_irrational_boundary_is_exact(saddle):
    data = saddle("solve", "x*x 3; 2 2", "--for", "x", "--json").json
    assert data["regions"][5]["from"] == "1.41421356237309504880168872421"
    assert (data["regions"][5]["root_of"], data["regions"][5]["value"]) == ("x**2 - 2", "2")
    assert sp.verify("x*x 3; 2 2", data)
    assert "√2 (about 1.41421) ≤ x ≤ √3" in saddle("solve", "x*x 3; 2 2", "--for", "x").out
    assert "is a root of x³ - 2" in saddle("solve", "x^3 3; 2 2", "--for", "x").out


def test_hawks_and_doves(saddle):
    found = sp.equilibria(HAWK_DOVE, vary={"v": (1, 8)})
    assert [(one.low, len(one.equilibria)) for one in found] == [(1, 3), (1, 3), (4, 3), (4, 1), (8, 1)]
    assert str(found.at(2).equilibria[2].mixes[0]["1"]) == "v/4"
    printed = saddle("solve", HAWK_DOVE, "--for", "v=1..8").out
    assert "For 1 ≤ v < 4, the game has 3" in printed and "For v = 4, the game has infinitely many" in printed


def test_bluffing_grows_with_the_bet():
    region = sp.solve(BLUFF, vary="bet=1..").at(3)
    assert str(region.value) == str(region.policy(0)["after Queen"]["Bet"]) == "bet/(bet + 2)"
    assert sp.verify(BLUFF, sp.solve(BLUFF, vary="bet", set={"p": "1/3"})).notes


def test_a_threat_counts_only_where_it_is_credible():
    found = sp.equilibria(ENTRY, vary="x")
    assert [found.at(x).equilibria[0].payoffs[0](x) for x in (1, 3)] == [2, 0] and found[1].low == 2


def test_a_small_tree_lists_all_the_equilibria_of_its_normal_form():
    found = sp.equilibria(ENTRY, vary="x", all=True)
    assert [len(found.at(x).equilibria) for x in (1, 3)] == [3, 2] and sp.verify(ENTRY, found)


def test_a_pole_ends_a_region_and_signs_stay_plain():
    text = " ".join(sp.explain(sp.solve("1/x 3", vary="x")).text.split())
    assert "For x < 0, the value is 1/x," in text and "ends at x = 0, where the payoff 1/x divides" in text


def test_nature_is_averaged_into_a_table():
    game = (
        "Players: A, B\nNature chooses w from 0 (p), 1 (1-p)\nA chooses a from 0, 1\nB chooses b from 0, 1\n"
    )
    found = sp.solve(game + "A gets (a = b) (1 + w a)", vary="p")
    assert (found[0].low, found[-1].high, str(found[1].value)) == (0, 1, "(p - 2)/(p - 3)")


def test_poles_and_impossible_probabilities_are_named(saddle):
    assert (
        "no game for x = 1, where the payoff 1/(x - 1) divides"
        in saddle("solve", "1/(x-1) 0; 0 1", "--for", "x").out
    )
    assert "no game for x = 0, where a formula" in saddle("solve", "x^2/x 0; 0 1", "--for", "x").out
    printed = saddle("solve", BLUFF, "--for", "p").out
    assert "no game for p < 0, where the probability p is negative" in printed
    assert "no game for p > 1, where the probability 1 - p is negative" in printed
    assert sp.solve(BLUFF.replace("(p)", "(p - 7)").replace("1 - p", "8 - p"), vary="p")[0].low == 7


def test_costs_and_three_players(saddle):
    assert str(sp.solve("x 1; 1 3", vary="x=4..", minimise=True)[1].value) == "(3*x - 1)/(x + 1)"
    game = "Players: A, B, C\n" + "".join(f"{p} chooses {p.lower()} from 0, 1\n" for p in "ABC")
    found = sp.equilibria(game + "".join(f"{p} gets max(a, b, c) - k {p.lower()}\n" for p in "ABC"), vary="k")
    assert [len(found.at(k).equilibria) for k in (-1, 0.5, 2)] == [1, 3, 1] and not found[0].complete


@pytest.mark.parametrize(
    ("game", "vary", "error", "cause"),
    [
        ("max(x,1) 0; 0 1", "x", InputError, "cannot stand in min, max"),
        ("2^x 0; 0 1", "x", InputError, "an exponent"),
        ("1 0; 0 1", "x", InputError, "no such number"),
        ("x-x 0; 0 1", "x", InputError, "no payoff or probability depends"),
        ("x y; 0 1", "x", InputError, "holds the letter y|is a letter"),
        ("x 0; 0 1", "x=3..1", InputError, "must rise"),
        ("x 0; 0 1", "x=3", InputError, "not one letter"),
        ("x^31 0; 0 1", "x", LimitError, "for the degree"),
        ("x^16 0; 0 x^16", "x", LimitError, "so many rows"),
        ("rps", "x", InputError, "to set or to vary"),
        (HAWK_DOVE, "v", ScopeError, "constant-sum for every v"),
        (BLUFF, "p=2..3", InputError, "no interval of p"),
        (BLUFF.replace("1 - p", "1/2"), "p", InputError, r"add up to \(2p \+ 1\)/2"),
        (
            "Players: A, B\nA chooses a from 0 to x\nB chooses b from 0, 1\nA gets a",
            "x",
            InputError,
            "a range",
        ),
        (
            "Players: A, B\nA chooses a from 0 to 200\nB chooses b from 0 to 200\nA gets x a b",
            "x",
            LimitError,
            "cells",
        ),
    ],
)
def test_what_is_no_formula_is_refused(game, vary, error, cause):
    with pytest.raises(error, match=cause):
        sp.solve(game, vary=vary)


def first(data):
    return data["regions"][-1]["equilibria"][0]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda data: data["regions"].pop(1), "do not cover"),
        (lambda data: data["regions"][0]["equilibria"].pop(), "not that of all"),
        (lambda data: first(data).update(payoffs=["v", "v"]), "not what is stated"),
        (
            lambda data: first(data)["players"][0]["decisions"][0].update(probabilities=["1/2", "1/2"]),
            "do better",
        ),
        (lambda data: first(data)["players"][0]["decisions"][0].update(probabilities=["1", "v"]), "add up"),
        (
            lambda data: [r.update({k: "5"}) for r in data["regions"] for k in ("from", "to") if r[k] == "4"],
            "For",
        ),
    ],
)
def test_verify_rechecks_stored_regions(change, problem, saddle):
    sp.save(sp.equilibria(HAWK_DOVE, vary="v"), "found.json")
    assert "the lists are complete" in saddle("verify", HAWK_DOVE, "found.json").out
    change(data := json.loads(Path("found.json").read_text()))
    assert problem in " ".join(sp.verify(HAWK_DOVE, data).problems)


@pytest.mark.parametrize("text", ["__import__('os')", "v**v", "v**99999999", "1/0", "(" * 999, 3, "v v"])
def test_a_stored_formula_is_only_parsed(text, saddle):
    data = saddle("equilibria", HAWK_DOVE, "--for", "v", "--json").json
    first(data)["payoffs"][0] = text
    with pytest.raises(InputError, match="not a formula"):
        sp.verify(HAWK_DOVE, data)


def test_the_proof_rejects_a_region_that_is_too_wide(monkeypatch):
    followed = solver.followed
    monkeypatch.setattr(solver, "followed", lambda family, cell: [(cell, followed(family, cell)[0][1])])
    with pytest.raises(ProofError):
        sp.equilibria(ENTRY, vary="x")


def test_the_working_and_the_picture():
    found = sp.solve("6 λ 4; 5 2-3λ 1", vary="λ")
    text = " ".join(sp.explain(found).text.split())
    assert "λ p + (2 - 3λ)(1 - p) = 4p + (1 - p)" in text and "This ends at λ = 4, because" in text
    assert r"\lambda" in sp.explain(found).latex and "U+" not in sp.explain(found).latex
    assert "saddle point" in found._repr_html_()
    assert [axes.get_ylabel() for axes in sp.plot(found).axes][:2] == ["Value to Row", "Probability, Row"]
