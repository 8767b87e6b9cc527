"""Reading Gambit's extensive-form files."""

from collections.abc import Hashable
from fractions import Fraction

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError
from saddlepoint.core.game import Reading
from saddlepoint.core.number_text import friendly_text
from saddlepoint.core.numbers import fraction
from saddlepoint.core.text import distinct
from saddlepoint.formats.gambit import Tokens
from saddlepoint.formats.rounded_probabilities import snapped
from saddlepoint.rules.graph import CHANCE, END, Lottery, Nodes, TreeGame

Payoffs = tuple[Fraction, ...]


def read_efg(text: str) -> TreeGame:
    return _Reader(text).read()


class _Reader:
    def __init__(self, text: str) -> None:
        self.tokens = Tokens(text)
        self.title, self.players = self.tokens.header("2")
        self.nodes = Nodes()
        self.labels: list[list[str]] = [[] for _ in self.players]
        self.options: tuple[list[tuple[Hashable, ...]], ...] = tuple([] for _ in self.players)
        self.lotteries: list[Lottery] = []
        self.sets: dict[tuple[int, int], tuple[int, object]] = {}
        self.nothing = (Fraction(0),) * len(self.players)
        self.described: dict[int, tuple[object, Payoffs]] = {0: ([(0, 1)] * len(self.players), self.nothing)}
        self.leaves: dict[Payoffs, int] = {}
        self.notes = ["Gambit's .efg format"]
        self._written: list[str] = []
        """The latest list of probabilities as it was typed, which shows how it was rounded."""

    def read(self) -> TreeGame:
        tokens, most = self.tokens, limits.NODES.value
        tokens.optional_string()
        stack: list[tuple[int, int, int, list[int], Payoffs]] = []
        for _ in range(most):
            mover, entry, width = self._node()
            paid, above = self._outcome(), stack[-1][-1] if stack else self.nothing
            if above is not self.nothing:
                paid = above if paid is self.nothing else tuple(map(Fraction.__add__, above, paid))
            if mover != END:
                stack.append((mover, entry, width, [], paid))
                continue
            if (node := self.leaves.get(paid)) is None:
                node = self.leaves[paid] = self.nodes.add(END, len(self.leaves))
            while stack:
                mover, entry, width, children, _ = stack[-1]
                children.append(node)
                if len(children) < width:
                    break
                node = self.nodes.add(mover, entry, children)
                stack.pop()
            else:
                return self._game()
        raise limits.NODES.passed("the tree", tokens.place())

    def _game(self) -> TreeGame:
        if self.tokens.next:
            raise self.tokens.expected("the end of the file, since the tree is complete")
        views: tuple[list[Hashable], ...] = tuple(list(distinct(labels)) for labels in self.labels)
        reading = Reading(self.title, tuple(self.notes))
        return TreeGame(
            self.players, self.nodes, views, self.options, self.lotteries, list(self.leaves), reading
        )

    def _node(self) -> tuple[int, int, int]:
        """The node's mover, the index of its information set or lottery, and its count of children."""
        tokens = self.tokens
        if (kind := tokens.next) not in ("c", "p", "t"):
            raise tokens.expected('a node, starting with "c", "p" or "t"')
        tokens.take()
        tokens.string("the node's name")
        mover = CHANCE
        if kind == "t":
            return END, 0, 0
        if kind == "p" and not 0 <= (mover := tokens.integer("a player's number") - 1) < len(self.players):
            raise self._error(f"there is no player {mover + 1}. Players count from 1 to {len(self.players)}.")
        number = tokens.integer("an information set's number")
        label = tokens.optional_string().strip()
        description = self._moves(mover) if tokens.accept("{") else None
        if (mover, number) not in self.sets:
            if description is None:
                raise self._error(f"information set {number} is new here, so its moves must be listed.")
            self.sets[mover, number] = (
                self._new_set(mover, label or f"set {number}", description),
                description,
            )
        entry, known = self.sets[mover, number]
        if description is not None and description != known:
            raise self._error(
                f"information set {number} was described differently before. Make the two agree."
            )
        return (
            mover,
            entry,
            len(self.lotteries[entry].moves if mover == CHANCE else self.options[mover][entry]),
        )

    def _moves(self, mover: int) -> list[tuple[str, Fraction | None]]:
        tokens, self._written = self.tokens, []
        moves: list[tuple[str, Fraction | None]] = []
        while not (moves and tokens.accept("}")):
            name = tokens.string("a move")
            self._written.append(tokens.next)
            moves.append((name, Fraction(*tokens.number("a probability")) if mover == CHANCE else None))
        return moves

    def _new_set(self, mover: int, label: str, description: list[tuple[str, Fraction | None]]) -> int:
        moves = distinct(name for name, _ in description)
        if mover != CHANCE:
            self.labels[mover].append(label)
            self.options[mover].append(moves)
            return len(self.options[mover]) - 1
        odds = [share or Fraction(0) for _, share in description]
        if min(odds) < 0:
            raise self._error("a probability is negative. Make each 0 or more.")
        if (total := sum(odds, Fraction(0))) != 1:
            if not (snapped_odds := snapped(self._written, odds)):
                raise self._error(
                    f"the probabilities add up to {friendly_text(total)}. Make them add up to 1."
                )
            if len(self.notes) == 1:
                place = self.tokens.place(self.tokens.last_start)
                self.notes.append(
                    f"rounded probabilities taken as fractions that add up to 1, first at {place}"
                )
            odds = snapped_odds
        self.lotteries.append(Lottery(moves, tuple(odds)))
        return len(self.lotteries) - 1

    def _outcome(self) -> Payoffs:
        tokens = self.tokens
        number = tokens.integer("an outcome's number, or 0 for none")
        tokens.optional_string()
        if tokens.accept("{"):
            ratios = tokens.payoffs(len(self.players))
            if number not in self.described or ratios != self.described[number][0]:
                payoffs = tuple(fraction(*ratio) for ratio in ratios)
                if self.described.setdefault(number, (ratios, payoffs))[1] != payoffs:
                    raise self._error(
                        f"outcome {number} has other payoffs already. Give this one a new number."
                    )
        elif number not in self.described:
            raise self._error(f"outcome {number} is new here, so its payoffs must be given.")
        return self.described[number][1]

    def _error(self, cause: str) -> InputError:
        return InputError(cause, self.tokens.place(self.tokens.last_start))
