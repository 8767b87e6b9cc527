"""The set of a player's optimal strategies in a matrix game, and the proof that it is one point."""

from collections.abc import Sequence
from fractions import Fraction

from flint import fmpq, fmpz_mat, nmod_mat

from saddlepoint.core.numbers import rational, whole_weights
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import own_sign
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.proof import best_responses, expected_payoffs, guarantee, own_payoffs

_PRIME = 2**61 - 1


def is_plainly_unique(game: MatrixGame, solution: Solution, player: int) -> bool:
    """True only if the player has one optimal mix. False says nothing.

    An optimal mix uses only best responses to the opponent's optimum, and earns the value against each move
    that this optimum uses. Those equations have one solution if they have full rank, and their rank is no
    lower than it is modulo a prime.
    """
    moves, [theirs] = best_responses(game, solution, player), solution.strategies[1 - player].weights
    used = [reply for reply, weight in enumerate(theirs) if weight]
    if len(moves) > len(used) + 1:
        return False
    payoffs = game.table.part(used, moves).numerators.T if player else game.table.part(moves, used).numerators
    rows = [[*row, 1] for row in (payoffs % _PRIME).tolist()]
    return bool(nmod_mat(rows, _PRIME).rank() == len(moves))


def optimal_set(
    game: MatrixGame, solution: Solution, player: int
) -> tuple[list[int], list[list[int | fmpq]]]:
    """The moves that an optimal mix may use, and the equations of all optimal mixes.

    The variables are those moves' probabilities, and then a slack for each reply that may have one. None
    is negative. Each equation ends with its right side.
    """
    moves, [theirs] = best_responses(game, solution, player), solution.strategies[1 - player].weights
    value = rational(own_sign(player) * solution.payoff * game.table.denominator)
    replies = list(map(tuple, own_payoffs(game, player)[moves].T.tolist()))
    # A reply that the opponent's optimum uses has no slack against any optimum.
    tight = {reply: None for reply, weight in zip(replies, theirs, strict=True) if weight}
    loose = [reply for reply in dict.fromkeys(replies) if reply not in tight and min(reply) < value]
    equations: list[list[int | fmpq]] = [
        [*reply, *(-int(i == k) for i in range(len(loose))), value]
        for k, reply in enumerate([*loose, *tight])
    ]
    return moves, [*equations, [*[1] * len(moves), *[0] * len(loose), 1]]


def is_vertex(game: MatrixGame, solution: Solution, player: int, mix: Sequence[Fraction]) -> bool:
    """Whether the mix is optimal, and the only one on its support that ties the same replies."""
    weights = whole_weights(mix)
    if sum(mix) != 1 or min(weights) < 0 or guarantee(game, player, [weights]) != solution.payoff:
        return False
    totals, denominator = expected_payoffs(game, player, weights)
    level = solution.payoff * denominator
    tight = [reply for reply, total in enumerate(totals) if total == level]
    support = own_payoffs(game, player)[[move for move, weight in enumerate(weights) if weight]]
    return bool(fmpz_mat([[*row, 1] for row in support[:, tight].tolist()]).rank() == len(support))
