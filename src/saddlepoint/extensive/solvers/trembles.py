"""Strategies and trembles, from realisation plans that are polynomials in a tiny number e.

If each sequence of k moves must have a probability of at least e**k, an equilibrium tends to one that is
quasi-perfect, and so sequential. See Miltersen and Sørensen, "Computing a Quasi-Perfect Equilibrium of a
Two-Player Game" (2010).
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from flint import fmpq

from saddlepoint.core.numbers import reduced, whole_weights
from saddlepoint.core.strategy import pure
from saddlepoint.extensive.analysis.reach import infoset_reach
from saddlepoint.extensive.equilibrium_proof import expected, leaf_values, node_values
from saddlepoint.extensive.sequence_form import Sequences
from saddlepoint.extensive.sequential_proof import Term, belief_system, leading_terms, members
from saddlepoint.results.equilibria import Tremble
from saddlepoint.rules.graph import CHANCE, END, TreeGame

Behaviour: TypeAlias = list[list[list[int]]]
"""For each player and each of their information sets, the moves' weights."""


class Trembling(NamedTuple):
    """A solver's proposal for a sequential equilibrium."""

    profile: Behaviour
    trembles: dict[tuple[int, int, int], Tremble]

    def regret(self, game: TreeGame) -> Fraction:
        """The most to be gained at one information set, once those that chance rules out are settled."""
        self.settle_impossible_sets(game)
        values = node_values(game, self.profile)
        return belief_system(game, self.profile, self.trembles, values).regret

    def purify(self, game: TreeGame) -> None:
        """Off the path, play one move of a mix instead, wherever the equilibrium stays sequential."""
        reaches = infoset_reach(game, self.profile)
        for mixes, reached in zip(self.profile, reaches, strict=True):
            for k, mix in enumerate(mixes):
                if k not in reached and len(used := [move for move, weight in enumerate(mix) if weight]) > 1:
                    for trial in [*(pure(move, len(mix)) for move in used), mix]:
                        mixes[k] = trial
                        if not self.regret(game):
                            break

    def settle_impossible_sets(self, game: TreeGame) -> None:
        """No payoff depends on them, so solvers ignore them. Each gets the best move at its first node."""
        if all(all(game.lotteries[k].odds) for m, k in map(game.turn, range(len(game.nodes))) if m == CHANCE):
            return
        possible, values = leading_terms(game, self.profile, {}), leaf_values(game)
        firsts = {nodes[0] for nodes in members(game).values() if possible.keys().isdisjoint(nodes)}
        for node, mover in enumerate(game.nodes.movers):
            if node in firsts:
                own = [values[child][mover] for child in game.nodes.children(node)]
                self.profile[mover][game.nodes.entries[node]] = pure(own.index(max(own)), len(own))
            if mover != END:
                values[node] = expected(game, self.profile, node, values)


def limit_of(sides: Sequence[Sequences], powers: Iterable[Sequence[Mapping[int, fmpq]]]) -> Trembling | None:
    """`powers` has, for e**0, e**1 and so on, what each player's sequences get beyond their lower bounds.

    None if a probability would not be positive.
    """
    leads: list[dict[int, Term]] = [{} for _ in sides]
    for order, extras in enumerate(powers):
        for own, known, extra in zip(sides, leads, extras, strict=True):
            for s, depth in enumerate(own.depths):
                if s not in known and (weight := extra.get(s, fmpq(0)) + int(0 < depth == order)):
                    known[s] = order, weight
        if any(weight < 0 for known in leads for _, weight in known.values()):
            return None
        if list(map(len, leads)) == list(map(len, sides)):
            return from_terms(sides, leads)
    return None


def from_terms(sides: Sequence[Sequences], leads: Sequence[Mapping[int, Term]]) -> Trembling:
    """From the leading term of each sequence's probability."""
    found = Trembling([[] for _ in sides], {})
    for player, (own, known) in enumerate(zip(sides, leads, strict=True)):
        for entry, (parent, span) in enumerate(zip(own.parents, pairwise(own.starts), strict=True)):
            (before, total), terms = known[parent], [known[s] for s in range(*span)]
            played = [weight if order == before else fmpq(0) for order, weight in terms]
            found.profile[player].append(whole_weights(played))
            for move, (order, weight) in enumerate(terms):
                if order > before:
                    found.trembles[player, entry, move] = Tremble(reduced(weight / total), order - before)
    return found
