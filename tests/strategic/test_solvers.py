from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from referee import guarantees

from saddlepoint import SaddlepointError, solve
from saddlepoint.core.numbers import float_ratio
from saddlepoint.strategic.solvers import basis as basis
from saddlepoint.strategic.solvers import lifting, pipeline, proposals, restricted, sparse


def draw(low, high, *shape, seed=0):
    return np.random.default_rng([seed, *shape]).integers(low, high + 1, shape).astype(object)


def near_ties(digits, size=12):
    return np.tile(draw(-99, 99, size, size), (2, 2)) + draw(-9, 9, 2 * size, 2 * size) * Fraction(
        1, 10**digits
    )


UPPER = np.triu(draw(0, 1, 31, 31) * 2 - 1, 1)
HARD = {
    "random": draw(-100, 100, 70, 60),
    "zeros and ones": draw(0, 1, 40, 40),
    "tournament": UPPER - UPPER.T,
    "duplicates": np.tile(draw(-99, 99, 10, 10), (3, 4)),
    "low rank": draw(-9, 9, 40, 3) @ draw(-9, 9, 3, 40),
    "sparse": (draw(0, 14, 40, 40) == 0) + np.eye(40, dtype=int),
    "near ties": near_ties(30),
    "ties beyond floats": near_ties(400, 6),
    "badly scaled": draw(-99, 99, 30, 30) * 10 ** draw(0, 24, 30, 1) * 10 ** draw(0, 24, 1, 30),
    "large common part": draw(-9, 9, 30, 30) + 10**40,
    "Hilbert": np.array([[Fraction((-1) ** (i + j), i + j + 1) for j in range(20)] for i in range(20)]),
    "400 digits": draw(-(2**62), 2**62, 14, 14) ** 21 + draw(0, 99, 14, 14),
    "long entries": draw(-(2**62), 2**62, 50, 50) * 99 + draw(0, 98, 50, 50),
    "one cell": draw(7, 7, 1, 1),
    "all zero": draw(0, 0, 30, 30),
    "tall": draw(-100, 100, 2000, 3),
    "wide": draw(-100, 100, 3, 2000),
}


@pytest.mark.parametrize("name", HARD)
def test_every_kind_of_matrix_gets_the_same_exact_answer_each_time(name):
    solution = solve(HARD[name])
    assert solution.exact
    assert guarantees(HARD[name].tolist(), solution) == (solution.value, solution.value)
    assert solve(HARD[name]).mixes == solution.mixes


@pytest.mark.parametrize(
    ("name", "method"),
    [
        ("all zero", "saddle point"),
        ("random", "dense simplex"),
        ("duplicates", "interior point"),
        ("badly scaled", "interior point, then simplex"),
        ("near ties", "multiprecision simplex"),
        ("ties beyond floats", "exact simplex"),
    ],
)
def test_each_fallback_is_reached(name, method):
    assert solve(HARD[name]).method == method


@pytest.mark.parametrize("name", ["low rank", "duplicates", "sparse", "tournament"])
def test_the_exact_simplex_recovers_from_any_proposal(name, monkeypatch):
    value, size = solve(HARD[name]).value, min(HARD[name].shape)
    whole = basis.Basis(tuple(range(size)), tuple(range(size)))
    monkeypatch.setattr(proposals, "proposals", lambda *_: iter([proposals.Proposal("a bad guess", whole)]))
    solution = solve(HARD[name])
    assert (solution.value, solution.method) == (value, "exact simplex")


@pytest.mark.parametrize("name", HARD)
def test_a_shortlist_of_moves_changes_no_value(name, monkeypatch):
    value = solve(HARD[name]).value
    monkeypatch.setattr(proposals, "PIVOT_UP_TO", 0)
    monkeypatch.setattr(restricted, "SHORTLIST_FROM", 1)
    assert solve(HARD[name]).value == value


