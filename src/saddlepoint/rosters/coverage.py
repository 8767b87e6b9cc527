"""The chance that each site is guarded, in a form that stays small when the fractions are long."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from flint import fmpq

from saddlepoint.core.numbers import reduced
from saddlepoint.rosters.linear import ONE, ZERO, Line, Point, summed

_FLOAT_BITS = 900


@dataclass(frozen=True)
class Coverage:
    """Each site's coverage is a line that does not rise with `level`, the loss to which sites are held.

    Only the level can be a long fraction, with some digits for each site whose coverage depends on it.
    """

    shares: Sequence[Line]
    level: fmpq = ZERO

    def __len__(self) -> int:
        return len(self.shares)

    def __getitem__(self, site: int) -> fmpq:
        return self.shares[site].at(self.level)

    @cached_property
    def point(self) -> Point:
        return Point(self.level)

    @cached_property
    def total(self) -> fmpq:
        return summed(self.shares).at(self.level)

    def compare(self, site: int, share: fmpq) -> int:
        return self.point.compare(self.shares[site], Line(share))

    def payoffs(self, lines: Sequence[Line]) -> list[Line]:
        """From each site's payoff as a function of its coverage to that as a function of the level."""
        return list(map(Line.of, lines, self.shares))

    def worst(self, losses: Sequence[Line]) -> fmpq:
        return self.point.extremes(enumerate(self.payoffs(losses)))[0][1].at(self.level)

    def near(self, lines: Sequence[Line], bits: int) -> list[fmpq]:
        """Their values at a level that is rounded up, by so little that none moves by 2**-bits."""
        scale = 2 ** (bits + int(max(ONE, *(abs(line.slope) for line in lines)).ceil()).bit_length())
        level = self.level if self.level.q < scale else fmpq((self.level * scale).ceil(), scale)
        return [line.at(level) for line in lines]

    def scaled(self, bits: int) -> list[int]:
        """Each coverage times 2**bits, less than 2 too low and never too high."""
        return [max(int((share * 2**bits).floor()), 0) for share in self.near(self.shares, bits)]

    def as_floats(self, lines: Sequence[Line]) -> list[float]:
        return [float(reduced(amount)) for amount in self.near(lines, _FLOAT_BITS)]

    @cached_property
    def floats(self) -> list[float]:
        return self.as_floats(self.shares)
