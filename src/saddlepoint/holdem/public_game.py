"""A game as its public tree, with one vector over private hands at each node.

Nothing here is particular to hold'em. A hand is two cards, which block every hand and board that shares one,
and the higher strength wins a showdown.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core import limits
from saddlepoint.exact.limbs import Floats

Numbers: TypeAlias = NDArray[np.int64]
FOLD, SHOWDOWN, DEAL = 2, 3, 4  # the kinds of node, after the players 0 and 1
MOST_CARDS = 52


class Turn(NamedTuple):
    """What happens in a state of the betting."""

    kind: int
    stakes: tuple[Fraction, Fraction]
    """What each player loses by folding or by losing a showdown. After a fold, the other's is 0."""
    moves: Sequence[tuple[str, Hashable]] = ()
    """Each move's name and the state after it. A deal has one, to the next street."""


@dataclass
class Betting:
    """One street's nodes, which serve every board. Each line that reaches the street starts a tree of them.

    Tree k has the nodes from `roots[k]` up to `roots[k + 1]`, and siblings stand together after their parent.
    """

    turns: list[Turn] = field(default_factory=list)
    firsts: list[int] = field(default_factory=list)
    """For each node, its first child, or for a deal the number of its tree in the next street."""
    roots: list[int] = field(default_factory=lambda: [0])


def streets_of(opening: Hashable, turn_at: Callable[[Hashable], Turn]) -> list[Betting]:
    streets, entering = list[Betting](), [opening]
    while entering:
        streets.append(street := Betting())
        leaving: list[Hashable] = []
        for state in entering:
            for one in (states := [state]):
                street.turns.append(turn := turn_at(one))
                street.firsts.append(len(leaving) if turn.kind == DEAL else street.roots[-1] + len(states))
                (leaving if turn.kind == DEAL else states).extend(after for _, after in turn.moves)
                limits.BETTING_NODES.check(
                    len(street.turns), "with so many sizes of bet and raise, one street"
                )
            street.roots.append(len(street.turns))
        entering = leaving
    return streets


class Boards(NamedTuple):
    """One street's boards. Each board of the street before has equally many, side by side.

    A board that a symmetry of the game turns into an earlier one is not solved again.
    """

    cards: Numbers
    """For each board, the cards that were dealt since the start."""
    chance: float
    """The probability of one of those last cards, given any two hands that do not hold it."""
    solved: Numbers
    """For each board, the place of its twin among the boards that are solved."""
    images: Numbers
    """For each board, the symmetry that turns it into that twin. It is 0, the identity, if it is solved."""


@dataclass(frozen=True, eq=False)
class PublicGame:
    hands: Numbers
    """A row of two cards for each hand that either player may hold."""
    weights: Floats
    """A row for each player. The chance of two hands that share no card is in proportion to their product."""
    betting: Sequence[Betting]
    boards: Sequence[Boards]
    symmetries: Numbers
    """For each symmetry, what each hand turns into."""
    strengths: Numbers
    """For each solved board of the last street, each hand's rank, from 0 up without a gap."""


def open_hands(hands: Numbers, dealt: Numbers) -> NDArray[np.bool_]:
    """For each row of dealt cards, the hands that hold none of them."""
    return np.asarray((hands[None, :, :, None] != dealt[:, None, None, :]).all(axis=(2, 3)))
