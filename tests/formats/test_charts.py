import json
from fractions import Fraction

import pandas as pd
import pytest

import saddlepoint as sp
from saddlepoint.formats.datasets.charts import read_chart
from saddlepoint.formats.detect import read_game
from saddlepoint.formats.table.layout import read_sheet
from saddlepoint.formats.table.sheet import Options

NAMES = ("Red Fox", "Owl", "Elk 2")
TENTHS = [[5, 7, 4], [3, 5, 8], [6, 2, 5]]
LAYOUTS = {
    "comma": ",".join,
    "semicolon": ";".join,
    "tab": "\t".join,
    "bar": lambda cells: f"| {' | '.join(cells)} |",
    "space": lambda cells: "".join(cell.ljust(14) for cell in cells),
}
CELLS = {
    "tenths": (str, 10),
    "percent": (lambda n: f"{n}0%", 1),
    "spaced percent": (lambda n: f"{n}0 %", 1),
    "record": (lambda n: f"{n}-{10 - n}", 1),
    "ties": (lambda n: f"{n - 1}-{9 - n}-2 ({n}0%)", 1),
}
KEPT = {"all": int.__ne__, "upper": int.__lt__, "lower": int.__gt__}


def read(text, **options):
    return read_game(text.encode(), Options(**options))


def entries(game):
    return [[game.table[i, j] for j in range(len(game.moves[1]))] for i in range(len(game.moves[0]))]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("form", CELLS)
@pytest.mark.parametrize("part", KEPT)
def test_a_chart_is_read_in_every_form(layout, form, part):
    write, total = CELLS[form]
    for mark, corner, title in [
        ("", "", ""),
        ("-", "Deck", "Season 2024\n"),
        ("Mirror", "vs", ""),
        ("_", "", ""),
    ]:
        rows = [[corner, *NAMES]]
        for i, name in enumerate(NAMES):
            cells = [write(n) if KEPT[part](i, j) else mark * (i == j) for j, n in enumerate(TENTHS[i])]
            rows.append([name, *cells])
        game = read(text := title + "\n".join(map(LAYOUTS[layout], rows)))
        assert game.moves == (NAMES, NAMES), text
        assert entries(game) == [[Fraction(n * total, 10) for n in row] for row in TENTHS], text


@pytest.mark.parametrize(
    "text",
    [
        ",C,a,B\nA,4,,7\nB,8,3,\nC,,6,2",
        ",A,B,C\nA,-,7,4\nB,3,5,8\nC,6,2,-",
        "A,B,C\nA,,7,4\nB,3,,8\nC,6,2,",
        ",A,B,C,Total\nA,,7,4,11\nB,3,,8,11\nC,6,2,,8\nTotal,9,9,12,",
        ",A,B,C,Average\nA,,7,4,5.5\nB,3,,8,5.5\nC,6,2,,4\nAverage,4.5,4.5,6,",
        ",A,B,C\nA,5,7,4\nB,,5,8\nC,,,5",
        ";A;B;C\nA;;7,0;4,0\nB;3,0;;8\nC;6;2;",
    ],
)
def test_what_stands_around_a_chart_does_not_change_it(text):
    assert entries(read(text)) == TENTHS


def test_cells_that_miss_the_total_by_rounding_share_the_difference():
    game = read(",A,B,C\nA,,63,40\nB,38,,55\nC,60,45,")
    assert entries(game)[0] == [50, Fraction(125, 2), 40]
    assert sp.solve(game).value == 50


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",A,B,C\nA,,7,4\nB,3,,8\nC,6,4,", "line 3.*add up to 12, not to 10"),
        (",A,B,C\nA,,7,4\nB,3,,8\nD,6,2,", "line 4.*same name"),
        (",A,B,C\nA,,7,4\nB,3,50,8\nC,6,2,", "not half"),
        (",A,B\nA,,3\nB,5,", "add up to 8"),
        (",A,B,C\nA,,7,\nB,3,,8\nC,,2,", "no result for this pair.*rank"),
        (",A,B\nA,,6-4\nB,5-6,", "disagrees"),
        (",A,B\nA,,6-4 (70%)\nB,,", "percentage"),
        (",A,B,C\nA,,7,4\nB,3,,eight\nC,6,2,", "line 3.*eight"),
    ],
)
def test_a_faulty_chart_is_refused(text, cause):
    with pytest.raises(sp.SaddlepointError, match=cause):
        read(text)


