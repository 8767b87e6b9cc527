"""Walks over the rules that find out whether states recur and whether anything is hidden."""

import contextlib
import random
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from saddlepoint.core import limits
from saddlepoint.core.describe import describe_view
from saddlepoint.core.text import quoted
from saddlepoint.extensive.lazy.walking import START, Line, line_text, located, moves_of
from saddlepoint.rules.checks import (
    Turns,
    not_a_state,
    too_deep,
    unhashable_state,
    unhashable_view,
    views_of,
)
from saddlepoint.rules.graph import after_text
from saddlepoint.rules.states import Choice, End, Simultaneous, State, Transition
from saddlepoint.runtime.progress import report

_OPEN = -1  # marks a state on the line of play at hand
_PLAYOUTS, _PLAYOUT_MOVES = 100, 40
_GROWTH_CHECK = 1000  # moves
_GROWTH = 500  # characters in a state's repr


class Cycle(NamedTuple):
    approach: Sequence[Hashable]
    moves: Sequence[Hashable]

    def __str__(self) -> str:
        return f"the state {after_text(self.approach)} comes back {after_text(self.moves)}"


class Shape(NamedTuple):
    """A walk stops at the first secret or cycle. With neither, `nodes` is 0 if it gave up."""

    secret: str = ""
    """A view that two states share, in words."""
    cycle: Cycle | None = None
    nodes: int = 0
    """Of the tree that has every line of play."""
    merges: bool = False
    """Whether two lines of play lead to one decision."""


@dataclass(slots=True)
class _Visit:
    key: Any
    line: Line
    steps: list[tuple[Hashable, State]]
    """Those still to take, last first."""
    decides: bool
    nodes: int = 1


class _Reader:
    def __init__(self) -> None:
        self.turns, self.secret, self.decisions = Turns(), "", 0
        self._states: dict[Hashable, State] = {}

    def moves(self, state: Any) -> Sequence[Hashable]:
        """What `after` can get here."""
        turn = state.turn()
        if isinstance(turn, Choice):
            self._see(turn.player, turn.view, state)
            return self.turns.moves(turn.moves)
        if isinstance(turn, Simultaneous):
            for player, view in enumerate((state, state) if turn.views is None else views_of(turn)):
                self._see(player, view, state)
            first, second = self.turns.moves(turn.first_moves), self.turns.moves(turn.second_moves)
            limits.TRANSITIONS.check(len(first) * len(second), "the turn")
            return list(product(first, second))
        if isinstance(turn, End):
            return ()
        moves, odds = self.turns.lotteries[self.turns.lottery(turn)]
        return [move for move, share in zip(moves, odds, strict=True) if share]

    def _see(self, player: int, view: Hashable, state: State) -> None:
        self.decisions += 1
        try:
            if self._states.setdefault((player, view), state) != state:
                self.secret = f"player {player} sees {quoted(describe_view(view))} in two different states"
        except TypeError as error:
            raise unhashable_view(error) from None


def _following(state: State, move: Hashable) -> Any:
    given = state.after(move)
    given = given.state if isinstance(given, Transition) else given
    if not hasattr(given, "turn"):
        raise not_a_state(given)
    try:
        hash(given)
    except TypeError as error:
        raise unhashable_state(error) from None
    return given


def _has_grown(state: State, opening: State) -> bool:
    """States that record their whole past never recur, and a long line of them would fill the memory."""
    try:
        return len(repr(state)) > len(repr(opening)) + _GROWTH
    except (RecursionError, ValueError):
        return True


