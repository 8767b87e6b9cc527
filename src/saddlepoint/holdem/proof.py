"""Best responses on a public tree in double precision, with a bound on their rounding errors.

This shares no code with the solver, and walks every board, so it does not rely on the symmetries either,
except to read strategies and strengths. Each array has a row for each board and an entry for each hand.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Any

import numpy as np

from saddlepoint.core.errors import ProofError
from saddlepoint.exact.limbs import Floats
from saddlepoint.holdem.public_game import DEAL, FOLD, MOST_CARDS, SHOWDOWN, Numbers, PublicGame, open_hands
from saddlepoint.runtime.progress import report

_ULP = Fraction(1, 2**52)


class Play:
    """`amounts` has an array for each street, by solved board, node and hand, as the solver sums them.

    A move's probability is its amount over the total of its siblings', or an equal share if that is 0.
    """

    def __init__(self, game: PublicGame, amounts: Sequence[Any]) -> None:
        self.game, self.amounts = game, amounts
        self._orders, self._open = cache(self._order), cache(self._is_open)
        # Each hand stands in three lists: one for each of its cards, and one of all hands.
        self.lists = np.append(game.hands.T, np.full(len(game.hands), MOST_CARDS))
        self.list_starts = np.append(0, np.cumsum(np.bincount(self.lists)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Play, (self.game, self.amounts)

    def bounds(self) -> tuple[Fraction, Fraction]:
        """On the first player's expected winnings."""
        game, weights, start = self.game, self.game.weights, range(1)
        if not all(0 <= own.min() <= own.max() < np.inf for own in self.amounts):
            raise ProofError("a strategy has no probabilities. Please report this bug.")
        pairs = Fraction(float(self.met(weights[1:])[0] @ weights[0]))
        upper, lower = (
            Fraction(float(self.values(k, 0, 0, start, weights[1 - k][None], True)[0] @ weights[k])) / pairs
            for k in (0, 1)
        )
        # A sum of n terms errs by at most n half ulps of their sizes (Higham, "Accuracy and stability of
        # numerical algorithms", section 3.1). An ending's value is made of 12 partial sums of 3n terms, and
        # maxima add no error. The factor 64 also covers the products, the deals and the division.
        endings = [turn for street in game.betting for turn in street.turns if turn.kind in (FOLD, SHOWDOWN)]
        sizes = (
            sum(max(turn.stakes) for turn in endings) * Fraction(float(weights.sum(axis=1).prod())) / pairs
        )
        deals = Fraction(
            float(np.prod([boards.chance for boards in game.boards])) * len(game.boards[-1].cards)
        )
        nodes = sum(len(street.turns) for street in game.betting)
        error = 64 * (3 * len(game.hands) + nodes + 2 * MOST_CARDS) * _ULP * sizes * deals
        return -lower - error, upper + error

    def mixes(self, depth: int, node: int, boards: range) -> Floats:
        """The probabilities, by move, board and hand."""
        street, known = self.game.betting[depth], self.game.boards[depth]
        first, count, span = (
            street.firsts[node],
            len(street.turns[node].moves),
            slice(boards.start, boards.stop),
        )
        amounts = self.amounts[depth][known.solved[span], first : first + count].astype(float)
        if known.images[span].any():
            amounts = np.take_along_axis(amounts, self.game.symmetries[known.images[span]][:, None], 2)
        amounts += amounts.sum(axis=1, keepdims=True) == 0
        return np.asarray(amounts / amounts.sum(axis=1, keepdims=True)).swapaxes(0, 1)

    def values(
        self, player: int, depth: int, node: int, boards: range, reach: Floats, is_best: bool
    ) -> Floats:
        """What each of the player's hands wins against this reach, by a best response or by its strategy."""
        street = self.game.betting[depth]
        (kind, stakes, moves), first = street.turns[node], street.firsts[node]
        if kind == FOLD:
            return float(stakes[1 - player] - stakes[player]) * self.met(reach)
        if kind == SHOWDOWN:
            return float(stakes[0]) * self.margins(depth, boards, reach)
        if kind == DEAL:
            root = self.game.betting[depth + 1].roots[first]
            return self._dealt(
                depth, boards, reach, partial(self.values, player, depth + 1, root, is_best=is_best)
            )
        children = range(first, first + len(moves))
        if kind != player:
            mixes = zip(children, self.mixes(depth, node, boards), strict=True)
            return np.asarray(
                sum(self.values(player, depth, k, boards, reach * p, is_best) for k, p in mixes)
            )
        own = np.array([self.values(player, depth, child, boards, reach, is_best) for child in children])
        return np.asarray(own.max(axis=0) if is_best else (own * self.mixes(depth, node, boards)).sum(axis=0))

    def met(self, reach: Floats) -> Floats:
        """For each hand, the reach of the hands that share no card with it."""
        hands, rows = self.game.hands, MOST_CARDS * np.arange(len(reach))[:, None]
        by_card = sum(
            np.bincount((rows + own).ravel(), reach.ravel(), rows.size * MOST_CARDS) for own in hands.T
        )
        blocked = np.reshape(by_card, (-1, MOST_CARDS))
        return np.asarray(
            reach.sum(axis=1, keepdims=True) - blocked[:, hands[:, 0]] - blocked[:, hands[:, 1]] + reach
        )

    def margins(self, depth: int, boards: range, reach: Floats) -> Floats:
        """For each hand, the reach that it beats less the reach that beats it, once the board is complete."""
        if depth + 1 < len(self.game.boards):
            return self._dealt(depth, boards, reach, partial(self.margins, depth + 1))
        order, below, through = self._orders(boards)
        sums = np.zeros((len(reach), order.shape[1] + 1))
        np.cumsum(reach.take(order), axis=1, out=sums[:, 1:])
        whole = sums[:, self.list_starts[:-1]] + sums[:, self.list_starts[1:]]
        first, second, everyone = np.split(
            sums.take(below) + sums.take(through) - whole[:, self.lists], 3, axis=1
        )
        return np.asarray(everyone - first - second)

    def _dealt(
        self, depth: int, boards: range, reach: Floats, onward: Callable[[range, Floats], Floats]
    ) -> Floats:
        known, totals = self.game.boards[depth + 1], np.empty_like(reach)
        count = len(known.cards) // len(self.game.boards[depth].cards)
        for row, board in enumerate(boards):
            report("proving the bounds")
            is_open = self._open(depth + 1, later := range(board * count, (board + 1) * count))
            totals[row] = known.chance * (onward(later, reach[row] * is_open) * is_open).sum(axis=0)
        return totals

    def _is_open(self, depth: int, boards: range) -> Any:
        return open_hands(self.game.hands, self.game.boards[depth].cards[boards.start : boards.stop])

    def _order(self, boards: range) -> tuple[Numbers, ...]:
        """The lists in order of strength, and where each entry's equals start and end."""
        game, known = self.game, self.game.boards[-1]
        ranks = np.array([game.strengths[known.solved[k], game.symmetries[known.images[k]]] for k in boards])
        keys, rows = self.lists * (ranks.max() + 1) + np.tile(ranks, 3), np.arange(len(boards))[:, None]
        order, count = np.argsort(keys, axis=1), len(game.hands)
        places = (
            [np.searchsorted(own[by], own, side) for own, by in zip(keys, order, strict=True)]
            + rows * (3 * count + 1)
            for side in ("left", "right")
        )
        return tuple(np.asarray(part, np.int32) for part in (order % count + rows * count, *places))
