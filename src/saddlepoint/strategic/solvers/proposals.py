"""Bases and mixed strategies that floats propose, from the cheapest to the most careful."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from saddlepoint.exact.grid import Grid
from saddlepoint.exact.limbs import Floats
from saddlepoint.exact.rounding import decimal_weights
from saddlepoint.runtime.anytime import seconds_left
from saddlepoint.runtime.progress import report
from saddlepoint.strategic.solvers.basis import Basis, invertible_part
from saddlepoint.strategic.solvers.best_so_far import BestSoFar
from saddlepoint.strategic.solvers.restricted import estimated_mixes
from saddlepoint.strategic.solvers.scaling import FloatImage, balanced_image, centred, uniform_image
from saddlepoint.strategic.solvers.self_dual_simplex import pivot_to_optimum
from saddlepoint.strategic.solvers.sparse import sparse_optimum
from saddlepoint.strategic.solvers.steepest_edge import steepest_basis
from saddlepoint.strategic.solvers.support import (
    DEGENERATE_GAP,
    completely_mixed,
    estimated_gap,
    float_mixes,
    is_clear,
    least_margin,
    likely_basis,
    looks_completely_mixed,
)
from saddlepoint.strategic.solvers.tableau import float_tableau, precise_tableau

PRECISIONS = (256, 512, 1024, 2048, 4096, 8192)  # bits
PIVOT_UP_TO = 50_000  # cells; beyond this the interior point is the quicker
_TIE = 1e-10  # a weight or a slack this near to zero may truly be zero
_ROUNDS = 40  # of multiprecision simplex, over all precisions
_SHORT_BITS = 128  # with payoffs this short, an exact solve costs less than a second tableau
_MOST_PLACES = 15  # decimal places that a float can fill
_AIM = 0.25  # the share of the tolerance that the interior point aims at, which leaves room for rounding
_NEARLY_TIGHT = 1e-5  # a move with more slack than this is left out of the first multiprecision pivots


class Proposal(NamedTuple):
    """A basis to solve exactly, or weights to prove as they are, or both."""

    method: str
    basis: Basis | None
    weights: tuple[list[int], list[int]] | None = None


def proposals(table: Grid, tolerance: Fraction | None, best: BestSoFar) -> Iterator[Proposal]:
    """Answers that may be optimal, or within the tolerance."""
    payoffs = centred(table.comparable)
    uniform = best.image = uniform_image(payoffs)
    matrix = uniform.matrix
    unit = best.unit * Fraction(2) ** int(uniform.row_bits[0])
    gap = float(min(tolerance, unit) / unit) if tolerance else 0.0
    if gap < 10.0**-_MOST_PLACES:
        gap = 0.0

    def vertex(method: str, basis: Basis, mixes: tuple[Floats, Floats] | None = None) -> Proposal:
        mixes = mixes or (float_mixes(matrix, basis) if gap else None)
        return Proposal(method, basis, mixes and _rounded(matrix, mixes, gap))

    if found := sparse_optimum(matrix):
        best.offer("sparse simplex", found[1])
        yield vertex("sparse simplex", *found)
    if looks_completely_mixed(matrix) and (found := completely_mixed(matrix)):
        best.offer("completely mixed", found[1])
        yield vertex("completely mixed", *found)
    if gap:
        iterate = estimated_mixes(matrix, best, _AIM * gap)
        # The moves whose slack exceeds their weight are dropped, if the bounds allow it.
        x, y = (mix * (mix > slack) for mix, slack in zip(iterate.mixes, iterate.slacks, strict=True))
        yield Proposal(
            "interior point", None, _rounded(matrix, (x, y), gap) or _rounded(matrix, iterate.mixes, gap)
        )
    image = best.image = balanced_image(payoffs, uniform)
    # Pivots have no bounds to show until they end, so they do not suit a solve that may stop early.
    may_stop = gap or seconds_left() < math.inf
    if image is uniform and matrix.size <= PIVOT_UP_TO and not may_stop and (only := _only_basis(image)):
        yield Proposal("dense simplex", only)
    if not (gap and image is uniform and (iterate.gap < DEGENERATE_GAP or is_clear(iterate))):
        iterate = estimated_mixes(image.matrix, best, 0.0)
    basis = likely_basis(image.matrix, iterate)
    if image is uniform:
        yield vertex("interior point", basis)
    # The moves that are far from best responses seldom matter, and pivots without them are far cheaper.
    rows, columns = (
        np.union1d(np.flatnonzero(slack < _NEARLY_TIGHT), moves).tolist()
        for slack, moves in zip(iterate.slacks, (basis.rows, basis.columns), strict=True)
    )
    if image is uniform and len(rows) * len(columns) < matrix.size / 2:
        start = Basis(tuple(map(rows.index, basis.rows)), tuple(map(columns.index, basis.columns)))
        part = matrix[np.ix_(rows, columns)]
        inner = _float_pivots(uniform_image(part), start)
        yield vertex("interior point, then simplex", _within(inner, rows, columns))
        if not least_margin(part, inner) > _TIE:  # otherwise a move that was left out is to blame
            for precise, is_confirmed in _precise_pivots(table.part(rows, columns), inner):
                basis = _within(precise, rows, columns)
                yield Proposal("multiprecision simplex", basis)
                if is_confirmed:
                    break
    basis = _float_pivots(image, basis)
    yield vertex("interior point, then simplex", basis)
    if found := completely_mixed(matrix):
        yield vertex("completely mixed", *found)
    for precise, _ in _precise_pivots(table, basis):
        yield Proposal("multiprecision simplex", precise)


def _only_basis(image: FloatImage) -> Basis | None:
    """The optimal basis, if pivots find it and it has no rival. The interior point copes better with ties."""
    if not (basis := steepest_basis(image.matrix)):
        return None
    if (margin := least_margin(image.matrix, basis)) < -_TIE:  # single precision missed by a pivot or two
        margin = least_margin(image.matrix, basis := _float_pivots(image, basis))
    return basis if margin > _TIE else None


def _within(basis: Basis, rows: Sequence[int], columns: Sequence[int]) -> Basis:
    """A restricted game's basis, in the moves of the whole game."""
    return Basis(tuple(rows[i] for i in basis.rows), tuple(columns[j] for j in basis.columns))


