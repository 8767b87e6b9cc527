"""The mixed strategies that the stages have reached, in case the solver is stopped."""

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import own_sign
from saddlepoint.exact.limbs import Floats
from saddlepoint.exact.rounding import decimal_weights
from saddlepoint.runtime.anytime import note_gap
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.proof import guarantee, prove
from saddlepoint.strategic.solvers.scaling import FloatImage

_PLACES = 12


class BestSoFar:
    """Each stage's latest mixes are only stored. They are rounded and compared once the solver is stopped."""

    def __init__(self, game: MatrixGame) -> None:
        self.game, self.steps = game, 0
        self.unit = Fraction(1, game.table.denominator if game.table.floats is None else 1)
        """The payoff that 1 stands for in the table's comparable array."""
        self.image: FloatImage | None = None
        """The floats that the stages are working on."""
        self.floats: dict[tuple[str, int], tuple[tuple[Floats, Floats], FloatImage]] = {}
        self.whole: dict[str, tuple[list[int], list[int]]] = {}

    def offer(self, method: str, mixes: tuple[Floats, Floats], attempt: int = 0) -> None:
        """Mixes for the current image."""
        assert self.image
        self.floats[method, attempt] = mixes, self.image

    def offer_step(self, mixes: tuple[Floats, Floats], gap: float) -> None:
        """A step of the interior point on the whole image. Its gap is the game's if the scaling is even."""
        assert self.image
        self.offer("interior point", mixes)
        self.steps += 1
        if self.image.unit and math.isfinite(gap):
            note_gap(self.steps, Fraction(gap) * self.image.unit * self.unit)

    def proved(self) -> Solution:
        """Each player's best strategy, under the name of the last method that gave one of them."""
        candidates = list(self._candidates())

        def best(player: int) -> int:
            worth = [
                own_sign(player) * guarantee(self.game, player, [mixes[player]]) for _, mixes in candidates
            ]
            return worth.index(max(worth))

        first, second = best(0), best(1)
        method = candidates[max(first, second)][0]
        return prove(self.game, [candidates[first][1][0]], [candidates[second][1][1]], method)

    def _candidates(self) -> Iterator[tuple[str, tuple[list[int], list[int]]]]:
        payoffs = self.game.table.comparable
        pure = [0] * payoffs.shape[0], [0] * payoffs.shape[1]
        pure[0][payoffs.min(axis=1).argmax()] = pure[1][payoffs.max(axis=0).argmin()] = 1
        yield "pure maximin", pure
        for (method, _), (scaled, image) in self.floats.items():
            mixes = [
                np.ldexp(np.maximum(mix, 0, dtype=np.float64), bits.min() - bits)
                for mix, bits in zip(scaled, (image.row_bits, image.column_bits), strict=True)
            ]
            if all(np.isfinite(mix).all() and mix.sum() > 0 for mix in mixes):
                yield method, (decimal_weights(mixes[0], _PLACES), decimal_weights(mixes[1], _PLACES))
        yield from self.whole.items()
