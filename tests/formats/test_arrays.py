from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from referee import fractions, table_of

from saddlepoint import SaddlepointError, load, solve


@pytest.mark.parametrize(
    "table",
    [
        [[0.1, 1 / 3], [2, -4]],
        (("0.1", "1/3"), (2, Decimal(-4))),
        np.array([[0.1, 1 / 3], [2, -4]]),
        [np.array([0.1, 1 / 3]), [np.int8(2), np.float32(-4)]],
        (np.array([[0.1, 1 / 3], [2, -4]]), -np.array([[0.1, 1 / 3], [2, -4]])),
        scipy.sparse.csr_array([[0.1, 1 / 3], [2, -4]]),
        [[(0.1, 0.9), (1 / 3, 2 / 3)], [(2, -1), (-4, 5)]],
    ],
)
def test_every_kind_of_table(table):
    assert table_of(load(table)) == fractions("1/10 1/3; 2 -4")


def test_narrow_and_wide_types_stay_exact():
    assert table_of(load(np.array([[0.1]], np.float32))) == [[Fraction(1, 10)]]
    assert table_of(load(np.array([[2**64 - 1]], np.uint64))) == [[2**64 - 1]]
    assert solve(np.array([[-128, 127], [127, -128]], np.int8)).value == Fraction(-1, 2)
    assert table_of(load([[2**60 + 1, 0.5]])) == [[2**60 + 1, Fraction(1, 2)]]
    assert table_of(load(pd.DataFrame({"a": [2**60 + 1], "b": [0.5]}))) == [[2**60 + 1, Fraction(1, 2)]]


def test_a_later_change_to_the_array_does_not_change_the_game():
    array = np.array([[1, 2]])
    game = load(array)
    array[0, 0] = 9
    assert table_of(game) == [[1, 2]]


def test_a_frame_keeps_its_labels():
    solution = solve(pd.DataFrame([[10, -5], [-5, 1]], index=["Up", "Down"], columns=[2025, 2026]))
    assert solution.mixes == (
        {"Up": Fraction(2, 7), "Down": Fraction(5, 7)},
        {2025: Fraction(2, 7), 2026: Fraction(5, 7)},
    )
    assert solution.arrays[1].tolist() == [2 / 7, 5 / 7]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([], "empty"),
        ([[]], "empty"),
        ([1, 2], "row 1"),
        ([[1, 2], [3]], "row 2: it has 1 payoff"),
        ([[1, None]], 'row "1", column "2": "None"'),
        (np.array([[1, 2], [np.nan, 3]]), 'row "2", column "1": "nan"'),
        (pd.DataFrame({"a": pd.to_timedelta([1, 2], "s")}), "is a date|not a finite number|no payoff under"),
        ([[1j]], "not a finite number"),
        (np.zeros(3), "two axes"),
        (np.ma.masked_array([[1, 2]], [[0, 1]]), "masked"),
        (np.broadcast_to(0, (10**5, 10**5)), "limit"),
        ({1, 2}, "this set is not a game"),
        ([[(1, -1), 2]], "column 2.*not a pair"),
    ],
)
def test_refusals(table, message):
    with pytest.raises(SaddlepointError, match=message):
        load(table)
