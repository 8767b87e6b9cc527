"""What calamine does not report of a sheet: what is hidden, which cells have no value, and percentages."""

import io
import re
from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from saddlepoint.core import limits
from saddlepoint.core.text import quoted
from saddlepoint.formats.table.numbers import UNCALCULATED

if TYPE_CHECKING:
    from zipfile import ZipFile

_CELL = re.compile(rb"<(?:\w+:)?c( [^>]*+)(?<!/)>(.*?)</(?:\w+:)?c>", re.S)
_SUSPECT = re.compile(rb"""t=["']e["']|<(?:\w+:)?f[ >/]""")
_VALUE = re.compile(rb"<(?:\w+:)?v>([^<]+)")
_ADDRESS = re.compile(rb"([A-Z]{1,3})(\d{1,7})")
_ROW_OR_COLUMN = re.compile(rb"<(?:\w+:)?(row|col)(?=[\s/>])([^>]*+)")
_ATTRIBUTE = re.compile(rb"""\s(\w++)\s*+=\s*+["']([^"']*+)""")
_PERCENT_FORMAT = re.compile(r"[0#](?:\\? )?%")
_ERROR_TEXT = re.compile(r"#[^\W\d][\w/]*+[!?]|#N/A|Err:\d++")

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


@dataclass
class Marks:
    """Rows and columns count from 0."""

    faults: dict[tuple[int, int], str] = field(default_factory=dict)
    """The text to show for each error or uncalculated formula. calamine gives both as blanks."""
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    percentages: set[tuple[int, int]] = field(default_factory=set)
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)
    """The first and the last cell of each merged range, where calamine does not give them."""


def marks_in(book: "ZipFile | bytes", sheet: str) -> Marks | None:
    """None for a workbook that only calamine can read, such as an xlsb."""
    if isinstance(book, bytes):
        return _in_xls(book, sheet)
    if "xl/workbook.xml" in book.namelist():
        return _in_xlsx(book, sheet)
    return _in_ods(book, sheet) if "content.xml" in book.namelist() else None


def check_size(book: "ZipFile", sheet: str, records: limits.Limit | None) -> None:
    """Count an xlsx sheet's values and rows as it unpacks, since calamine would first hold all of them."""
    values = rows = 0
    with book.open(_part_of(book, sheet)) as stream:
        while chunk := stream.read(2**22):
            values, rows = values + chunk.count(b"</v>"), rows + chunk.count(b"</c></row>")
            limits.CELLS.check(values // 2, f"sheet {quoted(sheet)}")
            if records:
                records.check_rough_count(rows)


def _part_of(book: "ZipFile", sheet: str) -> str:
    root = ElementTree.fromstring(book.read("xl/workbook.xml"))
    links = next(set(tab.attrib.values()) for tab in root.iterfind("{*}sheets/*") if tab.get("name") == sheet)
    parts = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    target = next(part.get("Target", "") for part in parts if part.get("Id") in links - {sheet})
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _in_xlsx(book: "ZipFile", sheet: str) -> Marks:
    # A program that writes formulas without calculating them stores 0, and asks for a full calculation.
    is_stale = re.search(rb"""fullCalcOnLoad=["'](?:1|true)""", book.read("xl/workbook.xml"))
    xml = book.read(_part_of(book, sheet))
    found, line, percent_styles = Marks(), 0, _percent_styles(book)
    for cell in _CELL.finditer(xml) if percent_styles or _SUSPECT.search(xml) else ():
        given = dict(_ATTRIBUTE.findall(cell[1]))
        if address := _ADDRESS.fullmatch(given.get(b"r", b"")):
            column = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(address[1]))) - 1
            place, value = (int(address[2]) - 1, column), b"".join(_VALUE.findall(cell[2]))
            if given.get(b"t") == b"e":
                found.faults[place] = value.decode() or UNCALCULATED
            elif _SUSPECT.search(cell[2]) and (
                is_stale and value == b"0" if value else given.get(b"t") != b"str"
            ):
                found.faults[place] = UNCALCULATED
            elif given.get(b"s") in percent_styles:
                found.percentages.add(place)
    for tag in _ROW_OR_COLUMN.finditer(xml):
        given = dict(_ATTRIBUTE.findall(tag[2]))
        is_flat = re.fullmatch(rb"0+\.?0*", given.get(b"ht", given.get(b"width", b"")))
        is_hidden = is_flat or given.get(b"hidden") in (b"1", b"true")
        if tag[1] == b"row":
            line = int(given.get(b"r", line + 1))
            if is_hidden:
                found.hidden_rows.append(range(line - 1, line))
        elif is_hidden:
            found.hidden_columns.append(range(int(given[b"min"]) - 1, int(given[b"max"])))
    return found


