"""The game graph: the one model of a sequential game, in flat arrays, for any number of players."""

import math
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property, wraps
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

from saddlepoint.core.describe import describe
from saddlepoint.core.errors import ProofError, SaddlepointError
from saddlepoint.core.game import Game, Reading
from saddlepoint.core.information_sets import InformationSets
from saddlepoint.core.text import printable, shortened

Moves: TypeAlias = tuple[Hashable, ...]
Outcome: TypeAlias = tuple[Fraction, ...]
"""A payoff for each player."""
Derived = TypeVar("Derived")
Source = TypeVar("Source", bound="Graph")

CHANCE, END = -1, -2
LONG_BITS = 512  # a probability with a longer denominator is kept out of sums where possible


class Lottery(NamedTuple):
    moves: Moves
    odds: tuple[Fraction, ...]

    def factored(self) -> tuple[Fraction, tuple[Fraction, ...]]:
        """A common factor and the odds divided by it. The factor is 1 unless the odds are long.

        Short weights like 1/k can have a very long total. It then enters every probability, and each sum of
        those would need a long gcd.
        """
        common = next(filter(None, self.odds))
        if common.denominator.bit_length() <= LONG_BITS:
            return Fraction(1), self.odds
        return common, tuple(share / common for share in self.odds)


class Payment(NamedTuple):
    """What a transition pays the first player, and its discount of all later payoffs."""

    reward: Fraction
    discount: Fraction


class Positions(Protocol):
    """What play and the best response need of a game: positions, at each of which one mover makes one move.

    A `Graph` has them all at hand. A `Walk` gets them from the rules, and its lists grow as it meets them.
    """

    @property
    def players(self) -> Sequence[str]: ...

    @property
    def views(self) -> Sequence[Sequence[Hashable]]:
        """For each player and each of their information sets, what they see there."""

    @property
    def options(self) -> Sequence[Sequence[Moves]]:
        """For each player and each of their information sets, the moves on offer."""

    @property
    def lotteries(self) -> Sequence[Lottery]: ...

    @property
    def outcomes(self) -> Sequence[Outcome]: ...

    @property
    def graph(self) -> "Graph | None":
        """All the positions at once, if they are at hand."""

    @property
    def start(self) -> Any: ...

    def turn(self, position: Any) -> tuple[int, int]:
        """A player, CHANCE or END, and the index of its information set, lottery or outcome."""

    def after(self, position: Any, move: int) -> Any:
        """Where the move with this index leads, from a position whose `turn` has been asked for."""

    def identity(self, position: Any) -> int:
        """A number that equal positions share."""

    def forgetting(self, position: Any) -> SaddlepointError:
        """The error for a position whose mover has forgotten an earlier move."""


def moves_of(game: Positions, mover: int, entry: int) -> Moves:
    if mover == END:
        return ()
    return game.lotteries[entry].moves if mover == CHANCE else game.options[mover][entry]


@dataclass(repr=False, eq=False)
class Nodes:
    """Each node comes after its children, except where a state recurs, so the root is last.

    `movers[node]` is a player, CHANCE or END, and `entries[node]` is then the index of its information
    set, its lottery or its outcome. Its children are `edges[starts[node] : starts[node + 1]]`. Equal
    positions may share a node.
    """

    movers: "array[int]" = field(default_factory=lambda: array("i"))
    entries: "array[int]" = field(default_factory=lambda: array("i"))
    starts: "array[int]" = field(default_factory=lambda: array("i", [0]))
    edges: "array[int]" = field(default_factory=lambda: array("i"))

    def __len__(self) -> int:
        return len(self.movers)

    @property
    def root(self) -> int:
        return len(self.movers) - 1

    def children(self, node: int) -> list[int]:
        return self.edges[self.starts[node] : self.starts[node + 1]].tolist()

    def add(self, mover: int, entry: int, children: list[int]) -> int:
        self.movers.append(mover)
        self.entries.append(entry)
        self.edges.fromlist(children)
        self.starts.append(len(self.edges))
        return len(self.movers) - 1


