"""Hidden rows and columns, and error cells, in each kind of workbook."""

import zipfile

import openpyxl
import pytest
import xlrd
import xlwt

from saddlepoint import SaddlepointError, load, rank, roster
from saddlepoint.formats.table.options import Options

pytestmark = pytest.mark.usefixtures("_command_wording")

ERROR = "#DIV/0!"
LABELLED = [[None, "L", "M", "R"], ["Gate", 1, 0, 7], ["Tower", 0, 1, 3], ["Wall", 2, -1, 5]]


def xlsx(path, cells, rows, columns):
    book = openpyxl.Workbook()
    book.active.row_dimensions[2].hidden = True
    page = book.create_sheet("Game")
    for row in cells:
        page.append(row)
    for i in rows:
        page.row_dimensions[i + 1].hidden = True
    for j in columns:
        page.column_dimensions[openpyxl.utils.get_column_letter(j + 1)].hidden = True
    book.save(path)


def xls(path, cells, rows, columns):
    book = xlwt.Workbook()
    book.add_sheet("Sheet").row(1).hidden = True
    page = book.add_sheet("Game")
    for i, row in enumerate(cells):
        for j, cell in enumerate(row):
            page.row(i).set_cell_error(j, cell) if cell == ERROR else page.write(i, j, cell)
    for line in [*map(page.row, rows), *map(page.col, columns)]:
        line.hidden = True
    book.save(path)


def ods_cell(cell):
    if cell == ERROR:
        marks = 'table:formula="of:=1/0" office:value-type="string" office:string-value=""'
        return (
            f'<table:table-cell {marks} calcext:value-type="error"><text:p>{cell}</text:p></table:table-cell>'
        )
    if isinstance(cell, str):
        return f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
    value = "" if cell is None else f'office:value-type="float" office:value="{cell}"'
    return f"<table:table-cell {value}/>"


def ods(path, cells, rows, columns):
    hidden = ["", 'table:visibility="collapse"']
    table = [f"<table:table-column {hidden[j in columns]}/>" for j in range(40)]
    for i, row in enumerate(cells):
        table += [f"<table:table-row {hidden[i in rows]}>", *map(ods_cell, row), "</table:table-row>"]
    raw_ods(path, "".join(table))


def raw_ods(path, table):
    kinds = ("office", "table", "text")
    spaces = " ".join(f'xmlns:{kind}="urn:oasis:names:tc:opendocument:xmlns:{kind}:1.0"' for kind in kinds)
    blank = '<table:table-row table:visibility="collapse"><table:table-cell/></table:table-row>'
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f'<office:document-content {spaces} xmlns:calcext="urn:calcext"><office:body><office:spreadsheet>'
            f'<table:table table:name="Sheet">{blank * 2}</table:table>'
            f'<table:table table:name="Game">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


@pytest.fixture(params=[xlsx, xls, ods])
def workbook(request, tmp_path):
    def write(cells, rows=(), columns=()):
        request.param(path := tmp_path / f"game.{request.param.__name__}", cells, rows, columns)
        return path

    return write


def test_hidden_moves_are_asked_about(workbook):
    path = workbook([[], *([None] * 25 + row for row in LABELLED)], rows=[3], columns=[26, 28])
    with pytest.raises(
        SaddlepointError, match=r'"Game": row 4, column AA and column AC are hidden.*--hidden use'
    ):
        load(path)
    assert load(path, hidden="use").moves == load(LABELLED).moves
    assert load(path, hidden="skip") == load(",M\nGate,0\nWall,-1") == load(path, skip=["Tower", "L", "R"])


def test_hidden_matches_and_sites_are_asked_about(workbook):
    path = workbook([["winner", "loser"], ["Ash", "Elm"], ["Elm", "Fir"], ["Ash", "Elm"]], rows=[2])
    with pytest.raises(SaddlepointError, match="row 3 is hidden"):
        rank(path)
    assert [len(rank(path, hidden=choice).entries) for choice in ("use", "skip")] == [3, 2]
    path = workbook([["site", "value"], ["Dock", 1], ["Gate", 2], ["Yard", 3]], rows=[1])
    assert list(roster(path, 1, hidden="skip").coverage) == ["Gate", "Yard"]


