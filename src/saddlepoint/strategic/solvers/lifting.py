"""Exact solutions of a dense integer system from one float inverse (Wan's numeric lifting).

Each step takes the next few bytes of the solution from the inverse, and updates the residual exactly.
With enough bytes, continued fractions give the common denominator. The proof checks the result.
See Wan, "An Algorithm to Solve Integer Linear Systems Exactly Using Numerical Methods", 2006.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from flint import fmpz
from numpy.typing import NDArray

from saddlepoint.exact.limbs import LIMB_BITS, Floats, Integers, join, largest, split
from saddlepoint.runtime.progress import report

Solved: TypeAlias = tuple[list[int], int]

_BITS_PER_ROW = 16  # FLINT is the quicker if an entry has more bits than this for each row of the system
_MARGIN = 64  # bits by which a fraction must fit better than chance
_FIT_BITS = 40  # bits by which a continued fraction's remainder must drop for it to count as ended
_WIDEST_DIGIT = 4  # bytes that one step takes, at most
_EXACT = 2.0**52  # a sum of products that ends below this is unlikely to have been rounded on its way
_SEEN_BYTES = 16  # of the residual, from which the next digit is estimated
_PROMPT_BYTES = 10  # of the residual, which must be up to date at each step
_TIERS = (9, 19, 39)  # the limbs from each of these to the next are multiplied by several digits at once
_LEADING_BITS = 600  # on which Lehmer's method runs Euclid's algorithm
_FLINT_BITS = 5000  # from which FLINT's integers are quicker than Python's
_GROWTH = 4  # how many times as many bits each further attempt lifts
_LAPACK_BLOCK = 64  # workspace for each row of the inverse
_REPORT_EVERY = 256  # steps


class _Diverged(Exception):
    """The float inverse is too rough for this many bytes a step."""


def lift(system: Integers, targets: Sequence[Integers]) -> list[Solved] | None:
    """Solve the system for the first target and its transpose for any second, or None where floats cannot.

    The solutions must be of the size of probabilities.
    """
    size = len(system)
    stacked = np.vstack([system, *targets])
    if largest(stacked).bit_length() > _BITS_PER_ROW * size:
        return None
    from scipy.linalg import lapack  # numpy's own threads would fight those of the interior point

    limbs = _balanced(split(stacked))[::-1]
    # The image is the system in units of its top limb, so it cannot overflow.
    leading = limbs[: _SEEN_BYTES // 2, :size]
    image = np.tensordot(0.5 ** (LIMB_BITS * np.arange(len(leading))), leading, 1)
    factors, pivots, is_singular = lapack.dgetrf(image)
    if is_singular or not np.isfinite(factors).all():
        return None
    determinant_bits = max(
        int(np.log2(np.abs(np.diag(factors))).sum()) + LIMB_BITS * (len(limbs) - 1) * size, 0
    )
    inverse = lapack.dgetri(factors, pivots, lwork=_LAPACK_BLOCK * size)[0]
    sides = (limbs[:, :size], inverse), (limbs[:, :size].transpose(0, 2, 1), inverse.T)
    solved: list[Solved] = []
    for width in range(_WIDEST_DIGIT, 0, -1):
        with suppress(_Diverged):
            for side in range(len(solved), len(targets)):
                lifting = _Lifting(*sides[side], limbs[:, size + side], width)
                solved.append(lifting.solve(determinant_bits, likely=solved[0][1] if solved else 1))
            return solved
    return None


def _balanced(limbs: Floats) -> Floats:
    """The same numbers in limbs of either sign, whose products mostly cancel in a sum."""
    for low, high in pairwise(limbs):
        carry = low >= 2 ** (LIMB_BITS - 1)
        low -= carry * 2.0**LIMB_BITS
        high += carry
    return limbs


class _Lifting:
    """The solution's expansion in base `256**width`.

    `digits[k][i]` is digit k of unknown i. `limbs` stacks the system's limb matrices, and `target` the
    target's limbs. All three have the most significant first. The digits so far leave of the target's
    entry i the sum of `residual[k, i] / 256**k`, in units of the top limb. No carry is ever needed, since
    each `residual[k]` moves up to `residual[0]`, where the large parts cancel.
    """

    def __init__(self, limbs: Floats, inverse: Floats, target: Floats, width: int) -> None:
        self.inverse, self.target, self.width = inverse, target, width
        self.limbs = np.ascontiguousarray(limbs)  # so that one call of BLAS can take several limbs
        self.residual = np.zeros((2 * len(limbs) + _SEEN_BYTES, len(inverse)), np.int64)
        self.residual[: 2 * len(limbs) : 2] = target
        self.digits: list[NDArray[np.int64]] = []
        # An arbitrary combination of the unknowns is likely to have their common denominator.
        self.multipliers = np.arange(len(inverse)) * 37 % 101 + 1

    def solve(self, determinant_bits: int, likely: int) -> Solved:
        """Numerators and their denominator, which is often `likely` and far below the determinant."""
        for bits in _lengths(determinant_bits, likely.bit_length(), len(self.limbs) > _TIERS[0]):
            (self._extend if len(self.limbs) > 1 else self._extend_short)(bits)
            digits = np.array(self.digits[::-1]).T
            [combination] = join((self.multipliers @ digits)[np.newaxis], self.width)
            extra = _denominator(combination * likely, 8 * self.width * len(self.digits), likely.bit_length())
            if extra and (solved := self._numerators(digits, likely * extra)) and self._fits(*solved):
                return solved
        raise _Diverged

    def _extend_short(self, bits: int) -> None:
        """With one limb the residual stays in floats, and all the steps are checked at once."""
        step, system, residual = 8 * self.width, self.limbs[0], self.residual[0].astype(np.float64)
        while (count := min(-(-bits // step) - len(self.digits), _REPORT_EVERY)) > 0:
            digits, products = np.empty((2, count, len(system)))
            with np.errstate(all="ignore"):
                for digit, product in zip(digits, products, strict=True):
                    residual *= 2.0**step
                    np.rint(self.inverse.dot(residual), out=digit)
                    residual -= system.dot(digit, out=product)
            if not (np.abs(digits).max() <= 2.0 ** (step + 2) and np.abs(products).max() < _EXACT):
                raise _Diverged
            self.digits.extend(digits.astype(np.int64))
            self.residual[0] = residual
            if count == _REPORT_EVERY:
                report(f"exact solve, {step * len(self.digits):,} bits")

    def _extend(self, bits: int) -> None:
        width, residual, step = self.width, self.residual, 8 * self.width
        prompt = self.limbs[: _TIERS[0]]
        at_limbs, seen = residual[: 2 * len(prompt) : 2], residual[:_SEEN_BYTES]
        rising, falling = 256 ** np.arange(width, -1, -1), 256.0 ** -np.arange(_SEEN_BYTES)
        while step * len(self.digits) < bits:
            residual[0] = rising @ residual[: width + 1]  # the terms may wrap around, but their sum fits
            residual[1:-width] = residual[width + 1 :]
            digit = np.rint(self.inverse @ (falling @ seen))
            products = (prompt.reshape(-1, len(digit)) @ digit).reshape(-1, len(digit))
            if not (np.abs(digit).max() <= 2.0 ** (step + 2) and np.abs(products).max() < _EXACT):
                raise _Diverged
            at_limbs -= products.astype(np.int64)
            self.digits.append(digit.astype(np.int64))
            if len(prompt) < len(self.limbs):
                self._catch_up()
            if len(self.digits) % _REPORT_EVERY == 0:
                report(f"exact solve, {step * len(self.digits):,} bits")

    def _catch_up(self) -> None:
        """Low limbs matter only some steps later, so each pass over them can serve several digits."""
        for start, end in pairwise((*_TIERS, len(self.limbs))):
            batch = (2 * start - _PROMPT_BYTES) // self.width + 1
            if start < len(self.limbs) and len(self.digits) % batch == 0:
                newest_first = np.array(self.digits[: -batch - 1 : -1], np.float64)
                size = len(self.inverse)
                flat = newest_first @ self.limbs[start:end].reshape(-1, size).T
                products = flat.astype(np.int64).reshape(batch, -1, size)
                for age in range(batch):  # an older digit's place in the residual has moved up
                    self.residual[2 * start - age * self.width :: 2][: len(products[age])] -= products[age]

    def _fits(self, numerators: list[int], denominator: int) -> bool:
        """Check a combination of the equations. Tiny probabilities can make a wrong fraction look right."""
        combined = np.column_stack([self.multipliers @ self.limbs, self.target @ self.multipliers])
        *coefficients, total = join(combined[::-1].T.astype(np.int64), LIMB_BITS // 8)
        return sum(a * x for a, x in zip(coefficients, numerators, strict=True)) == total * denominator

    def _numerators(self, digits: NDArray[np.int64], denominator: int) -> Solved | None:
        """Round `solution * denominator`, first taking in any small factor that the combination lost."""
        count = min((denominator.bit_length() + 3 * _MARGIN) // (8 * self.width), digits.shape[1])
        bits = 8 * self.width * count
        numerators: list[int] = []
        half, whole = 1 << bits - 1, fmpz if bits > _FLINT_BITS else int
        for nearly in join(digits[:, -count:], self.width):
            scaled = int(whole(nearly) * denominator)
            error = scaled - ((scaled + half) >> bits << bits)
            if error.bit_length() > denominator.bit_length() + _MARGIN:
                if not (extra := _denominator(scaled, bits, denominator.bit_length())):
                    return None
                numerators, denominator = [entry * extra for entry in numerators], denominator * extra
                scaled *= extra
            numerators.append((scaled + half) >> bits)
        return numerators, denominator


def _lengths(determinant_bits: int, known_bits: int, is_costly: bool) -> Iterator[int]:
    """How many bits to lift for each attempt. A fraction takes twice the bits of its denominator.

    That divides the determinant, and in a skew-symmetric system it divides the determinant's square root.
    """
    bits = known_bits + 3 * _MARGIN
    while bits < determinant_bits // 2:
        yield bits
        bits *= _GROWTH
    if known_bits > 1:
        yield known_bits + 3 * _MARGIN
    yield determinant_bits + 3 * _MARGIN
    if is_costly:  # long entries often come from a common denominator, of which much cancels
        yield from (determinant_bits * tenths // 10 + 3 * _MARGIN for tenths in range(11, 20))
    yield 2 * determinant_bits + 3 * _MARGIN
    yield 2 * determinant_bits + 6 * _MARGIN + known_bits


def _denominator(scaled: int, bits: int, noisy_bits: int) -> int | None:
    """The denominator of the fraction that `scaled / 2**bits` approximates, if one clearly does."""
    whole: Any = fmpz if bits > _FLINT_BITS else int
    larger, smaller, before, denominator = map(whole, (1 << bits, scaled & ((1 << bits) - 1), 0, 1))
    while 2 * denominator.bit_length() + noisy_bits + _MARGIN <= bits:
        # A drop alone is not enough, since probabilities like 2**-k cause drops long before the end.
        size = denominator.bit_length()
        if smaller.bit_length() <= min(bits - size - _FIT_BITS, size + noisy_bits + _MARGIN):
            return int(denominator)
        if (shift := larger.bit_length() - _LEADING_BITS) > 0:
            a, b, c, d = _leading_steps(int(larger >> shift), int(smaller >> shift))
            if b:
                larger, smaller = abs(a * larger - b * smaller), abs(c * larger - d * smaller)
                before, denominator = a * before + b * denominator, c * before + d * denominator
                continue
        step, rest = divmod(larger, smaller)
        larger, smaller = smaller, rest
        before, denominator = denominator, step * denominator + before
    return None


def _leading_steps(larger: int, smaller: int) -> tuple[int, int, int, int]:
    """The unsigned matrix of those steps of Euclid's algorithm that the leading bits decide (Lehmer, 1938).

    It stops before a large quotient, which may be the end of the fraction.
    """
    a, b, c, d = 1, 0, 0, 1
    while smaller.bit_length() > _LEADING_BITS // 2 + _MARGIN:
        step, rest = divmod(larger, smaller)
        if step.bit_length() > _FIT_BITS // 2:
            break
        larger, smaller, a, b, c, d = smaller, rest, c, d, step * c + a, step * d + b
    return a, b, c, d
