"""The compiler, which walks a game's rules once, depth-first and without recursion, and makes its graph."""

from array import array
from collections.abc import Hashable
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from saddlepoint.core import limits
from saddlepoint.core.game import Reading
from saddlepoint.rules import checks
from saddlepoint.rules.checks import HASHABLE, Turns, lacks_equality
from saddlepoint.rules.graph import CHANCE, END, Graph, Moves, Nodes, Payment, after_text
from saddlepoint.rules.states import Choice, End, Simultaneous, State, Transition

_ENDINGS_KEPT = 100_000  # states, past which a tree's final states are not remembered, since they are many
_BOTH = -3  # the mover in the frame of a simultaneous turn


class Compiler(Turns):
    """Equal states share a node for as long as no view has been met in two states.

    After that something is hidden, histories matter, and remembering states would only cost memory.

    Attributes:
        is_plain: Whether the rules have had no simultaneous turn, no `Transition` and no state that recurs.
        is_streamed: Whether they are a tree that is read from a file as the walk goes. No state is shared
            then, and the file says where its own faults are.
        open_turn: The line to the first simultaneous turn that shows the whole state, if there was one.
    """

    def __init__(self, opening: State, is_streamed: bool = False, is_plain: bool = True) -> None:
        super().__init__(opening, keeps_impossible=is_plain)
        self.is_streamed, self.is_plain, self.is_done = is_streamed, is_plain, False
        self.secret = self.cycle = self.open_turn = ""
        self.nodes, self.kinds, self.simultaneous = Nodes(), array("i"), array("i")
        self.payments = [Payment(Fraction(0), Fraction(1))]
        self.finished = array("i")
        """For each state in the order of meeting, its node, or `~number` while it is on the stack."""
        self._numbers: dict[type, dict[Any, int]] | None = None if is_streamed else {}
        """Each state's `~number`, by class, since named tuples of different classes can be equal."""
        self._stack: list[list[Any]] = [[None, (), [], END, 0, -1, None, lambda _: opening, iter([None])]]
        """A frame for each state on the line of play: the state, its moves, its children so far, its mover,
        its entry, its number, the kinds of its moves' payments if any has one, its `after`, and the moves
        still to make. The first frame only leads to the opening. A child may be a `~number` until the end."""
        self._leaves: list[int] = []
        self._known_payments: dict[Hashable, int] = {(0, 1): 0}
        self._pairs: dict[tuple[int, int], Moves] = {}
        self._views_are_states = not is_streamed
        self._until = self._deepest = 0

    @property
    def depth(self) -> int:
        return len(self._stack) - 1

    @property
    def state(self) -> Any:
        return self._stack[-1][0]

    def line(self) -> list[Hashable]:
        """The moves to the state at hand, and the one that is being made there."""
        return [moves[len(children)] for _, moves, children, *_ in self._stack[1:] if moves[len(children) :]]

    def advance(self, edges: int, deepest: int) -> None:
        """Go on until the graph is done, or has so many more edges, or the line of play is too deep."""
        self._until, self._deepest = len(self.nodes.edges) + edges, deepest + 1
        try:
            self._walk()
        except (Exception, SystemExit) as error:
            if self.followed_impossible:  # the fault may lie in the part that must go
                return
            fault = error if self.is_streamed else checks.located(error, after_text(self.line()))
            raise fault from fault.__cause__

    def _walk(self) -> None:
        """The inner loop runs once for each edge, so it calls as little as it can."""
        stack, finished, edges, leaves = self._stack, self.finished, self.nodes.edges, self._leaves
        outcomes, payments, usual = self._known_outcomes, self._known_payments, type(self.opening)
        numbers, is_acyclic = self._table(self.opening), not self.cycle
        while len(edges) <= self._until:
            _, moves, children, _, _, _, kinds, after, waiting = frame = stack[-1]
            shares, fresh, code = self._numbers is not None, ~len(finished), 0
            for move in waiting:
                state, table = after(move), numbers
                if type(state) is not usual:
                    if type(state) is Transition:
                        if kinds is None:
                            kinds = frame[6] = [0] * len(moves)
                            if self.is_plain:
                                self.stop_being_plain()
                        try:
                            kinds[len(children)] = payments[state.reward, state.discount]
                        except (KeyError, TypeError):
                            kinds[len(children)] = self._new_payment(state)
                        state = state.state
                    table = numbers if type(state) is usual else self._table(state)
                if shares:
                    try:
                        code = table.setdefault(state, fresh)
                    except TypeError as error:
                        raise checks.unhashable_state(error) from None
                    if code != fresh:
                        if is_acyclic and (code := finished[~code]) < 0:
                            self._recur([frame[5] for frame in stack].index(~code), len(stack))
                            is_acyclic = False
                        children.append(code)
                        continue
                if not isinstance(turn := state.turn(), End):
                    self._enter(state, turn, ~code)
                    break
                try:
                    children.append(leaves[outcomes[turn.payoff]])
                except (KeyError, TypeError):
                    children.append(self._leaf(turn))
                if shares and ~code > _ENDINGS_KEPT and self.is_plain:
                    table.popitem()
                elif shares:
                    finished.append(children[-1])
                    fresh -= 1
            else:
                if len(stack) == 1:
                    self.is_done = True
                    return
                self._leave()

    def _table(self, state: object) -> dict[Any, int]:
        if not hasattr(state, "turn"):
            raise checks.not_a_state(state)
        return {} if self._numbers is None else self._numbers.setdefault(type(state), {})

    def _leaf(self, turn: End) -> int:
        if (entry := self.outcome(turn.payoff)) == len(self._leaves):
            self._leaves.append(self.nodes.add(END, entry, []))
        return self._leaves[entry]

    def _new_payment(self, transition: Transition) -> int:
        self.payments.append(checks.payment_of(transition))
        return self._known_payments.setdefault(
            (transition.reward, transition.discount), len(self.payments) - 1
        )

    def _enter(self, state: Any, turn: object, number: int) -> None:
        entry: Any
        if isinstance(turn, Choice):
            if type(mover := turn.player) is not int or not 0 <= mover < self.count:
                mover = self.player(mover)
            if (view := turn.view) is state and self._views_are_states:
                entry = self.new_set(mover, turn.moves, view)
            elif self.secret:
                entry = self.information_set(mover, turn.moves, view, state)
            else:
                entry = self._decision(mover, turn.moves, view, state)
            moves = self.options[mover][entry]
        elif isinstance(turn, Simultaneous):
            mover, (entry, moves) = _BOTH, self._simultaneous(turn, state)
        else:
            mover, entry = CHANCE, self.lottery(turn)
            moves = self.lotteries[entry].moves
        self._stack.append([state, moves, [], mover, entry, number, None, state.after, iter(moves)])
        if number >= 0:
            self.finished.append(~number)
        if len(self._stack) > self._deepest:
            self._until = -1

    def _decision(self, player: int, moves: Any, view: Any, state: Any) -> int:
        """A state is entered once. So while all views are states, each is new, and need not be looked up."""
        if view is state and self._views_are_states:
            return self.new_set(player, moves, view)
        self._index_views()
        count = len(self.views[player])
        if (entry := self.information_set(player, moves, view, state)) < count and not self.secret:
            self.hide(checks.secret_text(player, view))
        return entry

    def _index_views(self) -> None:
        if self._views_are_states:
            self._views_are_states = False
            self.entries = [
                {checks.view_key(view): k for k, view in enumerate(views)} for views in self.views
            ]

    def _simultaneous(self, turn: Simultaneous, state: Any) -> tuple[tuple[int, int], Moves]:
        """Both players' information sets, and the pairs of moves, with the second's changing fastest."""
        if not self._pairs:
            self.stop_being_plain()
            self.player(1)
        if turn.views is None and not self.open_turn:
            self.open_turn = after_text(self.line())
        views = checks.views_of(turn, state)
        first = self._decision(0, turn.first_moves, views[0], state)
        second = self._decision(1, turn.second_moves, views[1], state)
        rows, columns = self.options[0][first], self.options[1][second]
        if (key := (id(rows), id(columns))) not in self._pairs:  # `Turns` keeps each tuple once
            limits.TRANSITIONS.check(len(rows) * len(columns), "the turn")
            self._pairs[key] = tuple(product(rows, columns))
        return (first, second), self._pairs[key]

    def _leave(self) -> None:
        _, _, children, mover, entry, number, kinds, _, _ = self._stack.pop()
        nodes = self.nodes
        if kinds:
            self._pad_kinds()
            self.kinds.fromlist(kinds)
        if mover == _BOTH:
            width = len(self.options[1][entry[1]])
            rows = [nodes.add(1, entry[1], children[i : i + width]) for i in range(0, len(children), width)]
            self.simultaneous.append(node := nodes.add(0, entry[0], rows))
        else:
            node = nodes.add(mover, entry, children)
        self._stack[-1][2].append(node)
        if number >= 0:
            self.finished[number] = node

    def _pad_kinds(self) -> None:
        self.kinds.frombytes(bytes(self.kinds.itemsize * (len(self.nodes.edges) - len(self.kinds))))

    @property
    def is_stochastic(self) -> bool:
        """Whether the rules are, as far as they have been read."""
        return not (self.is_plain or self.secret)

    @property
    def followed_impossible(self) -> bool:
        """Whether it has followed an outcome with no probability, which only a plain tree lists."""
        return self.keeps_impossible and self.has_impossible and not self.is_plain

    def stop_being_plain(self) -> None:
        if self.is_plain:
            self.is_plain, self.keeps_impossible = False, self.has_impossible
            self._until = -1 if self.followed_impossible else self._until

    def hide(self, secret: str) -> None:
        self._index_views()
        self.secret, self._numbers = secret, None

    def _recur(self, first: int, again: int) -> None:
        """The state at this place in the stack comes back at the other."""
        moves = self.line()
        approach, back = after_text(moves[: first - 1]), after_text(moves[first - 1 : again - 1])
        self.cycle = f"the state {approach} comes back {back}"
        self.stop_being_plain()

    def look_for_cycle(self) -> None:
        """On the line of play at hand, which is the only way once states are no longer remembered."""
        places: dict[tuple[type, State], int] = {}
        for place, (state, *_) in enumerate(self._stack):
            if (first := places.setdefault(checks.state_key(state), place)) < place:
                return self._recur(first, place)
        return None

    def first_met(self, player: int, entry: int) -> str:
        """A copy of the stack is closed, so that the graph so far has a root."""
        stack, self._stack = self._stack, [[*frame[:2], list(frame[2]), *frame[3:]] for frame in self._stack]
        while self.depth:
            self._leave()
        self._stack, graph = stack, self.graph()
        node = next((n for n in range(len(self.nodes)) if graph.turn(n) == (player, entry)), graph.start)
        return after_text(graph.moves_to(node))

    def graph(self) -> Graph:
        if self.cycle:
            edges = np.asarray(self.nodes.edges)
            back = np.flatnonzero(edges < 0)
            edges[back] = np.asarray(self.finished)[~edges[back]]
        if not self.is_plain:
            self._pad_kinds()
        self._seat(len(players := self.players))
        return Graph(
            players,
            self.nodes,
            tuple(self.views),
            tuple(self.options),
            self.lotteries,
            self.outcomes,
            Reading(warnings=self._warnings()),
            simultaneous=self.simultaneous,
            payments=() if self.is_plain else self.payments,
            paid=self.kinds,
            states=len(self.finished),
            secret=self.secret,
            cycle=self.cycle,
        )

    def _warnings(self) -> tuple[str, ...]:
        if lacks_equality(self.opening) and self.is_plain and not self.is_streamed:
            self.warnings.add(
                f"States equal only themselves, so a change to a shared list would go unnoticed. {HASHABLE}"
            )
        if self.lacks_weight and self.is_stochastic:
            self.warnings.add(
                "Some Chance has weights that add up to less than 1, and they were scaled up to 1. "
                "If the rest is the chance that the game stops, add an outcome that leads to End."
            )
        return tuple(sorted(self.warnings))
