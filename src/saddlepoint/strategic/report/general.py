"""A table with a payoff for each player, as text."""

import math
from itertools import islice, product

from saddlepoint.core.text import counted, listed
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Section, Table
from saddlepoint.report.solution import how_read, payoff_text
from saddlepoint.strategic.game import GeneralGame
from saddlepoint.strategic.report.text import corner_rows

_SIDE_SHOWN, _CORNER_SHOWN, _CELLS_SHOWN = 8, 4, 16


def describe_general(game: GeneralGame) -> list[Block]:
    kind, names = "costs" if game.minimise else "payoffs", list(map(label, game.players))
    words = ("row", "column") if len(names) == 2 else ("move",) * len(names)
    sizes = (
        f"{counted(len(moves), word)} for {name}"
        for moves, word, name in zip(game.moves, words, names, strict=True)
    )
    heading = f"The table has {', '.join(sizes)}, and holds the {kind} to {listed(names)}:"
    table = Table(pair_rows(game)) if len(names) == 2 else _cell_list(game, kind)
    return [Section([*how_read(game.reading), heading, table])]


def pair_rows(game: GeneralGame) -> list[list[str]]:
    """A two-player table, or its top left corner."""
    height, width = (len(side) if len(side) <= _SIDE_SHOWN else _CORNER_SHOWN for side in game.moves)
    return corner_rows(game, height, width, lambda cell: _cell_text(game, cell))


def _cell_list(game: GeneralGame, kind: str) -> Table:
    shape = game.tables[0].shape
    rows = [
        [*(label(moves[move]) for moves, move in zip(game.moves, cell, strict=True)), _cell_text(game, cell)]
        for cell in islice(product(*map(range, shape)), _CELLS_SHOWN)
    ]
    rest = math.prod(shape) - len(rows)
    notes = [f"and {counted(rest, 'more cell')}."] * (rest > 0)
    return Table([[*map(label, game.players), kind.capitalize()], *rows], "<" * len(shape), notes=notes)


def _cell_text(game: GeneralGame, cell: tuple[int, ...]) -> str:
    return f"({', '.join(payoff_text(game.stated(table[cell])) for table in game.tables)})"
