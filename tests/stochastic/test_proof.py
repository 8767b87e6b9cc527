"""The proof refuses false certificates, and `verify` refuses false claims."""

import random
from fractions import Fraction

import numpy as np
import pytest
from markov_games import markov, random_markov, true_guarantee

import saddlepoint as sp
from saddlepoint.api.solving import solution_data
from saddlepoint.core.strategy import Strategy
from saddlepoint.stochastic.proof import Certificate, proved_bound
from saddlepoint.stochastic.solvers.certificates import Process
from saddlepoint.stochastic.solvers.guarantees import best_response, expected_payoff, guarantee, short_bound
from saddlepoint.stochastic.stages import process_against, stages_of

STALL = markov(a=("max", ["a", "prize"]), prize=3)


@pytest.mark.parametrize(
    ("weights", "values", "bound"),
    [
        ([1, 1], [6, 6], 3),
        ([1, 1], [7, 6], None),
        ([1, 1], [7, 7], None),
        ([1, 0], [6, 6], None),
        ([1, 0], [0, 6], 0),
    ],
)
def test_certificates(weights, values, bound):
    game = sp.load(STALL)
    process = process_against(game, stages_of(game), 0, [weights])
    assert proved_bound(process, Certificate(np.array(values, object), 2)) == bound


def test_verify_refuses_a_strategy_that_stalls():
    data = solution_data(sp.solve(STALL))
    assert (data["format"], data["kind"]) == (2, "stochastic")
    data["players"][0]["decisions"][0]["probabilities"] = ["1", "0"]
    assert "lower bound 3 does not hold" in sp.verify(STALL, data).problems[0]


@pytest.mark.parametrize(
    ("excess", "ok"), [(0, True), (Fraction(1, 10**50), False), (Fraction(1, 10**8), False)]
)
def test_verify_decides_even_a_close_claim(excess, ok):
    data = solution_data(solution := sp.solve("pig:goal=6"))
    claim = str(solution.value + excess)
    assert sp.verify("pig:goal=6", data | {"lower": claim, "upper": claim, "value": claim}).ok == ok


def test_any_strategy_has_its_true_guarantee(either_way):
    source, precision = random.Random(20), Fraction(1, 10**30)
    for _ in range(20):
        game = sp.load(rules := random_markov(source, 4, ("max", "min", "chance", "both"), True, 0.1))
        for player, infosets in enumerate(game.information_sets):
            weights = [source.sample([0, 0, 1, 2], 4)[: len(infoset.moves) - 1] for infoset in infosets]
            weights = [[*mix, int(not any(mix))] for mix in weights]
            true = true_guarantee(rules, player, Strategy(infosets, weights))
            assert guarantee(game, player, weights) == true
            bound = Process(process_against(game, stages_of(game), player, weights)).bound(precision)
            assert 0 <= (-true if player else true) - bound <= 2 * precision
            pair = weights, best_response(game, 1 - player, weights)
            assert expected_payoff(game, *pair[:: -1 if player else 1]) == (true, true)


def test_a_way_out_that_floats_cannot_see_still_counts():
    game = sp.load(markov(a=("min", ["b"]), b=("chance", ["a", "prize"], [10**30, 1]), prize=3))
    process = Process(process_against(game, stages_of(game), 0, []))
    assert 0 <= 3 - short_bound(process, Fraction(1, 10**12)) <= Fraction(1, 10**12)
