"""Trees that are solved without unrolling them. Small games are held lazily here on purpose."""

import json
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

import pytest
from lazy_games import Hidden, Open, lazy

import saddlepoint as sp
from saddlepoint import Choice, End, SaddlepointError
from saddlepoint.api.solving import solution_data
from saddlepoint.extensive.lazy import alpha_beta, double_oracle, loading
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.games.goofspiel import Goofspiel
from saddlepoint.games.kuhn import Kuhn
from saddlepoint.games.liars_dice import LiarsDice
from saddlepoint.rules import supervision
from saddlepoint.runtime.progress import listening

DICE = "liars-dice:first=2,sides=3,wild=false"


@pytest.fixture
def small_limit(monkeypatch):
    """It makes `load` hold DICE as its rules."""
    monkeypatch.setenv("SADDLE_MAX_STATES", "500")
    monkeypatch.setattr(supervision, "_CHECK_EVERY", 100)


@pytest.mark.parametrize("rules", [Hidden, Open])
@pytest.mark.parametrize("seed", range(40))
def test_lazy_and_unrolled_solvers_agree_and_accept_each_others_answers(rules, seed):
    game, whole = lazy(rules(seed)), sp.solve(rules(seed))
    found = sp.solve(game)
    assert found.exact and found.value == whole.value
    assert sp.verify(game, found).ok and sp.verify(whole.game, found).ok
    assert sp.verify(replace(game, too_large=None), whole).ok


@pytest.mark.parametrize("seed", range(10))
def test_hidden_information_that_the_survey_misses_is_noticed(seed):
    assert sp.solve(replace(lazy(Hidden(seed)), hides=False)).value == sp.solve(Hidden(seed)).value


def test_the_exact_rounds_suffice_if_floats_fail(monkeypatch):
    monkeypatch.setattr(double_oracle, "float_optimum", lambda _: None)
    assert sp.solve(lazy(Kuhn())).value == Fraction(-1, 18)


def test_two_dice_against_one_have_the_published_value():
    """The fraction is from Thomas Ahle's snyd."""
    solution = sp.solve(lazy(LiarsDice(4, 2, 1, False)))
    assert (solution.value, solution.method) == (Fraction(345, 1696), "sequence-form double oracle")


def test_a_game_past_a_limit_is_solved_stored_verified_and_played(saddle, small_limit):
    data = saddle("solve", DICE, "--json").json
    assert data["format"] == 2 and data["exact"] and len(data["players"][0]["decisions"]) < 300
    Path("dice.json").write_text(json.dumps(data))
    saddle("verify", DICE, "dice.json")
    assert "was not unrolled" in saddle("solve", DICE, "--explain", "--plot", "gaps.svg").out
    Path("last.py").write_text("def last(view, moves): return moves[-1]")
    for opponent in ("optimal", "uniform", "dice.json", "last.py:last"):
        printed = saddle("play", DICE, "--against", opponent, "--rounds", "2", typed="3x3\n3x3\n").out
        assert "Your opponent called liar" in printed and "After 2 rounds" in printed
    assert "limit" in saddle("convert", DICE, "dice.efg", status=2).err


@pytest.mark.parametrize("tolerance", [None, Fraction(1, 1000)])
def test_a_costly_tree_is_left_to_the_double_oracle_while_its_gap_closes(tolerance):
    game = sp.load("liars-dice:first=2,sides=5,wild=false")
    solution = sp.solve(game, tolerance=tolerance)
    assert game.may_fit and solution.method == double_oracle.METHOD
    assert solution.lower <= Fraction(2128, 8375) <= solution.upper <= solution.lower + (tolerance or 0)


@pytest.mark.parametrize("tolerance", [None, Fraction(1, 1000)])
def test_a_costly_tree_is_unrolled_if_the_gap_stays_open(tolerance):
    game, news = replace(lazy(Goofspiel(5)), too_large=None, size=10**7), []
    with listening(news.append):
        assert sp.solve(game, tolerance=tolerance).game.is_unrolled
    assert 10 <= sum(line.startswith("round") for line in news) < 30


def test_only_a_costly_tree_is_held_as_its_rules(monkeypatch):
    monkeypatch.setattr(loading, "_ALWAYS_UNROLLED", 0)
    assert sp.load(DICE).is_unrolled
    monkeypatch.setattr("saddlepoint.extensive.lazy.game._COSTLY", 1000)
    game = sp.load(DICE)
    assert not game.is_unrolled and sp.evaluate(game, "optimal", "optimal").mean == sp.solve(game).value


def test_a_stored_strategy_must_cover_all_that_it_can_reach():
    game = lazy(Kuhn())
    data = solution_data(sp.solve(game))
    data["players"][1]["decisions"][0]["probabilities"] = ["1/2", "1/2"]
    assert "does not hold" in sp.verify(game, data).problems[0]
    del data["players"][1]["decisions"][0]
    assert "gives no probabilities" in sp.verify(game, data).problems[0]


