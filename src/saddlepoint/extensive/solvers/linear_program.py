"""The sequence-form linear program.

See Koller, Megiddo and von Stengel, "Fast Algorithms for Finding Randomized Strategies in Game Trees"
(1994), and von Stengel, "Efficient Computation of Behavior Strategies" (1996).
"""

import sys
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from flint import fmpq

from saddlepoint.core import limits, wording
from saddlepoint.core.numbers import whole_weights
from saddlepoint.exact.limbs import Floats, largest
from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.exact.lp.program import Exact, Program
from saddlepoint.exact.rounding import scaled_floats
from saddlepoint.extensive.sequence_form import SequenceForm, Sequences

METHOD = "sequence-form linear program"
_FIRST_MISTAKE, _NEXT_MISTAKE = 1e-3, 0.1  # how often a first move is random, and the next one after that


def size(form: SequenceForm) -> int:
    return sum(map(len, form.sequences))


def fits_exactly(form: SequenceForm) -> bool:
    return size(form) <= limits.EXACT_SEQUENCES.value


def check_size(form: SequenceForm, subject: str = "the game") -> None:
    if not fits_exactly(form):
        fix = (
            f"It is too large to solve exactly, so {wording.use('tolerance', 0.001)}, or any gap above 1e-10."
        )
        raise limits.EXACT_SEQUENCES.passed(f"{subject}, with {size(form):,} such moves,", fix=fix)


def unit(form: SequenceForm) -> int:
    """The payoff numerator that the program counts as 1."""
    return largest(form.numerators) or 1


def security_program(form: SequenceForm, player: int) -> Program:
    """Maximise the payoff that the player's realisation plan guarantees.

    Let A be this player's payoffs, with a row for each own sequence. Let `E x = e` say that x is a
    realisation plan, and `F y = f` the same for the opponent. The program is

        maximise v[0]  subject to  F'v - A'x <= 0,  E x = e,  x >= 0,  v free.

    The columns are x, one for each own sequence, and then v: `v[0]` is the guarantee, and `v[k + 1]` the
    counterfactual value at the opponent's information set k. The rows are one inequality for each of the
    opponent's sequences, and then the equations. The inequalities' dual prices are the opponent's optimal
    realisation plan.
    """
    own, other = form.sequences[player], form.sequences[1 - player]
    columns: list[dict[int, Exact]] = [{} for _ in range(len(own))]
    # The form holds the first player's payoffs, so this sign gives -A for either player.
    scale = fmpq(1 if player else -1, unit(form))
    amounts = form.numerators.tolist()
    scaled = {amount: scale * amount for amount in set(amounts)}
    for j, i, amount in zip(
        form.cells[player].tolist(), form.cells[1 - player].tolist(), amounts, strict=True
    ):
        columns[j][i] = scaled[amount]
    for row, flow in enumerate(flows(own), len(other)):
        for j, sign in flow.items():
            columns[j][row] = sign
    columns += flows(other)  # the rows of F are the columns of F'
    bounds = [0] * len(other) + [1] + [0] * len(own.parents)
    equations, free = frozenset(range(len(other), len(bounds))), frozenset(range(len(own), len(columns)))
    return Program(columns, bounds, {len(own): 1}, equations, free)


def flows(own: Sequences) -> list[dict[int, Exact]]:
    """The rows of E, each as coefficients by sequence.

    Row 0 gives the empty sequence probability 1. Row `k + 1` says that the moves of information set k add
    up to the sequence that leads to it.
    """
    rows: list[dict[int, Exact]] = [{0: 1}]
    for parent, (start, end) in zip(own.parents, pairwise(own.starts), strict=True):
        rows.append({parent: -1, **dict.fromkeys(range(start, end), 1)})
    return rows


def behaviour(own: Sequences, realisation: Sequence[fmpq]) -> list[list[int]]:
    """The behaviour strategy of a realisation plan. It is uniform wherever the plan never leads."""
    return [
        whole_weights(realisation[start:end]) if realisation[parent] else [1] * (end - start)
        for parent, (start, end) in zip(own.parents, pairwise(own.starts), strict=True)
    ]


def exact_strategies(form: SequenceForm) -> tuple[list[list[int]], list[list[int]]]:
    """Floats first solve the game with rare mistakes, so the optimum is one that profits by them."""
    from saddlepoint.exact.lp.highs import basis_through

    check_size(form)
    program = security_program(form, 0)
    optimum = maximise(program, basis_through(program, *mistake_shifts(form, 0)))
    return behaviour(form.sequences[0], optimum.point), behaviour(form.sequences[1], optimum.prices)


def mistake_shifts(form: SequenceForm, player: int) -> tuple[Floats, Floats]:
    """What `security_program` gains in its bounds and objective if every sequence has a lower bound.

    The variables and the prices then count what a plan has beyond those bounds.
    """
    amounts = scaled_floats(form.numerators)[0]
    amounts *= (-1 if player else 1) / np.abs(amounts).max(initial=sys.float_info.min)
    (own, own_flows), (other, other_flows) = (_lower_bounds(form.sequences[k]) for k in (player, 1 - player))
    rows, columns = form.cells[1 - player], form.cells[player]
    return (
        np.append(np.bincount(rows, amounts * own[columns], len(other)), -own_flows),
        np.append(np.bincount(columns, amounts * other[rows], len(own)), -other_flows),
    )


def _lower_bounds(own: Sequences) -> tuple[Floats, Floats]:
    """For each sequence, and their product with E."""
    bounds, flows = [0.0], [0.0]
    for parent, (start, end) in zip(own.parents, pairwise(own.starts), strict=True):
        total = bounds[parent] * _NEXT_MISTAKE if parent else _FIRST_MISTAKE
        bounds += [total / (end - start)] * (end - start)
        flows.append(total - bounds[parent])
    return np.array(bounds), np.array(flows)
