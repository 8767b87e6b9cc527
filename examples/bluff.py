"""A game in Python: `saddle solve examples/bluff.py:Bluff`."""

from dataclasses import dataclass, replace

from saddlepoint import Chance, Choice, End, Pieces


@dataclass(frozen=True)
class Bluff:
    """One player draws a card and may bet on it. The other, who cannot see it, calls or folds."""

    players = ("Holder", "Doubter")

    bet: int = 1
    card: str = ""
    said: tuple[str, ...] = ()

    @property
    def how_to_play(self):
        return (
            f"Each stakes 1. The holder draws a king or a queen, and folds or bets {self.bet} more. "
            "The doubter then folds or calls. After a call, the holder wins only with a king."
        )

    def turn(self):
        if not self.card:
            return Chance({"king": 1, "queen": 1})
        match self.said:
            case ():
                return Choice(0, ("bet", "fold"), view=self.card)
            case ("bet",):
                return Choice(1, ("call", "fold"), view=self.said)
            case ("bet", "call"):
                return End(1 + self.bet if self.card == "king" else -1 - self.bet)
        return End(1 if self.said == ("bet", "fold") else -1)

    def after(self, move):
        return replace(self, said=(*self.said, move)) if self.card else replace(self, card=move)

    def position_for(self, player):
        is_shown = self.card and (player == 0 or "call" in self.said)
        pot = 2 + self.bet * (self.said.count("bet") + self.said.count("call"))
        return [Pieces("cards", [self.card if is_shown else "?"], "Holder's card"), f"The pot is {pot}."]
