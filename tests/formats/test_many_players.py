"""Tables of three or more players: captioned tables, a line for each profile, and arrays."""

import re
from dataclasses import replace
from itertools import product

import numpy as np
import openpyxl
import pandas as pd
import pytest

import saddlepoint as sp
from saddlepoint.web.games import requested_game

ARRAYS = tuple(np.arange(8).reshape(2, 2, 2) * 3 + k - 4 for k in range(3))
MOVES = (("U", "D"), ("L", "R"), ("Near", "Far"))
LAYOUTS = {
    "spaces": ("{}\n    L    R\nU   {}  {}\nD   {}  {}\n\n", ["{},{},{}", "{}, {}, {}", "({}, {}, {})"]),
    "tight": ("{}\nL R\nU {} {}\nD {} {}\n", ["{},{},{}", "{}, {}, {}"]),
    "below": ("  L  R\nU {1} {2}\nD {3} {4}\n{0}\n\n", ["{},{},{}"]),
    "csv": ("{},,\n,L,R\nU,{},{}\nD,{},{}\n,,\n", ['"{},{},{}"', '"{}, {}, {}"', "({}, {}, {})"]),
    "corner": ("{},L,R\nU,{},{}\nD,{},{}\n", ['"{},{},{}"']),
    "semicolons": ("{};;\n;L;R\nU;{};{}\nD;{};{}\n", ["{},{},{}"]),
    "tabs": ("{}\n\tL\tR\nU\t{}\t{}\nD\t{}\t{}\n", ["{}, {}, {}"]),
    "markdown": (
        "### {}\n\n| | L | R |\n|---|---|---|\n| **U** | {} | {} |\n| D | {} | {} |\n\n",
        ["{}, {}, {}"],
    ),
}
CAPTIONS = {
    "Third player: {}": "Third player",
    "Player 3 plays {}": "Player 3",
    "Firm C = {}": "Firm C",
    "If Carol chooses {}:": "Carol",
    "{}": "Player 3",
}


def layers(layout=LAYOUTS["spaces"][0], cell="{},{},{}", caption="P3: {}"):
    return "".join(
        layout.format(
            caption.format(move),
            *(cell.format(*(one[i, j, k] for one in ARRAYS)) for i, j in np.ndindex(2, 2)),
        )
        for k, move in enumerate(MOVES[2])
    )


def lines(header, moves=MOVES):
    rows = zip(product(*moves), *(one.flat for one in ARRAYS), strict=True)
    return header + "\n" + "".join(",".join(map(str, (*profile, *paid))) + "\n" for profile, *paid in rows)


def check(game, moves=MOVES):
    assert [table.numerators.tolist() for table in game.tables] == [one.tolist() for one in ARRAYS]
    assert game.moves == moves


@pytest.mark.parametrize("layout", LAYOUTS)
def test_captioned_tables(layout):
    form, cells = LAYOUTS[layout]
    for cell, caption in product(cells, CAPTIONS):
        check(game := sp.load(layers(form, cell, caption)))
        assert game.players[2] == CAPTIONS[caption]


def test_captioned_tables_in_a_workbook_and_on_the_page(tmp_path):
    book = openpyxl.Workbook()
    for line in layers(LAYOUTS["tabs"][0]).splitlines():
        book.active.append(line.split("\t"))
    book.save(path := tmp_path / "game.xlsx")
    check(sp.load(path))
    for text in (layers(), lines("a1,a2,a3,u1,u2,u3")):
        check(requested_game({"game": {"text": text}}))


def test_a_remark_below_a_caption_is_no_move():
    check(sp.load(layers().replace("Near\n", "Near\nSource: class\nIn dollars\n").replace("\n", "\r")))


def test_four_players():
    text = "".join(
        f"P3: {a}, P4: {b}\n1,2,3,{k} 0,0,0,0\n0,0,0,0 1,1,1,1\n"
        for k, (a, b) in enumerate(product("LR", "AB"))
    )
    game = sp.load(text)
    assert game.players[2:] == ("P3", "P4")
    assert game.tables[3].numerators[0, 0].tolist() == [[0, 1], [2, 3]]
    with pytest.raises(sp.SaddlepointError, match='no table for "R" with "B"'):
        sp.load(text[: text.index("P3: R, P4: B")])


def test_letters_for_three_players():
    check(sp.load(layers().replace("-4,-3,-2", "-x, 1 - x, -x/2"), set="x=4"))
    check(sp.load(lines("a1,a2,a3,u1,u2,u3").replace("-4,-3,-2", "-L,1-L,-2"), set="L=4"))


@pytest.mark.parametrize(
    "header",
    [
        "a1,a2,a3,u1,u2,u3",
        "Ann,Bob,Cy,Ann,Bob,Cy",
        "q1,q2,q3,pi1,pi2,pi3",
        "x,y,z,profit x,profit y,profit z",
    ],
)
def test_a_line_for_each_profile(header):
    numbers = (("0", "1"),) * 3
    check(sp.load(lines(header)))
    check(sp.load(lines(header, numbers)), numbers)


