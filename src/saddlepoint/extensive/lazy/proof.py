"""Guarantees in a tree that is not unrolled. The proof visits only what the given strategy can reach."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.core.information_sets import InformationSet
from saddlepoint.core.numbers import rational, reduced
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Strategy
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.extensive.partial import Namer, StoredMixes
from saddlepoint.extensive.proof import verify_tree
from saddlepoint.results.claims import (
    Claim,
    Verdict,
    bounds_verdict,
)
from saddlepoint.results.proof import check_shape
from saddlepoint.rules.best_response import best_response
from saddlepoint.rules.states import Choice, State
from saddlepoint.rules.walk import Line, Place, Walk, located
from saddlepoint.runtime.progress import report

Policy: TypeAlias = Callable[[InformationSet, State], Sequence[int]]
"""The moves' weights at an information set, given the first of its states that is met."""

_REPORT_EVERY = 2**12


@dataclass(frozen=True, repr=False)
class ProvedStrategy(Strategy):
    best_case: fmpq
    """The player's highest payoff in any play that the strategy allows."""
    is_open: bool
    """Whether the guarantee holds even against an opponent who sees the whole state."""


@dataclass(frozen=True)
class Guarantee:
    """A strategy wherever it can lead, and the first player's payoff against a best response to it."""

    strategy: ProvedStrategy
    payoff: Fraction
    responses: list[tuple[Hashable, dict[Hashable, fmpq]]]
    """With hidden information, each view of the responder's, parents first, and its moves' values."""


def guarantee(game: LazyTree, player: int, policy: Policy) -> Guarantee:
    walk, responder = _Proof(game, player, policy), 1 - player
    value, values = best_response(walk, {player: walk}, responder, hides=game.hides)
    views, options = walk.views[responder], walk.options[responder]
    responses = [(views[k], dict(zip(options[k], own, strict=True))) for k, own in values.items()]
    payoff = reduced(value if player else rational(game.total) - value)
    best_case = rational(max(outcome[player] for outcome in walk.outcomes))
    is_open = not game.hides and walk.choices == sum(map(len, walk.views))
    return Guarantee(ProvedStrategy(walk.sets, walk.weights, best_case, is_open), payoff, responses)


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


class _Proof(Walk):
    """A walk that is also the policy of the player whose strategy it proves."""

    def __init__(self, game: LazyTree, player: int, policy: Policy) -> None:
        super().__init__(game.opening, game.total)
        self.fixed, self.policy = player, policy
        self.sets: list[InformationSet] = []
        self.weights: list[Sequence[int]] = []
        self._name, self._visits = Namer(), 0
        self.choices = 0
        """How many have been met. Unless something is hidden, each information set is met once."""

    def entry(self, turn: Choice, state: State, line: Line) -> int:
        self.choices += 1
        return Walk.entry(self, turn, state, line)

    def after(self, position: Place, move: int) -> Place:
        self._visits += 1
        if not self._visits % _REPORT_EVERY:
            limits.NODES.check(self._visits, "the part of the tree that the proof needs")
            report(f"proving the answer, {self._visits:,} positions")
        return Walk.after(self, position, move)

    def __getitem__(self, entry: int) -> Sequence[int]:
        if entry == len(self.sets):
            (state, line, moves), view = self.latest, self.views[self.fixed][entry]
            self.sets.append(infoset := InformationSet(view, self._name(view), moves))
            with located(lambda: line):
                self.weights.append(self.policy(infoset, state))
            check_shape(Strategy([infoset], self.weights[-1:]), "the solver")
        return self.weights[entry]
