"""Blocks and mixes that floats propose, from the cheapest to the most careful."""

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from saddlepoint.model.limbs import Integers
from saddlepoint.model.progress import report
from saddlepoint.solvers.matrix.block import Block, invertible_part
from saddlepoint.solvers.matrix.interior import iterates
from saddlepoint.solvers.matrix.pivoting import pivot_to_optimum
from saddlepoint.solvers.matrix.scaling import balanced_image, uniform_image
from saddlepoint.solvers.matrix.support import likely_block
from saddlepoint.solvers.matrix.tableau import float_tableau, precise_tableau
from saddlepoint.solvers.rounding import decimal_weights

PRECISIONS = (256, 512, 1024, 2048, 4096, 8192)
_ROUNDS = 40
_MOST_PLACES = 15


def proposed_blocks(gains: Integers) -> Iterator[tuple[Block, str]]:
    """Blocks that may be optimal, each with the method that found it."""
    uniform = uniform_image(gains)
    image = balanced_image(gains, uniform)
    block = likely_block(image.matrix)
    if image is uniform:
        yield block, "interior point"
    noise = np.random.default_rng(0)
    if tableau := float_tableau(image, block, noise):
        pivot_to_optimum(tableau, noise)
        block = tableau.block()
        yield block, "interior point, then simplex"
    rounds = iter(range(1, _ROUNDS + 1))
    for precision in PRECISIONS:
        for count in rounds:
            report(f"simplex at {precision} bits, round {count}")
            block = invertible_part(gains, block)
            if not (tableau := precise_tableau(gains, image, block, precision, noise)):
                break
            if not pivot_to_optimum(tableau, noise):
                yield block, "multiprecision simplex"
                break
            block = tableau.block()
    yield block, "multiprecision simplex"


def proposed_mixes(gains: Integers, gap: Fraction) -> Iterator[tuple[list[int], list[int]]]:
    """Mixes in short decimals whose guarantees may lie within `gap` of each other."""
    image = uniform_image(gains)
    wanted = float(min(gap / 2 ** int(image.row_bits[0]), 1))
    if wanted < 10.0**-_MOST_PLACES:
        return
    for iterate in iterates(image.matrix):
        if iterate.gap < wanted:
            places = min(math.ceil(math.log10(math.sqrt(max(gains.shape)) / iterate.gap)), _MOST_PLACES)
            first, second = (decimal_weights(mix, max(places, 1)) for mix in iterate.mixes)
            yield first, second
