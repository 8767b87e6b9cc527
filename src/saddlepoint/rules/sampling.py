"""Random plays, which show within seconds that a game is huge, hides something or never comes back.

They ignore faults in the rules, since the compiler reports those with the moves that lead to them.
"""

import math
import random
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import count, islice
from typing import Any

from saddlepoint.rules.checks import secret_text, state_key, view_key, views_of
from saddlepoint.rules.states import Choice, End, Simultaneous, State, Transition
from saddlepoint.runtime.progress import report

_CERTAINTY = 42  # sqrt(42 n) playouts among n states are all different with probability at most e**-21
_LARGEST = 200_000_000  # states; beyond this the playouts themselves would take long
_DEPTHS = (3, 4, 6, 8, 11, 15, 20, 26, 34, 48, 70, 100)
_PLAYOUTS, _PLAYOUT_MOVES = 100, 40
_GROWTH = 500  # characters in a state's repr


def _moves(turn: Any) -> tuple[Hashable, ...]:
    return tuple(turn.moves if isinstance(turn, Choice) else filter(turn.weights.get, turn.weights))


def _play(state: Any, source: random.Random, tries: int = 4) -> Iterator[tuple[Any, Any, int]]:
    """Each state, its turn, and the index of the move to it. A few tries keep the game from ending."""
    turn, index = state.turn(), 0
    while True:
        yield state, turn, index
        if isinstance(turn, End):
            return
        moves: tuple[Hashable, ...]
        if isinstance(turn, Simultaneous):
            row = source.choice(tuple(turn.first_moves))
            moves = tuple((row, column) for column in turn.second_moves)
        else:
            moves = _moves(turn)
        after, start = state.after, int(source.random() * len(moves))
        for index in range(start, start - min(tries, len(moves)), -1):
            state = after(moves[index])
            state = state.state if isinstance(state, Transition) else state
            if not isinstance(turn := state.turn(), End):
                break
        index %= len(moves)


def has_more_states(opening: State, most: int, depths: Iterable[int] = _DEPTHS) -> bool:
    """True only if there are more than `most`. False says nothing.

    If many playouts all reach different states then, as in the birthday problem, there are far more states
    than playouts. A game within the limit is mistaken for a larger one less than once in ten million.
    """
    playouts = math.isqrt(_CERTAINTY * most) + 2
    with suppress(Exception, SystemExit):
        return most <= _LARGEST and any(_all_differ(opening, playouts, depth) for depth in depths)
    return False


def _all_differ(opening: State, playouts: int, depth: int) -> bool:
    """The moves must differ too, since rules without equality make a new state each time."""
    report(f"estimating the game's size, {depth} moves deep")
    source, states, lines = random.Random(depth), set[int](), set[int]()
    for begun in count():
        if begun > 2 * len(lines) + 50:  # most playouts end sooner
            break
        if len(steps := list(islice(_play(opening, source), depth + 1))) > depth:
            state, line = hash(steps[-1][0]), hash(tuple(step[2] for step in steps))
            if state in states or line in lines:
                break
            states.add(state)
            lines.add(line)
            if len(lines) == playouts:
                return True
    return False


def looks_plain(opening: State) -> bool:
    """False if some play has a simultaneous turn or a `Transition`."""
    source = random.Random(0)
    with suppress(Exception, SystemExit):
        for _ in range(_PLAYOUTS):
            for state, turn, _ in islice(_play(opening, source, 1), _PLAYOUT_MOVES):
                if isinstance(turn, Simultaneous):
                    return False
                if not isinstance(turn, End) and isinstance(
                    state.after(source.choice(_moves(turn))), Transition
                ):
                    return False
    return True


def find_secret(opening: State) -> str:
    """A view that two states share, in words. A depth-first walk can take long to reach a second deal."""
    source, states = random.Random(0), dict[Hashable, Hashable]()
    with suppress(Exception, SystemExit):
        for _ in range(_PLAYOUTS):
            for state, turn, _ in islice(_play(opening, source, 1), _PLAYOUT_MOVES):
                views = {turn.player: turn.view} if isinstance(turn, Choice) else {}
                views = dict(enumerate(views_of(turn, state))) if isinstance(turn, Simultaneous) else views
                for player, view in views.items():
                    if states.setdefault((player, view_key(view)), key := state_key(state)) != key:
                        return secret_text(player, view)
    return ""


def never_recurs(opening: State, moves: int) -> bool:
    """Whether a play that avoids the end gets past so many moves before a state comes back."""
    seen: set[tuple[type, State]] = set()
    with suppress(Exception, SystemExit):
        for number, (state, turn, _) in enumerate(islice(_play(opening, random.Random(0), moves), moves + 1)):
            seen.add(state_key(state))
            if len(seen) <= number or isinstance(turn, End):
                return False
    return len(seen) > moves


def has_grown(state: State, opening: State) -> bool:
    """States that record their whole past never recur, and a long line of them would fill the memory."""
    try:
        return len(repr(state)) > len(repr(opening)) + _GROWTH
    except (RecursionError, ValueError):
        return True
