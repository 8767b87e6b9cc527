"""The game objects of pygambit, Nashpy and quantecon."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core import limits
from saddlepoint.core.errors import SaddlepointError, error_context
from saddlepoint.core.game import Game, Reading
from saddlepoint.core.numbers import exact_ratio
from saddlepoint.core.text import numbered
from saddlepoint.exact.grid import Grid
from saddlepoint.formats.arrays import read_array
from saddlepoint.formats.efg import read_efg
from saddlepoint.formats.nfg import read_nfg
from saddlepoint.strategic.game import PLAYERS, joined, simultaneous_game


def read_object(library: str, game: Any) -> Game:
    read = {"pygambit": _pygambit, "nashpy": _nashpy, "quantecon.game_theory": _quantecon}[library](game)
    return read.read_as(replace(read.reading, notes=(f"a game from {library.partition('.')[0]}",)))


def table_players(count: int) -> tuple[str, ...]:
    return PLAYERS if count == 2 else tuple(f"Player {player}" for player in range(count))


def _pygambit(game: Any) -> Game:
    """Gambit's own text keeps its labels and its exact numbers."""
    with error_context("the game as pygambit writes it"):
        return read_efg(game.to_efg()) if game.is_tree else read_nfg(game.to_nfg())


def _nashpy(game: Any) -> Game:
    return joined(*map(read_array, game.payoff_matrices))


def _quantecon(game: Any) -> Game:
    limits.CELLS.check(game.players[0].payoff_array.size, "the table")
    tables = []
    for position, player in enumerate(game.players):
        # A player's array has their own axis first, and the others' follow in cyclic order.
        axes = [(axis - position) % game.N for axis in range(game.N)]
        with error_context(f"the payoffs of player {position}"):
            tables.append(_grid(player.payoff_array.transpose(axes)))
    return simultaneous_game(tables, list(map(numbered, game.nums_actions)), table_players(game.N), Reading())


def _grid(array: NDArray[Any]) -> Grid:
    values, firsts, positions = np.unique(array, return_index=True, return_inverse=True)
    ratios = []
    for value, first in zip(values, firsts, strict=True):
        try:
            ratios.append(exact_ratio(value))
        except SaddlepointError as error:
            raise error.within(f"actions {tuple(map(int, np.unravel_index(first, array.shape)))}") from None
    return Grid.gathered(ratios, positions.reshape(array.shape))
