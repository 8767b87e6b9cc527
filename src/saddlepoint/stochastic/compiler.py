"""Compiling rules into a stochastic game, with one call of `turn` for each distinct state."""

import gc
from array import array
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import compress, product
from typing import Any

import numpy as np

from saddlepoint.core import limits
from saddlepoint.core.describe import describe_view
from saddlepoint.core.errors import LimitError, RulesError, SaddlepointError, failure_text
from saddlepoint.core.game import Reading, player_names
from saddlepoint.core.text import quoted
from saddlepoint.rules.checks import (
    HASHABLE,
    VIEWS_CHECKED,
    Turns,
    check_view,
    lacks_equality,
    not_a_state,
    outcome_of,
    terms_of,
    unhashable_state,
    unhashable_view,
    views_of,
    wrong_player,
)
from saddlepoint.rules.graph import CHANCE, END, Lottery, after_text
from saddlepoint.rules.states import Chance, Choice, End, Simultaneous, State, Transition
from saddlepoint.runtime.anytime import seconds_left
from saddlepoint.runtime.progress import report
from saddlepoint.stochastic.end_components import check_rewards
from saddlepoint.stochastic.game import BOTH, StochasticGame, Terms

_NEARLY_ONE = 1 - 1e-5
_CHECK_EVERY = 20_000  # edges
_ALWAYS_READ = (
    200_000  # edges, which take about a second, so that a small game gets bounds under any time limit
)


class NeedsTree(RulesError):
    """The rules hide something or are not zero-sum, which only a tree can."""


class Hidden(NeedsTree):
    """A player has one view in two states."""


def compile_states(opening: State) -> StochasticGame:
    if lacks_equality(opening):
        raise RulesError(f"the states equal only themselves, so none would be seen to recur. {HASHABLE}")
    compiler = _Compiler(opening)
    try:
        with _no_collection():
            compiler.run()
    except (LimitError, MemoryError):
        raise
    except SaddlepointError as error:
        raise error.within(after_text(compiler.path())) from None
    except (Exception, SystemExit) as error:
        raise RulesError(f"the rules raised {failure_text(error)}", after_text(compiler.path())) from error
    game = compiler.game()
    del compiler  # it holds every state
    check_rewards(game)
    return game


