"""Estimating the size of a game from random playouts, so that a huge one is refused within seconds.

If many playouts all reach different states then, as in the birthday problem, there are far more states
than playouts. A game within the limit is mistaken for a larger one less than once in ten million.
"""

import math
import random
from collections.abc import Iterable
from itertools import count

from saddlepoint.rules.states import Choice, End, Simultaneous, State
from saddlepoint.runtime.progress import report

_CERTAINTY = 42  # sqrt(42 n) playouts among n states are all different with probability at most e**-21
_LARGEST = 200_000_000  # states; beyond this the playouts themselves would take long
_DEPTHS = (3, 4, 6, 8, 11, 15, 20, 26, 34, 48, 70, 100)
_TRIES = 4


def has_more_states(opening: State, most: int, depths: Iterable[int] = _DEPTHS) -> bool:
    """True only if there are more than `most`. False says nothing."""
    playouts = math.isqrt(_CERTAINTY * most) + 2
    try:
        return most <= _LARGEST and any(_all_differ(opening, playouts, depth) for depth in depths)
    except (Exception, SystemExit):  # the compiler reports a fault in the rules, with the moves to it
        return False


def _all_differ(opening: State, playouts: int, depth: int) -> bool:
    """The moves must differ too, since rules without equality make a new state each time."""
    report(f"estimating the game's size, {depth} moves deep")
    source, states, lines = random.Random(depth), set[int](), set[int]()
    for begun in count():
        if begun > 2 * len(lines) + 50:  # most playouts end sooner
            break
        if found := _playout(opening, depth, source):
            if hash(found[0]) in states or found[1] in lines:
                break
            states.add(hash(found[0]))
            lines.add(found[1])
            if len(lines) == playouts:
                return True
    return False


def _playout(state: State, depth: int, source: random.Random) -> tuple[State, int] | None:
    """The state after so many moves, and a number for those moves. A few tries keep the game from ending."""
    turn, line = state.turn(), 0
    for _ in range(depth):
        if isinstance(turn, End | Simultaneous):
            return None
        moves = tuple(turn.moves if isinstance(turn, Choice) else turn.weights)
        for _ in range(_TRIES):
            following = state.after(moves[position := int(source.random() * len(moves))])
            if not isinstance(turn := following.turn(), End):
                break
        state, line = following, line * len(moves) + position
    return state, line
