"""The correlated equilibrium with the highest total payoff, by one linear program.

See Aumann, "Subjectivity and correlation in randomized strategies", 1974.
"""

import math

import numpy as np
from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.core.numbers import whole_weights
from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.exact.lp.program import Exact, Program, scaled_objective
from saddlepoint.results.equilibria import Equilibrium, require_regret
from saddlepoint.strategic.equilibrium_proof import assess_correlated, deviations
from saddlepoint.strategic.game import TableGame


def best_correlated(game: TableGame) -> Equilibrium:
    """There is a variable for each cell, and a row for each recommended move and each other move."""
    tables, shape = game.tables, game.tables[0].shape
    limits.CORRELATED_TERMS.check(
        math.prod(shape) * sum(shape), "the linear program for a correlated equilibrium"
    )
    cells = list(np.ndindex(shape))
    columns: list[dict[int, Exact]] = [{} for _ in cells]
    rows = 0
    for player, table in enumerate(tables):
        unit, moves = int(table.numerators.max()) - int(table.numerators.min()), shape[player]
        for column, cell in zip(columns, cells, strict=True):
            line, told = deviations(table, cell, player).tolist(), cell[player]
            gains = ((other, payoff - line[told]) for other, payoff in enumerate(line))
            column.update((rows + told * moves + other, fmpq(gain, unit)) for other, gain in gains if gain)
        rows += moves * moves
    for column in columns:
        column[rows] = 1
    totals = scaled_objective(sum(tables[1:], tables[0]).numerators.ravel().tolist())
    optimum = maximise(Program(columns, [0] * rows + [1], totals, frozenset({rows})))
    weights = {
        cell: weight for cell, weight in zip(cells, whole_weights(optimum.point), strict=True) if weight
    }
    return require_regret(assess_correlated(game, weights))
