"""Games as data sets hold them."""

import numpy as np
import pytest

import saddlepoint as sp
from saddlepoint.api.reading import read_game
from saddlepoint.core.errors import InputError
from saddlepoint.formats.overwriting import loss
from saddlepoint.formats.table.options import Options

A, MINUS_A = [[4, -1], [-2, 3]], [[-4, 1], [2, -3]]
LONG = "me,you,payoff\nhi,in,4\nhi,out,-1\nlo,in,-2\nlo,out,3\n"
GAMUT = (
    "# Actions:\t2 2\n[1  1] :\t[ 4.0 -4.0 ]\n[2  1] :\t[ -2 2 ]\n[1  2] :\t[ -1 1 ]\n[2  2] :\t[ 3 -3 ]\n"
)
XML = """<gte version="0.1"><players><player playerId="1">A</player><player playerId="2">B</player></players>
<strategicForm size="{ 2 2 }"><strategy player="A">{ "hi" "lo" }</strategy>
<payoffs player="B">-4 1\n2 -3\n</payoffs><payoffs player="A">4 -1\n-2 3</payoffs></strategicForm></gte>"""
CELLS = [
    LONG,
    LONG.partition("\n")[2],
    "col,row,payoff\n1,1,3\n0,0,4\n1,0,-1\n0,1,-2\n",
    "a1,a2,u1,u2\n1,1,4,-4\n1,2,-1,1\n2,1,-2,2\n2,2,3,-3\n",
    "id,row,col,col_payoff,row_payoff,note\n1,a,x,-4,4,ok\n2,a,y,1,-1,ok\n3,b,x,2,-2,ok\n4,b,y,-3,3,ok\n",
    "game,me,you,payoff,std\ng,a,x,4,1\ng,a,y,-1,1\ng,b,x,-2,1\ng,b,y,3,1\n",
    "Player 1\n4,-1\n-2,3\nPlayer 2\n-4,1\n2,-3\n",
    "Column player\n-4,1\n2,-3\n\nRow player\n4,-1\n-2,3\n",
    "Ann\n,in,out\nhi,4,-1\nlo,-2,3\n\nBob\n,in,out\nhi,-4,1\nlo,2,-3\n",
    ",in,out\nhi,4,-1\nlo,-2,3\n\n,in,out\nhi,-4,1\nlo,2,-3\n",
]
TEXTS = [
    GAMUT,
    "Player 1\n4 -1\n-2 3\n\nPlayer 2\n-4 1\n2 -3\n\nSource: me",
    "('a', 'x', 4)\n('a', 'y', -1)\n('b', 'x', -2)\n('b', 'y', 3)\n",
    "{('a', 'x'): (4, -4), ('a', 'y'): (-1, 1),\n ('b', 'x'): (-2, 2), ('b', 'y'): (3, -3)}",
    "(('a', 'x'), (4, -4))\n(('a', 'y'), (-1, 1))\n(('b', 'x'), (-2, 2))\n(('b', 'y'), (3, -3))",
    "(0, 0) 4\n(0, 1) -1\n(1, 0) -2\n(1, 1) 3\n",
    "[4, -4]  [-1, 1]\n[-2, 2]  [3, -3]\n",
    "[4,-4]\t[-1,1]\n[-2,2]\t[3,-3]\n",
    "[4, -4],[-1, 1]\n[-2, 2],[3, -3]\n",
    "2×2 NormalFormGame{2, Rational{Int64}}:\n [4//1, -4//1]  [-1, 1]\n [-2, 2]  [3, -3]\n",
    "A = np.array([[4, -1], [-2, 3]])\nB = np.array([[-4, 1], [2, -3]])",
    "A = [4 -1; -2 3]\nB = [-4 1; 2 -3]",
    "[[ 4 -1]\n [-2  3]]\n[[-4  1]\n [ 2 -3]]",
]
WHOLE_FILES = [
    XML,
    '<?xml version="1.0" encoding="UTF-8"?>\n' + XML,
    ",row,col,payoff\n0,a,x,4\n1,a,y,-1\n2,b,x,-2\n3,b,y,3\n",
    "  row col  payoff\n0   a   x       4\n1   a   y      -1\n2   b   x      -2\n3   b   y       3\n",
    '{"hi": {"in": 4, "out": -1}, "lo": {"out": 3, "in": -2}}',
    '{"hi": {"in": [4, -4], "out": [-1, 1]}, "lo": {"in": [-2, 2], "out": [3, -3]}}',
    '{"hi": [4, -1], "lo": [-2, 3]}',
    '{"name": "g", "rows": ["hi", "lo"], "payoffs": [[4, -1], [-2, 3]]}',
    '{"A": [[4, -1], [-2, 3]], "B": [[-4, 1], [2, -3]]}',
    '[{"row": 1, "col": 1, "u": 4}, {"row": 1, "col": 2, "u": -1},\n'
    '{"row": 2, "col": 1, "u": -2}, {"row": 2, "col": 2, "u": 3}]',
]