def test_exploitability_needs_no_whole_tree():
    solution = sp.solve(game := lazy(Kuhn()))
    assert sp.exploitability(game, solution.policy(0), "optimal") == 0
    assert sp.exploitability(game, "uniform", "uniform") == Fraction(11, 24)
    with pytest.raises(SaddlepointError, match="has no key"):
        sp.exploitability(game, solution.policy(1), solution)


def test_a_lazy_game_that_fits_is_unrolled_for_other_jobs():
    game = replace(lazy(Kuhn()), too_large=None)
    solution = replace(sp.solve(lazy(Kuhn())), game=game)
    assert sp.exploit(solution, "uniform").payoff == Fraction(1, 2)
    assert sp.evaluate(game, solution, solution).mean == Fraction(-1, 18)
    assert sp.classify(game).strategies == (64, 64)


def test_bounds_come_with_a_tolerance_a_deadline_a_limit_or_an_interruption(monkeypatch):
    game = lazy(LiarsDice(3, 2, 1, False))
    value, found = sp.solve(game).value, [sp.solve(game, tolerance=0.3)]
    assert found[0].upper - found[0].lower <= 0.3
    found.append(sp.solve(game, time_limit=0))

    def interrupt(news):
        if news.startswith("round 2"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught, listening(interrupt):
        sp.solve(game)
    monkeypatch.setenv("SADDLE_MAX_TREE_SECONDS", "0")
    found += [caught.value.partial, sp.solve(game)]
    assert "SADDLE_MAX_TREE_SECONDS" in found[-1].stopped
    assert all(one.lower <= value <= one.upper and not one.exact and sp.verify(game, one) for one in found)


@dataclass(frozen=True)
class Faulty:
    fault: object
    line: tuple = ()

    def turn(self):
        if len(self.line) == 3:
            return self.fault(self.line)
        if len(self.line) > 3:
            return End(sum(self.line) % 2)
        return Choice(len(self.line) % 2, (0, 1), view=self.line[len(self.line) % 2 :: 2])

    def after(self, move):
        return Faulty(self.fault, (*self.line, move))


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda line: Choice(1, (0, 1), "forgetful"), "imperfect recall"),
        (lambda line: Choice(1, range(1 + line[0]), (line[1], "late")), "the same view has the moves"),
        (lambda line: 1 / 0, r"after \d > \d > \d: the rules raised ZeroDivisionError"),
        (lambda line: Choice(2, (0, 1), line), "must be 0 or 1"),
        (lambda line: Choice(1, (), line), "has no moves"),
        (lambda line: End((1, 1)), "not zero-sum or constant-sum"),
    ],
)
def test_mistakes_in_the_visited_part_are_reported(fault, message):
    game = LazyTree(("First", "Second"), Faulty(fault), Fraction(0), 10**12, True)
    with pytest.raises(SaddlepointError, match=message):
        sp.solve(game)


@pytest.mark.parametrize("hides", [False, True])
def test_endless_rules_are_refused(hides):
    @dataclass(frozen=True)
    class Endless:
        count: int = 0

        def turn(self):
            return Choice(self.count % 2, ("on",), view=self)

        def after(self, move):
            return Endless(self.count + 1)

    with pytest.raises(SaddlepointError, match="may never end"):
        sp.solve(LazyTree(("First", "Second"), Endless(), Fraction(0), 10**12, hides))


@dataclass(frozen=True)
class Faceless:
    view: object

    def __str__(self):
        return "a view"


@dataclass(frozen=True)
class Masked:
    """Rules in which all views have the same text."""

    state: object

    def turn(self):
        turn = self.state.turn()
        return replace(turn, view=Faceless(turn.view)) if isinstance(turn, Choice) else turn

    def after(self, move):
        return Masked(self.state.after(move))


@pytest.mark.parametrize("rules", [Kuhn(), Open(1), Open(2), Hidden(3)])
def test_views_with_one_text_are_not_confused_in_the_unrolled_game(rules):
    found = sp.solve(lazy(Masked(rules)))
    assert sp.verify(Masked(rules), found).ok and sp.exploitability(Masked(rules), found, found) == 0


def test_a_whole_solution_verifies_in_a_game_that_cannot_be_unrolled():
    assert sp.verify(lazy(Kuhn()), sp.solve("kuhn")).ok


def test_a_search_that_is_stopped_gives_bounds(monkeypatch):
    monkeypatch.setattr(alpha_beta, "_REPORT_EVERY", 5)
    game = lazy(Open(1))
    found = sp.solve(game, time_limit=0)
    assert found.lower <= sp.solve(game).value <= found.upper and found.stopped
