import os
import subprocess
import sys
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

import pytest

from saddlepoint import Chance, Choice, End, SaddlepointError, load, solve
from saddlepoint.core.describe import describe
from saddlepoint.games.leduc import Leduc
from saddlepoint.rules import supervision
from saddlepoint.rules.sampling import has_more_states
from saddlepoint.runtime.progress import listening


def game(*turns):
    """A game whose n-th turn is the n-th function of the moves so far. It then ends level."""

    @dataclass(frozen=True)
    class State:
        moves: tuple = ()

        def turn(self):
            return turns[len(self.moves)](*self.moves) if len(self.moves) < len(turns) else End(0)

        def after(self, move):
            return State((*self.moves, move))

    return State()


def coin(*_):
    return Chance({"heads": 1, "tails": 1})


@pytest.mark.parametrize(
    ("second_turn", "message"),
    [
        (
            lambda c: Choice(0, (c, "x"), view=""),
            'after tails: player 0.*"tails" and "x".*after heads the same view has the moves "heads"',
        ),
        (lambda c: Choice(0, "ab", view=[c]), "after heads: the view is not hashable"),
        (lambda c: Choice(0, "ab", view=(x for x in c)), "equals only itself"),
        (lambda c: Choice(0, "ab", view=type("V", (int,), {"__str__": lambda _: 1})()), "text of a V raised"),
        (lambda c: Choice(2, "ab", view=c), "player 2 has moved, but End pays only 2 players"),
        (lambda c: Choice(-1, "ab", view=c), "the player is .*-1.*, but must be from 0"),
        (lambda c: Choice(0, (), view=c), "no moves"),
        (lambda c: Choice(0, "aa", view=c), "twice"),
        (lambda c: Choice(0, {"a", "b"}, view=c), "fixed order"),
        (lambda c: Choice(0, [["a"]], view=c), "move is not hashable"),
        (lambda c: Choice(0, "ab"), "TypeError.*view"),
        (lambda c: Chance({"a": -1, "b": 2}), 'after heads: the weight of "a" is negative'),
        (lambda c: Chance({"a": 0}), "positive weight"),
        (lambda c: Chance({"a": float("nan")}), "not a finite number"),
        (lambda c: Chance(["a", "b"]), "dict"),
        (
            lambda c: End((1, -1, 0) if c == "heads" else 1),
            "after tails: .*has 3 players, but .* is one number",
        ),
        (lambda c: None, '`turn` returned "None"'),
        (
            lambda c: End({"heads": 1}[c]),
            r"after tails: the rules raised KeyError \(test_compiler.py, line \d+\)",
        ),
        (lambda c: sys.exit(3), "SystemExit"),
    ],
)
def test_mistakes_are_shown_with_the_moves_that_lead_to_them(second_turn, message):
    with pytest.raises(SaddlepointError, match=message):
        solve(game(coin, second_turn))


def test_forgetting_shows_both_lines_of_play():
    forgetful = load(game(lambda: Choice(0, "LR", view="start"), lambda _: Choice(0, "lr", view="later")))
    with pytest.raises(
        SaddlepointError, match='imperfect recall: "First" sees "later" both after L and after R'
    ):
        solve(forgetful)


def test_equal_moves_of_another_type_are_not_confused():
    numbers, truths = (lambda: Choice(0, (0, 1), view="")), (lambda _: Choice(1, (False, True), view=""))
    assert solve(game(numbers, truths, lambda _, move: End(-5 if move is True else 1))).value == -5
    numbers, truths = (lambda: Chance({0: 1, 1: 1})), (lambda _: Chance({False: 1, True: 1}))
    assert solve(game(numbers, truths, lambda _, move: End(move is True))).value == 0.5


def test_a_missing_comma_is_warned_of():
    assert '("fold",)' in load(game(lambda: Choice(0, "fold", view=""))).reading.warnings[0]


def test_the_same_moves_in_another_order_are_the_same_moves():
    def turn(side):
        return Choice(0, ("heads", "tails")[:: 1 if side == "heads" else -1], view="")

    assert solve(game(coin, turn, lambda side, call: End(side == call))).value == 0.5


