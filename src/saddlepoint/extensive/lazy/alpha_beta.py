"""Alpha-beta search with a table of positions, for a game of perfect information that is too large to unroll.

See Knuth and Moore, "An analysis of alpha-beta pruning", 1975. The table holds bounds on each position's
value. The move that last raised the lower bound secures it, since bounds only ever tighten, and likewise
for the upper bound. So the table also holds both strategies.
"""

from collections.abc import Callable, Generator, Hashable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias

from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.core.errors import SaddlepointError
from saddlepoint.core.information_sets import InformationSet
from saddlepoint.core.numbers import rational
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import own_sign
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.extensive.lazy.proof import Policy, guarantee, solution_of
from saddlepoint.results.proof import require
from saddlepoint.rules.checks import state_key, view_key
from saddlepoint.rules.states import Choice, End, State
from saddlepoint.rules.walk import START, Line, Walk, default_move, located
from saddlepoint.runtime.anytime import keep
from saddlepoint.runtime.progress import report

Bound: TypeAlias = fmpq | None
"""None is no bound at all."""
Search: TypeAlias = Generator[tuple[State, Line, Bound, Bound], fmpq, fmpq]

_REPORT_EVERY = 2**12


class Hidden(SaddlepointError):
    """One view has been met in two states."""


@dataclass(slots=True)
class _Position:
    """The bounds are the mover's own. `move` secures the lower one."""

    state: State
    low: Bound = None
    high: Bound = None
    move: Hashable = None


def by_alpha_beta(game: LazyTree) -> Solution | None:
    """None if the game turns out to hide something."""
    search, steps = AlphaBeta(game), count(1)

    def tick() -> None:
        if not next(steps) % _REPORT_EVERY:
            size = sum(map(len, search.positions)) + len(search.averages)
            limits.STATES.check(size, "the part of the game that a search needs")
            report(f"alpha-beta search, {size:,} positions")

    def policy_of(player: int) -> Policy:
        highest = rational(max((outcome[player] for outcome in search.outcomes), default=game.total))
        offset = player * rational(game.total)

        def is_win(state: State, move: Hashable) -> bool:
            with suppress(Exception):  # a fault in a move that the search did not need is no obstacle
                if isinstance(turn := state.after(move).turn(), End):
                    return own_sign(player) * search.payoff(turn, START) + offset == highest
            return False

        def policy(infoset: InformationSet, state: State) -> list[int]:
            known = search.secured(player, infoset.view)
            best = known.move if known else infoset.moves[default_move(state, infoset.moves)]
            # The search stops at any move that is good enough, so it may not have met a win in one.
            if known and (known.high is None or known.high + offset >= highest):
                best = next((move for move in infoset.moves if is_win(state, move)), best)
            return [int(move == best) for move in infoset.moves]

        return policy

    def proved() -> Solution:
        first, second = (guarantee(game, player, policy_of(player)) for player in (0, 1))
        return solution_of(game, first, second, "alpha-beta search")

    keep(proved, may_be_slow=True)  # a proof for an unfinished search can take far longer than the search
    try:
        search.value(game.opening, START, None, None, tick)
    except Hidden:
        keep(None)
        return None
    return require(proved())


def _negated(bound: Bound) -> Bound:
    return None if bound is None else -bound


class AlphaBeta(Walk):
    def __init__(self, game: LazyTree) -> None:
        super().__init__(game.opening, game.total)
        self.positions: tuple[list[_Position], ...] = ([], [])
        self.averages: dict[Hashable, fmpq] = {}

    def secured(self, player: int, view: Hashable) -> _Position | None:
        """The position, if one of its moves is known to secure a bound."""
        entry, positions = self.entries[player].get(view_key(view), -1), self.positions[player]
        return positions[entry] if 0 <= entry < len(positions) and positions[entry].low is not None else None

    def value(self, state: State, line: Line, low: Bound, high: Bound, tick: Callable[[], None]) -> fmpq:
        """Each search yields the searches that it needs, so that a deep game needs no recursion.

        `tick` is called at each move. If it raises an exception, the table's bounds still hold.
        """
        stack = [self._search(state, line, low, high)]
        value: fmpq | None = None
        with located(lambda: line):
            while stack:
                try:
                    state, line, low, high = stack[-1].send(value)  # type: ignore[arg-type]
                except StopIteration as done:
                    stack.pop()
                    value = done.value
                    continue
                stack.append(self._search(state.after(line[1]), line, low, high))
                value = None
                tick()
        assert value is not None
        return value

    def _search(self, state: State, line: Line, low: Bound, high: Bound) -> Search:
        """The first player's value if it lies in the window, and else a bound on it from outside."""
        if isinstance(turn := state.turn(), End):
            return self.payoff(turn, line)
        if not isinstance(turn, Choice):
            if (key := state_key(state)) not in self.averages:
                total = fmpq(0)
                for move, share in self.odds(turn, line):
                    total += share * (yield state, (line[0] + 1, move, line), None, None)
                self.averages[key] = total
            return self.averages[key]
        entry, positions, sign = (
            self.entry(turn, state, line),
            self.positions[turn.player],
            1 - 2 * turn.player,
        )
        if entry == len(positions):
            positions.append(_Position(state))
        if state_key((known := positions[entry]).state) != state_key(state):
            raise Hidden("the game hides something.")
        if turn.player:
            low, high = _negated(high), _negated(low)
        if known.low is not None and (known.low == known.high or (high is not None and known.low >= high)):
            return sign * known.low
        if known.high is not None and low is not None and known.high <= low:
            return sign * known.high
        best, floor = None, low
        for move in self.options[turn.player][entry]:
            window = (_negated(high), _negated(floor)) if turn.player else (floor, high)
            value = sign * (yield state, (line[0] + 1, move, line), *window)
            best = value if best is None else max(best, value)
            if floor is None or value > floor:
                floor = value
                if known.low is None or value > known.low:
                    known.low, known.move = value, move
                if high is not None and value >= high:
                    return sign * value
        assert best is not None
        known.high = best if known.high is None else min(best, known.high)
        return sign * best
