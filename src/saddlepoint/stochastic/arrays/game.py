"""A Markov game as arrays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, cast

import numpy as np

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError, error_context
from saddlepoint.core.game import Game, Reading
from saddlepoint.core.information_sets import InformationSets
from saddlepoint.core.numbers import exact
from saddlepoint.core.text import counted
from saddlepoint.exact.limbs import Floats
from saddlepoint.rules.states import Chance, Simultaneous, Transition
from saddlepoint.rules.supervision import compile_rules
from saddlepoint.stochastic.game import StochasticGame

_ROUNDING = 1e-6  # by which a row's probabilities may miss 1, as single-precision floats do
_LARGEST = 1e150  # reward, so that no sum overflows


@dataclass(frozen=True, repr=False, eq=False)
class MarkovGame(Game):
    """A two-player zero-sum Markov game for `solve`. Both move at once in each state, starting in state 0.

    Args:
        rewards: What the row player is paid, with the shape (states, rows, columns).
        transitions: The next state's probabilities, with the shape (states, rows, columns, states), or a
            scipy sparse array of the shape (states * rows * columns, states).
        discount: The factor for each later step, from 0 to just under 1.

    Examples:
        >>> import saddlepoint as sp
        >>> game = sp.MarkovGame([[[3, 0], [0, 1]]], [[[[1], [1]], [[1], [1]]]], 0.9)
        >>> sp.solve(game).values.round(6)
        array([7.5])
    """

    kind: ClassVar[str] = "stochastic"
    is_one_shot: ClassVar[bool] = False
    is_unrolled: ClassVar[bool] = False
    minimise: ClassVar[bool] = False
    players: ClassVar[tuple[str, ...]] = ("First", "Second")
    reading: ClassVar[Reading] = Reading()
    total: ClassVar[Fraction] = Fraction(0)

    rewards: Any
    transitions: Any
    """Once checked, a dense or a CSR matrix of floats with a row for each cell. Each row stands for itself
    divided by its sum."""
    discount: Any

    def __post_init__(self) -> None:
        with error_context("discount"):
            if not 0 <= (discount := exact(self.discount)) < 1 - Fraction(1, 10**12):
                raise InputError("must be at least 0, and less than 1 by more than 1e-12.")
        rewards = _checked_rewards(self.rewards)
        transitions = _checked_transitions(self.transitions, rewards.shape)
        vars(self).update(rewards=rewards, transitions=transitions, discount=discount)

    def __repr__(self) -> str:
        states, rows, columns = self.rewards.shape
        return f"<Markov game, {counted(states, 'state')} with {rows} x {columns} moves>"

    @cached_property
    def row_sums(self) -> Floats:
        return np.asarray(self.transitions @ np.ones(len(self.rewards)))

    @cached_property
    def information_sets(self) -> tuple[InformationSets, ...]:
        states, *counts = self.rewards.shape
        return tuple(InformationSets(range(states), [tuple(range(count))] * states) for count in counts)

    def whole(self) -> StochasticGame:
        """The states that play can reach, for every job but solving."""
        return self._compiled

    @cached_property
    def _compiled(self) -> StochasticGame:
        graph = compile_rules(_State(self, 0))
        views = tuple([cast(_State, view).state for view in side] for side in graph.views)
        return StochasticGame.of(graph, views=views, numbered_states=len(self.rewards))


@dataclass(frozen=True)
class _State:
    """`cell` is the row of the transitions, once both have moved."""

    game: MarkovGame = field(repr=False)
    state: int
    cell: int | None = None

    def turn(self) -> Chance | Simultaneous:
        game, (_, rows, columns) = self.game, self.game.rewards.shape
        if self.cell is None:
            return Simultaneous(range(rows), range(columns))
        odds = game.transitions[[self.cell]]
        targets = odds.nonzero()[1].tolist()
        shares = odds[0, targets] if isinstance(odds, np.ndarray) else odds.data
        return Chance(dict(zip(targets, map(Fraction, shares.tolist()), strict=True)))

    def after(self, move: Any) -> "_State | Transition":
        game = self.game
        if self.cell is None:
            return _State(
                game, self.state, int(np.ravel_multi_index((self.state, *move), game.rewards.shape))
            )
        return Transition(_State(game, move), Fraction(game.rewards.flat[self.cell]), game.discount)


def _floats(given: Any, name: str) -> Floats:
    """A copy, so that a later change to the caller's array cannot undo the checks."""
    try:
        if np.ma.is_masked(given) or np.iscomplexobj(given):
            raise TypeError
        return np.array(given, np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError("must be an array of real numbers, with rows of equal length.", name) from None


def _place(name: str, flat: int, shape: Sequence[int]) -> str:
    return f"{name}[{', '.join(map(str, map(int, np.unravel_index(flat, shape))))}]"


def _checked_rewards(given: Any) -> Floats:
    rewards = _floats(given, "rewards")
    if rewards.ndim != 3 or not rewards.size:
        raise InputError(f"must have the shape (states, rows, columns), not {rewards.shape}.", "rewards")
    if not (is_fine := np.abs(rewards) < _LARGEST).all():
        flat = int(is_fine.argmin())
        cause = f"{rewards.flat[flat]} is not a finite number under {_LARGEST:g} in size."
        raise InputError(cause, _place("rewards", flat, rewards.shape))
    return rewards


def _checked_transitions(given: Any, shape: tuple[int, ...]) -> Any:
    states, flat = shape[0], (math.prod(shape), shape[0])
    if is_sparse := hasattr(given, "tocsr"):
        from scipy.sparse import csr_array

        limits.TRANSITIONS.check(given.nnz, "the game", "transitions")
        if given.shape == (*shape, states):
            given = given.reshape(flat)
        elif given.ndim > 2:
            raise InputError(
                f"must have the shape {flat} to match the rewards, not {given.shape}.", "transitions"
            )
        odds: Any = csr_array(given.tocsr(), dtype=np.float64, copy=True)
        odds.sum_duplicates()
        odds.eliminate_zeros()
    else:
        limits.TRANSITIONS.check(math.prod(flat), "the game, with dense transitions,", "transitions")
        odds = _floats(given, "transitions")
    if odds.shape not in (flat, (*shape, states)):
        wanted = flat if is_sparse else (*shape, states)
        raise InputError(
            f"must have the shape {wanted} to match the rewards, not {odds.shape}.", "transitions"
        )
    odds = odds.reshape(flat)
    entries = odds.data if is_sparse else odds.ravel()
    if not entries.min(initial=0) >= 0:
        k = int((entries >= 0).argmin())
        where = (np.searchsorted(odds.indptr, k, "right") - 1) * states + odds.indices[k] if is_sparse else k
        raise InputError(
            f"{entries[k]} is not a probability.", _place("transitions", where, (*shape, states))
        )
    sums = odds @ np.ones(states)
    if not (is_fine := np.abs(sums - 1) <= _ROUNDING).all():
        cell = int(is_fine.argmin())
        row = f" This is row {cell} of the sparse array." * is_sparse
        fix = " For an ending, add a state that leads to itself and pays 0." * bool(sums[cell] < 1)
        cause = f"the probabilities add up to {sums[cell]:.9g}, not 1.{row}{fix}"
        raise InputError(cause, _place("transitions", cell, shape))
    return odds
