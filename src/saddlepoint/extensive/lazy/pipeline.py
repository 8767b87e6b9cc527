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

_TRIAL_ROUNDS = 10  # of the double oracle, which count as one share of work in its trial
_TRIAL_SHARE = 0.02  # of the tree's nodes, which count as one share too
_NODES_A_SECOND = 100_000  # that can be unrolled with time left to improve on the double oracle's bounds


def solve_lazy(game: LazyTree, tolerance: Fraction | None = None) -> Solution:
    """The double oracle is far quicker if supports are small, and far slower if not, so it gets a trial."""
    if not game.hides and (solution := by_alpha_beta(game)):
        return solution
    game = game if game.hides else replace(game, hides=True)
    oracle = DoubleOracle(game)
    keep(oracle.best_so_far)
    if game.may_fit and game.size < seconds_left() * _NODES_A_SECOND:
        is_tried = game.is_costly or not tolerance
        if solution := (is_tried and _by_trial(oracle, tolerance)) or _by_unrolling(game, tolerance):
            return solution
    return _until_a_limit(oracle, tolerance)


def _by_trial(oracle: DoubleOracle, tolerance: Fraction | None) -> Solution | None:
    """The first share of work is free, and each further share must halve the gap. None if one does not."""
    first_gap = 0.0
    while not (solution := oracle.round(tolerance)):
        first_gap = oracle.gap if oracle.rounds == 1 else first_gap
        work = max(oracle.rounds / _TRIAL_ROUNDS, oracle.explored.visits / (_TRIAL_SHARE * oracle.game.size))
        if work > 1 and oracle.gap > first_gap * 0.5 ** (work - 1):
            break
    return solution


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
    try:
        while time.monotonic() < end:
            if solution := oracle.round(tolerance):
                return solution
        raise limits.TREE_SECONDS.passed("solving the tree")
    except Unending:
        raise
    except LimitError as error:
        stopped = f"The solver stopped, since {error.cause}"
    return replace(oracle.best_so_far(), stopped=stopped)
