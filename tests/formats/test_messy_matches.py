import pytest

import saddlepoint as sp
from saddlepoint.core.errors import InputError, ReadingWarning
from saddlepoint.formats.datasets.sites import read_sites
from saddlepoint.formats.field import read_field
from saddlepoint.formats.matchups import read_matchups
from saddlepoint.formats.table.sheet import Options


def read(text):
    return read_matchups(text.replace(" / ", "\n") + "\n", Options())


def warnings(text):
    return " ".join(read(text).reading.warnings)


def test_an_open_quote_never_swallows_records_silently():
    start = 'deck,opponent,result,note / A,B,W,"oops / A,B,L,x / A,B,L,x / '
    with pytest.raises(InputError, match=r"line 2: a quote opens here .* up to 5"):
        read(start + 'A,B,L,"fine" / A,B,W,x')
    assert "Lines 2 to 5 were read as one" in warnings(start + 'A,B,L,12" / A,B,W,x')
    sites = 'site,value,note\nGate,5,"oops\nDock,7,x\nShed,2,{}\nYard,1,x\n'
    with pytest.raises(InputError, match="line 2: a quote"):
        read_sites(sites.format('"fine"'), Options())
    assert "Lines 2 to 4" in read_sites(sites.format('12"'), Options()).reading.warnings[0]


def test_a_note_may_take_several_lines():
    found = read('deck,opponent,result,note / A,B,W,"long, / said ""Bo""" / A,B,L,x')
    assert (found.counts.totals, found.reading.warnings) == ([2, 2], ())


@pytest.mark.parametrize(
    "title", ["Drawn game", "Was it a draw?", "Draw (Y/N)", "match_tied", "Ended in a tie"]
)
def test_headers_of_ties(title):
    assert read(f"Winner,Loser,{title} / A,B,Y / A,B,N").rates == {(0, 1): 0.75}


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("winner,loser,Remis / A,B,Y / A,B,N", 'head it "tie"'),
        ("winner,loser,Notes / A,B,draw / A,B,close", 'head it "tie"'),
        ("p1,p2,result,Agreed draw / U,V,W,Y / U,V,L,N", 'write "tie"'),
        ("deck,opponent,wins,losses,Timed draws / U,V,3,2,1", 'head it "ties"'),
        ("winner,loser,How many times / A,B,3 / B,A,2", 'head it "count"'),
    ],
)
def test_ignored_columns_that_could_matter_warn(text, hint):
    assert hint in warnings(text)


def test_other_ignored_columns_are_only_noted():
    reading = read("date,winner,loser,mins / May,A,B,31 / June,B,A,12").reading
    assert ('"date" and "mins" ignored' in reading.notes, reading.warnings) == (True, ())


def test_inner_spaces_merge_and_look_alikes_warn():
    found = read("p1,p2,winner / Mono  Red,Élan,Mono Red / Mono Red,Elan,Elan / Mono-Red,Elan,Elan")
    assert found.names == ("Elan", "Mono Red", "Mono-Red", "Élan")
    (warning,) = found.reading.warnings
    assert '"Mono Red" (2 games) and "Mono-Red" (1 game)' in warning
    assert '"Elan" (2 games) and "Élan" (1 game)' in warning


@pytest.mark.parametrize(
    ("common", "rare", "warns"),
    [
        ("Gruul Aggro", "Grul Aggro", True),
        ("Gruul Aggro", "Grul Agro", True),
        ("Ramp", "Rmap", True),
        ("Gruul Aggro", "Grl Agro", False),
        ("model-3.5", "model-35", False),
        ("model-3", "model-4", False),
        ("Ash", "Asp", False),
    ],
)
def test_a_rare_name_close_to_a_common_one(common, rare, warns):
    start = f"winner,loser,count / {common},Oak,20 / {rare},Oak,"
    text = warnings(start + "2")
    assert f'"{rare}" (2 games) is like "{common}" (20 games)' in text if warns else not text
    assert not warnings(start + "15")


def test_a_bye_warns():
    assert '"BYE" (1 game) was ranked' in warnings("winner,loser / Ash,BYE / Ash,Oak")


def test_the_field_matches_look_alikes_only_when_there_is_one():
    assert read_field({"mono-red": 2, "Elan": 1}, ["Mono Red", "Élan"], Options()) == (
        [2, 1],
        ['The field\'s "mono-red" was taken for "Mono Red".', 'The field\'s "Elan" was taken for "Élan".'],
    )
    weights, doubts = read_field({"MonoRed": 2, "mono-red": 1}, ["Mono Red", "Mono-Red"], Options())
    assert weights == [0, 1]
    assert 'no share to "Mono Red"' in doubts[0]
    assert 'left out: "MonoRed"' in doubts[1]


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (
            "deck,opponent,result / U,V,W / U,V,? / U / U,V,W,x / U,,W / U,V / U,V, / U,V,L",
            ["neither", "cut short", "4 cells", "name is missing", "cut short", "result is missing"],
        ),
        (
            "a,b,wins,games / U,V,1,2 / U,V,1,x / U,V,3,2 / U,V,-1,2 / U,V,1 / U,V,1,2",
            ["not a number", "add up", "not a count", "cut short"],
        ),
        ("winner,loser,tie / U,V,no / U,V,eh / Draw,V,no / U", ["yes nor no", "in place of", "cut short"]),
    ],
)
def test_broken_lines_come_together_and_in_order(text, causes):
    with pytest.raises(InputError) as caught:
        read(text)
    lead, *lines = str(caught.value).split("\n")
    assert lead == f"{len(causes)} lines cannot be read."
    for number, (line, cause) in enumerate(zip(lines, causes, strict=True), 3):
        assert line.startswith(f"  line {number}")
        assert cause in line


def test_only_the_first_broken_lines_are_shown():
    with pytest.raises(InputError, match=r"(?s)25 lines .* first 10.*line 12: [^\n]*$"):
        read("winner,loser / U,V" + " / U," * 25)


def test_a_repeated_header_is_left_out_unless_it_differs():
    found = read("deck,vs,result / U,V,W / \ufeffDeck,vs,Result / U,V,L")
    assert found.counts.totals == [2, 2]
    assert "the repeated header left out at line 3" in found.reading.notes
    with pytest.raises(InputError, match=r"line 3: .* another order"):
        read("winner,loser / U,V / loser,winner / U,V")


@pytest.mark.parametrize(
    "text",
    [
        "Player,Deck,Opponent,Opponent Deck,Result / ann,U,bob,V,W / bob,V,ann,U,W",
        "Winner,Winner Deck,Loser,Loser Deck / ann,U,bob,V / bob,V,ann,U",
    ],
)
def test_a_second_pair_of_names_warns_and_the_advice_works(text):
    rows = [line.split(",") for line in text.split(" / ")]
    with pytest.warns(ReadingWarning, match=f'Deck" instead, delete the columns "{rows[0][0]}" and'):
        sp.rank(rows, resamples=0)
    assert read_matchups([[row[1], *row[3:]] for row in rows], Options()).names == ("U", "V")
