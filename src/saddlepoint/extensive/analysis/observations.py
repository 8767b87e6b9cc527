"""What each player of a tree game cannot see, and what they can."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from saddlepoint.extensive.histories import histories
from saddlepoint.rules.graph import CHANCE, TreeGame

TURNS_EXAMINED = 12


@dataclass(frozen=True)
class Observation:
    """How many of the player's `sets` follow the mover's `turn`-th move, and how many leave it `hidden`."""

    turn: int
    sets: int
    hidden: int
    example: tuple[Hashable, ...]
    """Two moves that the player cannot tell apart at one of them."""
    unsure: int
    """At how many of them the player cannot tell whether that move has been made at all."""


def observations(game: TreeGame, player: int, mover: int) -> Iterator[Observation]:
    lines = histories(game)
    options = [lottery.moves for lottery in game.lotteries] if mover == CHANCE else game.options[mover]
    codes: dict[Hashable, int] = {}
    code_of_edge = np.array(
        [codes.setdefault(move, len(codes)) for moves in options for move in moves], np.int32
    )
    first_edge, moves = np.array(list(accumulate(map(len, options), initial=0))), list(codes)
    # For each history, the one that the mover's latest move led to, and how many moves they have made.
    latest, turns = np.zeros((2, len(lines.node)), np.int32)
    for level in lines.levels[1:]:
        above = lines.parent[level]
        moved = lines.mover[above] == mover
        latest[level], turns[level] = (
            np.where(moved, np.arange(level.start, level.stop), latest[above]),
            turns[above] + moved,
        )
    own = np.flatnonzero(lines.mover == player)
    cursor, found = latest[own], []
    fewest = np.full(len(game.views[player]), np.iinfo(np.int32).max)  # of the mover's moves before each set
    np.minimum.at(fewest, lines.entry[own], turns[own])
    for turn in range(int(turns[own].max(initial=0)), 0, -1):
        here = np.flatnonzero(turns[cursor] == turn)
        made = cursor[here]
        cursor[here] = latest[lines.parent[made]]
        if turn <= TURNS_EXAMINED:
            made_codes = code_of_edge[first_edge[lines.entry[lines.parent[made]]] + lines.branch[made]]
            pairs = np.unique(lines.entry[own[here]].astype(np.int64) * len(moves) + made_codes)
            sets, firsts, counts = np.unique(pairs // len(moves), return_index=True, return_counts=True)
            doubts = firsts[counts > 1]
            example = pairs[doubts[0] : doubts[0] + 2] % len(moves) if len(doubts) else ()
            told, unsure = tuple(moves[code] for code in example), int((fewest[sets] < turn).sum())
            found.append(Observation(turn, len(counts), len(doubts), told, unsure))
    return reversed(found)


def known_moves(game: TreeGame, player: int, infoset: int) -> list[Hashable] | None:
    """The moves so far as the player knows them, with "?" for a hidden one. None if even their count is."""
    if game.perfect_information:
        entries = zip(game.nodes.movers, game.nodes.entries, strict=True)
        return game.moves_to(next(node for node, entry in enumerate(entries) if entry == (player, infoset)))
    lines = histories(game)
    met = np.flatnonzero((lines.mover == player) & (lines.entry == infoset))
    plays = [lines.moves_to(game, history) for history in met.tolist()]
    if len(set(map(len, plays))) > 1:
        return None
    return [moves[0] if len(set(moves)) == 1 else "?" for moves in zip(*plays, strict=True)]
