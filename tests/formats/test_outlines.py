"""Trees that are drawn by indentation."""

import random
from fractions import Fraction
from pathlib import Path

import pytest

import saddlepoint as sp
from saddlepoint import Choice, End, SaddlepointError

EXAMPLES = Path(__file__).parents[2] / "examples"
BLUFF, ENTRY = ((EXAMPLES / name).read_text() for name in ("bluff.txt", "entry.txt"))


def test_the_examples():
    values = [sp.solve(EXAMPLES / f"{name}.txt").value for name in ("bluff", "biased-match", "nim")]
    assert values == [Fraction(1, 3), Fraction(-5, 7), 1]
    assert sp.solve(sp.load(BLUFF, set={"bet": 2})).value == Fraction(1, 2)
    assert sp.equilibria(ENTRY)[0].policy(1) == {"after In": {"Fight": 0, "Share": 1}}
    assert sp.equilibria(sp.load(ENTRY, set="cost=-2"))[0].payoffs == (0, 2)


def test_standard_input(saddle):
    assert saddle("solve", "-", "--set", "bet=4/2", "--json", typed=BLUFF).json["value"] == "1/2"


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("  ", "\t"),
        lambda text: text.replace(" ", "\xa0").replace("-", "−"),
        lambda text: text.replace("Fold", "“Fold”").replace("1 + bet", "1 + 1 × bet").replace("-1", "–1"),
        lambda text: text.replace("Players", "PLAYERS").replace("Let", "let").replace("Nature", "chance"),
        lambda text: text.replace(" (1/2)", ""),
        lambda text: text.replace("(1/2)", "(½)", 1).replace("(1/2)", "with probability 0.5"),
        lambda text: text.replace("(1/2)", "(p = 0.5)"),
        lambda text: text.replace("(1/2)", "(50%)").replace("Holder, Doubter", "Holder and Doubter"),
        lambda text: text.replace("Show", "• Show").replace("Bet:", "- Bet:").replace("\n", "  # a note\n\n"),
        lambda text: text.replace("Fold: 1", "Fold: (1, -1)", 1),
        lambda text: text.replace("Holder", "1").replace("Doubter", "2"),
        lambda text: text.replace("facing a bet", "Facing  a bet", 1),
        lambda text: text.replace("Fold: 1\n      Call: -1 - bet", "Call: -1 - bet\n      Fold: 1"),
        lambda text: text.replace("Show: 1", "Show:\n      1").replace("Nature", "Nature:"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_as_people_type_it(change, encoding, tmp_path):
    (path := tmp_path / "game.txt").write_bytes(change(BLUFF).encode(encoding))
    assert sp.solve(path).value == Fraction(1, 3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Bet: Doubter", "Bet: Dobter", r'line 8, "Bet: >>Dobter<< .*Did you mean "Doubter"'),
        ("1 + bet", "1 + bett", r'line 10, "Call: 1 \+ >>bett<<".*Did you mean "bet"'),
        ("    Bet", "   Bet", "line 8.*uneven: this line has 3 spaces, but line 7 has 4 spaces"),
        ("    Bet", "     Bet", "line 7.*line 8 is indented under this one"),
        ("    Show", "\tShow", "line 7.*uneven: this line has 1 tab"),
        ("  Queen", "Queen", "line 11.*not indented under line 5"),
        ("(1/2)", "(1/3)", "line 5.*add up to 5/6, not 1. The last would have to be 2/3"),
        ("(1/2)", "(0.499)", "Write a third as 1/3"),
        ("(1/2)", "(-1/2)", "line 6.*Make it 0 or more"),
        (" (1/2)", "", "line 6.*no probability, but others do"),
        (" [facing a bet]", "", "line 13.*no other node has this label, but line 8 has the same moves"),
        (
            "Bet: Doubter [facing a bet]",
            "Bet [facing a bet]: Doubter",
            "line 8.*a label goes after the colon",
        ),
        ("Nature", "Holder", "line 6.*looks like a probability"),
        ("Holder, Doubter", "2", "name each player"),
        ("Call: 1", "Raise: 1", 'line 13.*"Fold" and "Call" here, but "Fold" and "Raise" at line 8'),
        (
            "facing a bet",
            "facing bet",
            'line 8.*no other node has this label, but line 13 has "facing a bet"',
        ),
        ("Call: 1", "Fold: 1", "line 10.*line 9 has this move too"),
        ("Show: 1", "Show 1", "line 7.*expected a move, a colon"),
        ("Show: 1", "Show: Doubter", "line 7.*no moves are indented"),
        ("Show: 1", "Show: 1, 2, 3", "line 7.*3 payoffs here, but the game has 2 players"),
        ("Show: 1", "Show: 1, 2", "line 9.*one payoff means a zero-sum game, but those at line 7"),
        ("Show: 1", "Show: 1 -1", "line 7.*could be two payoffs"),
        ("Show: 1", "Show: 1,500", "line 7.*could be one payoff or two"),
        ("Show: 1", "Show: 1/(bet - 1)", "line 7.*divides by zero"),
        ("Nature", "Nature [x]", "only a player has information sets"),
        ("Holder, Doubter", "Holder, Holder", "line 2.*name of their own"),
        ("Holder, Doubter", "Holder, Doubter, Nature", "Leave it out of this list"),
    ],
)
def test_errors_teach(old, new, message):
    with pytest.raises(SaddlepointError, match=message):
        sp.load(BLUFF.replace(old, new, 1))


