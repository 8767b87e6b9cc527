import math
from fractions import Fraction

import numpy as np
import pytest

import saddlepoint as sp
from saddlepoint.rankings import ratings

TOTALS = ("deck", "opponent", "wins", "losses")
LADDER = [TOTALS, ("Ash", "Birch", 14, 6), ("Ash", "Cedar", 17, 3), ("Birch", "Cedar", 15, 5)]


def league(seed, size, games, spread=1.0):
    """True strengths, and the winner and the loser of each game between random pairs."""
    source = np.random.default_rng(seed)
    strengths, first = source.normal(0, spread, size), source.integers(size, size=games)
    second = (first + source.integers(1, size, games)) % size
    won = source.random(games) < 1 / (1 + np.exp(strengths[second] - strengths[first]))
    return strengths, list(zip(np.where(won, first, second), np.where(won, second, first), strict=True))


def ranked(games, **options):
    return sp.rank(
        [("winner", "loser"), *((f"P{a:04}", f"P{b:04}") for a, b in games)], resamples=0, **options
    )


def mix(ranking):
    return {entry.name: entry.share for entry in ranking.entries if entry.share}


def test_the_ratings_agree_with_choix():
    choix = pytest.importorskip("choix")
    _, games = league(1, 40, 500)
    fit = ranked(games).win_rates.ratings
    assert fit.strengths == pytest.approx(choix.opt_pairwise(40, games, 1 / (2 * fit.spread**2)), abs=1e-4)


def test_the_intervals_hold_the_true_strengths_and_the_spread_is_found():
    strengths, games = league(2, 400, 6000, spread=1.3)
    ranking = ranked(games)
    true = 1500 + 400 / math.log(10) * (strengths - strengths.mean())
    ends = [entry.rating_interval for entry in sorted(ranking.entries, key=lambda entry: entry.name)]
    assert 0.91 < np.mean([low < one < high for one, (low, high) in zip(true, ends, strict=True)]) < 0.98
    assert ranking.win_rates.ratings.spread == pytest.approx(1.3, rel=0.15)


def test_a_large_group_gets_nearly_the_same_intervals_from_draws(monkeypatch):
    _, games = league(3, 150, 1200)
    dense = ranked(games).win_rates.ratings
    monkeypatch.setattr(ratings, "_MOST_DENSE", 20)
    drawn = ranked(games).win_rates.ratings
    assert drawn.errors == pytest.approx(dense.errors, rel=0.1)
    assert drawn.strengths == pytest.approx(dense.strengths, abs=0.03)


def test_a_grown_mix_is_that_of_the_whole_table():
    source = np.random.default_rng(4)
    wins = source.binomial(200, source.uniform(0.3, 0.7, (45, 45)))
    rows = [
        (f"D{i:02}", f"D{j:02}", int(wins[i, j]), 200 - int(wins[i, j])) for i in range(45) for j in range(i)
    ]
    ranking, everyone = sp.rank([TOTALS, *rows], resamples=0), np.arange(45)
    whole = sp.solve(ranking.win_rates.margins(everyone, everyone).numerators)
    assert ranking.unique and len(mix(ranking)) > 15
    assert mix(ranking) == {f"D{int(i) - 1:02}": share for i, share in whole.policy(0)[""].items() if share}


def test_one_lucky_win_earns_no_place_and_no_share():
    ranking = sp.rank([*LADDER, ("Elm", "Ash", 1, 0)], seed=1)
    assert [(one.name, one.place, one.provisional) for one in ranking.entries[::3]] == [
        ("Ash", 1, False),
        ("Elm", 4, True),
    ]
    assert mix(ranking) == {"Ash": 1}
    assert mix(sp.rank([*LADDER, ("Elm", "Ash", 1, 0)], observed=True, resamples=0))["Elm"] == Fraction(1, 2)


def test_unbeaten_and_winless_entries_get_finite_ratings():
    top, *_, last = sp.rank([*LADDER, ("Oak", "Ash", 30, 0), ("Cedar", "Fir", 40, 0)], seed=1).entries
    assert (top.name, top.share, top.wins, top.losses, top.ties) == ("Oak", 1, 30, 0, 0)
    assert (last.name, last.share, last.in_play) == ("Fir", 0, 0)
    assert 0 < last.rating_interval[0] < top.rating_interval[1] < 3000


def test_groups_that_never_met_are_not_compared(saddle):
    rows = [*LADDER, ("Oak", "Yew", 3, 0)]
    places = {one.name: (one.group, one.place, one.share) for one in sp.rank(rows, resamples=0).entries}
    assert (places["Ash"], places["Oak"]) == ((1, 1, 1), (2, 1, 0))
    out = saddle("rank", "-", typed="".join(",".join(map(str, row)) + "\n" for row in rows)).out
    assert "Entries of different groups cannot be compared" in " ".join(out.split())


@pytest.mark.parametrize(("times", "cycles"), [(1, []), (100, [{"A", "B", "C"}])])
def test_a_cycle_is_named_only_with_evidence(times, cycles):
    rows = [
        (a, b, won * times, (10 - won) * times) for a, b, won in (("A", "B", 6), ("B", "C", 6), ("C", "A", 7))
    ]
    ranking = sp.rank([TOTALS, *rows], resamples=0)
    assert list(map(set, ranking.cycles)) == cycles
    if cycles:
        assert mix(ranking) == pytest.approx({"A": 0.25, "B": 0.5, "C": 0.25}, abs=0.02)


def test_chance_alone_makes_no_cycles():
    assert sum(bool(ranked(league(seed, 12, 1500, spread=0.1)[1]).cycles) for seed in range(20)) <= 1


def test_a_chart_without_counts_is_taken_as_it_stands():
    ranking = sp.rank(",A,B,C\nA,-,60%,30%\nB,40%,-,60%\nC,70%,40%,-\n")
    assert mix(ranking) == {"A": Fraction(1, 4), "B": Fraction(1, 2), "C": Fraction(1, 4)}
    assert {(one.games, one.rating_interval, one.provisional) for one in ranking.entries} == {
        (None, None, False)
    }
