"""Sampled plays, and their tally."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from saddlepoint.core import limits
from saddlepoint.core.errors import NotExactError
from saddlepoint.extensive.analysis.reach import ChancePolicy
from saddlepoint.play.agents import Agent, TableAgent, watched
from saddlepoint.play.markov_chain import stalled_positions
from saddlepoint.play.rewards import RewardsSoFar
from saddlepoint.rules.graph import CHANCE, END, Graph, Positions

_MOST_PAYOFFS = 1000  # in the distribution of a stochastic game's sample
_SUSPECT_MOVES = 2000  # in a play, after which the players may be stalling


@dataclass
class Tally:
    """One player's payoffs in a sample."""

    counts: Counter[Fraction] | None = field(default_factory=Counter)
    """None once there are more than `most_payoffs` different ones."""
    most_payoffs: int | None = None
    games: int = 0
    total: Fraction = Fraction(0)
    squares: Fraction = Fraction(0)
    cut_off: int = 0

    @classmethod
    def of(cls, counts: Counter[Fraction]) -> "Tally":
        total, squares = (sum((n * payoff**k for payoff, n in counts.items()), Fraction(0)) for k in (1, 2))
        return cls(counts, None, counts.total(), total, squares)

    def add(self, other: "Tally") -> None:
        self.games, self.cut_off = self.games + other.games, self.cut_off + other.cut_off
        self.total, self.squares = self.total + other.total, self.squares + other.squares
        if self.counts is not None and other.counts is not None:
            self.counts.update(other.counts)
        if other.counts is None or (other.most_payoffs and len(self.counts or ()) > other.most_payoffs):
            self.counts = None


def scored_players(graph: Graph) -> range:
    """In a two-player constant-sum game, the first player's payoff says it all."""
    return range(1 if len(graph.players) == 2 and graph.is_constant_sum else len(graph.players))


def play_out(
    game: Positions, agents: Sequence[Agent], games: int, source: random.Random, patience: int | None = None
) -> list[Tally]:
    """A tally for each of the scored players.

    The sample ends early once `patience` plays have run to the limit on their length.
    """
    graph = game.graph
    picks = {CHANCE: TableAgent(ChancePolicy(game)).pick} | {k: agent.pick for k, agent in enumerate(agents)}
    if graph and not graph.is_plain:
        return [_play_stochastic(graph, agents, picks, games, source, patience)]
    endings = Counter(_ending(game, picks, source) for _ in range(games))
    tallies = []
    for player in scored_players(graph) if graph else [0]:
        payoffs = Counter[Fraction]()
        for entry, count in endings.items():
            payoff = game.outcomes[entry][player]
            payoffs[graph.stated(payoff) if graph else payoff] += count
        tallies.append(Tally.of(payoffs))
    return tallies


def _ending(game: Positions, picks: Any, source: random.Random) -> int:
    """The outcome of one play. A graph's arrays are read directly, which is twice as fast."""
    position = game.start
    if graph := game.graph:
        movers, entries, starts, edges = vars(graph.nodes).values()
        while (mover := movers[position]) != END:
            position = edges[starts[position] + picks[mover](entries[position], source)]
    while (turn := game.turn(position))[0] != END:
        position = game.after(position, picks[turn[0]](turn[1], source))
    return turn[1]


def _play_stochastic(
    graph: Graph, agents: Sequence[Agent], picks: Any, games: int, source: random.Random, patience: int | None
) -> Tally:
    tally, stalled, too_long, longest = Tally(), set[int](), 0, limits.PLAY_MOVES.value
    while tally.games < games and too_long != patience:
        so_far, node, moves = RewardsSoFar(graph), graph.start, 0
        mover, entry = graph.turn(node)
        while not (mover == END or so_far.has_faded or node in stalled or moves == longest):
            if kind := graph.payment_at(node, move := picks[mover](entry, source)):
                so_far.take(kind)
            mover, entry = graph.turn(node := graph.after(node, move))
            if (moves := moves + 1) == _SUSPECT_MOVES:
                stalled |= _stalled(graph, agents, node)
        is_cut_off = mover != END and not so_far.has_faded
        too_long += is_cut_off and node not in stalled
        payoff = so_far.payoff(graph.outcomes[entry][0]) if mover == END else so_far.payoff()
        tally.add(Tally(Counter([payoff]), _MOST_PAYOFFS, 1, payoff, payoff**2, is_cut_off))
    return tally


def _stalled(graph: Graph, agents: Sequence[Agent], position: int) -> set[int]:
    try:
        with watched(agents):
            return stalled_positions(graph, agents, position)
    except NotExactError:
        return set()
