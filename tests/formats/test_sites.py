import datetime
import json
import zipfile
from fractions import Fraction as F

import openpyxl
import pandas as pd
import pytest
from readers import read_sites

import saddlepoint as sp
from saddlepoint.core.errors import InputError, LimitError
from saddlepoint.rosters.problem import Site

TWO = (Site("Dock", F(1200), F(4, 5)), Site("Gate", F(300), F(1, 2)))
COLUMNS = {"Site": ["Dock", "Gate"], "Value": [1200, 300], "Detection": [0.8, 0.5]}
LIST = "Site,Value,Detection\nDock,190,92%\nGate,380,63%\nYard,270,93%\n"


def read(source, **options):
    return read_sites(source, **options)


def column(title, *cells):
    """A list in which only this column varies."""
    rest = ("", "") if title == "Value" else ("\tValue", "\t1")
    return f"Site\t{title}{rest[0]}\n" + "".join(f"S{i}\t{cell}{rest[1]}\n" for i, cell in enumerate(cells))


def workbook(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path / "sites.xlsx")
    return path / "sites.xlsx"


@pytest.mark.parametrize(
    "source",
    [
        'Site name,Value ($),Detection rate\nDock,"$1,200",80%\nGate,$300,0.5\n',
        'site,value,detection\nDock,"1,200",80\nGate,300,50\n',
        "P(detect);LOSS (£k);Location\n0,8;1.200;Dock\n0,5;300;Gate\n",
        "Our sites\nSite ID,Location,Notes,Loss,Detection %\n7,Dock,wet,1200,80\n9,Gate,,300,50\n",
        "Depot,Area,Value,Detection\nDock,40,1200,.8\nGate,55,300,.5\n",
        ",Depot,Value,Detect prob\n0,Dock,1200,.8\n1,Gate,300,.5\n",
        "| Site | Value | Detection |\n|-|-|-|\n| **Dock** | 1,200 | 0.8 |\n| Gate | 300 | 1/2 |\n",
        "Site Value Detection\nDock 1200 80%\nGate 300 50%\n",
        "\\begin{tabular}{lrr}\nSite & Value & Detection \\\\\nDock & \\$1200 & 80\\% \\\\\n"
        "Gate & 300 & 50\\% \\\\\n\\end{tabular}\n",
        "Site,Value,Detection\nDock,1200,80%\nGate,300,50%\nTotal,1500,\nAverage,750,65%\n",
        '{"sites": {"Dock": {"value": 1200, "detection": 0.8},\n"Gate": {"value": 300, "detection": "50%"}}}',
        COLUMNS,
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS).set_index("Site"),
        pd.DataFrame(COLUMNS).set_index("Site").rename_axis(None),
        pd.DataFrame(COLUMNS).set_index("Site").to_dict(),
        pd.DataFrame(COLUMNS).set_index("Site").to_dict("index"),
        pd.DataFrame(COLUMNS).to_dict("records"),
    ],
)
def test_every_form_gives_the_same_sites(source):
    found = read(source)
    assert (found.sites, found.reading.warnings) == (TWO, ())


@pytest.mark.parametrize(
    "source",
    [{101: 5, 102: 7}, pd.Series({101: 5, 102: 7}), [(101, 5), (102, 7)], "Site,Loss\n101,5\n102,7\n"],
)
def test_names_and_values_are_enough(source):
    assert read(source).sites == (Site("101", F(5)), Site("102", F(7)))


def test_a_workbook_holds_percentages_as_shares_and_may_turn_a_range_into_a_date(tmp_path):
    rows = [["Site", "Value", "Detection %"], ["Dock", 1200, 0.8], ["Gate", 300, 0.5]]
    found = read(workbook(tmp_path, rows))
    assert (found.sites, found.reading.warnings) == (TWO, ())
    with pytest.raises(InputError, match="list of sites"):
        sp.solve(tmp_path / "sites.xlsx")
    with pytest.raises(InputError, match=r"line 4.*is a date"):
        read(workbook(tmp_path, [*rows, ["Yard", datetime.date(2025, 6, 8), 0.5]]))


