import pytest
from readers import read_field, read_matchups, read_sites

from saddlepoint.core.errors import InputError


def read(text):
    return read_matchups(text.replace(" / ", "\n") + "\n")


def notes(text):
    return " ".join(read(text).reading.notes)


def test_an_open_quote_never_swallows_records_silently():
    start = 'deck,opponent,result,note / A,B,W,"oops / A,B,L,x / A,B,L,x / '
    sites = 'site,value,note\nGate,5,"oops\nDock,7,x\nShed,2,{}\nYard,1,x\n'
    for closing in ('"fine"', '12"'):
        with pytest.raises(InputError, match=r"line 2: a quote opens here .* up to 5"):
            read(f"{start}A,B,L,{closing} / A,B,W,x")
        with pytest.raises(InputError, match="line 2: a quote"):
            read_sites(sites.format(closing))


def test_a_note_may_take_several_lines():
    found = read('deck,opponent,result,note / A,B,W,"long, / said ""Bo""" / A,B,L,x')
    assert (found.counts.totals, found.reading.warnings) == ([2, 2], ())


@pytest.mark.parametrize(
    "title", ["Drawn game", "Was it a draw?", "Draw (Y/N)", "match_tied", "Ended in a tie"]
)
def test_headers_of_ties(title):
    assert read(f"Winner,Loser,{title} / A,B,Y / A,B,N").rates == {(0, 1): 0.75}


def test_other_ignored_columns_are_only_noted():
    reading = read("date,winner,loser,mins / May,A,B,31 / June,B,A,12").reading
    assert ('"date" and "mins" ignored' in reading.notes, reading.warnings) == (True, ())


def test_inner_spaces_merge_and_look_alikes_are_named():
    found = read("p1,p2,winner / Mono  Red,Élan,Mono Red / Mono Red,Elan,Elan / Mono-Red,Elan,Elan")
    assert found.names == ("Elan", "Mono Red", "Mono-Red", "Élan")
    note = found.reading.notes[-1]
    assert '"Mono-Red" (1 game) beside "Mono Red" (2 games)' in note
    assert '"Élan" (1 game) beside "Elan" (2 games)' in note


@pytest.mark.parametrize(
    ("common", "rare", "is_named"),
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
def test_a_rare_name_close_to_a_common_one(common, rare, is_named):
    start = f"winner,loser,count / {common},Oak,20 / {rare},Oak,"
    assert (f'"{rare}" (2 games) beside "{common}" (20 games)' in notes(start + "2")) == is_named
    assert "similar" not in notes(start + "15")


def test_the_field_matches_look_alikes_only_when_there_is_one():
    assert read_field({"mono-red": 2, "Elan": 1}, ["Mono Red", "Élan"]) == (
        [2, 1],
        ['the field\'s "mono-red" taken for "Mono Red"', 'the field\'s "Elan" taken for "Élan"'],
    )
    weights, (note,) = read_field({"MonoRed": 2, "mono-red": 1}, ["Mono Red", "Mono-Red"])
    assert weights == [0, 1]
    assert note.startswith('66.7% of the field left out, since it has no results: "MonoRed"')


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (
            "deck,opponent,result / U,V,W / U,V,eh / U / U,V,W,x / U,,W / U,V,L",
            ["neither", "name is missing", "4 cells", "name is missing"],
        ),
        (
            "a,b,wins,games / U,V,1,2 / U,V,1,x / U,V,3,2 / U,V,-1,2 / U,V,1 / U,V,1,2",
            ["a letter", "add up", "not a count", "is empty"],
        ),
        (
            "winner,loser,tie / U,V,no / U,V,eh / Draw,V,no / U",
            ["yes nor no", "in place of", "name is missing"],
        ),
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
    with pytest.raises(InputError, match=r"(?s)25 lines .* first 10.*line 12, [^\n]*$"):
        read("winner,loser / U,V" + " / U," * 25)


def test_a_repeated_header_is_left_out_unless_it_differs():
    found = read("deck,vs,result / U,V,W / \ufeffDeck,vs,Result / U,V,L")
    assert found.counts.totals == [2, 2]
    assert "the repeated header left out at line 3" in found.reading.notes
    with pytest.raises(InputError, match=r"line 3: .* another order"):
        read("winner,loser / U,V / loser,winner / U,V")
