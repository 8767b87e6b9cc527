"""Compiling rules into a tree game, in one depth-first pass without recursion."""

import contextlib
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, TypeAlias

from saddlepoint.core import limits
from saddlepoint.core.errors import LimitError, RulesError, SaddlepointError
from saddlepoint.core.game import Reading, player_names
from saddlepoint.rules.checks import (
    HASHABLE,
    VIEWS_CHECKED,
    Turns,
    check_view,
    different_moves,
    fault_in_rules,
    lacks_equality,
    not_a_state,
    not_a_tree,
    outcome_of,
    too_deep,
    unhashable_state,
    unhashable_view,
    wrong_player,
)
from saddlepoint.rules.graph import CHANCE, END, Nodes, TreeGame, after_text
from saddlepoint.rules.sampling import has_more_states
from saddlepoint.rules.states import Choice, End, State, Transition
from saddlepoint.runtime.progress import report

_OPEN = -1  # marks a state whose subtree is still being compiled
_CHECK_EVERY = 5000
_ESTIMATE_AT = 300_000  # moves

GivesUp: TypeAlias = Callable[[int, int], bool]
"""Whether to stop, given the moves so far in the tree and in its information sets."""


class TooLarge(Exception):
    """The tree was not unrolled. `refusal` is the limit that it passes, or None if the caller gave up."""

    def __init__(self, refusal: LimitError | None) -> None:
        self.refusal = refusal


class _Found(Exception):
    """The compiler has reached the information set that it was asked to find."""


def compile_rules(opening: State) -> TreeGame:
    try:
        return unroll(opening, None)
    except TooLarge as stop:
        raise stop.refusal or stop from None


def unroll(opening: State, gives_up: GivesUp | None) -> TreeGame:
    compiler = _Compiler(opening)
    compiler.gives_up = gives_up
    try:
        compiler.run()
    except (TooLarge, MemoryError):
        raise
    except SaddlepointError as error:
        raise error.within(
            after_text(compiler.path()) if compiler.stack or isinstance(error, RulesError) else ""
        ) from None
    except (Exception, SystemExit) as error:
        raise fault_in_rules(error, after_text(compiler.path())) from error
    if lacks_equality(opening):
        compiler.turns.warnings.add(
            f"States equal only themselves, so a change to a shared list would go unnoticed. {HASHABLE}"
        )
    views = tuple(list(known) for known in compiler.information_sets)
    return TreeGame(
        player_names(opening),
        compiler.nodes,
        views,
        compiler.options,
        compiler.turns.lotteries,
        compiler.outcomes,
        Reading(warnings=tuple(sorted(compiler.turns.warnings))),
    )