def test_notes_say_what_was_taken_and_left():
    found = read("Site,Value,Attacker gain,Min coverage,Owner\nA,1,2,,x\nB,3,0,10%,y\nTotal,4,2,,\n")
    assert found.sites == (Site("A", F(1), gain=F(2)), Site("B", F(3), gain=F(0), minimum=F(1, 10)))
    assert found.reading.notes[2:] == (
        'name from "Site", value from "Value", gain from "Attacker gain" and minimum from "Min coverage"',
        '"Owner" ignored',
        '"Total" left out, since it only summarises the sites',
    )


@pytest.mark.parametrize(
    "cell", ["60-80%", "60%–80%", "0.6-0.8", "0,6 - 0,8", "60 to 80%", "60%-80", "60-80", "6e-1-8e-1"]
)
def test_detection_is_held_at_its_low_end(cell):
    assert read(column("Detection", cell)).sites == (
        Site("S0", 1, F(3, 5), better=(("detection", F(4, 5)),)),
    )


@pytest.mark.parametrize(
    ("cell", "low", "high"),
    [("$100-$150", 100, 150), ("$1,000-2,000", 1000, 2000), ("1,5-2,5 €", F(3, 2), F(5, 2))],
)
def test_a_value_is_held_at_its_high_end(cell, low, high):
    assert read(column("Value", cell)).sites == (Site("S0", high, better=(("value", low),)),)


def test_an_exponent_is_no_range():
    assert read(column("Value", "1e-3")).sites == (Site("S0", F(1, 1000)),)


@pytest.mark.parametrize(
    ("source", "note"),
    [
        (column("Detection time", "5", "10"), '"Detection time" ignored'),
        (column("Age", "45", "60"), '"Age" ignored'),
        (column("Insured value", "10"), 'value from "Value"'),
        (column("Detection %", "0.8"), "read as shares of 1"),
        (column("Minimum %", "0.5", "20"), "read as percentages"),
        ("Site,Value\nA,100\nB,80\nSubtotal,180\nC,10\nD,5\nSubtotal,15\nTotal,195\n", "4 sites"),
        ("Site,Value\nA,100\nB,80\nTotal (2 sites),180\n", "2 sites"),
        ("Site,Value\nA,100\nB,80\nNorth total,180\nTotal station,7\n", "3 sites"),
        ("Site,Value,Detection\n,EUR,%\nA,100,80\nB,80,70\n", "the units at line 2 left out"),
    ],
)
def test_what_was_read_is_stated(source, note):
    assert note in " ".join(read(source).reading.notes)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Site,Detection\nA,1\n", 'line 1: there is no column of values among "Site" and "Detection"'),
        ("Value,Detection\n1,1\n", "no column of names"),
        ("Site,Value,Loss\nA,1,2\n", '"Value" and "Loss" could each be the value'),
        ("Site,Value\n", "there are no sites"),
        ({}, "empty"),
        ({"A": None, "B": 1, "C": 2}, 'row 1, under "value": the cell is empty'),
        ("Site,Value\nA b,1\nC,1\na  B,2\n", 'line 4, under "Site": "a  B" is already in line 2 as "A b"'),
        ("Site,Value\nA,1\n,2\n", 'line 3, under "Site": the site has no name'),
        (column("Value", "1", "-5"), 'line 3, under "Value": "-5" is negative'),
        (column("Value", "2e100"), "above 1e100"),
        (column("Value", "150-100"), "from high to low"),
        (column("Value", "$1.2M"), "Write the number in full"),
        (column("Value", "300k"), "Write the number in full"),
        (column("Value", "8-Jun"), "is a date"),
        (column("Value", "1,000-2,000"), "decimals or thousands"),
        (column("Value", "high"), "is not a finite number"),
        (column("Gain", "-1"), "is negative"),
        (column("Gain", "0", "0"), "every gain is 0"),
        (column("Detection", "120%"), "over 100%"),
        (column("Detection", "90", "120"), '"120" is over 100%'),
        (column("Detection", "0.8", "80"), '"80" is over 100% if "0.8"'),
        (column("Detection", "0.8", "1.2"), 'line 3, under "Detection": "1.2" is over 100%'),
        (column("Detection", "0.6-80%"), "Put % at both ends"),
        (column("Detection", "-1%"), "below 0"),
        (column("Detection", "1", ""), 'line 3, under "Detection": the cell is empty'),
        (column("Detection", "1", "0.5%"), '"1" could be 1% or 100%'),
        (column("Value", "$100", "€80"), "in another unit"),
        ("Site,Value,Notes\nA,1,200\nB,950,\n", '"1,200" may be one amount'),
        ("Site,Value\nA,1\nB,2\nTotal,9\n", 'line 4: "Total" is named as a summary'),
        ("Site,Value\nA,€1.200\nB,€950\n", "decimals or thousands"),
        (column("Minimum", "10-20%"), "a minimum cannot be"),
    ],
)
def test_faults_have_a_place_and_a_cause(source, message):
    with pytest.raises(InputError) as caught:
        read(source)
    assert message in str(caught.value)


