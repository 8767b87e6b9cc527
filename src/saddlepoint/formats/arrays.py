"""Games from Python's own tables: nested lists, numpy arrays and pandas frames."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core import limits
from saddlepoint.core.describe import describe
from saddlepoint.core.errors import InputError, SaddlepointError, error_context
from saddlepoint.core.float_digits import widened
from saddlepoint.core.float_grid import FloatGrid
from saddlepoint.core.game import Reading
from saddlepoint.core.grid import Grid
from saddlepoint.core.limbs import integers
from saddlepoint.core.numbers import exact_ratio
from saddlepoint.core.text import counted, distinct, numbered, quoted
from saddlepoint.strategic.game import PLAYERS, GeneralGame, MatrixGame, named_players, simultaneous_game

Labels = tuple[Hashable, ...]

_EXACT_WHOLE = 1e15  # a smaller whole number means the same as a float
_ROWS_OR_TABLES = (
    "This was read as two rows of pairs. If it is a table for each player, pass a tuple of two numpy arrays, "
    "or put one table under the other in a file."
)
_TABLES_OR_ROWS = (
    "The tuple was read as a table for each player. If it holds two rows of pairs, pass them in a list."
)


def read_array(
    table: Any, labels: list[Labels] | None = None, any_sum: bool = False
) -> MatrixGame | GeneralGame:
    """With `any_sum`, the job takes games that are not constant-sum, so more readings are valid."""
    players, is_in_doubt, doubts = PLAYERS, may_be_two_tables(table), []
    if hasattr(table, "iloc") and hasattr(table, "columns"):
        from saddlepoint.formats.datasets.charts import read_chart_frame
        from saddlepoint.formats.datasets.frames import frame_doubts, read_long_frame  # lists need not wait

        if game := read_chart_frame(table) or read_long_frame(table):
            return game
        doubts = frame_doubts(table)
        labels = [_kept(table.index), _kept(table.columns)]
        same_type = len(set(table.dtypes)) == 1
        # Columns of different types go one by one, since a common float type would round long integers.
        series = (table.iloc[:, j].to_numpy() for j in range(len(labels[1])))
        table = table.to_numpy() if same_type else list(zip(*series, strict=True))
    elif _has_labels(table):
        (corner, *columns), rows = table[0], [row[0] for row in table[1:]]
        labels, players = [_kept(rows), _kept(columns)], named_players(corner or "") or PLAYERS
        table = [row[1:] for row in table[1:]]
    elif (
        isinstance(table, tuple) and len(table) == 2 and all(getattr(part, "ndim", 0) == 2 for part in table)
    ):
        if table[0].shape != table[1].shape:
            raise InputError("the two players' tables differ in shape. Make them alike.")
        is_in_doubt = False
        table = np.stack([_rectangle(part).astype(object) for part in table], axis=-1)
    array = _rectangle(table)
    if not array.size:
        raise InputError("the table is empty. Give each player at least one move.")
    if array.ndim == 2 and array.dtype == object and _is_sequence(array[0, 0]):
        array = _pairs(array)
    if array.ndim != 2 and array.shape[2:] != (2,):
        raise InputError(f"a table has two axes, not shape {array.shape}. Try [[1, 2], [3, 4]].")
    labels = labels or [numbered(size) for size in array.shape[:2]]
    layers = [array] if array.ndim == 2 else [array[:, :, 0], array[:, :, 1]]
    grids = [_grid(layer, labels) for layer in layers]
    if is_in_doubt and array.ndim == 3:
        shape = [numbered(size) for size in array.shape[1:]]
        others = [_grid(part, list(shape)) for part in array]
        is_valid = any_sum or isinstance(simultaneous_game(others, shape, players, Reading()), MatrixGame)
        doubts = [_ROWS_OR_TABLES] * (is_valid and others != grids)
    return simultaneous_game(grids, labels, players, Reading(warnings=tuple(doubts)))


def _has_two_grids(parts: Any) -> bool:
    is_listed = isinstance(parts, tuple | list) or (isinstance(parts, np.ndarray) and parts.ndim == 3)
    return (
        is_listed
        and len(parts) == 2
        and all(
            getattr(part, "ndim", 0) > 1 or (isinstance(part, Sequence) and any(map(_is_sequence, part[:1])))
            for part in parts
        )
    )


def holds_two_tables(parts: Any) -> bool:
    """A tuple of two tables does. So does a list or an array, unless it can be two rows of pairs."""
    if not _has_two_grids(parts):
        return False
    return isinstance(parts, tuple) or hasattr(parts[0], "iloc") or len(_first_row(parts[0])) != 2


def may_be_two_tables(parts: Any) -> bool:
    """Whether two rows of pairs could as well be a table for each player."""
    return _has_two_grids(parts) and (
        isinstance(parts[0], tuple) or not isinstance(_first_row(parts[0]), tuple)
    )


def _first_row(table: Any) -> Any:
    return next(iter(table), ())


def read_two_tables(first: Any, second: Any) -> MatrixGame | GeneralGame:
    """A table for each player. In both, the rows are the first player's moves."""
    games = []
    for whose, table in (("first", first), ("second", second)):
        with error_context(f"the {whose} player's table"):
            if not isinstance(game := read_array(table), MatrixGame) or game.reading.pays_both:
                raise InputError("its cells hold pairs. Give one payoff in each cell, or pass one table.")
        games.append(game)
    shapes = [" x ".join(map(str, game.table.shape)) for game in games]
    if shapes[0] != shapes[1]:
        raise InputError(
            f"the first player's table is {shapes[0]}, but the second player's is {shapes[1]}. "
            "Give both a row for each of the first player's moves, and a column for each of the second's."
        )
    labelled = [game for game, table in zip(games, (first, second), strict=True) if _is_labelled(table)]
    if len({game.moves for game in labelled}) > 1:
        raise InputError("the two tables have different labels. Give both the same ones, in the same order.")
    doubts = []
    if all(isinstance(table, Sequence) and isinstance(table[0], tuple) for table in (first, second)):
        doubts = [_TABLES_OR_ROWS] * (len(first[0]) == 2)
    named, reading = (labelled or games)[0], Reading("", ("a table for each player",), tuple(doubts))
    return simultaneous_game([game.table for game in games], named.moves, named.players, reading)


