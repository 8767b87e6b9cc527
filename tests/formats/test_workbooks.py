import datetime
import zipfile
from fractions import Fraction

import openpyxl
import pandas as pd
import pytest
import xlsxwriter
import xlwt
from referee import fractions, table_of

from saddlepoint import SaddlepointError, load, rank, roster

ROWS = [[None, "Up", 2026], ["Up", 0.1, 1 / 3], [7, -1.125, "1,5"]]
TABLE, MOVES = fractions("1/10 1/3; -9/8 3/2"), (("Up", "7"), ("Up", "2026"))


def xlsx(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for i, row in enumerate(rows, 3):
            for j, cell in enumerate(row, 2):
                page.cell(i, j, cell)
    book.save(path)
    return path


def test_xlsx_whatever_its_extension(tmp_path):
    game = load(xlsx(tmp_path / "game.csv", Notes=[["Read me"]], Game=ROWS))
    assert (table_of(game), game.moves) == (TABLE, MOVES)


def test_ods(tmp_path):
    frame = pd.DataFrame([row[1:] for row in ROWS[1:]], index=["Up", 7], columns=ROWS[0][1:])
    frame.to_excel(tmp_path / "game.ods", engine="odf")
    game = load(tmp_path / "game.ods")
    assert (table_of(game), game.moves) == (TABLE, MOVES)


def test_xls(tmp_path):
    book = xlwt.Workbook()
    page = book.add_sheet("Game")
    for i, row in enumerate(ROWS):
        for j, cell in enumerate(row):
            page.write(i, j, cell)
    book.save(tmp_path / "game.xls")
    game = load(tmp_path / "game.xls")
    assert (table_of(game), game.moves) == (TABLE, MOVES)


def test_choosing_a_sheet(tmp_path):
    path = xlsx(tmp_path / "game.xlsx", Summer=[[1, 2]], Winter=[[3, 4]])
    assert '"Winter"' in " ".join(load(path).reading.notes)
    assert [table_of(load(path, sheet=name)) for name in (None, "winter", "2")] == [
        [[1, 2]],
        [[3, 4]],
        [[3, 4]],
    ]
    with pytest.raises(SaddlepointError, match='Choose "Summer" or "Winter"'):
        load(path, sheet="Spring")


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (datetime.date(2026, 1, 2), "is a date"),
        (True, "True"),
        ("=1+1", "never calculated"),
        ("#DIV/0!", "#DIV/0!"),
    ],
)
def test_a_bad_cell_is_named_with_its_sheet_and_line(tmp_path, cell, message):
    with pytest.raises(SaddlepointError, match=f'sheet "Game", line 4.*{message}'):
        load(xlsx(tmp_path / "game.xlsx", Game=[[1, 2], [3, cell]]))


@pytest.mark.parametrize(
    "rows", [[["#REF!", 2], [3, 4]], [[1, "#N/A"], [3, "#N/A"]], [[1, 2], ["#REF!"] * 2, [3, 4]]]
)
def test_error_cells_are_never_taken_for_blanks(tmp_path, rows):
    with pytest.raises(SaddlepointError, match='"#'):
        load(xlsx(tmp_path / "game.xlsx", Game=rows))


def test_a_cut_workbook_is_refused(tmp_path):
    path = xlsx(tmp_path / "game.xlsx", Game=ROWS)
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(SaddlepointError, match="damaged"):
        load(path)


def test_a_workbook_that_aborts_its_reader_is_refused(tmp_path):
    """Two far corners make the reader ask for a grid of 17 billion cells."""
    whole, path = xlsx(tmp_path / "whole.xlsx", Game=[[1], [2]]), tmp_path / "game.xlsx"
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(path, "w") as target:
        for name in source.namelist():
            far = source.read(name).replace(b'r="B4"', b'r="XFD1048576"').replace(b'r="4"', b'r="1048576"')
            target.writestr(name, far)
    with pytest.raises(SaddlepointError, match=r"too large|limit"):
        load(path)


def test_formulas_that_a_program_wrote_without_calculating_are_not_zeros(tmp_path):
    for stored in (0, -1):
        with xlsxwriter.Workbook(path := tmp_path / f"{stored}.xlsx") as book:
            page = book.add_worksheet()
            page.write_column("A1", [1, 2])
            page.write_formula("B1", "=-A1", None, stored)
            page.write("B2", 0)
    assert table_of(load(path)) == [[1, -1], [2, 0]]
    with pytest.raises(SaddlepointError, match=r"line 1.*never calculated"):
        load(tmp_path / "0.xlsx")


def edited(path, rows, merged=(), percentages=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for cell in percentages:
        book.active[cell].number_format = "0%"
    book.save(path / "book.xlsx")
    return path / "book.xlsx"


def test_a_merged_cell_stands_for_each_cell_that_it_covers(tmp_path):
    rows = [["Title"], [None, None, "L", "R"], ["Ann", "U", 1], [None, "D", 2, 3]]
    assert load(edited(tmp_path, rows, ["A1:D1", "A3:A4", "C3:D3"])) == load(",L,R\nU,1,1\nD,2,3")
    rows = [["site", "value", "minimum"], ["A", 100, 0.3], ["B", 1], ["C", 500]]
    assert roster(edited(tmp_path, rows, ["C2:C3"]), 1).coverage["B"] == Fraction(3, 10)
    rows = [["deck", "opponent", "wins", "losses"], ["A", "B", 3, 1], [None, "C", 2, 2]]
    assert len(rank(edited(tmp_path, rows, ["A2:A3"])).entries) == 3


@pytest.mark.parametrize(
    ("rows", "merged"),
    [
        ([[None, "L", None, "R"], ["U", 1, 2, 3, 4], ["D", 5, 6, 7, 8]], ["B1:C1", "D1:E1"]),
        ([[None, "L", "R"], ["U", 1, 2], [None, 3, 4], ["D", 5, 6], [None, 7, 8]], ["A2:A3", "A4:A5"]),
    ],
)
def test_a_move_with_a_cell_for_each_player_is_refused_as_such(tmp_path, rows, merged):
    with pytest.raises(SaddlepointError, match="merged label"):
        load(edited(tmp_path, rows, merged))


def test_a_number_among_cells_that_show_percentages(tmp_path):
    rows = [[0.2, 1 / 3], [50, 0.1]]
    with pytest.raises(SaddlepointError, match='"50" has no % sign'):
        load(edited(tmp_path, rows, percentages=["A1", "B1", "B2"]))
    assert table_of(load(edited(tmp_path, rows, percentages=["A1", "B1", "A2", "B2"]))) == fractions(
        "1/5 1/3; 50 1/10"
    )


@pytest.mark.parametrize("cell", [datetime.date(2026, 6, 4), datetime.time(2, 1), "4-Jun"])
def test_records_that_became_dates(tmp_path, cell):
    chart = [[None, "A", "B", "C"], ["A", "-", cell, "0-3"], ["B", None, "-", "13-2"], ["C", None, None, "-"]]
    log = [["home", "away", "record"], ["A", "B", "0-1"], ["B", "A", cell]]
    for job, rows in ((load, chart), (rank, chart), (rank, log)):
        with pytest.raises(SaddlepointError, match="is a date"):
            job(edited(tmp_path, rows))
