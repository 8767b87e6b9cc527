"""What a person is told in a match: the rules, the position, the public moves and the verdict."""

import pickle
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

from saddlepoint import Choice, End, Pieces, SaddlepointError, Simultaneous, load, save
from saddlepoint.api.competing import solved, start_match
from saddlepoint.cli.competing import play
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.forms import Explicit, form_of
from saddlepoint.games.kuhn import Kuhn
from saddlepoint.games.nim import Take
from saddlepoint.play.position_text import position_lines
from saddlepoint.play.positions import position_of, rules_of
from saddlepoint.play.report import public_lines, round_text, verdict_text
from saddlepoint.play.verdicts import standing

BLUFF = f"{Path(__file__).parents[2]}/examples/bluff.py:Bluff"


def drawing(draw):
    @dataclass(frozen=True)
    class Pick:
        picked: str = ""

        def turn(self):
            return End(1) if self.picked else Choice(0, ("a", "b"), view="start")

        def after(self, move):
            return Pick(move)

        def position_for(self, player):
            return draw()

    return load(Pick())


@pytest.mark.parametrize(
    ("game", "line", "player", "text"),
    [
        ("kuhn", "K J bet fold", 1, "Your card: [J]|Opponent's card: [K]|Pot: o o o (3)"),
        ("kuhn", "K J bet", 1, "Your card: [J]|Opponent's card: [?]|Pot: o o o (3)"),
        ("leduc", "Kh Js raise fold", 0, "Your card: [Kh]|Opponent's card: [Js]"),
        ("monty", [1, 2, "open 3", "stay"], 0, "The host hid the car behind door 1.|You picked door 2."),
        ("kuhn", "K J bet call", 1, "Your card: [J]|Opponent's card: [K]|Pot: o o o o (4)"),
        ("leduc", "Kh Js raise call Qh raise", 1, "Opponent's card: [?]|Pot: o o o o o o o o o o (10)"),
        ("tic-tac-toe", [5, 1], 0, "  O 2 3|  4 X 6|  7 8 9"),
        ("liars-dice:sides=3", [1, 2, "1x3"], 1, "Opponent's dice: [?]|Your opponent's bid is 1x3"),
        ("monty", [1, 2, "open 3"], 0, "  1    2    goat"),
        ("monty", [1, 2, "open 3"], 1, "  car  goat goat"),
        ("pig:goal=6", ["roll", 4, "hold", "roll", 2], 0, "4 and your opponent's is 0. The goal is 6."),
        ("goofspiel:cards=3", [3, 1, 1, 2], 1, "Points: you have 3, and your opponent has 3."),
        (f"{BLUFF}:bet=2", "king bet", 1, "Holder's card: [?]|The pot is 4."),
    ],
)
def test_positions(game, line, player, text):
    offered = (2, 3, 4, 6, 7, 8, 9) if game == "tic-tac-toe" else ()
    position = position_of(load(game), line.split() if isinstance(line, str) else line, player, offered)
    assert text in "|".join(position_lines(position, "2346789"))


def test_a_counter_takes_those_after_it():
    match = start_match(load("nim:heaps=1-3"), 0, "uniform", 0)
    match.deal()
    assert [match.choices[move] for move in match.position[1].moves] == ["3 from 2", "2 from 2", "1 from 2"]
    assert position_of(match.game, [Take(1, 2)], 0)[1].moves == (None, None)


def test_moves_of_pieces_follow_the_order_of_the_information_set():
    @dataclass(frozen=True)
    class Shuffled:
        said: str = ""

        def turn(self):
            moves = ("b", "a") if self.said == "b" else ("a", "b")
            return End(0) if len(self.said) == 2 else Choice(len(self.said), moves, view="nothing")

        def after(self, move):
            return Shuffled(self.said + move)

        def position_for(self, player):
            return Pieces("cards", "ab", moves="ab")

    match = start_match(load(Shuffled()), 1, lambda view, moves: "b", 0)
    match.deal()
    assert (match.line, match.position[0].moves) == (["b"], (0, 1))


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: 1 / 0, "`position_for` raised ZeroDivisionError"),
        (lambda: None, "Return a string, or a list"),
        (lambda: [Pieces("tiles", [])], 'kind "tiles"'),
        (lambda: [Pieces("dice", 3)], "not a list"),
        (lambda: [Pieces("board", "abc", columns=2)], "Fill every row"),
        (lambda: [Pieces("cards", "ab", moves=["a"])], "2 items but 1"),
        (lambda: [Pieces("cards", "a", moves=["c"])], '"c", which is not legal'),
    ],
)
def test_a_faulty_position_is_reported_with_its_place(draw, message):
    with pytest.raises(SaddlepointError, match=message) as caught:
        position_of(drawing(draw), [], 0, ("a", "b"))
    assert "at the start" in str(caught.value)