def _is_labelled(table: Any) -> bool:
    return hasattr(table, "iloc") or _has_labels(table)


def _has_labels(table: Any) -> bool:
    """Whether these are rows of equal length, whose first row and column hold words and no numbers."""
    if not (isinstance(table, list | tuple) and all(isinstance(row, list | tuple) for row in table)):
        return False
    if len(table) < 2 or len(table[0]) < 2 or len(set(map(len, table))) > 1:
        return False
    (corner, *columns), rows = table[0], [row[0] for row in table[1:]]
    return all(map(_is_word, [*columns, *rows])) and (corner in (None, "") or _is_word(corner))


def _is_word(cell: object) -> bool:
    if not isinstance(cell, str):
        return False
    from saddlepoint.formats.table.numerals import is_word  # a table of numbers need not wait for it

    return is_word(cell.strip())


def _kept(index: Iterable[Hashable]) -> Labels:
    """The labels themselves, or their texts if two of them could be confused."""
    labels = tuple(index)
    texts = tuple(map(describe, labels))
    return labels if distinct(texts) == texts and len(set(labels)) == len(labels) else distinct(texts)


def _is_sequence(thing: object) -> bool:
    return isinstance(thing, Sequence | np.ndarray) and not isinstance(thing, str | bytes)


def _rectangle(table: Any) -> NDArray[Any]:
    if hasattr(table, "shape"):
        limits.CELLS.check(int(np.prod(table.shape[:2], dtype=object)), "the table")
        if np.ma.is_masked(table):
            raise InputError("the array has masked cells. Give each of them a payoff.")
        return np.asarray(table.toarray() if hasattr(table, "toarray") else table)
    if isinstance(table, Mapping) or not _is_sequence(table):
        raise InputError(
            f"this {type(table).__name__} is not a game. Pass lists, an array, a frame, a file or a name."
        )
    for i, row in enumerate(table, 1):
        if not _is_sequence(row) or getattr(row, "ndim", 1) == 0:
            raise InputError("this is not a list of payoffs. Write a table as [[1, 2], [3, 4]].", f"row {i}")
        if len(row) != len(table[0]):
            cause = f"it has {counted(len(row), 'payoff')}, but row 1 has {len(table[0])}. Make them equal."
            raise InputError(cause, f"row {i}")
    height, width = len(table), len(table[0]) if table else 0
    limits.CELLS.check(height * width, "the table")
    if all(set(map(type, row)) == {int} for row in table):
        try:
            return np.array(table, dtype=np.int64)
        except OverflowError:
            pass
    return np.fromiter((cell for row in table for cell in row), object, height * width).reshape(height, width)


def _pairs(array: NDArray[Any]) -> NDArray[Any]:
    for (i, j), cell in np.ndenumerate(array):
        if not _is_sequence(cell) or len(cell) != 2:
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


def _grid(array: NDArray[Any], labels: list[Labels]) -> Grid:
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
            i, j = np.argwhere(positions == position)[0]
            raise error.within(f"row {quoted(labels[0][i])}, column {quoted(labels[1][j])}") from None
    return Grid.gathered(ratios, positions)
