"""At each decision of a tree: how likely it is, what the player should believe, and each move's worth."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq

from saddlepoint.arena.reach import move_odds, node_reach
from saddlepoint.model.numbers import fraction
from saddlepoint.model.solution import own_result
from saddlepoint.model.strategy import Weights
from saddlepoint.model.tree import END, TreeGame


@dataclass(frozen=True)
class Outlook:
    """Beliefs follow Bayes' rule. Worths are the player's own, if both follow their strategies afterward."""

    reach: Fraction
    beliefs: list[tuple[list[Hashable], Fraction]]
    worths: list[Fraction]


class Outlooks:
    def __init__(self, game: TreeGame, weights: Sequence[Weights]) -> None:
        self.game, self.weights, self.reach = game, weights, node_reach(game, weights)
        self.nodes: dict[tuple[int, int], list[int]] = {}
        self.routes: dict[int, tuple[int, Hashable]] = {}
        self._worths: dict[int, fmpq] = {}
        for node in sorted(self.reach, reverse=True):
            self.nodes.setdefault((game.nodes.movers[node], game.nodes.entries[node]), []).insert(0, node)
            for move, child, share in zip(
                game.moves_at(node), game.nodes.children(node), move_odds(game, weights, node), strict=True
            ):
                if share:
                    self.routes.setdefault(child, (node, move))

    def at(self, player: int, decision: int) -> Outlook | None:
        """None where the strategies never lead, so that Bayes' rule says nothing."""
        if not (nodes := self.nodes.get((player, decision))):
            return None
        total = sum((self.reach[node] for node in nodes), fmpq(0))
        beliefs = [self.reach[node] / total for node in nodes]
        worths = []
        for children in zip(*map(self.game.nodes.children, nodes), strict=True):
            worth = _exact(
                sum((p * self._worth(child) for p, child in zip(beliefs, children, strict=True)), fmpq(0))
            )
            worths.append(own_result(self.game, player, worth))
        return Outlook(
            _exact(total), [(self._route(n), _exact(p)) for n, p in zip(nodes, beliefs, strict=True)], worths
        )

    def unreached_worths(self, player: int, decision: int) -> list[Fraction] | None:
        """Where a decision is met in one position only, its moves' worths need no belief."""
        nodes = self.game.nodes
        met = [
            node
            for node, key in enumerate(zip(nodes.movers, nodes.entries, strict=True))
            if key == (player, decision)
        ]
        if len(met) > 1:
            return None
        return [own_result(self.game, player, _exact(self._worth(child))) for child in nodes.children(met[0])]

    def _route(self, node: int) -> list[Hashable]:
        moves = []
        while node in self.routes:
            node, move = self.routes[node]
            moves.append(move)
        return moves[::-1]

    def _worth(self, start: int) -> fmpq:
        nodes, stack, worths = self.game.nodes, [start], self._worths
        while stack:
            node = stack[-1]
            steps = [
                (c, p)
                for c, p in zip(nodes.children(node), move_odds(self.game, self.weights, node), strict=True)
                if p
            ]
            if missing := [child for child, _ in steps if child not in worths]:
                stack += missing
            elif nodes.movers[stack.pop()] == END:
                worths[node] = fmpq(*self.game.outcomes[nodes.entries[node]][0].as_integer_ratio())
            else:
                worths[node] = sum((share * worths[child] for child, share in steps), fmpq(0))
        return worths[start]


def _exact(value: fmpq) -> Fraction:
    return fraction(value.p, value.q)
