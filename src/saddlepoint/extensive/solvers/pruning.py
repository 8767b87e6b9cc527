"""The sequence-form linear program, pruned by CFR.

Each player drops the moves that CFR hardly plays, and solves their own program against the whole opponent.
That gives each a true guarantee. The two meet unless a needed move was dropped, and then the moves of best
responses are added. This column generation runs in floats, and only its last programs are solved exactly.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from saddlepoint.extensive.sequence_form import SequenceForm
from saddlepoint.extensive.solvers.best_so_far import ITERATIONS, BestSoFar
from saddlepoint.extensive.solvers.linear_program import (
    METHOD,
    check_size,
    exact_strategies,
    fits_exactly,
    size,
)
from saddlepoint.extensive.solvers.pruned_program import PrunedProgram

RARE = 1e-3  # a move is dropped if CFR plays it less than this times as often as the likeliest one
ROUNDS = 30  # of repair, after which fewer moves are dropped
WORTHWHILE = 0.6  # if a pruned program has a larger share of the whole, the whole is solved
_WIDENINGS = 3  # how often fewer moves are dropped before the whole program is solved
_WIDENING = 100  # each of those divides RARE by this
_MET = 1e-11  # in CFR's unit; floats cannot tell a smaller gap from none
_PLACES = 12  # of the probabilities in a plan that was found in floats
BLENDS = (0.0, 0.9, 0.999)  # the share of the opponent's own best plan in what a best response answers


def pruned_strategies(form: SequenceForm, best: BestSoFar) -> tuple[list[list[int]], list[list[int]]]:
    """Exactly optimal strategies. `best` is told of each improvement on the way."""
    programs = [PrunedProgram(form, best.cfr, player) for player in (0, 1)]
    for attempt in range(_WIDENINGS):
        best.iterate(ITERATIONS * 2**attempt)
        for program, own in zip(programs, best.cfr.minimisers, strict=True):
            program.add(own.likely(RARE / _WIDENING**attempt))
        if fits_exactly(form) and max(size(program.part) for program in programs) > WORTHWHILE * size(form):
            break
        for program in programs:
            _improve(program, best)
        if not _repair(programs, best):
            continue
        answers = [program.solve_exactly() for program in programs]
        for player, (guarantee, weights) in enumerate(answers):
            best.offer(player, guarantee, weights.copy, METHOD)
        if answers[0][0] == -answers[1][0]:
            best.record_gap()
            return answers[0][1], answers[1][1]
        if fits_exactly(form):
            break  # what is missing is too small for floats to find
    return exact_strategies(form)


def _repair(programs: Sequence[PrunedProgram], best: BestSoFar) -> bool:
    """Add best responses until the guarantees meet in floats, and say whether they did.

    A program's threat alone is arbitrary wherever the kept moves do not test it, and so invites useless
    responses. Blending it with the opponent's nearly optimal plan finds the moves that matter.
    """
    for turn in range(2 * ROUNDS):
        if _have_met(programs):
            break
        program, opponent = programs[turn % 2], programs[1 - turn % 2]
        threat = best.cfr.minimisers[opponent.player].completed(program.threat)
        blends = ((1 - share) * threat + share * opponent.plan for share in BLENDS)
        responses = [best.cfr.best_response(program.player, blend) for blend in blends]
        if program.add(np.logical_or.reduce(responses)):
            _improve(program, best)
    return _have_met(programs)


def _have_met(programs: Sequence[PrunedProgram]) -> bool:
    return programs[0].guarantee + programs[1].guarantee > -_MET


def _improve(program: PrunedProgram, best: BestSoFar) -> None:
    check_size(program.part, "even after pruning, the game")
    program.solve_in_floats()
    if program.guarantee > -np.inf:
        own = best.cfr.minimisers[program.player]
        make = partial(own.decimal_weights, _PLACES, own.by_depth(program.plan))
        best.offer(program.player, Fraction(program.guarantee) * best.cfr.unit, make, METHOD)
        best.record_gap()
