"""An array of exact payoffs: integer numerators over one denominator."""

import math
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from saddlepoint.core import limits
from saddlepoint.core.numbers import Ratio, fraction
from saddlepoint.exact.limbs import SMALL, Floats, Integers, integers, largest

Index: TypeAlias = NDArray[np.intp]


class Grid:
    def __init__(self, numerators: Integers, denominator: int = 1) -> None:
        self._numerators, self._denominator = numerators, denominator

    def __repr__(self) -> str:
        return f"Grid({self.numerators!r}, {self.denominator!r})"

    @property
    def numerators(self) -> Integers:
        return self._numerators

    @property
    def denominator(self) -> int:
        return self._denominator

    @classmethod
    def reduced(cls, numerators: Integers, denominator: int = 1) -> Self:
        """The grid in lowest terms, so that equal payoffs make equal grids."""
        common = math.gcd(denominator, *numerators.flat[:64].tolist())
        if common > 1:
            common = math.gcd(common, int(np.gcd.reduce(numerators, axis=None)))
            if not numerators.any():
                return cls(np.zeros(numerators.shape, np.int64))
            numerators = numerators // common
        return cls(integers(numerators), denominator // common)

    @classmethod
    def gathered(cls, ratios: Sequence[Ratio], positions: NDArray[np.integer]) -> Self:
        """The grid whose cells are `ratios[position]`."""
        tops, denominator = over_one_denominator(ratios, positions.size)
        values = cls.reduced(integers(tops), denominator)
        return cls(values.numerators[positions], values.denominator)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.numerators.shape

    @property
    def floats(self) -> Floats | None:
        """If the payoffs came as floats: each within one rounding, with equal ones equal and in order."""
        return None

    @property
    def comparable(self) -> Integers | Floats:
        """An array whose entries compare as the payoffs do."""
        return self.numerators if self.floats is None else self.floats

    def cells(self, rows: Index, columns: Index) -> "Grid":
        """The cells that numpy picks by these two arrays, perhaps over a smaller denominator."""
        return Grid(self.numerators[rows, columns], self.denominator)

    def part(self, rows: Sequence[int], columns: Sequence[int]) -> "Grid":
        """These rows and columns, perhaps over a smaller denominator."""
        return Grid(self.numerators[np.ix_(rows, columns)], self.denominator)

    def transposed(self) -> "Grid":
        return Grid(np.ascontiguousarray(self.numerators.T), self.denominator)

    def __getitem__(self, cell: tuple[int, ...]) -> Fraction:
        return fraction(int(self.numerators[cell]), self.denominator)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Grid)
            and self.denominator == other.denominator
            and np.array_equal(self.numerators, other.numerators)
        )

    def __hash__(self) -> int:
        return hash(self.shape)

    def __neg__(self) -> "Grid":
        return Grid(-self.numerators, self.denominator)

    def __add__(self, other: "Grid") -> "Grid":
        common = math.lcm(self.denominator, other.denominator)
        return Grid.reduced(self._over(common) + other._over(common), common)

    def _over(self, denominator: int) -> Integers:
        factor = denominator // self.denominator
        fits = max(largest(self.numerators), 1) * factor < SMALL
        return (self.numerators if fits else self.numerators.astype(object)) * factor

    def texts(self, write: Callable[[Fraction], str]) -> NDArray[np.object_]:
        """Each cell as text. Equal cells are written once."""
        values, positions = np.unique(self.numerators, return_inverse=True)
        written = [write(Fraction(value, self.denominator)) for value in values.tolist()]
        return np.array(written, dtype=object)[positions.reshape(self.shape)]


def over_one_denominator(ratios: Collection[Ratio], copies: int) -> tuple[list[int], int]:
    """The numerators over a common denominator, unless `copies` such numbers would be too much."""
    most_bits = limits.TOTAL_DIGITS.value * math.log2(10) / max(copies, 1)
    bottoms = {bottom for _, bottom in ratios}
    common = 1
    for bottom in bottoms:
        common = math.lcm(common, bottom)
        if common.bit_length() > most_bits:
            raise limits.TOTAL_DIGITS.passed(
                "over one common denominator, the game", fix="Round its payoffs."
            )
    factors = {bottom: common // bottom for bottom in bottoms}
    return [top * factors[bottom] for top, bottom in ratios], common
