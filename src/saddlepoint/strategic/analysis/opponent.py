"""The optimal opponent in a matrix game: of all optimal strategies, one that punishes mistakes."""

from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Weights
from saddlepoint.exact.limbs import times
from saddlepoint.forms.proof import still_optimal
from saddlepoint.strategic.analysis.optima_proof import is_plainly_unique
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.proof import best_responses, guarantee, own_payoffs
from saddlepoint.strategic.solvers.safe_mixes import best_safe_mix


def optimal_mix(game: MatrixGame, solution: Solution, player: int) -> Weights:
    if not solution.exact or is_plainly_unique(game, solution, player):
        return solution.strategies[player].weights
    against_random = times(own_payoffs(game, player), [1] * len(game.moves[1 - player]))
    mix = best_safe_mix(game, player, solution.payoff, best_responses(game, solution, player), against_random)
    return still_optimal(solution, player, [mix], guarantee)
