"""A sequential game, compiled into flat arrays."""

from array import array
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, wraps
from typing import ClassVar, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from saddlepoint.core.describe import describe
from saddlepoint.core.game import Game, Reading
from saddlepoint.core.information_sets import InformationSets
from saddlepoint.core.text import printable, shortened

Derived = TypeVar("Derived")

CHANCE, END = -1, -2
LONG_BITS = 512  # a probability with a longer denominator is kept out of sums where possible


class Lottery(NamedTuple):
    moves: tuple[Hashable, ...]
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


@dataclass(repr=False, eq=False)
class Nodes:
    """Each node comes after its children, so the root is last. Equal positions may share a node.

    `movers[node]` is a player, CHANCE or END, and `entries[node]` is then the index of its information
    set, its lottery or its outcome. Its children are `edges[starts[node] : starts[node + 1]]`.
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

    def add(self, mover: int, entry: int, children: Sequence[int] = ()) -> int:
        self.movers.append(mover)
        self.entries.append(entry)
        self.edges.extend(children)
        self.starts.append(len(self.edges))
        return len(self.movers) - 1


@dataclass(frozen=True, repr=False, eq=False)
class TreeGame(Game):
    """Any number of players, with any payoffs. Information sets are numbered in depth-first order."""

    kind: ClassVar[str] = "tree"
    is_one_shot: ClassVar[bool] = False

    players: tuple[str, ...]
    nodes: Nodes
    views: tuple[list[Hashable], ...]
    options: tuple[list[tuple[Hashable, ...]], ...]
    """For each player and each of their information sets, the moves on offer."""
    lotteries: list[Lottery]
    outcomes: list[tuple[Fraction, ...]]
    reading: Reading = field(default_factory=Reading)
    minimise: bool = False

    def __repr__(self) -> str:
        return f"<tree game, {' + '.join(str(len(views)) for views in self.views)} information sets>"

    @property
    def total(self) -> Fraction:
        return sum(self.outcomes[0], Fraction(0))

    @cached_property
    def information_sets(self) -> tuple[InformationSets, ...]:
        return tuple(map(InformationSets, self.views, self.options))

    @cached_property
    def factored_odds(self) -> list[tuple[Fraction, tuple[Fraction, ...]]]:
        return [lottery.factored() for lottery in self.lotteries]

    @cached_property
    def perfect_information(self) -> bool:
        """Whether each information set has just one node."""
        movers = self.nodes.movers
        return len(movers) - movers.count(CHANCE) - movers.count(END) == sum(map(len, self.views))

    def extent(self, most: int) -> tuple[int, int]:
        """The count of plays, up to `most`, and the moves in the longest."""
        leaves: list[int] = []
        depths: list[int] = []
        for node in range(len(self.nodes)):
            children = self.nodes.children(node)
            leaves.append(min(sum(leaves[child] for child in children), most) or 1)
            depths.append(max((depths[child] + 1 for child in children), default=0))
        return leaves[-1], depths[-1]

    def moves_at(self, node: int) -> tuple[Hashable, ...]:
        mover, entry = self.nodes.movers[node], self.nodes.entries[node]
        if mover == END:
            return ()
        return self.lotteries[entry].moves if mover == CHANCE else self.options[mover][entry]

    def moves_to(self, target: int) -> list[Hashable]:
        """One way to reach the node."""
        moves = []
        for node in range(target + 1, len(self.nodes)):
            if target in (children := self.nodes.children(node)):
                moves.append(self.moves_at(node)[children.index(target)])
                target = node
        return moves[::-1]


def after_text(moves: Sequence[Hashable]) -> str:
    """Where a line of play leads, as messages say it."""
    if not moves:
        return "at the start"
    shown = [*moves[:6], f"... {len(moves) - 12:,} more ...", *moves[-6:]] if len(moves) > 16 else moves
    return "after " + " > ".join(printable(shortened(describe(move), 30)) for move in shown)


def once_per_game(derive: Callable[[TreeGame], Derived]) -> Callable[[TreeGame], Derived]:
    """Keep a costly form of a game for as long as the game lives."""
    known: WeakKeyDictionary[TreeGame, Derived] = WeakKeyDictionary()

    @wraps(derive)
    def remembered(game: TreeGame) -> Derived:
        if game not in known:
            known[game] = derive(game)
        return known[game]

    return remembered
