"""Loading an OpenSpiel game as a table or a tree."""

import math
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError, RulesError, ScopeError
from saddlepoint.core.game import Game, Reading
from saddlepoint.exact.grid import Grid
from saddlepoint.formats.libraries.objects import table_players
from saddlepoint.formats.libraries.openspiel.names import complaint, named_game
from saddlepoint.formats.libraries.openspiel.numbers import payoffs
from saddlepoint.formats.libraries.openspiel.rules import Position, Source, merges_histories, move_labels
from saddlepoint.formats.rules import load_rules
from saddlepoint.strategic.game import simultaneous_game


def read_openspiel(game: Any) -> Game:
    """The game is an object or a name."""
    game, warnings = named_game(game) if isinstance(game, str) else (game, ())
    import pyspiel

    try:
        source = Source(game)
        read = _read(source)
    except pyspiel.SpielError as error:
        raise InputError(f"OpenSpiel could not play the game: {complaint(error)}.") from None
    notes = ("a game from OpenSpiel", *["histories added to its information states"] * source.adds_history)
    warnings += read.reading.warnings
    return read.read_as(
        replace(read.reading, title=source.name, notes=notes, warnings=warnings, source=source)
    )


def _read(source: Source) -> Game:
    kind = source.game.get_type()
    if kind.dynamics.name == "MEAN_FIELD":
        raise ScopeError(
            "this is a mean-field game, which has no finite tree. Choose a game of a few players."
        )
    if kind.chance_mode.name == "SAMPLED_STOCHASTIC":
        raise ScopeError(
            "this game samples its chance moves, and does not give their probabilities. "
            "Choose a game whose chance mode is explicit."
        )
    state = source.game.new_initial_state()
    if kind.information.name == "ONE_SHOT" and state.is_simultaneous_node():
        return _table(source, state)
    if kind.information.name == "PERFECT_INFORMATION":
        # Strings that show only the position forget the order of a player's own moves.
        source.adds_history = source.has_strings and merges_histories(source)
    elif not source.has_strings:
        raise ScopeError(
            "this game hides information but has no information-state strings, "
            "so what a player knows cannot be told. Choose a game that provides them."
        )
    return load_rules(Position(source, state))


def _table(source: Source, state: Any) -> Game:
    actions = [tuple(state.legal_actions(player)) for player in range(len(source.players))]
    shape = list(map(len, actions))
    limits.CELLS.check(math.prod(shape), f"a game of {' x '.join(map(str, shape))}")
    known: dict[tuple[float, ...], int] = {}

    def outcome(cell: tuple[int, ...]) -> int:
        end = state.clone()
        end.apply_actions(cell)
        if not end.is_terminal():
            raise RulesError("the game says that it is one-shot, but goes on after the first moves.")
        return known.setdefault(tuple(end.returns()), len(known))

    positions = np.fromiter(map(outcome, product(*actions)), np.intp).reshape(shape)
    columns = zip(*(payoffs(returns, source.total) for returns in known), strict=True)
    tables = [Grid.gathered([paid.as_integer_ratio() for paid in column], positions) for column in columns]
    moves = [move_labels(state, player, own) for player, own in enumerate(actions)]
    return simultaneous_game(tables, moves, table_players(len(shape)), Reading())
