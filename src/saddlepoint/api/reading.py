"""Choosing how to read a game, from what its source holds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import numbered
from saddlepoint.formats.arrays import read_array
from saddlepoint.formats.efg import read_efg
from saddlepoint.formats.gambit import GAMBIT_START
from saddlepoint.formats.grids.ambiguities import check_diagonal, check_profiles
from saddlepoint.formats.grids.charts import read_chart_game
from saddlepoint.formats.grids.frame import INDEX
from saddlepoint.formats.grids.many_players import find_many_columns
from saddlepoint.formats.grids.profile_columns import find_columns
from saddlepoint.formats.grids.profiles import read_many_profiles, read_profiles
from saddlepoint.formats.grids.reader import read_grid
from saddlepoint.formats.grids.summaries import without_summaries
from saddlepoint.formats.grids.two_tables import check_rows_of_pairs, read_two_tables, without_size_line
from saddlepoint.formats.nfg import read_nfg
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.records import WIDEST_RECORD
from saddlepoint.formats.table.source import decoded, open_table
from saddlepoint.formats.text import TEXT_START, refuse_missing_start
from saddlepoint.rankings.reading.recognition import refuse_matches
from saddlepoint.rosters.reading.columns import refuse_sites
from saddlepoint.rules.graph import TreeGame
from saddlepoint.strategic.game import TableGame

_SAMPLE_ROWS, _WIDEST_LIST = 200, 30


class OtherRecords(InputError):
    """The table is for another command."""


def read_game(source: bytes | str, options: Options) -> TableGame | TreeGame:
    content, notes = decoded(source, options)
    if isinstance(content, str) and (gambit := GAMBIT_START.match(text := content.lstrip("\ufeff"))):
        _refuse_options(options, "one of Gambit's files", "skip", "columns", "set")
        text = "\n" * text.count("\n", 0, gambit.start(1)) + text[gambit.start(1) :]
        return (read_nfg if gambit[1] == "N" else read_efg)(text.replace("\r\n", "\n").replace("\r", "\n"))
    if isinstance(content, str) and TEXT_START.match(content):
        from saddlepoint.formats.text.reader import read_text  # a table need not wait for this

        _refuse_options(options, "a game in plain text", "skip", "columns", "separator", "decimal", "labels")
        return read_text(content, options.set)
    if isinstance(content, str) and not options.labels:
        refuse_missing_start(content)
    return _read_cells(content, options, notes)


def _read_cells(source: object, options: Options, notes: Sequence[str] = ()) -> TableGame:
    """A table of plain numbers need not wait for the readers of formulas."""

    def read(table: Table) -> TableGame:
        table.notes += notes
        return game_of(table)

    if options.set:
        from saddlepoint.api.reading_cells import read_with_letters

        return read_with_letters(source, options, read)
    table = None
    try:
        return read(table := open_table(source, options))
    except OtherRecords:
        raise
    except InputError as fault:
        from saddlepoint.api.reading_cells import check_letters, read_layered

        if game := read_layered(source if isinstance(source, str) else table, options):
            return game
        if table:
            check_letters(source, table, fault, read)
        raise


def _refuse_options(options: Options, what: str, *names: str) -> None:
    if given := next((name for name in names if getattr(options, name)), None):
        raise InputError(f"this is {what}, not a table. Leave out {wording.option(given)}.")


def read_table_game(source: object, options: Options) -> TableGame:
    """From a Python object that has labels."""
    return _read_frame(source, options) if hasattr(source, "iloc") else _read_cells(source, options)


def game_of(table: Table) -> TableGame:
    if many := read_many_profiles(table):
        return many
    if table.options.columns:
        skip = (*table.options.skip, *(title for _, title in table.options.columns))
        return read_profiles(table) or read_grid(replace(table, options=replace(table.options, skip=skip)))
    try:
        if chart := read_chart_game(table):
            return chart
        _refuse_records(table, is_unreadable=False)
        table = without_size_line(table)
        game = read_profiles(table) or read_two_tables(table) or read_grid(table)
    except InputError:
        _refuse_records(table, is_unreadable=True)
        raise
    if table.may_be_two_tables and not table.options.pairs and len(game.moves[0]) == 2:
        check_rows_of_pairs(
            game, table.options.pairs is None, "write A = before the first and B = before the second"
        )
    return game


def _refuse_records(table: Table, is_unreadable: bool) -> None:
    """Send match results and sites to their own commands. The signs may be weaker once a game has failed."""
    sample = replace(table, rows=table.rows[:_SAMPLE_ROWS])
    is_grid = not is_unreadable and any(len(row.cells) > WIDEST_RECORD for row in sample.rows)
    if not (is_grid or table.options.labels or table.is_marked or table.move_columns):
        try:
            refuse_matches(sample, is_unreadable)
            refuse_sites(sample)
        except InputError as error:
            raise OtherRecords(error.cause, error.place) from None


def _read_frame(frame: Any, options: Options) -> TableGame:
    """A frame of numbers alone need not become text. Its labels stay the objects that they are."""
    if frame.ndim == 2 and frame.shape[1] > 1 and INDEX.fullmatch(str(frame.columns[0])):
        frame = frame.set_index(frame.columns[0]).rename_axis(None)
    first_row = frame.iloc[0].tolist() if frame.ndim == 2 and len(frame) else [""]
    is_numeric = not any(isinstance(cell, str) for cell in first_row) and not frame.isna().to_numpy().any()
    is_plain = is_numeric and replace(options, pairs=False, labels=None) == Options()
    if is_plain and options.labels == "both":
        return read_array(frame)
    if is_plain and not options.labels and 0 < frame.shape[1] <= _WIDEST_LIST:
        if find_many_columns(start := open_table(frame.iloc[:_SAMPLE_ROWS], options)):
            return _read_cells(frame, options)
        _refuse_records(start, is_unreadable=False)
        is_plain = not find_columns(start)
    if is_plain and not options.labels:
        check_diagonal(game := read_array(frame))
        check_profiles(game, str(frame.index.name or ""))
        return without_summaries(game)
    game = _read_cells(frame, options)
    if len(game.moves) > 2 or "one line for each pair of moves" in game.reading.notes:
        return game
    labels = {str(label).strip(): label for axis in frame.axes for label in axis}
    known = [
        side
        if not labels.keys() >= set(side) or side == numbered(len(side))
        else tuple(labels[str(move)] for move in side)
        for side in game.moves
    ]
    return replace(game, moves=(known[0], known[1]))