@pytest.mark.parametrize(
    "moves", ["Good 0.9|Bad 0.1", "Good [0.9]|Bad [0.1]", "(90%) Good|(10%) Bad", "0.9|0.1", "p|1-p"]
)
def test_probabilities_in_another_place_are_not_passed_over(moves):
    with pytest.raises(SaddlepointError, match="could hold a probability"):
        sp.load("Players: A, B\nNature\n  {}: 10\n  {}: 0".format(*moves.split("|")))


def test_a_player_may_not_forget():
    text = "Players: A\nA\n  L: A [later]\n    x: 1\n    y: 0\n  R: A [later]\n    x: 0\n    y: 1"
    with pytest.raises(SaddlepointError, match=r'line 6.*forget: here they have played "R" at line 2.*"L"'):
        sp.load(text)


def test_a_number_that_is_set_for_nothing_is_refused():
    with pytest.raises(SaddlepointError, match=r'no such number. Did you mean "bet"'):
        sp.load(BLUFF, set={"bets": 2})
    with pytest.raises(SaddlepointError, match="Leave out `set`"):
        sp.load("kuhn", set={"bet": 2})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"Exercise 3\n{ENTRY}", "line 3: .*Put # before"),
        ("Exercise\nPlayers: A, B\nA\n  L: 1, 2\n  R: 3, 0", "line 2: .*Put # before"),
        (ENTRY.replace("Players:", "Players"), "Add a first line"),
        ("A chooses x from 0 to 3\nA gets x", "Add a first line"),
    ],
)
def test_text_without_its_first_line_is_no_table(text, message):
    with pytest.raises(SaddlepointError, match=message):
        sp.load(text)


def test_a_table_may_still_be_titled_with_its_players():
    assert sp.solve("Players: Ann and Bob\n,U,D\nU,10,-5\nD,-5,1").value == Fraction(-5, 7)


def tree_of(game):
    """All that matters of a tree, with each information set as the first line of play to it."""
    firsts, lines, waiting = {}, [], [(game.start, ())]
    while waiting:
        node, line = waiting.pop()
        mover, entry = game.turn(node)
        detail = game.outcomes[entry] if mover == -2 else game.lotteries[entry].odds if mover < 0 else None
        lines.append(
            (line, mover, detail or game.perfect_information or firsts.setdefault((mover, entry), line))
        )
        waiting += zip(
            game.nodes.children(node), ((*line, str(move)) for move in game.moves_at(node)), strict=True
        )
    return game.players, lines


@pytest.mark.parametrize("name", ["kuhn", "monty", "centipede", "goofspiel:cards=3", EXAMPLES / "trust.txt"])
def test_an_outline_that_was_written_reads_back_the_same(name, tmp_path):
    sp.save(name, path := tmp_path / "out.txt")
    assert tree_of(sp.load(path)) == tree_of(sp.load(name))


def test_any_names_survive(tmp_path):
    source, signs = (
        random.Random(0),
        [
            "a",
            "A",
            " ",
            ":",
            ",",
            '"',
            "\\",
            "[",
            ")",
            "(",
            "#",
            "−",
            "\n",
            "1",
            "- ",
            "and",
            "Nature",
            "let ",
        ],
    )

    def names(count):
        return tuple(
            dict.fromkeys(f"{''.join(source.choices(signs, k=3)).strip() or 'x'}" for _ in range(count))
        )

    class Odd(tuple):
        def turn(self):
            if len(self) == 3:
                return End((len("".join(self)), 1))
            return (
                sp.Chance(dict.fromkeys(moves, 1))
                if len(self) == 1
                else Choice(len(self) // 2, moves, views[len(self) and moves.index(self[0]) % len(views)])
            )

        def after(self, move):
            return Odd((*self, move))

    for _ in range(200):
        moves, views, Odd.players = names(3), names(2), (*names(1), "other")
        sp.save(game := sp.load(Odd()), path := tmp_path / "odd.txt")
        assert tree_of(sp.load(path)) == tree_of(game)


def test_an_outline_is_not_written_over_its_source_or_past_the_limit(saddle):
    Path("game.txt").write_text(BLUFF)
    assert "lose" in saddle("convert", "game.txt", "game.txt", status=2).err
    assert Path("game.txt").read_text() == BLUFF
    assert "Write .efg" in saddle("convert", "tic-tac-toe", "big.txt", status=2).err
