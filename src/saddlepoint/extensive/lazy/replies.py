"""Replies during play in a tree that is not unrolled.

A proved strategy need only hold the opponent to its guarantee, so after a mistake it may play anything that
does. Mending all of it would cost more than solving the game, so each move is mended when it comes up. A
move gives way only to one that pays as much in every play, or that a search shows to be optimal, and so the
guarantee still holds. Effort is counted in moves and not in seconds, so that a seed repeats a match.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from flint import fmpq

from saddlepoint.core.errors import LimitError, SaddlepointError
from saddlepoint.core.information_sets import InformationSet
from saddlepoint.core.numbers import rational
from saddlepoint.core.strategy import own_sign, pure
from saddlepoint.extensive.lazy.alpha_beta import AlphaBeta
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.extensive.lazy.proof import ProvedStrategy
from saddlepoint.rules.checks import state_key, view_key
from saddlepoint.rules.graph import CHANCE, END
from saddlepoint.rules.states import Choice
from saddlepoint.rules.walk import Line, Place, default_move

_MOST_SEARCHED = 12_000  # moves, in a search or in finding an information set's histories
_MOST_FORESEEN = 4000  # moves, in one look ahead from all the moves on offer

Histories: TypeAlias = list[tuple[Place, fmpq]]
"""Positions, each with its probability if the opponent plays at random."""


class _Budget:
    def __init__(self, moves: int) -> None:
        self.left = moves

    def spend(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise LimitError("a reply must be quick.")


class _Prospect(NamedTuple):
    """What can follow a move."""

    ranges: list[tuple[fmpq, fmpq]]
    """The least and the most that the player gets in each history. It is empty if the plays are too many."""
    best: fmpq
    mean: fmpq
    length: int
    """How many moves were followed."""


class Replies:
    """Only the player's own views and moves are read from a line of play, so nothing hidden is used.

    Looking ahead goes where the proof did not. If the rules fail there, the move stays as it was proved.
    """

    def __init__(self, game: LazyTree, player: int, strategy: ProvedStrategy) -> None:
        self.game, self.player, self.strategy = game, player, strategy
        self.walk, self.search = game.positions(), AlphaBeta(game)
        self.plan: dict[int, list[int]] = {}
        """The weights at each information set that has been played or looked at."""
        self._onward: dict[Hashable, dict[Hashable, Histories]] = {}
        """For a view and a move, the histories of each view that can come next."""
        self._replies: dict[Hashable, dict[Hashable, int]] = {}
        self._solved: set[Hashable] = set()
        """The views at which the search has taken over from the plan."""

    def weights(self, infoset: InformationSet, line: Line) -> list[int]:
        steps, view = self._own_steps(line), view_key(infoset.view)
        # A move that the search chose is safe only if the search's moves follow it.
        is_bound = any(earlier in self._solved for earlier, _ in steps)
        if (view, is_bound) not in self._replies:
            self._replies[view, is_bound] = self._reply(infoset, self._histories(steps, view), is_bound)
        return [self._replies[view, is_bound].get(move, 0) for move in infoset.moves]

    def _own_steps(self, line: Line) -> list[tuple[Hashable, Hashable]]:
        moves, state, steps = [], self.game.opening, []
        while line[0]:
            _, move, line = line
            moves.append(move)
        for move in reversed(moves):
            if isinstance(turn := state.turn(), Choice) and turn.player == self.player:
                steps.append((view_key(turn.view), move))
            state = state.after(move)
        return steps

    def _histories(self, steps: Sequence[tuple[Hashable, Hashable]], view: Hashable) -> Histories:
        """All that the player cannot tell apart, or none if they are too many."""
        if () not in self._onward:
            self._onward[()] = self._next_turns([(self.walk.start, fmpq(1))])
        turns = self._onward[()]
        for step in steps:
            if step not in self._onward:
                starts = [
                    (self.walk.after(place, place[2].index(step[1])), odds)
                    for place, odds in turns.get(step[0], ())
                ]
                self._onward[step] = self._next_turns(starts)
            turns = self._onward[step]
        return turns.get(view, [])

    def _next_turns(self, waiting: Histories) -> dict[Hashable, Histories]:
        found = defaultdict[Hashable, dict[Hashable, tuple[Place, fmpq]]](dict)
        budget = _Budget(_MOST_SEARCHED)
        with suppress(SaddlepointError):
            while waiting:
                place, odds = waiting.pop()
                mover, entry = self.walk.turn(place)
                if mover == self.player:
                    states, key = found[view_key(self.walk.views[mover][entry])], state_key(place[0])
                    states[key] = place, odds + (states[key][1] if key in states else 0)
                elif mover != END:
                    waiting += self._children(place, odds, mover, entry, budget)
            return {view: list(states.values()) for view, states in found.items()}
        return {}

    def _children(
        self, place: Place, odds: fmpq, mover: int, entry: int, budget: _Budget, by_plan: bool = False
    ) -> Histories:
        if mover == CHANCE:
            shares = list(map(rational, self.walk.lotteries[entry].odds))
        else:
            weights = self._planned(place, entry) if by_plan and mover == self.player else [1] * len(place[2])
            total = sum(weights)
            shares = [fmpq(weight, total) for weight in weights]
        children = []
        for move, share in enumerate(shares):
            if share:
                budget.spend()
                children.append((self.walk.after(place, move), odds * share))
        return children

    def _planned(self, place: Place, entry: int) -> list[int]:
        if entry not in self.plan:
            state, _, moves = place
            infoset = InformationSet(self.walk.views[self.player][entry], "", moves)
            self.plan[entry] = self.strategy.weights_at(infoset) or pure(
                default_move(state, moves), len(moves)
            )
        return self.plan[entry]

    def _reply(self, infoset: InformationSet, histories: Histories, is_bound: bool) -> dict[Hashable, int]:
        if not histories:
            return self._unmended(infoset, is_bound)
        moves, entry = (place := histories[0][0])[2], self.walk.turn(place)[1]
        planned = self._planned(place, entry)
        if len(moves) == 1:
            return {moves[0]: 1}
        prospects, at_random = (
            [self._prospect(histories, move, by_plan) for move in range(len(moves))]
            for by_plan in (True, False)
        )

        def best(candidates: Sequence[int]) -> int:
            return max(candidates, key=lambda move: self._rank(prospects[move], at_random[move]))

        if self.strategy.is_open and len(histories) == 1 and (optimal := self._optimal_moves(place, infoset)):
            if not is_bound:
                self._solved.add(view_key(infoset.view))
            return {moves[best(optimal)]: 1}
        if is_bound and (known := self.search.secured(self.player, infoset.view)):
            assert known.low is not None
            goal = max(self.strategy.best_case, self.player * rational(self.game.total) + known.low)
            wins = [k for k, one in enumerate(prospects) if one and one.length == 1 and one.best >= goal]
            return {moves[best(wins)] if wins else known.move: 1}
        self.plan[entry] = mended = [0] * len(moves)
        for move, weight in enumerate(planned):
            if weight:
                safe = [k for k, other in enumerate(prospects) if self._is_safe(other, prospects[move])]
                mended[best([move, *safe])] += weight
        return dict(zip(moves, mended, strict=True))

    def _unmended(self, infoset: InformationSet, is_bound: bool) -> dict[Hashable, int]:
        if is_bound and (known := self.search.secured(self.player, infoset.view)):
            return {known.move: 1}
        if (entry := self.walk.entries[self.player].get(view_key(infoset.view), -1)) in self.plan:
            return dict(zip(self.walk.options[self.player][entry], self.plan[entry], strict=True))
        return dict(zip(infoset.moves, self.strategy.weights_at(infoset) or [1], strict=False))

    def _optimal_moves(self, place: Place, infoset: InformationSet) -> list[int]:
        """Those that the search has time to find."""
        (state, line, moves), budget, found = place, _Budget(_MOST_SEARCHED), []
        with suppress(SaddlepointError):
            value = self.search.value(state, line, None, None, budget.spend)
            known = self.search.secured(self.player, infoset.view)
            assert known
            found.append(moves.index(known.move))
            low, high = (value, None) if self.player else (None, value)
            for move in range(len(moves)):
                state, line, _ = self.walk.after(place, move)
                bound = self.search.value(state, line, low, high, budget.spend)
                found += [move] * (own_sign(self.player) * (bound - value) >= 0)
        return found

    def _prospect(self, histories: Histories, move: int, by_plan: bool) -> _Prospect | None:
        """The opponent plays at random, as does the player unless `by_plan`. None if no end is met."""
        budget = _Budget(allowed := _MOST_FORESEEN // len(histories[0][0][2]))
        ranges, plays = [], list[tuple[fmpq, fmpq]]()
        with suppress(SaddlepointError):
            for start, odds in histories:
                budget.spend()
                waiting, first = [(self.walk.after(start, move), odds)], len(plays)
                while waiting:
                    place, odds = waiting.pop()
                    mover, entry = self.walk.turn(place)
                    if mover == END:
                        plays.append((rational(self.walk.outcomes[entry][self.player]), odds))
                    else:
                        waiting += self._children(place, odds, mover, entry, budget, by_plan)
                ranges.append((min(plays[first:])[0], max(plays[first:])[0]))
        if not plays:
            return None
        mean = sum((payoff * odds for payoff, odds in plays), fmpq(0)) / sum(odds for _, odds in plays)
        return _Prospect(ranges * (len(ranges) == len(histories)), max(plays)[0], mean, allowed - budget.left)

    def _rank(self, planned: _Prospect | None, at_random: _Prospect | None) -> tuple[fmpq | int, ...]:
        """Of moves that are otherwise alike, a win is best taken soon, and anything else is best put off."""
        if not planned:
            return ()
        at_random = at_random or planned
        patience = -planned.length if planned.mean >= self.strategy.best_case else planned.length
        return max(planned.best, at_random.best), planned.mean, at_random.mean, patience

    def _is_safe(self, new: _Prospect | None, old: _Prospect | None) -> bool:
        if not (new and new.ranges):
            return False
        most = (
            [high for _, high in old.ranges]
            if old and old.ranges
            else [self.strategy.best_case] * len(new.ranges)
        )
        return all(low >= high for (low, _), high in zip(new.ranges, most, strict=True))
