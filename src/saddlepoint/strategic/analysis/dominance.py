"""Iterated elimination of dominated strategies, one at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from saddlepoint.core.numbers import whole_weights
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


def eliminations(game: TableGame, weak: bool = True) -> list[Elimination]:
    """Strict removals are made first, since they lose no equilibrium."""
    kept, steps = [list(range(len(moves))) for moves in game.moves], list[Elimination]()
    payoffs = _own_payoffs(game)
    while True:
        found, replies = [], [_replies(game, kept, player) for player in range(len(kept))]
        for player, own in enumerate(payoffs):
            table = own[np.ix_(kept[player], replies[player])]
            found += [(player, table, row) for row in _candidates(table)]
        best = None
        for test in (_by_a_move, _by_a_mix):
            for player, table, row in found if not (best and best.strict) else ():
                if (beaten := test(np.delete(table, row, axis=0) - table[row])) and (beaten[1] or not best):
                    best = _elimination(player, kept[player], row, beaten, replies[player])
                    if best.strict:
                        break
        if not best or not (best.strict or weak):
            return steps
        steps.append(best)
        kept[best.player].remove(best.move)


def dominated_moves(game: TableGame) -> list[Elimination]:
    """The moves that are dominated before any is removed: strictly if they can be, and else weakly."""
    found = []
    for player, table in enumerate(_own_payoffs(game)):
        for row in _candidates(table):
            beaten = _by_a_move(margins := np.delete(table, row, axis=0) - table[row])
            if not (beaten and beaten[1]) and (mixed := _by_a_mix(margins)) and (mixed[1] or not beaten):
                beaten = mixed
            if beaten:
                found.append(
                    _elimination(player, list(range(len(table))), row, beaten, range(table.shape[1]))
                )
    return found


def _own_payoffs(game: TableGame) -> list[Integers]:
    """For each player, a row for each of their moves and a column for each reply."""
    return [
        np.moveaxis(table.numerators, player, 0).reshape(table.shape[player], -1)
        for player, table in enumerate(game.tables)
    ]


def _replies(game: TableGame, kept: list[list[int]], player: int) -> list[int]:
    columns = [0]
    for other, moves in enumerate(game.moves):
        if other != player:
            columns = [column * len(moves) + move for column in columns for move in kept[other]]
    return columns


def _elimination(
    player: int, moves: list[int], row: int, beaten: tuple[list[int], bool], replies: Iterable[int]
) -> Elimination:
    weights, strict = beaten
    shares = zip(moves[:row] + moves[row + 1 :], weights, strict=True)
    by = {move: Fraction(weight, sum(weights)) for move, weight in shares if weight}
    return Elimination(player, moves[row], by, strict, tuple(replies))


def _candidates(table: Integers) -> list[int]:
    """The rows that may be dominated. A best response to a strategy of full support is not."""
    mixes = 1 + (
        np.random.default_rng(0).random((table.shape[1], _TRIAL_MIXES)) ** _TRIAL_SKEW * _TRIAL_WEIGHT
    ).astype(np.int64)
    expected = (table if np.abs(table).max() < _INT64_PAYOFF else table.astype(object)) @ mixes
    return np.flatnonzero((expected != expected.max(axis=0)).all(axis=1)).tolist()


def _by_a_move(margins: Integers) -> tuple[list[int], bool] | None:
    """Weights of the other moves that do at least as well, and whether they always do better."""
    least = margins.min(axis=1)
    fitting = np.flatnonzero(least > 0 if (least > 0).any() else (least == 0) & (margins.max(axis=1) > 0))
    return (
        ([int(i == fitting[0]) for i in range(len(margins))], bool(least.max() > 0)) if len(fitting) else None
    )


def _by_a_mix(margins: Integers) -> tuple[list[int], bool] | None:
    solution = solve_matrix(game := plain_game(Grid(integers(margins))))
    if solution.value:
        return (list(solution.strategies[0].weights[0]), True) if solution.value > 0 else None
    objective = {i: sum(row) for i, row in enumerate(margins.tolist())}
    optimum = maximise(replace(safe_mixes(game, 0, Fraction(0), range(len(margins))), objective=objective))
    return (whole_weights(optimum.point), False) if optimum.value > 0 else None
