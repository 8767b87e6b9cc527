"""The optimal opponent in a tree: of all optimal strategies, one that punishes mistakes."""

from fractions import Fraction

from flint import fmpq

from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Weights, uniform_weights
from saddlepoint.extensive.proof import guarantee
from saddlepoint.extensive.solvers.backward_induction import position_values
from saddlepoint.extensive.solvers.safe_response import safe_strategy
from saddlepoint.forms.proof import still_optimal
from saddlepoint.rules.graph import CHANCE, END, TreeGame

_NEGLIGIBLE = fmpq(1, 10**9)  # random play seldom gets deep, and floats cannot see what it would lose there


def optimal_strategy(game: TreeGame, solution: Solution, player: int) -> Weights:
    if not solution.exact:
        return solution.strategies[player].weights
    if game.perfect_information:
        weights = _punishing_best_moves(game, player)
    else:
        at_random = uniform_weights(game.information_sets[1 - player])
        weights = safe_strategy(game, player, at_random, solution.payoff, _NEGLIGIBLE)
    return still_optimal(solution, player, weights, guarantee)


def _punishing_best_moves(game: TreeGame, player: int) -> list[list[int]]:
    """In every position a best move, and of those the one that does best against random play."""
    nodes, values, prefer = game.nodes, position_values(game), min if player else max
    weights = [[0] * len(moves) for moves in game.options[player]]
    expected: list[Fraction] = []
    for node, (mover, entry) in enumerate(zip(nodes.movers, nodes.entries, strict=True)):
        children = nodes.children(node)
        if mover == END:
            expected.append(game.outcomes[entry][0])
        elif mover == player:
            best = prefer(
                (child for child in children if values[child] == values[node]), key=expected.__getitem__
            )
            weights[entry][children.index(best)] = 1
            expected.append(expected[best])
        else:
            odds = (
                game.lotteries[entry].odds
                if mover == CHANCE
                else [Fraction(1, len(children))] * len(children)
            )
            expected.append(
                sum((p * expected[child] for p, child in zip(odds, children, strict=True)), Fraction(0))
            )
    return weights
