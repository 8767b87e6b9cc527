"""Matrix games of one shape, and their answers in floats."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saddlepoint.exact.grid import Grid


@dataclass(frozen=True, eq=False)
class Stack:
    payoffs: NDArray[Any]
    """Of shape (games, rows, columns): integers, floats or Fractions, all within the range of a float."""
    is_rounded: NDArray[np.bool_]
    """For each game, whether making floats of its payoffs may change any."""

    def table(self, game: int) -> Grid:
        cells = self.payoffs[game]
        ratios = [cell.as_integer_ratio() for cell in cells.ravel().tolist()]
        return Grid.gathered(ratios, np.arange(cells.size).reshape(cells.shape))


@dataclass(frozen=True, eq=False)
class Solutions:
    """The answers to k games of m rows and n columns, as float arrays.

    Attributes:
        values: Each game's value, of shape (k,).
        first: The row player's mixed strategies, of shape (k, m).
        second: The column player's mixed strategies, of shape (k, n).
        gaps: For each game, an upper bound on the distance between the two strategies' guarantees, and on
            the error in its value.

    Examples:
        >>> import saddlepoint as sp
        >>> found = sp.solve_many([[[3, 5], [2, 1]]])
        >>> found.values, found.first, found.second, found.gaps
        (array([3.]), array([[1., 0.]]), array([[1., 0.]]), array([0.]))
    """

    values: NDArray[np.float64]
    first: NDArray[np.float64]
    second: NDArray[np.float64]
    gaps: NDArray[np.float64]
