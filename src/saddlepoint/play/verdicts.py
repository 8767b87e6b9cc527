"""Who has won, in a game where that has a meaning."""

from fractions import Fraction

from saddlepoint.play.boards import Board, LazyBoard, StochasticBoard, TreeBoard


def standing(board: Board, player: int, payoff: Fraction) -> int | None:
    """1 if the player's payoff, in the user's own terms, is a win, -1 for a loss, and 0 for a draw.

    To win is to do better than the opponent. That means nothing unless the game is constant-sum and either
    player can do so, or the payoffs are a win's usual 1 and -1. A game that pays 1 or 0 has no draws.
    """
    assert isinstance(board, TreeBoard | StochasticBoard | LazyBoard)
    game = board.game
    if board.is_general_sum:
        return None
    own = game.stated(payoff)
    lead = 2 * own - game.total
    if not isinstance(board, LazyBoard):
        amounts = {outcome[0] for outcome in board.outcomes}
        if isinstance(board, StochasticBoard):
            amounts |= {terms.reward for terms in board.game.terms if terms.reward}
        if amounts == {0, 1} and (first := game.total - own if player else own) in amounts:
            pays_once = not isinstance(board, StochasticBoard) or len(board.terms) == 1
            return (1 if first != player else -1) if pays_once else None
        is_contest = amounts and 2 * min(amounts) < game.total < 2 * max(amounts)
        if not is_contest and (game.minimise or game.total or amounts not in ({1}, {-1})):
            return None
    return (lead > 0) - (lead < 0)
