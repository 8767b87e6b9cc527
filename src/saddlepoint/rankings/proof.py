"""Checking a maximal lottery, which is a mix that no entry beats (Fishburn, 1984)."""

from collections.abc import Sequence
from fractions import Fraction

from flint import fmpz_mat, nmod_mat

from saddlepoint.core.errors import ProofError
from saddlepoint.core.grid import Grid
from saddlepoint.core.numbers import fraction

_PRIME = 2**61 - 1


def win_rates(margins: Grid, weights: Sequence[int]) -> list[Fraction]:
    """Each entry's win rate against a mix in these proportions."""
    totals = fmpz_mat(margins.numerators.tolist()) * fmpz_mat([[weight] for weight in weights])
    scale = margins.denominator * sum(weights)
    return [fraction(total + scale, 2 * scale) for total in totals.entries()]


def proved_rates(margins: Grid, weights: Sequence[int]) -> list[Fraction]:
    """The win rates against the mix, if it is a maximal lottery."""
    if min(weights) < 0 or not any(weights) or 2 * max(rates := win_rates(margins, weights)) > 1:
        raise ProofError("the maximal lottery failed its proof. Please report this bug.")
    return rates


def is_unique(margins: Grid, weights: Sequence[int], rates: Sequence[Fraction]) -> bool:
    """Whether this maximal lottery is the only one.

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
