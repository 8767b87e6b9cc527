"""The plays of a tree with any number of players, as arrays of floats."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from saddlepoint.exact.limbs import Floats
from saddlepoint.extensive.histories import Indices, histories
from saddlepoint.extensive.sequence_form import history_chances, sequences
from saddlepoint.rules.graph import END, TreeGame


class FloatPlays(NamedTuple):
    """Each array has an entry for each play that chance allows, and each list an entry for each player."""

    log_chances: Floats
    ends: list[Indices]
    """The player's sequence."""
    payoffs: list[Floats]
    """From 0 for the player's least payoff to 1 for the most."""
    spans: list[Fraction]
    """The most less the least."""


def float_plays(game: TreeGame) -> FloatPlays:
    lines, (chances, chance_of) = histories(game), history_chances(game)
    logs = np.array([math.log(p.numerator) - math.log(p.denominator) if p else -np.inf for p in chances])
    plays = np.flatnonzero((lines.mover == END) & np.isfinite(logs)[chance_of])
    payoffs, spans = [], []
    for own in zip(*game.outcomes, strict=True):
        spans.append(span := max(own) - (least := min(own)))
        payoffs.append(np.array([float((pay - least) / (span or 1)) for pay in own])[lines.entry[plays]])
    return FloatPlays(
        logs[chance_of[plays]], [own.of_history[plays] for own in sequences(game)], payoffs, spans
    )
