"""A sequential equilibrium of a two-player tree with any payoffs, by Lemke's algorithm on the sequence form.

The path is that of von Stengel, van den Elzen and Talman, "Computing Normal Form Perfect Equilibria for
Extensive Two-Person Games" (2002). Each player responds to a blend of the other's realisation plan, which
has weight t, and a prior, which has weight z. With A and `E x = e` as in `linear_program`, each player has

    E'u - A y - (A prior) z - w = 0,   E x - e t = 0,   x, w >= 0,   x'w = 0,   u free,

where y is the other's plan. A last equation says t + z = 1. At t = 0 the players simply respond to the
priors. Complementary pivots lead from there to z = 0, which is an equilibrium.

Against the prior, every move but one best response has a small handicap. That makes the solution at t = 0
unique, so the path cannot come back there. The handicap vanishes with z.

The variables x count what a plan has beyond the lower bounds of `trembles`. So the right side is a
polynomial in e, and the ratio test compares its powers in turn.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise
from statistics import median_low

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from saddlepoint.core.errors import ProofError
from saddlepoint.exact.limbs import Floats
from saddlepoint.exact.lp.factors import Factors, Singular, subtract
from saddlepoint.exact.lp.program import Sparse
from saddlepoint.extensive.sequence_form import SequenceForm, Sequences, sequence_form
from saddlepoint.extensive.solvers.linear_program import flows, unit
from saddlepoint.extensive.solvers.trembles import Trembling, limit_of
from saddlepoint.rules.graph import TreeGame
from saddlepoint.runtime.progress import report

_FLOATS_FROM = 60  # sequences; a smaller game is solved before scipy has loaded
_TIES = (1e-11, 1e-10, 1e-12, 1e-9, 1e-11, 1e-10)  # for each attempt in floats, the largest rounding error
_FLOAT_POWERS = 40  # of e; floats ignore the higher ones
_REFACTOR_EVERY, _REFACTOR_FLOATS_EVERY = 20, 30  # pivots
_SMALLEST_PIVOT = 1e-10  # relative to the largest entry of its column
_PIVOTS_PER_ROW = 50  # after which an attempt in floats is given up
_HANDICAP = fmpq(1, 10_000)  # in units of the largest entry of A
_ZERO, _ONE = fmpq(0), fmpq(1)


class _LemkePath:
    """The equations as sparse columns, and the basis that the path starts from.

    The two players' sequences are numbered together, from 0 to `size`. Sequence s has row s, its x in
    column s, and its slack w in column `size + s`. The rows of E follow, and the columns of u. The last
    two columns are t and z.
    """

    def __init__(self, game: TreeGame, seed: int) -> None:
        forms = [_payoff_form(game, player) for player in (0, 1)]
        self.sequences, rng = forms[0].sequences, random.Random(seed)
        self.offsets = offsets = 0, len(self.sequences[0])
        self.size = size = sum(map(len, self.sequences))
        self.columns: list[Sparse] = [{} for _ in range(size)] + [{s: -_ONE} for s in range(size)]
        self.start: list[int] = []
        t_column, z_column, row = Sparse(), Sparse(), size
        for player, (own, form) in enumerate(zip(self.sequences, forms, strict=True)):
            prior, scale = _prior(self.sequences[1 - player], rng if seed else None), unit(form)
            against_prior, offset = [_ZERO] * len(own), offsets[player]
            cells = form.cells[player].tolist(), form.cells[1 - player].tolist(), form.numerators.tolist()
            for i, j, amount in zip(*cells, strict=True):
                self.columns[offsets[1 - player] + j][offset + i] = fmpq(-amount, scale)
                against_prior[i] += fmpq(amount, scale) * prior[j]
            chosen = _best_sequences(own, against_prior)
            for s, value in enumerate(against_prior):
                if entry := _HANDICAP * (s not in chosen) - value:
                    z_column[offset + s] = entry
            self.start += [offset + s if s in chosen else size + offset + s for s in range(len(own))]
            t_column[row] = -_ONE
            for flow in flows(own):
                self.start.append(len(self.columns))
                self.columns.append({offset + s: fmpq(sign) for s, sign in flow.items()})
                for s, sign in flow.items():
                    self.columns[offset + s][row] = fmpq(sign)
                row += 1
        self.t, self.z, self.last_row = len(self.columns), len(self.columns) + 1, row
        self.columns += [t_column | {row: _ONE}, z_column | {row: _ONE}]
        self.start.append(self.z)
        # The right side, by power of e. The empty sequence has a bound too, and each other one has one more
        # factor e, since at t = 0 a plan needs some probability to share out.
        depths = [depth for own in self.sequences for depth in own.depths]
        self.sides = [{row: _ONE}, *(Sparse() for _ in range(max(depths) + 1))]
        for s, depth in enumerate(depths):
            subtract(self.sides[depth + 1], _ONE, self.columns[s])
        self.sides[1] = {i: entry for i, entry in self.sides[1].items() if i not in t_column}

    def is_free(self, column: int) -> bool:
        return 2 * self.size <= column < self.t

    def complement(self, column: int) -> int:
        return (column + self.size) % (2 * self.size)

    def factors(self, basis: list[int]) -> Factors:
        return Factors([self.columns[column] for column in basis])

    def limit(self, basis: list[int]) -> Trembling | None:
        """The strategies of a basis without z. The empty sequence's bound would only scale them."""
        try:
            factors = self.factors(basis)
        except Singular:
            return None
        solved = map(factors.solve, [self.sides[0], *self.sides[2:]])
        powers = (
            [
                {basis[position] - offset: level for position, level in levels.items()}
                for offset in self.offsets
            ]
            for levels in solved
        )
        return limit_of(self.sequences, powers)


