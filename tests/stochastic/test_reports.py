import re
from typing import NamedTuple

import numpy as np
import pytest
from matplotlib.colors import to_rgb

import saddlepoint as sp
from saddlepoint.forms import Solving, form_of
from saddlepoint.games.pig import Pig
from saddlepoint.report.diagram import COLOURS
from saddlepoint.report.document import Document


class Repeated(NamedTuple):
    def turn(self):
        return sp.Simultaneous("UD", "LR")

    def after(self, move):
        return sp.Transition(self, {"UL": 3, "UR": -1, "DL": -2, "DR": 1}["".join(move)], 0.5)


class Gambler(NamedTuple):
    purse: int = 10

    def turn(self):
        if self.purse in (0, 30):
            return sp.End(self.purse // 30)
        return sp.Choice(0, (-1, 1), view=self)

    def after(self, move):
        return sp.Transition(Gambler(self.purse + move), discount=0.9)


def test_a_large_strategy_is_summarised_without_labelling_every_state():
    solution = sp.solve("pig:goal=20", tolerance=1e-9)
    text = Document(form_of(solution.game, Solving).report(solution, False)).text
    assert not any("_labelled" in vars(sets) for sets in solution.game.information_sets)
    places, rounded = re.search(r"rounded to (\d+) decimal places, the value is (0\.\d+)", text).groups()
    assert int(places) >= 6 and float(rounded) == round(float(solution.lower), int(places))
    assert re.search(r"score 0 to 0, turn total 0 +roll", text) and len(text.splitlines()) < 45
    rolls = sum(mix["roll"] == 1 for mix in solution.policy(0).values())
    assert f"plays roll in {rolls:,}" in text


def test_full_lists_every_state(saddle):
    assert saddle("solve", "pig:goal=6", "--full").out.count("turn total") == sum(
        map(len, sp.load("pig:goal=6").views)
    )


def test_the_explanation_shows_the_matrix_game_of_a_state():
    text = sp.explain(Repeated()).text
    assert re.search(r"U +3\.14286 +-0\.857143", text)  # each reward, plus half of the value 2/7
    assert len(re.findall(r"^ *[UDLR] .* 0\.285714$", text, re.M)) == 4


def test_the_explanation_values_each_move():
    assert re.search(r"roll +1 +0\.714286\n *hold +0 +-0\.714286", sp.explain("pig:goal=2").text)


def test_the_map_of_pig_shows_the_strategy():
    solution = sp.solve("pig:goal=40")
    axes = sp.plot(solution).axes[0]
    assert (axes.get_xlabel(), axes.get_ylabel(), axes.get_title()) == ("own", "points", "other = 0")
    image, seen = axes.images[0].get_array(), set()
    for view in solution.game.views[0]:
        if not view.other:
            seen.add(holds := solution.strategies[0](view)["hold"] > 0.5)
            assert isinstance(view, Pig) and np.allclose(
                image[view.points, view.own, :3], to_rgb(COLOURS[holds])
            )
    assert seen == {False, True}


@pytest.mark.parametrize(("game", "x_label"), [(Gambler(), "purse"), ("gops:cards=3", "Probability")])
def test_other_games_get_dots_or_bars(game, x_label):
    assert sp.plot(game).axes[0].get_xlabel() == x_label
