"""Letters in a table's cells take the numbers that are set, and labels stay labels."""

import openpyxl
import pandas as pd
import pytest

import saddlepoint as sp

DILEMMA, HAWK_DOVE = "T=5,R=3,P=1,S=0", "V=2,C=4"


@pytest.mark.parametrize(
    ("game", "settings", "numbers"),
    [
        ("2x -5; -5 x-4", "x=5", "10 -5; -5 1"),
        ("1 - c  -c; c  2", "c=1/2", "1/2 -1/2; 1/2 2"),
        ("x,1\n2,max(x, 7)", "x=5", "5 1; 2 7"),
        ("[[x, 1], [2, (x+1)/2]]", "x=5", "5 1; 2 3"),
        ("R S; T P", DILEMMA, "3 0; 5 1"),
        ("a b; b a", "a=1,b=2", "1 2; 2 1"),
        ("R,R S,T; T,S P,P", DILEMMA, "(3,3) (0,5); (5,0) (1,1)"),
        ("(b-c, b-c) (-c, b); (b, -c) (0, 0)", "b=3,c=1", "(2,2) (-1,3); (3,-1) (0,0)"),
        ("(b-c, b-c),(-c, b)\n(b, -c),(0, 0)", "b=3,c=1", "(2,2) (-1,3); (3,-1) (0,0)"),
        ("   C    D\nC  R,R  S,T\nD  T,S  P,P", DILEMMA, ",C,D\nC,(3,3),(0,5)\nD,(5,0),(1,1)"),
        ("C D\nC R S\nD T P", DILEMMA, ",C,D\nC,3,0\nD,5,1"),
        (",R,S\nT,R,S\nP,T,P", DILEMMA, ",R,S\nT,3,0\nP,5,1"),
        ("   x  y\nx  x  1\ny  2  2x", "x=5", ",x,y\nx,5,1\ny,2,10"),
        ("C 3 c\nD 5 1", "c=2", "C 3 2\nD 5 1"),
        ("x,1,x\nDown,3,4", "x=2", "x,1,2\nDown,3,4"),
        ("Move,C,D\nC,C,0\nD,1,2C", "C=2", ",C,D\nC,2,0\nD,1,4"),
        (
            "Hawk-dove with V and C\n\n      Hawk   Dove\nHawk  (V-C)/2, (V-C)/2  V, 0\nDove  0, V  V/2, V/2",
            HAWK_DOVE,
            ",Hawk,Dove\nHawk,(-1,-1),(2,0)\nDove,(0,2),(1,1)",
        ),
        (
            "| | H | D |\n|-|-|-|\n| H | $\\frac{V-C}{2}$ | **V** |\n| D | 0 | V / 2 |",
            HAWK_DOVE,
            ",H,D\nH,-1,2\nD,0,1",
        ),
        (
            r"\begin{pmatrix} \frac{v-c}{2c} & \frac{1}{2}v \\ 2\alpha & v \cdot c \end{pmatrix}",
            "v=6,c=2,alpha=4",
            "1 3; 8 12",
        ),
        (";L;R\nU;0,5;x\nD;1;cost - x", "x=2,cost=5", ",L,R\nU,0.5,2\nD,1,3"),
        (
            "row,column,u1,u2\nC,C,R,R\nC,D,S,T\nD,C,T,S\nD,D,P,C",
            DILEMMA + ",C=1",
            ",C,D\nC,(3,3),(0,5)\nD,(5,0),(1,1)",
        ),
        ("row,column,payoff\nx,x,x\nx,y,1\ny,x,-x\ny,y,0", "x=2", ",x,y\nx,2,1\ny,-2,0"),
        ([["x-4", "1"], [2, "2x"]], {"x": 5}, "1 1; 2 10"),
        ([[("x", "x"), (0, 1)], [(1, 0), ("-x", 2)]], {"x": 5}, "(5,5) (0,1); (1,0) (-5,2)"),
        (([["x", 0], [1, 2]], [[3, "y"], [0, 0]]), {"x": 5, "y": 6}, "(5,3) (0,6); (1,0) (2,0)"),
        (pd.DataFrame([["x", 1], [2, "y"]], ["x", "y"], ["x", "y"]), "x=5,y=6", ",x,y\nx,5,1\ny,2,6"),
    ],
)
def test_letters_take_their_numbers(game, settings, numbers):
    assert sp.load(game, set=settings) == sp.load(numbers)


