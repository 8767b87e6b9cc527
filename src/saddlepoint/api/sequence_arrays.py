"""A tree's sequence form as arrays, for code that measures many strategies."""

from bisect import bisect_right
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from saddlepoint.api.loading import GameLike, name_of
from saddlepoint.api.solving import explicit_game, solve
from saddlepoint.api.strategies import Named, agent_of
from saddlepoint.core.errors import InputError, ScopeError, error_context
from saddlepoint.core.game import Game
from saddlepoint.core.strategy import float_shares
from saddlepoint.core.text import SEATS, quoted
from saddlepoint.exact.limbs import Floats
from saddlepoint.extensive import sequence_form as exact_form
from saddlepoint.extensive.solvers.cfr import RegretMinimiser
from saddlepoint.extensive.solvers.pruned_program import flow_matrix
from saddlepoint.forms import Explicit, form_of
from saddlepoint.play.agents import watched
from saddlepoint.rules.graph import TreeGame

_ROUNDING = 1e-4  # by which an information set's probabilities may miss 1


@dataclass(frozen=True, repr=False, eq=False)
class SequenceArrays:
    """A two-player zero-sum tree in sequence form, in floats.

    A strategy here is an array with the probability of each sequence's last move, and 1 for the empty one.

    Attributes:
        sequences: For each player, `(information set's text, move)` for each sequence, after None for the
            empty one.
        payoffs: The first player's payoffs, weighted by chance, as a sparse array with a row for each of
            their sequences and a column for each of the second player's.
        constraints: For each player, the sparse E for which a realisation plan has `E @ x = (1, 0, 0, ...)`.

    Examples:
        >>> import saddlepoint as sp
        >>> form = sp.sequence_form("kuhn")
        >>> form.sequences[0][1], form.payoffs.shape
        (('J', 'check'), (13, 13))
    """

    game: Game
    _tree: TreeGame
    payoffs: Any
    _sides: tuple[RegretMinimiser, ...]

    def __repr__(self) -> str:
        return "<sequence form, {:,} x {:,}>".format(*self.payoffs.shape)

    @cached_property
    def sequences(self) -> tuple[list[tuple[str, Hashable] | None], ...]:
        sides = self.game.information_sets
        return tuple([None, *((one.at, move) for one in sets for move in one.moves)] for sets in sides)

    @cached_property
    def constraints(self) -> tuple[Any, ...]:
        return tuple(csr_array(flow_matrix(side.own)) for side in self._sides)

    def exploitability(self, first: Any, second: Any) -> float:
        """Half the gap between the payoffs of the best responses to the two strategies."""
        gains = (self._values(1 - player, other) for player, other in enumerate((first, second)))
        return max(sum(self._sides[1 - k].best_response_value(own) for k, own in enumerate(gains)) / 2, 0.0)

    def best_response(self, player: int, other: Any) -> Floats:
        """A pure strategy of this player's, with a best move at every information set."""
        side, values = self._side(player), self._values(player, other)
        side.best_response_value(values)
        worth, starts = values[side.position], np.array([0, *side.own.starts])
        best = np.flatnonzero(worth == np.repeat(np.maximum.reduceat(worth, starts[:-1]), np.diff(starts)))
        return np.bincount(best[np.searchsorted(best, starts[:-1])], minlength=len(worth)).astype(float)

    def realisation(self, player: int, strategy: Any) -> Floats:
        """The strategy's realisation plan, so that `x @ payoffs @ y` is the expected payoff."""
        side = self._side(player)
        plan: Floats = side.realised(self._checked(player, strategy))[side.position]
        return plan

    def policy(self, player: int, strategy: Any) -> dict[str, dict[Hashable, float]]:
        """The array as `{information set's text: {move: probability}}`, which every function takes."""
        side = self._side(player)
        shares, sets = (
            self._checked(player, strategy)[side.position].tolist(),
            self.game.information_sets[player],
        )
        spans = zip(sets, pairwise(side.own.starts), strict=True)
        return {one.at: dict(zip(one.moves, shares[start:end], strict=True)) for one, (start, end) in spans}

    def array(self, player: int, policy: Named) -> Floats:
        """A policy, a function, a solution, "uniform" or one of OpenSpiel's policies as an array."""
        count = len(self._side(player).own.parents)
        with watched([agent := agent_of(self.game, self._tree, player, policy, lambda: solve(self.game))]):
            mixes = [agent[k] for k in range(count)]
        return np.array([1.0, *float_shares(mixes)])

    def _side(self, player: int) -> RegretMinimiser:
        if not hasattr(player, "__index__") or player not in (0, 1):
            raise InputError("must be 0 or 1.", "player")
        return self._sides[player]

    @cached_property
    def _gains(self) -> tuple[Any, Any]:
        """For each player, their own payoffs, with both players' sequences in order of depth."""
        rows, columns = (np.argsort(side.position) for side in self._sides)
        ordered = self.payoffs[rows][:, columns] * (-1 if self.game.minimise else 1)
        return csr_array(ordered), csr_array(-ordered.T)

    def _values(self, player: int, other: Any) -> Floats:
        values: Floats = self._gains[player] @ self._sides[1 - player].realised(
            self._checked(1 - player, other)
        )
        return values

    def _checked(self, player: int, strategy: Any) -> Floats:
        """In order of depth, and scaled to add up to 1 at each information set."""
        side, place = self._sides[player], f"the {SEATS[player]} player's strategy"
        try:
            if np.iscomplexobj(strategy):
                raise TypeError
            given = np.asarray(strategy, np.float64)
        except (TypeError, ValueError):
            raise InputError("must be an array of numbers. `array` makes one of a policy.", place) from None
        if given.shape != (len(side.own),):
            raise InputError(f"must have the shape ({len(side.own)},), not {given.shape}.", place)
        shares = side.by_depth(given)
        shares[0] = 1
        totals = np.bincount(side.infoset_of_move, shares)[side.infoset_of_move]
        if not (is_fine := (shares >= 0) & (np.abs(totals - 1) <= _ROUNDING)).all():
            sequence = int(is_fine[side.position].argmin())
            k = bisect_right(side.own.starts, sequence) - 1
            mix = ", ".join(f"{p:.6g}" for p in given[side.own.starts[k] : side.own.starts[k + 1]][:10])
            raise InputError(
                f"at {quoted(self.game.information_sets[player][k].at)}, from index {side.own.starts[k]} on, "
                f"{mix} are not probabilities that add up to 1.",
                place,
            )
        return np.asarray(shares / totals)