@contextmanager
def _no_collection() -> Iterator[None]:
    """The garbage collector would go over millions of states again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _Compiler:
    """States get a number when they are met, and their final one when their turn comes, depth-first."""

    def __init__(self, opening: State) -> None:
        self.turns = Turns()
        self.states: list[State] = [opening]
        self.numbers: dict[type, dict[State, int]] = {type(opening): {opening: 0}}
        """By class, since named tuples of different classes can be equal."""
        self.order, self.movers, self.entries = array("i"), array("b"), array("i")
        self.starts, self.targets, self.kinds = array("q", [0]), array("i"), array("i")
        self.views: tuple[list[Hashable], ...] = ([], [])
        self.options: tuple[list[tuple[Hashable, ...]], ...] = ([], [])
        self.terms = [Terms(Fraction(0), Fraction(1))]
        self.payoffs: list[Fraction] = []
        self.lotteries: list[Lottery] = []
        self._kinds: dict[Hashable, int] = {(0, 1): 0}
        self._endings: dict[Hashable, int] = {}
        self._pairs: dict[tuple[int, int], tuple[Hashable, ...]] = {}
        self._seen: tuple[set[Hashable], ...] = (set(), set())
        self._last_lottery: tuple[object, object, int] = (self, None, 0)
        self._moves: list[Sequence[Hashable]] = []

    def run(self) -> None:
        states, targets, kinds, known_kinds = self.states, self.targets, self.kinds, self._kinds
        usual, numbers = next(iter(self.numbers.items()))
        waiting, done, count, next_check = [0], bytearray(1), 1, 0
        while waiting:
            if done[number := waiting.pop()]:
                continue
            done[number] = 1
            self.order.append(number)
            after, fresh = states[number].after, []
            self._moves.append(moves := self._turn(states[number]))
            for move in moves:
                state, table, kind = after(move), numbers, 0
                try:
                    if type(state) is not usual:
                        if type(state) is Transition:
                            kind = known_kinds.get((state.reward, state.discount), -1)
                            kind, state = self._new_kind(state) if kind < 0 else kind, state.state
                        table = numbers if type(state) is usual else self._table(state)
                    target = table.setdefault(state, count)
                except TypeError as error:
                    if type(state) is Transition:
                        terms_of(state)
                    raise unhashable_state(error) from None
                if target == count:
                    states.append(state)
                    done.append(0)
                    count += 1
                if not done[target]:
                    fresh.append(target)
                targets.append(target)
                kinds.append(kind)
            self.starts.append(len(targets))
            waiting += reversed(fresh)
            if len(targets) > next_check:
                next_check = self._check_size()
                if waiting and len(targets) > _ALWAYS_READ and seconds_left() <= 0:
                    raise LimitError(
                        f"time ran out after {count:,} states were read, before any bound on the value "
                        "could be proved. Allow more time."
                    )
        self._check_size()
        self._check_views()

    def _check_size(self) -> int:
        fix = "Make sure that it has finitely many: a game with a discount needs no count of its moves."
        if len(self.states) > limits.STOCHASTIC_STATES.value:
            raise limits.STOCHASTIC_STATES.passed("the game", fix=fix)
        limits.TRANSITIONS.check(len(self.targets), "the game")
        report(f"reading the rules, {len(self.states):,} states")
        return len(self.targets) + _CHECK_EVERY

    def _table(self, state: object) -> dict[State, int]:
        if type(state) not in self.numbers and not (hasattr(state, "turn") and hasattr(state, "after")):
            raise not_a_state(state)
        return self.numbers.setdefault(type(state), {})

    def _new_kind(self, transition: Transition) -> int:
        self.terms.append(Terms(*terms_of(transition)))
        return self._kinds.setdefault((transition.reward, transition.discount), len(self.terms) - 1)

    def _turn(self, state: State) -> Sequence[Hashable]:
        turn, entry = state.turn(), 0
        if isinstance(turn, Choice):
            if turn.player not in (0, 1):
                raise wrong_player(turn)
            moves = self._decision(mover := int(turn.player), turn.moves, turn.view, state)
        elif isinstance(turn, Simultaneous):
            views = (state, state) if turn.views is None else views_of(turn)
            first = self._decision(0, turn.first_moves, views[0], state)
            second = self._decision(1, turn.second_moves, views[1], state)
            if (key := (id(first), id(second))) not in self._pairs:  # `Turns` keeps each tuple once
                limits.TRANSITIONS.check(len(first) * len(second), "the turn")
                self._pairs[key] = tuple(product(first, second))
            mover, moves = BOTH, self._pairs[key]
        elif isinstance(turn, End):
            mover, entry, moves = END, self._ending(turn.payoff), ()
        else:
            mover, entry = CHANCE, self._lottery(turn)
            moves = self.lotteries[entry].moves
        self.movers.append(mover)
        self.entries.append(entry)
        return moves

    def _lottery(self, turn: Chance) -> int:
        last, weights, entry = self._last_lottery
        if turn is not last or turn.weights != weights:
            entry = self.turns.lottery(turn)
            self._last_lottery = turn, dict(turn.weights), entry
        if entry == len(self.lotteries):
            self._check_total(list(turn.weights.values()))
            outcomes, odds = self.turns.lotteries[entry]
            self.lotteries.append(Lottery(tuple(compress(outcomes, odds)), tuple(filter(None, odds))))
        return entry

    def _check_total(self, weights: list[Any]) -> None:
        """In arrays of transitions, what a row lacks of 1 often means that the game stops."""
        are_probabilities = all(isinstance(weight, float | np.floating) for weight in weights)
        if are_probabilities and sum(weights) < _NEARLY_ONE:
            self.turns.warnings.add(
                "Some Chance has weights that add up to less than 1, and they were scaled up to 1. "
                "If the rest is the chance that the game stops, add an outcome that leads to End."
            )

    def _decision(self, player: int, moves: Any, view: Any, state: State) -> tuple[Hashable, ...]:
        if view is not state:
            try:
                if view in self._seen[player]:
                    raise _hidden(player, view)
            except TypeError as error:
                raise unhashable_view(error) from None
            if len(self._seen[player]) < VIEWS_CHECKED:
                check_view(Choice(player, moves, view), state)
            self._seen[player].add(view)
        self.views[player].append(view)
        self.options[player].append(known := self.turns.moves(moves))
        return known

    def _check_views(self) -> None:
        """A state that is its own view may also be the view at another state."""
        for player, seen in enumerate(self._seen):
            if 0 < len(seen) < len(views := self.views[player]):
                own = {(type(view), view) for view in views}
                if len(own) < len(views):
                    raise _hidden(player, next(view for view in seen if views.count(view) > 1))

    def _ending(self, payoff: Any) -> int:
        try:
            return self._endings[payoff]
        except (KeyError, TypeError):
            first, second = outcome_of(payoff)
        if first + second:
            raise NeedsTree("the payoffs do not add up to 0.")
        self.payoffs.append(first)
        key = tuple(payoff) if isinstance(payoff, list) else payoff
        return self._endings.setdefault(key, len(self.payoffs) - 1)

    def path(self) -> list[Hashable]:
        """The moves to the state at hand, and the one that was being made there."""
        moves, starts = [], np.array(self.starts)
        if len(self._moves) == len(self.starts):
            moves.append(self._moves[-1][len(self.targets) - self.starts[-1]])
        numbers, edges = np.unique(np.array(self.targets), return_index=True)
        number = self.order[-1]
        while number:
            edge = edges[np.searchsorted(numbers, number)]
            parent = int(np.searchsorted(starts, edge, side="right")) - 1
            moves.append(self._moves[parent][edge - starts[parent]])
            number = self.order[parent]
        return moves[::-1]

    def game(self) -> StochasticGame:
        final = np.argsort(np.array(self.order))
        return StochasticGame(
            player_names(self.states[0]),
            np.array(self.movers, np.int8),
            np.array(self.entries, np.int64),
            np.array(self.starts, np.int64),
            final[np.array(self.targets, np.int32)],
            np.array(self.kinds, np.int32),
            self.terms,
            self.views,
            self.options,
            self.lotteries,
            self.payoffs,
            Reading(warnings=tuple(sorted(self.turns.warnings))),
        )


def _hidden(player: int, view: Hashable) -> Hidden:
    return Hidden(f"player {player} sees {quoted(describe_view(view))} in two different states.")
