"""Bare pairs such as `3,3`, and a table for each player."""

import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

import saddlepoint as sp
from saddlepoint.api.loading import load_with_pairs
from saddlepoint.core.errors import InputError

A, B = [[3, 0], [5, -1]], [[3, 5], [0, -1]]
BARE = "3,3 0,5; 5,0 -1,-1"


def tables(game):
    return [[[one[i, j] for j in range(one.shape[1])] for i in range(one.shape[0])] for one in game.tables]


@pytest.mark.parametrize(
    "text",
    [
        BARE,
        "3, 3  0, 5; 5, 0  -1, -1",
        "3,3, 0,5; 5,0, -1,-1",
        "L R\nT 3 , 3 0 , 5\nB 5 ,0 -1 , -1",
        "3,3 0,5*; 5*,0 -1*,-1*",
        "|   | L | R |\n|-|-|-|\n| T | 3, 3 | 0, **5** |\n| B | <u>5</u>, 0 | **-1**, **-1** |",
        r"\begin{matrix} 3,3 & 0,\underline{5} \\ \mathbf{\underline{5}},0 & (-1^*,-1^{*}) \end{matrix}",
        r"\begin{game}{2}{2}[Ann][Bob] & L & R \\ T & $3,3$ & $0,5$ \\ B & $5,0$ & $-1,-1$ \end{game}",
        "           Player 2\n             L    R\n         T  3,3  0,5\nPlayer 1\n         B  5,0 -1,-1",
        "              Bob\n         L     R\nAnn   T  3,3   0,5\n      B  5,0  -1,-1",
        "         L     R\n      T  3,3   0,5\nAnn   B  5,0  -1,-1",
        "L R\nT 3,3 0,5\nPlayer 1\nB 5,0 -1,-1",
        "\t\tL\tR\n\tT\t3,3\t0,5\nAnn\n\tB\t5,0\t-1,-1",
        "           Bob\n         L     R\n     T | 3,3 | 0,5 |\nAnn\n     B | 5,0 | -1,-1 |",
        "(3,3) 0,5; 5, 0 −1,−1",
        "[3,3 0,5; 5,0 -1,-1]",
        "3,3\t0,5\n5,0\t-1,-1",
        "3,3;0,5\n5,0;-1,-1",
        "   C    D\nC  3,3  0,5\nD  5,0  -1,-1",
        ',C,D\nC,"3,3","0,5"\nD,"5,0","-1,-1"',
        "| | C | D |\n|--|--|--|\n| C | $3,3$ | **0,5** |\n| D | 5,0 | -1,-1 |",
        r"\begin{array}{cc} $3,3$ & $0,\frac{10}{2}$ \\ $5,0$ & $-1,\,-1$ \end{array}",
        "6/2,3.0 0,5e0; 5.0,.0 -1,-2/2",
    ],
)
def test_layouts_of_pairs(text):
    assert tables(sp.load(text, pairs=True)) == tables(sp.equilibria(text).game) == [A, B]


def test_a_sheet_of_pairs_is_chosen_before_a_later_one_with_numbers(tmp_path):
    book = openpyxl.Workbook()
    for row in (["", "C", "D"], ["C", "3,3", "0,5"], ["D", "5,0", "-1,-1"]):
        book.active.append(row)
    book.create_sheet("Other").append([1, 2])
    book.save(path := tmp_path / "game.xlsx")
    assert tables(sp.load(path, pairs=True)) == tables(sp.equilibria(path).game) == [A, B]


def test_labels_that_look_like_pairs_keep_their_commas():
    game = sp.load(',"2,0","1,1","0,2"\n"2,0","3,3","0,5",x\n"1,1","5,0","-1,-1",x', pairs=True, skip="0,2")
    assert game.moves == (("2,0", "1,1"), ("2,0", "1,1")) and tables(game) == [A, B]
    assert 'column "0,2" left out' in game.reading.notes


@pytest.mark.parametrize(
    "text",
    [
        "3,0; 5,1",
        "3,0\n5,1",
        "-1,-1; 2,-3",
        "3,3,0,5\n5,0,1,1",
        "3, 3, 0, 5\n5, 0, 1, 1",
        "[[3,0], [5,1]]",
        "[3,0; 5,1]",
        "Loop 1,5,6\nLoop 2,7,8",
        '"1,000","2,500"\n"3,000",4',
        "1,5% 2,5%; 3,5% 1,0%",
        "$1,200 $500; $300 $2,500",
        r"\begin{matrix} 1{,}5 & 2{,}5 \end{matrix}",
        "(1,5; 2) (1; 2,5); (1; 1) (2; 2)",
        "1,5, 2,5\t1,5, 3\n1, 2\t3, 4,5",
    ],
)
def test_other_commas_are_read_as_load_reads_them(text):
    assert sp.equilibria(text).game == sp.load(text)


def test_a_file_of_one_line_is_not_taken_for_one_row_of_pairs(saddle):
    assert "2 rows for Row, 2 columns" in saddle("equilibria", "-", typed="-1,-1; 2,-3").out
    assert "one cell or a whole row" in saddle("equilibria", "-", typed="3,0; 5,1", status=2).err


def test_the_option_makes_one_column_of_pairs():
    assert tables(sp.load("3,0; 5,1", pairs=True)) == [[[3], [5]], [[0], [1]]]


