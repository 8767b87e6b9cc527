"""Liar's dice, with one die each."""

from functools import cache
from typing import NamedTuple

from saddlepoint.model import limits
from saddlepoint.model.errors import InputError
from saddlepoint.model.rules import Chance, Choice, End


class LiarsDice(NamedTuple):
    """Each hides a die. Bids like 1x4 (at least one 4; the top face is wild) rise until one calls liar."""

    sides: int = 6
    dice: tuple[int, ...] = ()
    said: tuple[str, ...] = ()

    def turn(self) -> Chance | Choice | End:
        sides, dice, said = self
        if len(dice) < 2:
            if self.sides < 1:
                raise InputError("a die has at least 1 side.")
            limits.NODES.check(
                2 * self.sides**2 * 4 ** min(self.sides, 64), f"the game with {self.sides} sides"
            )
            return Chance(dict.fromkeys(range(1, self.sides + 1), 1))
        player = len(said) % 2
        if said and said[-1] == "liar":
            return End(1 if _is_true(said[-2], dice, sides) != player else -1)
        return Choice(player, _replies(sides, said[-1] if said else ""), (dice[player], *said))

    def after(self, move: int | str) -> "LiarsDice":
        if isinstance(move, int):
            return LiarsDice(self.sides, (*self.dice, move))
        return LiarsDice(self.sides, self.dice, (*self.said, move))


# A named tuple is quicker to make than a frozen dataclass, but its body can hold only fields.
LiarsDice.parameters = ("sides",)  # type: ignore[attr-defined]


@cache
def _is_true(bid: str, dice: tuple[int, ...], sides: int) -> bool:
    count, face = map(int, bid.split("x"))
    return sum(die in (face, sides) for die in dice) >= count


@cache
def _replies(sides: int, last: str) -> tuple[str, ...]:
    bids = [f"{count}x{face}" for count in (1, 2) for face in range(1, sides + 1)]
    return (*bids[bids.index(last) + 1 :], "liar") if last else tuple(bids)
