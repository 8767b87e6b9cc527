"""What floats stand for, a whole array at a time.

A float is scaled so that its longest decimal is a whole number, and its shortest decimal is then the
roundest number within half a gap between floats. Close calls are left to the functions for one float.
"""

from functools import cache
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core.numbers import SIMPLE_DENOMINATOR, Ratio, float_ratio
from saddlepoint.exact.limbs import Floats, Integers

Wholes: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
Multiples: TypeAlias = tuple[Integers, Wholes, list[Ratio]]
"""Counts, kinds and units. Number `i` is `counts[i]` times `units[kinds[i]]`."""

_FEWEST = 32  # fewer floats are quicker one by one
_BATCH = 2**14  # floats at once, so that the arrays stay in the cache
_MOST_POWER = 290  # of ten, so that no part of a product overflows or underflows
_EXACT_POWERS = np.array([float(10**power) for power in range(23)])
_CLOSE = 1e-5  # in units of the last digit. The scaling errs by less than 1e-6.


def float_multiples(values: Floats) -> Multiples:
    """The `float_ratio` of each of these finite floats."""
    counts, powers, bottoms = np.zeros((3, len(values)), np.int64)
    is_sure = np.zeros(len(values), bool)
    for start in range(0, len(values) * (len(values) >= _FEWEST), _BATCH):
        batch = slice(start, start + _BATCH)
        counts[batch], powers[batch], bottoms[batch], is_sure[batch] = _meanings(np.abs(values[batch]))
    counts[values < 0] *= -1
    # A decimal's code is its power, and a fraction's is its denominator, beyond all powers.
    codes = np.where(bottoms > 1, _MOST_POWER + bottoms, powers)
    used, kinds = np.unique(codes[is_sure], return_inverse=True)
    units = [(1, code - _MOST_POWER) if code > _MOST_POWER else power_of_ten(-code) for code in used.tolist()]
    codes[is_sure] = kinds
    if not is_sure.all():
        ratios = cast(list[Ratio], list(map(float_ratio, values[~is_sure].tolist())))
        places = {bottom: place for place, bottom in enumerate({bottom for _, bottom in ratios}, len(units))}
        counts = counts.astype(object)
        counts[~is_sure] = np.array([top for top, _ in ratios], object)
        codes[~is_sure] = [places[bottom] for _, bottom in ratios]
        units += [(1, bottom) for bottom in places]
    return counts, codes, units


def power_of_ten(power: int) -> Ratio:
    return (10**power, 1) if power >= 0 else (1, 10**-power)


def widened(array: NDArray[Any]) -> Floats:
    """For floats of single or half precision, the doubles nearest to the decimals that they print as."""
    values = array.ravel()
    doubles, is_sure = np.zeros(len(values)), values == 0
    for start in range(0, len(values) * (array.dtype == np.float32), _BATCH):
        batch = slice(start, start + _BATCH)
        doubles[batch], is_sure[batch] = _widened_singles(values[batch])
    rest, positions = np.unique(values[~is_sure], return_inverse=True)
    doubles[~is_sure] = np.array([float(str(value)) for value in rest])[positions]
    return doubles.reshape(array.shape)


def _widened_singles(values: NDArray[np.float32]) -> tuple[Floats, Flags]:
    is_usual = (np.abs(values) > 1e-13) & (np.abs(values) < 1e8)
    sizes = np.where(is_usual, np.abs(values), np.float32(1))
    scales = _EXACT_POWERS[8 - np.floor(np.log10(sizes.astype(np.float64))).astype(np.int64)]
    rests, wholes = np.modf(sizes * scales)
    digits, _, is_sure = _roundest(sizes, scales, wholes.astype(np.int64), rests, 9, 6)
    return np.copysign(digits / scales, values) * is_usual, (is_sure & is_usual) | (values == 0)


