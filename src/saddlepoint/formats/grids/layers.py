"""Games of three or more players, with a captioned table for each move of the further players."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.text import counted, distinct, listed, numbered, quoted
from saddlepoint.exact.grid import Grid
from saddlepoint.formats.grids.captions import choices_in, read_captions
from saddlepoint.formats.grids.header import usual_width
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.formula_cells import Kind, Letters
from saddlepoint.formats.table.numbers import check_units, not_a_number, read_numbers
from saddlepoint.formats.table.numerals import is_payoff
from saddlepoint.formats.table.spaced import FOOTNOTE
from saddlepoint.formats.table.words import column_labels
from saddlepoint.strategic.game import MOST_PLAYERS, TableGame, named_players, player_names, simultaneous_game


@dataclass
class _Layer:
    """One table, with the lines of text since the one before."""

    above: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    header: Row | None = None
    """Its first cell is the corner."""


def read_layers(table: Table, letters: Letters) -> TableGame | None:
    """None unless most rows of payoffs end in a cell that pays three or more players."""

    def paid(cell: str) -> int:
        return len(letters.payoffs(cell)) * (letters.kind(cell) != Kind.WORD)

    counts = Counter(paid(row.cells[-1]) for row in table.rows if len(row.cells) > 1 or table.separator == "")
    count = max(counts.keys() - {0}, key=lambda one: (counts[one] * (1 + (one > 2)), one), default=0)
    if not 3 <= count <= MOST_PLAYERS or counts[count] < 2:  # one such line may be a header
        return None
    layers = [_Layer()]
    for row in table.rows:
        most = max(map(paid, row.cells))
        is_caption = len(row.cells) == 1 and most < count
        if most > 1 and not is_caption:
            layers[-1].rows.append(row)
        else:
            layers += [_Layer()] * bool(layers[-1].rows)
            layers[-1].above.append(row)
    below = [] if layers[-1].rows else layers.pop().above
    width = max(sum(paid(cell) > 1 for cell in row.cells) for row in layers[0].rows)
    if width < 2 and (len(layers) < 2 or not all(layer.above for layer in layers[1:])):
        return None  # rows of single payoffs between commas
    if len(layers) == 1 and not below and not any(choices_in(row.text, 1)[0][0] for row in layers[0].above):
        if all(is_payoff(cell) for row in layers[0].rows for cell in row.cells[-width:]):
            return None  # amounts such as 1,000,000
        raise _without_caption(layers[0], count, table)
    if given := next((name for name in ("skip", "columns") if getattr(table.options, name)), None):
        raise InputError(f"this is a game of {count} players. Leave out {wording.option(given)}.")
    _take_headers(layers, width, table)
    names, further = read_captions(_captions(layers, below, count, table), count - 2, table)
    cells = [_cells(layer, width, table) for layer in layers]
    moves = [tuple(dict.fromkeys(side)) for side in zip(*cells[0], strict=True)]
    for layer, found in zip(layers, cells, strict=True):
        _check_moves(moves, found, table.place(layer.rows[0].line))
    moves += [tuple(dict.fromkeys(side)) for side in zip(*further, strict=True)]
    by_caption = dict(zip(further, cells, strict=True))
    ordered = [(profile, by_caption[profile[2:]][profile[:2]]) for profile in product(*moves)]
    grids = _grids(ordered, [len(side) for side in moves], table, letters)
    corner = layers[0].header.cells[0] if layers[0].header else ""
    players = player_names([*(named_players(corner) or ("", "")), *names])
    kind = f"a table for each move of {listed(players[2:])}"
    return simultaneous_game(grids, moves, players, table.reading(kind))


def _without_caption(layer: _Layer, count: int, table: Table) -> InputError:
    example = ", ".join(f"Player {k}: L" for k in range(3, count + 1))
    return InputError(
        f"the cells pay {count} players, but this table has no caption. Write a table for each move of the "
        f'further players, each below a line such as "{example}". Put them one under another, since tables '
        "side by side are not read.",
        table.place(layer.rows[0].line),
    )


def _take_headers(layers: list[_Layer], width: int, table: Table) -> None:
    def labels(layer: _Layer) -> list[str]:
        cells = layer.above[-1].cells if layer.above else []
        if cells and table.separator == "space":
            cells = column_labels(cells[0], (width, width + 1)) or []
        return ["".join(cells[:-width]), *cells[-width:]] if len(cells) >= width else []

    found = list(map(labels, layers))
    are_alike = len({tuple(sorted(cells[1:])) for cells in found}) == 1 and found[0]
    are_labelled = len(layers[0].rows[0].cells) > width
    if are_alike or (are_labelled and found[0] and len(layers[-1].above) > 1):
        for layer, cells in zip(layers, found, strict=True):
            if not cells:
                cause = f"this table has no line with the {counted(width, 'label')} of its columns. Add one."
                raise InputError(cause, table.place(layer.rows[0].line))
            layer.header = Row(layer.above.pop().line, cells)


def _captions(layers: list[_Layer], below: list[Row], count: int, table: Table) -> list[Row]:
    """Each stands above its table, below it, or in its corner. A line that every table has is none."""

    def player(row: Row) -> str:
        return choices_in(row.text, count - 2)[0][0]

    shared = set.intersection(*({row.text for row in layer.above} for layer in layers))
    own = [[row for row in layer.above if row.text not in shared] or layer.above for layer in layers]
    if len(layers) > 1 and below and not FOOTNOTE.match(below[0].text) and all(own[1:]):
        is_title = not own[0] or own[0][-1].text in shared
        is_below = is_title or player(own[0][-1]) != player(own[1][0]) == player(below[0])
        is_bare = not (is_below or any(map(player, (*own[0], *own[1], below[0]))))
        if is_below or (is_bare and _stand_below(layers, own, below[0], table)):
            own = [rows[:1] for rows in (*own[1:], below)]
    corners = [layer.header for layer in layers if layer.header and layer.header.cells[0]]
    if len({row.cells[0] for row in corners}) == len(layers) > 1 and not all(own):
        own = [[Row(row.line, row.cells[:1])] for row in corners]
    if not all(own):
        raise _without_caption(layers[own.index([])], count, table)
    if named := set.intersection(*(set(map(player, rows)) for rows in own)) - {""}:
        own = [[row for row in rows if player(row) in named] for rows in own]
    elif doubtful := next((rows for rows in own[1:] if len(rows) > 1), None):
        cause = f"{quoted(doubtful[0].text)} and {quoted(doubtful[-1].text)} could both be captions."
        raise InputError(f"{cause} Keep one for each table.", table.place(doubtful[0].line))
    captions = [Row(rows[-1].line, [_caption_text(rows[-1], count)]) for rows in own]
    taken = {row.line for row in captions}
    for row in (row for rows in (*(layer.above for layer in layers), below) for row in rows):
        if row.line in taken:
            continue
        is_title = row.line < layers[0].rows[0].line
        is_caption = player(row) == player(captions[0]) != ""
        is_text = is_title or row.text in shared or FOOTNOTE.match(row.text)
        if is_caption or (not is_text and any(map(is_payoff, row.text.split()[1:]))):
            cause = f"{quoted(row.text)} is no row of cells with {count} payoffs, and has no table below it."
            raise InputError(f"{cause} Complete it, or delete it.", table.place(row.line))
        if is_title and not table.title and row.text not in shared:
            table.title = row.text.lstrip("# ")
        else:
            table.notes.append(f"{quoted(row.text)} left out")
    return captions


def _stand_below(layers: list[_Layer], own: list[list[Row]], last: Row, table: Table) -> bool:
    """With text above the first table and below the last, the spacing must show which is a caption."""
    ups = {rows[0].line - layer.rows[-1].line for layer, rows in zip(layers, [*own[1:], [last]], strict=True)}
    downs = [
        (layer.header or layer.rows[0]).line - rows[-1].line for layer, rows in zip(layers, own, strict=True)
    ]
    if max(ups) < min(downs[1:]):
        return True
    if max(downs) < min(ups) or (" " in last.text and last.text[-1] == "." != own[1][0].text[-1]):
        return False
    raise InputError(
        f"the captions could stand above their tables, from {quoted(own[0][-1].text)}, or below them, up to "
        f'{quoted(last.text)}. Delete the line that is no caption, or write each like "Player 3: L".',
        table.place(last.line),
    )


def _caption_text(row: Row, count: int) -> str:
    """A spreadsheet may have the player in one cell and the move in the next."""
    cells = list(filter(None, row.cells))
    if count == 3 and len(cells) == 2 and not choices_in(row.text, 1)[0][0]:
        return ": ".join(cells)
    return (", " if len(cells) == count - 2 else " ").join(cells)


def _cells(layer: _Layer, width: int, table: Table) -> dict[tuple[str, ...], Row]:
    """Each cell by its row and column."""
    left = max(usual_width(layer.rows) - width, 0)
    columns = distinct(layer.header.cells[1:]) if layer.header else numbered(width)
    for row in layer.rows:
        if len(row.cells) != left + width or not all(row.cells[left:]):
            cause = f"this row does not have a cell for each of the {counted(width, 'column')}."
            raise InputError(f"{cause} Look for a missing or stray cell.", table.place(row.line))
    labels = [row.cells[left - 1] if left else "" for row in layer.rows]
    rows = distinct(labels) if any(labels) else numbered(len(labels))
    return {
        (name, column): Row(row.line, [cell])
        for name, row in zip(rows, layer.rows, strict=True)
        for column, cell in zip(columns, row.cells[left:], strict=True)
    }


def _check_moves(moves: list[tuple[str, ...]], cells: dict[tuple[str, ...], Row], place: str) -> None:
    for side, wanted, found in zip(("rows", "columns"), moves, zip(*cells, strict=True), strict=True):
        if set(wanted) != set(found):
            ours, firsts = (listed(list(map(quoted, dict.fromkeys(names)))) for names in (found, wanted))
            cause = f"this table has the {side} {ours}, but the first has {firsts}."
            raise InputError(f"{cause} Give each table the same moves and a caption of its own.", place)


def _grids(
    cells: list[tuple[tuple[str, ...], Row]], shape: list[int], table: Table, letters: Letters
) -> list[Grid]:
    limits.CELLS.check(len(cells), "the table")
    payoffs, places = dict[str, list[str]](), dict[str, str]()
    for profile, (line, [cell]) in cells:
        if cell in payoffs:
            continue
        place = f"{table.place(line)}, row {quoted(profile[0])} under {quoted(profile[1])}"
        if len(parts := letters.payoffs(cell)) != len(shape):
            cause = f"{quoted(cell)} has {counted(len(parts), 'payoff')}, but other cells have {len(shape)}."
            raise InputError(f"{cause} Give one for each player.", place)
        if word := next((part for part in parts if letters.kind(part) == Kind.WORD), None):
            raise InputError(not_a_number(word), place)
        try:
            letters.check_exponents(cell, table.stored)
            payoffs[cell] = list(map(letters.number_text, parts))
        except SaddlepointError as error:
            raise error.within(place) from None
        places |= {text: place for text in payoffs[cell] if text not in places}
    ratios = read_numbers(places, table, places.__getitem__)
    check_units(places, places.__getitem__)
    numbers = {cell: k for k, cell in enumerate(payoffs)}
    positions = np.reshape([numbers[row.cells[0]] for _, row in cells], shape)
    return [
        Grid.gathered([ratios[text] for text in side], positions)
        for side in zip(*payoffs.values(), strict=True)
    ]