def _payoff_form(game: TreeGame, player: int) -> SequenceForm:
    """The player's payoffs less their median, since a large constant would drown the differences."""
    middle = median_low(outcome[player] for outcome in game.outcomes)
    return sequence_form(replace(game, outcomes=[(outcome[player] - middle,) for outcome in game.outcomes]))


def _prior(own: Sequences, rng: random.Random | None) -> list[fmpq]:
    """A realisation plan that uses every move: evenly, or with random weights."""
    plan = [_ONE] * len(own)
    for parent, (start, end) in zip(own.parents, pairwise(own.starts), strict=True):
        weights = [rng.randint(1, 9) if rng else 1 for _ in range(start, end)]
        share = plan[parent] / sum(weights)
        plan[start:end] = [share * weight for weight in weights]
    return plan


def _best_sequences(own: Sequences, payoffs: list[fmpq]) -> set[int]:
    """The empty sequence, and a best move at every information set."""
    values, chosen = list(payoffs), {0}
    for k, parent in reversed(list(enumerate(own.parents))):
        chosen.add(best := max(range(own.starts[k], own.starts[k + 1]), key=values.__getitem__))
        values[parent] += values[best]
    return chosen


def lemke_equilibrium(game: TreeGame) -> Trembling:
    """Floats propose the last basis of a large game. If none of theirs holds, every pivot is made exactly."""
    for path, basis in _last_bases(game):
        if basis and (found := path.limit(basis)) and not found.regret(game):
            return found
    raise ProofError("Lemke's algorithm ended without an equilibrium. Please report this bug.")


def _last_bases(game: TreeGame) -> Iterator[tuple[_LemkePath, list[int] | None]]:
    path = _LemkePath(game, 0)
    for seed, tie in enumerate(_TIES if path.size >= _FLOATS_FROM else ()):
        yield (attempt := _LemkePath(game, seed) if seed else path), _float_basis(attempt, tie)
    yield path, _exact_basis(path)


