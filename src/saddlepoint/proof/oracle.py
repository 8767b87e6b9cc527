"""Best responses in a game given by oracles, which are asked in exact arithmetic."""

from collections.abc import Hashable, Sequence
from fractions import Fraction

from saddlepoint.model.errors import RulesError
from saddlepoint.model.oracle import OracleGame
from saddlepoint.proof import matrix


def exact_reply(game: OracleGame, player: int, weights: Sequence[int]) -> Hashable:
    """The oracle's best reply to this player's mix."""
    total = sum(weights)
    mix = {
        plan: Fraction(weight, total)
        for plan, weight in zip(game.known.moves[player], weights, strict=True)
        if weight
    }
    return game.oracles.best_reply(1 - player, mix)


def guarantee(game: OracleGame, player: int, weights: Sequence[int]) -> Fraction:
    among_known = matrix.guarantee(game.known, player, weights)
    if game.oracles.listed[1 - player]:
        return among_known
    sides = [game.known.moves[player], [exact_reply(game, player, weights)]][:: -1 if player else 1]
    result = matrix.guarantee(game.among(*sides).known, player, weights)
    if result < among_known if player else result > among_known:
        raise RulesError(
            f"`best_reply` for player {1 - player} returned a plan that is worse than one it found before. "
            "Given Fractions, it must be exact."
        )
    return result
