"""The rules are walked once, and every reader of the graph agrees with the rules."""

from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

import pytest

import saddlepoint as sp
from saddlepoint import Chance, Choice, End, Simultaneous, Transition
from saddlepoint.core.errors import LimitError
from saddlepoint.extensive.lazy.loading import lazy_tree
from saddlepoint.games.gops import Gops
from saddlepoint.games.kuhn import Kuhn
from saddlepoint.games.nim import Nim
from saddlepoint.games.pig import Pig
from saddlepoint.rules.best_response import best_response
from saddlepoint.rules.walk import Walk


@dataclass(frozen=True)
class Counted:
    state: object
    calls: Counter = field(compare=False, repr=False)

    def turn(self):
        self.calls[self.state] += 1
        return self.state.turn()

    def after(self, move):
        if isinstance(found := self.state.after(move), Transition):
            return Transition(Counted(found.state, self.calls), found.reward, found.discount)
        return Counted(found, self.calls)


@dataclass(frozen=True)
class Late:
    """Plain turns come first. The last one is simultaneous, and its payoffs may not add up to 0."""

    bonus: int
    hides: bool = False
    line: tuple = ()

    def turn(self):
        if len(self.line) < 3:
            return Choice(len(self.line) % 2, "ab", view=len(self.line) if self.hides else self)
        if len(self.line) == 3:
            return Simultaneous("ab", "ab", (self, self))
        return End((won := int(len(set(self.line[-1])) == 1), self.bonus - won))

    def after(self, move):
        return Transition(Late(self.bonus, self.hides, (*self.line, move)), len(self.line) == 3)


@pytest.mark.parametrize(
    ("opening", "kind"),
    [
        (Nim(), "tree"),
        (Pig(goal=6), "stochastic"),
        (Gops(cards=3), "stochastic"),
        (Late(0), "stochastic"),
        (Late(1), "tree"),
        (Late(0, hides=True), "tree"),
    ],
    ids=str,
)
def test_each_state_is_asked_for_its_turn_once(opening, kind):
    game = sp.load(Counted(opening, calls := Counter()))
    assert game.kind == kind and set(calls.values()) == {1}


def test_an_impossible_outcome_is_not_followed_in_a_stochastic_game():
    @dataclass(frozen=True)
    class Start:
        at: str = ""

        def turn(self):
            return Choice(0, "xy", view=self) if self.at else Chance({"a": 1, "never": 0, "b": 1})

        def after(self, move):
            return (
                Transition(self, 1, 0.5) if self.at in ("a", "b") else Start({"never": "c"}.get(move, move))
            )

    solution = sp.solve(Start())
    assert (solution.value, list(solution.policy(0))) == (2, ["at=a", "at=b"])


class Uniform:
    def __init__(self, options):
        self.options = options

    def __getitem__(self, infoset):
        return [1] * len(self.options[infoset])


@pytest.mark.parametrize(
    ("opening", "value", "hides"), [(Kuhn(), "1/2", True), (Kuhn(), "1/2", False), (Nim(), "1", False)]
)
def test_the_graph_and_the_rules_give_one_best_response(opening, value, hides):
    found = []
    for game in (sp.load(opening), Walk(opening, Fraction(0))):
        response = best_response(game, {1: Uniform(game.options[1])}, 0, hides=hides)
        found.append((response.value, {game.views[0][k]: own for k, own in response.values.items()}))
    assert found[0] == found[1] and str(found[0][0]) == value


def test_a_tree_that_is_too_large_to_unroll_is_sampled_from_its_rules(monkeypatch):
    name = "liars-dice:sides=4"
    exact = sp.evaluate(name, lambda view, moves: moves[0], "uniform").mean
    monkeypatch.setenv("SADDLE_MAX_NODES", "7000")
    game = sp.load(name)
    assert not game.is_unrolled
    sample = sp.evaluate(game, lambda view, moves: moves[0], "uniform", games=500, seed=1)
    assert sample.interval[0] < exact < sample.interval[1]


class Queue(NamedTuple):
    size: int = 0

    def turn(self):
        return Chance({"stay": 1, "leave": self.size})

    def after(self, move):
        return Transition(self, 1, 0.5) if move == "stay" else Transition(Queue(self.size - 1), 1 / self.size)


def test_a_fault_after_an_impossible_outcome_does_not_count():
    assert sp.solve(Queue()).value == 2


class Left(NamedTuple):
    picked: str = ""

    def turn(self):
        return (
            End(int(self.picked == type(self).__name__))
            if self.picked
            else Choice(0, ("Left", "Right"), self)
        )

    def after(self, move):
        return type(self)(move)


class Right(Left):
    pass


@dataclass(frozen=True)
class Coin:
    waits: bool

    def turn(self):
        return Choice(1, "w", view="start") if self.waits else Chance({"l": 1, "r": 1})

    def after(self, move):
        return {"w": Coin(False), "l": Left(), "r": Right()}[move]


@pytest.mark.parametrize("waits", [False, True])
@pytest.mark.parametrize("hides", [None, False, True])
def test_equal_states_of_two_classes_are_different_everywhere(waits, hides):
    game = Coin(waits)
    if hides is not None:
        game = replace(lazy_tree(game), hides=hides, too_large=LimitError("it is too large."))
    assert sp.solve(game).value == 1 and sp.verify(game, sp.solve(game))