def _float_pivots(image: FloatImage, basis: Basis) -> Basis:
    noise = np.random.default_rng(0)
    if not (tableau := float_tableau(image, basis, noise)):
        return basis
    pivot_to_optimum(tableau, noise)
    return tableau.basis()


def _precise_pivots(table: Grid, basis: Basis) -> Iterator[tuple[Basis, bool]]:
    """Bases at which pivots ended, and whether a fresh tableau then found nothing to improve."""
    payoffs, noise = centred(table.numerators), np.random.default_rng(0)
    image = balanced_image(payoffs, uniform_image(payoffs))
    rounds = iter(range(1, _ROUNDS + 1))
    for precision in PRECISIONS:
        for count in rounds:
            report(f"simplex at {precision} bits, round {count}")
            basis = invertible_part(payoffs, basis)
            if not (tableau := precise_tableau(payoffs, image, basis, precision, noise)):
                break
            if not pivot_to_optimum(tableau, noise):
                yield basis, True
                break
            basis = tableau.basis()
            if count == 1 and image.row_bits.max() < _SHORT_BITS:
                yield basis, False
    yield basis, False


def _rounded(matrix: Floats, mixes: tuple[Floats, Floats], gap: float) -> tuple[list[int], list[int]] | None:
    """The mixes in short decimals, if floats put their guarantees within the gap."""
    if not gap:
        return None
    x, y = (np.maximum(mix, 0) for mix in mixes)
    room = gap - max(estimated_gap(matrix, (x, y)), 0)
    if not room > 0:
        return None
    places = min(math.ceil(math.log10(4 * math.sqrt(max(matrix.shape)) / room)), _MOST_PLACES)
    return decimal_weights(x, places), decimal_weights(y, places)