def test_hidden_lines_that_hold_no_move_pass_in_silence(workbook):
    path = workbook([["Title"], [], *LABELLED, [None]], rows=[0, 1, 6], columns=[4, 30])
    assert load(path).moves == load(LABELLED).moves


@pytest.mark.parametrize(
    ("cells", "line"),
    [
        ([[ERROR, ERROR], [1, 2], [4, 3]], 1),
        ([[1, 2], [ERROR, ERROR], [4, 3]], 2),
        ([[1, 2], [4, 3], [ERROR, ERROR]], 3),
        ([[ERROR, 1], [ERROR, 2]], 1),
        ([[1, ERROR], [2, ERROR]], 1),
        ([[ERROR], [1], [2]], 1),
        ([["A", ERROR, ERROR], ["B", 1, 2]], 1),
        ([LABELLED[0], ["A", *[ERROR] * 3], *LABELLED[1:]], 2),
        ([LABELLED[0], [ERROR] * 4, *LABELLED[1:]], 2),
        ([*LABELLED, [ERROR] * 4], 5),
    ],
)
def test_an_error_among_the_payoffs_is_named_with_its_place(workbook, cells, line):
    with pytest.raises(SaddlepointError, match=f'sheet "Game", line {line}[:,] .*"#DIV/0!"'):
        load(workbook(cells))


@pytest.mark.parametrize("text", ["1,2\n#DIV/0!,#DIV/0!\n4,3\n", "1 2\n#N/A #N/A\n4 3\n", "1\n#REF!\n4\n"])
def test_a_row_of_errors_saved_as_text_is_no_comment(text):
    with pytest.raises(SaddlepointError, match=r"line 2.*#"):
        load(text)


def test_a_row_of_errors_can_be_skipped(workbook):
    assert load(workbook([*LABELLED, ["Odd", *[ERROR] * 3]]), skip="Odd").moves == load(LABELLED).moves


def test_runs_of_rows_in_ods_and_rows_that_a_filter_hides(tmp_path):
    row = '<table:table-row table:number-rows-repeated="{}" table:visibility="{}">{}</table:table-row>'.format
    rows = row(2, "visible", ods_cell(1)) + row(2, "filter", ods_cell(5))
    raw_ods(tmp_path / "game.ods", rows + row(1_000_000, "collapse", ods_cell(None)))
    assert load(tmp_path / "game.ods", hidden="skip") == load([[1], [1]])


@pytest.mark.parametrize(
    ("inside", "message"),
    [
        ('office:value-type="float" office:value="0"><text:p>#N/A</text:p>', "#N/A"),
        ('calcext:value-type="error"><text:p>Err:502</text:p>', "#ERROR!"),
        (">", "never calculated"),
    ],
)
def test_other_faulty_formulas_in_ods(tmp_path, inside, message):
    cell = f'<table:table-cell table:formula="of:=X()" {inside}</table:table-cell>'
    rows = (f"<table:table-row>{ods_cell(1)}{last}</table:table-row>" for last in (ods_cell(2), cell))
    raw_ods(tmp_path / "game.ods", "".join(rows))
    with pytest.raises(SaddlepointError, match=f"line 2.*{message}"):
        load(tmp_path / "game.ods")


def test_an_xls_that_cannot_be_checked_is_asked_about(tmp_path, monkeypatch):
    from saddlepoint.formats.table.workbook import _read

    def refuse(**_):
        raise xlrd.XLRDError("unsupported")

    xls(tmp_path / "game.xls", LABELLED, (), ())
    monkeypatch.setattr(xlrd, "open_workbook", refuse)
    data = (tmp_path / "game.xls").read_bytes()
    with pytest.raises(SaddlepointError, match="cannot be checked"):
        _read(data, Options(), True)
    assert len(_read(data, Options(hidden="use"), True).rows) == 4
