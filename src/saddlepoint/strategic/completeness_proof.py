"""The proof that a list holds every extreme equilibrium of a two-player table.

A player's best-response polytope is `x >= 0, M x <= 1`, where M holds the opponent's payoffs, made
positive, with a row for each reply. Extreme equilibria are the pairs of vertices at which each player uses
only best responses (von Stengel, "Computing equilibria for two-person games", 2002).

The right side is perturbed to `1 + e r` for a tiny e, which makes the polytope simple. A basis is a bit
mask: bit i says that move i is in use, and bit `moves + j` that reply j is tight. The check makes no pivot.
It shows that each basis is feasible, and that each edge of each basis ends in another of the list. The
graph of a polytope is connected, so no vertex is then missing.
"""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, TypeAlias, cast

import numpy as np
from flint import fmpq_mat, fmpz_mat
from numpy.typing import NDArray

from saddlepoint.core.errors import ProofError
from saddlepoint.exact.limbs import SMALL, Floats, Integers, integers, largest
from saddlepoint.exact.rounding import mantissas_and_bits
from saddlepoint.runtime.progress import report

_ROUNDING = 2.0**-52
_UNDERFLOW = 2.0**-900
_PERTURBATION_BITS = 50
_BATCH_ENTRIES = 100_000  # of tableaus that are held at once, so that they stay in the cache
_EDGES_AT_ONCE = 20_000_000

Masks: TypeAlias = NDArray[Any]
"""Bit masks, as 64-bit integers where those are wide enough, and else as Python's."""


