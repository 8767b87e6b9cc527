"""The entry game, in which the threat to fight is empty."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from saddlepoint.games.narration import Steps, who
from saddlepoint.rules.pieces import Pieces
from saddlepoint.rules.states import Chance, Choice, End

_STAGES = {
    "": "The incumbent has the market to itself.",
    "in": "The entrant has come into the market.",
    "out": "The entrant has stayed out.",
    "share": "The two firms share the market.",
    "fight": "The two firms fight over the market.",
}


@dataclass(frozen=True, slots=True)
class Entry:
    """A firm may enter a market. The incumbent then shares it, or fights at a loss to both."""

    parameters: ClassVar = ("market", "loss")
    players: ClassVar = ("Entrant", "Incumbent")

    market: int | Fraction = 4
    loss: int | Fraction = 1
    last: str = ""

    @property
    def how_to_play(self) -> str:
        return (
            "The entrant chooses to go in to a market or to stay out. If it stays out, it gets 0 and the "
            f"incumbent gets {self.market}. If it goes in, the incumbent may share, which gives each "
            f"{Fraction(self.market, 2)}, or fight, which costs each {self.loss}."
        )

    def turn(self) -> Chance | Choice | End:
        match self.last:
            case "":
                return Choice(0, ("in", "out"), view="start")
            case "in":
                return Choice(1, ("share", "fight"), view="after entry")
            case "out":
                return End((0, self.market))
            case "share":
                return End((Fraction(self.market, 2), Fraction(self.market, 2)))
        return End((-self.loss, -self.loss))

    def after(self, move: str) -> "Entry":
        return replace(self, last=move)

    @staticmethod
    def _story(steps: Steps, player: int) -> list[str]:
        deeds = {"in": "went in", "out": "stayed out", "share": "chose to share", "fight": "chose to fight"}
        return [f"{who(bool(state.last), player)} {deeds[move]}." for state, move in steps]

    def position_for(self, player: int) -> list[str | Pieces]:
        return [_STAGES[self.last]]
