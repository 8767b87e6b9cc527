"""A stochastic game as one table for each state, and the decision process that a fixed strategy leaves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core.numbers import whole_weights
from saddlepoint.core.strategy import Weights
from saddlepoint.exact.limbs import Integers
from saddlepoint.rules.graph import CHANCE, END, Payment
from saddlepoint.stochastic.game import Flags, Indices, StochasticGame

_SMALL = 2**53  # weights up to here are kept as int64, in which their sums are exact floats


def starts_of(counts: Indices) -> Indices:
    return np.concatenate([[0], np.cumsum(counts)])


def owners(starts: Indices) -> Indices:
    """For each item, the group that it is in."""
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def members(starts: Indices, groups: Indices) -> tuple[Indices, Indices]:
    """The items of these groups in turn, and where each group starts among them."""
    counts = starts[groups + 1] - starts[groups]
    packed = starts_of(counts)
    return np.repeat(starts[groups] - packed[:-1], counts) + np.arange(packed[-1]), packed


@dataclass(frozen=True, eq=False)
class Layout:
    """Each state has `rows` by `columns` cells, numbered row by row. The rows' player maximises.

    A cell is a lottery over the edges from `starts[cell]` up to `starts[cell + 1]`, and an edge leads to
    the state `targets[edge]`.
    """

    rows: Indices
    columns: Indices
    starts: Indices
    targets: Indices

    @cached_property
    def cell_starts(self) -> Indices:
        return starts_of(self.rows * self.columns)

    @cached_property
    def move_starts(self) -> tuple[Indices, Indices]:
        """For each player, where each state's moves start in a list of all states' moves."""
        return starts_of(self.rows), starts_of(self.columns)

    def cell_moves(self) -> tuple[Indices, Indices]:
        """For each player, each cell's move in that list."""
        state = owners(self.cell_starts)
        row, column = np.divmod(np.arange(len(state)) - self.cell_starts[state], self.columns[state])
        return self.move_starts[0][state] + row, self.move_starts[1][state] + column

    @property
    def is_mixed(self) -> Flags:
        """The states at which both players have a choice."""
        return (self.rows > 1) & (self.columns > 1)


@dataclass(frozen=True, eq=False)
class Stages(Layout):
    """An edge has a positive weight in its cell's lottery, and pays `payments[kinds[edge]]`.

    An ending is an edge back to its own state, which pays the payoff and has a discount of 0.
    """

    weights: Integers
    kinds: NDArray[np.int32]
    payments: Sequence[Payment]

    @cached_property
    def totals(self) -> Integers:
        return np.add.reduceat(self.weights, self.starts[:-1])

    def having(self, flags: Sequence[bool]) -> Flags:
        """For each edge, the flag of its payment."""
        return np.array(flags)[self.kinds]

    def negated(self) -> "Stages":
        """With one player left, the same process as the other would count it."""
        payments = [Payment(-reward, discount) for reward, discount in self.payments]
        return replace(self, rows=self.columns, columns=self.rows, payments=payments)


def stages_of(game: StochasticGame) -> Stages:
    ends, chance = np.flatnonzero(game.movers == END), np.flatnonzero(game.movers == CHANCE)
    targets = np.insert(game.targets, game.starts[ends], ends)
    kinds = np.insert(game.kinds, game.starts[ends], len(game.payments) + game.entries[ends])
    edge_starts = starts_of(np.maximum(np.diff(game.starts), 1))
    odds = [whole_weights(lottery.odds) for lottery in game.lotteries]
    all_odds, drawn = _packed(odds), members(edge_starts, chance)[0]
    weights = np.ones(len(targets), all_odds.dtype)
    odds_starts = starts_of(np.array(list(map(len, odds)), np.int64))
    weights[drawn] = all_odds[members(odds_starts, game.entries[chance])[0]]
    begins_cell = np.ones(len(targets) + 1, bool)
    begins_cell[drawn] = False
    begins_cell[edge_starts] = True
    payments = [*game.payments, *(Payment(payoff, Fraction(0)) for payoff in game.payoffs)]
    rows, columns = game.move_counts
    return Stages(rows, columns, np.flatnonzero(begins_cell), targets, weights, kinds, payments)


def _packed(lists: Weights) -> Integers:
    is_small = max(map(sum, lists), default=0) <= _SMALL
    return np.array(list(chain.from_iterable(lists)), np.int64 if is_small else object)


def fixed(game: StochasticGame, stages: Stages, player: int, strategy: Weights) -> Stages:
    """The stages in which this player has one move at each state: to play the stationary strategy."""
    given = _packed(strategy)
    by_move = np.ones(stages.move_starts[player][-1], given.dtype)
    by_move[members(stages.move_starts[player], game.deciding[player])[0]] = given
    moves = stages.cell_moves()
    shares, replies = by_move[moves[player]], moves[1 - player]
    cells = np.flatnonzero(shares)
    cells = cells[np.argsort(replies[cells], kind="stable")]
    edges, packed = members(stages.starts, cells)
    shares, odds = np.repeat(shares[cells], np.diff(packed)), stages.weights[edges]
    if np.any((shares > 1) & (odds > 1)):  # a product may not fit
        shares = shares.astype(object)
    starts = packed[np.flatnonzero(np.diff(replies[cells], prepend=-1, append=-1))]
    one = np.ones_like(stages.rows)
    rows, columns = (stages.rows, one) if player else (one, stages.columns)
    return Stages(
        rows, columns, starts, stages.targets[edges], shares * odds, stages.kinds[edges], stages.payments
    )


def process_against(game: StochasticGame, stages: Stages, player: int, strategy: Weights) -> Stages:
    """The opponent's Markov decision process, in which the columns minimise this player's own payoff."""
    process = fixed(game, stages, player, strategy)
    return process.negated() if player else process
