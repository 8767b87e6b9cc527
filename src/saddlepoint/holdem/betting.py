"""No-limit betting with given sizes. The first player acts first on every street."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from saddlepoint.core.errors import InputError
from saddlepoint.core.number_text import decimal_text
from saddlepoint.core.numbers import exact
from saddlepoint.core.text import quoted
from saddlepoint.holdem.public_game import DEAL, FOLD, SHOWDOWN, Turn

ALL_IN = "all-in"
_SIZE = r"(\d++\.?\d*+|\.\d++|\d++/\d++)"


def read_sizes(given: object, sign: str) -> tuple[Fraction | None, ...]:
    """Shares of the pot if the sign is %, or multiples of a bet if it is x. None stands for all-in."""
    is_list = isinstance(given, Iterable) and not isinstance(given, str)
    text, sizes = ",".join(map(str, given)) if is_list else str(given), list[Fraction | None]()  # type: ignore[call-overload]
    text = re.sub(r"all[ _-]?in", ALL_IN, re.sub(r"\s++(?=[%x×])", "", text.lower().replace("×", "x")))
    for word in [] if text.strip() == "none" else re.findall(r"[^\s,]++", text) or [""]:
        found = re.fullmatch(_SIZE + sign, word)
        size = exact(found[1]) / (100 if sign == "%" else 1) if found else None
        if word != ALL_IN and not (size and (sign == "%" or size >= 2)):
            wanted = (
                "a share of the pot such as 50%" if sign == "%" else "a multiple from 2x up, such as 2.5x"
            )
            raise InputError(f"{quoted(word)} is not {wanted}, all-in or none.")
        sizes.append(size)
    return tuple(sizes)


def amount_text(amount: Fraction) -> str:
    return decimal_text(amount, 8)


class State(NamedTuple):
    deals_left: int
    behind: Fraction
    """What each player had left when this street began."""
    bets: tuple[Fraction, Fraction] = (Fraction(0), Fraction(0))
    mover: int = 0
    ending: int | None = None


@dataclass(frozen=True)
class Rules:
    """A raise's multiple is of the whole bet that it faces. Every size is capped at the stack."""

    pot: Fraction
    stack: Fraction
    bets: tuple[Fraction | None, ...]
    raises: tuple[Fraction | None, ...]

    def turn(self, state: Any) -> Turn:
        left, behind, bets, mover, ending = state
        first, second = (self.pot / 2 + self.stack - behind + bet for bet in bets)
        if ending == FOLD:
            return Turn(FOLD, (Fraction(0), second) if mover else (first, Fraction(0)))
        if ending or not behind:
            onward = [("", State(left - 1, behind - bets[0]))] * bool(left)
            return Turn(DEAL if left else SHOWDOWN, (first, second), onward)

        def to(amount: Fraction, ending: int | None = None) -> State:
            return State(left, behind, (bets[0], amount) if mover else (amount, bets[1]), 1 - mover, ending)

        if faced := bets[1 - mover]:
            moves = [("fold", state._replace(ending=FOLD)), ("call", to(faced, DEAL))]
            verb, unit, sizes = "raise", faced, self.raises * (faced < behind)
        else:
            moves = [("check", to(faced, DEAL if mover else None))]
            verb, unit, sizes = "bet", first + second, self.bets
        amounts = sorted({behind if size is None else min(size * unit, behind) for size in sizes})
        moves += [
            (f"{ALL_IN if amount == behind else verb} {amount_text(amount)}", to(amount))
            for amount in amounts
        ]
        return Turn(mover, (first, second), moves)
