"""The check of a bound on a Markov decision process, in exact arithmetic.

A certificate gives each state a value. It proves that the minimiser cannot expect less than that if

1. no cell, counting its reward and the discounted values that follow, is worth less than its state, and
2. play cannot stay for ever, without a discount, among states whose values are positive.

By the first condition, the rewards so far plus the discounted value of the current state never fall in
expectation. That last term fades as play goes on, except in a play that stays for ever in an end component.
There it is at most 0 by the second condition, and no more rewards come, since loading refuses those.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core.numbers import fraction, whole_weights
from saddlepoint.results.proof import declared_range
from saddlepoint.runtime.progress import report
from saddlepoint.stochastic.end_components import closed_part, undiscounted_cells
from saddlepoint.stochastic.game import StochasticGame
from saddlepoint.stochastic.stages import Stages, owners

_CHUNK = 100_000  # cells, whose Python integers are held at once


class Certificate(NamedTuple):
    values: NDArray[Any]
    """Python integers or FLINT rationals."""
    denominator: int


def proved_bound(process: Stages, certificate: Certificate) -> Fraction | None:
    """The value of the opening state, if the certificate holds."""
    if any((excess < 0).any() for excess, _ in slacks(process, certificate)):
        return None
    is_positive = (certificate.values > 0)[owners(process.cell_starts)]
    if closed_part(process, undiscounted_cells(process) & is_positive).any():
        return None
    value = certificate.values[0]
    return fraction(value.numerator, value.denominator * certificate.denominator)


def payoff_range(game: StochasticGame) -> tuple[Fraction, Fraction] | None:
    """The least and the most that a play can pay, unless rewards can add up without a discount.

    Endless play pays 0, and a reward r with the discount d cannot raise a sum past r / (1 - d).
    """
    rewarding = [payment for payment in game.payments if payment.reward]
    if any(payment.discount == 1 for payment in rewarding):
        return declared_range(game)
    ends = [Fraction(0), *game.payoffs, *(payment.reward / (1 - payment.discount) for payment in rewarding)]
    return min(ends), max(ends)


def slacks(process: Stages, certificate: Certificate) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    """By how much each cell is worth more than its state, in the certificate's units.

    They come a run of cells at a time, as numerators and positive denominators.
    """
    *numerators, common = whole_weights([*(number for payment in process.payments for number in payment), 1])
    rewards = np.array(numerators[::2], object) * certificate.denominator
    discounts = np.array(numerators[1::2], object)
    values, state_of = certificate.values, owners(process.cell_starts)
    scaled = values * common if common > 1 else values
    for begin in range(0, len(state_of), _CHUNK):
        report("proving the bounds")
        cells = slice(begin, begin + _CHUNK)
        starts = process.starts[begin : begin + _CHUNK + 1]
        edges = slice(starts[0], starts[-1])
        targets, kinds, weights = process.targets[edges], process.kinds[edges], process.weights[edges]
        worth, special, weighted = scaled[targets], np.flatnonzero(kinds), np.flatnonzero(weights != 1)
        worth[special] = rewards[kinds[special]] + discounts[kinds[special]] * values[targets[special]]
        worth[weighted] *= weights[weighted].astype(object)
        totals = process.totals[cells].astype(object)
        yield (
            np.add.reduceat(worth, starts[:-1] - starts[0]) - totals * scaled[state_of[cells]],
            totals * common,
        )