def test_profiles_in_a_frame():
    rows = [(*cell, *(one[cell] for one in ARRAYS)) for cell in np.ndindex(2, 2, 2)]
    check(sp.load(pd.DataFrame(rows, columns=["a1", "a2", "a3", "u1", "u2", "u3"])), (("0", "1"),) * 3)


def test_numbered_moves_without_a_header_are_asked_about():
    text = lines("", numbers := (("0", "1"),) * 3)
    with pytest.raises(sp.SaddlepointError, match="move=1,move=2,move=3,payoff=4,payoff=5,payoff=6"):
        sp.load(text)
    check(sp.load(text, columns="move=1,move=2,move=3,payoff=4,payoff=5,payoff=6"), numbers)
    assert sp.load(text, labels="none").table.shape == (8, 6)


def test_a_log_of_matches_is_no_game():
    rows = [f"{a},{b},{day},1,2,300" for day in ("Sat", "Sun") for a in "ABCDEF" for b in "ABCDEF" if a != b]
    with pytest.raises(sp.SaddlepointError, match="match results"):
        sp.load("\n".join(["home,away,day,home_goals,away_goals,crowd", *rows]))


def test_an_array_for_each_player():
    for arrays in (ARRAYS, tuple(one.tolist() for one in ARRAYS), [one * 1.0 for one in ARRAYS]):
        check(sp.load(arrays), (("1", "2"),) * 3)
    assert sp.equilibria(ARRAYS)[0].payoffs == (17, 18, 19)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (layers().replace("-4,-3,-2", "-4,-3"), 'line 3, row "U" under "L".*2 payoffs.*have 3'),
        (layers().replace("-4,-3,-2", "x,-3,-2"), 'line 3, row "U" under "L".*x=1'),
        (layers().replace("-4,-3,-2", ""), "line 3.*missing or stray"),
        (layers().replace("Far", "Near"), "line 6.*has a table already, at line 1"),
        (layers().replace("P3: Far", ""), "line 8.*no caption"),
        (layers() + "P3: Middle", "line 11.*no table below it"),
        (layers().replace("D ", "X ", 1), 'line 8.*rows "U" and "D", but the first has "U" and "X"'),
        ("   L  R\nU 1,2,3 1,2,3\nD 1,2,3 1,2,3", "line 2.*no caption"),
        (lines("a1,a2,a3,u1,u2,u3").replace("U,L,Far", "U,L,Near"), "line 3.*already, at line 2"),
        (lines("a1,a2,a3,u1,u2,u3").replace("U,L,Near,-4,-3,-2\n", ""), '"U", "L", "Near" has no payoff'),
        (lines("a1,a2,a3,u1,u2,u3").replace("-3,-2", "-3"), "line 2.*payoff is missing"),
        ((*ARRAYS[:2], np.zeros((2, 2, 3))), r"player 3's array.*\(2, 2, 3\).*\(2, 2, 2\)"),
        (layers().split("\n\n")[0], 'line 1.*only the table for "Near"'),
        (layers(LAYOUTS["csv"][0]), "line 3.*in brackets"),
        (
            re.sub(",[^,]*$", "", lines("a1,a2,a3,u1,u2,u3").strip(), flags=re.M),
            "3 columns of moves and 2 of",
        ),
        (layers(caption="{}").replace("Far", "Middle\nFar"), "line 6.*could both be captions"),
        (ARRAYS[:2], "3 axes, but there are 2 arrays"),
        ((np.eye(3),) * 3, "2 axes, but there are 3 arrays"),
        ((*ARRAYS[:2], [[[1, 2], [3, 4]], [[5, 6], [7]]]), r"player 3's array.*\[1\]\[1\].*2 entries"),
        ((*ARRAYS[:2], np.full((2, 2, 2), np.nan)), r"player 3's array.*\[0\]\[0\]\[0\]"),
    ],
)
def test_a_fault_has_its_place_and_cause(game, message):
    with pytest.raises(sp.SaddlepointError, match=message):
        sp.load(game)


@pytest.mark.parametrize(
    "moves",
    [MOVES, (("2", "1"), ("10", "5"), ("0", "1")), (("#a", "Note: b"), ("=1", "x;=1"), ('é,"', "Total"))],
)
def test_a_written_table_reads_back(moves, tmp_path):
    game = replace(sp.load(tuple(one / 3 for one in ARRAYS)), moves=moves, players=("Ann, B", "=id", "P3"))
    sp.save(game, path := tmp_path / "game.csv")
    assert sp.load(path) == game


