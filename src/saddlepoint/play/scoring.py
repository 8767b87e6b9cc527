"""What play needs to know of a game that is not constant-sum, where each player has a payoff of their own."""

from dataclasses import replace
from fractions import Fraction
from typing import TypeAlias

from saddlepoint.core.game import Game
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Weights, own_sign
from saddlepoint.extensive import proof
from saddlepoint.forms.equilibria import Equilibria
from saddlepoint.forms.protocols import Form
from saddlepoint.play.boards import TreeBoard, WholeBoard
from saddlepoint.rules.graph import TreeGame, once_per_game

Solved: TypeAlias = Solution | Equilibria
"""The solution of a constant-sum game, or one equilibrium of any other."""


def optimal_weights(solved: Solved, form: Form, player: int) -> Weights:
    if isinstance(solved, Solution):
        return form.optimal_opponent(solved.game, solved, player)
    return solved[0].profile[player]


def expected_result(solved: Solved, player: int) -> Fraction:
    """What the player gets if both play as `solved` says, in the user's own terms."""
    if isinstance(solved, Solution):
        return solved.game.own_result(player, solved.payoff)
    return solved[0].payoffs[player]


def best_response(game: Game, form: Form, board: WholeBoard, player: int, opponent: Weights) -> Weights:
    """The best by the player's own payoffs."""
    if isinstance(board, TreeBoard) and board.is_general_sum:
        return proof.best_response(_zero_sum_games(board.game)[player], player, opponent)
    return form.best_response(game, player, opponent)


def worst_case(game: Game, form: Form, board: WholeBoard, player: int, weights: Weights) -> Fraction:
    """The worst that any opponent can do to this strategy, in the user's own terms."""
    if isinstance(board, TreeBoard) and board.is_general_sum:
        own = _zero_sum_games(board.game)[player]
        return own.own_result(player, proof.guarantee(own, player, weights))
    return game.own_result(player, form.guarantee(game, player, weights))


@once_per_game
def _zero_sum_games(tree: TreeGame) -> list[TreeGame]:
    """For each player, the game in which they keep their payoffs, and the opponent pays them."""
    firsts = ([own_sign(player) * outcome[player] for outcome in tree.outcomes] for player in (0, 1))
    return [replace(tree, outcomes=[(payoff, -payoff) for payoff in payoffs]) for payoffs in firsts]