def read(text, encoding="utf-8", **options):
    return read_game(text.encode(encoding), Options.of(**options))


def tables(game):
    return [table.numerators.tolist() for table in game.tables]


@pytest.mark.parametrize("text", CELLS)
@pytest.mark.parametrize("separator", [",", ";", "\t", " ", " | "])
@pytest.mark.parametrize("title", ["", "My small test game\n\n", "Season 2026\n"])
def test_cells_under_any_separator_and_title(text, separator, title):
    text = title + text.replace(",", separator)
    for game in (read(text), read(text.upper().replace("\n", "\r\n"), "utf-16", pairs=None)):
        assert tables(game) == [A, MINUS_A]


@pytest.mark.parametrize("text", [*TEXTS, *("My game\n" + text for text in TEXTS), *WHOLE_FILES])
def test_printed_forms(text):
    for game in (read(text), read(text.replace("\n", "\r\n"), "utf-16", pairs=None)):
        assert tables(game) == [A, MINUS_A]
        assert not game.reading.warnings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LONG + "hi,in,5\n", "line 6: .*already, at line 2"),
        (LONG.replace("hi,out,-1\n", ""), 'line 2: "hi" against "out" has no payoff'),
        (LONG.replace("-2", ""), "line 4: a payoff is missing"),
        (LONG.replace("-2", "x"), 'line 4.*"x" is a letter'),
        (GAMUT.partition("[1  2]")[0], "promises 2 x 2"),
        (GAMUT.replace("-1 1 ]", "oops"), "line 4"),
        (",a,b\nx,1,2\ny,3,4\n\n,b,a\nx,1,2\ny,3,4\n", "line 5: .*other labels"),
        ('{"a": {"x": 1, "x": 2}}', "twice"),
        ('{"a": {"x": 1, "y": 2}, "b": {"x": 1}}', 'row "b" has no payoff under "y"'),
        ('{"kind": "matrix", "format": 1}', "a solution"),
        (XML.replace("2 -3", "2"), "not 2 x 2"),
        ('<!DOCTYPE gte [<!ENTITY a "4">]>' + XML, "DTD"),
        ('<!DOCTYPE gte SYSTEM "absent.dtd">' + XML, "DTD"),
        (XML.replace("<players>", '<xi:include href="absent.xml"/><players>'), "external references"),
        (XML.replace("4 -1", "&a; -1"), "undefined entity"),
        ("58,42 95,5; 93,7 70,30", "pair of payoffs"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("4 -1\n-2 3\n\n-4 1\n2 -3", (2, 2)),
        ("[[[4, -4], [-4, 4]], [[-4, 4], [4, -4]]]", (2, 2)),
        (",row,col,payoff\n1,1,1,4\n2,1,2,5\n3,2,1,6\n4,2,2,7\n", (2, 2)),
        ("Go left 1 2\nGo right 3 4\nStay left 5 6\nStay right 7 8", (4, 2)),
        ("[1, 2]\n[3, 4]\n[5, 6]", (3, 2)),
        ("[1, 2], [3, 4]", (2, 2)),
    ],
)
def test_layouts_with_one_sensible_shape(text, shape):
    assert read(text).tables[0].shape == shape


def test_labels_keep_a_long_table_a_matrix():
    game = read("row,col,payoff\n1,1,4\n1,2,5\n2,1,6\n2,2,7\n", labels="columns")
    assert (game.table.shape, game.reading.warnings) == ((4, 3), ())


@pytest.mark.parametrize("make", [list, np.array, lambda x: tuple(tuple(map(tuple, part)) for part in x)])
def test_two_by_two_by_two_is_pairs_unless_two_tables_would_do_too(make):
    doubtful = make([[[2, -2], [-1, 1]], [[-2, 2], [1, -1]]])
    with pytest.raises(InputError, match="two rows of pairs, or a table for each player"):
        sp.load(doubtful)
    assert tables(sp.load(doubtful, pairs=True))[0] == [[2, -1], [-2, 1]]
    assert tables(sp.load(make([[[4, -4], [-1, 1]], [[-2, 2], [3, -3]]])))[0] == A


def test_long_data_frames():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"row": [1, 1, 2, 2], "col": list("xyxy"), "payoff": [4.0, -1, -2, 3]})
    assert tables(sp.load(frame)) == [A, MINUS_A]
    with pytest.raises(InputError, match=r"row 5: .*already"):
        sp.load(pandas.concat([frame, frame]))


@pytest.mark.parametrize("text", [LONG, CELLS[3], GAMUT, XML])
def test_writing_over_a_data_set_would_lose_its_layout(text):
    assert "layout" in loss(text.encode(), Options(), read(text), ".csv")