def test_users_text_stays_text():
    game = drawing(lambda: ["one\ntwo\x1b[2J", Pieces("board", ["\x07"], "a\nb")])
    assert position_lines(position_of(game, [], 0), ()) == ["one", "two\\x1b[2J", "a\\nb:", "  \\x07"]


def test_solved_games_pickle():
    copy = pickle.loads(pickle.dumps(solved(load("kuhn")))).game
    assert rules_of(copy) == rules_of(load("kuhn")) != ""
    assert position_of(copy, ["K", "J"], 0)[0].items == ("K",)
    assert position_of(pickle.loads(pickle.dumps(solved(drawing(lambda: "local")))).game, [], 0) == []


def test_a_turned_table_loses_rules_that_no_longer_hold():
    assert rules_of(load("morra", transpose=True)) == rules_of(load("morra", minimise=True)) == ""


@pytest.mark.parametrize(
    ("game", "line", "player", "told"),
    [
        ("kuhn", ["K", "J", "bet"], 1, ["You got the card J.", "Your opponent bet."]),
        ("kuhn", ["K", "J"], 1, []),
        (
            "leduc",
            ["Kh", "Js", "raise", "call", "Qh"],
            0,
            ["Your opponent called.", "The card Qh was dealt face up."],
        ),
        ("monty", [1], 0, []),
        ("monty", [1, 2, "open 3"], 0, ["The host opened door 3."]),
        ("goofspiel", [4], 1, []),
        ("goofspiel", [4, 1], 0, []),
        ("goofspiel", [2, 2, 4], 1, ["Your opponent bid 2 for the prize of 4."]),
        ("gops:cards=3", [1, 3], 1, ["The prize of 1 was turned up."]),
        (
            "gops:cards=3",
            [1, 3, 2, 2, 1],
            1,
            [
                "You bid 2 and your opponent bid 3, so your opponent took the prize of 1.",
                "The prize of 2 was turned up.",
            ],
        ),
        ("tic-tac-toe", [5, 1], 0, ["Your opponent marked square 1."]),
        (
            "pig:goal=12",
            ["hold", "roll", 4, "roll", 3, "roll", 2, "hold"],
            0,
            ["Your opponent rolled 4, 3 and 2, and held."],
        ),
        ("pig:goal=6", ["roll", 1], 0, ["You rolled 1, and so scored nothing this turn."]),
        (
            "pig:goal=6",
            ["roll", 2, "hold", "roll", 4, "roll", 5],
            0,
            ["Your opponent rolled 4 and 5.", "You finished with 2, and your opponent with 9."],
        ),
        ("soccer", ["B's ball", "W"], 1, ["You got the ball for the kick-off."]),
        (
            "soccer",
            ["A's ball", "S", "E", "A first", "W", "stand", "B first"],
            0,
            [
                "Your opponent stood still, and then you tried a step left (W).",
                "Your opponent won the ball in a collision.",
            ],
        ),
        ("liars-dice:sides=3", [1, 2, "1x3"], 1, ["You rolled 2.", "Your opponent bid 1x3."]),
        ("centipede", ["pass"], 1, ["Your opponent passed, which doubled both piles."]),
        ("entry", ["in", "share"], 0, ["Your opponent chose to share."]),
        ("rps", ["R"], 1, []),
        ("rps", ["R", "P"], 1, ["Your opponent played R."]),
    ],
)
def test_only_public_moves_are_told(game, line, player, told):
    assert public_lines(load(game), line, player) == told


