"""A stochastic game, compiled into flat arrays with one entry for each distinct state."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core.game import Game, Reading
from saddlepoint.core.information_sets import InformationSets
from saddlepoint.rules.graph import CHANCE, END, Lottery

Indices: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

USUAL_GAP = Fraction(1, 10**9)  # between the bounds of a solution, unless a tolerance is given
BOTH = 2  # the mover of a simultaneous turn


class Terms(NamedTuple):
    """What a transition pays the first player, and its discount of all later payoffs."""

    reward: Fraction
    discount: Fraction


@dataclass(frozen=True, repr=False, eq=False)
class StochasticGame(Game):
    """States and information sets are numbered in depth-first order, so state 0 is the opening.

    `movers[state]` is a player, BOTH, CHANCE or END. For the last two, `entries[state]` is the index of
    its lottery or its payoff. Its edges are those from `starts[state]` up to `starts[state + 1]`: one for
    each move, or one for each pair of moves with the second player's changing fastest. An edge leads to
    the state `targets[edge]` on the terms `terms[kinds[edge]]`.
    """

    kind: ClassVar[str] = "stochastic"
    is_one_shot: ClassVar[bool] = False
    minimise: ClassVar[bool] = False
    total: ClassVar[Fraction] = Fraction(0)

    players: tuple[str, ...]
    movers: NDArray[np.int8]
    entries: Indices
    starts: Indices
    targets: Indices
    kinds: NDArray[np.int32]
    terms: list[Terms]
    """The first of them is no reward and no discount."""
    views: tuple[list[Hashable], ...]
    options: tuple[list[tuple[Hashable, ...]], ...]
    lotteries: list[Lottery]
    """Without their impossible outcomes."""
    payoffs: list[Fraction]
    reading: Reading = field(default_factory=Reading)

    def __repr__(self) -> str:
        return f"<stochastic game, {len(self.movers):,} state{'s' * (len(self.movers) != 1)}>"

    @cached_property
    def information_sets(self) -> tuple[InformationSets, ...]:
        return tuple(map(InformationSets, self.views, self.options))

    @cached_property
    def deciding(self) -> tuple[Indices, ...]:
        """For each player, the state of each information set."""
        return tuple(np.flatnonzero((self.movers == player) | (self.movers == BOTH)) for player in (0, 1))

    @cached_property
    def infoset_at(self) -> tuple[Indices, ...]:
        """For each player, the information set of each state, or -1 where the player does not move."""
        tables = np.full((2, len(self.movers)), -1)
        for table, states in zip(tables, self.deciding, strict=True):
            table[states] = np.arange(len(states))
        return tuple(tables)

    @cached_property
    def move_counts(self) -> tuple[Indices, ...]:
        """For each player, the number of moves at each state, or 1 where the player does not move."""
        tables = np.ones((2, len(self.movers)), np.int64)
        for table, states, options in zip(tables, self.deciding, self.options, strict=True):
            table[states] = list(map(len, options))
        return tuple(tables)

    def moves_at(self, state: int) -> tuple[Hashable, ...]:
        """What `after` gets for each of the state's edges."""
        mover = self.movers[state]
        if mover in (END, CHANCE):
            return () if mover == END else self.lotteries[self.entries[state]].moves
        own = [self.options[k][self.infoset_at[k][state]] for k in (0, 1) if mover in (k, BOTH)]
        return own[0] if mover != BOTH else tuple((first, second) for first in own[0] for second in own[1])

    def move_of(self, edge: int) -> Hashable:
        state = int(np.searchsorted(self.starts, edge, side="right")) - 1
        return self.moves_at(state)[edge - int(self.starts[state])]
