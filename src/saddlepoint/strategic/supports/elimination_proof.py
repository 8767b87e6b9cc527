"""The equilibria with one support, by exact algebra, which copes with ties, multiple roots and continua.

Each player's first move in use has the weight 1, and the other weights are positive unknowns. Factoring and
pseudo-division split the equations into disjoint triangular cases (Wang, "An elimination method for
polynomial systems", 1993). A case is solved if its equations are linear in their own unknowns, apart from
one modulus that defines an algebraic number or function. That is always so in a 2 x 2 x 2 game.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, product
from typing import Any, TypeAlias

import numpy as np
from flint import arb_poly, ctx, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly

from saddlepoint.exact.limbs import Integers
from saddlepoint.exact.real_line import real_roots
from saddlepoint.strategic.supports.polynomials import (
    cell_samples,
    evaluated,
    factors,
    leading,
    on_line,
    remainder,
    resultant,
    unknowns,
)
from saddlepoint.strategic.supports.system import Budget, Root, System, Undecided, as_fraction, is_accurate

_Polynomials: TypeAlias = tuple[fmpq_mpoly, ...]
_X = fmpq_poly([0, 1])
_SPACING = 101  # any number is sound, and most make a sum of algebraic numbers generate them all


@dataclass(frozen=True)
class _Case:
    """`chain` has the unknowns that are eliminated, each with an equation in it and in later ones."""

    equations: _Polynomials
    nonzero: _Polynomials = ()
    chain: tuple[tuple[int, fmpq_mpoly], ...] = ()


def roots_by_elimination(system: System, budget: Budget) -> list[Root]:
    """If there is a continuum, the list has just one point of it."""
    roots = []
    for root in _Elimination(system, budget).run():
        if root.in_continuum:
            return [root]
        roots.append(root)
    return roots


class _Elimination:
    def __init__(self, system: System, budget: Budget) -> None:
        self.budget, self.starts = budget, list(accumulate((n - 1 for n in system.shape), initial=0))
        self.spare = self.starts[-1]  # one more unknown, for a primitive element
        self.ring = fmpq_mpoly_ctx.get(("w", self.spare + 1))
        self.equations = tuple(map(self._polynomial, system.equations))
        self.inequalities = tuple(map(self._polynomial, system.inequalities))

    def _polynomial(self, form: Integers) -> fmpq_mpoly:
        self.budget.spend(20 + 5 * form.size)
        terms = {}
        for cell, coefficient in np.ndenumerate(form):
            used = {start + move - 1 for start, move in zip(self.starts, cell, strict=False) if move}
            terms[tuple(int(unknown in used) for unknown in range(self.spare + 1))] = coefficient
        return self.ring.from_dict(terms)

    def run(self) -> Iterator[Root]:
        waiting, is_decided = [_Case(self.equations)], True
        while waiting:
            if (case := waiting.pop()).equations:
                waiting += self._split(case)
                continue
            moduli = {v: equation for v, equation in case.chain if equation.degrees()[v] > 1}
            involved = {v for modulus in moduli.values() for v in unknowns(modulus)}
            linear = tuple(link for link in case.chain if link[0] not in moduli)
            reopened = _Case(tuple(moduli.values()), case.nonzero, linear)
            free = sorted(set(range(self.spare)) - dict(case.chain).keys())
            if len(moduli) > 1 and involved == moduli.keys() and self.spare not in dict(case.chain):
                element = sum(_SPACING**k * self.ring.gen(v) for k, v in enumerate(moduli))
                waiting += _alternatives(reopened, [self.ring.gen(self.spare) - element])
            elif len(involved.difference(free)) > 1:
                is_decided = False
            elif free:
                ties = [tie for p in self.inequalities if (tie := self._reduced(p, case))]
                ties += [modulus.derivative(v) for v, modulus in moduli.items()]
                yield from self._continua(case, ties, moduli, free)
                # Outside the open cells, an equilibrium makes an inequality an equation, or is a double root.
                waiting += _alternatives(reopened, self._factors(ties, case))
            else:
                yield from self._points(case, {})
        if not is_decided:
            raise Undecided

    def _factors(self, polynomials: Sequence[fmpq_mpoly], case: _Case) -> list[fmpq_mpoly]:
        """The irreducible factors that may be 0."""
        return [factor for factor in factors(polynomials, self.budget) if factor not in case.nonzero]

    def _reduced(self, polynomial: fmpq_mpoly, case: _Case) -> fmpq_mpoly:
        for unknown, equation in case.chain:
            polynomial = remainder(polynomial, equation, unknown, self.budget)
        return polynomial

    def _split(self, case: _Case) -> Iterator[_Case]:
        """Simpler cases that share out the solutions of this one."""
        equations: list[fmpq_mpoly] = []
        for equation in sorted(filter(None, case.equations), key=len):
            if not (parts := self._factors([equation], case)):
                return
            if len(parts) > 1:
                rest = tuple(other for other in case.equations if other != equation)
                yield from _alternatives(replace(case, equations=rest), parts)
                return
            equations += [part for part in parts if part not in equations]
        if not equations:
            yield replace(case, equations=())
            return
        _, degree, _, position, unknown = min(
            (v == self.spare, p.degrees()[v], len(p), k, v)
            for k, p in enumerate(equations)
            for v in unknowns(p)
        )
        pivot, variable = equations.pop(position), self.ring.gen(unknown)
        initial = leading(pivot, unknown)
        if vanishing := self._factors([initial], case):
            yield replace(case, equations=(*equations, initial, pivot - initial * variable**degree))
        rest = tuple(remainder(other, pivot, unknown, self.budget) for other in equations)
        nonzero = (*case.nonzero, *vanishing)
        if any(unknown in unknowns(other) for other in rest):
            yield _Case((*rest, pivot), nonzero, case.chain)
            return
        if degree == 1:
            moved = [p for p in (variable, *nonzero) if unknown in unknowns(p)]
            images = [remainder(p, pivot, unknown, self.budget) for p in moved]
            if not all(images):
                return
            nonzero = (*(p for p in nonzero if p not in moved), *factors(images, self.budget))
        yield _Case(rest, nonzero, (*case.chain, (unknown, pivot)))

    def _continua(
        self, case: _Case, ties: list[fmpq_mpoly], moduli: dict[int, fmpq_mpoly], free: list[int]
    ) -> Iterator[Root]:
        """No sign changes along a root over an open cell, so all of it is equilibria if one point is."""
        walls = [*case.nonzero, *ties]
        for v, modulus in moduli.items():
            walls = [resultant(wall, modulus, v, self.budget) for wall in (*walls, self.ring.gen(v))]
        for sample in cell_samples(walls, free, self.budget):
            fibres = [
                [(v, p) for p in factors([link.subs(dict[Any, Any](sample))], self.budget)]
                if v in moduli
                else [(v, link)]
                for v, link in case.chain
            ]
            for chain in product(*fibres):
                weights = {unknown: fmpq_poly([x]) for unknown, x in sample.items()}
                for root in self._points(replace(case, chain=chain), weights):
                    yield replace(root, in_continuum=True)

    def _points(self, case: _Case, weights: dict[int, fmpq_poly]) -> Iterator[Root]:
        """Substitute backwards. A number is a polynomial in a root of the irreducible `modulus`."""
        modulus = _X
        for unknown, equation in reversed(case.chain):
            if equation.degrees()[unknown] == 1:
                slope = evaluated(leading(equation, unknown), weights, modulus, self.budget)
                if not slope:
                    return
                rest = evaluated(equation.subs({unknown: 0}), weights, modulus, self.budget)
                weights[unknown] = -rest * slope.xgcd(modulus)[1] % modulus
            else:
                modulus, weights[unknown] = on_line(equation, {}, unknown), _X
        if not all(weights.values()) or not all(
            evaluated(p, weights, modulus, self.budget) for p in case.nonzero
        ):
            return
        leads = filter(None, (evaluated(p, weights, modulus, self.budget) for p in self.inequalities))
        mixes = [[fmpq_poly([1]), *map(weights.__getitem__, range(*ends))] for ends in pairwise(self.starts)]
        yield from _where_positive([*weights.values(), *leads], mixes, modulus, self.budget)


def _alternatives(case: _Case, parts: Sequence[fmpq_mpoly]) -> list[_Case]:
    """The cases in which each of these is the first that is 0."""
    return [_Case((*case.equations, p), (*case.nonzero, *parts[:k]), case.chain) for k, p in enumerate(parts)]


def _where_positive(
    numbers: Sequence[fmpq_poly], mixes: Sequence[Sequence[fmpq_poly]], modulus: fmpq_poly, budget: Budget
) -> list[Root]:
    """The mixes at each real root of the modulus that makes these numbers, none of which is 0, positive."""
    if modulus == _X:
        if any(number[0] < 0 for number in numbers):
            return []
        return [
            Root(
                [[as_fraction(w[0] / sum(mix, fmpq_poly())[0]) for w in mix] for mix in mixes],
                is_rational=True,
            )
        ]
    bits = 128
    while bits := 2 * bits:
        budget.spend(modulus.degree() ** 2 * bits / 10)
        with ctx.workprec(bits):
            roots = [x for x in real_roots(modulus.numer()) if not any(arb_poly(p)(x) < 0 for p in numbers)]
            points = [[[arb_poly(w)(x) / arb_poly(sum(mix))(x) for w in mix] for mix in mixes] for x in roots]
            is_sure = all(arb_poly(p)(x) > 0 for p in numbers for x in roots)
            if is_sure and all(is_accurate(share) for point in points for mix in point for share in mix):
                break
    return [Root([list(map(as_fraction, mix)) for mix in point], is_rational=False) for point in points]
