"""Strategies for a stochastic game, from cheap ones in floats to ever more precise ones.

Without a discount, a move that stalls for ever can look as good as one that wins. So the cells of the end
components get a slight discount, the leak, which shrinks from one proposal to the next. That makes a
player who is ahead make progress (Everett, 1957).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from flint import fmpq

from saddlepoint.exact.limbs import Floats
from saddlepoint.stochastic.end_components import end_components
from saddlepoint.stochastic.game import Flags
from saddlepoint.stochastic.solvers.model import Answer, Numbers, float_model, rational_model, reward_bits
from saddlepoint.stochastic.solvers.rational import RoundedArithmetic, rationals, solve_rationals
from saddlepoint.stochastic.solvers.value_iteration import solve_floats
from saddlepoint.stochastic.stages import Stages, owners

FLOAT_PLACES = 15
_FLOAT_LEAKS = (15, 30, 44)  # as bits
_FIRST_LEAK = 64


class Proposal(NamedTuple):
    shares: tuple[list[Numbers], list[Numbers]]
    """For each player, the strategies to try, as a probability for each move of each state."""
    places: int
    """The decimal places that are worth keeping."""
    method: str
    guess: Floats
    """The values that floats gave."""


def proposals(stages: Stages) -> Iterator[Proposal]:
    """They never run out."""
    inside = end_components(stages)[1]
    can_stall = np.logical_or.reduceat(inside, stages.cell_starts[:-1])
    guess, mixes_stall = np.zeros(len(can_stall)), (can_stall & stages.is_mixed).any()
    for bits in _FLOAT_LEAKS if mixes_stall else _FLOAT_LEAKS[1 : 2 + bool(inside.any())]:
        answer = solve_floats(float_model(stages).leaking(inside, 2.0**-bits), guess)
        guess, shares = answer.values, _variants(stages, can_stall, answer, 2.0 ** (-bits / 4))
        yield Proposal(shares, FLOAT_PLACES, "value iteration", guess)
    size, bits = reward_bits(stages), _FIRST_LEAK
    model, values = rational_model(stages), rationals(guess, size)
    while True:
        arithmetic = RoundedArithmetic(size - 3 * bits, 3 * bits)
        answer = solve_rationals(model.leaking(inside, fmpq(1, 2**bits)), values, arithmetic)
        values, shares = answer.values, _variants(stages, can_stall, answer, fmpq(1, 2 ** (bits // 4)))
        yield Proposal(shares, bits // 2, "Newton's method", guess)
        bits *= 2


def _variants(
    stages: Stages, can_stall: Flags, answer: Answer, rare: float | fmpq
) -> tuple[list[Numbers], list[Numbers]]:
    """Where a player is not ahead, the opponent can wait for any risk, so rare moves are also tried at 0.

    See Thuijsman and Vrieze, "Note on recursive games", 1992.
    """
    variants = [answer.first], [answer.second]
    for own, starts, sign in zip(variants, stages.move_starts, (1, -1), strict=True):
        if (waits := can_stall & stages.is_mixed).any():
            waits &= sign * answer.values <= rare * abs(answer.values).max()
            is_rare = waits[owners(starts)] & (own[0] < rare) & (own[0] != 0)
            kept = own[0] * ~is_rare
            if is_rare.any() and ((totals := np.add.reduceat(kept, starts[:-1])) != 0).all():
                scale = np.array([1 if total == 1 else 1 / total for total in totals.tolist()], kept.dtype)
                own.append(kept * scale[owners(starts)])
    return variants
