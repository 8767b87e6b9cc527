"""What every walk over the rules shares: lines of play for messages, and the checks of each turn."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.core.describe import describe
from saddlepoint.core.errors import LimitError, ProofError, SaddlepointError, ScopeError
from saddlepoint.core.game import not_constant_sum
from saddlepoint.core.number_text import short_text
from saddlepoint.core.text import quoted
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.forms.claims import StrategyMismatch
from saddlepoint.rules.checks import (
    VIEWS_CHECKED,
    Turns,
    check_view,
    different_moves,
    fault_in_rules,
    forgetting,
    outcome_of,
    too_deep,
    unhashable_view,
    wrong_player,
)
from saddlepoint.rules.graph import after_text
from saddlepoint.rules.states import Choice, End, State

Line: TypeAlias = tuple[int, Hashable, Any]
"""A line of play, as its length, its last move, and the line before that."""
START: Line = (0, None, None)


def moves_of(line: Line) -> list[Hashable]:
    moves = []
    while line[0]:
        moves.append(line[1])
        line = line[2]
    return moves[::-1]


def line_text(line: Line) -> str:
    return after_text(moves_of(line))


@contextmanager
def located(line: Callable[[], Line]) -> Iterator[None]:
    """Report a fault in the rules with the moves that lead to it."""
    try:
        yield
    except (LimitError, MemoryError, ProofError, ScopeError, StrategyMismatch):
        raise
    except SaddlepointError as error:
        raise error.within(line_text(line())) from None
    except (Exception, SystemExit) as error:
        raise fault_in_rules(error, line_text(line())) from error


def default_move(state: State, moves: tuple[Hashable, ...]) -> int:
    """A move that ends the game at once, since that adds least to the tree, or else the first."""
    for k in reversed(range(len(moves))):
        try:
            if isinstance(state.after(moves[k]).turn(), End):
                return k
        except (Exception, SystemExit):  # the walk then meets this fault, and says where it is
            return k
    return 0


class Walk:
    """The information sets that a walk has met, numbered for each player in that order."""

    def __init__(self, game: LazyTree) -> None:
        self.game, self.turns, self._deepest = game, Turns(), limits.DEPTH.value
        self.entries: tuple[dict[Hashable, int], ...] = ({}, {})
        self.options: tuple[list[tuple[Hashable, ...]], ...] = ([], [])
        self.lines: tuple[list[Line], ...] = ([], [])
        self._payoffs: dict[Hashable, fmpq] = {}
        self._odds: dict[int, list[tuple[Hashable, fmpq]]] = {}

    def entry(self, turn: Choice, state: State, line: Line) -> int:
        if (player := turn.player) not in (0, 1):
            raise wrong_player(turn)
        options = self.options[player]
        try:
            entry = self.entries[player].setdefault(turn.view, len(options))
        except TypeError as error:
            raise unhashable_view(error) from None
        if entry == len(options):
            if entry < VIEWS_CHECKED:
                check_view(turn, state)
            options.append(self.turns.moves(turn.moves))
            self.lines[player].append(line)
        elif turn.moves is not options[entry] and self.turns.differ(turn.moves, options[entry]):
            raise different_moves(turn, options[entry], line_text(self.lines[player][entry]))
        if line[0] > self._deepest:
            raise too_deep().within(line_text(line))
        return entry

    def odds(self, turn: object, line: Line) -> list[tuple[Hashable, fmpq]]:
        """The outcomes of a chance move that can happen."""
        if line[0] > self._deepest:
            raise too_deep().within(line_text(line))
        if (entry := self.turns.lottery(turn)) not in self._odds:
            moves, shares = self.turns.lotteries[entry]
            self._odds[entry] = [
                (move, fmpq(*share.as_integer_ratio()))
                for move, share in zip(moves, shares, strict=True)
                if share
            ]
        return self._odds[entry]

    def payoff(self, turn: End, line: Line) -> fmpq:
        """The first player's."""
        key = tuple(turn.payoff) if type(turn.payoff) is list else turn.payoff
        try:
            return self._payoffs[key]
        except (KeyError, TypeError):
            first, second = outcome_of(turn.payoff)
        if first + second != self.game.total:
            here = f"{short_text(first + second)} {line_text(line)}"
            raise not_constant_sum(here, f"{short_text(self.game.total)} in other plays")
        return self._payoffs.setdefault(key, fmpq(*first.as_integer_ratio()))

    def forgetting(self, turn: Choice, entry: int, line: Line) -> ScopeError:
        earlier = line_text(self.lines[turn.player][entry])
        view = quoted(describe(turn.view) or "start")
        return forgetting(self.game.players[turn.player], view, earlier, line_text(line))
