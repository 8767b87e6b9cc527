"""A fault in a solver, or in what the solvers share, must never come out as a proved answer."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq

from saddlepoint import exploit, load, optima, solve, verify
from saddlepoint.api.solving import solution_data
from saddlepoint.core.errors import ProofError
from saddlepoint.exact.lp.simplex import Simplex
from saddlepoint.extensive.histories import histories
from saddlepoint.extensive.proof import prove
from saddlepoint.extensive.sequence_form import sequence_form
from saddlepoint.extensive.solvers import pipeline
from saddlepoint.strategic.analysis import optima as listing

KUHN = Fraction(-1, 18)


def doubled(game):
    sequence_form(game).numerators[:] *= 2


def negated(game):
    sequence_form(game).numerators[:] *= -1


def shuffled(game):
    np.random.default_rng(0).shuffle(sequence_form(game).cells[0])


def misplaced_leaves(game):
    lines = histories(game)
    lines.entry[lines.levels[-1]] = lines.entry[lines.levels[-1]][::-1]


@pytest.mark.parametrize("plant", [doubled, negated, shuffled, misplaced_leaves])
def test_the_tree_proof_does_not_read_what_the_solvers_read(plant, monkeypatch):
    monkeypatch.setattr(pipeline, "_SEQUENTIAL_UP_TO", 0)
    right, game = solution_data(solve("kuhn")), load("kuhn")
    plant(game)
    assert verify(game, right).lower == KUHN
    assert not verify(game, right | dict.fromkeys(("value", "lower", "upper"), "-1/9"))
    if plant is doubled:  # the strategies are still optimal
        assert solve(game).value == KUHN
    else:
        with pytest.raises(ProofError):
            solve(game)


def test_a_fault_in_backward_induction(monkeypatch):
    def first_moves(game):
        return [[[1] + [0] * (len(moves) - 1) for moves in options] for options in game.options]

    monkeypatch.setattr(pipeline, "backward_induction", first_moves)
    with pytest.raises(ProofError):
        solve("nim:heaps=2-3")


def test_the_proof_checks_perfect_recall_itself():
    driver = 'p "" 1 1 "" { "exit" "on" } 0 t "" 0 p "" 1 1 0 t "" 1 "" { 4 -4 } t "" 2 "" { 1 -1 }'
    with pytest.raises(ProofError, match="perfect recall"):
        prove(load(f'EFG 2 R "" {{ "A" "B" }} {driver}'), [[1, 1]], [], "a guess")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda optimum: replace(optimum, value=optimum.value + 1),
        lambda optimum: replace(optimum, point=optimum.point[::-1]),
        lambda optimum: replace(optimum, prices=[fmpq(0)] * len(optimum.prices)),
    ],
)
def test_a_fault_in_the_simplex_method(monkeypatch, spoil):
    solution, finish = solve("rps"), Simplex.finish
    monkeypatch.setattr(Simplex, "finish", lambda self: spoil(finish(self)))
    with pytest.raises(ProofError, match="linear program"):
        exploit(solution, "R", risk="1/10")


def test_a_walk_that_misses_an_extreme_optimum(monkeypatch):
    monkeypatch.setattr(listing._Vertex, "edges", lambda _: iter(()))
    with pytest.raises(ProofError, match="vertices"):
        optima("1 -1; -1 1; 1 -1")
