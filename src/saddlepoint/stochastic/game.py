"""A stochastic game: its graph, and the same by states, as its solvers read it."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core.text import counted
from saddlepoint.rules.graph import Graph

Indices: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

USUAL_GAP = Fraction(1, 10**9)  # between the bounds of a solution, unless a tolerance is given
BOTH = 2  # the mover of a simultaneous turn


@dataclass(frozen=True, repr=False, eq=False)
class StochasticGame(Graph):
    """Two players, zero-sum, with nothing hidden.

    Its states are the nodes that are not pending, last first, so state 0 is the opening. Endings with equal
    payoffs are one state. `movers[state]` is a player, BOTH, CHANCE or END. For the last two,
    `entries[state]` is the index of its lottery or its payoff. Its edges are those from `starts[state]` up
    to `starts[state + 1]`: one for each move, or one for each pair of moves with the second player's
    changing fastest. An edge leads to the state `targets[edge]`, and pays `payments[kinds[edge]]`.
    """

    kind: ClassVar[str] = "stochastic"

    numbered_states: int = 0
    """If the game was given as arrays, how many states they have. Each view is then a state's number."""

    def __repr__(self) -> str:
        return f"<stochastic game, {counted(self.states, 'state')}>"

    @cached_property
    def _is_state(self) -> Flags:
        """For each node. The pending nodes of a simultaneous turn run from its first child up to itself."""
        joint, nodes = np.asarray(self.simultaneous, np.int64), np.arange(len(self.nodes))
        firsts = np.append(np.asarray(self.nodes.edges)[np.asarray(self.nodes.starts)[joint]], len(nodes))
        return nodes < firsts[np.searchsorted(joint, nodes, "right")]

    def _state_of(self, nodes: Any) -> Indices:
        """A pending node belongs to the state of its turn."""
        return (np.cumsum(self._is_state[::-1], dtype=np.int64)[::-1] - 1)[nodes]  # type: ignore[no-any-return]

    @cached_property
    def movers(self) -> NDArray[np.int8]:
        movers = np.asarray(self.nodes.movers).astype(np.int8)
        movers[np.asarray(self.simultaneous, np.int64)] = BOTH
        return movers[self._is_state][::-1].copy()

    @cached_property
    def entries(self) -> Indices:
        return np.asarray(self.nodes.entries)[self._is_state][::-1].astype(np.int64)

    @cached_property
    def _edges(self) -> tuple[Indices, Indices, NDArray[np.int32]]:
        starts, edges = np.asarray(self.nodes.starts), np.asarray(self.nodes.edges)
        # A simultaneous turn has the edges of its pending nodes, which end where its own begin.
        first, last, joint = starts[:-1].copy(), starts[1:].copy(), np.asarray(self.simultaneous, np.int64)
        first[joint], last[joint] = starts[edges[starts[joint]]], starts[joint]
        first, counts = first[self._is_state][::-1], (last - first)[self._is_state][::-1]
        packed = np.append(0, np.cumsum(counts, dtype=np.int64))
        own = np.repeat(first - packed[:-1], counts) + np.arange(packed[-1])
        return packed, self._state_of(edges[own]), np.asarray(self.paid, np.int32)[own]

    @property
    def starts(self) -> Indices:
        return self._edges[0]

    @property
    def targets(self) -> Indices:
        return self._edges[1]

    @property
    def kinds(self) -> NDArray[np.int32]:
        return self._edges[2]

    @cached_property
    def deciding(self) -> tuple[Indices, ...]:
        """For each player, the state of each information set."""
        tables = tuple(np.zeros(len(views), np.int64) for views in self.views)
        for player, table in enumerate(tables):
            own = np.asarray(self.nodes.movers) == player
            table[np.asarray(self.nodes.entries)[own]] = self._state_of(own)
        return tables

    @property
    def payoffs(self) -> list[Fraction]:
        return [outcome[0] for outcome in self.outcomes]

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

    def by_state(self, amounts: Any) -> dict[Hashable, float]:
        sides = zip(self.views, self.deciding, strict=True)
        return {
            view: x
            for views, states in sides
            for view, x in zip(views, amounts[states].tolist(), strict=True)
        }

    def move_of(self, edge: int) -> Hashable:
        """What `after` gets for this edge."""
        state = int(np.searchsorted(self.starts, edge, side="right")) - 1
        node, move = int(np.flatnonzero(self._is_state)[-1 - state]), edge - int(self.starts[state])
        if self.movers[state] != BOTH:
            return self.moves_at(node)[move]
        return list(product(self.moves_at(node), self.moves_at(self.after(node, 0))))[move]
