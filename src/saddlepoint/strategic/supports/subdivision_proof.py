"""The equilibria with one support, by halving boxes until each provably holds one root or none.

Each mix is written by stick-breaking: a coordinate is the share of what is left that goes to one move. The
forms are then multilinear on the unit cube, so their range on a box is that at its corners. Combining the
equations by the inverse Jacobian makes this test sharp (Mourrain and Pavone, "Subdivision methods for
solving polynomial equations", 2009). A box has exactly one root if a Newton step with that fixed inverse
contracts it into itself (Krawczyk, "Newton-Algorithmen zur Bestimmung von Nullstellen mit Fehlerschranken",
1969). Multiple roots and exact ties at irrational roots are left undecided.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import islice
from typing import Any

import numpy as np
from flint import arb, arb_mat, ctx, fmpq
from numpy.typing import NDArray

from saddlepoint.core.numbers import rational
from saddlepoint.exact.limbs import Floats, Integers
from saddlepoint.strategic.supports.system import Budget, Root, System, Undecided, as_fraction, is_accurate

_MOST_COORDINATES, _MOST_ROUNDS = 10, 16
# Values are at most 1, so a halving or a term of a sum adds an error of at most 2^-53. The limits above
# allow fewer than 2^11 of those in a row, and the rest of the margin covers the rounding of the bounds.
_NOISE = 2.0**-40
_REACH = 1.5  # Krawczyk's box is this much wider, so that it also holds a root on a cut
_REGULARISER = 1e-14  # keeps one singular matrix from failing a whole batch
_BATCH = 128


def roots_by_subdivision(system: System, budget: Budget) -> list[Root]:
    size = len(system.equations)
    if not 0 < size <= _MOST_COORDINATES:
        raise Undecided
    corners = _at_corners(system)
    bits = 200 + 8 * size * (size + int(abs(corners).max()).bit_length())
    points: list[list[arb]] = []
    roots = []
    with ctx.workprec(bits):
        for centre, radii, inverse in _isolating_boxes(corners, size, budget):
            if any(_holds(centre, radii, point) for point in points):
                continue
            budget.spend(corners.size * size * (6 + (bits / 1000) ** 1.5))
            point = _refined(corners[:size], centre, radii, inverse)
            if any(all(map(arb.overlaps, other, point)) for other in points):
                raise Undecided
            points.append(point)
            roots += _judged(system, corners, point)
    return roots


def _at_corners(system: System) -> Integers:
    """A row for each form, the equations first, with its exact values at the corners of the cube."""
    # At a corner, a player uses the move of their first coordinate that is 1, or else their last move.
    moves = [[count - 1 - corner.bit_length() for corner in range(1 << count - 1)] for count in system.shape]
    forms, cells = [*system.equations, *system.inequalities], np.ix_(*moves)
    return np.array([np.broadcast_to(form, system.shape)[cells].ravel() for form in forms])


@cache
def _monomials(size: int) -> tuple[Floats, NDArray[np.int64]]:
    """The matrix that turns values at the corners of [-1, 1]^size into coefficients, and their degrees."""
    matrix = reduce(np.kron, [np.array([[0.5, -0.5], [0.5, 0.5]])] * size)
    return matrix, np.array([monomial.bit_count() for monomial in range(1 << size)])


def _isolating_boxes(corners: Integers, size: int, budget: Budget) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Boxes that each hold one root, and together every equilibrium, by their centres and radii.

    With each comes a matrix M for which `x - M f(x)` at least halves distances, measured in radii.
    """
    (to_coefficients, degrees), linear = _monomials(size), 1 << np.arange(size)[::-1]
    scales = np.maximum(abs(corners).max(axis=1, keepdims=True), 1)
    waiting = [(np.asarray(corners / scales, float)[None], np.full((1, size), 0.5), np.full(size, 0.5), 0)]
    while waiting:
        values, centres, radii, depth = waiting.pop()  # values[box, form, corner]
        budget.spend(150 + len(values) * 5 + values.size / 70)
        is_open = ~((values.max(axis=2) < -_NOISE).any(axis=1) | _has_no_zero(values[:, :size], _NOISE))
        values, centres = values[is_open], centres[is_open]
        inverses = _inverses(values[:, :size] @ to_coefficients[:, linear])
        combined, noise = inverses @ values[:, :size], _NOISE * abs(inverses).sum(axis=2)
        is_open = ~_has_no_zero(combined, noise)
        if depth % size == 0:
            steps = combined[is_open] @ to_coefficients
            steps[:, np.arange(size), linear] -= 1
            bounds = abs(steps) + noise[is_open][..., None]
            slopes = bounds @ (degrees * _REACH ** (degrees - 1.0))
            contracts = (slopes < 0.49) & (bounds[..., 0] < _REACH * (0.99 - slopes))
            for box in np.flatnonzero(is_open)[contracts.all(axis=1)]:
                is_open[box] = False
                yield centres[box], radii * _REACH, inverses[box]
        if not is_open.any():
            continue
        if depth == size * _MOST_ROUNDS:
            raise Undecided
        shift = radii * (np.arange(size) == depth % size) / 2
        values = _halves(values[is_open], depth % size)
        centres = np.concatenate([centres[is_open] - shift, centres[is_open] + shift])
        for start in range(0, len(values), _BATCH):
            part = slice(start, start + _BATCH)
            waiting.append((values[part], centres[part], radii - shift, depth + 1))


