"""Best responses in a tree game.

This reads the game's nodes and nothing that is derived from them, so a fault in the sequence form that
the solvers use cannot vouch for itself.
"""

from collections import defaultdict
from fractions import Fraction
from itertools import accumulate
from typing import TypeAlias

from flint import fmpq

from saddlepoint.core.errors import ProofError
from saddlepoint.core.numbers import fraction, rational
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Weights, first_best
from saddlepoint.extensive.partial import partial_weights
from saddlepoint.forms.claims import Claim, Verdict, bounds_verdict, check_claim
from saddlepoint.forms.proof import proved
from saddlepoint.rules.graph import CHANCE, END, LONG_BITS, TreeGame

_ZERO, _ONE, _LONG = fmpq(0), fmpq(1), 2**LONG_BITS

_Step: TypeAlias = tuple[int, fmpq, fmpq | None]
"""A move, and its probability as a short factor and perhaps a long one."""


class _Account:
    """The credits of all plays whose probabilities share a long factor, which is multiplied in only once."""

    def __init__(self, factor: fmpq) -> None:
        self.factor = factor
        self.credits = defaultdict[int, fmpq](fmpq)
        self.onward: dict[int, _Account] = {}
        """By the identity of a further long factor."""


def guarantee(game: TreeGame, player: int, weights: Weights) -> Fraction:
    """The first player's payoff when the opponent makes the best response to this player's strategy."""
    value, _ = response_values(game, player, weights)
    return fraction(value.numerator, value.denominator)


def prove(game: TreeGame, first: Weights, second: Weights, method: str) -> Solution:
    return proved(game, first, second, method, guarantee)


def verify_tree(game: TreeGame, claim: Claim) -> Verdict:
    if not claim.is_partial:
        return check_claim(game, claim, guarantee)
    first, second = (partial_weights(game, player, mixes) for player, mixes in enumerate(claim.mixes))
    return bounds_verdict(prove(game, first, second, "the stored solution"), claim)


def best_response(game: TreeGame, player: int, opponent: Weights) -> Weights:
    """Where the opponent's strategy never leads, it takes the first move."""
    _, reached = response_values(game, 1 - player, opponent)
    return [
        first_best(reached.get(k) or [0] * len(moves), player) for k, moves in enumerate(game.options[player])
    ]


def response_values(game: TreeGame, player: int, weights: Weights) -> tuple[fmpq, dict[int, list[fmpq]]]:
    """That payoff, and for each information set of the opponent's that can be reached, its moves' values.

    The values at one information set share a positive factor, so they can be compared only with each other.
    """
    return (_by_positions if game.perfect_information else _by_histories)(game, player, weights)


def _by_positions(game: TreeGame, player: int, weights: Weights) -> tuple[fmpq, dict[int, list[fmpq]]]:
    """With nothing hidden, the opponent can choose afresh in each position."""
    nodes, prefer = game.nodes, max if player else min
    values, of_moves = list[fmpq](), {}
    lotteries = [(rational(common), list(map(rational, odds))) for common, odds in game.factored_odds]
    for node, (mover, entry) in enumerate(zip(nodes.movers, nodes.entries, strict=True)):
        below = [values[child] for child in nodes.children(node)]
        if mover == END:
            values.append(rational(game.outcomes[entry][0]))
        elif mover == CHANCE:
            common, odds = lotteries[entry]
            values.append(
                common * sum((share * value for share, value in zip(odds, below, strict=True)), _ZERO)
            )
        elif mover == player:
            terms = (weight * value for weight, value in zip(weights[entry], below, strict=True) if weight)
            values.append(sum(terms, _ZERO) / sum(weights[entry]))
        else:
            of_moves[entry] = below
            values.append(prefer(below))
    return values[-1], of_moves


def _by_histories(game: TreeGame, player: int, weights: Weights) -> tuple[fmpq, dict[int, list[fmpq]]]:
    """Follow every play that the strategy and chance allow, and credit it to the opponent's last move.

    `values[0]` is for no move yet, and move m of information set k has `values[firsts[k] + m]`.
    """
    nodes, opponent = game.nodes, 1 - player
    movers, entries, starts, edges = nodes.movers, nodes.entries, nodes.starts, nodes.edges
    payoffs = [rational(outcome[0]) for outcome in game.outcomes]
    firsts = list(accumulate(map(len, game.options[opponent]), initial=1))
    accounts, move_before = [_Account(_ONE)], dict[int, int]()
    steps_at: dict[int, dict[int, list[_Step]]] = {CHANCE: {}, player: {}}
    waiting = [(nodes.root, _ONE, accounts[0], 0)]
    while waiting:
        node, reach, account, last = waiting.pop()
        mover, entry, start = movers[node], entries[node], starts[node]
        if mover == opponent:
            if move_before.setdefault(entry, last) != last:
                raise ProofError(
                    "the proof needs perfect recall, which the game lacks. Please report this bug."
                )
            for move, child in enumerate(edges[start : starts[node + 1]], firsts[entry]):
                if movers[child] == END:
                    account.credits[move] += reach * payoffs[entries[child]]
                else:
                    waiting.append((child, reach, account, move))
        elif mover == END:
            account.credits[last] += reach * payoffs[entry]
        else:
            if (steps := steps_at[mover].get(entry)) is None:
                steps = steps_at[mover][entry] = _steps(game, mover, entry, weights)
            for move, share, long in steps:
                if long is not None and id(long) not in account.onward:
                    accounts.append(_Account(account.factor * long))
                    account.onward[id(long)] = accounts[-1]
                onward = account if long is None else account.onward[id(long)]
                waiting.append((edges[start + move], reach * share, onward, last))
    # The values are counted in the factor of the largest account, which keeps most of them short.
    values, unit = [_ZERO] * firsts[-1], max(accounts, key=lambda account: len(account.credits)).factor
    for account in accounts:
        factor = account.factor / unit if account.credits else _ZERO
        for move, credit in account.credits.items():
            values[move] += credit * factor
    prefer, of_moves = max if player else min, {}
    for entry, last in reversed(move_before.items()):  # a set is first met after the one that leads to it
        of_moves[entry] = values[firsts[entry] : firsts[entry + 1]]
        values[last] += prefer(of_moves[entry])
    return values[0] * unit, of_moves


def _steps(game: TreeGame, mover: int, entry: int, weights: Weights) -> list[_Step]:
    """Each move that can happen."""
    if mover == CHANCE:
        common, odds = game.factored_odds[entry]
        long = None if common == 1 else rational(common)
        return [(move, rational(share), long) for move, share in enumerate(odds) if share]
    total = sum(weights[entry])
    shares = [(move, fmpq(weight, total)) for move, weight in enumerate(weights[entry]) if weight]
    is_long = total >= _LONG and len(shares) > 1
    return [(move, _ONE, share) if is_long else (move, share, None) for move, share in shares]
