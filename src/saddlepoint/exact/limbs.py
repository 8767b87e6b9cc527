"""Exact products of long integers at the speed of BLAS.

An integer is cut into 16-bit limbs, which are its digits in base 2**16. Sums of limb products stay below
2**53, where floats are exact.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Integers: TypeAlias = NDArray[Any]
"""Either int64 with every entry below `SMALL` in size, or Python integers."""
Floats: TypeAlias = NDArray[np.float64]

SMALL = 2**60  # leaves room to add four entries without overflow
LIMB_BITS = 16
_MOST_TERMS = 2**20  # in one float sum of 32-bit limb products, which keeps it below 2**53
_MOST_INT64_TERMS = 2**30  # in one int64 sum of them
_FEWEST_TERMS = 16  # a shorter sum is left to Python's integers
_BATCH_ENTRIES = 2**22  # in the rows that are multiplied at once, which bounds the memory
_WORD_BYTES = 8  # in an int64
_SIGN_BIT = 63
_SAMPLES = 9  # rows, or columns, from which the offsets are guessed
_SPARSE_SHARE = 16  # one entry in so many, or fewer, is quicker to multiply by itself
_SPARSE_FROM = 2**24  # entries times the vector's bits, from which it pays to look for a sparse form


def integers(values: object) -> Integers:
    """An integer array in its narrowest exact form."""
    array = values if isinstance(values, np.ndarray) else np.array(values, dtype=object)
    return array.astype(np.int64 if largest(array) < SMALL else object, copy=False)


def largest(array: Integers) -> int:
    return max(int(array.max()), -int(array.min())) if array.size else 0


def split(array: Integers) -> Floats:
    """The limbs along a new first axis, least significant first. Only the last has a sign."""
    count = largest(array).bit_length() // LIMB_BITS + 1
    if count == 1:
        return array.astype(np.float64)[np.newaxis]
    if array.dtype == object:
        raw = b"".join([entry.to_bytes(2 * count, "little", signed=True) for entry in array.ravel().tolist()])
        words = np.frombuffer(raw, "<u2").reshape(*array.shape, count)
    else:
        words = np.ascontiguousarray(array, "<i8").view("<u2").reshape(*array.shape, 4)[..., :count]
    limbs: Floats = np.moveaxis(words, -1, 0).astype(np.float64, order="C")
    limbs[-1] -= (limbs[-1] >= 2 ** (LIMB_BITS - 1)) * 2.0**LIMB_BITS
    return limbs


def join(digits: NDArray[np.int64], width: int) -> list[int]:
    """For each row, the sum of `digit * 256**(width * position)`. Digits may be any int64."""
    (rows, count), bits = digits.shape, largest(digits).bit_length()
    # An offset makes each digit unsigned, and is taken off the totals. In a sum of uint64 it may wrap around.
    offset, planes = 1 << min(bits, _SIGN_BIT), min(bits, _SIGN_BIT) // (8 * width) + 1
    unsigned = (digits.view(np.uint64) + np.uint64(offset)).astype("<u8", order="C", copy=False)
    raw = unsigned.view(np.uint8).reshape(rows, count, _WORD_BYTES)
    # A plane is the same `width` bytes of every digit. All rows are read as one integer, with room to carry.
    total = 0
    for start in range(0, planes * width, width):
        part = raw[:, :, start : start + width]
        plane = np.zeros((rows, count + planes, width), np.uint8)
        plane[:, :count, : part.shape[2]] = part
        total += int.from_bytes(plane.tobytes(), "little") << 8 * start
    size = (count + planes) * width
    data = total.to_bytes(rows * size, "little")
    excess = int.from_bytes((b"\1" + bytes(width - 1)) * count, "little") * offset
    return [int.from_bytes(data[at : at + size], "little") - excess for at in range(0, len(data), size)]


class SparseForm(NamedTuple):
    """Entry (i, j) is `row_offsets[i] + column_offsets[j]`, plus `amount` if `rest` has (i, j, amount)."""

    row_offsets: list[int]
    column_offsets: list[int]
    rest: list[tuple[int, int, int]]


def sparse_form(matrix: Integers, most_per_row: int) -> SparseForm | None:
    """The matrix as offsets and a few other entries, if medians of samples find such offsets.

    The rest is computed from the offsets, so a poor guess cannot make the form wrong.
    """
    rows, columns = (np.arange(_SAMPLES) * size // _SAMPLES for size in matrix.shape)
    sample = matrix[rows]
    sample -= column_medians((sample - sample[0]).T)[:, np.newaxis]
    column_offsets = column_medians(sample)
    if np.count_nonzero(sample != column_offsets) > 2 * _SAMPLES * most_per_row:
        return None
    column_offsets = column_offsets.astype(object)  # from here on, sums could overflow an int64
    row_offsets = column_medians((matrix[:, columns] - column_offsets[columns]).T)
    common = integers(column_offsets)
    if row_offsets.any():
        common = integers(row_offsets)[:, np.newaxis] + common
    differs = matrix != common
    if np.count_nonzero(differs) > most_per_row * len(matrix):
        return None
    i, j = differs.nonzero()
    amounts = matrix[i, j] - row_offsets[i] - column_offsets[j]
    rest = list(zip(i.tolist(), j.tolist(), amounts.tolist(), strict=True))
    return SparseForm(row_offsets.tolist(), column_offsets.tolist(), rest)


def column_medians(array: Integers) -> Integers:
    """The middle entry of each column, which is the commonest if most entries are equal."""
    return np.sort(array, axis=0)[len(array) // 2]  # type: ignore[no-any-return]


def _sparse_times(form: SparseForm, vector: Sequence[int]) -> list[int]:
    total = sum(vector)
    shared = sum(offset * entry for offset, entry in zip(form.column_offsets, vector, strict=True))
    products = [shared + offset * total for offset in form.row_offsets]
    for i, j, amount in form.rest:
        products[i] += amount * vector[j]
    return products


def times(matrix: Integers, vector: Sequence[int]) -> list[int]:
    """The exact product of a matrix and a vector. Zeros in the vector cost nothing."""
    used = [position for position, entry in enumerate(vector) if entry]
    factors = np.array([vector[position] for position in used], dtype=object)
    if len(used) < matrix.shape[1]:
        matrix = matrix[:, used]
    if not _FEWEST_TERMS <= len(used) <= _MOST_TERMS:
        return (matrix.astype(object) @ factors).tolist()  # type: ignore[no-any-return]
    is_costly = matrix.size * largest(factors).bit_length() >= _SPARSE_FROM
    if is_costly and (form := sparse_form(matrix, len(used) // _SPARSE_SHARE)):
        return _sparse_times(form, factors.tolist())
    # right[j, b] is limb b of factor j, and left[a, i, j] is limb a of the batch's entry (i, j).
    # digits[i, a + b] collects their products for row i, as in long multiplication.
    right = split(factors).T
    step = max(1, _BATCH_ENTRIES // max(right.shape))
    products = []
    for start in range(0, len(matrix), step):
        left = split(matrix[start : start + step])
        if len(left) * len(used) >= _MOST_INT64_TERMS:
            products += (matrix[start : start + step] @ factors).tolist()
            continue
        digits = np.zeros((left.shape[1], len(left) + right.shape[1]), np.int64)
        for position, limb in enumerate(left):
            digits[:, position : position + right.shape[1]] += (limb @ right).astype(np.int64)
        products += join(digits, LIMB_BITS // 8)
    return products
