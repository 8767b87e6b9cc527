"""What play needs to know of a game, whether or not it has a value."""

from fractions import Fraction
from typing import TypeAlias

from saddlepoint.core.game import Game
from saddlepoint.core.numbers import reduced
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Weights
from saddlepoint.extensive.proof import respond, response_weights
from saddlepoint.forms import Responding, form_of
from saddlepoint.results.equilibria import Equilibria
from saddlepoint.rules.graph import Graph

Solved: TypeAlias = Solution | Equilibria
"""The solution of a constant-sum game, or one equilibrium of any other."""


def optimal_weights(solved: Solved, player: int) -> Weights:
    if isinstance(solved, Solution):
        return form_of(solved.game, Responding).optimal_opponent(solved, player)
    return solved[0].profile[player]


def expected_result(solved: Solved, player: int) -> Fraction:
    """What the player gets if both play as `solved` says, in the user's own terms."""
    if isinstance(solved, Solution):
        return solved.game.own_result(player, solved.payoff)
    return solved[0].payoffs[player]


def best_response(game: Game, graph: Graph, player: int, opponent: Weights) -> Weights:
    """The best by the player's own payoffs."""
    if graph.is_constant_sum:
        return form_of(game, Responding).best_response(player, opponent)
    return response_weights(graph, player, opponent)


def worst_case(game: Game, graph: Graph, player: int, weights: Weights) -> Fraction:
    """The worst that any opponent can do to this strategy, in the user's own terms."""
    if graph.is_constant_sum:
        return game.own_result(player, form_of(game, Responding).guarantee(player, weights))
    return game.stated(reduced(-respond(graph, 1 - player, weights, lambda outcome: -outcome[player]).value))
