"""Best responses in a game given by oracles, which are asked in exact arithmetic."""

from collections.abc import Hashable, Sequence
from fractions import Fraction

from saddlepoint.core.describe import describe_strategy
from saddlepoint.core.errors import InputError, RulesError, SaddlepointError
from saddlepoint.core.numbers import fraction
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Weights
from saddlepoint.core.text import quoted
from saddlepoint.oracle.game import OracleGame
from saddlepoint.results.claims import Claim, ClaimedMix, StrategyMismatch, Verdict, check_claim
from saddlepoint.results.proof import proved
from saddlepoint.strategic import proof as matrix

_BATCH = 500  # pure strategies whose payoffs are held at once


def exact_response(game: OracleGame, player: int, weights: Sequence[int]) -> Hashable:
    """The oracle's best response to this player's mix."""
    total = sum(weights)
    mix = {
        strategy: fraction(weight, total)
        for strategy, weight in zip(game.known.moves[player], weights, strict=True)
        if weight
    }
    return game.oracles.best_reply(1 - player, mix)


def guarantee(game: OracleGame, player: int, mixes: Weights) -> Fraction:
    """It trusts `best_reply`, unless a pure strategy that the rules ever gave does better than its answer."""
    if game.oracles.explicit[1 - player]:
        return matrix.guarantee(game.known, player, mixes)
    [weights] = mixes
    support = {
        strategy: weight for strategy, weight in zip(game.known.moves[player], weights, strict=True) if weight
    }
    for strategy in support:  # the responses to single pure strategies are further rivals for the answer
        game.oracles.best_reply(1 - player, {strategy: Fraction(1)})
    reply = exact_response(game, player, weights)
    rivals = [reply, *dict.fromkeys([*game.known.moves[1 - player], *game.oracles.seen[1 - player]])]
    results: list[Fraction] = []
    for start in range(0, len(rivals), _BATCH):
        sides = [list(support), rivals[start : start + _BATCH]][:: -1 if player else 1]
        totals, denominator = matrix.expected_payoffs(
            game.among(*sides).known, player, list(support.values())
        )
        results += [fraction(total, denominator) for total in totals]
    if (best := (max if player else min)(results)) != results[0]:
        given, better = (
            quoted(describe_strategy(strategy)) for strategy in (reply, rivals[results.index(best)])
        )
        raise RulesError(
            f"`best_reply` for player {1 - player} returned {given}, but {better} does better against "
            "that mix. When the probabilities are Fractions, its answer must be exact."
        )
    return results[0]


def prove(game: OracleGame, first: Weights, second: Weights, method: str) -> Solution:
    return proved(game, first, second, method, guarantee)


def verify_oracle(game: OracleGame, claim: Claim) -> Verdict:
    if isinstance(claim.game, OracleGame) and claim.game.oracles.rules == game.oracles.rules:
        game = claim.game  # it holds the pure strategies themselves, so they need not be read from text
    named = game.among(*(_claimed_strategies(game, player, claim.mixes[player]) for player in (0, 1)))
    return check_claim(named, claim, guarantee)


def _claimed_strategies(game: OracleGame, player: int, mixes: list[ClaimedMix]) -> Sequence[Hashable]:
    if game.oracles.explicit[player] or not (mixes and mixes[0].moves):
        return game.known.moves[player]
    if not hasattr(game.oracles.rules, "read_plan"):
        [known] = game.information_sets[player]
        if known.names == mixes[0].moves:
            return known.moves
        raise InputError("to verify a stored solution, the game needs `read_plan(player, text)`.")
    try:
        return list(dict.fromkeys(game.oracles.read_plan(player, text) for text in mixes[0].moves))
    except SaddlepointError as error:
        raise StrategyMismatch(
            f"The game has no such pure strategy for {quoted(game.players[player])}: {error}"
        ) from None
