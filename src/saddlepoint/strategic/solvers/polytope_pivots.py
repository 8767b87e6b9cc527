"""Pivots on a best-response polytope, in floats for many bases at once, or exactly for one.

`completeness_proof` describes the polytope and its bases. Variable i is the weight of move i, and variable
`moves + j` is the slack of reply j. A pivot flips the bits of the entering and of the leaving variable.
"""

from collections.abc import Sequence
from typing import cast

import numpy as np
from flint import fmpq, fmpq_mat, fmpz_mat
from numpy.typing import NDArray

from saddlepoint.exact.limbs import Floats
from saddlepoint.strategic.completeness_proof import Masks, Polytope, positions

_ZERO = 1e-13  # floats that differ by less than this are taken to be equal
_CLEAR = 1e-9  # and by more than this, to differ. Between the two, exact arithmetic decides
_WIDE_LEAD = 1e-6  # a level that falls to zero first by this share of the step needs no closer look


def float_pivots(polytope: Polytope, flags: NDArray[np.bool_]) -> tuple[Masks, NDArray[np.bool_]]:
    """For each basis, the two bits that each of its pivots flips, and whether floats could tell them."""
    (matrix, sides), moves, count = polytope.floats, polytope.moves, len(flags)
    used, unused = positions(flags[:, :moves]), positions(~flags[:, :moves])
    tight, loose = positions(flags[:, moves:]), positions(~flags[:, moves:])
    size, rows = used.shape[1], np.arange(count)[:, None]
    basic, nonbasic = np.hstack([used, loose + moves]), np.hstack([unused, tight + moves])
    # `columns[b, v]` is the column of the v-th nonbasic variable, and the last two are the right sides.
    everything = np.vstack([matrix.T, np.eye(polytope.replies), sides.T])
    order = np.hstack([tight, loose])[:, None]  # the tight rows come first
    columns = everything.take(
        np.hstack([nonbasic, np.tile([-2, -1], (count, 1))])[..., None] * polytope.replies + order
    )
    in_use = everything.take(used[..., None] * polytope.replies + order)
    try:
        columns[..., :size] = columns[..., :size] @ np.linalg.inv(in_use[..., :size])
    except np.linalg.LinAlgError:
        return np.zeros((count, moves), polytope.bits.dtype), np.zeros(count, bool)
    columns[..., size:] -= columns[..., :size] @ in_use[..., size:]
    leaving, is_clear = _ratio_tests(columns[:, :-2], columns[:, -2:-1], columns[:, -1:])
    return polytope.bits[nonbasic] | polytope.bits[basic[rows, leaving]], np.asarray(is_clear.all(axis=1))


def _ratio_tests(
    rates: Floats, levels: Floats, perturbations: Floats
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Along the last axis of `rates`, which level falls to zero first, and whether floats can tell."""
    with np.errstate(all="ignore"):
        speeds = rates * (1 / np.maximum(levels, _ZERO))
        leaving = speeds.argmax(axis=-1)
        fastest = np.take_along_axis(speeds, leaving[..., None], axis=-1)
        rivals = np.count_nonzero(speeds > fastest * (1 - _WIDE_LEAD), axis=-1)
    is_clear = (rivals == 1) & (fastest[..., 0] > _CLEAR) & (levels.min(axis=-1) > _WIDE_LEAD)
    if len(close := np.flatnonzero(~is_clear.all(axis=1))):
        leaving[close], is_clear[close] = _close_ratio_tests(
            rates[close], levels[close], perturbations[close]
        )
    return leaving, is_clear


def _close_ratio_tests(
    rates: Floats, levels: Floats, perturbations: Floats
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """The same, where levels may be zero or fall together. The perturbations break those ties."""
    with np.errstate(all="ignore"):
        falls = rates > _CLEAR
        steps = np.where(falls, levels / rates, np.inf)
        step = steps.min(axis=-1, keepdims=True)
        left = levels - step * rates
        is_tied = falls & (left < _ZERO * (1 + step))
        is_vague = (left < _CLEAR) & (rates > _ZERO) & ~is_tied
        leaving = np.where(is_tied, perturbations / rates, np.inf).argmin(axis=-1)
    return leaving, is_tied.any(axis=-1) & ~is_vague.any(axis=-1) & (step[..., 0] > -_CLEAR)


def float_leaving(polytope: Polytope, basis: int, entering: int) -> int:
    """The variable that leaves the basis when this one enters."""
    (matrix, sides), (used, tight) = polytope.floats, polytope.unpacked(basis)
    slack = entering - polytope.moves
    column = matrix[:, entering] if slack < 0 else np.arange(polytope.replies) == slack
    columns, in_use = np.column_stack([column, sides]), matrix[:, used]
    try:
        solved = np.linalg.solve(in_use[tight], columns[tight])
    except np.linalg.LinAlgError:
        return exact_leaving(polytope, basis, entering)
    slacks = columns - in_use @ solved
    slacks[tight] = 0.0
    row, is_clear = _close_ratio_tests(*np.vstack([solved, slacks]).T)
    if not is_clear:
        return exact_leaving(polytope, basis, entering)
    return used[row] if row < len(used) else int(row) - len(used) + polytope.moves


def exact_leaving(polytope: Polytope, basis: int, entering: int) -> int:
    return _exact_leavers(polytope, basis, [entering])[0]


def exact_pivots(polytope: Polytope, basis: int) -> list[int]:
    """The two bits that each pivot from this basis flips."""
    variables = range(polytope.moves + polytope.replies)
    nonbasic = [v for v in variables if bool(basis >> v & 1) != (v < polytope.moves)]
    return [1 << v | 1 << w for v, w in zip(nonbasic, _exact_leavers(polytope, basis, nonbasic), strict=True)]


def _exact_leavers(polytope: Polytope, basis: int, entering: Sequence[int]) -> list[int]:
    (used, tight), moves, replies = polytope.unpacked(basis), polytope.moves, range(polytope.replies)
    columns = [
        polytope.matrix[:, v].tolist() if v < moves else [int(j == v - moves) for j in replies]
        for v in entering
    ]
    rows = list(map(list, zip(*columns, [1] * len(replies), polytope.perturbation, strict=True)))
    tableau = dict(enumerate(rows, moves))
    if used:
        kernel = fmpz_mat(polytope.matrix[np.ix_(tight, used)].tolist())
        solved, factor = cast(fmpq_mat, kernel.solve(fmpz_mat([rows[j] for j in tight]))).numer_denom()
        slacks = fmpz_mat(rows) * factor - fmpz_mat(polytope.matrix[:, used].tolist()) * solved
        tableau = dict(zip(used, solved.tolist(), strict=True)) | dict(enumerate(slacks.tolist(), moves))
    return [
        min((fmpq(row[-2], row[k]), fmpq(row[-1], row[k]), v) for v, row in tableau.items() if row[k] > 0)[2]
        for k in range(len(entering))
    ]
