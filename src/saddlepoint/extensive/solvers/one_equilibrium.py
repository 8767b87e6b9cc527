"""The choice of method for one equilibrium of a tree."""

import math
from fractions import Fraction
from functools import cache

from saddlepoint.core.errors import LimitError, ProofError
from saddlepoint.core.number_text import decimal_text
from saddlepoint.core.strategy import lowest_terms
from saddlepoint.extensive.equilibrium_proof import assess, node_values
from saddlepoint.extensive.solvers.best_so_far import ITERATIONS
from saddlepoint.extensive.solvers.pipeline import CLOSE_ENOUGH, PATIENCE
from saddlepoint.extensive.solvers.regret_search import RegretSearch
from saddlepoint.extensive.solvers.subgame_perfect import sequential_profile
from saddlepoint.results.equilibria import Equilibria, Equilibrium
from saddlepoint.rules.graph import TreeGame
from saddlepoint.runtime import anytime
from saddlepoint.runtime.progress import report

_SMALL = 200  # moves; so small a tree gets a sequential equilibrium even if a tolerance allows less
_ONLY_NASH = (
    "This is only an approximate Nash equilibrium. It may lie far from any exact one, and its moves "
    "where play seldom goes may be poor."
)


def one_equilibrium(game: TreeGame, tolerance: Fraction | None) -> Equilibria:
    """It is sequential, unless CFR meets the tolerance first, time runs out or the tree is too large."""
    if game.perfect_information:
        return _listed(game, sequential_equilibrium(game))
    search, has_deadline = cache(lambda: RegretSearch(game)), anytime.seconds_left() < math.inf

    def so_far(why: str = "The search was stopped early.") -> Equilibria:
        return Equilibria(game, [search().proved()], notes=(f"{why} {_ONLY_NASH}".strip(),))

    def by_cfr(wanted: Fraction, steps: float) -> Equilibria | None:
        anytime.keep(so_far)
        found = so_far("") if search().run(steps, wanted) else None
        return found if found and found[0].regret <= wanted else None

    if tolerance and sum(len(moves) for options in game.options for moves in options) > _SMALL:
        if found := by_cfr(tolerance, PATIENCE):
            return found
    elif has_deadline:
        by_cfr(Fraction(0), ITERATIONS)
    try:
        with anytime.aside():
            return _listed(game, sequential_equilibrium(game))
    except LimitError:
        if len(game.players) <= 2 and not (tolerance or has_deadline):
            raise
        wanted = tolerance or (Fraction(0) if has_deadline else CLOSE_ENOUGH * search().unit)
        missed = f"The regret did not fall to {decimal_text(wanted, 2)} in {PATIENCE:,} iterations."
        if found := by_cfr(wanted, math.inf if has_deadline else PATIENCE):
            return found
        return so_far(missed)


def sequential_equilibrium(game: TreeGame) -> Equilibrium:
    """With three or more players, it may be so only up to rounding."""
    profile, trembles = sequential_profile(game)
    report("proving the answer")
    found = assess(game, [list(map(lowest_terms, weights)) for weights in profile], trembles)
    if found.subgame_perfect is False or (len(game.players) <= 2 and not found.sequential):
        raise ProofError("a sequential equilibrium failed its proof. Please report this bug.")
    return found


def _listed(game: TreeGame, first: Equilibrium) -> Equilibria:
    return Equilibria(game, [first], notes=nearly_sequential(first))


def nearly_sequential(first: Equilibrium) -> tuple[str, ...]:
    if first.sequential or not first.belief_system:
        return ()
    gain = decimal_text(first.belief_system.regret * Fraction(11, 10), 2)  # so that it is rounded up
    return (
        "Equilibrium 1 is approximately sequential: under its beliefs, no player can gain more than "
        f"{gain} at any one information set. The exact probabilities may be irrational.",
    )


def is_only_perfect(game: TreeGame, first: Equilibrium) -> bool:
    """Whether backward induction meets no tie, so that no other equilibrium is subgame perfect."""
    if not game.perfect_information:
        return False
    values = node_values(game, first.profile)
    return all(
        sum(values[child][mover] == values[node][mover] for child in game.nodes.children(node)) == 1
        for node, mover in enumerate(game.nodes.movers)
        if mover >= 0
    )
