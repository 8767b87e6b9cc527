"""The best response to a given strategy among those that guarantee a given result."""

from dataclasses import replace
from fractions import Fraction

from flint import fmpq

from saddlepoint.core.strategy import Weights
from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.exact.lp.program import scaled_objective
from saddlepoint.extensive.sequence_form import SequenceForm, sequence_form
from saddlepoint.extensive.solvers.linear_program import behaviour, security_program, unit
from saddlepoint.rules.graph import TreeGame


def safe_strategy(game: TreeGame, player: int, opponent: Weights, result: Fraction) -> list[list[int]]:
    form, sign = sequence_form(game), -1 if player else 1
    program, security = security_program(form, player), len(form.sequences[player])
    floor = sign * result * form.denominator / unit(form)
    columns = list(program.columns)
    columns[security] = {**columns[security], len(program.bounds): -1}
    bounds = [*program.bounds, -fmpq(*floor.as_integer_ratio())]
    objective = scaled_objective([sign * amount for amount in _sequence_payoffs(form, 1 - player, opponent)])
    optimum = maximise(replace(program, columns=columns, bounds=bounds, objective=objective))
    return behaviour(form.sequences[player], optimum.point)


def _sequence_payoffs(form: SequenceForm, player: int, weights: Weights) -> list[fmpq]:
    """For each of the opponent's sequences, the payoff numerators of the plays that end with it."""
    reach, payoffs = [fmpq(1)], [fmpq(0)] * len(form.sequences[1 - player])
    for parent, mix in zip(form.sequences[player].parents, weights, strict=True):
        share = reach[parent] / sum(mix)
        reach += [share * weight for weight in mix]
    mine, theirs = form.cells[player].tolist(), form.cells[1 - player].tolist()
    for own, reply, amount in zip(mine, theirs, form.numerators.tolist(), strict=True):
        if reach[own]:
            payoffs[reply] += reach[own] * amount
    return payoffs
