"""Reading tables whose cells hold formulas, or the payoffs of three or more players."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from saddlepoint.core.errors import InputError, error_context
from saddlepoint.formats.grids.layers import read_layers
from saddlepoint.formats.grids.letters import with_numbers
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.formula_cells import AnyLetters, Letters
from saddlepoint.formats.table.layered_text import layered_table
from saddlepoint.formats.table.masks import table_with_formulas
from saddlepoint.formats.table.numbers import NEEDS_VALUE
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.source import open_table
from saddlepoint.strategic.game import TableGame, joined

_MOST_SEARCHED = 50_000  # cells of a faulty table


def read_with_letters(source: object, options: Options, read: Callable[[Table], TableGame]) -> TableGame:
    letters = Letters(options)
    try:
        game = read(with_numbers(table_with_formulas(source, options, letters), letters))
    except InputError:
        if not (layered := read_layered(source, options, letters)):
            raise
        game = layered
    return with_settings(game, letters)


def read_two_with_letters(
    sources: Sequence[object], options: Options, read: Callable[[Table], TableGame]
) -> TableGame:
    """A table for each player. A letter need only be in one of them."""
    letters, games = Letters(options), []
    for whose, source in zip(("first", "second"), sources, strict=True):
        with error_context(f"the {whose} player's table"):
            games.append(read(with_numbers(open_table(source, options), letters)))
    return with_settings(joined(*games), letters)


def with_settings(game: TableGame, letters: Letters) -> TableGame:
    return replace(game, reading=replace(game.reading, notes=(*game.reading.notes, *letters.finished())))


def check_letters(
    source: object, table: Table, fault: InputError, read: Callable[[Table], TableGame]
) -> None:
    """Raise if letters without values are the true cause of this fault."""
    options, letters = table.options, Letters(table.options)
    if sum(len(row.cells) for row in table.rows) > _MOST_SEARCHED:
        return
    if isinstance(source, str):
        with suppress(InputError):
            table = table_with_formulas(source, options, letters)
    if NEEDS_VALUE not in fault.cause:
        try:
            if min(map(len, read(with_numbers(table, AnyLetters(options))).moves)) < 2:
                return
        except InputError:
            return
    with_numbers(table, letters)


def read_layered(source: object, options: Options, letters: Letters | None = None) -> TableGame | None:
    """None unless the cells pay three or more players."""
    letters = letters or Letters(options)
    if isinstance(source, str):
        table = layered_table(source, options, letters)
    else:
        table = source if isinstance(source, Table | None) else open_table(source, options)
    return read_layers(table, letters) if table else None