@pytest.mark.parametrize("name", HARD)
@pytest.mark.parametrize("tolerance", [None, Fraction(1, 10**9)])
def test_growing_a_restricted_game_changes_no_value(name, tolerance, monkeypatch):
    value = solve(HARD[name]).value
    monkeypatch.setattr(proposals, "PIVOT_UP_TO", 0)
    monkeypatch.setattr(restricted, "GROW_FROM", 1)
    monkeypatch.setattr(restricted, "_FIRST_MOVES", 2)
    solution = solve(HARD[name], tolerance=tolerance)
    assert solution.lower <= value <= solution.upper <= solution.lower + (tolerance or 0)


def test_a_small_support_is_found_without_working_on_the_whole_game(monkeypatch):
    places = np.random.default_rng(0).random((640, 2))
    shapes, iterates = [], restricted.iterates
    monkeypatch.setattr(restricted, "iterates", lambda part: shapes.append(part.shape) or iterates(part))
    assert solve(np.hypot(*(places[:, None] - places[None]).T).round(4)).exact
    assert max(map(max, shapes)) < 250


ROW, COLUMN = np.ogrid[:200, :200]
SPARSE = {
    "diagonal": np.diag(np.arange(1, 201)),
    "banded": (abs(ROW - COLUMN) <= 3) * 1,
    "a constant for each column": (ROW != COLUMN) * -draw(1, 999, 1, 200),
    "a constant for each row": (ROW != COLUMN) * draw(1, 999, 200, 1),
    "both constants": 900 * (ROW == COLUMN) + draw(0, 99, 200, 1) + draw(0, 99, 1, 200),
}


@pytest.mark.parametrize("name", SPARSE)
def test_the_sparse_simplex_agrees_with_the_dense_methods(name, monkeypatch):
    exact, rough = solve(SPARSE[name]), solve(SPARSE[name], tolerance="1e-9")
    assert exact.method == rough.method == "sparse simplex"
    assert rough.lower <= exact.value <= rough.upper <= rough.lower + Fraction("1e-9")
    monkeypatch.setattr(sparse, "SPARSE_FROM", 201)
    assert solve(SPARSE[name]).value == exact.value


def test_a_restricted_game_may_have_one_payoff_in_every_cell():
    prizes = np.random.default_rng(0).random(22)
    least = min(Fraction(*float_ratio(prize)) for prize in prizes.tolist())
    table = (1 - np.eye(22)) * prizes
    solution = solve(table)
    assert solution.exact and solution.value == least


def test_a_missed_gap_gives_the_nearest_iterate_and_not_the_last():
    matrix, steps = (-1.0) ** (ROW + COLUMN) / (ROW + COLUMN + 1), []
    found = restricted._converged(matrix, steps.append, 1e-30)
    gaps = [restricted.estimated_gap(matrix, step.mixes) for step in steps]
    assert restricted.estimated_gap(matrix, found.mixes) == min(gaps)


def test_weights_too_small_for_floats_need_no_pivots():
    solution = solve(np.where(ROW == COLUMN, 1, -1 * (ROW < COLUMN)))
    assert (solution.value, solution.method) == (Fraction(1, 2**200 - 1), "completely mixed")


@pytest.mark.parametrize("scale", [1e-300, 1.0, 1e307])
@pytest.mark.parametrize("rank", [2, 14])
def test_floats_of_any_size_are_solved_as_their_decimals(scale, rank):
    normal = np.random.default_rng(rank).normal
    matrix = normal(size=(14, rank)) @ normal(size=(rank, 14)) * scale
    decimals = [[Fraction(*float_ratio(entry)) for entry in row] for row in matrix.tolist()]
    solution = solve(matrix)
    assert guarantees(decimals, solution) == (solution.value, solution.value)


def test_a_singular_block_is_cut_down_to_an_invertible_one():
    kept = basis.invertible_part(HARD["low rank"], basis.Basis(tuple(range(9)), tuple(range(9))))
    assert len(kept.rows) == len(kept.columns) == 4
    assert np.linalg.matrix_rank(kept.differences(HARD["low rank"]).astype(float)) == 3