class _Compiler:
    """Equal states share a node for as long as no view has been met in two states.

    After that something is hidden, histories matter, and remembering states would only cost memory.
    """

    def __init__(self, opening: State, sought: tuple[int, Hashable] | None = None) -> None:
        self.opening, self.sought = opening, sought
        self.nodes = Nodes()
        self.information_sets: tuple[dict[Hashable, int], ...] = ({}, {})
        self.options: tuple[list[tuple[Hashable, ...]], ...] = ([], [])
        self.turns = Turns()
        self.gives_up: GivesUp | None = None
        self.outcomes: list[tuple[Fraction, ...]] = []
        self.states: dict[tuple[type, State], int] | None = {}
        self.stack: list[tuple[State, tuple[Hashable, ...], list[int], int, int]] = []
        self._most_nodes = limits.NODES.value
        self._was_small, self._sequences = True, 0
        self._leaves: dict[Hashable, int] = {}

    def path(self) -> list[Hashable]:
        return [moves[len(children)] for _, moves, children, _, _ in self.stack]

    def run(self) -> None:
        stack, leaves, add, edges = self.stack, self._leaves, self.nodes.add, self.nodes.edges
        deepest, next_check = limits.DEPTH.value, 0
        self._recall(self.opening, {})
        if isinstance(turn := self.opening.turn(), End):
            self._leaf(turn.payoff)
            return
        self._enter(self.opening, turn)
        while stack:
            parent, moves, children, mover, entry = stack[-1]
            after, states = parent.after, self.states
            for position in range(len(children), len(moves)):
                state = after(moves[position])
                if states is not None and (node := self._recall(state, states)) is not None:
                    children.append(node)
                elif isinstance(turn := state.turn(), End):
                    try:
                        children.append(leaves[turn.payoff])
                    except (KeyError, TypeError):
                        children.append(self._leaf(turn.payoff))
                else:
                    self._enter(state, turn)
                    if len(stack) > deepest:
                        raise self._too_deep()
                    break
            else:
                stack.pop()
                node = add(mover, entry, children)
                if stack:
                    stack[-1][2].append(node)
                if states is not None:
                    states[type(parent), parent] = node
                if len(edges) > next_check:
                    next_check = self._check_size()

    def _enter(self, state: State, turn: object) -> None:
        mover, entry, moves = self._choice(turn, state) if isinstance(turn, Choice) else self._chance(turn)
        self.stack.append((state, moves, [], mover, entry))
        if self.states is not None:
            self.states[type(state), state] = _OPEN

    def _check_size(self) -> int:
        size, states = len(self.nodes.edges), max(len(self.states or ()), sum(map(len, self.options)))
        if self._was_small and size > _ESTIMATE_AT and has_more_states(self.opening, self._most_nodes):
            raise TooLarge(limits.NODES.passed("the game"))
        if size > self._most_nodes or states > limits.STATES.value:
            raise TooLarge((limits.NODES if size > self._most_nodes else limits.STATES).passed("the game"))
        self._was_small = size <= _ESTIMATE_AT
        if self.gives_up and self.gives_up(size, self._sequences):
            raise TooLarge(None)
        report(f"reading the rules, {size:,} moves")
        return min(size + _CHECK_EVERY, self._most_nodes)

    def _recall(self, state: State, states: dict[tuple[type, State], int]) -> int | None:
        if not hasattr(state, "turn"):
            raise not_a_tree("a Transition") if isinstance(state, Transition) else not_a_state(state)
        try:
            node = states.get((type(state), state))
        except TypeError as error:
            raise unhashable_state(error) from None
        if node == _OPEN:
            raise _endless()
        return node

    def _too_deep(self) -> SaddlepointError:
        seen = set()
        for depth, (state, *_) in enumerate(self.stack):
            if state in seen:
                del self.stack[depth:]
                return _endless()
            seen.add(state)
        return too_deep()

    def _leaf(self, payoff: Any) -> int:
        outcome = outcome_of(payoff)
        key = tuple(payoff) if isinstance(payoff, list) else payoff
        if key not in self._leaves:
            self.outcomes.append(outcome)
            self._leaves[key] = self.nodes.add(END, len(self.outcomes) - 1)
        return self._leaves[key]

    def _choice(self, turn: Choice, state: object) -> tuple[int, int, tuple[Hashable, ...]]:
        player, moves = turn.player, turn.moves
        if player not in (0, 1):
            raise wrong_player(turn)
        player = int(player)
        try:
            entry = self.information_sets[player].get(turn.view)
        except TypeError as error:
            raise unhashable_view(error) from None
        if entry is None:
            if self.sought == (player, turn.view):
                raise _Found
            if len(self.options[player]) < VIEWS_CHECKED:
                check_view(turn, state)
            entry = self.information_sets[player][turn.view] = len(self.options[player])
            self.options[player].append(known := self.turns.moves(moves))
            self._sequences += len(known)
            return player, entry, known
        self.states = None
        known = self.options[player][entry]
        if moves is not known and self.turns.differ(moves, known):
            raise self._different_moves(turn, known)
        return player, entry, known

    def _different_moves(self, turn: Choice, known: tuple[Hashable, ...]) -> RulesError:
        earlier = _Compiler(self.opening, (turn.player, turn.view))
        with contextlib.suppress(_Found):
            earlier.run()
        return different_moves(turn, known, after_text(earlier.path()))

    def _chance(self, turn: object) -> tuple[int, int, tuple[Hashable, ...]]:
        entry = self.turns.lottery(turn)
        return CHANCE, entry, self.turns.lotteries[entry].moves


def _endless() -> RulesError:
    return not_a_tree("a state that recurs")
