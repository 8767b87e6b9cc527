"""Solving the Markov decision process that a strategy leaves, to get a certificate for the proof."""

import math
from collections import defaultdict
from fractions import Fraction
from functools import cached_property

import numpy as np

from saddlepoint.core.errors import ProofError
from saddlepoint.exact.limbs import Floats
from saddlepoint.rules.graph import Payment
from saddlepoint.stochastic.end_components import end_components
from saddlepoint.stochastic.game import Indices
from saddlepoint.stochastic.proof import Certificate, proved_bound, slacks
from saddlepoint.stochastic.solvers.model import (
    Answer,
    Model,
    Numbers,
    float_model,
    rational_model,
    reward_bits,
    size_bits,
)
from saddlepoint.stochastic.solvers.rational import ExactArithmetic, rationals, solve_rationals
from saddlepoint.stochastic.solvers.value_iteration import NOISE, solve_floats
from saddlepoint.stochastic.stages import Stages, members, owners

_STAY = -1  # the choice never to leave an end component
_MANTISSA = 60  # bits kept of each float
_SPARE_BITS = 120  # below the precision asked for
_IRRELEVANT = 100  # bits, by which a slack that is cut short still exceeds the values
_SETTLED = 0.75  # of the toll; values that still fall by more are on a cycle that floats see no way out of
_LEAST_GAIN = 4  # bits in each round, without which floats cannot solve the process


class Process:
    """Each maximal end component is merged into one state, which may also stay put for a payoff of 0.

    Every play of the merged process stops, so its equations have just one solution.
    """

    def __init__(self, stages: Stages, guess: Floats | None = None) -> None:
        """`guess` holds values to start from, in the unit of a float model."""
        self.stages = self.merged = stages
        self.guess = guess
        self.labels, self.inside = end_components(stages)
        self.origins = np.arange(len(self.inside))
        """For each merged cell, the cell that it was, or _STAY."""
        if self.inside.any():
            self._merge()

    def _merge(self) -> None:
        stages, label_of = self.stages, self.labels[owners(self.stages.cell_starts)]
        exits, closed = np.flatnonzero(~self.inside), np.unique(label_of[self.inside])
        order = np.argsort(states := np.concatenate([label_of[exits], closed]), kind="stable")
        self.origins = np.concatenate([exits, np.full(len(closed), _STAY)])[order]
        # To stay is one more cell after all the others, with one more edge.
        cells = np.where(self.origins == _STAY, len(label_of), self.origins)
        edges, starts = members(np.append(stages.starts, stages.starts[-1] + 1), cells)
        columns = np.bincount(states)
        self.merged = Stages(
            np.ones_like(columns),
            columns,
            starts,
            np.append(self.labels[stages.targets], 0)[edges],
            np.append(stages.weights, np.ones(1, stages.weights.dtype))[edges],
            np.append(stages.kinds, np.int32(len(stages.payments)))[edges],
            [*stages.payments, Payment(Fraction(0), Fraction(0))],
        )

    @cached_property
    def _model(self) -> Model:
        return float_model(self.merged)

    @cached_property
    def _floats(self) -> Answer:
        start = np.zeros(len(self.merged.rows))
        start[self.labels] = 0 if self.guess is None else self.guess
        return solve_floats(self._model, start)

    def _proved(self, merged: Certificate) -> Fraction | None:
        return proved_bound(self.stages, Certificate(merged.values[self.labels], merged.denominator))

    def _exact(self, most_bits: int | None) -> Answer:
        start = rationals(self._floats.values, reward_bits(self.merged))
        return solve_rationals(rational_model(self.merged), start, ExactArithmetic(most_bits))

    def value(self, most_bits: int | None = None) -> Fraction:
        """The exact value, proved to be a lower bound. With `most_bits` it may raise TooCostly."""
        if (value := self._proved(Certificate(self._exact(most_bits).values, 1))) is None:
            raise ProofError("the value of a best response failed its proof. Please report this bug.")
        return value

    def bound(self, precision: Fraction) -> Fraction | None:
        """A proved lower bound within about `precision` of the value, unless floats cannot find one.

        A small toll on every move makes up for rounding errors. If the tolls add up to too much, the
        exact slacks become the rewards of another round, whose values are the corrections.
        """
        model, estimate, size = self._model, self._floats.values, reward_bits(self.merged)
        places = max(_SPARE_BITS - size_bits(precision), 0)
        certificate = Certificate(np.zeros(len(estimate), object), 1 << places)
        while True:
            toll = 4 * max(2 * NOISE * max(abs(estimate).max(), 1), _residual(model, estimate))
            tolled = model.with_numbers(model.rewards - toll, model.factors)
            safe = solve_floats(tolled, estimate).values
            loss = max(abs(estimate - safe).max(), toll)
            if not (loss < 2.0**-_LEAST_GAIN and _residual(tolled, safe) < toll * _SETTLED):
                return None
            certificate.values[:] += _whole(safe, size + places)
            is_close = Fraction(abs(estimate - safe)[self.labels[0]]) * Fraction(2) ** size <= precision
            if is_close and (bound := self._proved(certificate)) is not None:
                return bound
            if (size := size + math.frexp(loss)[1]) + places < _MANTISSA:
                return None
            model = model.with_numbers(self._float_slacks(certificate, size + places), model.factors)
            estimate = solve_floats(model).values

    def _float_slacks(self, certificate: Certificate, bits: int) -> Floats:
        parts = [
            (np.minimum(excess, totals << bits + _IRRELEVANT) / (totals << bits)).astype(float)
            for excess, totals in slacks(self.merged, certificate)
        ]
        return np.concatenate(parts)

    def best_moves(self, exactly: bool) -> Indices:
        """For each state, the column of an optimal pure strategy."""
        stages, state_of = self.stages, owners(self.stages.cell_starts)
        chosen = self.origins[np.flatnonzero((self._exact(None) if exactly else self._floats).second)]
        cells = np.zeros(len(stages.rows), np.int64)
        inside = np.flatnonzero(self.inside)
        cells[state_of[inside]] = inside
        cells[leaving := state_of[chosen[chosen != _STAY]]] = chosen[chosen != _STAY]
        # In a component that is to be left, each other state moves towards the one that leaves it.
        arrivals, (edges, starts) = defaultdict(list), members(stages.starts, inside)
        for cell, target in zip(inside[owners(starts)].tolist(), stages.targets[edges].tolist(), strict=True):
            arrivals[target].append(cell)
        reached = set(queue := [state for state in leaving.tolist() if state in arrivals])
        for state in queue:
            for cell in arrivals[state]:
                if (source := int(state_of[cell])) not in reached:
                    cells[source] = cell
                    reached.add(source)
                    queue.append(source)
        return cells - stages.cell_starts[:-1]


def _residual(model: Model, values: Floats) -> float:
    return float(abs(np.minimum.reduceat(model.cell_values(values), model.cell_starts[:-1]) - values).max())


def _whole(floats: Floats, bits: int) -> Numbers:
    """The floats times 2 to the power of `bits`, as Python integers."""
    shift = _MANTISSA - math.frexp(abs(floats).max())[1]
    whole = np.floor(np.ldexp(floats, shift)).astype(np.int64).astype(object)
    return np.asarray(whole << bits - shift if bits >= shift else whole >> shift - bits)