def test_a_workbook_may_hold_letters(tmp_path):
    book = openpyxl.Workbook()
    for row in ([None, "C", "D"], ["C", "R", "S"], ["D", "T", "P"]):
        book.active.append(row)
    book.save(path := tmp_path / "game.xlsx")
    assert sp.load(path, set=DILEMMA) == sp.load(",C,D\nC,3,0\nD,5,1")


def test_the_reading_says_what_was_set():
    assert "x = 5" in sp.load("2x -5; -5 x-4", set="x=5").reading.notes[-1]


@pytest.mark.parametrize(
    ("game", "settings", "message"),
    [
        ("2x -5; -5 x-4", None, "row 1 in column 1.*letter x.*x=1"),
        ("R S; T P", None, '"R" is a letter.*R=1'),
        ("R,R S,T; T,S P,P", None, '"R" is a letter.*R=1'),
        ("(b-c, b-c) (-c, b); (b, -c) (0, 0)", None, "letter b.*b=1,c=1"),
        ("   H  D\nH  (v-c)/2  v\nD  0  v/2", None, 'line 2, row "H" under "H".*v=1,c=1'),
        ([["x-4", "1"], ["2", "3"]], None, 'row "1", column "1".*letter x.*x=1'),
        ("R S; T P", "R=3,S=0,P=1", 'row 2 in column 1.*"T" is a letter'),
        ("(b-c,b-c) (-c,b)\n(b,-c) (0,0)", None, "line 1.*b=1,c=1"),
        ("v-c v; 0 1", None, "v=1,c=1"),
        ("v+c 0; v 1", None, "v=1,c=1"),
        ("2e-1 0; 0 e", "e=5", r"row 1 in column 1.*2\*10\^\(-1\).*2\*e-1"),
        ("(1, 2E+1) (0, 0); (0, 0) (E, 1)", "E=5", "could be one number"),
        ("1 1/2x; 0 2", "x=5", "row 1 in column 2.*one divisor"),
        ("x/2y 1; 0 2", "x=5,y=1", "row 1 in column 1.*one divisor"),
        ("v/2 v\n0 1", None, "line 1.*v=1"),
        (",L,R\nU,1,cots\nD,2,cost", "cost=2", 'row "U" under "R".*Did you mean "cost"'),
        (",L,R\nU,(x,1),x\nD,(1,2),(3,4)", "x=2", 'row "U" under "R".*"x" is not a pair'),
        ("1 2; 3 x", "x=1,y=2", '"y".*no such number'),
        (",L,R\nx,1,2\ny,3,4", "x=1", '"x".*no such number'),
        ("1 2; 3 1/x", "x=0", "row 2 in column 2.*divides by zero"),
        ("x 1 2\ny 3 x", "x=1", "labels or payoffs.*rows.*y=1"),
        ("x 1 y\ny 3 x", "x=1,y=2", "labels or payoffs.*rows.*none"),
    ],
)
def test_a_fault_with_letters_has_its_place_and_fix(game, settings, message):
    with pytest.raises(sp.SaddlepointError, match=message):
        sp.load(game, set=settings)


def test_labels_settle_which_letters_are_payoffs():
    text, settings = "x 1 y\ny 3 x", "x=1,y=2"
    assert sp.load(text, set=settings, labels="rows") == sp.load("x 1 2\ny 3 1")
    assert sp.load(text, set=settings, labels="none") == sp.load("1 1 2\n2 3 1")


def test_a_number_with_an_exponent_stays_one_where_it_is_not_in_doubt():
    assert sp.load([[1e-7, "e"], [0, 1]], set="e=5") == sp.load("1e-7 5; 0 1")
    assert sp.load("2e-1 E; 0 1", set="E=5") == sp.load("0.2 5; 0 1")
    assert sp.load("2*10^(-1) 2*e-1; 0 1", set="e=5") == sp.load("0.2 9; 0 1")


@pytest.mark.parametrize(
    ("game", "labels"),
    [
        ("3G 4G 5G\n1 2 3\n3 0 1", "columns"),
        ("p 1-p\n1 2\n3 0", "columns"),
        ("p 1 2\n1-p 3 0", "rows"),
        ("1 2 x; 3 4 y", None),
        ("1 2; 3 4; x y", None),
    ],
)
def test_only_labels_that_work_are_suggested(game, labels):
    with pytest.raises(sp.SaddlepointError) as raised:
        sp.load(game)
    assert (f'labels="{labels}"' in str(raised.value)) if labels else "labels" not in str(raised.value)
    assert not labels or sp.load(game, labels=labels)
