"""Iterated elimination of dominated strategies, one at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np

from saddlepoint.core.numbers import whole_weights
from saddlepoint.core.strategy import spread
from saddlepoint.exact.grid import Grid
from saddlepoint.exact.limbs import Integers, integers
from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.strategic.game import TableGame, plain_game
from saddlepoint.strategic.solvers.pipeline import solve_matrix
from saddlepoint.strategic.solvers.safe_mixes import safe_mixes

_TRIAL_MIXES = 600
_TRIAL_SKEW = 6  # this power puts most of a trial's weight on a few moves
_TRIAL_WEIGHT = 1000  # the most that one move gets
_INT64_PAYOFF = 2**40  # below this, a trial's products fit an int64


@dataclass(frozen=True)
class Elimination:
    """`move` never does better than the mix `by`, against the `replies` that are still in play.

    With more than two players, a reply is a combination of the others' moves, numbered as numpy orders them.
    """

    player: int
    move: int
    by: dict[int, Fraction]
    strict: bool
    replies: tuple[int, ...]


class _Suspect(NamedTuple):
    """A move that may be dominated. `table` has the player's payoffs for `moves`, and `row` is this one's."""

    player: int
    moves: list[int]
    replies: list[int]
    table: Integers
    row: int


def eliminations(game: TableGame, weak: bool = True) -> list[Elimination]:
    """Strict removals are made first, since they lose no equilibrium."""
    steps: list[Elimination] = []
    while (step := _first_dominated(_suspects(game, steps))) and (step.strict or weak):
        steps.append(step)
    return steps


def dominated_moves(game: TableGame) -> list[Elimination]:
    """The moves that are dominated before any is removed: strictly if they can be, and else weakly."""
    return [step for suspect in _suspects(game, []) if (step := _first_dominated([suspect]))]


def remaining(game: TableGame, steps: Sequence[Elimination]) -> list[list[int]]:
    """Each player's moves that survive."""
    gone = {(step.player, step.move) for step in steps}
    return [[k for k in range(len(moves)) if (p, k) not in gone] for p, moves in enumerate(game.moves)]


def _suspects(game: TableGame, steps: Sequence[Elimination]) -> list[_Suspect]:
    kept, found = remaining(game, steps), []
    for player, grid in enumerate(game.tables):
        payoffs = np.moveaxis(grid.numerators, player, 0).reshape(grid.shape[player], -1)
        moves, replies = kept[player], _replies(game, kept, player)
        table = payoffs[np.ix_(moves, replies)]
        found += [_Suspect(player, moves, replies, table, row) for row in _candidates(table)]
    return found


def _first_dominated(suspects: Sequence[_Suspect]) -> Elimination | None:
    """Strict dominance comes before weak, and then dominance by a move before that by a mix."""
    first_weak = None
    for test, (player, moves, replies, table, row) in product((_by_a_move, _by_a_mix), suspects):
        if beaten := test(np.delete(table, row, axis=0) - table[row]):
            weights, strict = beaten
            shares = zip(moves[:row] + moves[row + 1 :], weights, strict=True)
            by = {move: Fraction(weight, sum(weights)) for move, weight in shares if weight}
            step = Elimination(player, moves[row], by, strict, tuple(replies))
            if strict:
                return step
            first_weak = first_weak or step
    return first_weak


def _replies(game: TableGame, kept: list[list[int]], player: int) -> list[int]:
    columns = [0]
    for other, moves in enumerate(game.moves):
        if other != player:
            columns = [column * len(moves) + move for column in columns for move in kept[other]]
    return columns


def _candidates(table: Integers) -> list[int]:
    """The rows that may be dominated. A best response to a strategy of full support is not."""
    draws = np.random.default_rng(0).random((table.shape[1], _TRIAL_MIXES))
    mixes = 1 + (draws**_TRIAL_SKEW * _TRIAL_WEIGHT).astype(np.int64)
    expected = (table if np.abs(table).max() < _INT64_PAYOFF else table.astype(object)) @ mixes
    return np.flatnonzero((expected != expected.max(axis=0)).all(axis=1)).tolist()


def _by_a_move(margins: Integers) -> tuple[list[int], bool] | None:
    """Weights of the other moves that do at least as well, and whether they always do better."""
    least = margins.min(axis=1)
    fitting = np.flatnonzero(least > 0 if (least > 0).any() else (least == 0) & (margins.max(axis=1) > 0))
    return (spread([int(fitting[0])], [1], len(margins)), bool(least.max() > 0)) if len(fitting) else None


def _by_a_mix(margins: Integers) -> tuple[list[int], bool] | None:
    solution = solve_matrix(game := plain_game(Grid(integers(margins))))
    if solution.value:
        return (list(solution.strategies[0].weights[0]), True) if solution.value > 0 else None
    objective = {i: sum(row) for i, row in enumerate(margins.tolist())}
    optimum = maximise(replace(safe_mixes(game, 0, Fraction(0), range(len(margins))), objective=objective))
    return (whole_weights(optimum.point), False) if optimum.value > 0 else None
