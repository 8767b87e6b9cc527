"""Best responses that follow the rules themselves, and visit only what the given strategy can reach.

The strategy is asked once for each of its player's views, so it cannot use what that player does not know.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.core.information_sets import InformationSet
from saddlepoint.core.numbers import reduced
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Strategy
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.extensive.lazy.walking import START, Line, Walk, located
from saddlepoint.extensive.partial import Namer, StoredMixes
from saddlepoint.extensive.proof import verify_tree
from saddlepoint.forms.claims import (
    Claim,
    Verdict,
    bounds_verdict,
)
from saddlepoint.forms.proof import check_shape
from saddlepoint.rules.states import Choice, End, State, Transition
from saddlepoint.runtime.progress import report

Policy: TypeAlias = Callable[[InformationSet, State], Sequence[int]]
"""The moves' weights at an information set, given the first of its states that is met."""
LastMove: TypeAlias = tuple[int, int]
"""An information set of the responder's and a move in it."""

_NO_MOVE: LastMove = (-1, 0)
_ZERO, _ONE = fmpq(0), fmpq(1)
_REPORT_EVERY = 2**12


@dataclass(frozen=True)
class Guarantee:
    """A strategy wherever it can lead, and the first player's payoff against a best response to it."""

    strategy: Strategy
    payoff: Fraction
    responses: list[tuple[Hashable, dict[Hashable, fmpq]]]
    """With hidden information, each view of the responder's, parents first, with each move's value."""


def guarantee(game: LazyTree, player: int, policy: Policy) -> Guarantee:
    if not game.hides and (found := _Response(game, player, policy).by_positions()):
        return found
    return _Response(game, player, policy).by_histories()


def solution_of(game: LazyTree, first: Guarantee, second: Guarantee, method: str) -> Solution:
    return Solution(game, (first.strategy, second.strategy), (first.payoff, second.payoff), method)


def verify_lazy(game: LazyTree, claim: Claim) -> Verdict:
    if not claim.is_partial and game.may_fit:
        return verify_tree(game.whole(), claim)
    first, second = (
        guarantee(game, player, StoredMixes(game.players[player], mixes).weights)
        for player, mixes in enumerate(claim.mixes)
    )
    return bounds_verdict(solution_of(game, first, second, "the stored solution"), claim)


class _Response(Walk):
    def __init__(self, game: LazyTree, player: int, policy: Policy) -> None:
        super().__init__(game)
        self.player, self.policy, self.prefer = player, policy, max if player else min
        self.sets: list[InformationSet] = []
        self.weights: list[Sequence[int]] = []
        self.played: list[list[tuple[Hashable, fmpq]]] = []
        self._name, self._visits, self._most = Namer(), 0, limits.NODES.value

    def _count_visits(self) -> None:
        self._visits += _REPORT_EVERY
        if self._visits > self._most:
            raise limits.NODES.passed("the part of the tree that the proof needs")
        report(f"proving the answer, {self._visits:,} positions")

    def _played(self, turn: Choice, state: State, line: Line) -> list[tuple[Hashable, fmpq]]:
        """The moves that the strategy makes here, with their probabilities."""
        if (entry := self.entry(turn, state, line)) == len(self.played):
            at = self._name(turn.view)
            self.sets.append(infoset := InformationSet(turn.view, at, self.options[self.player][entry]))
            self.weights.append(weights := self.policy(infoset, state))
            check_shape(Strategy([infoset], [weights]), "the solver")
            total, moves = sum(weights), zip(infoset.moves, weights, strict=True)
            self.played.append([(move, fmpq(weight, total)) for move, weight in moves if weight])
        return self.played[entry]

    def _guarantee(self, value: fmpq, responses: list[Any]) -> Guarantee:
        return Guarantee(Strategy(self.sets, self.weights), reduced(value), responses)

    def by_histories(self) -> Guarantee:
        """Credit every play to the responder's last move. `values[k]` has those of information set k."""
        responder, line, steps = 1 - self.player, START, 0
        options, values, before = self.options[responder], {-1: [_ZERO]}, list[LastMove]()
        waiting = [(self.game.opening, START, _ONE, _NO_MOVE)]
        with located(lambda: line):
            while waiting:
                state, line, reach, last = waiting.pop()
                if not (steps := steps + 1) % _REPORT_EVERY:
                    self._count_visits()
                turn = state.turn() if line is START else (state := state.after(line[1])).turn()
                if isinstance(turn, End):
                    values[last[0]][last[1]] += reach * self.payoff(turn, line)
                elif isinstance(turn, Choice) and turn.player == responder:
                    if (entry := self.entry(turn, state, line)) == len(before):
                        before.append(last)
                        values[entry] = [_ZERO] * len(options[entry])
                    elif before[entry] != last:
                        raise self.forgetting(turn, entry, line)
                    for k, move in enumerate(options[entry]):
                        waiting.append((state, (line[0] + 1, move, line), reach, (entry, k)))
                else:
                    odds = (
                        self._played(turn, state, line) if isinstance(turn, Choice) else self.odds(turn, line)
                    )
                    for move, share in odds:
                        onward = reach * share if len(odds) > 1 else reach
                        waiting.append((state, (line[0] + 1, move, line), onward, last))
        for entry in reversed(range(len(before))):  # a set is first met after the one that leads to it
            values[before[entry][0]][before[entry][1]] += self.prefer(values[entry])
        responses = [
            (view, dict(zip(options[entry], values[entry], strict=True)))
            for view, entry in self.entries[responder].items()
        ]
        return self._guarantee(values[-1][0], responses)

    def by_positions(self) -> Guarantee | None:
        """With nothing hidden, the responder chooses afresh in each state, and equal states have one value.

        The result is None once a view has been met in two states, which shows that something is hidden.
        """
        values: dict[State, fmpq] = {}
        seen, steps = dict[Hashable, State](), 0
        line, stack = START, list[tuple[State, Line, Any]]([(self.game.opening, START, None)])
        with located(lambda: line):
            while stack:
                state, line, children = stack.pop()
                if not (steps := steps + 1) % _REPORT_EVERY:
                    self._count_visits()
                if children is not None:  # they have their values now
                    terms = [(share, values[child]) for child, share in children]
                    is_choice = terms[0][0] is None
                    values[state] = (
                        self.prefer(value for _, value in terms)
                        if is_choice
                        else sum((share * value for share, value in terms), _ZERO)
                    )
                elif not isinstance(state, Transition) and state in values:  # which is not hashable
                    continue
                elif isinstance(turn := state.turn(), End):
                    values[state] = self.payoff(turn, line)
                else:
                    odds = self._onward(turn, state, line)
                    if isinstance(turn, Choice) and seen.setdefault((turn.player, turn.view), state) != state:
                        return None
                    stack.append((state, line, children := [(state.after(move), p) for move, p in odds]))
                    for (move, _), (child, _) in zip(odds, children, strict=True):
                        stack.append((child, (line[0] + 1, move, line), None))
        return self._guarantee(values[self.game.opening], [])

    def _onward(self, turn: object, state: State, line: Line) -> Sequence[tuple[Hashable, fmpq | None]]:
        """The moves to follow, with their probabilities unless they are the responder's."""
        if not isinstance(turn, Choice):
            return self.odds(turn, line)
        if turn.player == self.player:
            return self._played(turn, state, line)
        entry = self.entry(turn, state, line)
        return [(move, None) for move in self.options[turn.player][entry]]