def _meanings(sizes: Floats) -> tuple[Wholes, Wholes, Wholes, Flags]:
    """Each size as `top / 10**power / bottom`, and whether that is sure."""
    is_usual = (sizes > 1e-270) & (sizes < 2.0**52)
    sizes = np.where(is_usual, sizes, 1)
    powers = 16 - np.floor(np.log10(sizes)).astype(np.int64)
    scales, scale_errors = _scales()[:, powers]
    # Dekker's product: the halves multiply exactly, which gives the rounding error of `products`.
    products, (a, b), (c, d) = sizes * scales, _halves(sizes), _halves(scales)
    errors = (a * c - products + a * d + b * c + b * d) + sizes * scale_errors
    wholes = products.astype(np.int64) + np.floor(errors).astype(np.int64)
    tops, is_short, is_sure = _roundest(sizes, scales, wholes, errors - np.floor(errors), 17, 15)
    bottoms = np.ones_like(tops)
    is_open = ~is_short & (sizes >= 1 / SIMPLE_DENOMINATOR)
    for search, is_chosen in ((_by_convergents, sizes <= 2**30), (_by_trial, sizes > 2**30)):
        search(sizes, np.flatnonzero(is_open & is_chosen), tops, bottoms, powers)
    return tops, powers, bottoms, is_sure & is_usual


@cache
def _scales() -> Floats:
    """The powers of ten in one row, and their rounding errors in another."""
    powers = [10**power for power in range(_MOST_POWER)]
    return np.array([list(map(float, powers)), [float(power - int(float(power))) for power in powers]])


def _halves(values: Floats) -> tuple[Floats, Floats]:
    """Veltkamp's split into two floats of 26 bits."""
    spread = values * (2**27 + 1)
    high = spread - (spread - values)
    return high, values - high


def _roundest(
    sizes: NDArray[Any], scales: Floats, wholes: Wholes, rests: Floats, most: int, fewest: int
) -> tuple[Wholes, Flags, Flags]:
    """The shortest decimals, scaled as `wholes + rests` are to `most` digits, with two flags for each.

    The first says that `fewest` digits suffice, and the second that the result is sure. No two decimals
    of that length round to one float, so shorter ones need no search of their own.
    """
    reach = np.spacing(sizes) * scales / 2
    # Below a power of two the floats are twice as dense.
    is_sure = (wholes >= 10 ** (most - 1)) & (wholes < 10**most) & (np.frexp(sizes)[0] != 0.5)
    digits = wholes
    for step in (10**zeros for zeros in range(most - fewest + 1)):
        below = wholes // step * step
        above = wholes - below + rests
        distance = np.minimum(above, step - above)
        fits = distance < reach
        digits = np.where(fits, below + step * (above > step / 2), digits)
        is_sure &= (np.abs(distance - reach) > _CLOSE) & ~(fits & (step / 2 - distance < _CLOSE))
    return digits, fits, is_sure


def _by_convergents(sizes: Floats, left: Wholes, tops: Wholes, bottoms: Wholes, powers: Wholes) -> None:
    """Write in the simple fractions among `sizes[left]`, by Euclid's algorithm on their fractional parts."""
    rests = (np.modf(sizes[left])[0] * 2.0**62).astype(np.int64)  # exact from 2**-10 on
    divisors, before, last = np.full(len(left), 2**62), np.zeros_like(left), np.ones_like(left)
    while len(left):
        steps, remainders = np.divmod(divisors, np.maximum(rests, 1))
        following = np.minimum(steps, SIMPLE_DENOMINATOR + 1) * last + before
        nearest = np.rint(sizes[left] * last)
        hit = nearest / last == sizes[left]
        tops[left[hit]], bottoms[left[hit]], powers[left[hit]] = nearest[hit], last[hit], 0
        on = np.flatnonzero(~hit & (rests > 0) & (following <= SIMPLE_DENOMINATOR))
        left, divisors, rests, before, last = left[on], rests[on], remainders[on], last[on], following[on]


def _by_trial(sizes: Floats, left: Wholes, tops: Wholes, bottoms: Wholes, powers: Wholes) -> None:
    """The same for sizes beyond 2**30. Their fractional parts are so short that every product is exact."""
    (rests, wholes), reach = np.modf(sizes[left]), np.spacing(sizes[left]) / 2
    for bottom in range(1, SIMPLE_DENOMINATOR + 1):
        if not len(left):
            break
        nearest = np.rint(rests * bottom)
        if (hit := np.abs(nearest - rests * bottom) < reach * bottom).any():
            tops[left[hit]] = wholes[hit].astype(np.int64) * bottom + nearest[hit].astype(np.int64)
            bottoms[left[hit]], powers[left[hit]] = bottom, 0
            left, rests, wholes, reach = left[~hit], rests[~hit], wholes[~hit], reach[~hit]
