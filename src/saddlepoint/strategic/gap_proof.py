"""Upper bounds on the gaps of float answers to matrix games, which hold despite rounding.

A gap bounds the width of an interval that holds the claimed value and both mixes' guarantees, and so the true
value too. It holds whether or not the mixes are first rescaled to add up to exactly 1.
"""

import math
import sys
from fractions import Fraction

import numpy as np

from saddlepoint.core.numbers import whole_weights
from saddlepoint.exact.grid import Grid
from saddlepoint.exact.limbs import Floats
from saddlepoint.runtime.compiled import kernel

ULP = 2.0**-52
SMALLEST = 5e-324
ACCEPTED = 1e-11  # the largest gap of a good answer, as a share of the payoffs that decide the game


@kernel
def float_gap(
    payoffs: Floats, is_rounded: bool, value: float, first: Floats, second: Floats
) -> tuple[float, bool]:
    """The gap, and whether the answer is good. `payoffs` is the game in row-major order.

    Payoffs are measured from the value and weighted by the mixes, so that neither a common offset nor a huge
    payoff that both players avoid can make a wrong answer look good. `is_rounded` says that the payoffs are
    only the floats nearest to the true ones.
    """
    rows, columns = len(first), len(second)
    shortfall, first_scale, first_used = _worst_loss(payoffs, value, -1.0, first, columns, columns, 1)
    excess, second_scale, second_used = _worst_loss(payoffs, value, 1.0, second, rows, 1, columns)
    if not shortfall + excess < np.inf:
        return np.inf, False
    if first_used == 1 and second_used == 1 and shortfall <= 0 and excess <= 0 and not is_rounded:
        return 0.0, True
    underflow, scale = 2 * (rows + columns) * SMALLEST, first_scale + second_scale
    gap = max(shortfall, 0.0) + max(excess, 0.0)
    rounding = 2 * (rows + columns + 4) * ULP  # of the value, and from mixes that do not quite add up to 1
    doubt = max(shortfall + excess + (ULP * abs(value) if is_rounded else 0.0), gap - rounding * abs(value))
    gap += rounding * (gap + abs(value)) + underflow
    if scale > 0 or is_rounded:
        doubt += underflow
    return gap, gap < np.inf and doubt <= ACCEPTED * scale


@kernel
def _worst_loss(
    payoffs: Floats, value: float, sign: float, mix: Floats, replies: int, move_step: int, reply_step: int
) -> tuple[float, float, int]:
    """A bound on how much worse than the value the mix does against any reply, or infinity if it is no mix.

    Also return the mean size of the terms for the worst reply, and the number of moves in use.
    """
    moves, total, used = len(mix), 0.0, 0
    for move in range(moves):
        total += mix[move] if mix[move] >= 0 else np.inf
        used += mix[move] != 0
    if not abs(total - 1) <= (used - 1) * ULP:
        return np.inf, 0.0, used
    # The total is within 1.5 ulps a move of 1, and the sums below err by half an ulp a move (Higham,
    # "Accuracy and stability of numerical algorithms", section 3.1). The rest covers the single roundings.
    error, worst, scale = (2 * moves + 4) * ULP, -np.inf, 0.0
    for reply in range(replies):
        loss, size = 0.0, 0.0
        for move in range(moves):
            term = mix[move] * (payoffs[move * move_step + reply * reply_step] - value)
            loss += term
            size += abs(term)
        if not size < np.inf:
            return np.inf, 0.0, used
        bound = sign * loss + error * size
        if bound > worst:
            worst, scale = bound, size
    return worst, scale, used


def exact_gap(table: Grid, value: float, first: Floats, second: Floats) -> float:
    """The gap in rational arithmetic, rounded up."""
    payoffs, ends = table.numerators.astype(object), [Fraction(value)]
    for mix, replies, worst in ((first, payoffs.T, min), (second, payoffs, max)):
        shares = list(map(Fraction, mix.tolist()))
        weights = np.array(whole_weights(shares), object)
        guarantee = Fraction(worst(replies @ weights), weights.sum() * table.denominator)
        ends += [guarantee, guarantee * sum(shares)]
    gap = max(ends) - min(ends)
    if gap > sys.float_info.max:
        return math.inf
    return float(gap) if float(gap) >= gap else math.nextafter(gap, math.inf)
