"""The sequence-form double oracle, which solves a tree without unrolling it.

See Bosansky, Kiekintveld, Lisy and Pechoucek, "An exact double-oracle algorithm for zero-sum extensive-form
games with imperfect information", 2014. Each round solves the restricted game in floats, and allows the
moves of both best responses. When floats find no new move, the restricted game is solved exactly, and the
proof's own best responses either confirm the answer or supply further moves.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from saddlepoint.core.errors import ProofError
from saddlepoint.core.information_sets import InformationSet
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Weights, own_sign
from saddlepoint.exact.limbs import Floats
from saddlepoint.exact.lp.highs import float_optimum
from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.extensive.lazy.proof import Guarantee, guarantee, solution_of
from saddlepoint.extensive.lazy.restricted_game import Exploration, RestrictedGame
from saddlepoint.extensive.solvers.linear_program import behaviour, security_program
from saddlepoint.rules.checks import view_key
from saddlepoint.rules.states import State
from saddlepoint.rules.walk import default_move
from saddlepoint.runtime.anytime import note_gap
from saddlepoint.runtime.progress import report

METHOD = "sequence-form double oracle"
Mixes: TypeAlias = dict[int, dict[int, int]]
"""Weights by information set and move. Elsewhere the strategy makes the default move."""

_NOISE = 1e-9  # a smaller probability is dropped
_TIE = 1e-11  # a move must beat the allowed ones by this share of the largest payoff
_DECIMALS = 10**12


class DoubleOracle:
    """`best` has each player's best strategy so far, by the guarantee in floats that `levels` has.

    A proof is slow, so after one that misses the tolerance, the gap must halve before the next.
    """

    def __init__(self, game: LazyTree) -> None:
        self.game, self.explored = game, Exploration(game)
        self.best: list[Mixes] = [{}, {}]
        self.levels, self.unit = [-math.inf, -math.inf], Fraction(0)
        self.proved: list[Guarantee | None] = [None, None]
        self.rounds, self.gap, self._proof_below = 0, math.inf, math.inf

    def best_so_far(self) -> Solution:
        found = [self._prove(player, mixes) for player, mixes in enumerate(self.best)]
        return self._solution(found)

    def round(self, tolerance: Fraction | None) -> Solution | None:
        """The solution, if this round finds it exactly or within the tolerance."""
        if (solution := self._expand()) or not tolerance:
            return solution
        if self.gap >= tolerance or self.gap >= self._proof_below:
            return None
        solution, self._proof_below = self.best_so_far(), self.gap / 2
        return solution if solution.upper - solution.lower <= tolerance else None

    def _expand(self) -> Solution | None:
        """Allow further moves, or return the exact solution if none is needed."""
        restricted, explored = RestrictedGame(self.explored), self.explored
        program = security_program(restricted.form, 0)
        wanted = self._float_round(restricted, plans) if (plans := float_optimum(program)) else [[], []]
        report(f"round {self.rounds:,} of the double oracle, gap {self.gap:.2g}")
        if sum(self._allow(player, steps) for player, steps in enumerate(wanted)):
            return None
        optimum = maximise(program)
        weights = map(behaviour, restricted.form.sequences, (optimum.point, optimum.prices))
        found = [self._prove(k, _mixes(restricted, k, own)) for k, own in enumerate(weights)]
        if (solution := self._solution(found)).exact:
            return solution
        if not sum(self._allow(1 - k, _exact_steps(explored, 1 - k, one), 0) for k, one in enumerate(found)):
            raise ProofError("the double oracle found no new move. Please report this bug.")
        return None

    def _float_round(
        self, restricted: RestrictedGame, plans: Sequence[Floats]
    ) -> list[list[tuple[int, Any]]]:
        explored, wanted = self.explored, []
        unit = max(map(abs, explored.amounts)) or explored.amounts[0] + 1
        amounts = np.array([float(amount / unit) for amount in explored.amounts])
        unit_now = Fraction(int(unit.p), int(unit.q))
        self.levels = [level * float(self.unit / unit_now) if self.unit else level for level in self.levels]
        self.unit = unit_now
        for player, own in enumerate(restricted.form.sequences):
            plan = np.where(plans[player][: len(own)] > _NOISE, plans[player][: len(own)], 0)
            spread = np.append(plan, 0)[restricted.merged[player]]
            values, masses, earned = explored.move_values(player, spread, -own_sign(player) * amounts)
            if -earned > self.levels[player]:
                whole = np.rint(plan * _DECIMALS).astype(np.int64).tolist()
                self.best[player] = _mixes(restricted, player, [whole[a:b] for a, b in pairwise(own.starts)])
                self.levels[player] = -earned
            wanted.append(_float_steps(explored, 1 - player, values, masses))
        gap = Fraction(max(-sum(self.levels), 0)) * self.unit
        self.rounds, self.gap = self.rounds + 1, float(min(gap, Fraction(10**300)))
        note_gap(self.rounds, self.gap)
        return wanted[::-1]

    def _allow(self, player: int, steps: Iterable[tuple[int, Any]], margin: float = _TIE) -> int:
        """Follow a best response from the root, allow its moves, and count those that are new.

        `steps` has the player's own values at each information set that play can reach, parents first.
        """
        explored, chosen, count = self.explored, {0}, 0
        for entry, own in steps:
            if explored.parents[player][entry] in chosen:
                best = max(range(len(own)), key=own.__getitem__)
                move = max(explored.sides[player].allowed[entry], key=own.__getitem__)
                if own[best] > own[move] + margin:
                    explored.allow(player, entry, move := best)
                    count += 1
                chosen.add(explored.starts[player][entry] + move)
        return count

    def _prove(self, player: int, mixes: Mixes) -> Guarantee:
        explored = self.explored

        def policy(infoset: InformationSet, state: State) -> list[int]:
            entry = explored.entries[player].get(view_key(infoset.view), -1)
            if allowed := explored.sides[player].allowed.get(entry):
                labels = explored.options[player][entry]
                mix = {labels[move]: weight for move, weight in mixes.get(entry, {allowed[0]: 1}).items()}
            else:
                mix = {infoset.moves[default_move(state, infoset.moves)]: 1}
            return [mix.get(move, 0) for move in infoset.moves]

        return guarantee(self.game, player, policy)

    def _solution(self, found: Sequence[Guarantee]) -> Solution:
        """A strategy that was proved earlier stays, if it guarantees more."""
        first, second = self.proved = [
            max(new, old or new, key=lambda one: own_sign(player) * one.payoff)
            for player, (new, old) in enumerate(zip(found, self.proved, strict=True))
        ]
        assert first and second
        return solution_of(self.game, first, second, METHOD)


def _mixes(restricted: RestrictedGame, player: int, weights: Weights) -> Mixes:
    return {
        entry: dict(zip(moves, mix, strict=True))
        for (entry, moves), mix in zip(restricted.choices[player], weights, strict=True)
        if any(mix)
    }


def _float_steps(explored: Exploration, player: int, values: Floats, masses: Floats) -> list[tuple[int, Any]]:
    starts = np.array(explored.starts[player])
    return [
        (entry, values[starts[entry] : starts[entry + 1]])
        for entry in np.flatnonzero(masses[starts[:-1]] > 0).tolist()
    ]


def _exact_steps(explored: Exploration, player: int, proof: Guarantee) -> Iterable[tuple[int, Any]]:
    for view, values in proof.responses:
        entry = explored.entries[player][view_key(view)]
        yield entry, [values[move] for move in explored.options[player][entry]]
