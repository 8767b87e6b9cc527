"""Two tables, one under the other, with the payoffs of each player."""

import re
from dataclasses import replace
from itertools import pairwise

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.formats.grids.reader import read_grid
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.numerals import is_number, is_payoff, is_placeholder, letter_in
from saddlepoint.formats.table.records import side_of
from saddlepoint.strategic.game import TableGame, joined

_WHOSE = re.compile(
    r"player|firm|pay-?off|utilit|profit|\b(?:row|col(?:umn)?|[pu]_?[12])\b|['’]s\b|^\w ?[=:]?$", re.I
)


def without_size_line(table: Table) -> Table:
    """Programs such as lrsnash put the numbers of rows and columns above the players' tables."""
    first, *rows = table.rows or [table.header]
    if table.options.labels or table.unit != "line" or table.separator in ("brackets", "bar"):
        return table
    if len(first.cells) != 2 or not all(cell.isdecimal() and len(cell) < 9 for cell in first.cells):
        return table
    height, width = map(int, first.cells)
    if len(rows) not in (height, 2 * height) or not rows or any(len(row.cells) != width for row in rows):
        return table
    if width == 2 and not any(below.line > row.line + 1 for row, below in pairwise(table.rows)):
        if table.separator != "space" or height == 1:
            return table
        fix = f"For a size, put a blank line after it. For payoffs, {wording.use('labels', 'none')}."
        raise InputError(f"{first.text} could be the table's size or a row. {fix}", table.place(first.line))
    notes = [*table.notes, f"the size at {table.place(first.line)} left out"]
    return replace(table, rows=rows, notes=notes, second_table=height if len(rows) > height else 0)


def read_two_tables(table: Table) -> TableGame | None:
    if table.second_table:
        return _read([table.rows[: table.second_table], table.rows[table.second_table :]], table)
    if table.options.labels or table.separator == "brackets" or table.header.cells:
        return None
    rows = table.rows
    full = [i for i, row in enumerate(rows) if len(row.cells) > 1 and all(map(is_number, row.cells[-2:]))]
    height = len(full) // 2
    if height < 2 or len(full) % 2 or full[-1] != len(rows) - 1:
        return None
    starts = full[0], full[height]
    if full[height - 1] != starts[0] + height - 1 or full[-1] != starts[1] + height - 1:
        return None
    blocks = [rows[start : start + height] for start in starts]
    above = [rows[: starts[0]], rows[starts[0] + height : starts[1]]]
    usual_step = max(below.line - row.line for block in blocks for row, below in pairwise(block))
    labels = [[row.cells[0] for row in block if not is_number(row.cells[0])] for block in blocks]
    is_apart = above[1] or blocks[1][0].line - blocks[0][-1].line > usual_step
    holds_pairs = table.options.pairs and "," in blocks[0][0].cells[-1]
    if not is_apart or sorted(labels[0]) != sorted(labels[1]) or holds_pairs:
        return None
    is_headed = above[0] and len(above[0][-1].cells) >= max(len(blocks[0][0].cells) - 1, 2)
    if all(above) and _are_headers(above[0][-1], above[1][-1], blocks[0][0], table):
        blocks = [[lines.pop(), *block] for lines, block in zip(above, blocks, strict=True)]
    elif is_headed and not above[1] and (labels[0] or table.separator != "space"):
        return None  # one header, over two parts of one table
    between = above[1][-1].cells if above[1] else ["0"]
    is_row = is_placeholder(between[0]) or all(map(letter_in, between[-2:]))
    if is_row and (between[1:] or not above[0]):
        return None
    if [side_of(lines[-1].text) if lines else None for lines in above] == [1, 0]:
        blocks.reverse()
        table.notes.append("the second player's table comes first")
    game, is_bare = _read(blocks, table), not (above[1] or labels[0] or len(blocks[0]) > height)
    is_unnamed = above[1] and not any(_WHOSE.search(row.text) for row in above[1])
    if not (is_bare or is_unnamed) or game.kind != "general" or table.options.pairs is not False:
        return game
    other = "more moves" if is_bare else "another game"
    fix = wording.use("labels", "none") if is_bare else "keep just one"
    raise InputError(
        f"the rows from here on could be the second player's table, or {other}. "
        f"For two players' tables, {wording.use('pairs', True)}. Otherwise {fix}.",
        table.place(blocks[1][0].line),
    )


def _are_headers(first: Row, second: Row, payoffs: Row, table: Table) -> bool:
    """Whether the lines above the two tables label their columns, as captions do not."""
    width = sum(map(is_payoff, payoffs.cells))
    if not all(width <= len(row.cells) <= len(payoffs.cells) for row in (first, second)):
        return False
    same_labels = sorted(first.cells[-width:]) == sorted(second.cells[-width:])
    return same_labels or (table.separator != "space" and not is_number(first.cells[-1]))


def _read(blocks: list[list[Row]], table: Table) -> TableGame:
    part = replace(table, options=replace(table.options, pairs=False))
    games = [read_grid(replace(part, rows=block)) for block in blocks]
    try:
        return joined(*games)
    except InputError as error:
        raise error.within(table.place(max(block[0].line for block in blocks))) from None


def check_rows_of_pairs(game: TableGame, expects_pairs: bool, fix: str) -> None:
    """Ask about two rows of pairs that give another game when they are read as a table for each player."""
    columns = range(len(game.moves[1]))
    others = [[[table[i, j] for table in game.tables] for j in columns] for i in (0, 1)]
    if others == [[[table[i, j] for j in columns] for i in (0, 1)] for table in game.tables]:
        return
    sums = {a + b for rows in zip(*others, strict=True) for a, b in zip(*rows, strict=True)}
    if expects_pairs or game.kind == "general" or len(sums) == 1:
        raise InputError(
            "this could be two rows of pairs, or a table for each player. "
            f"For pairs, {wording.use('pairs', True)}. For two tables, {fix}."
        )
