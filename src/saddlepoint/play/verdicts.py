"""Who has won, in a game where that has a meaning."""

from fractions import Fraction

from saddlepoint.core.game import Game
from saddlepoint.rules.graph import Graph

VERDICTS = {1: "You win.", 0: "Draw.", -1: "You lose.", None: ""}


def standing(game: Game, graph: Graph | None, player: int, payoff: Fraction) -> int | None:
    """1 if the player's payoff, in the user's own terms, is a win, -1 for a loss, and 0 for a draw.

    To win is to do better than the opponent. That means nothing unless the game is constant-sum and either
    player can do so, or the payoffs are a win's usual 1 and -1. A built-in whose payoff is a count of wins
    says in `_par` what lies between winning and losing for the first player.
    """
    if len(game.players) != 2 or (graph and not graph.is_constant_sum):
        return None
    first = game.total - game.stated(payoff) if player else game.stated(payoff)
    par = getattr(game.reading.opening.state, "_par", game.total / 2)
    sign = ((first > par) - (first < par)) * (-1 if player else 1)
    if not graph:  # the tree is not unrolled, so its payoffs are not all known
        return sign
    if game.reading.how_to_play:  # only a built-in table has this, and there 0 is a tie
        return sign
    amounts = {amount for amount, *_ in (*graph.outcomes, *graph.payments)}
    if min(amounts) < par < max(amounts):
        return sign
    # Where only one player can win, a payoff of 0 may be a draw or the other's win.
    return sign if sign and amounts <= {-1, 0, 1} and not (game.minimise or game.total) else None
