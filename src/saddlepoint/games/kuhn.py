"""Kuhn poker."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from saddlepoint.games.poker import betting, poker_story, poker_table
from saddlepoint.rules.pieces import Pieces
from saddlepoint.rules.states import Chance, Choice, End

DECK = ("J", "Q", "K")


@dataclass(frozen=True)
class Kuhn:
    """Poker with three cards, an ante of 1 and one bet of 1."""

    parameters: ClassVar = ()
    how_to_play: ClassVar = (
        "The deck has a jack (J), a queen (Q) and a king (K). Each player puts 1 chip in the pot and gets "
        "one card, which the other cannot see. In turn, you may check (pass) or bet 1 chip. After a bet, "
        "the other player must call (match it) or fold (give up the pot). After a call or two checks, the "
        "higher card takes the pot."
    )

    cards: tuple[str, ...] = ()
    said: tuple[str, ...] = ()

    def turn(self) -> Chance | Choice | End:
        if len(self.cards) < 2:
            return Chance({card: 1 for card in DECK if card not in self.cards})
        player = len(self.said) % 2
        showdown = 1 if DECK.index(self.cards[0]) > DECK.index(self.cards[1]) else -1
        match self.said:
            case ("check", "check"):
                return End(showdown)
            case (*_, "call"):
                return End(2 * showdown)
            case (*_, "fold"):
                return End(-1 if player else 1)
        moves = ("fold", "call") if "bet" in self.said else ("check", "bet")
        return Choice(player, moves, view=(self.cards[player], *self.said))

    def after(self, move: str) -> Self:
        if len(self.cards) < 2:
            return replace(self, cards=(*self.cards, move))
        return replace(self, said=(*self.said, move))

    _story = staticmethod(poker_story)

    def position_for(self, player: int) -> list[str | Pieces]:
        said = self.said
        is_over = isinstance(self.turn(), End)
        pot = 2 + said.count("bet") + said.count("call")
        return [*poker_table(self.cards, player, is_over, pot), *betting("Betting", said, player)]
