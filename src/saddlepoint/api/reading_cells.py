"""Reading tables whose cells hold formulas, or the payoffs of three or more players."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, error_context
from saddlepoint.formats.grids.captions import check_cells_apart
from saddlepoint.formats.grids.layers import read_layers
from saddlepoint.formats.grids.letters import with_numbers
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.formula_cells import AnyLetters, Letters
from saddlepoint.formats.table.latex import is_latex
from saddlepoint.formats.table.layered_text import layered_table
from saddlepoint.formats.table.masks import table_with_formulas
from saddlepoint.formats.table.numbers import NEEDS_VALUE
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.source import open_table
from saddlepoint.strategic.game import TableGame, joined

_MOST_SEARCHED = 100_000  # characters of a faulty table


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
    size = len(source) if isinstance(source, str) else sum(len(row.text) for row in table.rows)
    if size > _MOST_SEARCHED or (len(table.all_rows) < 2 and fault.cause.startswith("there are no numbers")):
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
    if NEEDS_VALUE in fault.cause:
        fix = f"To give it a value, {wording.choose('set')}."
        raise InputError(fault.cause.replace(NEEDS_VALUE, fix), fault.place) from None


def read_layered(source: object, options: Options, letters: Letters | None = None) -> TableGame | None:
    """None unless the cells pay three or more players."""
    letters = letters or Letters(options)
    if isinstance(source, str):
        if is_latex(source):
            return None
        if not (table := layered_table(source, options, letters)):
            check_cells_apart(source)
    else:
        table = source if isinstance(source, Table | None) else open_table(source, options)
    return read_layers(table, letters) if table else None
