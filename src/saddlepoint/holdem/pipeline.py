"""Iterating until the proved bounds are close enough, or time runs out."""

import math
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from typing import NamedTuple

from saddlepoint.core import limits
from saddlepoint.holdem.proof import Play
from saddlepoint.holdem.public_game import PublicGame
from saddlepoint.holdem.solver import Solver
from saddlepoint.runtime.anytime import seconds_left
from saddlepoint.runtime.cores import core_count
from saddlepoint.runtime.progress import report

_HEADROOM = 0.98  # the gap in single precision must be this far inside the tolerance
_RARE = 0.001
INTERRUPTED, TIMED_OUT = "The solver was interrupted.", "Time ran out."


class Solved(NamedTuple):
    play: Play
    lower: Fraction
    upper: Fraction
    iterations: int
    stopped: str = ""
    """A sentence on why the bounds are wider than was asked, if they are."""


def solve_public(game: PublicGame, tolerance: Fraction) -> Solved:
    with ThreadPoolExecutor(core_count()) as pool:
        solver = Solver(game, pool)
        play = Play(game, [street.summed for street in solver.streets])
        shares = solver.weights.astype(float)
        unit = float(solver.unit) / float(play.met(shares[1:])[0] @ shares[0])
        wanted, gap, check, why = _HEADROOM * float(tolerance), math.inf, 1, ""
        try:
            while not why:
                solver.iterate()
                if solver.step >= check:
                    if (gap := solver.gap() * unit) <= wanted:
                        if (found := _proved(solver, play, tolerance)).upper - found.lower <= tolerance:
                            return found
                        wanted = 0.9 * gap
                    # The gap seldom falls faster than the square of the iterations.
                    growth = math.sqrt(gap / wanted) - 1 if wanted > 0 else 1
                    check = solver.step + max(int(solver.step * min(growth, 0.5)), 4)
                report(f"iteration {solver.step:,}, gap {gap:.3g} of {float(tolerance):.3g}")
                why = _why_stop(solver.step)
        except KeyboardInterrupt:
            why = INTERRUPTED
    found = _proved(solver, play, tolerance)  # the threads have ended, so the strategies stand still
    return found._replace(stopped=why * (why == INTERRUPTED or found.upper - found.lower > tolerance))


def _why_stop(step: int) -> str:
    if step >= limits.POKER_ITERATIONS.value:
        return f"The solver stopped, since {limits.POKER_ITERATIONS.passed('narrowing the bounds').cause}"
    return TIMED_OUT * (seconds_left() <= 0)


def _proved(solver: Solver, play: Play, tolerance: Fraction) -> Solved:
    """The bounds are rounded outward, a few digits past the tolerance."""
    pot = sum(solver.game.betting[0].turns[0].stakes)
    solver.refresh_rare_hands(min(float(tolerance / pot), _RARE))
    (lower, upper), unit = play.bounds(), Fraction(10) ** (math.floor(math.log10(tolerance)) - 3)
    return Solved(play, lower // unit * unit, -(-upper // unit) * unit, solver.step)