def _percent_styles(book: "ZipFile") -> set[bytes]:
    if "xl/styles.xml" not in book.namelist():
        return set()
    root = ElementTree.fromstring(book.read("xl/styles.xml"))
    custom = (
        one for one in root.iterfind("{*}numFmts/*") if _PERCENT_FORMAT.search(one.get("formatCode", ""))
    )
    formats = {"9", "10", *(one.get("numFmtId") for one in custom)}  # 9 and 10 are the built-in 0% and 0.00%
    return {
        b"%d" % i for i, style in enumerate(root.iterfind("{*}cellXfs/*")) if style.get("numFmtId") in formats
    }


def _in_xls(data: bytes, sheet: str) -> Marks | None:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
        )
        page = book.sheet_by_name(sheet)
    except Exception:  # xlrd is stricter than calamine, and fails with errors of many kinds
        return None
    kinds = {(i, j): kind for i in range(page.nrows) for j, kind in enumerate(page.row_types(i))}
    errors = (cell for cell, kind in kinds.items() if kind == xlrd.XL_CELL_ERROR)
    formats = {key for key, one in book.format_map.items() if _PERCENT_FORMAT.search(one.format_str or "")}
    return Marks(
        {cell: xlrd.error_text_from_code.get(page.cell_value(*cell), "") for cell in errors},
        [range(i, i + 1) for i, row in page.rowinfo_map.items() if row.hidden or not row.height],
        [range(j, j + 1) for j, column in page.colinfo_map.items() if column.hidden or not column.width],
        {cell for cell in kinds if book.xf_list[page.cell_xf_index(*cell)].format_key in formats},
    )


def _in_ods(book: "ZipFile", sheet: str) -> Marks:
    found, is_wanted = Marks(), False
    rows = columns = range(0)
    with book.open("content.xml") as stream:
        for event, part in ElementTree.iterparse(stream, ("start", "end")):
            if part.tag == f"{_TABLE}table":
                if is_wanted and event == "end":
                    break
                is_wanted = event == "start" and part.get(f"{_TABLE}name") == sheet
            elif event == "end" and part.tag in (f"{_TABLE}table-row", f"{_TABLE}table-column"):
                is_hidden = part.get(f"{_TABLE}visibility") in ("collapse", "filter")
                if is_wanted and part.tag.endswith("row"):
                    rows = _span_after(rows, part, "rows")
                    found.hidden_rows += [rows] * is_hidden
                    _add_ods_cells(part, rows, found)
                elif is_wanted:
                    columns = _span_after(columns, part, "columns")
                    found.hidden_columns += [columns] * is_hidden
                part.clear()
    return found


def _span_after(before: range, part: ElementTree.Element, side: str) -> range:
    """In ods, one element stands for a run of equal rows, columns or cells."""
    return range(before.stop, before.stop + int(part.get(f"{_TABLE}number-{side}-repeated", 1)))


def _add_ods_cells(row: ElementTree.Element, rows: range, found: Marks) -> None:
    columns = range(0)
    for cell in row:
        columns = _span_after(columns, cell, "columns")
        height, width = (int(cell.get(f"{_TABLE}number-{side}-spanned", 1)) for side in ("rows", "columns"))
        if height * width > 1:
            found.merged.append(((rows[0], columns[0]), (rows[0] + height - 1, columns[0] + width - 1)))
        if (fault := _ods_fault(cell)) or cell.get(f"{_OFFICE}value-type") == "percentage":
            limits.CELLS.check(len(found.faults) + len(rows) * len(columns), "the sheet")
            found.percentages.update(product(rows, columns))
            found.faults.update((place, fault) for place in product(rows, columns) if fault)


def _ods_fault(cell: ElementTree.Element) -> str:
    kinds = [kind for name, kind in cell.items() if name.endswith("}value-type")]
    if "error" not in kinds and cell.get(f"{_TABLE}formula") is None:
        return ""
    paragraph = cell.find("{*}p")
    text = cell.get(f"{_OFFICE}string-value", "") if paragraph is None else "".join(paragraph.itertext())
    # An error may also be stored as the number 0, so that only its text shows it.
    if "error" in kinds or _ERROR_TEXT.fullmatch(text):
        return text or "#ERROR!"
    return UNCALCULATED if not kinds and paragraph is None else ""
