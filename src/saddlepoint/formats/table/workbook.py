"""Spreadsheet workbooks. A damaged one can abort its reader, so that runs in a worker process."""

import io
from collections.abc import Sequence

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError, WorkerError
from saddlepoint.core.numbers import float_ratio
from saddlepoint.core.text import listed, printable, quoted, shortened
from saddlepoint.formats.table.numerals import halves, is_bare_pair, is_placeholder
from saddlepoint.formats.table.sheet import Sheet
from saddlepoint.formats.table.unseen import Unseen, unseen_in
from saddlepoint.runtime.heartbeat import Timeout
from saddlepoint.runtime.worker import Worker

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def is_workbook(data: bytes) -> bool:
    return data.startswith(_SIGNATURES)


def read_workbook(data: bytes, wanted: str | None, with_pairs: bool, with_words: bool = False) -> Sheet:
    """Unless one is wanted, the first sheet with a payoff, or `with_words` with two rows and two columns."""
    with Worker(memory=limits.WORKBOOK_MEMORY.value) as worker:
        try:
            return worker.run(
                _read, data, wanted, with_pairs, with_words, seconds=limits.WORKBOOK_SECONDS.value
            )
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


def _read(data: bytes, wanted: str | None, with_pairs: bool = False, with_words: bool = False) -> Sheet:
    import zipfile

    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    if archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        limits.FILE_BYTES.check(unpacked, "unpacked, the workbook")
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    names = [tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible]
    for name in [_named(wanted, [tab.name for tab in tabs])] if wanted else names:
        page = book.get_sheet_by_name(name)
        limits.CELLS.check((page.height - 1) * (page.width - 1), f"sheet {quoted(name)}")
        rows = page.to_python()
        if with_words and min(page.height, page.width) > 1:
            break
        if wanted or any(_is_number(cell) or (with_pairs and _is_pair(cell)) for row in rows for cell in row):
            break
    else:
        name = next((name for name in names if book.get_sheet_by_name(name).height), "")
        if not name:
            raise InputError("there is no table here: the workbook is empty.")
        page = book.get_sheet_by_name(name)
        rows = page.to_python()
    sheet = Sheet(f"sheet {quoted(name)} of a workbook", "cells")
    if not wanted and (others := [quoted(other) for other in names if other != name]):
        sheet.notes.append(f"to read the sheet named {listed(others, 5, 'or')}, {wording.choose('sheet')}")
    top, left = page.start or (0, 0)
    texts = {i: [""] * left + [_text(cell, sheet) for cell in row] for i, row in enumerate(rows, top)}
    if (unseen := unseen_in(archive or data, name)) is None:
        unseen = Unseen()
        sheet.warnings.append(
            "This workbook could not be checked for hidden rows and columns, which count as moves, "
            "or for cells with errors, which count as blank. Save it as xlsx."
        )
    for (i, j), fault in unseen.faults.items():
        cells = texts.setdefault(i, [])
        cells += [""] * (j + 1 - len(cells))
        cells[j] = fault if is_placeholder(fault) else "#ERROR!"  # `Err:502` could pass for a label
    sheet.hidden_lines = {i + 1 for i in _within(unseen.rows, max(texts, default=0) + 1)}
    sheet.hidden_columns = _within(unseen.columns, max(map(len, texts.values()), default=0))
    for i in sorted(texts):
        sheet.add(i + 1, texts.pop(i))
    return sheet


def _within(spans: Sequence[range], end: int) -> set[int]:
    return {i for span in spans for i in range(span.start, min(span.stop, end))}


def _named(wanted: str, names: Sequence[str]) -> str:
    """The sheet with this name, in any case, or with this number."""
    choices = {str(i): name for i, name in enumerate(names, 1)} | {name.casefold(): name for name in names}
    if wanted.casefold() not in choices:
        known = listed([quoted(name) for name in names], last="or")
        raise InputError(f"there is no sheet {quoted(wanted)}. Choose {known}.")
    return choices[wanted.casefold()]


def _is_number(cell: object) -> bool:
    return isinstance(cell, int | float) and not isinstance(cell, bool)


def _is_pair(cell: object) -> bool:
    return isinstance(cell, str) and bool(halves(cell.strip()) or is_bare_pair(cell.strip()))


def _text(cell: object, sheet: Sheet) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = repr(cell).removesuffix(".0")
    if text not in sheet.stored and (
        ratio := (int(cell), 1) if text.lstrip("-").isdecimal() else float_ratio(cell)
    ):
        sheet.stored[text] = ratio
    return text