@pytest.mark.parametrize("name", ["random", "long entries"])
def test_lifting_and_flint_give_the_same_mixes(name, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(basis, "_by_flint")
        patch.setattr(basis, "_LIFT_FROM", 20)
        lifted = solve(HARD[name])
    monkeypatch.setattr(lifting, "_BITS_PER_ROW", 0)
    assert solve(HARD[name]).mixes == lifted.mixes


def test_an_answer_that_fails_its_proof_never_leaves(monkeypatch):
    monkeypatch.setattr(pipeline, "_by_exact_simplex", lambda *_: ([1, 1], [1, 1]))
    with pytest.raises(SaddlepointError, match="failed its proof"):
        solve("biased-match")


def test_a_degenerate_game_ends_on_a_vertex():
    solution = solve(np.tile([[10, -5], [-5, 1]], (20, 20)))
    assert [sorted(filter(None, mix.values())) for mix in solution.mixes] == [
        [Fraction(2, 7), Fraction(5, 7)]
    ] * 2


@pytest.mark.parametrize("name", ["random", "near ties", "badly scaled", "400 digits", "wide"])
@pytest.mark.parametrize("gap", ["10", "1e-6", "1e-40"])
def test_bounds_within_a_tolerance_truly_hold(name, gap):
    solution = solve(HARD[name], tolerance=gap)
    assert guarantees(HARD[name].tolist(), solution) == (solution.lower, solution.upper)
    assert solution.upper - solution.lower <= Fraction(gap)
    assert solution.value == (solution.lower + solution.upper) / 2


def test_a_tolerance_skips_the_exact_finish():
    assert not solve(HARD["random"], tolerance=1e-3).exact


sizes = st.integers(1, 5) | st.integers(10, 16)
matrices = st.builds(
    lambda bound, m, n, seed: draw(-bound, bound, m, n, seed=seed),
    st.sampled_from([1, 3, 100]),
    sizes,
    sizes,
    st.integers(0, 999),
)


@given(matrices)
def test_the_shortcuts_for_a_unique_optimum_change_no_strategy(matrix):
    quick = solve(matrix)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pipeline, "unique_optimum", lambda _: None)
        patch.setattr(proposals, "PIVOT_UP_TO", 0)
        assert solve(matrix).mixes == quick.mixes


def test_pivots_that_end_near_the_optimum_are_finished_in_double_precision(monkeypatch):
    value = solve(HARD["random"]).value
    monkeypatch.setattr(proposals, "steepest_basis", lambda _: basis.Basis((0, 1), (0, 1)))
    solution = solve(HARD["random"])
    assert (solution.value, solution.method) == (value, "dense simplex")


def test_a_move_that_was_wrongly_left_out_needs_no_multiprecision(monkeypatch):
    value = solve(HARD["random"]).value
    monkeypatch.setattr(proposals, "PIVOT_UP_TO", 0)
    monkeypatch.setattr(proposals, "_NEARLY_TIGHT", 0)
    monkeypatch.setattr(proposals, "likely_basis", lambda *_: basis.Basis((0, 1, 2), (0, 1, 2)))
    monkeypatch.delattr(proposals, "_precise_pivots")
    assert solve(HARD["random"]).value == value


@given(matrices)
def test_changing_seats_negates_the_value(matrix):
    assert solve(-matrix.T).value == -solve(matrix).value


@given(matrices, st.fractions(), st.fractions(min_value=Fraction(1, 1000)))
def test_shifting_and_scaling_move_the_value_alike(matrix, shift, scale):
    solution, moved = solve(matrix), solve(matrix * scale + shift)
    assert moved.value == solution.value * scale + shift
    assert guarantees(matrix.tolist(), moved) == (solution.value, solution.value)


@given(matrices, st.integers(0, 999))
def test_the_order_of_moves_does_not_matter(matrix, seed):
    rows, columns = map(np.random.default_rng(seed).permutation, matrix.shape)
    assert solve(matrix[rows][:, columns]).value == solve(matrix).value


@given(matrices)
def test_minimising_costs_is_maximising_their_negatives(matrix):
    assert solve(matrix, minimise=True).value == -solve(-matrix).value