def sequence_form(game: GameLike) -> SequenceArrays:
    """A two-player zero-sum tree as arrays, in which exploitability is quick enough for every training step.

    Args:
        game: Anything that `load` takes.

    Returns:
        The sequence form, with `sequences`, `payoffs`, `constraints`, `exploitability(first, second)`,
        `best_response(player, other)`, and conversions from and to policies.

    Examples:
        >>> import saddlepoint as sp
        >>> form = sp.sequence_form("kuhn")
        >>> round(form.exploitability(form.array(0, "uniform"), form.array(1, "uniform")), 6)
        0.458333
    """
    loaded = explicit_game(game)
    with error_context(name_of(game)):
        tree = form_of(loaded, Explicit).as_tree()
        if any(own.forgetting for own in exact_form.sequences(tree)):
            raise ScopeError(
                "a position can arise in several ways, so it has no single sequence. Save the game as .efg, "
                "which keeps the lines of play apart, and pass that file."
            )
        form = exact_form.sequence_form(tree)
        numerators, places = np.unique(form.numerators, return_inverse=True)
        try:
            amounts = [top / form.denominator * (-1 if tree.minimise else 1) for top in numerators.tolist()]
        except OverflowError:
            raise ScopeError("a payoff is too large for a float. Scale the game down.") from None
    payoffs = csr_array(
        (np.array(amounts)[places], form.cells), shape=(len(form.sequences[0]), len(form.sequences[1]))
    )
    return SequenceArrays(
        loaded if loaded.is_one_shot else tree, tree, payoffs, tuple(map(RegretMinimiser, form.sequences))
    )
