"""Choosing the reader by a file's content."""

from contextlib import suppress
from dataclasses import replace

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, error_context
from saddlepoint.extensive.game import TreeGame
from saddlepoint.formats.datasets.matches import refusing_matches
from saddlepoint.formats.datasets.profiles import profile_doubts, profile_sheet
from saddlepoint.formats.datasets.recognisers import SHEET_READERS, TEXT_READERS
from saddlepoint.formats.datasets.sites import doubting_sites
from saddlepoint.formats.datasets.two_tables import read_stacked_tables
from saddlepoint.formats.efg import read_efg
from saddlepoint.formats.gambit import GAMBIT_START
from saddlepoint.formats.nfg import read_nfg
from saddlepoint.formats.record_reader import Text
from saddlepoint.formats.table.layout import read_sheet
from saddlepoint.formats.table.pairs import read_cell_table, read_text_table
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.formats.table.workbook import is_workbook, read_workbook
from saddlepoint.report.spreadsheet import INNER_GUARDS
from saddlepoint.runtime.files import decode
from saddlepoint.strategic.game import GeneralGame, MatrixGame


def read_game(data: bytes, options: Options) -> MatrixGame | GeneralGame | TreeGame:
    if is_workbook(data):
        sheet = read_workbook(data, options.sheet, with_pairs=options.pairs is not False)
        with error_context(sheet.layout.removesuffix(" of a workbook")):
            return doubting_sites(lambda: _read_sheet(sheet, options), sheet, options)
    text, encoding = decode(data)
    game = read_text(text, options, typed=False)
    if encoding:
        return replace(
            game, reading=replace(game.reading, notes=(*game.reading.notes, f"{encoding} encoding"))
        )
    return game


def read_text(text: str, options: Options, typed: bool) -> MatrixGame | GeneralGame | TreeGame:
    if options.sheet:
        raise InputError(f"this is not a workbook, so it has no sheets. Leave out {wording.option('sheet')}.")
    if gambit := GAMBIT_START.match(text):
        if options.skip:
            raise InputError(
                f"this is one of Gambit's files, not a table. Leave out {wording.option('skip')}."
            )
        text = "\n" * text.count("\n", 0, gambit.start(1)) + text[gambit.start(1) :]
        return read_nfg(text) if gambit[1] == "N" else read_efg(text)

    def read() -> MatrixGame | GeneralGame | TreeGame:
        with refusing_matches(Text(text), options):
            return _read_table(text, options, typed)

    return doubting_sites(read, Text(text), options)


def _read_sheet(sheet: Sheet, options: Options) -> MatrixGame | GeneralGame:
    with refusing_matches(sheet, options):
        return _recognised(sheet, options) or _doubted(read_cell_table(sheet, options), sheet, options)


def _read_table(text: str, options: Options, typed: bool) -> MatrixGame | GeneralGame | TreeGame:
    if not text.startswith((",", INNER_GUARDS)):  # below a blank corner, labels may look like anything
        for reader in TEXT_READERS:
            if game := reader(text, options):
                return game
    if (cells := profile_sheet(text, options)) and (game := _recognised(cells, options)):
        return game
    sheet = None
    with suppress(InputError):  # the text may still be a table of bare pairs
        sheet = read_sheet(text, options.separator, typed)
    if sheet and sheet.separator == "space" and "|" in text and not options.separator:
        # Captions such as `Player 1` can make spaces seem the separator.
        game = read_stacked_tables(read_sheet(text, "bar", typed), options)
        if game:
            return game
    return (sheet and _recognised(sheet, options)) or _doubted(
        read_text_table(text, sheet, options, typed), sheet, options
    )


def _doubted(
    game: MatrixGame | GeneralGame, sheet: Sheet | None, options: Options
) -> MatrixGame | GeneralGame:
    doubts = profile_doubts(sheet, list(map(len, game.moves))) if sheet and not options.labels else []
    return game.read_as(replace(game.reading, warnings=(*game.reading.warnings, *doubts))) if doubts else game


def _recognised(sheet: Sheet, options: Options) -> MatrixGame | GeneralGame | None:
    return next(filter(None, (reader(sheet, options) for reader in SHEET_READERS)), None)
