"""Sampled plays, and their tally."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from saddlepoint.core.errors import NotExactError
from saddlepoint.play.agents import Agent, TableAgent, watched
from saddlepoint.play.boards import Purse, StochasticBoard, TreeBoard, WholeBoard
from saddlepoint.play.markov_chain import stalled_positions
from saddlepoint.rules.graph import CHANCE, END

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


def play_out(
    board: WholeBoard, agents: Sequence[Agent], games: int, source: random.Random, patience: int | None = None
) -> list[Tally]:
    """A tally for the first player, and for the second if the sum is not constant.

    The sample ends early once `patience` plays have run to the limit on their length.
    """
    if isinstance(board, StochasticBoard):
        return [_play_stochastic(board, agents, games, source, patience)]
    endings, tallies = _play_tree(board, agents, games, source), []
    for player in range(1 + board.is_general_sum):
        payoffs = Counter[Fraction]()
        for outcome, count in endings.items():
            payoffs[board.game.stated(board.outcomes[outcome][player])] += count
        tallies.append(Tally.of(payoffs))
    return tallies


def _play_tree(board: TreeBoard, agents: Sequence[Agent], games: int, source: random.Random) -> Counter[int]:
    """How often each of the game's outcomes came up."""
    picks = {CHANCE: TableAgent(board.odds).pick, 0: agents[0].pick, 1: agents[1].pick}
    nodes = board.nodes
    movers, entries, starts, edges = nodes.movers, nodes.entries, nodes.starts, nodes.edges
    endings = Counter[int]()
    for _ in range(games):
        node = board.start
        while (mover := movers[node]) != END:
            node = edges[starts[node] + picks[mover](entries[node], source)]
        endings[entries[node]] += 1
    return endings


def _play_stochastic(
    board: StochasticBoard, agents: Sequence[Agent], games: int, source: random.Random, patience: int | None
) -> Tally:
    picks = {CHANCE: TableAgent(board.odds).pick, 0: agents[0].pick, 1: agents[1].pick}
    tally, stalled, too_long = Tally(), set[int](), 0
    while tally.games < games and too_long != patience:
        purse, position, moves = Purse(board), board.start, 0
        mover, entry = board.turn(position)
        while not (mover == END or purse.has_faded or position in stalled or moves == board.longest):
            position, kind = board.step(position, picks[mover](entry, source))
            if kind:
                purse.take(kind)
            if (moves := moves + 1) == _SUSPECT_MOVES:
                stalled |= _stalled(board, agents, position)
            mover, entry = board.turn(position)
        is_cut_off = mover != END and not purse.has_faded
        too_long += is_cut_off and position not in stalled
        payoff = purse.payoff(board.outcomes[entry][0] if mover == END else 0)
        tally.add(Tally(Counter([payoff]), _MOST_PAYOFFS, 1, payoff, payoff**2, is_cut_off))
    return tally


def _stalled(board: StochasticBoard, agents: Sequence[Agent], position: int) -> set[int]:
    try:
        with watched(agents):
            return stalled_positions(board, agents, position)
    except NotExactError:
        return set()