def explore(opening: State, most: int) -> Shape:
    """Visit each distinct state depth-first, up to `most` of them."""
    reader, stack, merges, line = _Reader(), list[_Visit](), False, START
    sizes: dict[Any, int] = {}
    deciding: set[Hashable] = set()
    state: Any = opening
    key: Any
    with located(lambda: line):
        while True:
            if (key := (type(state), state)) in sizes:
                stack[-1].nodes += sizes[key]
                stack[-1].decides |= key in deciding
                merges = merges or key in deciding
            else:
                if len(sizes) % _GROWTH_CHECK == 0:
                    report(f"reading the rules, {len(sizes):,} states")
                    if line[0] > limits.DEPTH.value and _has_grown(state, opening):
                        return Shape()
                if len(sizes) >= most:
                    return Shape()
                sizes[key], decisions, moves = _OPEN, reader.decisions, reader.moves(state)
                if reader.secret:
                    return Shape(reader.secret)
                stack.append(visit := _Visit(key, line, [], reader.decisions > decisions))
                for move in moves:
                    line = visit.line[0] + 1, move, visit.line
                    child = _following(state, move)
                    if sizes.get(back := (type(child), child)) == _OPEN:
                        start, played = [one.key for one in stack].index(back), moves_of(line)
                        return Shape(cycle=Cycle(played[:start], played[start:]))
                    visit.steps.append((move, child))
                visit.steps.reverse()
            while not stack[-1].steps:
                visit = stack.pop()
                if not stack:
                    return Shape(nodes=visit.nodes, merges=merges)
                sizes[visit.key] = visit.nodes
                stack[-1].nodes += visit.nodes
                if visit.decides:
                    deciding.add(visit.key)
                    stack[-1].decides = True
            move, state = stack[-1].steps.pop()
            line = stack[-1].line[0] + 1, move, stack[-1].line


def sampled_secret(opening: State) -> str:
    """A depth-first walk can take very long to reach a second deal of the cards, and random plays do not."""
    reader, source = _Reader(), random.Random(0)
    with contextlib.suppress(Exception, SystemExit):  # a compiler reports the fault, with the moves to it
        for _ in range(_PLAYOUTS):
            state, seen = opening, set[State]()
            while len(seen) < _PLAYOUT_MOVES and state not in seen and (moves := reader.moves(state)):
                if reader.secret:
                    return reader.secret
                seen.add(state)
                state = _following(state, source.choice(moves))
    return reader.secret


def refuse_endless_growth(opening: State) -> None:
    """Follow the first move that leads to a new decision or lottery, for as long as the states grow."""
    reader, state, line, seen = _Reader(), opening, START, set[State]()
    with contextlib.suppress(Exception, SystemExit):  # as above, and StopIteration at the line's end
        while line[0] <= limits.DEPTH.value:
            if line[0] == _GROWTH_CHECK and not _has_grown(state, opening):
                return
            seen.add(state)
            steps = ((move, _following(state, move)) for move in reader.moves(state))
            move, state = next(one for one in steps if not (one[1] in seen or isinstance(one[1].turn(), End)))
            line = line[0] + 1, move, line
    if line[0] > limits.DEPTH.value and _has_grown(state, opening):
        raise too_deep("Make every line reach End, or keep the past out of the state.").within(
            line_text(line)
        )


def refuse_endless_counting(opening: State) -> None:
    """Play at random, avoiding the end, until a state comes back. None does if the states count the moves."""
    reader, source, state, seen = _Reader(), random.Random(0), opening, set[object]()
    most = limits.STOCHASTIC_DEPTH.value
    with contextlib.suppress(Exception, SystemExit):  # as above
        while len(seen) <= most and (key := (type(state), state)) not in seen:
            seen.add(key)
            if len(seen) % _GROWTH_CHECK == 0 and _has_grown(state, opening):
                return
            moves = reader.moves(state)
            start = source.randrange(len(moves))
            steps = (_following(state, moves[start - k]) for k in range(len(moves)))
            state = next(one for one in steps if not isinstance(one.turn(), End))
    if len(seen) > most:
        fix = "A game with a discount needs no count of its moves."
        raise limits.STOCHASTIC_DEPTH.passed("a line of play on which no state comes back", fix=fix)
