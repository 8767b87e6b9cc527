"""Every line of play in a tree game, unrolled level by level."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core import limits
from saddlepoint.rules.graph import TreeGame, once_per_game

Indices: TypeAlias = NDArray[np.int32]


@dataclass(frozen=True, repr=False)
class Histories:
    """Every path from the root, numbered breadth-first. History 0 is the root itself.

    The arrays have an entry for each history. Several histories may end in one shared node.

    Attributes:
        node: The node in which the history ends.
        mover: That node's player, CHANCE or END.
        entry: That node's information set, lottery or outcome.
        parent: The history without its last move.
        branch: The index of that last move among the parent's moves.
        levels: For each depth, the slice of the histories that have so many moves.
    """

    node: Indices
    mover: Indices
    entry: Indices
    parent: Indices
    branch: Indices
    levels: list[slice]

    def moves_to(self, game: TreeGame, history: int) -> list[Hashable]:
        moves = []
        while history:
            moves.append(game.moves_at(self.node[self.parent[history]])[self.branch[history]])
            history = self.parent[history]
        return moves[::-1]


@once_per_game
def histories(game: TreeGame) -> Histories:
    nodes, most = game.nodes, limits.NODES.value
    starts, edges = np.asarray(nodes.starts), np.asarray(nodes.edges)
    # The nodes, the parents and the branches, each as a list with an array for each level so far.
    found = [[np.array([value], np.int32)] for value in (nodes.root, 0, 0)]
    level_nodes = found[0]
    levels = [slice(0, 1)]
    while total := int((counts := starts[level_nodes[-1] + 1] - starts[level_nodes[-1]]).sum(dtype=np.int64)):
        if levels[-1].stop + total > most:
            raise limits.NODES.passed("with a separate node for every line of play, the game")
        # `counts` has the number of children of each history in the last level. For each child, `above` is
        # its parent's index within that level, and `branch` its own index less its first sibling's.
        above = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
        branch = np.arange(total, dtype=np.int32) - (np.cumsum(counts, dtype=np.int32) - counts)[above]
        level = edges[starts[level_nodes[-1]][above] + branch], above + levels[-1].start, branch
        for column, values in zip(found, level, strict=True):
            column.append(values.astype(np.int32, copy=False))
        levels.append(slice(levels[-1].stop, levels[-1].stop + total))
    node, parent, branch = (np.concatenate(found.pop(0)) for _ in range(3))
    mover, entry = (np.asarray(column)[node] for column in (nodes.movers, nodes.entries))
    return Histories(node, mover, entry, parent, branch, levels)