@pytest.mark.parametrize("text", ["1,200 2,500; 3,100 4,750", '"(1,200)","(2,500)"\n"(3,100)","(4,750)"'])
def test_pairs_that_may_all_be_thousands_need_a_word(text):
    with pytest.raises(InputError, match=r"ambiguous.*pairs=True.*decimal="):
        sp.equilibria(text)
    assert tables(sp.load(text, pairs=True)) == [[[1, 2], [3, 4]], [[200, 500], [100, 750]]]
    assert abs(load_with_pairs(text, decimal="point").table[0, 0]) == 1200


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        (["equilibria", "-1,-1 0,5; 5,0 1"], 'row 2 in column 2: "1" is not a pair of payoffs like "-1,-1"'),
        (["equilibria", "-1,-1 0,5; 5,0"], "row 2 has no payoff in column 2"),
        (["classify", "1,000 2,000; 3,000 4,000", "--pairs"], '"1,000" is not a pair'),
        (["classify", "3,3,0,5; 5,0,1,1", "--pairs"], '"3" is not a pair'),
        (["classify", "3,3 0,5", "--pairs", "--decimal", "comma"], 'like "(3; 0)"'),
        (["equilibria", "3,3 0,5; 5,0 1"], '"1" is not a pair of payoffs like "3,3"'),
        (["solve", "3,3 0,5; 5,0 1"], '"1" is not a pair of payoffs like "3,3"'),
    ],
)
def test_errors(saddle, words, fault):
    assert fault in saddle(*words, status=2).err


def test_solve_asks_about_bare_pairs_and_answers_either_way(saddle):
    dilemma = "3,3 0,5; 5,0 1,1"
    for words in (["solve"], ["classify"], ["convert", "out.nfg"], ["exploit", "--plays", "1"]):
        assert "For pairs, pass --pairs" in saddle(words[0], dilemma, *words[1:], status=2).err
    assert saddle("solve", dilemma, "--decimal", "comma", "--json").json["value"] == "11/10"
    assert saddle("solve", dilemma, "--pairs").out.startswith(
        "The game is not constant-sum, so it has no value"
    )
    assert saddle("solve", dilemma, "--pairs", "--json").json == saddle("equilibria", dilemma, "--json").json
    found = saddle("equilibria", "3,3 0,5; 5,0 1,1", "--decimal", "comma", "--json").json
    assert found["equilibria"][0]["payoffs"] == ["11/10", "-11/10"]


@pytest.mark.parametrize("text", ["-1,-1 -3,0; 0,-3 -2,-2", "-1,1 1,-1; 1,-1 -1,1"])
def test_the_command_shows_its_reading_and_verifies_its_file(saddle, text):
    assert "each cell holds both players' payoffs" in saddle("equilibria", text).out
    Path("found.json").write_text(saddle("equilibria", "-", "--json", typed=text).out)
    assert saddle("verify", text, "found.json").out.startswith("Verified")
    saddle("verify", BARE, "found.json", status=1)


def test_a_file_of_bare_pairs_can_be_converted_in_place(saddle):
    Path("game.csv").write_text("  C D\nC 3,3 0,5\nD 5,0 -1,-1\n")
    saddle("convert", "game.csv", "game.csv", "--pairs")
    assert tables(sp.load("game.csv")) == [A, B]


@pytest.mark.filterwarnings("ignore:OpenSpiel refuses")
@pytest.mark.parametrize("suffix", [".csv", ".nfg", ".efg"])
def test_written_pairs_read_back(tmp_path, suffix):
    rng, amounts = random.Random(0), [0, 1, -3, 100, 200, 750, 1000, Fraction(1, 3), Fraction(1234, 1000)]
    for _ in range(60):
        m, n = rng.randint(1, 3), rng.randint(1, 3)
        given = tuple([rng.choices(amounts, k=n) for _ in range(m)] for _ in range(2))
        sp.save(load_with_pairs(given), path := tmp_path / f"game{suffix}")
        if suffix == ".efg":
            sp.save(path, path := tmp_path / "game.nfg")
        assert tables(sp.load(path)) == tables(load_with_pairs(path)) == list(given)


@pytest.mark.parametrize("kind", [list, np.array, pd.DataFrame, lambda table: np.array(table, dtype=float)])
def test_a_table_for_each_player(kind):
    found = sp.equilibria((kind(A), kind(B)))
    assert tables(found.game) == [A, B]
    assert sp.verify((kind(A), B), found).ok and not sp.verify((B, A), found).ok


def test_two_tables_are_read_exactly_and_keep_their_labels():
    first = pd.DataFrame([[0.1, 1 / 3]], index=["U"], columns=["L", "R"])
    game = sp.equilibria((first, [[Fraction(2, 7), 10**30]])).game
    assert tables(game) == [[[Fraction(1, 10), Fraction(1, 3)]], [[Fraction(2, 7), 10**30]]]
    assert game.moves == (("U",), ("L", "R"))
    with pytest.raises(InputError, match="other labels"):
        sp.equilibria((first, first[["R", "L"]]))


@pytest.mark.parametrize(
    ("second", "fault"),
    [
        ([[1, 2, 3], [4, 5, 6]], "the second table is 2 x 3, but the first is 2 x 2"),
        ([[1, 2], [3]], "the second player's table, row 2"),
        ([[1, 2], [3, float("nan")]], 'the second player\'s table, row "2", column "2"'),
        ([[(1, 2), (3, 4)]], "table holds pairs"),
    ],
)
def test_faults_in_two_tables(second, fault):
    with pytest.raises(InputError, match=fault):
        sp.equilibria((A, second))


def test_rows_are_not_taken_for_tables():
    rows = [[(3, 3), (0, 5)], [(5, 0), (-1, -1)]]
    assert sp.equilibria(((1, 2), (3, 4))).game == sp.load([[1, 2], [3, 4]])
    assert tables(sp.equilibria(rows).game) == tables(sp.load(tuple(rows))) == [A, B]
    with pytest.raises(InputError, match="two rows of pairs, or a table for each player"):
        sp.equilibria(tuple(rows))
