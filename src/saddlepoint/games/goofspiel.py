"""Goofspiel with hidden bids."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError
from saddlepoint.games.narration import Steps, who
from saddlepoint.rules.pieces import Pieces
from saddlepoint.rules.states import Chance, Choice, End

RESULTS = (("tied", "won", "lost"), ("tied", "lost", "won"))


# Not frozen, since freezing makes each of millions of states slower to build.
@dataclass(slots=True, unsafe_hash=True)
class Goofspiel:
    """Each bids a card for each prize, highest prize first, and learns only who took it. Most points wins."""

    parameters: ClassVar = ("cards",)
    _payoff_range: ClassVar = (-1, 1)

    cards: int = 4
    first: tuple[int, ...] = ()
    second: tuple[int, ...] = ()
    signs: tuple[int, ...] = ()
    """For each prize so far: 1 if the first player took it, -1 if the second did, and 0 for a tie."""

    @property
    def how_to_play(self) -> str:
        return (
            f"Each player holds cards numbered 1 to {self.cards}, and there are prizes worth 1 to "
            f"{self.cards} points, which are offered from the highest down. For each prize, both bid one "
            "card in secret, and each card can be used once. The higher bid takes the prize, and a tie "
            "discards it. You learn who took it, but not the other bid. The last cards play themselves, "
            "and the player with more points wins."
        )

    def turn(self) -> Chance | Choice | End:
        cards, first, second, signs = self.cards, self.first, self.second, self.signs
        if not first:
            if cards < 1:
                raise InputError("there is at least 1 card.")
            limits.NODES.check(
                math.factorial(min(cards, 64)), f"with {cards} cards, one player's part of the game"
            )
        if len(second) == cards - 1:  # the last cards play themselves
            last = sum(second) - sum(first)
            return _ending(cards, (*signs, (last > 0) - (last < 0)))
        return (
            _choice(cards, 1, second, signs) if len(first) > len(second) else _choice(cards, 0, first, signs)
        )

    def after(self, move: int) -> "Goofspiel":
        if len(self.first) == len(self.second):
            return Goofspiel(self.cards, (*self.first, move), self.second, self.signs)
        sign = (self.first[-1] > move) - (self.first[-1] < move)
        return Goofspiel(self.cards, self.first, (*self.second, move), (*self.signs, sign))

    @staticmethod
    def _story(steps: Steps, player: int) -> list[str]:
        return [
            f"{who(len(state.first) - len(state.second), player)} bid {bid} "
            f"for the prize of {state.cards - len(state.second)}."
            for state, bid in steps
        ]

    def position_for(self, player: int) -> list[str | Pieces]:
        bids, signs, is_over = [self.first, self.second], self.signs, len(self.second) == self.cards - 1
        hands = [[card for card in range(1, self.cards + 1) if card not in spent] for spent in bids]
        if is_over:
            bids = [(*spent, *hand) for spent, hand in zip(bids, hands, strict=True)]
            signs = (*signs, (hands[0] > hands[1]) - (hands[0] < hands[1]))
        prizes, results = range(self.cards, 0, -1), [RESULTS[player][sign] for sign in signs]
        own, other = (
            sum(prize for prize, result in zip(prizes, results, strict=False) if result == sought)
            for sought in ("won", "lost")
        )
        score = f"Points: you have {own}, and your opponent has {other}."
        if is_over:
            return [
                Pieces("cards", prizes, "Prizes"),
                Pieces("cards", bids[player], "Your bids"),
                Pieces("cards", bids[1 - player], "Opponent's bids"),
                score,
            ]
        return [
            *(
                f"For the prize of {prize}, you bid {bid} and {result}."
                for prize, bid, result in zip(prizes, bids[player], results, strict=False)
            ),
            score,
            Pieces("cards", [prizes[len(signs)]], "Prize"),
            Pieces("cards", hands[player], "Your hand", moves=hands[player]),
        ]


@lru_cache(maxsize=10_000)
def _ending(cards: int, signs: tuple[int, ...]) -> End:
    lead = sum((cards - i) * sign for i, sign in enumerate(signs))
    return End((lead > 0) - (lead < 0))


@lru_cache(maxsize=50_000)
def _choice(cards: int, player: int, spent: tuple[int, ...], signs: tuple[int, ...]) -> Choice:
    seen = [f"{bid} {RESULTS[player][sign]}" for bid, sign in zip(spent, signs, strict=True)]
    hand = tuple(card for card in range(1, cards + 1) if card not in spent)
    return Choice(player, hand, view=(*seen, f"prize {cards - len(spent)}"))
