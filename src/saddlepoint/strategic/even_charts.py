"""Telling an even matchup chart, whose entries are shares of a total, from a table of winnings."""

from collections.abc import Hashable, Sequence
from fractions import Fraction

import numpy as np

from saddlepoint.core.text import numbered
from saddlepoint.exact.grid import Grid

USUAL_TOTALS = (1, 10, 100)
_ROUNDING = 100  # a rounded pair misses its total by at most one part in this many


def even_total(
    table: Grid, moves: Sequence[tuple[Hashable, ...]], sign: int, rounded: bool
) -> Fraction | None:
    """What opposite cells add up to, if `sign` times the table is a chart in which neither seat is favoured.

    Without the same names along both sides, only a usual total shows that a table is such a chart.
    With those names, and `rounded`, opposite cells may miss the total a little.
    """
    (rows, columns), size = moves, len(moves[0])
    if size != len(columns) or size < 2:
        return None
    places = {move: j for j, move in enumerate(columns)}
    is_paired = places.keys() == set(rows)
    is_named = is_paired and rows != numbered(size)
    if not is_paired and numbered(size) not in moves:
        return None
    order = [places[move] for move in rows] if is_paired else list(range(size))
    diagonal = table.cells(np.arange(size), np.array(order))
    total = 2 * sign * diagonal[0,]
    if total <= 0 or not (is_named or total in USUAL_TOTALS) or len(set(diagonal.numerators.tolist())) > 1:
        return None
    shares, whole = sign * table.numerators[:, order].astype(object), int(total * table.denominator)
    slack = whole // _ROUNDING if rounded and is_named and total in USUAL_TOTALS else 0
    return total if shares.min() >= 0 and np.abs(shares + shares.T - whole).max() <= slack else None
