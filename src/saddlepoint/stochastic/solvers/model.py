"""Stages with the numbers worked out, as floats or as FLINT rationals."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from saddlepoint.stochastic.end_components import Components, components
from saddlepoint.stochastic.game import Flags, Indices
from saddlepoint.stochastic.stages import Layout, Stages, members, owners

Numbers: TypeAlias = NDArray[Any]


class Answer(NamedTuple):
    """A value for each state, and for each player a probability for each move of each state."""

    values: Numbers
    first: Numbers
    second: Numbers


@dataclass(frozen=True, eq=False)
class Model(Layout):
    """A cell is worth its reward plus, for each of its edges, the factor times the target's value.

    The solvers need every play to stop, in the sense that the product of its factors tends to 0.
    """

    rewards: Numbers
    factors: Numbers

    @cached_property
    def components(self) -> Components:
        return components(self, self.factors != 0)

    def with_numbers(self, rewards: Numbers, factors: Numbers) -> "Model":
        """The factors must be 0 where the old ones were."""
        changed = replace(self, rewards=rewards, factors=factors)
        vars(changed)["components"] = self.components
        return changed

    def leaking(self, cells: Flags, leak: float | fmpq) -> "Model":
        """With a discount of `1 - leak` on these cells."""
        factors = self.factors.copy()
        factors[np.repeat(cells, np.diff(self.starts))] *= 1 - leak
        return self.with_numbers(self.rewards, factors)

    def cell_values(self, values: Numbers) -> Numbers:
        return self.rewards + np.add.reduceat(self.factors * values[self.targets], self.starts[:-1])

    def part(self, states: Indices, values: Numbers) -> "Model":
        """The model of these states alone, given the values of the others. They must be sorted."""
        cells = members(self.cell_starts, states)[0]
        edges, starts = members(self.starts, cells)
        targets, factors = self.targets[edges], self.factors[edges]
        places = np.minimum(np.searchsorted(states, targets), len(states) - 1)
        leaves = states[places] != targets
        rewards = self.rewards[cells] + np.add.reduceat(factors * values[targets] * leaves, starts[:-1])
        return Model(self.rows[states], self.columns[states], starts, places, rewards, factors * ~leaves)

    def blank_answer(self, values: Numbers) -> Answer:
        return Answer(values, *(np.zeros(starts[-1], values.dtype) for starts in self.move_starts))

    def fill(self, answer: Answer, states: Indices, part: Answer) -> None:
        answer.values[states] = part.values
        for whole, own, starts in zip(answer[1:], part[1:], self.move_starts, strict=True):
            whole[members(starts, states)[0]] = own

    def chain(self, first: Numbers, second: Numbers) -> tuple[Indices, Indices, Numbers]:
        """The sources, targets and factors of the edges that these strategies use."""
        rows, columns = self.cell_moves()
        factors = np.repeat(first[rows] * second[columns], np.diff(self.starts)) * self.factors
        used = np.flatnonzero(factors != 0)
        return owners(self.starts[self.cell_starts])[used], self.targets[used], factors[used]


def size_bits(number: Fraction) -> int:
    """An exponent such that 2 to that power is at least the number, and at most four times it."""
    return number.numerator.bit_length() - number.denominator.bit_length() + 1


def reward_bits(stages: Stages) -> int:
    return size_bits(max(abs(payment.reward) for payment in stages.payments))


def float_model(stages: Stages) -> Model:
    """Its unit is 2 to the power of `reward_bits`, so rewards of any size fit."""
    unit = Fraction(2) ** reward_bits(stages)
    odds = (stages.weights / np.repeat(stages.totals, np.diff(stages.starts))).astype(float)
    rewards, discounts = np.array(
        [(reward / unit, discount) for reward, discount in stages.payments], float
    ).T
    return _model(stages, odds, rewards, discounts)


def rational_model(stages: Stages) -> Model:
    totals = np.repeat(stages.totals, np.diff(stages.starts))
    odds = np.frompyfunc(fmpq, 2, 1)(stages.weights.astype(object), totals.astype(object))
    amounts = np.array(
        [[fmpq(*number.as_integer_ratio()) for number in pair] for pair in stages.payments], object
    )
    return _model(stages, odds, amounts[:, 0], amounts[:, 1])


def _model(stages: Stages, odds: Numbers, rewards: Numbers, discounts: Numbers) -> Model:
    expected = np.add.reduceat(odds * rewards[stages.kinds], stages.starts[:-1])
    factors = odds * discounts[stages.kinds]
    return Model(stages.rows, stages.columns, stages.starts, stages.targets, expected, factors)
