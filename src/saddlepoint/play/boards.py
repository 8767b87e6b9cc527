"""Boards: each form of game as positions at which one mover makes one move."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import compress
from typing import Any, TypeAlias

from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.core.describe import describe_view
from saddlepoint.core.game import Game
from saddlepoint.core.information_sets import InformationSets
from saddlepoint.core.numbers import reduced, whole_weights
from saddlepoint.extensive.analysis.reach import Policy
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.extensive.lazy.walking import START, Line, Walk, located
from saddlepoint.extensive.report.text import view_text
from saddlepoint.forms.protocols import Form
from saddlepoint.report.columns import label
from saddlepoint.rules.graph import CHANCE, END, TreeGame
from saddlepoint.rules.states import Choice, End, State
from saddlepoint.stochastic.game import BOTH, StochasticGame

_LONGEST_VIEW = 2000
_NEGLIGIBLE = 10**9  # an amount this many times smaller than the game's smallest cannot matter


class Board:
    """An entry is the index of an information set, a lottery or an outcome, according to its mover."""

    start: Any
    size = 0
    """The number of edges that it holds."""
    outcomes: Sequence[tuple[Fraction, ...]]
    is_general_sum = False

    def __init__(
        self,
        players: tuple[str, ...],
        views: Sequence[list[Hashable]],
        options: Sequence[list[tuple[Hashable, ...]]],
        lotteries: Sequence[tuple[tuple[Hashable, ...], tuple[Fraction, ...]]],
    ) -> None:
        self.players, self.views, self.options = players, views, options
        self.draws = [moves for moves, _ in lotteries]
        self.odds = [whole_weights(odds) for _, odds in lotteries]

    def turn(self, position: Any) -> tuple[int, int]:
        """The mover, which may be CHANCE or END, and its entry."""
        raise NotImplementedError

    def after(self, position: Any, move: int) -> Any:
        raise NotImplementedError

    def moves(self, mover: int, entry: int) -> tuple[Hashable, ...]:
        return self.draws[entry] if mover == CHANCE else self.options[mover][entry]

    def at(self, player: int, infoset: int) -> str:
        """The information set's text in a policy."""
        return InformationSets(self.views[player], self.options[player])[infoset].at

    def seen(self, player: int, infoset: int) -> str:
        return label(describe_view(self.views[player][infoset]), _LONGEST_VIEW)


class TreeBoard(Board):
    """A position is a node."""

    def __init__(self, tree: TreeGame) -> None:
        super().__init__(tree.players, tree.views, tree.options, tree.lotteries)
        self.game, self.nodes, self.outcomes = tree, tree.nodes, tree.outcomes
        self.start, self.size, total = tree.nodes.root, len(tree.nodes.edges), tree.total
        self.is_general_sum = any(sum(outcome[1:], outcome[0]) != total for outcome in tree.outcomes)

    def turn(self, position: int) -> tuple[int, int]:
        return self.nodes.movers[position], self.nodes.entries[position]

    def after(self, position: int, move: int) -> int:
        return self.nodes.edges[self.nodes.starts[position] + move]

    def seen(self, player: int, infoset: int) -> str:
        return view_text(self.game, player, infoset, _LONGEST_VIEW)


class LazyBoard(Board):
    """A position is a state with its line of play. The entries are numbered as play meets them."""

    outcomes: list[tuple[Fraction, ...]]

    def __init__(self, game: LazyTree) -> None:
        self.walk = Walk(game)
        super().__init__(game.players, ([], []), self.walk.options, ())
        self.game, self.start, self.outcomes = game, (game.opening, START), []

    def turn(self, position: tuple[State, Line]) -> tuple[int, int]:
        state, line = position
        with located(lambda: line):
            if isinstance(turn := state.turn(), End):
                payoff = self.walk.payoff(turn, line)
                self.outcomes.append((first := reduced(payoff), self.game.total - first))
                return END, len(self.outcomes) - 1
            if isinstance(turn, Choice):
                if (entry := self.walk.entry(turn, state, line)) == len(self.views[turn.player]):
                    self.views[turn.player].append(turn.view)
                return turn.player, entry
            moves, odds = zip(*self.walk.odds(turn, line), strict=True)
        self.draws.append(moves)
        self.odds.append(whole_weights(odds))
        return CHANCE, len(self.draws) - 1

    def after(self, position: tuple[State, Line], move: int) -> tuple[State, Line]:
        state, line = position
        made = self.moves(*self.turn(position))[move]
        with located(lambda: (line[0] + 1, made, line)):
            return state.after(made), (line[0] + 1, made, line)


