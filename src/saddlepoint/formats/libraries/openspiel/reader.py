"""Loading an OpenSpiel game as a table or a tree."""

import math
from collections.abc import Callable, Hashable
from dataclasses import replace
from fractions import Fraction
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
from saddlepoint.rules.graph import CHANCE, END, Lottery, Nodes, TreeGame
from saddlepoint.rules.sampling import has_more_states
from saddlepoint.rules.states import Chance, End, State
from saddlepoint.runtime.progress import report
from saddlepoint.strategic.game import simultaneous_game

_REPORT_EVERY = 20_000


def read_openspiel(game: Any, from_rules: Callable[[State], Game]) -> Game:
    """The game is an object or a name. `from_rules` loads it if it is a tree with two players."""
    game, warnings = named_game(game) if isinstance(game, str) else (game, ())
    import pyspiel

    try:
        source = Source(game)
        read = _read(source, from_rules)
    except pyspiel.SpielError as error:
        raise InputError(f"OpenSpiel could not play the game: {complaint(error)}.") from None
    notes = ("a game from OpenSpiel", *["histories added to its information states"] * source.adds_history)
    warnings += read.reading.warnings
    return read.read_as(
        replace(read.reading, title=source.name, notes=notes, warnings=warnings, source=source)
    )


def _read(source: Source, from_rules: Callable[[State], Game]) -> Game:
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
    opening = Position(source, state)
    return from_rules(opening) if len(source.players) == 2 else _unrolled(opening)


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


def _unrolled(opening: Position) -> TreeGame:
    """The tree of a game with one player or more than two, which the compiler of rules does not take."""
    if has_more_states(opening, limits.NODES.value):
        raise limits.NODES.passed("the game")
    nodes = Nodes()
    views: list[dict[Hashable, int]] = [{} for _ in opening.players]
    options: tuple[list[tuple[Hashable, ...]], ...] = tuple([] for _ in opening.players)
    lotteries: dict[Lottery, int] = {}
    leaves: dict[Any, int] = {}
    stack: list[tuple[Position, int, int, tuple[Hashable, ...], list[int]]] = []
    position, deepest = opening, limits.DEPTH.value
    for count in range(limits.NODES.value):
        if count % _REPORT_EVERY == 0:
            limits.STATES.check(sum(map(len, views)), "the game")
            report(f"reading the rules, {count:,} moves")
        if isinstance(turn := position.turn(), End):
            if (node := leaves.get(turn.payoff)) is None:
                node = leaves[turn.payoff] = nodes.add(END, len(leaves))
            while stack and len(stack[-1][-1]) + 1 == len(stack[-1][-2]):  # the node is a last child
                _, mover, entry, _, children = stack.pop()
                node = nodes.add(mover, entry, [*children, node])
            if not stack:
                outcomes = [tuple(map(Fraction, paid)) for paid in leaves]
                return TreeGame(
                    opening.players, nodes, tuple(map(list, views)), options, [*lotteries], outcomes
                )
            stack[-1][-1].append(node)
        elif isinstance(turn, Chance):
            total = sum(Fraction(one) for one in turn.weights.values())
            lottery = Lottery((*turn.weights,), tuple(Fraction(one) / total for one in turn.weights.values()))
            stack.append((position, CHANCE, lotteries.setdefault(lottery, len(lotteries)), lottery.moves, []))
        else:
            known, own, moves = views[turn.player], options[turn.player], tuple(turn.moves)
            if (entry := known.setdefault(turn.view, len(known))) == len(own):
                own.append(moves)
            if not moves or moves != own[entry]:
                raise RulesError(f"{position!r} has no moves, or not those of its information state.")
            stack.append((position, turn.player, entry, moves, []))
        if len(stack) > deepest:
            raise limits.DEPTH.passed("a line of play")
        parent, _, _, moves, children = stack[-1]
        position = parent.after(str(moves[len(children)]))
    raise limits.NODES.passed("the game")
