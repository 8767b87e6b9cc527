import re
import subprocess
import sys
from dataclasses import FrozenInstanceError
from fractions import Fraction

import numpy as np
import pytest

import saddlepoint as sp
from saddlepoint.core.errors import LimitError
from saddlepoint.runtime.compiled import compiled
from saddlepoint.strategic.gap_proof import float_gap
from saddlepoint.strategic.solvers import many
from saddlepoint.strategic.solvers.small_simplex import ULP, solve_small_game, workspace

SHAPE = (12, 4, 5)
normal = np.random.default_rng(1).normal(size=SHAPE)
ties = np.random.default_rng(2).integers(-1, 2, SHAPE)
sizes = 10.0 ** np.random.default_rng(3).integers(-12, 12, (*SHAPE[:2], 1))
illegal = np.where(np.arange(4)[:, None] == 0, -1e18, np.where(np.arange(5) == 0, 1e18, normal))
FAMILIES = {
    "normal": normal,
    "ties": ties,
    "near ties": ties + 1e-10 * normal,
    "repeated rows": normal[:, [0, 1, 0, 1]],
    "equal": np.full(SHAPE, 0.1),
    "nearly equal": 1 + ULP * ties,
    "one row": normal[:, :1],
    "one column": normal[:, :, :1],
    "tiny": normal * 1e-300,
    "subnormal": ties * 5e-324,
    "huge": normal * 1e300,
    "largest": ties * sys.float_info.max,
    "offset": normal + 1e13,
    "mixed rows": normal * sizes,
    "illegal moves": illegal,
    "long integers": ties + 2**62,
    "unsigned": (ties + 1).astype(np.uint64) + np.uint64(2**63),
    "longer integers": ties.astype(object) + 10**30,
    "fractions": ties.astype(object) * Fraction(1, 3) + Fraction(1, 7),
    "long doubles": 1 + ties * np.finfo(np.longdouble).eps,
    "float32": normal.astype(np.float32),
    "float16": normal.astype(np.float16),
    "int8": (ties * 127).astype(np.int8),
    "booleans": ties > 0,
    "big-endian": normal.astype(">f8"),
    "strided": normal.transpose(0, 2, 1)[::-2],
    "read-only": np.broadcast_to(normal[0], SHAPE),
}


def fractions(array):
    cells = [Fraction(*cell.as_integer_ratio()) for cell in array.ravel().tolist()]
    return np.array(cells).reshape(array.shape)


def guarantees(game, first, second):
    first, second = fractions(first), fractions(second)
    return min(first @ game) / first.sum(), max(game @ second) / second.sum()


@pytest.mark.parametrize("family", FAMILIES)
def test_answers_agree_with_the_exact_solver(either_way, family):
    found = sp.solve_many(games := FAMILIES[family])
    for mixes in found.first, found.second:
        assert mixes.min() >= 0 and abs(mixes.sum(axis=1) - 1).max() < 1e-14
    for k, game in enumerate(map(fractions, games)):
        lower, upper = guarantees(game, found.first[k], found.second[k])
        value, spread = Fraction(found.values[k]), game.max() - game.min()
        assert lower <= sp.solve(game.tolist()).value <= upper
        assert max(upper, value) - min(lower, value) <= found.gaps[k]
        assert upper - lower <= spread / 10**10
        assert found.gaps[k] <= spread / 10**10 + abs(value) / 10**13 + Fraction(1, 10**321)


def test_a_penalty_for_illegal_moves_changes_nothing_and_needs_no_exact_solver(either_way, monkeypatch):
    legal = sp.solve_many(normal[:, 1:, 1:])
    monkeypatch.delattr(many, "_exactly")
    found = sp.solve_many(illegal)
    assert found.values == pytest.approx(legal.values, abs=1e-12) and found.gaps.max() < 1e-11


def test_a_list_keeps_its_long_integers_beside_floats_and_text():
    big = 2**60
    for last in float(big), str(big):
        assert sp.solve_many([[[big + 3, big], [big, big + 1], [big, last]]]).first.tolist() == [
            [0.25, 0.75, 0]
        ]


@pytest.mark.parametrize(
    ("value", "first"),
    [(0.75, [0.5, 0.5]), (0.75, [0.5, 1.5]), (0.75, [-0.25, 1.25]), (0.75, [np.nan, 1]), (0.8, [0.25, 0.75])]
    + [(value, [0.25, 0.75]) for value in (np.nan, np.inf, 1e20)],
)
def test_a_wrong_answer_is_not_good(value, first):
    game, best = np.array([3.0, 0, 0, 1]), np.array([0.25, 0.75])
    assert float_gap(game, False, 0.75, best, best)[1]
    gap, is_good = float_gap(game, False, value, np.array(first), best)
    assert not is_good and gap >= 0.05


def test_a_faulty_simplex_is_caught(monkeypatch):
    def faulty(payoffs, rows, columns, first, second, *_):
        first[:], second[:] = 1 / rows, 1 / columns
        return 0.0

    monkeypatch.setattr("saddlepoint.runtime.compiled.WORTH_COMPILING", float("inf"))
    monkeypatch.setattr(many, "solve_small_game", faulty)
    found = sp.solve_many([[[3, 0], [0, 1]]])
    assert (found.values[0], found.first.tolist(), found.gaps[0]) == (0.75, [[0.25, 0.75]], 0)


