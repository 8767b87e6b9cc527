import pickle
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saddlepoint.model.number_text import decimal_text, exact_text, friendly_text, written_text
from saddlepoint.model.numbers import exact, fraction


@pytest.mark.parametrize(
    ("value", "meaning"),
    [
        (0.1, "1/10"),
        (1 / 3, "1/3"),
        (-997 / 991, "-997/991"),
        (1 / 1001, "0.000999000999000999"),
        (0.1 + 0.2, "0.30000000000000004"),
        (0.333333333333333, "0.333333333333333"),
        (1e300, "1e300"),
        (2**40 + 1 / 3, f"{3 * 2**40 + 1}/3"),
        (" 1e-3 ", "1/1000"),
    ],
)
def test_what_a_float_means(value, meaning):
    assert exact(value) == Fraction(meaning)


@given(st.integers(-(10**6), 10**6), st.integers(1, 1000))
def test_simple_fractions_survive_floats_unless_they_print_short(top, bottom):
    value = top / bottom
    assert exact(value) == (
        Fraction(repr(value)) if float(f"{value:.15g}") == value else Fraction(top, bottom)
    )


@given(st.fractions() | st.decimals(allow_nan=False, allow_infinity=False, places=5).map(Fraction))
def test_written_text_is_exact(value):
    assert exact(written_text(value)) == value


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("0", "0"),
        ("-5/7", "-0.714286"),
        ("1200", "1200"),
        ("1e400", "1e+400"),
        ("0.99999951", "1"),
        ("1/3000000", "3.33333e-7"),
    ],
)
def test_decimals(value, text):
    assert decimal_text(Fraction(value)) == text


def test_long_numbers_print_without_touching_the_interpreters_limit():
    limit, value = sys.get_int_max_str_digits(), fraction(10**5000 + 1, 3 * 10**5000)
    assert exact(exact_text(10**5000)) == 10**5000
    assert len(str(value)) == len(f"{value}") == 10003
    assert friendly_text(value) == "100000...0001[5,001 digits]/300000...0000[5,001 digits] (0.333333)"
    assert len(repr(value)) < 80
    assert pickle.loads(pickle.dumps(value)) == value
    assert sys.get_int_max_str_digits() == limit
