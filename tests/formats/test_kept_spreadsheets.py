"""Tables that hold more than the game, or hold it the other way round."""

import warnings
from fractions import Fraction
from pathlib import Path

import pytest

from saddlepoint import SaddlepointError, load, solve

pytestmark = pytest.mark.usefixtures("_command_wording")

CLEAN = ",Gate,Wall\nNorth,80%,20%\nSouth,30%,60%\n"
EXTRAS = ",Gate,Minutes,Wall,Notes\nNorth,80%,45,20%,\nSouth,30%,30,60%,muddy\nAverage,55%,,40%,\n"


def test_skipped_rows_and_columns_and_notes_are_left_out():
    game = load(EXTRAS, skip=["average", "Minutes"])
    assert game == load(CLEAN) and not game.reading.warnings
    assert 'row "Average", column "Minutes" and column "Notes" left out' in game.reading.notes


def test_a_column_called_notes_that_holds_payoffs_is_a_move():
    assert load(",Coins,Notes\na,1,2\nb,3,4").moves[1] == ("Coins", "Notes")


@pytest.mark.parametrize(
    ("game", "skip", "words"),
    [
        (CLEAN, "Gait", 'no row or column has the label "Gait". The labels are "North"'),
        (CLEAN, ["Gate", "Wall"], "leaves no payoffs"),
        (CLEAN, ["North", "South"], "leaves no payoffs"),
        (
            ",Gate,Who,Wall\na,1,Ann,2\nb,3,,4",
            (),
            'no payoff under "Who". If it is not a move, pass --skip "Who"',
        ),
        ("rps", "R", "Leave out --skip"),
        ('NFG 1 R "" { "a" "b" } { 1 1 } 1 -1', "1", "Leave out --skip"),
        ([[1, 2]], "1", "Leave out --skip"),
    ],
)
def test_skipping_is_never_ignored(game, skip, words):
    with pytest.raises(SaddlepointError, match=words):
        load(game, skip=skip)


def test_a_transposed_table_keeps_its_names_and_entries():
    game = load("Thief \\ Guard,North,South\nGate,80%,30%\nWall,20%,60%", transpose=True)
    assert (game.players, game.moves, game.table) == (
        ("Guard", "Thief"),
        load(CLEAN).moves,
        load(CLEAN).table,
    )
    with pytest.raises(SaddlepointError, match="--transpose is for"):
        load("kuhn", transpose=True)


def test_plain_tables_raise_no_doubt():
    with warnings.catch_warnings(action="error"):
        assert solve(CLEAN.replace("20%", "0")).value == Fraction(24, 55)
        assert solve("0.5 1.5 0.25; 0.1 0.2 0.3; 0.4 0.7 0.9").exact


def test_lists_may_carry_labels():
    game = load([["You \\ Stranger", "Up", "Down"], ["Up", 10, -5], ["Down", -5, 1]])
    assert (game.players, game.moves[0], solve(game).value) == (
        ("You", "Stranger"),
        ("Up", "Down"),
        Fraction(-5, 7),
    )
    assert load([["1", "1e3"], ["2e1", 4]]).table.shape == (2, 2)


def test_a_misspelt_file_or_command_gets_a_suggestion(saddle):
    Path("patrol.xlsx").touch()
    assert "Did you mean patrol.xlsx?" in saddle("plan", "patrol.xls", status=2).err
    assert "`saddle solve`" in saddle("slove", status=2).err
    assert "`saddle search grade`" in saddle("grade", status=2).err


@pytest.mark.parametrize("table", [[["5", "inf"], ["-inf", "4"]], [["2", "x"], ["x", "4"]]])
def test_bad_payoffs_in_lists_do_not_pass_for_labels(table):
    with pytest.raises(SaddlepointError, match=r"not a finite number|is a letter"):
        load(table)


def test_notes_in_the_first_column_and_a_repeated_label():
    game = load("Move,Description,a,a,b\nx,wet,1,2,3\ny,dry,4,5,6", skip="a (2)")
    assert game.table == load([[1, 3], [4, 6]]).table


def test_a_row_with_a_note_between_spaces_is_not_taken_for_a_title():
    with pytest.raises(SaddlepointError, match="line 2: this looks like a row with words after"):
        load("Site  a  b  Notes\nx     1  2  ok\ny     4  0\nz     0  3\n")


@pytest.mark.parametrize("game", ["(3, 7) (1, 9)", 'NFG 1 R "" { "a" "b" } { 1 1 } 1 -1'])
def test_transposing_gives_no_player_the_others_payoffs(game):
    with pytest.raises(SaddlepointError, match="says whose each payoff is"):
        load(game, transpose=True)


@pytest.mark.parametrize(
    "table", [",a,b\nGood,5,1\nAverage,2,2\nPoor,0,7", "1/2 1/3 1/4; 1/5 2 1/2; 1/3 1/3 1/2"]
)
def test_innocent_tables_get_no_warning(table):
    assert load(table).reading.warnings == ()
