"""The leader's best mixed commitment, by a linear program for each response of the follower's.

See Conitzer and Sandholm, "Computing the optimal strategy to commit to", 2006.
"""

from fractions import Fraction

import numpy as np

from saddlepoint.core.strategy import spread
from saddlepoint.exact.grid import Grid
from saddlepoint.exact.limbs import Integers, integers, times
from saddlepoint.runtime.progress import report
from saddlepoint.strategic.game import TableGame, plain_game
from saddlepoint.strategic.solvers.pipeline import solve_matrix
from saddlepoint.strategic.solvers.safe_mixes import best_safe_mix


def best_commitment(game: TableGame, leader: int) -> tuple[list[int], list[int]]:
    """Both players' weights. The follower breaks ties in the leader's favour (strong Stackelberg)."""
    own, other = (game.tables[player].numerators for player in (leader, 1 - leader))
    own, other = (own.T, other.T) if leader else (own, other)
    best: tuple[Fraction, list[int], int] | None = None
    for response in np.argsort(-own.max(axis=0), kind="stable").tolist():
        report(f"the best commitment that leads to move {response + 1:,}")
        if best and int(own[:, response].max()) <= best[0]:
            break
        if mix := _best_mix_for(own[:, response], integers(other[:, [response]] - other)):
            payoff = Fraction(times(own[:, [response]].T, mix)[0], sum(mix))
            if not best or payoff > best[0]:
                best = payoff, mix, response
    assert best  # some response is best against any mix
    followed = spread([best[2]], [1], own.shape[1])
    return (followed, best[1]) if leader else (best[1], followed)


def _best_mix_for(payoffs: Integers, margins: Integers) -> list[int] | None:
    """`margins` has a column for each other response: how much more this one pays the follower."""
    rows = np.flatnonzero(payoffs == payoffs.max())
    if (is_enough := (margins[rows] >= 0).all(axis=1)).any():
        return spread([int(rows[is_enough.argmax()])], [1], len(payoffs))
    game = plain_game(Grid(margins))
    if solve_matrix(game).payoff < 0:  # it is proved that no mix makes this a best response
        return None
    return best_safe_mix(game, 0, Fraction(0), range(len(payoffs)), payoffs.tolist())
