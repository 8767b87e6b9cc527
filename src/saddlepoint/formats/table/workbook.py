"""Spreadsheet workbooks. A damaged one can abort its reader, so that runs in a worker process."""

import io
from collections.abc import Sequence
from decimal import Decimal
from string import ascii_uppercase

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError, WorkerError
from saddlepoint.core.numbers import float_ratio
from saddlepoint.core.text import listed, printable, quoted, shortened
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.numerals import is_payoff, is_placeholder, is_win_loss
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.workbook_marks import Marks, check_size, marks_in
from saddlepoint.runtime.heartbeat import Timeout
from saddlepoint.runtime.worker import Worker

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def is_workbook(data: bytes) -> bool:
    return data.startswith(_SIGNATURES)


def workbook_table(data: bytes, options: Options, records: limits.Limit | None) -> Table:
    """Unless a sheet is named, the first visible one with two rows and two columns, or with a payoff."""
    with Worker(memory=limits.WORKBOOK_MEMORY.value) as worker:
        try:
            return worker.run(_read, data, options, records, seconds=limits.WORKBOOK_SECONDS.value)
        except Timeout:
            raise limits.WORKBOOK_SECONDS.passed(
                "reading the workbook", fix="Save the sheet as CSV."
            ) from None
        except WorkerError as error:
            detail = printable(shortened(error.cause.rstrip("."), 120))
            raise InputError(
                f"the workbook is damaged, locked or too large for its reader ({detail}). "
                "Save it again, or save the sheet as CSV."
            ) from None


def _read(data: bytes, options: Options, records: limits.Limit | None) -> Table:
    import zipfile

    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    if archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        limits.FILE_BYTES.check(unpacked, "unpacked, the workbook")
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    names = [tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible]
    names = [_named(options.sheet, [tab.name for tab in tabs])] if options.sheet else names

    filled = []

    def holds_table(name: str) -> bool:
        if archive and "xl/workbook.xml" in archive.namelist():
            check_size(archive, name, records)
        page = book.get_sheet_by_name(name, load_merged_cells=False)
        limits.CELLS.check((page.height - 1) * (page.width - 1), f"sheet {quoted(name)}")
        filled.extend([name] * bool(page.height))
        if records:
            return min(page.height, page.width) > 1
        rows = page.iter_rows() if page.height else ()
        return any(is_payoff(text) or is_win_loss(text) for row in rows for text in map(str, row))

    if not (name := next(filter(holds_table, names), "") or "".join(filled[:1])):
        raise InputError("there is no table here: the workbook is empty.")
    is_ods = bool(archive and "content.xml" in archive.namelist())  # whose merged cells calamine cannot list
    page = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
    table = Table(f"sheet {quoted(name)} of a workbook", options, unit=f"sheet {quoted(name)}, line")
    if others := [quoted(other) for other in names if other != name]:
        table.notes.append(f"to read the sheet named {listed(others, 5, 'or')}, {wording.choose('sheet')}")
    if not (marks := marks_in(archive or data, name)) and options.hidden != "use":
        fix = f"Save it as xlsx, or {wording.use('hidden', 'use')} to read all of it."
        raise InputError(f"this workbook cannot be checked for hidden rows or for errors. {fix}")
    marks, (top, left) = marks or Marks(), page.start or (0, 0)
    texts = {
        i: [""] * left + [_text(cell, (i, j) in marks.percentages, table) for j, cell in enumerate(row, left)]
        for i, row in enumerate(page.to_python(), top)
    }
    for (i, j), fault in marks.faults.items():
        # Otherwise `Err:502` would pass for a label.
        _put(texts.setdefault(i, []), j, fault if is_placeholder(fault) else "#ERROR!")
    _fill_merged(texts, marks.merged if is_ods else page.merged_cell_ranges, table)
    _settle_hidden(texts, marks, table)
    return table.filled((i + 1, texts.pop(i)) for i in sorted(texts))


def _put(cells: list[str], column: int, text: str) -> None:
    cells += [""] * (column + 1 - len(cells))
    cells[column] = text


def _fill_merged(
    texts: dict[int, list[str]], merged: Sequence[tuple[tuple[int, int], tuple[int, int]]], table: Table
) -> None:
    """A merged cell stands in each row that it covers. Only a number beside others also fills its columns."""
    for (top, left), (bottom, right) in merged:
        if text := "".join(texts.get(top, [])[left : left + 1]):
            is_number = is_payoff(text) and sum(map(bool, texts[top])) > 1
            for i in (i for i in range(top, min(bottom, top + len(texts)) + 1) if any(texts.get(i, ()))):
                table.merged_lines.add(i + 1)
                for j in range(left, min(right, len(texts[top])) + 1 if is_number else left + 1):
                    _put(texts[i], j, text)
            table.notes += ["merged cells fill all that they cover"] * (is_number or bottom > top)


def _settle_hidden(texts: dict[int, list[str]], marks: Marks, table: Table) -> None:
    """A hidden title changes nothing, and neither does a row or column that the user skips."""
    height, width = max(texts) + 1, max(map(len, texts.values()))
    skipped = table.options.skipped

    def matters(cells: list[str]) -> bool:
        filled = list(filter(None, cells))
        return (len(filled) > 1 or any(map(is_payoff, filled))) and filled[0].casefold() not in skipped

    rows = [i for span in marks.hidden_rows for i in range(span.start, min(span.stop, height))]
    columns = [j for span in marks.hidden_columns for j in range(span.start, min(span.stop, width))]
    rows = [i for i in rows if matters(texts.get(i, []))]
    columns = [j for j in columns if matters(["".join(cells[j : j + 1]) for cells in texts.values()])]
    if not (names := [*(f"row {i + 1}" for i in rows), *(f"column {_letters(j)}" for j in columns)]):
        return
    if not table.options.hidden:
        fix = (
            f"To read that, {wording.use('hidden', 'use')}. To leave it out, {wording.use('hidden', 'skip')}."
        )
        cause = f"{listed(names, 6)} {'is' if len(names) == 1 else 'are'} hidden. {fix}"
        raise InputError(cause, table.unit.removesuffix(", line"))
    table.notes.append(
        f"the hidden {listed(names, 6)} {'used' if table.options.hidden == 'use' else 'left out'}"
    )
    if table.options.hidden == "skip":
        for i in rows:
            texts.pop(i, None)
        for cells in texts.values():
            cells[:] = [cell for j, cell in enumerate(cells) if j not in columns]


def _letters(column: int) -> str:
    """A spreadsheet's name for the column: A for 0, and AA for 26."""
    return (_letters(column // 26 - 1) if column >= 26 else "") + ascii_uppercase[column % 26]


def _named(wanted: str, names: Sequence[str]) -> str:
    """The sheet with this name, in any case, or with this number."""
    choices = {str(i): name for i, name in enumerate(names, 1)} | {name.casefold(): name for name in names}
    if wanted.casefold() not in choices:
        known = listed([quoted(name) for name in names], last="or")
        raise InputError(f"there is no sheet {quoted(wanted)}. Choose {known}.")
    return choices[wanted.casefold()]


def _text(cell: object, is_percentage: bool, table: Table) -> str:
    if not isinstance(cell, int | float) or isinstance(cell, bool):
        return str(cell)
    text = f"{Decimal(repr(cell)).scaleb(2):f}%" if is_percentage else repr(cell).removesuffix(".0")
    if text not in table.stored and (
        ratio := (int(cell), 1) if text.lstrip("-").isdecimal() else float_ratio(float(cell))
    ):
        table.stored[text] = ratio
    return text
