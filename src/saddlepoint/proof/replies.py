"""The moves of a best reply."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.sequences import sequences
from saddlepoint.model.solution import Listed
from saddlepoint.model.strategy import Weights
from saddlepoint.proof import matrix, tree


def best_reply(game: Listed, player: int, opponent: Weights) -> list[list[int]]:
    """The player's pure strategy that does best against the opponent's. The first of equal moves is taken."""
    worths: list[Sequence[Any]]
    if isinstance(game, MatrixGame):
        worths = [matrix.earnings(game, 1 - player, opponent[0])[0]]
    elif game.perfect_information:
        of_node, nodes = tree.node_worths(game, 1 - player, opponent), game.nodes
        own = sorted(
            (nodes.entries[node], node) for node, mover in enumerate(nodes.movers) if mover == player
        )
        worths = [[of_node[child] for child in nodes.children(node)] for _, node in own]
    else:
        of_sequence = tree.sequence_worths(game, 1 - player, opponent)
        worths = [of_sequence[start:end] for start, end in pairwise(sequences(game)[player].starts)]
    prefer = max if (player == 0) != game.minimise else min
    bests = (options.index(prefer(options)) for options in worths)
    return [
        [int(move == best) for move in range(len(options))]
        for options, best in zip(worths, bests, strict=True)
    ]
