"""Telling within seconds that rules are far too large to walk.

Random plays that all stand in different states show, as in the birthday problem, that there are many
more states than plays. So a game within the limit is taken for a vast one less than once in ten million.
"""

import math
import random
from collections.abc import Hashable, Iterator

from saddlepoint.model.progress import report
from saddlepoint.model.rules import Chance, Choice, End, State

_SCOUTS = 2000  # plays in a first, cheap look, which clears nearly every game that is within the limit
_CERTAINTY = 42  # with this many times n plays squared, n states give no repeat with a chance of e**-21
_LARGEST = 200_000_000  # states; beyond this the plays themselves would be a burden
_DEEPEST = 100
_TRIES = 4

_Play = tuple[State, Chance | Choice, int]
"""A state, its turn, and a number that is the same for the same moves."""


def has_more_states(opening: State, most: int) -> bool:
    """True only if there are more than `most`. False says nothing."""
    if most > _LARGEST:
        return False
    needed = math.isqrt(_CERTAINTY * most) + 2
    try:
        return _spread_out(opening, min(_SCOUTS, needed)) and _spread_out(opening, needed)
    except (Exception, SystemExit):  # the walk reports a fault in the rules, with the moves that lead to it
        return False


def _spread_out(opening: State, needed: int) -> bool:
    """Whether, after some number of moves, this many plays are all in different states."""
    source, turn = random.Random(needed), opening.turn()
    plays = [] if isinstance(turn, End) else [(opening, turn, 0)] * (needed + needed // 8)
    for depth in range(_DEEPEST):
        report(f"sizing up the rules, {depth} moves deep")
        if len(plays := list(_advanced(plays, source))) < needed:
            return False
        if _all_differ(plays[: needed // 16]) and _all_differ(plays[:needed]):
            return True
    return False


def _all_differ(plays: list[_Play]) -> bool:
    """The moves must differ too, since rules without equality make a new state each time."""
    return len({line for _, _, line in plays}) == len(plays) == len({state for state, _, _ in plays})


def _advanced(plays: list[_Play], source: random.Random) -> Iterator[_Play]:
    """Each play after a random move that does not end it, if a few tries find one."""
    for state, turn, line in plays:
        moves: tuple[Hashable, ...] = tuple(turn.moves if isinstance(turn, Choice) else turn.weights)
        for _ in range(_TRIES):
            following = state.after(moves[position := int(source.random() * len(moves))])
            if not isinstance(next_turn := following.turn(), End):
                yield following, next_turn, line * len(moves) + position
                break
