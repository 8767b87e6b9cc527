"""Goofspiel with hidden bids."""

import math
from dataclasses import dataclass
from typing import ClassVar

from saddlepoint.model import limits
from saddlepoint.model.errors import InputError
from saddlepoint.model.rules import Chance, Choice, End

RESULTS = (("tied", "won", "lost"), ("tied", "lost", "won"))


@dataclass(frozen=True, slots=True)
class Goofspiel:
    """Each bids a card for each prize, highest prize first, and learns only who took it. Most points wins."""

    parameters: ClassVar = ("cards",)

    cards: int = 4
    first: tuple[int, ...] = ()
    second: tuple[int, ...] = ()
    signs: tuple[int, ...] = ()
    """For each prize so far: 1 if the first player took it, -1 if the second did, and 0 for a tie."""

    def turn(self) -> Chance | Choice | End:
        cards = self.cards
        if not self.first:
            if cards < 1:
                raise InputError("there is at least 1 card.")
            limits.NODES.check(2 * math.factorial(min(cards, 64)) ** 2, f"the game with {cards} cards")
        if len(self.second) == cards - 1:  # the last cards play themselves
            last = sum(self.second) - sum(self.first)
            lead = sum((cards - i) * sign for i, sign in enumerate(self.signs)) + (last > 0) - (last < 0)
            return End((lead > 0) - (lead < 0))
        player = len(self.first) - len(self.second)
        spent, words = (self.first, self.second)[player], RESULTS[player]
        seen = [f"{bid} {words[sign]}" for bid, sign in zip(spent, self.signs, strict=True)]
        hand = tuple([card for card in range(1, cards + 1) if card not in spent])
        return Choice(player, hand, view=(*seen, f"prize {cards - len(spent)}"))

    def after(self, move: int) -> "Goofspiel":
        if len(self.first) == len(self.second):
            return Goofspiel(self.cards, (*self.first, move), self.second, self.signs)
        sign = (self.first[-1] > move) - (self.first[-1] < move)
        return Goofspiel(self.cards, self.first, (*self.second, move), (*self.signs, sign))
