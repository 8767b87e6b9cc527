"""The centipede game, in which backward induction stops at once although both would gain by going on."""

from dataclasses import dataclass, replace
from typing import ClassVar

from saddlepoint.core.describe import describe
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted
from saddlepoint.games.narration import Steps, who
from saddlepoint.rules.pieces import Pieces
from saddlepoint.rules.states import Chance, Choice, End

_MOST_DRAWN = 64  # coins in a pile


@dataclass(frozen=True, slots=True)
class Centipede:
    """In turn, each takes the larger of two piles, at first 4 and 1, or passes, which doubles both."""

    parameters: ClassVar = ("turns",)

    turns: int = 4
    passes: int = 0
    taken: bool = False

    def __post_init__(self) -> None:
        if self.turns < 1:
            raise InputError("turns must be at least 1.")

    @property
    def how_to_play(self) -> str:
        return (
            "There are two piles of coins, at first of 4 and 1. On your turn you may take the larger "
            "pile, which leaves the smaller to your opponent and ends the game. Or you may pass, which "
            f"doubles both piles. If nobody has taken after {counted(self.turns, 'turn')}, the player who "
            "would be next gets the larger pile."
        )

    def turn(self) -> Chance | Choice | End:
        player = self.passes % 2
        if self.taken or self.passes == self.turns:
            large, small = 4 * 2**self.passes, 2**self.passes
            return End((small, large) if player else (large, small))
        return Choice(player, ("take", "pass"), view=f"turn {self.passes + 1}")

    def after(self, move: str) -> "Centipede":
        return replace(self, taken=True) if move == "take" else replace(self, passes=self.passes + 1)

    @staticmethod
    def _story(steps: Steps, player: int) -> list[str]:
        deeds = {"take": "took the larger pile", "pass": "passed, which doubled both piles"}
        return [f"{who(state.passes % 2, player)} {deeds[move]}." for state, move in steps]

    def position_for(self, player: int) -> list[str | Pieces]:
        large, small = 4 * 2**self.passes, 2**self.passes
        is_over = self.taken or self.passes == self.turns
        stage = "The game is over" if is_over else f"This is turn {self.passes + 1} of {self.turns}"
        summary = f"{stage}, and the piles hold {describe(large)} and {describe(small)}."
        if large > _MOST_DRAWN:
            return [summary]
        return [
            summary,
            Pieces("heap", [""] * large, "Larger pile"),
            Pieces("heap", [""] * small, "Smaller pile"),
        ]
