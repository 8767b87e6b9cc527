"""Signalling games: the beliefs that support an outcome, and the intuitive criterion.

Chance picks the sender's type, the sender sends a message, and a receiver who sees only that replies. See
Cho and Kreps, "Signaling Games and Stable Equilibria" (1987).
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product
from typing import Literal, TypeAlias

from flint import fmpq, fmpq_mat

from saddlepoint.core.numbers import reduced
from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.exact.lp.program import Exact, Program
from saddlepoint.exact.subsets import subsets
from saddlepoint.extensive.analysis.reach import move_odds, reachable
from saddlepoint.extensive.equilibrium_proof import Values, node_values
from saddlepoint.extensive.sequential_proof import members
from saddlepoint.results.equilibria import Distribution, Equilibrium, Signalling, UnsentMessage
from saddlepoint.rules.graph import CHANCE, TreeGame

Rows: TypeAlias = Sequence[Sequence[fmpq]]
"""A row for each type, with an amount for each reply."""


def senders(game: TreeGame) -> dict[int, int] | None:
    """For each of the receiver's nodes, the type's node before it. None for another kind of game."""
    nodes, (mover, entry) = game.nodes, game.turn(game.start)
    types = nodes.children(game.start)
    if mover != CHANCE or not all(game.lotteries[entry].odds) or len(types) < 2:
        return None
    if (sender := nodes.movers[types[0]]) < 0 or len(game.views[sender]) != len(types):
        return None
    sets = members(game)
    if sorted(own for (player, _), own in sets.items() if player == sender) != [
        [node] for node in sorted(types)
    ]:
        return None
    above = {
        child: node for node in types for child in nodes.children(node) if nodes.movers[child] == 1 - sender
    }
    replies = [own for (player, _), own in sets.items() if player != sender]
    is_plain = all(len({above.get(node) for node in own} - {None}) == len(own) for own in replies)
    return above if above and is_plain else None


def with_signalling(game: TreeGame, one: Equilibrium) -> Equilibrium:
    """The equilibrium with its analysis, if this is a signalling game."""
    if len(game.players) != 2 or not (above := senders(game)):
        return one
    receiver, values = game.nodes.movers[next(iter(above))], node_values(game, one.profile)
    reached = set(reachable(game, dict(enumerate(one.profile))))
    unsent = [
        _unsent(game, k, nodes, [values[above[node]][1 - receiver] for node in nodes], values)
        for (player, k), nodes in sorted(members(game).items())
        if player == receiver and reached.isdisjoint(nodes)
    ]
    return replace(one, signalling=Signalling(_kind(game, one, receiver), receiver, unsent))


def _kind(game: TreeGame, one: Equilibrium, receiver: int) -> Literal["pooling", "separating", "hybrid"]:
    """A message is the receiver's information set, or its label if it ends the game."""
    types = game.nodes.children(game.start)
    sent = Counter(
        (True, game.nodes.entries[child]) if game.nodes.movers[child] == receiver else (False, move)
        for node in types
        for move, child, share in zip(
            game.moves_at(node), game.nodes.children(node), move_odds(game, one.profile, node), strict=True
        )
        if share
    )
    return (
        "pooling"
        if set(sent.values()) == {len(types)}
        else "separating"
        if max(sent.values()) == 1
        else "hybrid"
    )


def _unsent(game: TreeGame, k: int, nodes: list[int], earned: list[fmpq], values: Values) -> UnsentMessage:
    """`earned` has what each type that can send the message gets in the equilibrium."""
    receiver, below = game.nodes.movers[nodes[0]], list(map(game.nodes.children, nodes))
    gains = [
        [values[end][1 - receiver] - now for end in ends] for ends, now in zip(below, earned, strict=True)
    ]
    corners = dict(_corners([[values[end][receiver] for end in ends] for ends in below]))
    regions: dict[tuple[int, ...], list[Distribution]] = {}
    tied = {some for best in corners.values() for some in subsets(best)}
    for replies in sorted(tied, key=lambda some: (len(some), some)):
        if not any(set(fewer) < set(replies) for fewer in regions) and _can_deter(gains, replies):
            regions[replies] = sorted(belief for belief, best in corners.items() if set(replies) <= set(best))

    def gains_without(ruled_out: Sequence[int]) -> list[list[fmpq]]:
        """Each type's gains from the replies that are best under some belief in the other types."""
        replies = {
            r for belief, best in corners.items() if not any(belief[t] for t in ruled_out) for r in best
        }
        return [[row[reply] for reply in replies] for row in gains]

    deterred = [t for t, row in enumerate(gains_without([])) if max(row) < 0]
    tempted = [t for t, row in enumerate(gains_without(deterred)) if row and min(row) > 0]
    return UnsentMessage(k, regions, deterred, tempted)


def _corners(payoffs: Rows) -> Iterator[tuple[Distribution, tuple[int, ...]]]:
    """The vertices of the regions of beliefs in which each reply is best, each with its best replies."""
    types, replies = range(len(payoffs)), range(len(payoffs[0]))
    for size in range(1, min(len(types), len(replies)) + 1):
        for held, (first, *others) in product(combinations(types, size), combinations(replies, size)):
            ties = [[payoffs[t][reply] - payoffs[t][first] for t in held] for reply in others]
            with suppress(ZeroDivisionError):  # the ties do not single out one belief
                shares = fmpq_mat([[1] * size, *ties]).solve(fmpq_mat([[1]] + [[0]] * len(ties))).entries()
                belief = dict(zip(held, shares, strict=True))
                worth = [
                    sum((p * payoffs[t][reply] for t, p in belief.items()), fmpq(0)) for reply in replies
                ]
                if min(shares) >= 0 and worth[first] == max(worth):
                    best = tuple(reply for reply in replies if worth[reply] == worth[first])
                    yield tuple(reduced(belief.get(t, fmpq(0))) for t in types), best


def _can_deter(gains: Rows, replies: Sequence[int]) -> bool:
    """Whether some mix of these replies gives no type a gain."""
    columns: list[dict[int, Exact]] = [
        {t: row[reply] for t, row in enumerate(gains)} | {len(gains): 1} for reply in replies
    ]
    return bool(
        maximise(Program(columns, [0] * len(gains) + [1], dict.fromkeys(range(len(replies)), 1))).value
    )
