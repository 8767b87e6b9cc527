"""Stored strategies that list only the information sets that they can reach."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import compress

from saddlepoint.core.describe import describe_view
from saddlepoint.core.information_sets import InformationSet
from saddlepoint.core.text import quoted
from saddlepoint.results.claims import ClaimedMix, StrategyMismatch, missing_mix, mix_weights
from saddlepoint.rules.graph import CHANCE, END, Graph


class Namer:
    """Texts for views, in the order in which a depth-first walk meets them, last moves first.

    Different views with one text are told apart as `a`, `a #2`. That differs from the `a (2)` of a whole
    tree, whose order is another, so that one is never taken for the other.
    """

    def __init__(self) -> None:
        self._counts = Counter[str]()

    def __call__(self, view: Hashable) -> str:
        at = text = describe_view(view)
        while self._counts[at]:
            self._counts[text] += 1
            at = f"{text} #{self._counts[text]}"
        self._counts[at] = 1
        return at


class StoredMixes:
    def __init__(self, player: str, mixes: Sequence[ClaimedMix]) -> None:
        self.who, self.by_text = quoted(player), {mix.at: mix for mix in mixes}
        if len(self.by_text) < len(mixes):
            raise StrategyMismatch(f"The solution lists an information set of {self.who} twice.")

    def weights(self, infoset: InformationSet, _state: object = None) -> list[int]:
        if infoset.at not in self.by_text:
            raise missing_mix(self.who, infoset)
        return mix_weights(self.who, infoset, self.by_text[infoset.at])


def partial_weights(game: Graph, player: int, mixes: Sequence[ClaimedMix]) -> list[list[int]]:
    """The strategy in an unrolled tree. It plays uniformly wherever it cannot lead."""
    stored, name, known = StoredMixes(game.players[player], mixes), Namer(), dict[int, list[int]]()
    nodes, waiting, seen = game.nodes, [game.nodes.root], set[int]()
    while waiting:
        if (node := waiting.pop()) in seen or (mover := nodes.movers[node]) == END:
            continue
        seen.add(node)
        entry, children = nodes.entries[node], nodes.children(node)
        if mover == player:
            if entry not in known:
                view, moves = game.views[player][entry], game.options[player][entry]
                known[entry] = stored.weights(InformationSet(view, name(view), moves))
            waiting += compress(children, known[entry])
        else:
            waiting += compress(children, game.lotteries[entry].odds) if mover == CHANCE else children
    return [known.get(k) or [1] * len(moves) for k, moves in enumerate(game.options[player])]