def test_a_chart_is_warned_of_only_what_is_in_doubt():
    assert "diagonal was read as 0" in read(",A,B,C\nA,0,7,4\nB,3,0,8\nC,6,2,0").reading.warnings[0]
    assert "add up to 10" in read(",A,B,C\nA,,7,4\nB,,,8\nC,,,").reading.warnings[0]
    assert not read("     A    B\nA  NaN  0.6\nB  0.4  NaN").reading.warnings
    assert not read("Post,Week 1,Week 2,Week 3\nGate,1,2,3\nMill,4,1,5").reading.warnings


def test_a_chart_gives_rates_and_records():
    chart = read_chart(read_sheet(",A,B,C\nA,,5-2-3,0-0\nB,3-2-5,,\nC,,,", None, False), Options())
    assert chart.rates[0] == [Fraction(1, 2), Fraction(3, 5), None]
    assert chart.records[1] == [(3, 5, 2), (0, 0, 0), (0, 0, 0)]


def test_a_frame_may_have_nan_on_its_diagonal():
    frame = pd.DataFrame([[None, 2 / 3, 0.4], [1 / 3, None, 0.8], [0.6, 0.2, None]], NAMES, NAMES, float)
    for given in (frame, frame.iloc[:, ::-1], frame.reset_index()):
        assert entries(sp.load(given))[0] == [Fraction(1, 2), Fraction(2, 3), Fraction(2, 5)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "rows",
    [
        "West,East,Post|4,-1,Gate|-3,2,Old Mill",
        "West,East|4,-1,Gate|-3,2,Old Mill",
        "4,-1,Gate|-3,2,Old Mill",
        "West,East,Post|4,-1,Gate|-3,2,Old Mill|1,1,Total",
        "Post,West,East|Gate,4,-1|Old Mill,-3,2|TOTAL:,1,1|Average,0.5,0.5",
        "Post,West,East,Total|Gate,4,-1,3|Old Mill,-3,2,-1|Total,1,1,2",
        "Post,West,East,Mean|Gate,4,-1,1.5|Old Mill,-3,2,-0.5",
    ],
)
def test_last_labels_and_totals(rows, layout):
    game = read("\n".join(LAYOUTS[layout](row.split(",")) for row in rows.split("|")))
    assert (entries(game), game.moves[0]) == ([[4, -1], [-3, 2]], ("Gate", "Old Mill"))
    assert game.moves[1] == (("West", "East") if "West" in rows else ("1", "2"))


def test_totals_may_cross_at_a_blank():
    assert entries(read("Post,W,E,Total\nGate,4,-1,3\nMill,-3,2,-1\nTotal,1,1,")) == [[4, -1], [-3, 2]]


def test_a_total_stays_a_move_unless_it_surely_is_none():
    table = ",W,E\nGate,4,-1\nMill,-3,2\nTotal,1,1"
    for game in (read(table), read("Post" + table, labels="both"), read("Post" + table[:-1] + "2")):
        assert len(game.moves[0]) == 3
        assert "looks like totals" in game.reading.warnings[0]
    assert read("Post" + table, skip=("total",)).moves[0] == ("Gate", "Mill")
    assert read("Post" + table, skip=("Gate",)).moves[0] == ("Mill",)
    assert len(read("Post,W,E\na,1,0\nb,0,0\nc,0,5\nAverage,0.33,1.67").moves[0]) == 3


