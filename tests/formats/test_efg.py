from fractions import Fraction

import pytest
from random_trees import RandomTree

from saddlepoint import SaddlepointError, load, save, solve, verify

HEAD = 'EFG 2 R "Game" { "Ann" "Bob" }\n'


def lottery(*odds):
    moves = " ".join(f'"{i}" {share}' for i, share in enumerate(odds))
    return load(HEAD + f'c "" 1 "" {{ {moves} }} 0\n' + 't "" 0\n' * len(odds))


def test_inner_payoffs_short_forms_and_a_constant_sum():
    solution = solve(
        HEAD
        + """"a comment"
        p "" 1 7 { "U" "D" } 1 "fee" { +1e+0, 0 }
          p "same" 2 7 "hidden" { "L" "R" } 0
            t "same" 2 "" { 9 -8 }
            t "" 3 { -6, 7 }
          p "" 2 7 0
            t "" 3
            c "" 7 "" { "x" 1 "never" 0 } 4 "" { 1/2 .5 } t "" 5 "" { -.5 .5 } t "" 6 "" { 99 -99 }"""
    )
    assert (solution.value, solution.game.total) == (Fraction(-5, 7), 2)
    assert [side[0].at for side in solution.game.information_sets] == ["set 7", "hidden"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("0.3333333333333333 " * 3, "1/3 1/3 1/3"),
        ("0.166667 0.166667 0.166667 0.5", "1/6 1/6 1/6 1/2"),
        ("0.33 0.66 0", "1/3 2/3 0"),
    ],
)
def test_rounded_odds_snap_and_say_so(typed, meant):
    game = lottery(*typed.split())
    assert game.lotteries[0].odds == tuple(map(Fraction, meant.split()))
    assert "rounded" in game.reading.notes[1]


@pytest.mark.parametrize("odds", ["0.5 0.4", "0.3 0.3 0.3", "1/3 1/3", "0.50 0.45", "1.5 -0.5"])
def test_other_odds_are_refused(odds):
    with pytest.raises(SaddlepointError, match=r"line 2.*probabilit"):
        lottery(*odds.split())


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('p "" 1 1 "" { "l" "r" } 0\nt "" 0', "line 3: expected a node.*file ends"),
        ('t "" 0\nt "" 0', "line 3: expected the end"),
        ('p "" 3 1 "" { "l" } 0 t "" 0', "no player 3"),
        ('p "" 1 1 0', "moves must be listed"),
        ('p "" 1 1 "" { } 0', "expected a move"),
        ('t "" 4', "payoffs must be given"),
        ('p "" 1 1 "" { "l" "r" } 0\nt "" 1 "" { 1 -1 }\nt "" 1 "" { 2 -2 }', "line 4: outcome 1 has other"),
        ('p "" 1 1 "" { "l" "r" } 0\np "" 1 1 "" { "l" "x" } 0', "line 3.*described differently"),
        ('p "" 1 1 "" { "l" "r" } 0 t "" 0 t "" 1 "" { 1 1 }', "constant-sum.*0 after l, but to 2 after r"),
        ('p "" 1 1 "" { "l" "r" } 0 p "" 1 1 0 t "" 0 t "" 0 t "" 0', "imperfect recall"),
    ],
)
def test_refusals(body, message):
    with pytest.raises(SaddlepointError, match=message):
        solve(HEAD + body)


def test_three_players_convert_but_do_not_solve(tmp_path):
    game = load('EFG 2 R "" { "A" "B" "C" } p "" 3 1 "" { "l" "r" } 0 t "" 0 t "" 1 "" { 1 2 3 }')
    with pytest.warns(UserWarning, match="moves have labels"):
        save(game, tmp_path / "game.nfg")
    assert [table[0, 0, 1] for table in load(tmp_path / "game.nfg").tables] == [1, 2, 3]
    with pytest.raises(SaddlepointError, match="3 players"):
        solve(game)


@pytest.mark.parametrize("seed", range(20))
def test_a_solution_verifies_against_the_written_tree(seed, tmp_path):
    save(RandomTree(seed), tmp_path / "once.efg")
    save(tmp_path / "once.efg", tmp_path / "twice.efg")
    assert (tmp_path / "once.efg").read_text() == (tmp_path / "twice.efg").read_text()
    assert verify(tmp_path / "once.efg", solve(RandomTree(seed)))


def test_a_tree_deeper_than_pythons_stack(tmp_path):
    steps = "".join(f'p "" {i % 2 + 1} {i} {{ "stop" "go" }} 0 t "" 0\n' for i in range(1, 3000))
    ending = 'p "" 1 0 { "a" "b" } 0' + ' p "" 2 0 { "a" "b" } 0 t "" 1 { 1 -1 } t "" 0' * 2
    save(HEAD + steps + ending, tmp_path / "deep.efg")
    assert solve(tmp_path / "deep.efg").value == 0
