"""What each player of a tree game cannot see, and what they can."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from saddlepoint.model.histories import Indices, histories
from saddlepoint.model.tree import TreeGame


@dataclass(frozen=True)
class Blindness:
    """At some decision the player cannot tell two choices apart at the mover's `turn`-th move."""

    mover: int
    turn: int
    example: tuple[Hashable, Hashable]


def blind_spots(game: TreeGame, player: int) -> list[Blindness]:
    """The moves at which two histories of one decision part ways."""
    if game.perfect_information:
        return []
    lines = histories(game)
    own = np.flatnonzero(lines.mover == player)
    own = own[np.argsort(lines.entry[own], kind="stable")]
    same = lines.entry[own[1:]] == lines.entry[own[:-1]]
    left, right = own[:-1][same], own[1:][same]
    forks: dict[int, tuple[int, int]] = {}
    while len(left):  # parents come first in the arrays, so the later of a pair climbs
        met = lines.parent[left] == lines.parent[right]
        points, first = np.unique(lines.parent[left[met]], return_index=True)
        forks |= zip(
            points.tolist(),
            zip(left[met][first].tolist(), right[met][first].tolist(), strict=True),
            strict=True,
        )
        left, right = left[~met], lines.parent[right[~met]]
        pairs = np.unique(
            (np.minimum(left, right).astype(np.int64) << 32 | np.maximum(left, right))[left != right]
        )
        left, right = (pairs >> 32).astype(np.int32), (pairs & 0xFFFFFFFF).astype(np.int32)
    spots: dict[tuple[int, int], Blindness] = {}
    turns = {mover: _turns(game, mover) for mover in {int(lines.mover[fork]) for fork in forks}}
    for fork, pair in sorted(forks.items()):
        key = int(lines.mover[fork]), int(turns[int(lines.mover[fork])][fork])
        if key not in spots:
            moves = game.moves_at(lines.node[fork])
            spots[key] = Blindness(*key, (moves[lines.branch[pair[0]]], moves[lines.branch[pair[1]]]))
    return list(spots.values())


def _turns(game: TreeGame, mover: int) -> Indices:
    """For each history, how often the mover has had a turn in it, counting one at its end."""
    lines = histories(game)
    counts = (lines.mover == mover).astype(np.int32)
    for level in lines.levels[1:]:
        counts[level] += counts[lines.parent[level]]
    return np.asarray(counts, np.int32)


def known_moves(game: TreeGame, player: int, decision: int) -> list[Hashable] | None:
    """The moves so far as the player knows them, with "?" for a hidden one. None if even their count is."""
    if game.perfect_information:
        entries = zip(game.nodes.movers, game.nodes.entries, strict=True)
        return game.moves_to(next(node for node, entry in enumerate(entries) if entry == (player, decision)))
    lines = histories(game)
    met = np.flatnonzero((lines.mover == player) & (lines.entry == decision))
    plays = [lines.moves_to(game, history) for history in met.tolist()]
    if len(set(map(len, plays))) > 1:
        return None
    return [moves[0] if len(set(moves)) == 1 else "?" for moves in zip(*plays, strict=True)]
