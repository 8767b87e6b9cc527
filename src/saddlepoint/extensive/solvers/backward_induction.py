"""Backward induction over the distinct positions of a game with nothing hidden."""

from fractions import Fraction
from operator import mul

from saddlepoint.rules.graph import CHANCE, END, TreeGame


def _position_values(game: TreeGame) -> list[Fraction | int]:
    nodes = game.nodes
    values: list[Fraction | int] = []
    for node, (mover, entry) in enumerate(zip(nodes.movers, nodes.entries, strict=True)):
        below = [values[child] for child in nodes.children(node)]
        if mover == END:
            payoff = game.outcomes[entry][0]
            values.append(payoff.numerator if payoff.denominator == 1 else payoff)  # integers compare faster
        elif mover == CHANCE:
            common, odds = game.factored_odds[entry]
            total = sum(share * value for share, value in zip(odds, below, strict=True))
            values.append(total if common == 1 else common * total)
        else:
            values.append(min(below) if mover else max(below))
    return values


def backward_induction(game: TreeGame) -> list[list[list[int]]]:
    """In every position a best move, and of those the one that does best against random play."""
    nodes, values = game.nodes, _position_values(game)
    weights = [[[0] * len(moves) for moves in options] for options in game.options]
    scale = max(abs(outcome[0]) for outcome in game.outcomes) or 1
    ends = [float(outcome[0] / scale) for outcome in game.outcomes]
    odds = [list(map(float, lottery.odds)) for lottery in game.lotteries]
    # For each player, the first player's payoff from each node if only the other plays at random.
    against: tuple[list[float], ...] = [], []
    for node, (mover, entry) in enumerate(zip(nodes.movers, nodes.entries, strict=True)):
        children = nodes.children(node)
        for player, expected in enumerate(against):
            if mover == END:
                expected.append(ends[entry])
            elif mover == CHANCE:
                expected.append(sum(map(mul, odds[entry], map(expected.__getitem__, children))))
            elif mover != player:
                expected.append(sum(map(expected.__getitem__, children)) / len(children))
            else:
                optimal = [child for child in children if values[child] == values[node]]
                best = (min if player else max)(optimal, key=expected.__getitem__)
                weights[player][entry][children.index(best)] = 1
                expected.append(expected[best])
    return weights
