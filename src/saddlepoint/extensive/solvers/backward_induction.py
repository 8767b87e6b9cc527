"""Backward induction over the distinct positions of a game with nothing hidden."""

from fractions import Fraction

from saddlepoint.rules.graph import CHANCE, END, TreeGame


def position_values(game: TreeGame) -> list[Fraction | int]:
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
    """For each player, the first best move of every position, reached or not."""
    nodes, values = game.nodes, position_values(game)
    weights = [[[0] * len(moves) for moves in options] for options in game.options]
    for node, (mover, entry) in enumerate(zip(nodes.movers, nodes.entries, strict=True)):
        if mover >= 0:
            weights[mover][entry][[values[child] for child in nodes.children(node)].index(values[node])] = 1
    return weights