def test_the_kernel(either_way):
    solve = compiled(solve_small_game, 0)
    scratch, first, second = workspace(6, 6), np.full(6, 9.0), np.full(6, 9.0)
    for family in "normal", "ties", "repeated rows", "equal", "one row", "one column", "tiny", "huge":
        for game in FAMILIES[family].astype(float):
            (rows, columns), payoffs = game.shape, np.append(game, np.nan)
            value = solve(payoffs, rows, columns, first, second, *scratch)
            lower, upper = guarantees(fractions(game), first[:rows], second[:columns])
            assert max(upper, value) - min(lower, value) <= 16 * ULP * abs(game).max()
            assert (payoffs[:-1] == game.ravel()).all() and first[5] == second[5] == 9
            if game.min(axis=1).max() == game.max(axis=0).min():
                assert lower == upper == value and first[:rows].max() == second[:columns].max() == 1


def test_chunks_keep_their_order(either_way, monkeypatch):
    whole = sp.solve_many(games := np.concatenate([normal, illegal, normal * sizes]))
    monkeypatch.setattr(many, "CHUNK_STEPS", 1500)
    assert all(map(np.array_equal, vars(whole).values(), vars(sp.solve_many(games)).values()))


def test_an_interruption_leaves_the_other_chunks_undone():
    done = []

    def job(start):
        done.append(start)
        if start == 0:
            raise KeyboardInterrupt
        np.sort(np.sin(np.arange(200_000)))

    with pytest.raises(KeyboardInterrupt):
        many._on_all_cores(job, range(5000))
    assert len(done) < 5000


def test_a_large_game(either_way):
    found = sp.solve_many(games := np.random.default_rng(4).integers(-99, 100, (1, 200, 200)))
    assert abs(Fraction(found.values[0]) - sp.solve(games[0]).value) <= found.gaps[0] < 1e-9


def test_no_games():
    assert [part.shape for part in vars(sp.solve_many(np.empty((0, 2, 3)))).values()] == [
        (0,), (0, 2), (0, 3), (0,)
    ]  # fmt: skip
    assert sp.solve_many([]).values.shape == (0,)


def test_the_result_is_frozen():
    with pytest.raises(FrozenInstanceError):
        sp.solve_many([[[1]]]).values = None


@pytest.mark.parametrize(
    ("games", "message"),
    [
        (
            np.where(np.arange(240).reshape(SHAPE) == 147, np.nan, normal),
            "games[7][1][2]: nan is not a finite",
        ),
        (np.array([[[1, -np.inf]]]), "games[0][0][1]: -inf is not a finite"),
        ([[[1, 2]], [[np.inf, 3]]], "games[1][0][0]: "),
        ([[[1, None]]], "games[0][0][1]: "),
        ([[[1, "two"]]], "games[0][0][1]: "),
        ([[[1, 2j]]], "games[0][0][1]: "),
        (np.ones((1, 1, 1), complex), "games[0][0][0]: "),
        (np.ones((1, 1, 1), "m8[ns]"), "games[0][0][0]: "),
        ([[[1, 10**400]]], "games[0][0][1]: this payoff is too large"),
        (np.ma.masked_equal([[[1, 2]]], 2), "games[0][0][1]: this cell is masked"),
        ([[[1, 1]], np.ma.masked_equal([[1, 2]], 2)], "games[1][0][1]: this cell is masked"),
        ([[np.ma.masked_equal([1, 2], 2)]], "games[0][0][1]: this cell is masked"),
        ([[[1, 2]], [[1]]], "games[1][0]: this is a list of 1 item, where a list of 2 items belongs"),
        ([np.ones((2, 2)), np.ones((3, 2))], "games[1]: this is a list of 3 items"),
        ([[[1, [2]]]], "games[0][0][1]: this is a list of 1 item, where one payoff belongs"),
        ([[1, 2], [3, 4]], "For one game, pass [game]"),
        (np.ones((1, 2, 2, 2)), "has shape (1, 2, 2, 2)"),
        ("rps", "is of type str"),
        (iter([[[1]]]), "is of type list_iterator"),
        (np.ones((2, 0, 3)), "the tables are empty"),
    ],
)
def test_bad_input_is_refused_with_its_place(games, message):
    with pytest.raises(sp.SaddlepointError, match=re.escape(message)):
        sp.solve_many(games)


def test_a_small_call_does_not_import_numba():
    code = (
        "import sys, saddlepoint as sp; sp.solve_many([[[3, 0], [0, 1]]] * 50); print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize(
    ("shape", "variable"), [((10**9, 3, 3), "STACK_CELLS"), ((1, 10**4, 10**4), "CELLS")]
)
def test_a_huge_stack_is_refused_before_it_is_copied(shape, variable):
    with pytest.raises(LimitError, match=f"SADDLE_MAX_{variable}"):
        sp.solve_many(np.broadcast_to(1.0, shape))
