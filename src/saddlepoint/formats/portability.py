"""What Gambit and OpenSpiel refuse or misread in the .nfg and .efg files that we write."""

import re
import sys
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import chain

import numpy as np

from saddlepoint.core.information_sets import move_names
from saddlepoint.core.text import numbered, quoted, shortened
from saddlepoint.formats.gambit import numeral
from saddlepoint.rules.graph import TreeGame
from saddlepoint.strategic.game import GeneralGame, MatrixGame

_INT32 = range(-(2**31), 2**31)
_NO_GAMBIT_LABEL = re.compile(r"[^ -~]|  |\A | \Z")


def nfg_warnings(game: MatrixGame | GeneralGame) -> list[str]:
    names = list(map(move_names, game.moves))
    payoffs = (
        Fraction(top, grid.denominator) for grid in game.tables for top in np.unique(grid.numerators).tolist()
    )
    found = [
        *_numbers("payoff", payoffs, "reads it as 0"),
        *_labels(game.reading.title, [*game.players, *chain(*names)]),
    ]
    if any(side != numbered(len(side)) for side in names):
        found.append("OpenSpiel refuses an .nfg file whose moves have labels. Write .efg for OpenSpiel.")
    return found


def efg_warnings(game: TreeGame) -> list[str]:
    labels = list(game.players)
    for infoset in chain(*game.information_sets):
        labels += [infoset.at, *infoset.names]
    for lottery in game.lotteries:
        labels += move_names(lottery.moves)
    odds = chain.from_iterable(lottery.odds for lottery in game.lotteries)
    return [
        *_numbers("payoff", dict.fromkeys(chain.from_iterable(game.outcomes)), "refuses the file"),
        *_numbers("probability", dict.fromkeys(odds), "refuses the file"),
        *_labels(game.reading.title, list(dict.fromkeys(labels))),
    ]


def _numbers(noun: str, values: Iterable[Fraction], outcome: str) -> Iterator[str]:
    """One warning for each kind of fault. `outcome` is what OpenSpiel does with too long a fraction."""
    long, rounded = [], []
    for value in values:
        if "/" in (text := numeral(value)):
            if value.numerator not in _INT32 or value.denominator not in _INT32:
                long.append(text)
        elif len(text) > sys.float_info.dig and not _fits_float(text):
            rounded.append(text)
    if long:
        yield (
            f"The {noun} {shortened(long[0])}{_others(long)} has a numerator or denominator past 32 bits, "
            f"so OpenSpiel {outcome}. Round it to a decimal for OpenSpiel."
        )
    if rounded:
        yield (
            f"The {noun} {shortened(rounded[0])}{_others(rounded)} does not fit a float, "
            f"so OpenSpiel reads it as {float(rounded[0])!r}."
        )


def _fits_float(text: str) -> bool:
    """Whether the nearest float prints as this decimal, or equals it."""
    printed = repr(near := float(text))
    return printed == text or Decimal(text) in (Decimal(printed), Decimal.from_float(near))


def _labels(title: str, labels: list[str]) -> Iterator[str]:
    named = [("title", title), *(("label", label) for label in labels)]
    faults = {
        "has a double quote, so OpenSpiel refuses the file": [one for one in named if '"' in one[1]],
        "has a backslash, which Gambit and OpenSpiel misread": [one for one in named if "\\" in one[1]],
        "is not printable ASCII with single spaces between its words, so Gambit 16.7 refuses the file": [
            one for one in named[1:] if _NO_GAMBIT_LABEL.search(one[1])
        ],
    }
    for fault, found in faults.items():
        if found:
            noun, text = found[0]
            yield f"The {noun} {quoted(text)}{_others(found)} {fault}. Rename it."


def _others(found: list[str] | list[tuple[str, str]]) -> str:
    return f", like {len(found) - 1:,} more," if len(found) > 1 else ""