def _has_no_zero(values: Floats, noise: Floats | float) -> NDArray[np.bool_]:
    return np.asarray(((values.min(axis=2) > noise) | (values.max(axis=2) < -noise)).any(axis=1))


def _inverses(matrices: Floats) -> Floats:
    """The tests are sound for any matrices, so these need not be accurate."""
    try:
        inverses = np.linalg.inv(matrices + _REGULARISER * np.eye(matrices.shape[1]))
    except np.linalg.LinAlgError:
        inverses = np.linalg.pinv(matrices)
    return np.asarray(inverses, float).clip(-1e30, 1e30)


def _halves(values: Floats, axis: int) -> Floats:
    """The lower halves of all boxes, and then the upper halves."""
    ends = values.reshape(*values.shape[:2], 1 << axis, 2, -1)
    halves = np.stack([ends, ends])
    halves[0, ..., 1, :] = halves[1, ..., 0, :] = (ends[..., 0, :] + ends[..., 1, :]) / 2
    return halves.reshape(-1, *values.shape[1:])


def _holds(centre: Floats, radii: Floats, point: Sequence[arb]) -> bool:
    return all(abs(x - c) < r for x, c, r in zip(point, centre.tolist(), radii.tolist(), strict=True))


def _values(corners: Integers, point: Sequence[Any]) -> Any:
    for coordinate in point:
        low, high = np.split(corners, 2, axis=1)
        corners = low + (high - low) * coordinate
    return corners[:, 0]


def _refined(equations: Integers, centre: Floats, radii: Floats, inverse: Floats) -> list[arb]:
    """Tiny balls around the box's root, by Newton's method."""
    size, point = len(centre), [arb(x) for x in centre.tolist()]
    sides = [equations.reshape(size, 1 << axis, 2, -1) for axis in range(size)]
    slopes = [(side[:, :, 1] - side[:, :, 0]).reshape(size, -1) for side in sides]
    matrix = inverse.astype(object) * [1 / arb(scale) for scale in abs(equations).max(axis=1)]
    for _ in range(ctx.prec.bit_length() + 6):
        errors = _values(equations, point)
        # The contraction halves distances, so the root is at most twice its first step away.
        distance = 2 * abs(matrix @ errors).sum() / _REACH
        if distance < arb(2) ** (80 - ctx.prec):
            balls = [x + arb(0, 2) * distance * r for x, r in zip(point, radii.tolist(), strict=True)]
            if _holds(centre, radii, balls):
                return balls
        columns = [_values(slope, point[:k] + point[k + 1 :]).tolist() for k, slope in enumerate(slopes)]
        step = (
            arb_mat(columns)
            .transpose()
            .solve(arb_mat(size, 1, errors.tolist()), nonstop=True, algorithm="approx")
        )
        point = [(x - change).mid() for x, change in zip(point, step.entries(), strict=True)]
    raise Undecided


def _judged(system: System, corners: Integers, balls: list[arb]) -> list[Root]:
    """The root in these balls, if it is an equilibrium with the whole support."""
    size = len(balls)
    nearby = [as_fraction(x).limit_denominator(1 << ctx.prec // 2 - 45) for x in balls]
    simple = list(map(rational, nearby))
    is_rational = all(map(arb.contains, balls, simple)) and not any(_values(corners[:size], simple))
    point: Sequence[Any] = simple if is_rational else balls
    leads = _values(corners, point)[size:]
    if any(x <= 0 or x >= 1 for x in point) or any(lead < 0 for lead in leads):
        return []
    coordinates = iter(point)
    mixes = [_broken_stick(islice(coordinates, count - 1)) for count in system.shape]
    is_sure = all(0 < x < 1 for x in point) and all(lead >= 0 for lead in leads)
    if not (is_sure and (is_rational or all(is_accurate(arb(x)) for mix in mixes for x in mix))):
        raise Undecided
    return [Root([list(map(as_fraction, mix)) for mix in mixes], is_rational)]


def _broken_stick(coordinates: Iterator[Any]) -> list[Any]:
    shares: list[Any] = [fmpq(1)]
    for coordinate in coordinates:
        shares[-1:] = shares[-1] * coordinate, shares[-1] * (1 - coordinate)
    return shares
