"""What a stationary strategy guarantees in a Markov game of arrays, despite rounding.

Take any values v, and let each reply to the strategy earn at least `v[s] + e` in every state s, when later
states are worth v. Then the strategy guarantees `v[s] + e / (1 - discount)`. Values are written as a common
offset plus the rest, because the offset passes through a row of probabilities without any error.
"""

from fractions import Fraction

import numpy as np

from saddlepoint.core.errors import ProofError
from saddlepoint.exact.limbs import Floats
from saddlepoint.stochastic.arrays.game import MarkovGame

_ULP, _SMALLEST = 2.0**-52, 1e-300


class Proof:
    """The values are `offset + rest`. `gains` has each cell's worth less its state's, within `error`."""

    def __init__(self, game: MarkovGame, offset: float, rest: Floats) -> None:
        odds, discount, states = game.transitions, float(game.discount), len(rest)
        onward = odds @ rest / game.row_sums
        toll = float((1 - game.discount) * Fraction(offset))
        self.gains = (game.rewards - toll) + (
            discount * onward.reshape(game.rewards.shape) - rest[:, None, None]
        )
        self.game, self.offset, self.opening = game, offset, Fraction(offset) + Fraction(rest[0])
        # A sum of n terms errs by at most n half ulps of their sizes (Higham, "Accuracy and stability of
        # numerical algorithms", section 3.1), and there are two. The rest covers the single roundings, and
        # reading each given float as any number within an ulp of it.
        terms = states if isinstance(odds, np.ndarray) else int(np.diff(odds.indptr).max())
        sizes = (terms + 12) * np.abs(rest).max() + 4 * (np.abs(game.rewards).max() + abs(toll))
        self.error = float(sizes * _ULP + _SMALLEST)

    def guarantee(self, player: int, policy: Floats) -> Fraction:
        """The first player's payoff from state 0. Each row stands for itself divided by its sum."""
        if not (policy.min() >= 0 and policy.sum(axis=1).min() > 0):
            raise ProofError("a policy has no probabilities. Please report this bug.")
        sign, shares = -1 if player else 1, policy / policy.sum(axis=1, keepdims=True)
        earned = sign * np.einsum("sab,sb->sa" if player else "sab,sa->sb", self.gains, shares)
        error = self.error + (policy.shape[1] + 4) * _ULP * float(np.abs(self.gains).max())
        least = Fraction(float(earned.min())) - Fraction(error)
        return self.opening + sign * least / Fraction(1 - self.game.discount)
