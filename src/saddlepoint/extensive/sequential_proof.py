"""Consistent beliefs and sequential rationality, in exact arithmetic (Kreps and Wilson, 1982).

With trembles, every move has a positive probability, so Bayes' rule gives beliefs everywhere. Their limit
is consistent by definition, and depends only on the leading term of each node's probability. Given perfect
recall and consistent beliefs, a strategy is best from every information set on if no single change improves
it (Hendon, Jacobsen and Sloth, "The One-Shot-Deviation Principle for Sequential Rationality", 1996).
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from flint import fmpq

from saddlepoint.core.errors import ProofError
from saddlepoint.core.numbers import rational, reduced
from saddlepoint.extensive.analysis.reach import move_odds
from saddlepoint.extensive.subgames import starts_subgame
from saddlepoint.results.equilibria import BeliefSystem, Profile, Tremble, Trembles
from saddlepoint.rules.graph import CHANCE, END, TreeGame, once_per_game

Term: TypeAlias = tuple[int, fmpq]
"""The order and the weight of a probability's leading term."""

_ZERO, _ONE, _USUAL = fmpq(0), fmpq(1), Tremble()


def belief_system(
    game: TreeGame, profile: Profile, trembles: Trembles, values: Mapping[int, Sequence[fmpq]]
) -> BeliefSystem:
    """`values` has the players' payoffs from each node on."""
    if any(weight <= 0 or order < 1 for weight, order in trembles.values()):
        raise ProofError("a tremble is no small probability. Please report this bug.")
    terms, beliefs, regret = leading_terms(game, profile, trembles), {}, _ZERO
    for (player, entry), nodes in members(game).items():
        shares = _limit([terms.get(node) for node in nodes])
        if len(nodes) > 1:
            beliefs[player, entry] = tuple(map(reduced, shares))
        held = [
            (share, game.nodes.children(node)) for share, node in zip(shares, nodes, strict=True) if share
        ]
        odds = move_odds(game, profile, nodes[0])
        own = [sum((p * values[below[k]][player] for p, below in held), _ZERO) for k in range(len(odds))]
        regret = max(regret, max(own) - sum((p * value for p, value in zip(odds, own, strict=True)), _ZERO))
    return BeliefSystem(trembles, beliefs, reduced(regret))


@once_per_game
def members(game: TreeGame) -> dict[tuple[int, int], list[int]]:
    """By player and information set, its nodes in depth-first order."""
    found = defaultdict(list)
    for node, key in enumerate(zip(game.nodes.movers, game.nodes.entries, strict=True)):
        if key[0] >= 0:
            found[key].append(node)
    return dict(found)


def leading_terms(game: TreeGame, profile: Profile, trembles: Trembles) -> dict[int, Term]:
    """For each node that chance allows, counted from the start of the smallest subgame that holds it."""
    starts, terms = starts_subgame(game), dict[int, Term]()
    for node in reversed(range(len(game.nodes))):
        mover, entry = game.turn(node)
        if mover == END or not (starts[node] or node in terms):
            continue
        order, weight = terms.setdefault(node, (0, _ONE))
        steps = zip(game.nodes.children(node), move_odds(game, profile, node), strict=True)
        for move, (child, share) in enumerate(steps):
            if starts[child] or (mover == CHANCE and not share):
                continue
            tremble = trembles.get((mover, entry, move), _USUAL)
            new = (
                (order, weight * share)
                if share
                else (order + tremble.order, weight * rational(tremble.weight))
            )
            old = terms.get(child, (new[0], _ZERO))  # several lines of play may share the child
            terms[child] = (new[0], old[1] + new[1]) if old[0] == new[0] else min(old, new)
    return terms


def _limit(terms: Sequence[Term | None]) -> list[fmpq]:
    """Any beliefs are consistent where chance never leads, and the first node then gets them all."""
    if not any(terms):
        return [_ONE] + [_ZERO] * (len(terms) - 1)
    least = min(term[0] for term in terms if term)
    weights = [term[1] if term and term[0] == least else _ZERO for term in terms]
    total = sum(weights, _ZERO)
    return [weight / total for weight in weights]
