"""The cells of a table in which every player's move is a best response."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core.strategy import pure
from saddlepoint.exact.limbs import Integers
from saddlepoint.results.equilibria import Profile
from saddlepoint.strategic.game import TableGame


def best_response_flags(tables: Sequence[Integers]) -> list[NDArray[np.bool_]]:
    """For each player, the cells in which no other move of theirs pays more."""
    return [table == table.max(axis=player, keepdims=True) for player, table in enumerate(tables)]


def pure_cells(tables: Sequence[Integers]) -> NDArray[np.intp]:
    """A row of moves for each pure equilibrium."""
    return np.argwhere(np.logical_and.reduce(best_response_flags(tables)))


def pure_profile(game: TableGame, cell: Iterable[int]) -> Profile:
    return [[pure(move, len(moves))] for moves, move in zip(game.moves, cell, strict=True)]
