"""Games from Python's tables of numbers: nested lists, numpy arrays and numeric frames."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core import limits
from saddlepoint.core.describe import describe
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.game import Reading
from saddlepoint.core.numbers import exact_ratio
from saddlepoint.core.text import counted, distinct, numbered, quoted
from saddlepoint.exact.float_digits import widened
from saddlepoint.exact.float_grid import FloatGrid
from saddlepoint.exact.grid import Grid
from saddlepoint.exact.limbs import integers
from saddlepoint.strategic.game import PLAYERS, TableGame, simultaneous_game

Labels = tuple[Hashable, ...]

_EXACT_WHOLE = 1e15  # a smaller whole number means the same as a float


def read_array(table: Any) -> TableGame:
    labels = []
    if hasattr(table, "iloc") and hasattr(table, "columns"):
        labels = [_kept(table.index), _kept(table.columns)]
        # Columns of different types go one by one, since a common float type would round long integers.
        series = (table.iloc[:, j].to_numpy() for j in range(len(labels[1])))
        table = table.to_numpy() if len(set(table.dtypes)) == 1 else list(zip(*series, strict=True))
    array = _rectangle(table)
    if not array.size:
        raise InputError("the table is empty. Give each player at least one move.")
    if array.ndim == 2 and array.dtype == object and is_sequence(array[0, 0]):
        array = _pairs(array)
    if array.ndim != 2 and array.shape[2:] != (2,):
        raise InputError(f"a table has two axes, not shape {array.shape}. Try [[1, 2], [3, 4]].")
    labels = labels or [numbered(size) for size in array.shape[:2]]
    layers = [array] if array.ndim == 2 else [array[:, :, 0], array[:, :, 1]]

    def place(cell: Sequence[int]) -> str:
        return f"row {quoted(labels[0][cell[0]])}, column {quoted(labels[1][cell[1]])}"

    return simultaneous_game([array_grid(layer, place) for layer in layers], labels, PLAYERS, Reading())


def is_bare(table: Any) -> bool:
    """Whether this is an array or nested lists with no labels, and no other structure to look for."""
    if hasattr(table, "columns") or isinstance(table, Mapping):
        return False
    rows = table[:2] if isinstance(table, list | tuple) else ()
    cells = (cell for row in rows for cell in (row[:2] if isinstance(row, list | tuple) else [row]))
    return not any(
        isinstance(cell, Mapping) or (isinstance(cell, str) and not cell[-1:].isdecimal()) for cell in cells
    )


def first_inner_row(parts: Any) -> Any:
    """The first row of the first part, if these are two parts that could each be a player's table."""
    is_listed = isinstance(parts, tuple | list) or (isinstance(parts, np.ndarray) and parts.ndim == 3)
    if not is_listed or len(parts) != 2:
        return None
    if any(hasattr(part, "iloc") for part in parts):
        return ()
    firsts = [
        part[0] if is_sequence(part) and getattr(part, "ndim", 1) > 0 and len(part) else None
        for part in parts
    ]
    return firsts[0] if all(map(is_sequence, firsts)) else None


def _kept(index: Iterable[Hashable]) -> Labels:
    """The labels themselves, or their texts if two of them could be confused."""
    labels = tuple(index)
    texts = tuple(map(describe, labels))
    return labels if distinct(texts) == texts and len(set(labels)) == len(labels) else distinct(texts)


def is_sequence(thing: object) -> bool:
    return isinstance(thing, Sequence | np.ndarray) and not isinstance(thing, str | bytes)


def _rectangle(table: Any) -> NDArray[Any]:
    if hasattr(table, "shape"):
        limits.CELLS.check(math.prod(map(int, table.shape[:2])), "the table")
        if np.ma.is_masked(table):
            raise InputError("the array has masked cells. Give each of them a payoff.")
        return np.asarray(table.toarray() if hasattr(table, "toarray") else table)
    if not is_sequence(table):
        raise InputError(
            f"this {type(table).__name__} is not a game. Pass lists, an array, a frame, a file or a name."
        )
    for i, row in enumerate(table, 1):
        if not is_sequence(row) or getattr(row, "ndim", 1) == 0:
            raise InputError("this is not a list of payoffs. Write a table as [[1, 2], [3, 4]].", f"row {i}")
        if len(row) != len(table[0]):
            cause = f"it has {counted(len(row), 'payoff')}, but row 1 has {len(table[0])}. Make them equal."
            raise InputError(cause, f"row {i}")
    height, width = len(table), len(table[0]) if table else 0
    limits.CELLS.check(height * width, "the table")
    if all(set(map(type, row)) == {int} for row in table):
        with suppress(OverflowError):
            return np.array(table, dtype=np.int64)
    return np.fromiter((cell for row in table for cell in row), object, height * width).reshape(height, width)


def _pairs(array: NDArray[Any]) -> NDArray[Any]:
    for (i, j), cell in np.ndenumerate(array):
        if not is_sequence(cell) or len(cell) != 2:
            raise InputError(
                "this is not a pair of payoffs, as the first cell is.", f"row {i + 1}, column {j + 1}"
            )
    return np.fromiter((half for cell in array.flat for half in cell), object).reshape(*array.shape, 2)


def _as_floats(array: NDArray[Any]) -> NDArray[Any]:
    """An array of finite floats in place of one of objects, if that keeps the meaning of each."""
    types = set(map(type, array.flat))
    if types == {np.float32} or (types <= {float, np.float64, int, np.int64} and types - {int, np.int64}):
        with suppress(OverflowError):
            floats = array.astype(np.float32 if types == {np.float32} else np.float64)
            large = array[np.abs(floats) >= _EXACT_WHOLE]
            if np.isfinite(floats).all() and not any(isinstance(cell, int | np.int64) for cell in large):
                return floats
    return array


def array_grid(array: NDArray[Any], place: Callable[[Sequence[int]], str]) -> Grid:
    if array.dtype.kind in "iub":
        return Grid(integers(array.copy()))
    if array.dtype == object:
        array = _as_floats(array)
    if array.dtype.kind == "f" and array.itemsize <= 8 and np.isfinite(array).all():
        floats = array.astype(np.float64, order="C") if array.itemsize == 8 else widened(array)
        if (floats == np.rint(floats)).all() and (np.abs(floats) < _EXACT_WHOLE).all():
            return Grid(floats.astype(np.int64))
        return FloatGrid(floats)
    if array.dtype.kind == "f":
        if not np.isfinite(array).all():  # then only the fault is worth converting
            array = np.where(np.isfinite(array), 0, array)
        values, positions = np.unique(array, return_inverse=True)
    else:
        values, positions = array.ravel(), np.arange(array.size)
    positions, ratios = positions.reshape(array.shape), []
    for position, value in enumerate(values.tolist() if array.dtype == np.float64 else values):
        try:
            ratios.append(exact_ratio(value))
        except SaddlepointError as error:
            fault = _unset_letter(value) or error
            raise fault.within(place(np.argwhere(positions == position)[0].tolist())) from None
    return Grid.gathered(ratios, positions)


def _unset_letter(cell: object) -> InputError | None:
    from saddlepoint.formats.table.formula_cells import Kind, Letters  # numbers need not wait for this
    from saddlepoint.formats.table.options import Options

    letters = Letters(Options())
    is_unset = isinstance(cell, str) and letters.kind(cell) == Kind.UNSET
    return InputError(letters.no_value(str(cell))) if is_unset else None