def test_a_game_that_is_not_unrolled_keeps_its_secrets():
    game = LazyTree(("First", "Second"), Kuhn(), Fraction(0), 58, True, reading=load("kuhn").reading)
    assert public_lines(game, ["K", "J", "bet"], 1) == ["You got the card J.", "Your opponent bet."]
    assert position_of(game, ["K", "J", "bet"], 1)[1].items == ("?",)


def test_a_simultaneous_turn_in_a_tree_is_one_step_of_the_rules():
    @dataclass(frozen=True)
    class Meet:
        moves: tuple = ()

        def turn(self):
            return End((1, self.moves[0])) if self.moves else Simultaneous((1, 2), (3, 4))

        def after(self, move):
            return replace(self, moves=move)

        def position_for(self, player):
            return str(self.moves)

    game = load(Meet())
    assert [position_of(game, line, 1) for line in ([2], [2, 3])] == [["()"], ["(2, 3)"]]
    assert public_lines(game, [2], 1) == []


@pytest.mark.parametrize(
    ("game", "costs", "player", "payoff", "expected"),
    [
        ("rps", False, 1, 1, 1),
        ("rps", False, 0, 0, 0),
        ("rps", True, 0, 1, -1),
        ("monty", False, 0, 0, -1),
        ("monty", False, 1, 0, 1),
        ("blotto", False, 0, 0, 0),
        ("blotto:first=9", False, 0, 2, 1),
        ("blotto", False, 1, -1, -1),
        ("3 5; 6 4", False, 0, 3, None),
        ("3 5; 6 4", True, 0, 3, None),
        ("(3,7) (6,4); (8,2) (5,5)", False, 0, 3, -1),
        ("prisoners-dilemma", False, 0, 5, None),
        ("pig:goal=2", False, 1, 1, 1),
    ],
)
def test_verdicts(game, costs, player, payoff, expected):
    loaded = load(game, minimise=costs)
    assert standing(loaded, form_of(loaded, Explicit).graph(), player, Fraction(payoff)) == expected


def test_a_folded_round_gives_each_card_its_owner():
    match = start_match(load("kuhn"), 1, lambda view, moves: moves[-1], 0)
    match.deal()
    match.play(0)
    other, own = match.line[:2]
    assert [part.items for part in match.position[:2]] == [(own,), (other,)]
    assert round_text(match) == (
        f"Your opponent got the card {other}. You got the card {own}. "
        "Your opponent bet. You folded. You get -1."
    )


def test_a_cost_below_zero_is_paid_to_the_player():
    match = start_match(load("(-2,-3) (-2,-3); (1,1) (1,5)", minimise=True), 0, "uniform", 0)
    match.deal()
    match.play(0)
    assert round_text(match).endswith("You are paid 2, and your opponent is paid 3.")


def test_soccer_draws_its_goals_and_tells_of_a_score():
    game, line = load("soccer"), ["A's ball", *["W", "stand", "A first"] * 4]
    pitch = position_of(game, line[:-3], 0, game.options[0][0])[0]
    assert [divmod(i, 7) for i, item in enumerate(pitch.items) if item == "goal"] == [
        (1, 0),
        (1, 6),
        (2, 0),
        (2, 6),
    ]
    assert pitch.moves[7] == 3  # W
    assert "You scored a goal." in public_lines(game, line, 0)
    assert "Your opponent scored a goal." in public_lines(game, line, 1)


def test_a_verdict_waits_for_the_end():
    match = start_match(load("nim:heaps=1"), 0, "uniform", 0)
    for _ in range(2):
        match.deal()
        assert verdict_text(match) == ""
        match.play(0)
        assert verdict_text(match) == "You win."


def test_the_command_tells_the_rules_the_move_the_position_and_the_verdict():
    text = CliRunner().invoke(play, ["nim:heaps=1-1", "--as", "second", "--rounds", "1"], input="1\n").output
    assert text.startswith("The players take turns")
    assert all(part in text for part in ("Your opponent took 1 from heap", "o (1)", "You get 1. You win."))
    assert "You see" not in text


def test_a_game_without_a_position_shows_the_view(tmp_path):
    save(load("kuhn"), path := tmp_path / "kuhn.efg")
    text = CliRunner().invoke(play, [str(path)], input="").output
    assert text.startswith("You are First")
    assert "You see: " in text