def _float_basis(path: _LemkePath, tie: float) -> list[int] | None:
    """None if rounding loses the path. A last, random column of the right side settles remaining ties."""
    from scipy.sparse import csc_array
    from scipy.sparse.linalg import splu

    entries = [(float(value), i, j) for j, column in enumerate(path.columns) for i, value in column.items()]
    amounts, rows, columns = zip(*entries, strict=True)
    matrix, basis = csc_array((amounts, (rows, columns))), np.array(path.start)
    is_bounded = np.array([not path.is_free(column) for column in path.start])
    side = np.zeros((len(basis), min(len(path.sides), _FLOAT_POWERS) + 1))
    for power, terms in enumerate(path.sides[:_FLOAT_POWERS]):
        side[list(terms), power] = list(map(float, terms.values()))
    side[:, -1] = matrix[:, basis] @ (np.random.default_rng(0).uniform(1, 2, len(basis)) * is_bounded)
    entering, seen = path.t, set[int]()
    for pivots in range(0, _PIVOTS_PER_ROW * len(basis), _REFACTOR_FLOATS_EVERY):
        if (key := hash(np.sort(basis).tobytes())) in seen:
            return None
        seen.add(key)
        try:
            factors = splu(matrix[:, basis])
        except RuntimeError:  # the basis is singular
            return None
        values, updates = factors.solve(side), list[tuple[int, Floats]]()
        values += factors.solve(side - matrix[:, basis] @ values)
        report(f"Lemke's algorithm, {pivots:,} pivots")
        for _ in range(_REFACTOR_FLOATS_EVERY):
            column, span = np.zeros(len(basis)), slice(*matrix.indptr[entering : entering + 2])
            column[matrix.indices[span]] = matrix.data[span]
            direction = factors.solve(column)
            for position, update in updates:
                if direction[position]:
                    direction -= direction[position] * update
            falling = np.flatnonzero(is_bounded & (direction > _SMALLEST_PIVOT * np.abs(direction).max()))
            if not len(falling):
                return None
            position = _first_to_vanish(values, direction, falling, tie)
            leaving, basis[position] = int(basis[position]), entering
            if leaving >= path.t:
                return basis.tolist() if leaving == path.z else None
            # Subtracting `vector[position] * update` writes a vector in terms of the new basis.
            update = direction / direction[position]
            update[position] -= 1 / direction[position]
            moved = np.flatnonzero(update)
            values[moved] -= np.outer(update[moved], values[position])
            updates.append((position, update))
            entering = path.complement(leaving)
    return None


def _first_to_vanish(values: Floats, direction: Floats, falling: NDArray[np.intp], tie: float) -> int:
    """The lexicographic ratio test, if each value may be wrong by `tie`."""
    for power in range(values.shape[1]):
        levels, rates = values[falling, power], direction[falling]
        error = tie * (1 + np.abs(levels))
        levels[np.abs(levels) < tie] = 0
        falling = falling[(levels - error) / rates <= ((levels + error) / rates).min()]
        if len(falling) == 1:
            break
    return int(falling[np.argmax(direction[falling])])


def _exact_basis(path: _LemkePath) -> list[int]:
    """Ties in the ratio test are broken lexicographically, so no basis comes twice."""
    basis, entering, pivots = list(path.start), path.t, 0
    factors = path.factors(basis)
    while True:
        direction = factors.solve(path.columns[entering])
        tied = [k for k, rate in direction.items() if rate > 0 and not path.is_free(basis[k])]
        for side in chain(path.sides, ({row: _ONE} for row in range(path.last_row))):
            if len(tied) <= 1:
                break
            values = factors.solve(side)
            least = min(ratios := [values.get(k, _ZERO) / direction[k] for k in tied])
            tied = [k for k, ratio in zip(tied, ratios, strict=True) if ratio == least]
        if not tied or basis[tied[0]] == path.t:
            raise ProofError("Lemke's algorithm left its path. Please report this bug.")
        leaving, basis[tied[0]] = basis[tied[0]], entering
        if leaving == path.z:
            return basis
        entering, pivots = path.complement(leaving), pivots + 1
        if pivots % _REFACTOR_EVERY:
            factors.replace(tied[0], direction)
        else:
            factors = path.factors(basis)
            report(f"Lemke's algorithm, {pivots:,} exact pivots")
