"""The optimal opponent in a stochastic game."""

import random

import pytest
from markov_games import markov, random_markov, true_guarantee

import saddlepoint as sp
from saddlepoint.core.strategy import Strategy
from saddlepoint.play.scoring import optimal_weights


def opponent(solution, player):
    return Strategy(solution.game.information_sets[player], optimal_weights(solution, player))


@pytest.mark.parametrize("is_cyclic", [False, True])
def test_the_guarantee_is_kept(is_cyclic):
    source = random.Random(5)
    for _ in range(20):
        game = random_markov(source, source.randint(2, 4), ("max", "min", "chance", "both"), is_cyclic, 0.1)
        solution = sp.solve(game)
        assert true_guarantee(game, 0, opponent(solution, 0)) >= solution.lower
        assert true_guarantee(game, 1, opponent(solution, 1)) <= solution.upper


@pytest.mark.parametrize(
    "game",
    [
        markov(start=("both", [["draw", "draw"], ["draw", "win"]]), draw=0, win=1),
        markov(start=("max", ["loss", "hope"]), hope=("min", ["loss", "win"]), loss=-1, win=1),
        markov(start=("max", ["later", "win"]), later=("chance", ["win"], [1]), win=1),
        markov(start=("max", ["start", "win"]), win=1),
    ],
    ids=["a dominated row", "giving up", "a win in one", "stalling"],
)
def test_the_better_of_two_optimal_moves_is_played(game):
    assert opponent(sp.solve(game), 0)(game) == {0: 0, 1: 1}
