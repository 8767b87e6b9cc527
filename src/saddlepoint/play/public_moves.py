"""Which of the latest moves a player may be told, as the game's information sets imply."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, cast

from saddlepoint.core.game import Game
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.rules.graph import CHANCE, END, Graph, Positions, moves_of

_MOST_STEPS, _MOST_LAZY_STEPS = 300_000, 20_000  # of a search, after which no move is taken to be public


class Made(NamedTuple):
    mover: int
    move: Hashable


class _Step(NamedTuple):
    mover: int
    entry: int
    choice: int
    position: Any
    """Where the move was made."""


class _History(NamedTuple):
    """One way in which the player's turn can have come about."""

    position: Any
    before: tuple[Made, ...]
    """Another's move just before the player's last one, if there was one."""
    since: tuple[Made, ...]


def public_moves(game: Game, line: Sequence[Hashable], player: int) -> dict[int, Made]:
    """The moves of the others and of chance that the player has learnt of since their own last move.

    In a game that hides something, these are the moves that every history of the player's information set
    has, so there are none while the player waits. Once the game is over, no move is a secret. The line is
    as in `positions`, and the keys are places in it.
    """
    if game.is_one_shot:
        return {
            k: Made(k, move) for k, move in enumerate(line) if k != player and len(line) == len(game.players)
        }
    positions: Positions = cast(Graph | LazyTree, game).positions()
    graph = positions.graph
    steps, position = [], positions.start
    for move in line:
        mover, entry = positions.turn(position)
        steps.append(_Step(mover, entry, moves_of(positions, mover, entry).index(move), position))
        position = positions.after(position, steps[-1].choice)
    made = [Made(step.mover, move) for step, move in zip(steps, line, strict=True)]
    own = [i for i, step in enumerate(steps) if step.mover == player]
    start = own[-1] + 1 if own else 0
    if graph and not graph.is_plain:
        answered = [start - 2] if own and graph.is_pending(steps[start - 1].position) else []
        return {i: made[i] for i in (*answered, *range(start, len(made) - graph.is_pending(position)))}
    mover, entry = positions.turn(position)
    if mover == END or (graph and graph.perfect_information):
        return dict(enumerate(made[start:], start))
    if mover != player:
        return {}
    budget = _MOST_STEPS if graph else _MOST_LAZY_STEPS
    knows_answered, distances = _deduced(positions, player, [steps[i] for i in own], entry, budget)
    places = [start - 2] * knows_answered + [len(made) - distance for distance in distances]
    return {i: made[i] for i in places}


def _deduced(
    positions: Positions, player: int, own: list[_Step], infoset: int, budget: int
) -> tuple[bool, list[int]]:
    """Whether the player knows the move that they last answered, and how far back each later known move is.

    This looks only at the player's own moves and information sets, so it cannot give away more.
    """
    waiting, found = [_History(positions.start, (), ())], list[_History]()
    for sought, index in [*((step.entry, step.choice) for step in own), (infoset, None)]:
        found = []
        while waiting:
            history = waiting.pop()
            mover, entry = positions.turn(history.position)
            if (mover, entry) == (player, sought):
                found.append(history)
            elif mover not in (player, END):
                if (budget := budget - len(moves := moves_of(positions, mover, entry))) < 0:
                    return False, []
                for i, move in enumerate(moves):
                    since = (*history.since, Made(mover, move))
                    waiting.append(_History(positions.after(history.position, i), history.before, since))
        if index is not None:
            # A move that was hidden when the player answered it, as in a simultaneous turn, may show later.
            was_hidden = len({history.since[-1:] for history in found}) > 1
            waiting = [
                _History(positions.after(one.position, index), one.since[-1:] * was_hidden, ())
                for one in found
            ]
    answered = {one.before for one in found}
    knows_answered = len(answered) == 1 and any(made.mover != CHANCE for made in answered.pop())
    return knows_answered, _shared({one.since for one in found})


def _shared(lines: set[tuple[Made, ...]]) -> list[int]:
    """The distances from their ends, farthest first, at which all the lines have the same move."""
    columns = zip(*(line[::-1] for line in lines), strict=False)
    return [distance for distance, column in enumerate(columns, 1) if len(set(column)) == 1][::-1]
