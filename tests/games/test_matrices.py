from fractions import Fraction
from pathlib import Path

import pytest

from saddlepoint import SaddlepointError, load, solve

EXAMPLES = Path(__file__).parents[2] / "examples"
VALUES = {"saddle-demo": "-2", "match": "0", "biased-match": "-5/7", "rps": "0", "morra": "1/12"}


@pytest.mark.parametrize("name", VALUES)
def test_values(name):
    assert solve(name).value == Fraction(VALUES[name])


@pytest.mark.parametrize("name", [*VALUES, "blotto"])
def test_the_example_file_is_the_built_in(name):
    assert load(EXAMPLES / f"{name}.csv") == load(name)


def test_blotto_counts_fields_won_less_fields_lost():
    game = load("blotto:first=3,second=2,fields=3")
    rows, columns = game.moves
    assert (len(rows), len(columns)) == (10, 6)
    assert game.table[rows.index("1+1+1"), columns.index("2+0+0")] == 1
    assert game.table[rows.index("3+0+0"), columns.index("0+1+1")] == -1


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("blotto:first=1000,second=1000,fields=50", "limit"),
        ("blotto:first=0,second=0,fields=40000000", "limit"),
        ("blotto:fields=0", "at least 1 field"),
        ("blotto:first=x", "whole number"),
        ("blotto:soldiers=3", "first=4"),
        ("blotto:first=1,first=2", "twice"),
        ("rps:size=3", "takes none"),
        ("biased-mach", "Did you mean biased-match"),
        ("C:\\games\\my patrol 2.csv", "no such file"),
    ],
)
def test_refusals(name, message):
    with pytest.raises(SaddlepointError, match=message):
        load(name)