@dataclass(frozen=True, repr=False, eq=False)
class Graph(Game):
    """Any number of players, with any payoffs. Information sets are numbered in depth-first order.

    A simultaneous turn is a node of the first player's, whose children form one information set of the
    second player's. They are the nodes just before it, and are called pending, since a move is half made.
    """

    is_one_shot: ClassVar[bool] = False

    players: tuple[str, ...]
    nodes: Nodes
    views: tuple[list[Hashable], ...]
    options: tuple[list[Moves], ...]
    lotteries: list[Lottery]
    outcomes: list[Outcome]
    reading: Reading = field(default_factory=Reading)
    minimise: bool = False
    simultaneous: Sequence[int] = ()
    """The node of each simultaneous turn, in rising order."""
    payments: Sequence[Payment] = ()
    """Empty in a tree. Otherwise the first is no reward and no discount."""
    paid: Sequence[int] = ()
    """For each edge, the index of its payment."""
    states: int = 0
    """How many distinct states the rules have, if nothing is hidden."""
    secret: str = ""
    """A view that two of those states share, in words, if the rules hide something."""
    cycle: str = ""
    """How a state comes back, in words, if one does."""

    @classmethod
    def of(cls, graph: "Graph", **changes: Any) -> Self:
        """The same arrays, as this form of game."""
        return cls(**{one.name: getattr(graph, one.name) for one in fields(Graph)} | changes)

    @property
    def total(self) -> Fraction:
        return sum(self.outcomes[0] if self.outcomes else (), Fraction(0))

    @cached_property
    def is_constant_sum(self) -> bool:
        return len({sum(outcome[1:], outcome[0]) for outcome in self.outcomes}) <= 1

    @cached_property
    def information_sets(self) -> tuple[InformationSets, ...]:
        return tuple(map(InformationSets, self.views, self.options))

    @cached_property
    def perfect_information(self) -> bool:
        """Whether each information set has just one node."""
        movers = self.nodes.movers
        return len(movers) - movers.count(CHANCE) - movers.count(END) == sum(map(len, self.views))

    @cached_property
    def factored_odds(self) -> list[tuple[Fraction, tuple[Fraction, ...]]]:
        return [lottery.factored() for lottery in self.lotteries]

    @property
    def is_plain(self) -> bool:
        """Whether it is a tree as it stands, with nothing paid on the way."""
        return not self.payments

    def positions(self) -> Positions:
        return self

    @property
    def graph(self) -> Self:
        return self

    @property
    def start(self) -> int:
        return self.nodes.root

    def turn(self, position: int) -> tuple[int, int]:
        return self.nodes.movers[position], self.nodes.entries[position]

    def after(self, position: int, move: int) -> int:
        return self.nodes.edges[self.nodes.starts[position] + move]

    def identity(self, position: int) -> int:
        return position

    def forgetting(self, position: int) -> SaddlepointError:
        return ProofError("the proof needs perfect recall, which the game lacks. Please report this bug.")

    def payment_at(self, node: int, move: int) -> int:
        return self.paid[self.nodes.starts[node] + move]

    def is_pending(self, node: int) -> bool:
        if (place := bisect_right(self.simultaneous, node)) == len(self.simultaneous):
            return False
        return node >= self.after(self.simultaneous[place], 0)

    def moves_at(self, node: int) -> Moves:
        return moves_of(self, *self.turn(node))

    def plays(self, most: int) -> int:
        """The count of plays, up to `most`. No state may recur."""
        counts: list[int] = []
        for node in range(len(self.nodes)):
            counts.append(min(sum(counts[child] for child in self.nodes.children(node)), most) or 1)
        return counts[-1]

    def longest_play(self, mover: int | None = None) -> int:
        """The most moves in one play, of this mover's or of anyone's. No state may recur."""
        most: list[int] = []
        for node, own in enumerate(self.nodes.movers):
            below = [most[child] for child in self.nodes.children(node)]
            most.append(max(below) + (mover in (None, own)) if below else 0)
        return most[-1]

    @property
    def strategy_counts(self) -> tuple[int, ...]:
        """For each player, the ways to choose one move at each information set."""
        tallies = (Counter(map(len, options)) for options in self.options)
        return tuple(math.prod(moves**times for moves, times in tally.items()) for tally in tallies)

    def moves_to(self, target: int) -> list[Hashable]:
        """One way to reach the node."""
        moves = []
        while (edge := self._ways_in[target]) >= 0:
            target = bisect_right(self.nodes.starts, edge) - 1
            moves.append(self.moves_at(target)[edge - self.nodes.starts[target]])
        return moves[::-1]

    @cached_property
    def _ways_in(self) -> "array[int]":
        """For each node, the first edge to it from a later node, or -1."""
        found, starts, edges = array("i", [-1]) * len(self.nodes), self.nodes.starts, self.nodes.edges
        for edge in reversed(range(len(edges))):
            if edge >= starts[edges[edge] + 1]:
                found[edges[edge]] = edge
        return found


@dataclass(frozen=True, repr=False, eq=False)
class TreeGame(Graph):
    """A graph in which no state recurs, and all payoffs come at the end."""

    kind: ClassVar[str] = "tree"

    def __repr__(self) -> str:
        return f"<tree game, {' + '.join(str(len(views)) for views in self.views)} information sets>"


def after_text(moves: Sequence[Hashable]) -> str:
    """Where a line of play leads, as messages say it."""
    if not moves:
        return "at the start"
    shown = [*moves[:6], f"... {len(moves) - 12:,} more ...", *moves[-6:]] if len(moves) > 16 else moves
    return "after " + " > ".join(printable(shortened(describe(move), 30)) for move in shown)


def once_per_game(derive: Callable[[Source], Derived]) -> Callable[[Source], Derived]:
    """Keep a costly form of a game for as long as the game lives."""
    known: WeakKeyDictionary[Source, Derived] = WeakKeyDictionary()

    @wraps(derive)
    def remembered(game: Source) -> Derived:
        if game not in known:
            known[game] = derive(game)
        return known[game]

    return remembered
