"""The chance that each site is guarded, in a form that stays small when the fractions are long."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from flint import fmpq

ZERO, ONE = fmpq(0), fmpq(1)
_FLOAT_BITS = 900


def rationals(numbers: Iterable[Fraction]) -> list[fmpq]:
    return [fmpq(number.numerator, number.denominator) for number in numbers]


def total(terms: Iterable[fmpq]) -> fmpq:
    """Adding in pairs keeps most of the denominators short."""
    sums = [ZERO, *terms]
    while len(sums) > 1:
        sums = [a + b for a, b in zip(sums[::2], [*sums[1::2], ZERO], strict=False)]
    return sums[0]


def is_at_most(a: fmpq, b: fmpq) -> bool:
    """FLINT's own comparison reduces the difference, which is slow for long fractions."""
    return a.p * b.q <= b.p * a.q


@dataclass(frozen=True)
class Coverage:
    """A site's coverage is either `fixed`, or just enough to hold its exposed stake down to `level`.

    A site's exposure is `1 - detection * coverage`, and its stake is its value or the attacker's gain.
    Only the level can be a long fraction, with some digits for each site that is held to it.
    """

    detection: Sequence[fmpq]
    stakes: Sequence[fmpq]
    fixed: Sequence[fmpq | None]
    level: fmpq = ZERO

    def __len__(self) -> int:
        return len(self.fixed)

    def __getitem__(self, site: int) -> fmpq:
        share = self.fixed[site]
        return (1 - self.level / self.stakes[site]) / self.detection[site] if share is None else share

    @cached_property
    def held(self) -> list[int]:
        return [site for site, share in enumerate(self.fixed) if share is None]

    def exposed(self, site: int, amounts: Sequence[fmpq]) -> fmpq:
        """The site's amount times its exposure."""
        if (share := self.fixed[site]) is None:
            return self.level * (amounts[site] / self.stakes[site])
        return amounts[site] * (1 - self.detection[site] * share)

    def ends(self, amounts: Sequence[fmpq], sites: Iterable[int]) -> list[tuple[fmpq, int]]:
        """A few of these sites after their exposed amounts, in order, with the least and the greatest."""
        chosen = list(sites)
        held = [(amounts[site] / self.stakes[site], site) for site in chosen if self.fixed[site] is None]
        fixed = [(self.exposed(site, amounts), site) for site in chosen if self.fixed[site] is not None]
        few = {end(group)[1] for group in (held, fixed) if group for end in (min, max)}
        return sorted((self.exposed(site, amounts), site) for site in few)

    def worst(self, amounts: Sequence[fmpq]) -> fmpq:
        return self.ends(amounts, range(len(self)))[-1][0]

    def scaled(self, bits: int) -> list[int]:
        """Each coverage times 2**bits, less than 2 too low and never too high."""
        near = self.shortened(bits, (1 / (self.stakes[site] * self.detection[site]) for site in self.held))
        return [max(int((near[site] * 2**bits).floor()), 0) for site in range(len(self))]

    def shortened(self, bits: int, slopes: Iterable[fmpq]) -> "Coverage":
        """With its level rounded up, by so little that nothing with one of these slopes moves by 2**-bits."""
        scale = 2 ** (bits + int(max(slopes, default=ONE).ceil()).bit_length())
        return replace(self, level=fmpq((self.level * scale).ceil(), scale))

    @cached_property
    def floats(self) -> list[float]:
        return [share / 2**_FLOAT_BITS for share in self.scaled(_FLOAT_BITS)]
