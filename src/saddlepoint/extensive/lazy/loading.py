"""Deciding whether to unroll a game's rules."""

import random
import time
from collections.abc import Hashable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from saddlepoint.core import limits
from saddlepoint.core.errors import LimitError
from saddlepoint.core.game import player_names
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.rules.checks import Turns, outcome_of, state_key, too_deep, view_key
from saddlepoint.rules.sampling import has_more_states
from saddlepoint.rules.states import Chance, Choice, End, Simultaneous, State
from saddlepoint.rules.supervision import Supervisor
from saddlepoint.rules.walk import START, Line, default_move, line_text, located
from saddlepoint.runtime.anytime import seconds_left
from saddlepoint.runtime.progress import report

_ALWAYS_UNROLLED = 100_000  # moves
_SURVEY_AT = 1_000_000  # if nothing hidden has turned up before
_EARLY_SURVEY_AT = 30_000
_FAR = 100  # times a limit, which leaves room for the error of an estimate
_SAMPLED = 100  # states at each depth
_MOST_CHILDREN = 50  # of each of them
_HUGE = 10**18  # nodes, beyond which one state at each depth is estimate enough
_DEPTHS_TRIED = 8
_TRIAL_SHARE, _UNROLLING_SHARE = 0.2, 0.7  # of a time limit
_LEAST_SECONDS = 0.5


class Survey(NamedTuple):
    total: Fraction
    size: int
    hides: bool
    depth: int


def lazy_tree(opening: State) -> LazyTree:
    return LazyTree(player_names(opening), opening, *survey(opening)[:3])


class Unrolling:
    """A tree is read whole, unless it is costly, or time is short, or it or its program is past a limit."""

    def __init__(self, supervisor: Supervisor) -> None:
        self.supervisor, self._started, self._allowed = supervisor, time.monotonic(), seconds_left()

    @cached_property
    def _lazy(self) -> LazyTree:
        return lazy_tree(self.supervisor.plain_rules)

    def run(self) -> LazyTree | None:
        """None if the compiler has finished."""
        for refusal in self.supervisor.pauses():
            compiler = self.supervisor.compiler
            if compiler.is_stochastic or len(compiler.players) != 2:
                if refusal:
                    raise refusal
            elif (refusal := refusal or self._far_too_large()) or self._gives_up():
                return replace(self._lazy, too_large=refusal)
        return None

    def _far_too_large(self) -> LimitError | None:
        is_due = len(self.supervisor.compiler.nodes.edges) > _EARLY_SURVEY_AT and _never_merges(
            self.supervisor.opening
        )
        return (
            limits.NODES.passed("the game")
            if is_due and self._lazy.size > _FAR * limits.NODES.value
            else None
        )

    def _gives_up(self) -> bool:
        size = len((compiler := self.supervisor.compiler).nodes.edges) or 1
        if (spent := time.monotonic() - self._started) > max(_TRIAL_SHARE * self._allowed, _LEAST_SECONDS):
            # Shared states make the estimate too high, so it counts only where something is hidden.
            expected = spent * max(min(self._lazy.size, _HUGE) / size if self._lazy.hides else 2, 1)
            if expected > _UNROLLING_SHARE * self._allowed:
                return True
        if size <= _ALWAYS_UNROLLED:
            return False
        if compiler.sequences > limits.EXACT_SEQUENCES.value:
            return self._lazy.hides
        return (bool(compiler.secret) or size > _SURVEY_AT) and self._lazy.is_costly


def _never_merges(opening: State) -> bool:
    """If each state is a history, an estimate of the nodes is also one of the states."""
    return getattr(opening, "_is_history", False) is True


def provable(game: LazyTree) -> LazyTree:
    """Even bounds need a walk over all that the opponent can do against one strategy."""
    for player in () if game.may_fit else (0, 1):
        found = survey(rules := _Restricted(game.opening, player))
        limit = limits.NODES if game.hides or limits.NODES.value < limits.STATES.value else limits.STATES
        # With nothing hidden, lines of play may share states, so the number of nodes is not enough.
        depths = range(found.depth - 1, 0, -(found.depth // _DEPTHS_TRIED + 1))
        is_sure = game.hides or (_never_merges(game.opening) and found.size > _FAR * limit.value)
        if found.size > limit.value and (is_sure or has_more_states(rules, limit.value, depths)):
            raise limit.passed("the game, even with one player's moves fixed,")
    return game


def survey(opening: State) -> Survey:
    """Sample some states at each depth, where each stands for equally many others.

    See Vaisman and Kroese, "Stochastic enumeration method for counting trees", 2017.
    """
    report("estimating the game's size")
    source, turns, deepest = random.Random(0), Turns(opening), limits.DEPTH.value
    level: list[tuple[State, Line]] = [(opening, START)]
    states: dict[Hashable, Hashable] = {}
    width, size, total, hides, line = 1, 0, Fraction(0), False, START
    with located(lambda: line):
        while level:
            size, steps, count = size + width, [], 0
            for state, line in level:
                if isinstance(turn := state.turn(), End):
                    total = sum(outcome_of(turn.payoff, 2), Fraction(0))
                    continue
                if isinstance(turn, Choice):
                    moves = turns.moves(turn.moves)
                    key = state_key(state)
                    hides = hides or states.setdefault((turn.player, view_key(turn.view)), key) != key
                else:
                    moves = turns.lotteries[turns.lottery(turn)].moves
                if line[0] > deepest:
                    raise too_deep().within(line_text(line))
                count += len(moves)
                steps += [
                    (state, line, move) for move in source.sample(moves, min(len(moves), _MOST_CHILDREN))
                ]
            width, level = -(-width * count // len(level)), []
            for state, before, move in source.sample(steps, min(len(steps), _SAMPLED if size < _HUGE else 1)):
                line = before[0] + 1, move, before
                level.append((state.after(move), line))
    return Survey(total, size, hides, line[0])


@dataclass(frozen=True)
class _Restricted:
    """The rules with one player held to the default moves. A proof visits about that much."""

    state: State
    player: int

    def turn(self) -> Chance | Choice | Simultaneous | End:
        turn = self.state.turn()
        if isinstance(turn, Choice) and turn.player == self.player:
            moves = tuple(turn.moves)
            return Choice(turn.player, [moves[default_move(self.state, moves)]], turn.view)
        return turn

    def after(self, move: Any) -> "_Restricted":
        return _Restricted(self.state.after(move), self.player)
