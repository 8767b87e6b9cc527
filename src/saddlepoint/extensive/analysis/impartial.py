"""Whether both players would have the same moves, with the same results, from each position."""

import dataclasses
from collections.abc import Hashable
from typing import Any

from saddlepoint.rules.checks import outcome_of
from saddlepoint.rules.graph import END, TreeGame
from saddlepoint.rules.states import Choice, End, State


def is_impartial(game: TreeGame) -> bool | None:
    if len(game.players) != 2 or not game.perfect_information or game.lotteries or not all(game.views):
        return False if all(game.views) or game.lotteries else None
    if turn_field := _turn_field(game):
        return _by_changing_turns(game, *turn_field)
    return _by_shape(game)


def _turn_field(game: TreeGame) -> tuple[str, list[object]] | None:
    """A field of the states that says just whose turn it is, and its value for each player."""
    states: list[Any] = [view for views in game.views for view in views]
    if len(set(map(type, states))) > 1 or not (
        dataclasses.is_dataclass(states[0]) and isinstance(states[0], State)
    ):
        return None
    for field in dataclasses.fields(states[0]):
        first, second = ({getattr(view, field.name) for view in views} for views in game.views)
        if len(first) == len(second) == 1 and first != second and isinstance(next(iter(first)), int | str):
            return field.name, [*first, *second]
    return None


def _by_changing_turns(game: TreeGame, name: str, values: list[object]) -> bool | None:
    """Ask the rules what the other player could do in each position."""

    def mirrored(state: Any) -> Any:
        return dataclasses.replace(state, **{name: values[getattr(state, name) == values[0]]})

    try:
        for player, (views, options) in enumerate(zip(game.views, game.options, strict=True)):
            for state, moves in zip(views, options, strict=True):
                twin, original = mirrored(state), mirrored(mirrored(state))
                turn = twin.turn()
                if not isinstance(turn, Choice) or turn.player == player or set(turn.moves) != set(moves):
                    return False
                for move in moves:
                    mine, theirs = original.after(move), twin.after(move)
                    ending = mine.turn()
                    if mirrored(mine) != theirs or (
                        isinstance(ending, End) and not _is_mirrored(ending, theirs.turn())
                    ):
                        return False
    except Exception:  # the rules need not cope with a position that play never reaches
        return None
    return True


def _is_mirrored(ending: End, other: object) -> bool:
    return isinstance(other, End) and outcome_of(other.payoff, 2) == outcome_of(ending.payoff, 2)[::-1]


def _by_shape(game: TreeGame) -> bool | None:
    """Without rules to ask: the players alternate, share their moves, and only the last move decides."""
    nodes, endings = game.nodes, set()
    shapes: dict[Hashable, int] = {}
    shape_of: list[int] = []
    onward: list[dict[Hashable, int]] = []
    for node, mover in enumerate(nodes.movers):
        onward.append(dict(zip(game.moves_at(node), nodes.children(node), strict=True)))
        shape_of.append(
            shapes.setdefault(frozenset((m, shape_of[c]) for m, c in onward[-1].items()), len(shapes))
        )
        for child in onward[-1].values():
            if nodes.movers[child] == mover:
                return False
            if nodes.movers[child] == END:
                endings.add(game.outcomes[nodes.entries[child]][:: -1 if mover else 1])
    first, second = ({move for moves in options for move in moves} for options in game.options)
    if len(endings) > 1 or not first & second:
        return False
    # If who made which of two moves matters, the moves may be partisan, or may just not commute.
    for moves in onward:
        for a, after_a in moves.items():
            for b, both in onward[after_a].items():
                if b in moves and a in onward[moves[b]] and shape_of[onward[moves[b]][a]] != shape_of[both]:
                    return None
    return True
