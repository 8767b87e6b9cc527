"""From a solver's probabilities to strategies with whole weights."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from flint import fmpq

from saddlepoint.core.numbers import reduced, whole_weights
from saddlepoint.core.strategy import Weights, pure
from saddlepoint.stochastic.game import StochasticGame
from saddlepoint.stochastic.solvers.model import Numbers
from saddlepoint.stochastic.stages import owners, starts_of


class NotSimple(Exception):
    """A probability is close to no simple fraction."""


def strategy_of(
    game: StochasticGame, player: int, shares: Numbers, weigh: Callable[[list[Any]], list[int]]
) -> Weights:
    """`shares` holds a probability for each move of each state, and `weigh` gets the true mixes."""
    starts, states = starts_of(game.move_counts[player]), game.deciding[player]
    played = np.flatnonzero(shares != 0)
    places = np.searchsorted(played, starts)
    lead, counts = (played[places[:-1]] - starts[:-1])[states], game.move_counts[player][states]
    shared_pure = cache(pure)
    weights = list(map(shared_pure, lead.tolist(), counts.tolist()))
    mixed = np.flatnonzero(np.diff(places)[states] > 1)
    for k, begin, end in np.stack([mixed, starts[states[mixed]], starts[states[mixed] + 1]], 1).tolist():
        weights[k] = weigh(shares[begin:end].tolist())
    return weights


def in_decimals(game: StochasticGame, player: int, shares: Numbers, places: int) -> Weights:
    """The largest probability of each mix takes up the rounding errors."""
    whole, starts = 10**places, starts_of(game.move_counts[player])
    if shares.dtype == object:
        weights = np.array([int(share * 2 * whole + 1) // 2 for share in shares], object)
    else:
        weights = np.rint(shares * whole).astype(np.int64)
    is_largest = weights == np.maximum.reduceat(weights, starts[:-1])[owners(starts)]
    largest = np.flatnonzero(is_largest)
    weights[largest[np.searchsorted(largest, starts[:-1])]] += whole - np.add.reduceat(weights, starts[:-1])
    return strategy_of(game, player, weights, list)


def in_simple_fractions(mix: Sequence[Any], places: int) -> list[int]:
    """Fractions within `places` decimals of the mix, whose denominators are too short to be a coincidence."""
    given = [Fraction(share) if isinstance(share, float) else reduced(fmpq(share)) for share in mix]
    simple = [share.limit_denominator(10 ** (places // 2 - 1)) for share in given]
    if sum(simple) != 1 or any(abs(a - b) * 10**places > 1 for a, b in zip(given, simple, strict=True)):
        raise NotSimple
    return whole_weights(simple)