class Polytope:
    """`payoffs` are the opponent's, with a row for each of their replies and a column for each move."""

    def __init__(self, payoffs: Integers) -> None:
        roomy = payoffs if largest(payoffs) < SMALL // 4 else payoffs.astype(object)
        # A constant in a column changes no best response.
        self.matrix = integers(roomy - roomy.min(axis=0) + 1)
        self.replies, self.moves = payoffs.shape
        source = random.Random(0)
        self.perturbation = [source.randrange(1, 2**_PERTURBATION_BITS) for _ in range(self.replies)]
        width = self.moves + self.replies
        self.bits: Masks = np.array([1 << bit for bit in range(width)], np.int64 if width < 64 else object)

    @cached_property
    def floats(self) -> tuple[Floats, Floats]:
        """The matrix with each column scaled to at most 1 by a power of two, and the two right sides."""
        sides = np.column_stack([np.ones(self.replies), np.ldexp(self.perturbation, -_PERTURBATION_BITS)])
        mantissas, bits = mantissas_and_bits(self.matrix)
        return np.ldexp(mantissas, bits - bits.max(axis=0)), sides

    def unpacked(self, basis: int) -> tuple[list[int], list[int]]:
        """The moves in use and the tight replies."""
        bits = [bit for bit in range(basis.bit_length()) if basis >> bit & 1]
        return [i for i in bits if i < self.moves], [j - self.moves for j in bits if j >= self.moves]

    def batches(self, bases: Masks) -> Iterator[tuple[Masks, NDArray[np.bool_]]]:
        """The bases in groups with equally many bits set, each with those bits as rows of flags."""
        size = max(_BATCH_ENTRIES // (self.replies * self.moves), 1)
        for start in range(0, len(bases), 8 * size):
            part = bases[start : start + 8 * size]
            flags = (part[:, None] & self.bits) != 0
            counts = flags.sum(axis=1)
            for count in np.flatnonzero(np.bincount(counts)):  # np.unique imports numpy.ma, which is slow
                chosen = np.flatnonzero(counts == count)
                for piece in np.array_split(chosen, -(-len(chosen) // size)):
                    yield part[piece], flags[piece]

    def levels(self, basis: int) -> list[tuple[int, int]]:
        """Each weight and each slack with its perturbation, exactly, times one positive factor."""
        used, tight = self.unpacked(basis)
        sides = np.array([[1, entry] for entry in self.perturbation], dtype=object)
        weights, factor = np.zeros((self.moves, 2), dtype=object), 1
        if used:
            kernel = fmpz_mat(self.matrix[np.ix_(tight, used)].tolist())
            solved, denominator = cast(fmpq_mat, kernel.solve(fmpz_mat(sides[tight].tolist()))).numer_denom()
            weights[used], factor = [list(map(int, row)) for row in solved.tolist()], int(denominator)
        slacks = factor * sides - self.matrix[:, used].astype(object) @ weights[used]
        return list(map(tuple, [*weights.tolist(), *slacks.tolist()]))


def positions(flags: NDArray[np.bool_]) -> NDArray[np.intp]:
    """For rows with equally many flags set, where they are."""
    return np.nonzero(flags)[1].reshape(len(flags), -1)


def all_labelled_vertices(polytope: Polytope, bases: Masks) -> dict[int, int]:
    """For each vertex but 0, the mask of its support and best responses, with one of its bases."""
    _require(len(bases) > 0 and bool(np.diff(np.sort(bases)).all()))
    vertices: dict[int, int] = {}
    for masks, flags in polytope.batches(bases):
        report(f"proving that the list is complete, {len(vertices):,} vertices")
        _require(bool((flags[:, : polytope.moves].sum(axis=1) * 2 == flags.sum(axis=1)).all()))
        labels, is_sure = _labels_in_floats(polytope, flags)
        for position in np.flatnonzero(~is_sure):
            labels[position] = _exact_labels(polytope, int(masks[position]))
        vertices.update(zip(labels.tolist(), masks.tolist(), strict=True))
    _check_edges(polytope, bases)
    vertices.pop(0, None)
    return vertices


def _labels_in_floats(polytope: Polytope, flags: NDArray[np.bool_]) -> tuple[Masks, NDArray[np.bool_]]:
    """Each basis's labels, and whether a rigorous error bound shows that it is feasible and has just those.

    With R near the inverse of K and |I - R K| <= 1/2, the error of a solution is at most 2 |R| |residual|
    (Higham, "Accuracy and Stability of Numerical Algorithms", 2002). `slop` covers the rounding of each
    product and of the matrix itself, and the bounds are doubled again for their own rounding.
    """
    (matrix, sides), moves, count = polytope.floats, polytope.moves, len(flags)
    used, tight = positions(flags[:, :moves]), positions(flags[:, moves:])
    size, rows = used.shape[1], np.arange(count)[:, None]
    columns = matrix.T[used].transpose(0, 2, 1)  # for each basis, the columns of the moves in use
    kernel, slop = columns[rows, tight], (size + 4) * _ROUNDING
    try:
        inverse = np.linalg.inv(kernel)
    except np.linalg.LinAlgError:
        return np.zeros(count, polytope.bits.dtype), np.zeros(count, bool)
    with np.errstate(all="ignore"):  # a bound that overflows fails every comparison
        drift = np.abs(np.eye(size) - inverse @ kernel) + slop * (np.abs(inverse) @ kernel)
        weights = inverse @ sides[tight]
        slacks = sides - columns @ weights
        noise = slop * (sides + columns @ np.abs(weights)) + _UNDERFLOW
        error = 4 * (np.abs(inverse) @ (np.abs(slacks) + noise)[rows, tight]).max(axis=1, initial=0)[:, None]
        levels = np.concatenate([weights, slacks], axis=1)
        errors = np.concatenate([np.broadcast_to(error, weights.shape), size * error + 2 * noise], axis=1)
        # By Cramer's rule and Hadamard's bound, a level that is not 0 is at least this.
        least = 2.0 ** -min(size * (math.log2(size or 1) / 2 + largest(polytope.matrix).bit_length()), 1000)
        is_zero = np.abs(levels[..., 0]) + errors[..., 0] < least
        is_positive = levels > errors
    holds = is_positive[..., 0] | (is_zero & is_positive[..., 1])
    holds[:, size:] |= flags[:, moves:]
    labelled = flags.copy()
    labelled[rows, used], labelled[:, moves:] = ~is_zero[:, :size], flags[:, moves:] | is_zero[:, size:]
    is_sure = holds.all(axis=1) & (drift.sum(axis=2).max(axis=1, initial=0) < 1 / 4)
    return (labelled * polytope.bits).sum(axis=1), is_sure


def _exact_labels(polytope: Polytope, basis: int) -> int:
    try:
        levels = polytope.levels(basis)
    except ZeroDivisionError:
        levels = []
    _require(bool(levels))
    labels = 0
    for variable, level in enumerate(levels):
        is_move = variable < polytope.moves
        _require(level > (0, 0) or bool(basis >> variable & 1) != is_move)
        labels |= (bool(level[0]) == is_move) << variable
    return labels


def _check_edges(polytope: Polytope, bases: Masks) -> None:
    """An edge frees one variable that is 0, which flips its bit. It must be met from both of its ends."""
    parts = len(bases) * polytope.moves // _EDGES_AT_ONCE * 2 + 1
    for part in range(parts):
        edges = []
        for variable, bit in enumerate(polytope.bits):
            freed = bases[((bases & bit) == 0) == (variable < polytope.moves)] ^ bit
            edges.append(freed[freed % parts == part])
        ends = np.sort(np.concatenate(edges))
        _require(len(ends) % 2 == 0 and bool((ends[0::2] == ends[1::2]).all()))


def _require(holds: bool) -> None:
    if not holds:
        raise ProofError("the list of equilibria is not proved to be complete. Please report this bug.")


def complementary_pairs(
    first: Sequence[int], second: Sequence[int], moves: int, replies: int
) -> list[tuple[int, int]]:
    """The pairs of labels at which each player's support lies among the best responses to the other.

    The first player has `moves` moves and the second `replies`. Where both vertices have just as many best
    responses as moves in use, the two masks must mirror each other.
    """
    own = (1 << moves) - 1
    mirrored = {labels >> replies | (labels & (1 << replies) - 1) << moves: labels for labels in second}
    pairs = {(labels, mirrored[labels]) for labels in first if labels in mirrored}
    kind = np.int64 if moves + replies < 64 else object
    xs, ys = np.array(first, kind), np.array(list(mirrored), kind)
    # Flipping the moves' bits leaves in `xs` the labels that x has, and in `ys` those that y lacks.
    xs, ys = xs ^ own, ys ^ own
    for x in (x for x in xs.tolist() if x.bit_count() > moves):
        pairs.update((x ^ own, mirrored[y ^ own]) for y in ys[(ys & ~x) == 0].tolist())
    for y in (y for y in ys.tolist() if y.bit_count() < moves):
        pairs.update((x ^ own, mirrored[y ^ own]) for x in xs[(xs & y) == y].tolist())
    return sorted(pairs)


def undominated(tables: Sequence[Integers]) -> list[list[int]]:
    """The moves left once those that another move strictly dominates are gone. No equilibrium uses those."""
    kept = [list(range(size)) for size in tables[0].shape]
    player = unchanged = 0
    while unchanged < len(tables):
        table = np.moveaxis(tables[player][np.ix_(*kept)], player, 0).reshape(len(kept[player]), -1)
        is_left = (table == table.max(axis=0)).any(axis=1)  # a best response is never dominated
        for move in np.flatnonzero(~is_left):
            is_left[move] = not _is_dominated(table, table[move])
        unchanged = unchanged + 1 if is_left.all() else 1
        kept[player], player = np.array(kept[player])[is_left].tolist(), (player + 1) % len(tables)
    return kept


def _is_dominated(table: Integers, row: Integers) -> bool:
    """Each rival that fails shows a column that rules out others too."""
    rivals = np.flatnonzero(table[:, row.argmax()] > row.max())
    while len(rivals):
        is_better = table[rivals[len(rivals) // 2]] > row
        if is_better.all():
            return True
        column = is_better.argmin()
        rivals = rivals[table[rivals, column] > row[column]]
    return False
