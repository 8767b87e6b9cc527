"""Exact operations on polynomials whose unknowns are all positive. Each is paid for before it runs."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from flint import arb, ctx, fmpq, fmpq_mpoly, fmpq_poly, fmpz_poly

from saddlepoint.exact.real_line import real_roots
from saddlepoint.strategic.supports.system import Budget, as_fraction


def unknowns(polynomial: fmpq_mpoly) -> list[int]:
    return [unknown for unknown, degree in enumerate(polynomial.degrees()) if degree > 0]


def _words(polynomial: fmpq_mpoly) -> int:
    """About how many machine words the coefficients fill."""
    return len(polynomial) * (1 + polynomial.leading_coefficient().height_bits() // 64)


def leading(polynomial: fmpq_mpoly, unknown: int) -> fmpq_mpoly:
    """The coefficient of the unknown's highest power."""
    return polynomial // polynomial.context().gen(unknown) ** polynomial.degrees()[unknown]


def factors(polynomials: Sequence[fmpq_mpoly], budget: Budget) -> list[fmpq_mpoly]:
    """The distinct irreducible factors, but for those whose terms have one sign, which are never 0."""
    found = []
    for polynomial in polynomials:
        budget.spend(40 + _words(polynomial) * (3 + int(polynomial.total_degree())))
        for factor, _ in polynomial.factor()[1]:
            if min(factor.coeffs()) < 0 < max(factor.coeffs()) and factor not in found:
                found.append(factor)
    return found


def remainder(polynomial: fmpq_mpoly, divisor: fmpq_mpoly, unknown: int, budget: Budget) -> fmpq_mpoly:
    """The pseudo-remainder. Where the divisor is 0 and its leading coefficient is not, the zeros stay."""
    initial, variable = leading(divisor, unknown), divisor.context().gen(unknown)
    while (excess := polynomial.degrees()[unknown] - divisor.degrees()[unknown]) >= 0:
        budget.spend(20 + _words(polynomial) * _words(divisor) / 50)
        polynomial = initial * polynomial - leading(polynomial, unknown) * variable**excess * divisor
    return polynomial


def resultant(first: fmpq_mpoly, second: fmpq_mpoly, unknown: int, budget: Budget) -> fmpq_mpoly:
    degree, count = int(first.degrees()[unknown] + second.degrees()[unknown]), len(unknowns(first))
    budget.spend(20 + _words(first) * _words(second) * degree**count / 10)
    return first.resultant(second, unknown)


def evaluated(
    polynomial: fmpq_mpoly, values: Mapping[int, fmpq_poly], modulus: fmpq_poly, budget: Budget
) -> fmpq_poly:
    bits = max((value.denom().bit_length() for value in values.values()), default=0)
    budget.spend(10 + len(polynomial) * (8 + (modulus.degree() * bits / 500) ** 1.5))
    total = fmpq_poly()
    for powers, coefficient in polynomial.terms():
        total += math.prod(values[v] ** int(power) for v, power in enumerate(powers) if power) * coefficient
    return total % modulus


def cell_samples(
    polynomials: Sequence[fmpq_mpoly], free: Sequence[int], budget: Budget
) -> Iterator[dict[int, fmpq]]:
    """A rational point in each connected region where no polynomial is 0.

    These are the open cells of a cylindrical decomposition (Strzeboński, "Solving systems of strict
    polynomial inequalities", 2000).
    """
    if not free:
        yield {}
        return
    last, parts = free[-1], factors(polynomials, budget)
    walls = [part for part in parts if last in unknowns(part)]
    shadows = [part for part in parts if part not in walls]
    if len(free) > 1:
        shadows += [p for wall in walls for p in (leading(wall, last), wall.subs({last: 0}))]
        pairs = [*combinations(walls, 2), *((wall, wall.derivative(last)) for wall in walls)]
        shadows += [resultant(first, second, last, budget) for first, second in pairs]
    for sample in cell_samples(shadows, free[:-1], budget):
        budget.spend(100 + 20 * sum(map(_words, walls)))
        for value in _between_roots([on_line(wall, sample, last).numer() for wall in walls], budget):
            yield sample | {last: value}


def on_line(polynomial: fmpq_mpoly, sample: Mapping[int, fmpq], last: int) -> fmpq_poly:
    """The polynomial in its last unknown, once the others have these values."""
    line = fmpq_poly()
    for powers, coefficient in polynomial.terms():
        line[powers[last]] += math.prod(x ** powers[v] for v, x in sample.items()) * coefficient
    return line


def _between_roots(lines: Sequence[fmpz_poly], budget: Budget) -> list[fmpq]:
    """A short fraction in each open interval into which the roots cut the positive numbers."""
    parts = {tuple(part.coeffs()): part for line in lines for part, _ in line.factor()[1] if part[0]}
    bits = 32
    while bits := 2 * bits:
        budget.spend(sum(part.degree() ** 2 for part in parts.values()) * bits / 4)
        with ctx.workprec(bits):
            roots = [x for part in parts.values() for x in real_roots(part) if not x < 0]
            ends = sorted((as_fraction(x.lower()), as_fraction(x.upper())) for x in [arb(0), *roots])
        gaps = [(low, high) for (_, low), (high, _) in pairwise(ends)]
        if all(low < high for low, high in gaps):
            break
    samples = []
    for low, high in gaps:
        denominator = math.floor(1 / (high - low)) + 1
        samples.append(fmpq(math.floor(low * denominator) + 1, denominator))
    return [*samples, fmpq(math.floor(ends[-1][1]) + 1)]
