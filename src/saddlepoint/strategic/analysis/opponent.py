"""The optimal opponent in a matrix game: of all optimal strategies, one that punishes mistakes."""

from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Weights, uniform_weights
from saddlepoint.forms.proof import still_optimal
from saddlepoint.strategic.analysis.optima_proof import is_plainly_unique
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.proof import best_responses, guarantee
from saddlepoint.strategic.solvers.safe_mixes import best_safe_mix


def optimal_mix(game: MatrixGame, solution: Solution, player: int) -> Weights:
    if not solution.exact or is_plainly_unique(game, solution, player):
        return solution.strategies[player].weights
    at_random, moves = (
        uniform_weights(game.information_sets[1 - player]),
        best_responses(game, solution, player),
    )
    weights = best_safe_mix(game, player, at_random, solution.payoff, moves)
    return still_optimal(solution, player, weights, guarantee)
