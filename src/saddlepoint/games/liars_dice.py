"""Liar's dice, with one die each."""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from saddlepoint.model import limits
from saddlepoint.model.errors import InputError
from saddlepoint.model.rules import Chance, Choice, End


@dataclass(frozen=True, slots=True)
class LiarsDice:
    """Each hides a die. Bids like 1x4 (at least one 4; the top face is wild) rise until one calls liar."""

    parameters: ClassVar = ("sides",)

    sides: int = 6
    dice: tuple[int, ...] = ()
    said: tuple[str, ...] = ()

    def turn(self) -> Chance | Choice | End:
        dice, said = self.dice, self.said
        if len(dice) < 2:
            if self.sides < 1:
                raise InputError("a die has at least 1 side.")
            limits.NODES.check(
                2 * self.sides**2 * 4 ** min(self.sides, 64), f"the game with {self.sides} sides"
            )
            return Chance(dict.fromkeys(range(1, self.sides + 1), 1))
        player = len(said) % 2
        if said and said[-1] == "liar":
            face = int(said[-2][2:])
            shown = (dice[0] in (face, self.sides)) + (dice[1] in (face, self.sides))
            return End(1 if (shown >= int(said[-2][0])) != player else -1)
        return Choice(player, _replies(self.sides, said[-1] if said else ""), view=(dice[player], *said))

    def after(self, move: int | str) -> "LiarsDice":
        if isinstance(move, int):
            return LiarsDice(self.sides, (*self.dice, move))
        return LiarsDice(self.sides, self.dice, (*self.said, move))


@cache
def _replies(sides: int, last: str) -> tuple[str, ...]:
    bids = [f"{count}x{face}" for count in (1, 2) for face in range(1, sides + 1)]
    return (*bids[bids.index(last) + 1 :], "liar") if last else tuple(bids)
