"""The Game of Pure Strategy, which is Goofspiel with open bids."""

import math
from functools import cache
from typing import NamedTuple

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError
from saddlepoint.games.narration import Steps
from saddlepoint.rules.pieces import Pieces
from saddlepoint.rules.states import Chance, End, Simultaneous, Transition

Cards = frozenset[int]


class Gops(NamedTuple):
    """Goofspiel with open bids and shuffled prizes, for the point difference. A tied prize is discarded."""

    cards: int = 5
    first: Cards = frozenset()
    second: Cards = frozenset()
    prizes: Cards = frozenset()
    """These three hold the cards that are gone."""
    prize: int = 0

    def __str__(self) -> str:
        first, second, prizes = (" ".join(map(str, _left(self.cards, gone))) or "none" for gone in self[1:4])
        return f"prize {self.prize}, hands {first} and {second}, to come {prizes}"

    @property
    def _payoff_range(self) -> tuple[int, int]:
        return -sum(range(self.cards + 1)), sum(range(self.cards + 1))

    @property
    def how_to_play(self) -> str:
        return (
            f"Each player holds cards numbered 1 to {self.cards}. Prizes worth 1 to {self.cards} points "
            "are shuffled and turned up one at a time. For each prize, both bid one card at the same "
            "moment, and each card can be used once. The higher bid takes the prize, and a tie discards "
            "it. Your payoff is your points minus your opponent's."
        )

    def turn(self) -> Chance | Simultaneous | End:
        cards, first, second, prizes, prize = self
        if prize:
            return Simultaneous(_left(cards, first), _left(cards, second))
        if not prizes:
            if cards < 1:
                raise InputError("there is at least 1 card.")
            states = sum((k + 1) * math.comb(min(cards, 64), k) ** 3 for k in range(min(cards, 64)))
            limits.STOCHASTIC_STATES.check(states, f"with {cards} cards, the game")
        return Chance(dict.fromkeys(_left(cards, prizes), 1)) if len(prizes) < cards else End(0)

    def after(self, move: int | tuple[int, int]) -> "Gops | Transition":
        cards, first, second, prizes, prize = self
        if isinstance(move, int):
            return Gops(cards, first, second, _with(prizes, move), move)
        a, b = move
        state = cards, _with(first, a), _with(second, b), prizes, 0
        # This is twice as fast as Gops(*state), and there are millions.
        return Transition(tuple.__new__(Gops, state), prize if a > b else -prize if a < b else 0)

    @staticmethod
    def _story(steps: Steps, player: int) -> list[str]:
        lines = []
        for state, move in steps:
            if not state.prize:
                lines.append(f"The prize of {move} was turned up.")
                continue
            own, other = move[player], move[1 - player]
            result = "nobody" if own == other else "you" if own > other else "your opponent"
            lines.append(
                f"You bid {own} and your opponent bid {other}, so {result} took the prize of {state.prize}."
            )
        return lines

    def position_for(self, player: int) -> list[str | Pieces]:
        hands = _left(self.cards, self.first), _left(self.cards, self.second)
        if not hands[player]:
            return ["All the cards have been played."]
        return [
            Pieces("cards", [self.prize or "?"], "Prize"),
            Pieces("cards", _left(self.cards, self.prizes), "Prizes to come, in any order"),
            Pieces("cards", hands[1 - player], "Opponent's hand"),
            Pieces("cards", hands[player], "Your hand", moves=hands[player]),
        ]


Gops.parameters = ("cards",)  # type: ignore[attr-defined]


@cache
def _left(cards: int, gone: Cards) -> tuple[int, ...]:
    return tuple(card for card in range(1, cards + 1) if card not in gone)


@cache
def _with(gone: Cards, card: int) -> Cards:
    return _shared(gone | {card})


@cache
def _shared(cards: Cards) -> Cards:
    """One object for equal sets, which makes states quick to compare."""
    return cards
