"""Counterfactual regret minimisation (CFR) on the sequence form, vectorised level by level.

CFR is from Zinkevich, Johanson, Bowling and Piccione, "Regret Minimization in Games with Incomplete
Information" (2007). Discounted CFR follows Brown and Sandholm, "Solving Imperfect-Information Games via
Discounted Regret Minimization" (2019), with their recommended parameters. Predictive CFR+ follows Farina,
Kroer and Sandholm, "Faster Game Solving via Predictive Blackwell Approachability" (2021).
"""

from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core.strategy import Weights, float_shares
from saddlepoint.exact.limbs import Floats
from saddlepoint.extensive.sequence_form import Sequences

Mask: TypeAlias = NDArray[np.bool_]

_ALPHA = 1.5  # after iteration t, positive regrets are multiplied by t**alpha / (t**alpha + 1)
_BETA = 0  # and negative regrets by t**beta / (t**beta + 1), which is one half
_GAMMA = 2  # iteration t has weight t**gamma in the average strategy

_TINY = 1e-200  # added to every weight, so that an information set whose weights are all zero is uniform
_CHECK_SHARE, _CHECK_SPACING = 32, 4  # see `is_checked`


def is_checked(step: int) -> bool:
    """Whether to measure the gap after this iteration: every fourth at first, and later every 3 to 6%."""
    return step == 1 or not step % max(_CHECK_SPACING, 2 ** (step // _CHECK_SHARE).bit_length())


def _discount(step: int, exponent: float) -> float:
    power: float = step**exponent
    return power / (power + 1)


class _Level(NamedTuple):
    """The information sets that follow equally many of the player's own moves."""

    moves: slice
    """The sequences that end with a move at one of these information sets."""
    firsts: NDArray[np.intp]
    """For each information set, where its moves begin within that slice."""
    parents: NDArray[np.intp]
    """For each information set, the sequence that leads to it."""
    parent_of_move: NDArray[np.intp]
    """The same sequence, repeated for each move in the slice."""


class RegretMinimiser:
    """One player's regrets and strategies under discounted CFR, in arrays with an entry for each sequence.

    The sequences are renumbered in order of depth, so that each level is one slice. The empty sequence
    stays number 0, and the moves of an information set stay side by side.

    Attributes:
        position: For each sequence in the game's order, its number here.
        infoset_of_move: The information set of each sequence's last move, counted from 1 in order of
            depth. The empty sequence has number 0 to itself.
        regrets: The discounted sum of each move's counterfactual regrets.
        policy: The current behaviour strategy: each move's probability at its information set.
        realisation: Its realisation plan: the product of `policy` along each sequence.
        summed: The weighted sum of all the realisation plans so far.
    """

    method = "discounted CFR"

    def __init__(self, own: Sequences) -> None:
        # A depth counts own moves: `depths` before each information set, `depth_after` in each sequence.
        depth_after, starts, above = (
            np.array(part, np.intp) for part in (own.depths, own.starts, own.parents)
        )
        self.own, depths = own, depth_after[above]
        # Sorting gives the old number of each new one, and sorting that again inverts it.
        self.position = np.argsort(np.argsort(depth_after, kind="stable"))
        # With the information sets in `order`, these hold each one's move count, first move and parent.
        order = np.argsort(depths, kind="stable")
        self.sizes = np.diff(starts)[order]
        self.firsts = self.position[starts[order]]
        parents = self.position[above[order]]
        self.parent_of_move = np.append(0, np.repeat(parents, self.sizes))
        self.levels = []
        # Information sets `low` to `high - 1` in that order have the same depth.
        for low, high in pairwise(np.append(0, np.cumsum(np.bincount(depths)))):
            moves = slice(self.firsts[low], self.firsts[high - 1] + self.sizes[high - 1])
            firsts = self.firsts[low:high] - moves.start
            self.levels.append(_Level(moves, firsts, parents[low:high], self.parent_of_move[moves]))
        self.infoset_of_move = np.append(0, np.repeat(np.arange(1, len(order) + 1), self.sizes))
        self.regrets, self.summed = np.zeros(len(own)), np.zeros(len(own))
        self._match_regrets(self.regrets)

    def _shares(self, amounts: Floats) -> Floats:
        """The positive parts of the amounts, scaled to add up to 1 at each information set."""
        shares: Floats = np.maximum(amounts, 0.0)
        shares += _TINY
        shares /= np.bincount(self.infoset_of_move, shares).take(self.infoset_of_move)
        return shares

    def _match_regrets(self, regrets: Floats) -> None:
        """Regret matching: play each move in proportion to its positive regret."""
        self.policy = self._shares(regrets)
        self.realisation = self.realised(self.policy)

    def realised(self, policy: Floats) -> Floats:
        plan = policy.copy()
        for level in self.levels[1:]:
            plan[level.moves] *= plan.take(level.parent_of_move)
        return plan

    def learn(self, values: Floats, step: int) -> None:
        """One iteration. `values` has the payoff of the plays that end with each sequence.

        They are weighted by chance and the opponent's realisation plan. From the deepest level up, each
        information set's value is added to its parent, which turns them into counterfactual values.
        """
        # `expected[depth]` has the value of each information set of that level. Joined together they line
        # up with the numbers in `infoset_of_move`. The empty sequence's regret has no effect on play.
        expected = [np.zeros(1)] * (len(self.levels) + 1)
        for depth, level in reversed(list(enumerate(self.levels, 1))):
            expected[depth] = np.add.reduceat(self.policy[level.moves] * values[level.moves], level.firsts)
            np.add.at(values, level.parents, expected[depth])
        values -= np.concatenate(expected).take(self.infoset_of_move)
        self.regrets += values
        self._match_regrets(self._adjusted(values, step))
        self.summed += float(step) ** _GAMMA * self.realisation

    def _adjusted(self, latest: Floats, step: int) -> Floats:
        """Adjust the sums, which now include the latest regrets, and return the regrets to play by."""
        # A positive regret has the larger factor, so the maximum picks the right product for either sign.
        lesser = self.regrets * _discount(step, _BETA)
        self.regrets *= _discount(step, _ALPHA)
        return np.maximum(self.regrets, lesser, out=self.regrets)

    def best_response_value(self, values: Floats) -> float:
        """The same pass as in `learn`, but with the best move at each information set."""
        for level in reversed(self.levels):
            np.add.at(values, level.parents, np.maximum.reduceat(values[level.moves], level.firsts))
        return float(values[0])

    @property
    def average(self) -> Floats:
        # The empty sequence always has probability 1, so its sum is the total weight.
        return self.summed / self.summed[0]  # type: ignore[no-any-return]

    def _connected(self, chosen: Mask) -> Mask:
        """In the game's order, the sequences whose moves are all chosen."""
        chosen[0] = True
        for level in self.levels:
            chosen[level.moves] &= chosen[level.parent_of_move]
        return chosen[self.position]

    def _largest(self, amounts: Floats) -> Floats:
        """For each move, the largest amount at its information set."""
        tops: Floats = np.maximum.reduceat(amounts, np.append(0, self.firsts))[self.infoset_of_move]
        return tops

    def likely(self, least: float) -> Mask:
        """The sequences of moves that are on average at least `least` times as likely as the likeliest."""
        return self._connected(self.summed >= least * self._largest(self.summed))

    def best_response(self, values: Floats) -> Mask:
        """The sequences of a best response. Among equal moves it takes the one that CFR plays most."""
        self.best_response_value(values)
        favour = np.where(values == self._largest(values), self.summed, -1.0)
        return self._connected(favour == self._largest(favour))

    def leading_to(self, targets: NDArray[np.int32]) -> Mask:
        """All the moves of each information set on the way to these sequences, in the game's order."""
        marks = np.zeros(len(self.own))
        marks[self.position[targets]] = marks[0] = 1
        for level in reversed(self.levels):
            marks[level.parents[np.maximum.reduceat(marks[level.moves], level.firsts) > 0]] = 1
        return self._largest(marks)[self.position] > 0

    def by_depth(self, amounts: Floats) -> Floats:
        """From the game's order to the one used here."""
        moved = np.empty(len(amounts))
        moved[self.position] = amounts
        return moved

    def completed(self, plan: Floats) -> Floats:
        """A realisation plan in the game's order, continued with the average strategy where it breaks off."""
        amounts = self.by_depth(plan)
        policy = self._shares(np.where(self._largest(amounts) > 0, amounts, self.summed))
        completed: Floats = self.realised(policy)[self.position]
        return completed

    def plan_of(self, weights: Weights, mistakes: float = 0) -> Floats:
        """The realisation plan of a strategy that gives each move this much more probability."""
        shares = float_shares(weights)
        return self.realised(self._shares(self.by_depth(np.array([1.0, *shares])) + mistakes))

    def decimal_weights(self, places: int, summed: Floats | None = None) -> list[list[int]]:
        """The average strategy, or an earlier one, in the game's order and as weights out of `10**places`."""
        shares = self._shares(self.summed if summed is None else summed)[self.position]
        starts, whole = self.own.starts, 10**places
        weights = np.rint(shares * whole).astype(np.int64).tolist()
        mixes = [weights[start:end] for start, end in pairwise(starts)]
        for mix in mixes:
            if excess := sum(mix) - whole:
                mix[mix.index(max(mix))] -= min(excess, max(mix) - 1)
        return mixes


class PredictiveMinimiser(RegretMinimiser):
    """It forgets negative regrets, and plays as if the latest regrets were about to come again."""

    method = "predictive CFR+"

    def _adjusted(self, latest: Floats, step: int) -> Floats:
        return np.maximum(self.regrets, 0.0, out=self.regrets) + latest
