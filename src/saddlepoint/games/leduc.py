"""Leduc poker."""

from dataclasses import dataclass
from typing import ClassVar

from saddlepoint.games.poker import betting, poker_story, poker_table
from saddlepoint.rules.pieces import Pieces
from saddlepoint.rules.states import Chance, Choice, End

DECK = ("Jh", "Js", "Qh", "Qs", "Kh", "Ks")
RANKS = "JQK"


@dataclass(frozen=True, slots=True)
class Leduc:
    """Poker with six cards, an ante of 1, and two rounds of at most two raises, of 2 and then 4."""

    parameters: ClassVar = ()
    how_to_play: ClassVar = (
        "The deck has two jacks (J), two queens (Q) and two kings (K), in hearts (h) and spades (s). Each "
        "player puts 1 chip in the pot and gets one hidden card. A round of betting follows, then one "
        "card is dealt face up, and then comes a second round. You may check (pass), raise, call (match a "
        "raise) or fold (give up the pot). A raise is 2 chips in the first round and 4 in the second, and "
        "a round has at most two. A card that pairs the one on the table wins the pot. Otherwise the "
        "higher card wins, and equal cards share it."
    )

    cards: tuple[str, ...] = ()
    """The first player's card, the second's, and the one on the table."""
    earlier: tuple[str, ...] = ()
    said: tuple[str, ...] = ()

    def turn(self) -> Chance | Choice | End:
        cards, said = self.cards, self.said
        player, raises = len(said) % 2, said.count("raise")
        if said[-1:] == ("fold",):
            return End(self._stake(raises - 1) * (-1 if player else 1))
        round_is_over = len(said) > 1 and said[-1] != "raise"
        if len(cards) < 2 or (round_is_over and len(cards) == 2):
            return Chance({card: 1 for card in DECK if card not in cards})
        if round_is_over:
            first, second = ((card[0] == cards[2][0], RANKS.index(card[0])) for card in cards[:2])
            return End(self._stake(raises) * ((first > second) - (first < second)))
        moves = (("check", "raise"), ("fold", "call", "raise"), ("fold", "call"))[raises]
        return Choice(player, moves, view=(cards[player], *self.earlier, *cards[2:], *said))

    def after(self, move: str) -> "Leduc":
        if move in DECK:
            return Leduc((*self.cards, move), self.said)
        return Leduc(self.cards, self.earlier, (*self.said, move))

    def _stake(self, raises: int) -> int:
        """What each player has put in once this round's raises are matched."""
        return 1 + 2 * self.earlier.count("raise") + raises * (4 if len(self.cards) == 3 else 2)

    _story = staticmethod(poker_story)

    def position_for(self, player: int) -> list[str | Pieces]:
        said, raises = self.said, self.said.count("raise")
        is_unmatched = said[-1:] in (("raise",), ("fold",))
        is_over = isinstance(self.turn(), End)
        pot = self._stake(raises) + self._stake(raises - is_unmatched)
        return [
            *poker_table(self.cards, player, is_over, pot),
            *betting("First round", self.earlier or said, player),
            *betting("Second round", said if self.earlier else (), player),
        ]