@pytest.mark.parametrize("sign", ["\t", ",", ";"])
def test_spaces_inside_cells_do_not_part_them(sign):
    text = "Post|Week 1|Week 2\nLoop 1|1 200|5\nLoop 2|7|2 500".replace("|", sign)
    for title in ("", "Season 2024\n"):
        game = read(title + text)
        assert (game.moves[1], entries(game)) == (("Week 1", "Week 2"), [[1200, 5], [7, 2500]])


def test_skip_is_suggested_only_where_it_leaves_a_game():
    with pytest.raises(sp.SaddlepointError, match="skip"):
        read("Post,Region,W,E\nGate,north,4,-1\nMill,south,-3,2\nDock,south,0,1", labels="both")
    for text in ("a,b,x,y\nOwl,Elk,1,2\nElk,Fox,3,1", "id,who,x\n1,Owl,3\n2,Elk,4"):
        with pytest.raises(sp.SaddlepointError) as caught:
            read(text, labels="columns" if text[0] == "i" else "both")
        assert "skip" not in str(caught.value)


@pytest.mark.parametrize("table", ["50% 70%; 30% 50%", ",B,A; A,7,5; B,5,3", ",A,B; A,-,7; B,3,-"])
def test_an_even_chart_favours_neither_seat(saddle, table):
    text = saddle("solve", table, "--explain").out
    assert text.count("neither seat is favoured") == 3
    assert "favours Row" not in text
    facts = saddle("classify", table, "--json").json
    assert (facts["symmetric"], facts["fair"]) == (True, True)
    assert "neither seat is favoured" in saddle("classify", table).out


@pytest.mark.parametrize("table", ["50% 70%; 40% 50%", "1 2; 0 1"])
def test_other_tables_still_favour_a_player(saddle, table):
    assert "favours Row" in saddle("solve", table).out
    assert not sp.classify(table).fair


def test_warnings_travel_with_the_result(saddle, tmp_path):
    table = ",W,E; Gate,4,-1; Mill,-3,2; Total,1,1"
    (tmp_path / "s.json").write_text(saddle("solve", table, "--json").out)
    for command, *rest in map(
        str.split,
        ["solve", "equilibria", "classify", "plan", "tournament", "exploit --plays W", "verify s.json"],
    ):
        assert "looks like totals" in saddle(command, table, *rest, "--json").json["warnings"][0]
    assert "warnings" not in saddle("solve", "rps", "--json").json
    with pytest.warns(UserWarning, match="totals"):
        game = sp.load(table)
    for result in (sp.solve(game), sp.equilibria(game)):
        handout = sp.explain(result)
        for text in (handout.text, handout.markdown, handout.latex, handout.html, result._repr_html_()):
            assert "looks like totals" in " ".join(text.split())
        sp.save(result, tmp_path / "r.json")
        assert json.loads((tmp_path / "r.json").read_text())["warnings"]
        assert sp.verify(game, tmp_path / "r.json")
    assert "looks like totals" in game._repr_html_()


@pytest.mark.parametrize("mix", ["0.33 0.33 0.33", "33% 33% 33%", "R=.33,P=.33,S=.33", [0.333] * 3])
def test_rounded_shares_are_scaled(mix):
    assert sp.exploit("rps", mine=mix).worst_case == sp.exploit("rps", mix).payoff == 0


def test_only_rounding_is_forgiven():
    assert sum(sp.exploit("rps", "R=0.33,P=0.66").known.values()) == Fraction(99, 100)
    assert sp.exploit("rps", mine="R=0.33,P=0.66").worst_case == Fraction(-1, 3)
    for mix in ("0.33 0.33 0.3", "1/2 1/4 6/25", "0.333 0.333 0.324"):
        with pytest.raises(sp.SaddlepointError, match="adds up to"):
            sp.exploit("rps", mix)
