"""The proof that a list holds every equilibrium, and that bounds hold one.

Each equilibrium has exactly one support. Dominance rules out most supports, and the rest are solved.
"""

import contextlib
import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np

from saddlepoint.exact.limbs import Integers
from saddlepoint.exact.subsets import subsets
from saddlepoint.results.equilibria import Enclosure
from saddlepoint.strategic.completeness_proof import undominated
from saddlepoint.strategic.game import TableGame
from saddlepoint.strategic.supports.elimination_proof import roots_by_elimination
from saddlepoint.strategic.supports.subdivision_proof import roots_by_subdivision
from saddlepoint.strategic.supports.system import (
    ACCURACY,
    Budget,
    OverBudget,
    Root,
    Support,
    Undecided,
    against,
    system_of,
)

QUICK_WORK, MOST_WORK = 4e6, 4e8
_SHARE = 1 / 4  # of the work that is left, so that one hard support does not starve the rest
_SUPPORT_WORK = 300
_MOST_MOVES = 200  # of all players together


def reduced(game: TableGame) -> tuple[list[list[int]], list[Integers]]:
    """Each player's undominated moves, and the tables of just those."""
    kept = undominated([table.numerators for table in game.tables])
    return kept, [table.numerators[np.ix_(*kept)] for table in game.tables]


def moves_of(support: Support, kept: Sequence[Sequence[int]]) -> Support:
    """A support of the reduced tables as one of the whole game."""
    return tuple(tuple(side[k] for k in used) for side, used in zip(kept, support, strict=True))


def mixed_supports(tables: Sequence[Integers], budget: Budget) -> list[Support]:
    """The supports that dominance leaves, apart from single cells, with the smallest first.

    A low estimate of the work of solving them must fit the budget, so that a hopeless search is not begun.
    """
    shape = tables[0].shape
    widest = shape.index(max(shape))

    @cache
    def responses(player: int, others: Support) -> frozenset[int]:
        """The others use every cell, so a move that is weakly dominated there earns strictly less."""
        rows = against(tables[player], (*others[:player], (), *others[player:]), player)
        rows = rows.reshape(len(rows), -1)
        budget.spend(40 + rows.size * len(rows) / 50)
        is_no_worse = (rows[:, None] >= rows).all(axis=2)
        return frozenset(np.flatnonzero(~(is_no_worse & ~is_no_worse.T).any(axis=0)).tolist())

    sizes = shape[:widest] + shape[widest + 1 :]
    budget.spend(50 * math.prod(2**size - 1 for size in sizes) if sum(shape) <= _MOST_MOVES else math.inf)
    supports, ahead = [], 0
    for others in product(*(subsets(range(size)) for size in sizes)):
        own = sorted(responses(widest, others))
        budget.spend(5 * 2 ** len(own))
        for used in subsets(own):
            support = (*others[:widest], used, *others[widest:])
            if _freedom(support) and all(
                responses(player, support[:player] + support[player + 1 :]).issuperset(moves)
                for player, moves in enumerate(support)
            ):
                supports.append(support)
                if (ahead := ahead + 3 * _SUPPORT_WORK + 2 ** _freedom(support)) > budget.left:
                    raise OverBudget
    return sorted(supports, key=lambda support: (_freedom(support), support))


def _freedom(support: Support) -> int:
    return sum(map(len, support)) - len(support)


def roots_on(tables: Sequence[Integers], support: Support, budget: Budget) -> list[Root]:
    """Every equilibrium with just this support, or else one point of a continuum of them."""
    budget.spend(_SUPPORT_WORK)
    system, methods = system_of(tables, support), [roots_by_subdivision, roots_by_elimination]
    if _freedom(support) <= 3 or sum(len(used) > 1 for used in support) <= 2:  # algebra is as quick here
        methods.reverse()
    failure: type[Exception] = Undecided
    for method in methods:
        share = Budget(allowed := budget.left * _SHARE, budget.news)
        try:
            return method(system, share)
        except OverBudget:
            failure = OverBudget
        except Undecided:
            pass
        finally:
            budget.left -= allowed - max(share.left, 0)
    raise failure


def encloses(game: TableGame, enclosure: Enclosure) -> bool:
    """Whether the bounds provably hold an equilibrium that uses each move whose upper bound is above 0."""
    if list(map(len, enclosure)) != list(map(len, game.moves)):
        return False
    kept, tables = reduced(game)
    bounds = [[side[move] for move in moves] for side, moves in zip(enclosure, kept, strict=True)]
    support = tuple(tuple(k for k, (_, high) in enumerate(side) if high > 0) for side in bounds)
    if len(support) < 2 or not all(support):
        return False
    with contextlib.suppress(Undecided, OverBudget):
        for root in roots_on(tables, support, Budget(MOST_WORK)):
            if all(
                _within(*side, root.is_rational)
                for side in zip(enclosure, moves_of(support, kept), root.mixes, strict=True)
            ):
                return True
    return False


def _within(
    bounds: Sequence[tuple[Fraction, Fraction]], used: Sequence[int], mix: Sequence[Fraction], is_exact: bool
) -> bool:
    shares, error = dict(zip(used, mix, strict=True)), ACCURACY * (not is_exact and len(used) > 1)
    return all(
        (low <= 0 or low <= shares[move] - error) and (high >= 1 or shares[move] + error <= high)
        if move in shares
        else low <= 0 <= high
        for move, (low, high) in enumerate(bounds)
    )
