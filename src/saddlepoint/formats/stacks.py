"""Stacks of matrix games, from an array of three axes or from nested lists."""

import sys
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError, error_context
from saddlepoint.core.numbers import exact
from saddlepoint.core.text import counted
from saddlepoint.strategic.stack import Stack

WHOLE_FLOATS = 2**53  # every integer up to here is a float


def read_stack(games: Any) -> Stack:
    _refuse_masked(games, ())
    array = _array(games)
    if array.shape == (0,):
        array = array.reshape(0, 0, 0)
    if array.ndim != 3:
        given = f"has shape {array.shape}" if array.ndim else f"is of type {type(games).__name__}"
        fix = "For one game, pass [game]." if array.ndim == 2 else "Pass an array or a list of tables."
        raise InputError(f"a stack has the shape (games, rows, columns), but this {given}. {fix}", "games")
    if len(array) and not array.size:
        raise InputError("the tables are empty. Give each player at least one move.", "games")
    limits.CELLS.check(array.shape[1] * array.shape[2], "each table", "games")
    limits.STACK_CELLS.check(array.size, "the stack", "games")
    if array.dtype.kind in "iub":
        is_long = (array > WHOLE_FLOATS) | (array < -WHOLE_FLOATS)
        return Stack(array, np.asarray(is_long.any(axis=(1, 2))))
    if array.dtype.kind == "f" and array.dtype.itemsize <= 8:
        if not (is_finite := np.isfinite(array)).all():
            index = np.unravel_index(is_finite.argmin(), array.shape)
            raise InputError(f"{array[index]} is not a finite number. Give the cell a payoff.", _place(index))
        return Stack(array, np.zeros(len(array), np.bool_))
    payoffs = np.empty(array.shape, object)
    for index, cell in np.ndenumerate(array):
        with error_context(_place(index)):
            payoffs[index] = _payoff(cell)
    return Stack(payoffs, (payoffs != payoffs.astype(np.float64)).any(axis=(1, 2)))


def _array(games: Any) -> NDArray[Any]:
    try:
        array = np.asarray(games)
    except ValueError:
        _refuse_ragged(games, (), _leading_lengths(games))
        raise InputError("these are not tables of one shape. Make them alike.", "games") from None
    if isinstance(games, list | tuple):
        # To give the cells one type, numpy may have rounded long integers, or made numbers text or complex.
        kind = array.dtype.kind
        if kind not in "iubf" or (kind == "f" and float(np.abs(array).max(initial=0)) >= WHOLE_FLOATS):
            return array if kind in "mM" else np.array(games, object)
    return array


def _payoff(cell: Any) -> Fraction:
    is_float = isinstance(cell, float | np.floating) and np.isfinite(cell)
    payoff = Fraction(*cell.as_integer_ratio()) if is_float else exact(cell)
    if abs(payoff) > sys.float_info.max:
        raise InputError("this payoff is too large for a float. Scale the game down, or use solve.")
    return payoff


def _refuse_masked(part: Any, index: tuple[int, ...]) -> None:
    if isinstance(part, list | tuple) and len(index) < 2:
        for position, inner in enumerate(part):
            _refuse_masked(inner, (*index, position))
    elif isinstance(part, np.ndarray) and type(part) is not np.ndarray and np.ma.is_masked(part):
        index += tuple(np.argwhere(np.ma.getmaskarray(part))[0])
        raise InputError("this cell is masked. Give it a payoff.", _place(index))


def _length(part: Any) -> int | None:
    return len(part) if isinstance(part, list | tuple | range) or getattr(part, "ndim", 0) > 0 else None


def _leading_lengths(part: Any) -> list[int | None]:
    """The lengths of the stack, its first game, that game's first row, and a payoff."""
    lengths = []
    for _ in range(3):
        lengths.append(_length(part))
        part = next(iter(part)) if lengths[-1] else None
    return [*lengths, None]


def _refuse_ragged(part: Any, index: tuple[int, ...], lengths: list[int | None]) -> None:
    length, wanted = _length(part), lengths[len(index)]
    if length != wanted:
        found, expected = (
            "one payoff" if size is None else f"a list of {counted(size, 'item')}"
            for size in (length, wanted)
        )
        raise InputError(
            f"this is {found}, where {expected} belongs. Give all games one shape.", _place(index)
        )
    for position, inner in enumerate(part if length else ()):
        _refuse_ragged(inner, (*index, position), lengths)


def _place(index: tuple[Any, ...]) -> str:
    return "games" + "".join(f"[{position}]" for position in index)
