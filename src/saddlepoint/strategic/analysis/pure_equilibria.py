"""The cells of a table in which every player's move is a best response."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from saddlepoint.exact.limbs import Integers


def best_response_flags(tables: Sequence[Integers]) -> list[NDArray[np.bool_]]:
    """For each player, the cells in which no other move of theirs pays more."""
    return [table == table.max(axis=player, keepdims=True) for player, table in enumerate(tables)]


def pure_cells(tables: Sequence[Integers]) -> NDArray[np.intp]:
    """A row of moves for each pure equilibrium."""
    return np.argwhere(np.logical_and.reduce(best_response_flags(tables)))
