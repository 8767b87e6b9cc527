import random

import numpy as np
import pytest

from saddlepoint.exact.limbs import integers, join, times


@pytest.mark.parametrize("entry_bits", [1, 15, 16, 17, 32, 59, 64, 300])
@pytest.mark.parametrize("weight_bits", [1, 16, 700])
def test_products_are_exact(entry_bits, weight_bits):
    rng = random.Random(entry_bits * weight_bits)

    def draw(bits):
        return rng.choice([0, 2**bits - 1, -(2**bits), rng.randint(-(2**bits), 2**bits)])

    matrix = [[draw(entry_bits) for _ in range(60)] for _ in range(7)]
    vector = [draw(weight_bits) for _ in range(60)]
    assert times(integers(matrix), vector) == [sum(map(int.__mul__, row, vector)) for row in matrix]


@pytest.mark.parametrize("width", [1, 2, 3, 4])
@pytest.mark.parametrize("bits", [0, 7, 8, 15, 16, 31, 32, 47, 48, 62, 63])
def test_digits_of_any_size_and_sign_join(width, bits):
    rows = [[2**bits - 1] * 5, [-(2**bits)] * 5, [2**bits - 1, -(2**bits), 0, -1, 0]]
    for some in (rows, rows[:1]):
        assert join(np.array(some), width) == [sum(d << 8 * width * i for i, d in enumerate(r)) for r in some]
