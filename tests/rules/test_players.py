"""Rules for any number of players."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import saddlepoint as sp
from saddlepoint import Choice, End, SaddlepointError, Simultaneous, Transition

VOLUNTEER = f"{Path(__file__).parents[2] / 'examples' / 'volunteer.py'}:Volunteer"


@dataclass(frozen=True)
class Meeting:
    """All get 1, 2, 3, ... if nobody comes, and twice that if everyone does."""

    size: int = 3
    said: tuple = ()

    def turn(self):
        if len(self.said) < self.size:
            return Choice(len(self.said), (0, 1), view=self)
        factor = 1 + self.said[0] if len(set(self.said)) == 1 else 0
        return End(tuple(factor * (k + 1) for k in range(self.size)))

    def after(self, move):
        return Meeting(self.size, (*self.said, move))


def rules(turns, ending, players=None, step=lambda state: state):
    @dataclass(frozen=True)
    class Rules:
        line: tuple = ()

        def turn(self):
            return turns[len(self.line)] if len(self.line) < len(turns) else End(ending(self.line))

        def after(self, move):
            return step(Rules((*self.line, move)))

    Rules.players = players
    return Rules()


@pytest.mark.parametrize("size", [1, 3, 4, 12])
def test_the_payoffs_count_the_players(size, tmp_path):
    game = sp.load(Meeting(size))
    sp.save(game, path := tmp_path / "meeting.efg")
    assert game.players[-1] == {1: "First", 3: "Third", 4: "Fourth", 12: "Player 12"}[size]
    for one in (game, path):
        assert sp.equilibria(one)[0].payoffs == tuple(range(2, 2 * size + 1, 2))
    assert sp.verify(game, sp.equilibria(game)) and len(sp.load(path).players) == size


@pytest.mark.parametrize(("players", "last"), [(3, "Third"), (("A", "B", "C"), "C")])
def test_the_players_can_be_named_or_counted(players, last):
    assert sp.load(rules([Choice(1, "ab", 0)], lambda _: (1, 2, 3), players)).players[-1] == last


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (rules([Choice(3, "ab", 0)], lambda _: (1, 2, 3), 3), "at the start: .* must be 0, 1 or 2"),
        (rules([Choice(0, "ab", 0)], lambda _: (1, 2), 3), "after a: .*has 3 players, .* holds 2 payoffs"),
        (rules([Choice(0, "ab", 0)], lambda _: (1, 2, 3), "abc"), "`players` must name"),
        (rules([Choice(2, "ab", 0)], lambda _: 1), "player 2 has moved, but End pays only 2"),
        (rules([Simultaneous("ab", "ab", (0, 1))], lambda _: (1, 2, 3)), "Simultaneous is for two players"),
        (
            rules([Choice(2, "ab", 0)], lambda _: (1, 2, 3), step=lambda state: Transition(state, 1)),
            "a reward passes between two players",
        ),
    ],
)
def test_mistakes_about_the_players(game, message):
    with pytest.raises(SaddlepointError, match=message):
        sp.load(game)


def test_payoffs_may_be_an_array():
    assert sp.equilibria(rules([Choice(2, "ab", 0)], lambda _: np.arange(3)))[0].payoffs == (0, 1, 2)


def test_a_discount_applies_to_everyone():
    game = rules([Choice(2, "ab", 0)], lambda _: (2, 4, 6), step=lambda state: Transition(state, 0, 0.5))
    assert sp.equilibria(game)[0].payoffs == (1, 2, 3)


def test_everyone_is_evaluated_exactly_and_by_sampling():
    exact = sp.evaluate(Meeting(), "uniform", lambda view, moves: view.said[0], "optimal")
    assert [one.mean for one in (exact, *exact.others)] == [Fraction(3, 2), 3, Fraction(9, 2)]
    assert exact.others[1].distribution == {3: Fraction(1, 2), 6: Fraction(1, 2)}
    sample = sp.evaluate(VOLUNTEER, "uniform", "uniform", "uniform", games=2000, seed=1)
    assert all(abs(one.mean - Fraction(17, 8)) < 0.1 for one in (sample, *sample.others))
    with pytest.raises(SaddlepointError, match="has 3 players, but got 2 strategies"):
        sp.evaluate(Meeting(), "uniform", "uniform")


def test_a_three_player_game_is_classified_and_written_as_a_table(tmp_path):
    found = sp.classify(VOLUNTEER)
    assert (found.players, found.simultaneous, found.symmetric) == (3, True, True)
    assert len(found.pure_equilibria) == 3
    sp.save(VOLUNTEER, tmp_path / "volunteer.nfg")
    assert sp.evaluate(tmp_path / "volunteer.nfg", "uniform", "uniform", "uniform").mean == Fraction(17, 8)


def test_a_person_plays_the_third_seat(saddle, tmp_path):
    (tmp_path / "idle.py").write_text("def idle(view, moves): return 'wait'")
    words = "play", VOLUNTEER, "--as", "third", "--against", f"{tmp_path / 'idle.py'}:idle", "--rounds", 1
    text = saddle(*words, typed="help\n").out
    assert "You are Cy" in text and "Ann played wait, Bob played wait and you played help." in text
    assert "You get 2, Ann gets 3, and Bob gets 3." in text and "Bob's total is 3." in text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["play", VOLUNTEER, "--against", "adaptive"], "adaptive opponent is for two"),
        (["play", "kuhn", "--as", "third"], "--as: the game has only 2 players"),
        (["tournament", VOLUNTEER], "`evaluate` takes a strategy for each"),
    ],
)
def test_what_is_for_two_players_says_so(saddle, words, message):
    assert message in saddle(*words, status=2).err
