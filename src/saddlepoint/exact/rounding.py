"""Between exact numbers and floats."""

from collections.abc import Sequence
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray

from saddlepoint.exact.limbs import Floats, Integers


def decimal_weights(shares: Floats, places: int) -> list[int]:
    """Integers in nearly these proportions that add up to `10**places`, by largest remainders."""
    whole = 10**places
    scaled = shares / shares.sum() * whole
    weights = np.floor(scaled).astype(np.int64)
    weights[np.argsort(weights - scaled, kind="stable")[: max(whole - int(weights.sum()), 0)]] += 1
    weights[np.argmax(weights)] += whole - int(weights.sum())
    return weights.tolist()  # type: ignore[no-any-return]


def scaled_floats(values: Integers) -> tuple[Floats, int]:
    """The values over the power of two that makes them at most 1 in size, and its exponent."""
    mantissas, bits = mantissas_and_bits(values)
    top = int(bits.max(initial=0))
    return np.ldexp(mantissas, bits - top), top


def mantissas_and_bits(values: Integers) -> tuple[Floats, NDArray[np.int32]]:
    """Like `frexp`, for integers of any length."""
    try:
        return np.frexp(values.astype(np.float64))
    except OverflowError:
        dropped = np.array([max(entry.bit_length() - 64, 0) for entry in values.flat]).reshape(values.shape)
        mantissas, bits = np.frexp((values >> dropped.astype(object)).astype(np.float64))
        return mantissas, (bits + dropped).astype(np.int32)


def rounded_counts(weights: Sequence[int], steps: int) -> list[int]:
    """Counts in nearly these proportions that add up to `steps`, by largest remainders."""
    total = sum(weights)
    counts, rests = map(list, zip(*(divmod(weight * steps, total) for weight in weights), strict=True))
    for move in nlargest(steps - sum(counts), range(len(counts)), key=rests.__getitem__):
        counts[move] += 1
    return counts
