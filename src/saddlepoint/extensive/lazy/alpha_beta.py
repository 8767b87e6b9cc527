"""Alpha-beta search with a table of positions, for a game of perfect information that is too large to unroll.

See Knuth and Moore, "An analysis of alpha-beta pruning", 1975. The table holds bounds on each position's
value. The move that last raised the lower bound secures it, since bounds only ever tighten, and likewise
for the upper bound. So the table also holds both strategies.
"""

from collections.abc import Generator, Hashable
from dataclasses import dataclass
from typing import TypeAlias

from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.core.information_sets import InformationSet
from saddlepoint.core.solution import Solution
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


class _Hidden(Exception):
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
    search = _AlphaBeta(game)

    def policy_of(player: int) -> Policy:
        def policy(infoset: InformationSet, state: State) -> list[int]:
            entry, positions = (
                search.entries[player].get(view_key(infoset.view), -1),
                search.positions[player],
            )
            is_known = 0 <= entry < len(positions) and positions[entry].low is not None
            best = positions[entry].move if is_known else infoset.moves[default_move(state, infoset.moves)]
            return [int(move == best) for move in infoset.moves]

        return policy

    def proved() -> Solution:
        first, second = (guarantee(game, player, policy_of(player)) for player in (0, 1))
        return solution_of(game, first, second, "alpha-beta search")

    keep(proved, may_be_slow=True)  # a proof for an unfinished search can take far longer than the search
    if not search.run():
        keep(None)
        return None
    return require(proved())


def _negated(bound: Bound) -> Bound:
    return None if bound is None else -bound


class _AlphaBeta(Walk):
    def __init__(self, game: LazyTree) -> None:
        super().__init__(game.opening, game.total)
        self.positions: tuple[list[_Position], ...] = ([], [])
        self._averages: dict[Hashable, fmpq] = {}

    def run(self) -> bool:
        """Each search yields the searches that it needs, so that a deep game needs no recursion."""
        line, steps = START, 0
        stack, value = [self._search(self.opening, START, None, None)], None
        with located(lambda: line):
            while stack:
                try:
                    state, line, low, high = stack[-1].send(value)  # type: ignore[arg-type]
                except StopIteration as done:
                    stack.pop()
                    value = done.value
                    continue
                except _Hidden:
                    return False
                stack.append(self._search(state.after(line[1]), line, low, high))
                value = None
                if not (steps := steps + 1) % _REPORT_EVERY:
                    count = sum(map(len, self.positions)) + len(self._averages)
                    limits.STATES.check(count, "the part of the game that a search needs")
                    report(f"alpha-beta search, {count:,} positions")
        return True

    def _search(self, state: State, line: Line, low: Bound, high: Bound) -> Search:
        """The first player's value if it lies in the window, and else a bound on it from outside."""
        if isinstance(turn := state.turn(), End):
            return self.payoff(turn, line)
        if not isinstance(turn, Choice):
            if (key := state_key(state)) not in self._averages:
                total = fmpq(0)
                for move, share in self.odds(turn, line):
                    total += share * (yield state, (line[0] + 1, move, line), None, None)
                self._averages[key] = total
            return self._averages[key]
        entry, positions, sign = (
            self.entry(turn, state, line),
            self.positions[turn.player],
            1 - 2 * turn.player,
        )
        if entry == len(positions):
            positions.append(_Position(state))
        if state_key((known := positions[entry]).state) != state_key(state):
            raise _Hidden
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
