"""One equilibrium of a two-player table (Lemke and Howson, "Equilibrium points of bimatrix games", 1964).

Each move gives a path to an equilibrium, and the paths' lengths differ widely. So many are tried briefly
before one is followed to its end (Codenotti, De Rossi and Pagan, "An experimental analysis of
Lemke-Howson algorithm", 2008).
"""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from saddlepoint.exact.limbs import Integers
from saddlepoint.runtime.progress import report
from saddlepoint.strategic.completeness_proof import Polytope
from saddlepoint.strategic.solvers.polytope_pivots import exact_leaving, float_leaving
from saddlepoint.strategic.solvers.vertex_enumeration import weights_at

_FIRST_CAP = 12  # pivots on each path in the first round. Each later round doubles it, on half as many paths
_FLOAT_PIVOTS_PER_MOVE = 500  # past this, a path in floats may be circling


def candidates(tables: Sequence[Integers]) -> Iterator[tuple[list[int], list[int]]]:
    """Pairs of mixes that floats suggest, and last one that exact pivots have found."""
    polytopes = Polytope(tables[1].T), Polytope(tables[0])
    labels = paths = sum(tables[0].shape)
    cap = _FIRST_CAP
    while cap < _FLOAT_PIVOTS_PER_MOVE * labels:
        for label in range(paths):
            report(f"Lemke-Howson, path {label + 1:,} for up to {cap:,} pivots")
            with contextlib.suppress(ZeroDivisionError, ValueError):  # rounding has led to no basis
                if mixes := _follow(polytopes, label, range(cap), float_leaving):
                    yield mixes
        cap, paths = (2 * cap, paths // 2) if paths > 1 else (8 * cap, 1)
    if mixes := _follow(polytopes, 0, count(), exact_leaving):
        yield mixes


def _follow(
    polytopes: Sequence[Polytope],
    missing: int,
    pivots: Iterable[int],
    leaving: Callable[[Polytope, int, int], int],
) -> tuple[list[int], list[int]] | None:
    """Labels number the rows and then the columns, which is the first polytope's order of variables."""
    rows, labels = polytopes[0].moves, len(polytopes[0].bits)
    bases, label, side = [0, 0], missing, int(missing >= rows)
    for pivot in pivots:
        entering = (label - side * rows) % labels
        left = leaving(polytopes[side], bases[side], entering)
        bases[side] ^= 1 << entering | 1 << left
        if (label := (left + side * rows) % labels) == missing:
            first, second = map(weights_at, polytopes, bases)
            return (first, second) if min(first + second) >= 0 and any(first) and any(second) else None
        side = 1 - side
        if pivot % 100 == 99:
            report(f"Lemke-Howson, pivot {pivot + 1:,}")
    return None
