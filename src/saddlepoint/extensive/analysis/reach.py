"""How likely each part of a tree is to be reached under the players' strategies."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import compress

from flint import fmpq

from saddlepoint.core.numbers import reduced, whole_weights
from saddlepoint.rules.best_response import Policy
from saddlepoint.rules.graph import CHANCE, END, Graph, Positions


class ChancePolicy(dict[int, list[int]]):
    """The whole weights of each lottery, found when they are first needed."""

    def __init__(self, game: Positions) -> None:
        self.lotteries = game.lotteries

    def __missing__(self, entry: int) -> list[int]:
        return self.setdefault(entry, whole_weights(self.lotteries[entry].odds))


def reachable(graph: Graph, policies: Mapping[int, Policy], start: int | None = None) -> Iterator[int]:
    """Each node that play can reach, before a policy is asked there. Other players may make any move."""
    waiting = [graph.start if start is None else start]
    met, policies = set(waiting), {CHANCE: ChancePolicy(graph), **policies}
    while waiting:
        yield (node := waiting.pop())
        (mover, entry), children = graph.turn(node), graph.nodes.children(node)
        for child in compress(children, policies[mover][entry]) if mover in policies else children:
            if child not in met:
                met.add(child)
                waiting.append(child)


def own_sets(graph: Graph, player: int, policy: Policy) -> list[int]:
    """The information sets that the player's own moves do not rule out."""
    every_outcome = [[1] * len(lottery.moves) for lottery in graph.lotteries]
    turns = map(graph.turn, reachable(graph, {player: policy, CHANCE: every_outcome}))
    return sorted({entry for mover, entry in turns if mover == player})


def move_odds(game: Graph, weights: Sequence[Policy], node: int) -> list[fmpq]:
    mover, entry = game.nodes.movers[node], game.nodes.entries[node]
    if mover == END:
        return []
    if mover == CHANCE:
        return [fmpq(*share.as_integer_ratio()) for share in game.lotteries[entry].odds]
    total = sum(weights[mover][entry])
    return [fmpq(weight, total) for weight in weights[mover][entry]]


def node_reach(game: Graph, weights: Sequence[Policy], start: int | None = None) -> dict[int, fmpq]:
    """The probability of each node that can be reached, from the root or from another start."""
    start = game.nodes.root if start is None else start
    reach = {start: fmpq(1)}
    for node in range(start, -1, -1):
        if node in reach:
            for child, share in zip(game.nodes.children(node), move_odds(game, weights, node), strict=True):
                if share:
                    reach[child] = reach[node] * share + reach.get(child, 0)
    return reach


def infoset_reach(game: Graph, weights: Sequence[Policy]) -> list[dict[int, fmpq]]:
    """For each player, the probability of each reachable information set, in an order of play."""
    reach: list[dict[int, fmpq]] = [{} for _ in game.players]
    for node, share in sorted(node_reach(game, weights).items(), reverse=True):
        if (mover := game.nodes.movers[node]) >= 0:
            entry = game.nodes.entries[node]
            reach[mover][entry] = share + reach[mover].get(entry, 0)
    return reach


def payoff_distribution(game: Graph, weights: Sequence[Policy], player: int = 0) -> dict[Fraction, Fraction]:
    """The probability of each payoff to the player, in the user's own terms and in rising order."""
    shares: dict[Fraction, fmpq] = {}
    for node, share in node_reach(game, weights).items():
        if game.nodes.movers[node] == END:
            payoff = game.stated(game.outcomes[game.nodes.entries[node]][player])
            shares[payoff] = share + shares.get(payoff, 0)
    return {payoff: reduced(shares[payoff]) for payoff in sorted(shares)}
