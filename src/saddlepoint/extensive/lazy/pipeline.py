"""The choice of method for a tree that has not been unrolled."""

import math
import time
from dataclasses import replace
from fractions import Fraction

from saddlepoint.core import limits
from saddlepoint.core.errors import LimitError
from saddlepoint.core.solution import Solution
from saddlepoint.extensive.lazy.alpha_beta import by_alpha_beta
from saddlepoint.extensive.lazy.double_oracle import DoubleOracle
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.extensive.sequence_form import tree_refusal
from saddlepoint.extensive.solvers.pipeline import solve_tree
from saddlepoint.rules.checks import Unending
from saddlepoint.runtime.anytime import keep, seconds_left

_TRIAL_ROUNDS = 50  # of the double oracle, if the whole tree could be solved instead
_TRIAL_SHARE = 0.25  # of that tree's nodes
_NODES_A_SECOND = 100_000  # that can be unrolled with time left to improve on the double oracle's bounds


def solve_lazy(game: LazyTree, tolerance: Fraction | None = None) -> Solution:
    """The double oracle is far quicker if supports are small, and far slower if not, so it gets a trial."""
    if not game.hides and (solution := by_alpha_beta(game)):
        return solution
    game = game if game.hides else replace(game, hides=True)
    can_unroll = game.may_fit and game.size < seconds_left() * _NODES_A_SECOND
    if can_unroll and tolerance and (solution := _by_unrolling(game, tolerance)):
        return solution
    oracle = DoubleOracle(game)
    keep(oracle.best_so_far)
    if can_unroll and not tolerance:
        while oracle.rounds < _TRIAL_ROUNDS and oracle.explored.visits < _TRIAL_SHARE * game.size:
            if solution := oracle.round():
                return solution
        if solution := _by_unrolling(game, None):
            return solution
    return _until_a_limit(oracle, tolerance)


def _by_unrolling(game: LazyTree, tolerance: Fraction | None) -> Solution | None:
    """None if the tree or its linear program is past a limit after all."""
    try:
        if refusal := tree_refusal(whole := game.whole()):
            raise refusal
        return solve_tree(whole, tolerance)
    except Unending:
        raise
    except LimitError:
        return None


def _until_a_limit(oracle: DoubleOracle, tolerance: Fraction | None) -> Solution:
    """A time limit of the caller's replaces the usual one."""
    end = time.monotonic() + (limits.TREE_SECONDS.value if seconds_left() == math.inf else math.inf)
    keep(oracle.best_so_far)
    wanted = float(min(tolerance or 0, 10**300))
    try:
        while time.monotonic() < end:
            if solution := oracle.round():
                return solution
            if oracle.gap < wanted:
                if (solution := oracle.best_so_far()).upper - solution.lower <= (tolerance or 0):
                    return solution
                wanted = oracle.gap / 2
        raise limits.TREE_SECONDS.passed("solving the tree")
    except Unending:
        raise
    except LimitError as error:
        stopped = f"The solver stopped, since {error.cause}"
    return replace(oracle.best_so_far(), stopped=stopped)