class StochasticBoard(Board):
    """A position is a state. While the first player's simultaneous move is pending, it is `~edge` instead,
    with the first edge of that move's row."""

    def __init__(self, game: StochasticGame) -> None:
        super().__init__(game.players, game.views, game.options, game.lotteries)
        self.game, self.start, self.size = game, 0, len(game.targets)
        self.outcomes = [(payoff, -payoff) for payoff in game.payoffs]
        self.terms = [tuple(fmpq(*one.as_integer_ratio()) for one in terms) for terms in game.terms]
        self.longest = limits.PLAY_MOVES.value

    @cached_property
    def precision(self) -> int:
        """A power of 10. Once discounts have divided all later payoffs by this, they cannot matter."""
        amounts = [*self.game.payoffs, *(terms.reward for terms in self.game.terms)]
        sizes = [abs(amount) for amount in amounts if amount] or [Fraction(1)]
        precision, needed = _NEGLIGIBLE, _NEGLIGIBLE * max(sizes) / min(sizes)
        while precision < needed:
            precision *= 10
        return precision

    def turn(self, position: int) -> tuple[int, int]:
        game = self.game
        if position < 0:
            return 1, game.infoset_at[1].item(game.starts.searchsorted(~position, "right") - 1)
        if (mover := game.movers.item(position)) < 0:
            return mover, game.entries.item(position)
        player = 0 if mover == BOTH else mover
        return player, game.infoset_at[player].item(position)

    def step(self, position: int, move: int) -> tuple[int, int]:
        """The next position, and the index of the move's terms."""
        game = self.game
        if position >= 0 and game.movers.item(position) == BOTH:
            return ~(game.starts.item(position) + move * game.move_counts[1].item(position)), 0
        edge = move + (~position if position < 0 else game.starts.item(position))
        return game.targets.item(edge), game.kinds.item(edge)

    def after(self, position: int, move: int) -> int:
        return self.step(position, move)[0]


WholeBoard: TypeAlias = TreeBoard | StochasticBoard
"""A board whose information sets are all known."""


def board_of(game: Game, form: Form) -> WholeBoard:
    return StochasticBoard(game) if isinstance(game, StochasticGame) else TreeBoard(form.as_tree(game))


class Purse:
    """The first player's rewards so far in one play, and the discount of whatever comes next."""

    def __init__(self, board: StochasticBoard) -> None:
        self.board, self.total, self.discount, self.has_faded = board, fmpq(0), fmpq(1), False

    def take(self, kind: int) -> None:
        reward, discount = self.board.terms[kind]
        if reward:
            self.total += self.discount * reward
        if discount != 1:
            self.discount *= discount
            if self.discount.q > (fine := self.board.precision**2):
                self.discount = fmpq(self.discount.p * fine // self.discount.q, fine)
            self.has_faded = self.discount * self.board.precision < 1

    def payoff(self, ending: Fraction | int = 0) -> Fraction:
        total = self.total + self.discount * fmpq(*ending.as_integer_ratio())
        return reduced(total)


def reachable(board: WholeBoard, policies: Mapping[int, Policy], start: int | None = None) -> Iterator[int]:
    """Each position that play can reach, before a policy is asked there. Other players may make any move."""
    waiting = [board.start if start is None else start]
    met, policies = set(waiting), {CHANCE: board.odds, **policies}
    while waiting:
        yield (position := waiting.pop())
        mover, entry = board.turn(position)
        if mover != END:
            moves = range(len(board.moves(mover, entry)))
            for move in compress(moves, policies[mover][entry]) if mover in policies else moves:
                if (child := board.after(position, move)) not in met:
                    met.add(child)
                    waiting.append(child)
