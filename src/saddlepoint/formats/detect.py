"""Choosing the reader by a file's content, and the writer by its extension."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from saddlepoint.formats.files import decode
from saddlepoint.formats.nfg import read_nfg, write_nfg
from saddlepoint.formats.spreadsheet import write_csv
from saddlepoint.formats.table.layout import read_sheet
from saddlepoint.formats.table.reader import read_table
from saddlepoint.formats.table.sheet import Options
from saddlepoint.formats.table.workbook import is_workbook, read_workbook
from saddlepoint.model.errors import InputError, SaddlepointError
from saddlepoint.model.matrix import GeneralGame, MatrixGame
from saddlepoint.model.text import printable


def read_game(data: bytes, options: Options) -> MatrixGame | GeneralGame:
    if is_workbook(data):
        sheet = read_workbook(data, options.sheet)
        try:
            return read_table(sheet, options)
        except SaddlepointError as error:
            raise error.within(sheet.layout.removesuffix(" of a workbook")) from None
    text, encoding = decode(data)
    game = read_text(text, options, typed=False)
    if encoding:
        return replace(
            game, reading=replace(game.reading, notes=(*game.reading.notes, f"{encoding} encoding"))
        )
    return game


def read_text(text: str, options: Options, typed: bool) -> MatrixGame | GeneralGame:
    if options.sheet:
        raise InputError("this is not a workbook, so it has no sheets. Leave out --sheet.")
    if re.match(r'\s*+NFG\s++\d++\s++\w\s*+"', text):
        return read_nfg(text)
    return read_table(read_sheet(text, options.separator, typed), options)


def write_game(game: MatrixGame | GeneralGame, path: Path) -> Iterator[str]:
    writers = {".csv": write_csv, ".nfg": write_nfg}
    if path.suffix.lower() not in writers:
        raise InputError("the extension says which format to write. Use .csv or .nfg.", printable(str(path)))
    return writers[path.suffix.lower()](game)
