"""Rules whose views and moves are of every kind that a stored solution must find again by its text."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from saddlepoint import Chance, Choice, End


class Suit(Enum):
    HEARTS = 1


class Card(NamedTuple):
    rank: int
    suit: Suit


@dataclass(frozen=True)
class Hand:
    cards: frozenset


VIEWS = (
    "",
    None,
    True,
    0.5,
    Fraction(1, 3),
    ("a", "", (2, ())),
    Card(7, Suit.HEARTS),
    Hand(frozenset("ba")),
    "7",
    7,
)


@dataclass(frozen=True)
class Views:
    moves: tuple = ()

    def turn(self):
        match self.moves:
            case ():
                return Chance(dict.fromkeys(range(len(VIEWS)), 1))
            case (deal,):
                return Choice(0, (Suit.HEARTS, (1, "é")), view=VIEWS[deal])
            case (_, _):
                return Choice(1, (None, 2), view=())
        deal, first, second = self.moves
        return End(deal if (first is Suit.HEARTS) == (second is None) else -3)

    def after(self, move):
        return Views((*self.moves, move))