@dataclass(frozen=True)
class Counting:
    step: object
    count: int = 0

    def turn(self):
        return Choice(0, ("on",), view=self)

    def after(self, move):
        count = self.step(self.count)
        return count if count is None else Counting(self.step, count)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda n: n + 1, r"9,989 more.*may never end.*SADDLE_MAX_DEPTH"),
        (lambda n: [n], "after on: the state is not hashable"),
        (lambda n: None, "after on: `after` returned"),
    ],
)
def test_states_that_go_wrong(step, message):
    with pytest.raises(SaddlepointError, match=message):
        solve(Counting(step))


def test_too_many_nodes(monkeypatch):
    monkeypatch.setenv("SADDLE_MAX_NODES", "1000")
    with pytest.raises(SaddlepointError, match=r"^the game.* is past the limit of 1,000 nodes"):
        solve(game(*[coin] * 40))


def test_a_class_is_not_a_state():
    with pytest.raises(SaddlepointError, match=r"Pass Counting\(\)"):
        solve(Counting)


def test_views_read_well():
    @dataclass(frozen=True)
    class View:
        suit: Enum
        seen: tuple
        noise: int = field(default=0, repr=False)

    view = View(Enum("Suit", "hearts").hearts, ("", frozenset("ba"), object()))
    assert describe(view) == 'suit=hearts, seen=("", {a, b}, <object>)'


def test_the_text_of_a_view_is_the_same_on_every_run():
    code = "from saddlepoint.core.describe import describe; print(describe((frozenset('abcdef'), object())))"
    runs = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(runs) == 1


def test_rules_in_a_file(saddle):
    rules = Path(__file__).parents[2] / "examples" / "bluff.py"
    assert saddle("solve", f"{rules}:Bluff", "--json").json["value"] == "1/3"
    assert saddle("solve", f"{rules}:Bluff:bet=2", "--json").json["value"] == "1/2"
    assert "It defines Bluff" in saddle("solve", f"{rules}:Buff", status=2).err
    assert "rules.py:Name" in saddle("solve", rules, status=2).err
    Path("chatty.py").write_text(rules.read_text() + "print('hello')")
    assert saddle("solve", "chatty.py:Bluff", "--json").json["value"] == "1/3"
    Path("broken.py").write_text("\ndef (")
    assert "SyntaxError (broken.py, line 2)" in saddle("solve", "broken.py:Game", status=2).err


@dataclass(frozen=True)
class Tally:
    """Ten digits are called in turn. The state keeps them all, or just their count and sum."""

    keeps_all: bool
    digits: tuple = ()

    def turn(self):
        return End(0) if len(self.digits) == 10 else Choice(0, range(10), view=self)

    def after(self, move):
        kept = (*self.digits, move)
        return Tally(self.keeps_all, kept if self.keeps_all else (0,) * len(self.digits) + (sum(kept),))


def test_huge_rules_are_told_from_rules_with_many_plays_but_few_states():
    assert has_more_states(Tally(keeps_all=True), 100_000)
    assert not has_more_states(Tally(keeps_all=False), 1000)
    assert not has_more_states(Leduc(), 9457)


def test_states_without_equality_do_not_pass_for_huge():
    class Coins:
        def __init__(self, count=0):
            self.count = count

        def turn(self):
            return End(0) if self.count == 5 else Chance({0: 1, 1: 1})

        def after(self, move):
            return Coins(self.count + 1)

    assert not has_more_states(Coins(), 63)


def test_huge_rules_are_refused_long_before_the_limit(monkeypatch):
    monkeypatch.setattr(supervision, "_ESTIMATE_AT", 100)
    monkeypatch.setenv("SADDLE_MAX_NODES", "200000")
    news = []
    with listening(news.append), pytest.raises(SaddlepointError, match="limit of 200,000 nodes"):
        supervision.compile_rules(Tally(keeps_all=True))
    assert sum("reading the rules" in line for line in news) == 0
