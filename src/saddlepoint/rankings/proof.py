"""Checking a maximal lottery, which is a mix that no entry beats (Fishburn, 1984)."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from flint import fmpz_mat, nmod_mat

from saddlepoint.core.errors import ProofError
from saddlepoint.core.numbers import fraction
from saddlepoint.exact.grid import Grid, Index

_PRIME = 2**61 - 1


def rates_against(margins: Grid, weights: Sequence[int]) -> list[Fraction]:
    """Each row's win rate against a mix of the columns in these proportions."""
    support = [place for place, weight in enumerate(weights) if weight]
    totals = fmpz_mat(margins.numerators[:, support].tolist()) * fmpz_mat([[weights[k]] for k in support])
    scale = margins.denominator * sum(weights)
    return [fraction(total + scale, 2 * scale) for total in totals.entries()]


def proved_lottery(
    margins: Callable[[Index, Index], Grid], entries: Index, weights: Sequence[int]
) -> tuple[list[Fraction], bool]:
    """Each entry's win rate against the mix if it is a maximal lottery, and whether it is the only one."""
    support = [place for place, weight in enumerate(weights) if weight]
    if support and min(weights) >= 0:
        columns, shares = margins(entries, entries[support]), [weights[place] for place in support]
        if 2 * max(rates := rates_against(columns, shares)) <= 1:
            return rates, is_unique(columns.part(support, range(len(support))), shares, rates)
    raise ProofError("the maximal lottery failed its proof. Please report this bug.")


def is_unique(margins: Grid, weights: Sequence[int], rates: Sequence[Fraction]) -> bool:
    """Whether this maximal lottery is the only one. `rates` are those of all entries against it.

    By Tucker's theorem, each entry either has a share in some maximal lottery or loses to one. So an entry
    that does neither here shows that there is another. Otherwise every maximal lottery lies within this one's
    support and ties with all of it, and those equations have one solution just if their rank is full.
    """
    support = [entry for entry, weight in enumerate(weights) if weight]
    if sum(2 * rate == 1 for rate in rates) > len(support):
        return False
    equations = fmpz_mat([*margins.part(support, support).numerators.tolist(), [1] * len(support)])
    # A rank that is full modulo a prime is full, and is far quicker to find.
    return nmod_mat(equations, _PRIME).rank() == len(support) or equations.rank() == len(support)
