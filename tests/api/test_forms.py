from dataclasses import dataclass

import pytest

from saddlepoint import SaddlepointError, classify, load, save, solve
from saddlepoint.core.game import Game, Reading


@pytest.mark.parametrize("call", [solve, classify, lambda game: save(game, "never.efg")])
def test_an_unknown_form_raises(call):
    @dataclass(frozen=True)
    class Auction(Game):
        reading: Reading = Reading()  # noqa: RUF009

    with pytest.raises(SaddlepointError, match="Auction is no form of game"):
        call(Auction())


def test_costs_become_payoffs_once():
    game = load("1 2; 4 3", minimise=True)
    assert game.table == load("-1 -2; -4 -3").table == load(game, minimise=True).table
    assert solve(game, minimise=True).value == 2


@pytest.mark.parametrize(
    ("words", "call", "flag", "keyword"),
    [
        (["solve", "1,000\t2\n3\t4"], lambda: solve("1,000\t2\n3\t4"), "--decimal comma", 'decimal="comma"'),
        (["solve", "rps", "--skip", "R"], lambda: load("rps", skip="R"), "--skip", "`skip`"),
        (["solve", "kuhn", "--minimise"], lambda: solve("kuhn", minimise=True), "--minimise", "`minimise`"),
    ],
)
def test_each_front_end_names_its_own_options(saddle, words, call, flag, keyword):
    assert flag in saddle(*words, status=2).err
    with pytest.raises(SaddlepointError) as caught:
        call()
    assert keyword in str(caught.value) and "--" not in str(caught.value)