@pytest.mark.parametrize(
    ("header", "order", "third"),
    [
        ("a1,a2,a3,u3,u1,u2", "012534", "Player 3"),
        ("Move of Ann,Move of Bob,Move of Cy,Payoff to Cy,Payoff to Ann,Payoff to Bob", "012534", "Cy"),
        ("a3,a1,a2,u1,u2,u3", "201345", "Player 3"),
        ("a2,a0,a1,u2,u1,u3", "201435", "Player 3"),
        ("Player 3,Player 1,Player 2,u1,u2,u3", "201345", "Player 3"),
        ("Ann,Bob,Cy,Payoff Cy,Payoff Ann,Payoff Bob", "012534", "Cy"),
        ("Ann,Bob,Cy,uC,uA,uB", "012534", "Cy"),
        ("Ann,Bob,Cy,u1,u2,u3", "012345", "Cy"),
        ("x,y,z,uz,ux,uy", "012534", "z"),
        ("matrix,row,column,u1,u2,u3", "201345", "matrix"),
    ],
)
def test_headers_say_whose_each_column_is(header, order, third):
    rows = [",".join(line.split(",")[int(j)] for j in order) for line in lines("").split()]
    check(game := sp.load("\n".join([header, *rows])))
    assert game.players[2] == third


@pytest.mark.parametrize(
    "header", ["a1,a2,a3,u1,u1,u3", "Ann,Bob,Cy,Payoff Bob,Payoff Ann,Payoff Di", "Ann,Bob,Cy,u3,u1,u2"]
)
def test_headers_that_conflict_are_asked_about(header):
    with pytest.raises(sp.SaddlepointError, match=r"line 1.*whose payoffs.*columns="):
        sp.load(lines(header))
    check(sp.load(lines(header), columns="move=1,move=2,move=3,payoff=4,payoff=5,payoff=6"))


def test_a_title_or_a_closing_line_is_no_caption():
    below, above = layers(LAYOUTS["below"][0], caption="{}"), layers(caption="{}")
    for text in (f"Stag hunt\n\n{below}", f"Stag hunt\n{below}", f"{above}In dollars"):
        check(sp.load(text))
    with pytest.raises(sp.SaddlepointError, match=r"above their tables.*or below"):
        sp.load("Stag hunt\n" + below.replace("\n\n", "\n"))


def test_a_dict_keyed_by_profiles():
    check(sp.load(dict(zip(product(*MOVES), zip(*(one.flat for one in ARRAYS), strict=True), strict=True))))
    pairs = {(0, 0): (1, 2), (0, 1): (3, 4), (1, 0): (5, 6), (1, 1): (7, 9)}
    assert sp.load(pairs) == sp.load(",0,1\n0,(1,2),(3,4)\n1,(5,6),(7,9)")


@pytest.mark.parametrize(
    ("header", "row", "labels"),
    [
        ("Profile | u1 | u2 | u3", "({}, {}, {}) | 1 | 2 | 3", "both"),
        ("Moves | Ann | Bob | Cy", "({}, {}, {}) | 1 | 2 | 3", "both"),
        ("u1 u2 u3", "{}{}{} 1 2 3", "both"),
        ("", "{}{}{} 3 1 2", "rows"),
    ],
)
def test_profiles_in_one_column_are_asked_about(header, row, labels):
    text = "\n".join([header, *(row.format(*profile) for profile in product("UD", "LR", "AB"))])
    with pytest.raises(sp.SaddlepointError, match=f'a1,a2,a3,u1,u2,u3.*labels="{labels}"'):
        sp.load(text)
    assert sp.load(text, labels=labels).table.shape == (8, 3)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ("L R\nU 1,000,000 2,500,000\nD 3,000,000 1,200,000", "thousands"),
        ("\\begin{matrix}1,2,3 & 0,0,0\\\\\n0,0,0 & 1,1,1\\end{matrix}\n" * 2, "LaTeX.*a1,a2,a3"),
        ("A   B\n" + "1,2,3 0,0,0   1,2,3 0,0,0\n" * 2, "side by side"),
        ([[[(1, 2, 3)] * 2] * 2] * 2, r"\(A, B, C\)"),
        ([[[(1, 2, 3)] * 2] * 2] * 3, r"\(A, B, C\)"),
        (str([[[(1, 2, 3)] * 2] * 2] * 2), "a1,a2,a3"),
    ],
)
def test_a_layout_that_is_not_read_has_its_true_cause(game, message):
    with pytest.raises(sp.SaddlepointError, match=message):
        sp.load(game)


def test_labels_with_three_numbers_pay_nobody():
    text = "  (2,1,0) (1,1,1)\n(2,1,0) 1 2\n(1,1,1) 3 4"
    assert sp.load(text).moves == (("(2,1,0)", "(1,1,1)"),) * 2
    with pytest.raises(sp.SaddlepointError, match=r'line 3.*"zz" is not a finite number'):
        sp.load(text.replace("4", "zz"))
