"""Colonel Blotto."""

import math
from itertools import combinations, pairwise

import numpy as np

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError
from saddlepoint.core.game import Reading
from saddlepoint.core.text import counted
from saddlepoint.exact.grid import Grid
from saddlepoint.strategic.game import MatrixGame


def blotto(first: int = 4, second: int = 3, fields: int = 2) -> MatrixGame:
    """Two armies split over fields. Each field won earns a point, and each one lost costs a point."""
    if min(first, second) < 0 or fields < 1:
        raise InputError("an army has 0 soldiers or more, and there is at least 1 field.")
    subject = f"a game of {first:,} against {second:,} soldiers on {fields:,} fields"
    limits.CELLS.check(max(first, second, fields), subject)
    counts = [_count_splits(soldiers, fields) for soldiers in (first, second)]
    limits.CELLS.check(max(counts[0] * counts[1], max(counts) * fields * 10), subject)
    rows, columns = _splits(first, fields), _splits(second, fields)
    payoffs = np.zeros((len(rows), len(columns)), np.int64)
    for mine, theirs in zip(np.array(rows).T, np.array(columns).T, strict=True):
        payoffs += np.sign(mine[:, None] - theirs)
    first_moves, second_moves = (
        tuple("+".join(map(str, split)) for split in side) for side in (rows, columns)
    )
    rules = (
        f"Row has {counted(first, 'soldier')} and Column has {second}. Both split them in secret over "
        f"{counted(fields, 'field')}, and a move lists how many go to each field. The side with more "
        "soldiers on a field wins it. You gain 1 for each field that you win, and pay 1 for each that you "
        "lose."
    )
    return MatrixGame(Grid(payoffs), (first_moves, second_moves), reading=Reading(how_to_play=rules))


def _count_splits(soldiers: int, fields: int) -> int:
    """The count, or some number past any limit where working it out would itself take long."""
    return math.comb(soldiers + fields - 1, min(soldiers, fields - 1, 64))


def _splits(soldiers: int, fields: int) -> list[list[int]]:
    """Every way to place the soldiers, starting with all on the first field (stars and bars)."""
    places = soldiers + fields - 1
    bars = combinations(range(places), fields - 1)
    return [[b - a - 1 for a, b in pairwise((-1, *chosen, places))] for chosen in bars][::-1]