@pytest.mark.parametrize("job", [sp.solve, sp.plan])
@pytest.mark.parametrize(
    "source",
    [
        LIST,
        LIST.replace("92%", "60-80%"),
        "Site,Owner,Loss,Detection\nA,x,1,1\nB,y,2,1\n",
        "Site,Value\nA,1-2\nB,3\n",
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS).set_index("Site"),
        pd.DataFrame(COLUMNS).to_dict("records"),
        COLUMNS,
    ],
)
def test_solve_and_plan_point_to_the_roster(job, source):
    with pytest.raises(InputError, match=r"list of sites.*`roster\(\)`"):
        job(source)


def test_a_list_of_sites_still_loads_as_a_game():
    assert sp.solve(sp.load(LIST, labels="both")).value == F(93, 100)


@pytest.mark.parametrize(
    "header", ["Fund,Value,Growth", ",Win,Loss", "Site,North,South", ",Min,Max", ",Gain,Loss"]
)
def test_ordinary_tables_are_no_lists_of_sites(header):
    assert sp.load(f"{header}\na,1,2\nb,3,0\n").table.shape == (2, 2)


@pytest.mark.parametrize("command", ["solve", "plan"])
def test_the_command_line_points_to_the_roster(saddle, command):
    assert "`saddle roster`" in saddle(command, "-", "--minimise", typed=LIST, status=2).err
    assert "roster" not in saddle(command, "-", "--labels", "both", typed=LIST).err


@pytest.mark.parametrize("form", ["records", "mapping", "workbook"])
def test_a_long_list_is_refused_before_it_is_parsed(monkeypatch, tmp_path, form):
    """Each source is broken at its end, which a parser would complain of."""
    monkeypatch.setenv("SADDLE_MAX_SITES", "10")
    sites, path = {f"S{i}": i for i in range(4000)}, tmp_path / "sites"
    if form == "workbook":
        book = openpyxl.Workbook()
        for site in sites.items():
            book.active.append(site)
        book.save(whole := tmp_path / "whole.xlsx")
        with zipfile.ZipFile(whole) as old, zipfile.ZipFile(path, "w") as new:
            for name in old.namelist():
                new.writestr(name, old.read(name).replace(b"</sheetData>", b"<c><"))
    else:
        data = sites if form == "mapping" else [{"site": name, "value": one} for name, one in sites.items()]
        path.write_text(json.dumps(data)[:-1])
    with pytest.raises(LimitError, match="SADDLE_MAX_SITES"):
        sp.roster(path, 1)
