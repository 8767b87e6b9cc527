"""The opponent that learns how a person plays."""

import random
from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import log

from saddlepoint.core.game import Game
from saddlepoint.core.strategy import Weights
from saddlepoint.play.agents import TableAgent
from saddlepoint.play.scoring import best_response
from saddlepoint.rules.graph import CHANCE, Graph

Line = Sequence[tuple[int, int, int]]
"""A round as it was played: for each move its mover, its information set or lottery, and its index."""


class Adaptive:
    """Estimates the person's behaviour strategy, and plays a best response to it while that pays.

    Three models count the person's moves: overall, after the person's last round, and after both players'
    last round. The one that has predicted best is trusted. Old rounds fade, so a change of play is noticed.
    """

    FADING = 0.95

    def __init__(self, game: Game, graph: Graph, player: int, optimal: Weights) -> None:
        self.game, self.graph, self.player = game, graph, player
        self.current = self.safe = TableAgent(optimal)
        self.counts: list[dict[Hashable, dict[int, dict[int, float]]]] = [{}, {}, {}]
        self.contexts: list[Hashable] = [(), None, None]
        self.scores = [0.0, 0.0, 0.0]
        self.surplus = Fraction(0)

    def __getitem__(self, infoset: int) -> Sequence[int]:
        return self.current[infoset]

    def pick(self, infoset: int, source: random.Random) -> int:
        return self.current.pick(infoset, source)

    def learn(self, line: Line, surplus: Fraction, source: random.Random) -> None:
        """Take in a finished round, in which this player got `surplus` more than in equilibrium."""
        theirs = tuple((infoset, move) for mover, infoset, move in line if mover == 1 - self.player)
        for model, context in enumerate(self.contexts):
            self.scores[model] *= self.FADING
            for infoset, move in theirs:
                expected = self._expected(model, infoset)
                self.scores[model] += log(expected[move] / sum(expected))
                seen = self.counts[model].setdefault(context, {}).setdefault(infoset, {})
                seen |= {other: count * self.FADING for other, count in seen.items()}
                seen[move] = seen.get(move, 0.0) + 1
        self.contexts = [(), theirs, tuple(step for step in line if step[0] != CHANCE)]
        if self.current is not self.safe:
            self.surplus = (self.surplus * 9 / 10 + surplus).limit_denominator(10**9)
        self.current = self._next_strategy(source)

    def _expected(self, model: int, infoset: int) -> list[int]:
        moves = len(self.graph.options[1 - self.player][infoset])
        seen = self.counts[model].get(self.contexts[model], {}).get(infoset, {})
        return [100 + round(100 * moves * seen.get(move, 0.0)) for move in range(moves)]

    def _next_strategy(self, source: random.Random) -> TableAgent:
        model = self.scores.index(max(self.scores))
        # A person who sees through best responses makes them lose, so then they are seldom tried.
        if self.contexts[model] not in self.counts[model] or (self.surplus < 0 and source.random() > 0.25):
            return self.safe
        estimate = [self._expected(model, k) for k in range(len(self.game.information_sets[1 - self.player]))]
        return TableAgent(best_response(self.game, self.graph, self.player, estimate))
