"""Guarantees in a tree game, from the best response to each strategy."""

from fractions import Fraction

from saddlepoint.core.numbers import rational, reduced
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Weights
from saddlepoint.extensive.partial import partial_weights
from saddlepoint.results.claims import Claim, Verdict, bounds_verdict, check_claim
from saddlepoint.results.proof import proved
from saddlepoint.rules.best_response import Aim, Response, best_response
from saddlepoint.rules.graph import Graph, TreeGame


def guarantee(game: TreeGame, player: int, weights: Weights) -> Fraction:
    """The first player's payoff when the opponent makes the best response to this player's strategy."""
    value = respond(game, 1 - player, weights).value
    return reduced(value if player else rational(game.total) - value)


def prove(game: TreeGame, first: Weights, second: Weights, method: str) -> Solution:
    return proved(game, first, second, method, guarantee)


def verify_tree(game: TreeGame, claim: Claim) -> Verdict:
    if not claim.is_partial:
        return check_claim(game, claim, guarantee)
    first, second = (partial_weights(game, player, mixes) for player, mixes in enumerate(claim.mixes))
    return bounds_verdict(prove(game, first, second, "the stored solution"), claim)


def respond(
    game: Graph, player: int, opponent: Weights, aim: Aim | None = None, everywhere: bool = False
) -> Response:
    hides = not game.perfect_information
    return best_response(game, {1 - player: opponent}, player, aim, hides=hides, everywhere=everywhere)


def response_weights(game: Graph, player: int, opponent: Weights) -> Weights:
    return respond(game, player, opponent, everywhere=True).weights(game.options[player])
