"""Following the rules of a two-player tree that is too large to unroll, with the compiler's checks."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, TypeAlias

from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.core.describe import describe
from saddlepoint.core.errors import ScopeError
from saddlepoint.core.game import not_constant_sum
from saddlepoint.core.number_text import short_text
from saddlepoint.core.numbers import rational
from saddlepoint.core.text import quoted
from saddlepoint.rules import checks
from saddlepoint.rules.checks import Turns
from saddlepoint.rules.graph import CHANCE, END, after_text
from saddlepoint.rules.states import Choice, End, State, Transition

Line: TypeAlias = tuple[int, Hashable, Any]
"""A line of play, as its length, its last move, and the line before that."""
START: Line = (0, None, None)
Place: TypeAlias = list[Any]
"""A position: its state, its line, and its moves once its turn has been asked for."""


def line_text(line: Line) -> str:
    moves = []
    while line[0]:
        moves.append(line[1])
        line = line[2]
    return after_text(moves[::-1])


def _fault(error: BaseException, line: Line) -> BaseException:
    return checks.located(error, line_text(line))


@contextmanager
def located(line: Callable[[], Line]) -> Iterator[None]:
    """Report a fault in the rules with the moves that lead to it."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise (fault := _fault(error, line())) from fault.__cause__


def default_move(state: State, moves: tuple[Hashable, ...]) -> int:
    """A move that ends the game at once, since that adds least to the tree, or else the first."""
    for k in reversed(range(len(moves))):
        try:
            if isinstance(state.after(moves[k]).turn(), End):
                return k
        except (Exception, SystemExit):  # the walk then meets this fault, and says where it is
            return k
    return 0


class Walk(Turns):
    """The rules as `Positions`. Solvers that follow the states use `entry`, `odds` and `payoff`."""

    graph = None

    def __init__(self, opening: State, total: Fraction) -> None:
        super().__init__(opening)
        self.total, self.count, self._deepest = total, 2, limits.DEPTH.value
        self._seat(2)
        self.start: Place = [opening, START, ()]
        self.latest = self.start
        """The position whose turn was last asked for."""
        self._lines: tuple[list[Line], ...] = ([], [])
        self._payoffs: list[fmpq] = []
        self._odds: list[list[tuple[Hashable, fmpq]]] = []
        self._numbers: dict[Hashable, int] = {}

    def entry(self, turn: Choice, state: State, line: Line) -> int:
        player = turn.player if turn.player in (0, 1) else self.player(turn.player)
        entry = self.information_set(player, turn.moves, turn.view, state)
        if entry == len(self._lines[player]):
            self._lines[player].append(line)
        if line[0] > self._deepest:
            raise checks.too_deep().within(line_text(line))
        return entry

    def first_met(self, player: int, entry: int) -> str:
        return line_text(self._lines[player][entry])

    def _lottery_at(self, turn: object, line: Line) -> int:
        if line[0] > self._deepest:
            raise checks.too_deep().within(line_text(line))
        if (entry := self.lottery(turn)) == len(self._odds):
            moves, shares = self.lotteries[entry]
            self._odds.append(list(zip(moves, map(rational, shares), strict=True)))
        return entry

    def odds(self, turn: object, line: Line) -> list[tuple[Hashable, fmpq]]:
        """The outcomes of a chance move that can happen."""
        return self._odds[self._lottery_at(turn, line)]

    def _outcome_at(self, turn: End, line: Line) -> int:
        if (entry := self.outcome(turn.payoff)) == len(self._payoffs):
            if (total := sum(self.outcomes[entry], Fraction(0))) != self.total:
                here = f"{short_text(total)} {line_text(line)}"
                raise not_constant_sum(here, f"{short_text(self.total)} in other plays")
            self._payoffs.append(rational(self.outcomes[entry][0]))
        return entry

    def payoff(self, turn: End, line: Line) -> fmpq:
        """The first player's."""
        try:
            return self._payoffs[self._known_outcomes[turn.payoff]]
        except (LookupError, TypeError):
            return self._payoffs[self._outcome_at(turn, line)]

    def forgets(self, player: int, entry: int, line: Line) -> ScopeError:
        view = quoted(describe(self.views[player][entry]) or "start")
        return checks.forgetting(self.players[player], view, self.first_met(player, entry), line_text(line))

    def turn(self, position: Place) -> tuple[int, int]:
        state, line, _ = self.latest = position
        try:
            if isinstance(turn := state.turn(), End):
                return END, self._outcome_at(turn, line)
            if isinstance(turn, Choice):
                entry = self.entry(turn, state, line)
                position[2] = self.options[mover := int(turn.player)][entry]
                return mover, entry
            position[2] = self.lotteries[entry := self._lottery_at(turn, line)].moves
            return CHANCE, entry
        except (Exception, SystemExit) as error:
            raise (fault := _fault(error, line)) from fault.__cause__

    def after(self, position: Place, move: int) -> Place:
        state, line, moves = position
        line = line[0] + 1, moves[move], line
        try:
            return [state.after(line[1]), line, ()]
        except (Exception, SystemExit) as error:
            raise (fault := _fault(error, line)) from fault.__cause__

    def identity(self, position: Place) -> int:
        try:
            return self._numbers.setdefault(checks.state_key(position[0]), len(self._numbers))
        except TypeError as error:
            is_transition = isinstance(position[0], Transition)
            fault = checks.too_late("a Transition") if is_transition else checks.unhashable_state(error)
            raise fault.within(line_text(position[1])) from None

    def forgetting(self, position: Place) -> ScopeError:
        return self.forgets(*self.turn(position), position[1])
