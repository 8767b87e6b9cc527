import datetime
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt
from referee import fractions, table_of

from saddlepoint import SaddlepointError, load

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
        ("=1+1", "no stored result"),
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
