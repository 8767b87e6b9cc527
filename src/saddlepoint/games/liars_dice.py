"""Liar's dice."""

import math
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple, TypeAlias

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted, listed
from saddlepoint.games.narration import Steps, who
from saddlepoint.rules.pieces import Pieces
from saddlepoint.rules.states import Chance, Choice, End

Hand: TypeAlias = int | tuple[int, ...]
"""One die, or several in rising order."""


class LiarsDice(NamedTuple):
    """Each hides dice. Bids like 1x4 (at least one 4; the top face may be wild) rise until a call of liar."""

    sides: int = 6
    first: int = 1
    second: int = 1
    wild: bool = True
    hands: tuple[Hand, ...] = ()
    said: tuple[str, ...] = ()

    @property
    def _payoff_range(self) -> tuple[int, int]:
        return -1, 1

    @property
    def how_to_play(self) -> str:
        dice = [counted(count, "die", "dice") for count in (self.first, self.second)]
        wild = f" A {self.sides} is wild, so it counts as any face." * self.wild
        return (
            f"The first player rolls {dice[0]} and the second rolls {dice[1]}, with faces from 1 to "
            f"{self.sides}. Each sees only their own. They take turns to bid on all the dice together: 2x1 "
            f"claims that at least two dice show a 1.{wild} A bid must name more dice than the last, or as "
            "many with a higher face. Instead of bidding you may call liar. Then the dice are shown, and "
            "the bidder wins if the bid is true and loses if not."
        )

    def turn(self) -> Chance | Choice | End:
        sides, first, second, wild, hands, said = self
        if said:
            player = len(said) % 2
            if said[-1] == "liar":
                return _showdown(said[-2], player, hands, sides * wild)
            return Choice(player, _replies(sides, first + second, said[-1]), (hands[player], *said))
        if len(hands) == 2:
            return Choice(0, _replies(sides, first + second, ""), hands[:1])
        if min(sides, first, second) < 1:
            raise InputError("each player has at least 1 die, and a die has at least 1 side.")
        deals = math.prod(
            math.comb(min(sides + count - 1, 10**4), min(count, 30)) for count in (first, second)
        )
        limits.NODES.check(deals * (sides * (first + second)) ** 2, "the tree of the first two bids alone")
        return Chance(_hands(sides, second if hands else first))

    def after(self, move: Hand | str) -> "LiarsDice":
        sides, first, second, wild, hands, said = self
        if type(move) is str:
            return tuple.__new__(LiarsDice, (sides, first, second, wild, hands, (*said, move)))  # for speed
        return self._replace(hands=(*hands, move))  # type: ignore[arg-type]

    @staticmethod
    def _story(steps: Steps, player: int) -> list[str]:
        lines = []
        for state, move in steps:
            if isinstance(move, str):
                deed = "called liar" if move == "liar" else f"bid {move}"
                lines.append(f"{who(len(state.said) % 2, player)} {deed}.")
            else:
                lines.append(
                    f"{who(len(state.hands), player)} rolled {listed(list(map(str, _faces(move))))}."
                )
        return lines

    def position_for(self, player: int) -> list[str | Pieces]:
        is_over, parts = self.said[-1:] == ("liar",), list[str | Pieces]()
        for owner, caption in ((player, "Your dice"), (1 - player, "Opponent's dice")):
            is_shown = owner < len(self.hands) and (owner == player or is_over)
            hidden = ["?"] * (self.second if owner else self.first)
            parts.append(Pieces("dice", _faces(self.hands[owner]) if is_shown else hidden, caption))
        if not (bids := self.said[: len(self.said) - is_over]):
            return [*parts, "Nobody has bid yet."]
        count, face = map(int, bids[-1].split("x"))
        whose = "Your" if len(bids) % 2 != player else "Your opponent's"
        claim = f"at least {counted(count, 'die shows', 'dice show')} {face}"
        wild = f" or a wild {self.sides}" * (self.wild and face != self.sides)
        earlier = [f"Earlier bids: {', '.join(bids[:-1])}."] * (len(bids) > 1)
        return [*parts, *earlier, f"{whose} bid {'was' if is_over else 'is'} {bids[-1]}: {claim}{wild}."]


# A named tuple is quicker to make than a frozen dataclass, but its body can hold only fields.
LiarsDice.parameters = ("sides", "first", "second", "wild")  # type: ignore[attr-defined]


def _hands(sides: int, count: int) -> dict[Hand, int]:
    """The order of a player's dice does not matter, so each sorted hand has the weight of its orders."""
    return {
        faces if count > 1 else faces[0]: math.factorial(count)
        // math.prod(map(math.factorial, Counter(faces).values()))
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    }


def _faces(hand: Hand) -> tuple[int, ...]:
    return hand if isinstance(hand, tuple) else (hand,)


@cache
def _showdown(bid: str, bidder: int, hands: tuple[Hand, ...], wild_face: int) -> End:
    count, face = map(int, bid.split("x"))
    dice = [die for hand in hands for die in _faces(hand)]
    is_true = sum(die in (face, wild_face) for die in dice) >= count
    return End(1 if is_true != bidder else -1)


@cache
def _replies(sides: int, dice: int, last: str) -> tuple[str, ...]:
    bids = [f"{count}x{face}" for count in range(1, dice + 1) for face in range(1, sides + 1)]
    return (*bids[bids.index(last) + 1 :], "liar") if last else tuple(bids)
