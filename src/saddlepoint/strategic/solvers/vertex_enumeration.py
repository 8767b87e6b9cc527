"""All extreme equilibria of a two-player table, from the vertices of both best-response polytopes.

See Avis, Rosenberg, Savani and von Stengel, "Enumeration of Nash equilibria for two-player games", 2010.
"""

import contextlib
import math
import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core.errors import ProofError
from saddlepoint.core.strategy import spread
from saddlepoint.exact.limbs import Integers
from saddlepoint.runtime.progress import report
from saddlepoint.strategic.completeness_proof import (
    Masks,
    Polytope,
    all_labelled_vertices,
    complementary_pairs,
    positions,
)
from saddlepoint.strategic.solvers.polytope_pivots import exact_pivots, float_pivots

Mixes: TypeAlias = tuple[list[int], list[int]]
_Watch: TypeAlias = Callable[[Masks, NDArray[np.bool_]], None]

_EXACT_COST = 30  # an exact basis takes about as long as this many in floats
_NOISE = 1e-9
_REGULARISER = 1e-14  # keeps one singular matrix from failing a whole batch
_MOST_LEVELS_PER_VARIABLE = 4  # a search in floats that goes deeper is circling


class TooManyVertices(Exception):
    """The polytopes have more bases than the search may visit."""


class _Astray(Exception):
    """Rounding has led the search to a basis that is none."""


class Enumeration:
    """`early` gathers likely equilibria while the search goes on, in case it is interrupted.

    It may visit `most` bases. If it `is_hurried`, those that need exact arithmetic count for more.
    """

    def __init__(self, tables: Sequence[Integers], most: int, is_hurried: bool) -> None:
        self.tables, self.most, self.is_hurried = tables, most, is_hurried
        self.early: list[Mixes] = []
        self._spent = 0

    def run(self, kept: Sequence[Sequence[int]]) -> list[Mixes]:
        """`kept` has each player's moves that an equilibrium may use.

        The player with fewer moves goes first, which shows the other's moves that are never best responses.
        """
        seat = int(len(kept[1]) < len(kept[0]))
        moves, replies = list(kept[seat]), list(kept[1 - seat])
        own, other = (self.tables[player].T if seat else self.tables[player] for player in (seat, 1 - seat))

        def whole(x: Sequence[int], y: Sequence[int]) -> Mixes:
            mixes = spread(moves, x, len(own)), spread(replies, y, own.shape[1])
            return mixes[::-1] if seat else mixes

        first, second = Polytope(other[np.ix_(moves, replies)].T), Polytope(own[np.ix_(moves, replies)])

        def note_early(masks: Masks, flags: NDArray[np.bool_]) -> None:
            for basis in masks[_have_partners(second, flags)].tolist():
                partner = basis >> first.moves | (basis & (1 << first.moves) - 1) << second.moves
                with contextlib.suppress(ZeroDivisionError):
                    self.early.append(whole(weights_at(first, basis), weights_at(second, partner)))

        xs = self._vertices(first, None if self.is_hurried else note_early)
        ever_best = reduce(operator.or_, xs) >> len(moves)
        if useless := [len(moves) + j for j in range(len(replies)) if not ever_best >> j & 1]:
            xs = {_without_bits(labels, useless): basis for labels, basis in xs.items()}
            replies = [reply for j, reply in enumerate(replies) if ever_best >> j & 1]
            second = Polytope(own[np.ix_(moves, replies)])
        ys = self._vertices(second, None)
        pairs = complementary_pairs(list(xs), list(ys), len(moves), len(replies))
        if len(pairs) > self.most // _EXACT_COST:
            raise TooManyVertices
        x_weights = {x: weights_at(first, xs[x]) for x in {x for x, _ in pairs}}
        y_weights = {y: weights_at(second, ys[y]) for y in {y for _, y in pairs}}
        return [whole(x_weights[x], y_weights[y]) for x, y in pairs]

    def _vertices(self, polytope: Polytope, watch: _Watch | None) -> dict[int, int]:
        """Floats propose the bases. If the proof refuses them, the search is repeated exactly."""
        spent = self._spent
        with contextlib.suppress(_Astray, ProofError):
            return all_labelled_vertices(polytope, self._bases(polytope, watch, in_floats=True))
        self._spent = spent
        return all_labelled_vertices(polytope, self._bases(polytope, watch, in_floats=False))

    def _bases(self, polytope: Polytope, watch: _Watch | None, in_floats: bool) -> Masks:
        """Breadth-first from the origin. A level's neighbours lie in it, or in the one before or after."""
        levels = [polytope.bits[:0], np.zeros(1, polytope.bits.dtype)]
        while len(levels[-1]):
            found = []
            for masks, flags in polytope.batches(levels[-1]):
                if in_floats:
                    flips, is_clear = float_pivots(polytope, flags)
                else:
                    flips = np.zeros((len(masks), polytope.moves), masks.dtype)
                    is_clear = np.zeros(len(masks), bool)
                self._spend(len(masks) + self.is_hurried * _EXACT_COST * int((~is_clear).sum()))
                try:
                    for position in np.flatnonzero(~is_clear):
                        flips[position] = exact_pivots(polytope, int(masks[position]))
                except (ZeroDivisionError, ValueError):
                    raise _Astray from None
                found.append(_distinct((flips ^ masks[:, None]).ravel()))
                if watch:
                    watch(masks, flags)
            fresh = _distinct(np.concatenate(found))
            known = np.sort(np.concatenate(levels[-2:]))
            levels.append(fresh[known[np.searchsorted(known, fresh) % len(known)] != fresh])
            if len(levels) > _MOST_LEVELS_PER_VARIABLE * len(polytope.bits) and in_floats:
                raise _Astray
        return np.concatenate(levels)

    def _spend(self, bases: int) -> None:
        self._spent += bases
        if self._spent > self.most:
            raise TooManyVertices
        report(f"{self._spent:,} vertices visited, about {len(self.early):,} equilibria so far")


def _distinct(masks: Masks) -> Masks:
    masks = np.sort(masks)
    return cast(Masks, masks[np.append(True, masks[1:] != masks[:-1])])


def weights_at(polytope: Polytope, basis: int) -> list[int]:
    weights = [level for level, _ in polytope.levels(basis)[: polytope.moves]]
    common = math.gcd(*weights) or 1
    return [weight // common for weight in weights]


def _without_bits(mask: int, bits: Sequence[int]) -> int:
    """The mask with these bits, in rising order, cut out of it."""
    for bit in reversed(bits):
        mask = mask >> bit + 1 << bit | mask & (1 << bit) - 1
    return mask


def _have_partners(second: Polytope, flags: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """For bases of the first polytope, whether the mirror image looks feasible in the second."""
    tight, used = positions(flags[:, : second.replies]), positions(flags[:, second.replies :])
    columns = second.floats[0].T[used].transpose(0, 2, 1)
    kernel = columns[np.arange(len(flags))[:, None], tight] + _REGULARISER * np.eye(used.shape[1])
    try:
        weights = np.linalg.solve(kernel, np.ones((*used.shape, 1)))
    except np.linalg.LinAlgError:
        return np.zeros(len(flags), bool)
    is_feasible = (weights > -_NOISE).all(axis=(1, 2)) & (columns @ weights < 1 + _NOISE).all(axis=(1, 2))
    return np.asarray(is_feasible & flags.any(axis=1))
