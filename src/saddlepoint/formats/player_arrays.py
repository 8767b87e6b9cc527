"""A game of three or more players, from an array or nested list for each of them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError, error_context
from saddlepoint.core.game import Reading
from saddlepoint.core.text import counted, numbered
from saddlepoint.exact.grid import Grid
from saddlepoint.formats.arrays import array_grid, is_sequence
from saddlepoint.strategic.game import MOST_PLAYERS, TableGame, player_names, simultaneous_game


def are_player_arrays(parts: Any, has_pairs: bool) -> bool:
    """Whether these parts nest more deeply than the rows of a table do, or are three tables in a tuple."""
    _refuse_nested_cells(parts)
    if not isinstance(parts, tuple | list) or len(parts) < 2:
        return False
    axes = [len(_first_sizes(part)) for part in parts[:3]]
    if len(parts) == 2:
        return min(axes) > 2 and isinstance(parts, tuple)
    if max(axes) > 2 or min(axes) < 2:
        return max(axes) > 2
    # In a tuple, only cells that are tuples themselves can be pairs.
    first = parts[0]
    return isinstance(parts, tuple) and not (has_pairs or hasattr(first, "iloc") or type(first[0]) is tuple)


def _refuse_nested_cells(parts: Any) -> None:
    """One array whose last axis holds each player's payoff is not an array for each player."""
    sizes, cell = _first_sizes(parts) if isinstance(parts, list | np.ndarray) else (), parts
    while isinstance(cell, list) and cell:
        cell = cell[0]
    are_tuples = isinstance(cell, tuple) and len(_first_sizes(cell)) == 1
    if len(sizes) > 3 and sizes[-1] == len(sizes) - 1 and (are_tuples or sizes[0] != sizes[-1]):
        raise InputError(
            f"nested cells of {sizes[-1]} payoffs are not read. Pass a tuple (A, B, C) with an array for "
            "each player, such as tuple(np.moveaxis(cells, -1, 0))."
        )


def read_player_arrays(parts: Sequence[Any], value: Callable[[str], Fraction] | None = None) -> TableGame:
    """`value` gives the number for a cell that is text."""
    count, shape, grids = len(parts), _first_sizes(parts[0]), []
    if count > MOST_PLAYERS:
        raise InputError(f"a table has at most {MOST_PLAYERS} players. Pass one array for each player.")
    for player, part in enumerate(parts, 1):
        with error_context(f"player {player}'s array"):
            if len(sizes := _first_sizes(part)) != count:
                raise InputError(
                    f"it has {counted(len(sizes), 'axis', 'axes')}, but there are {count} arrays. "
                    "Give each player one array, with an axis for each player's moves."
                )
            if sizes != shape:
                raise InputError(f"its shape is {sizes}, but the first's is {shape}. Give all one shape.")
            if not all(shape):
                raise InputError("it is empty. Give each player at least one move.")
            limits.CELLS.check(int(np.prod(shape, dtype=object)), "the table")
            grids.append(_grid(part, shape, value))
    moves, reading = list(map(numbered, shape)), Reading(notes=("an array for each player",))
    return simultaneous_game(grids, moves, player_names([""] * count), reading)


def _first_sizes(part: Any) -> tuple[int, ...]:
    """The shape, as far as the first entries show it."""
    sizes: list[int] = []
    while is_sequence(part) and not isinstance(part, np.ndarray) and len(sizes) <= MOST_PLAYERS:
        sizes.append(len(part))
        part = part[0] if len(part) else None
    return (*sizes, *getattr(part, "shape", ()))


def _grid(part: Any, shape: tuple[int, ...], value: Callable[[str], Fraction] | None) -> Grid:
    if np.ma.is_masked(part):
        raise InputError("it has masked cells. Give each of them a payoff.")
    array: NDArray[Any]
    if isinstance(part, np.ndarray) and not value:
        array = np.asarray(part)
    else:
        array = np.fromiter(_entries(part, shape, ()), object).reshape(shape)
    for index, cell in np.ndenumerate(array) if value else ():
        if value and isinstance(cell, str):
            with error_context(_place(index)):
                array[index] = value(cell)
    grid = array_grid(array, _place)
    return Grid.reduced(grid.numerators, grid.denominator)


def _entries(part: Any, shape: tuple[int, ...], index: tuple[int, ...]) -> list[Any]:
    if not is_sequence(part) or len(part) != shape[0]:
        cause = f"this should be a list of {counted(shape[0], 'entry', 'entries')}, as the first is."
        raise InputError(f"{cause} Make them equal.", _place(index))
    if len(shape) == 1:
        return list(part)
    return [cell for i, inner in enumerate(part) for cell in _entries(inner, shape[1:], (*index, i))]


def _place(index: Sequence[int]) -> str:
    return "at " + "".join(f"[{i}]" for i in index)
