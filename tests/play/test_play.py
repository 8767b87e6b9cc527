import itertools
import random
from fractions import Fraction
from pathlib import Path

import pytest

from saddlepoint import evaluate, load, solve
from saddlepoint.api.competing import start_match
from saddlepoint.strategic.analysis.exploitation import optimal_mix


def test_a_whole_transcript(saddle):
    Path("rock.py").write_text("def rock(view, moves):\n    print('hm')\n    return 'R'")
    out = saddle("play", "rps", "--against", "rock.py:rock", "--as", "second", typed="p\nlizard\n3\n").out
    prompt = "Your move? (1=R, 2=P or 3=S) "
    assert out.startswith("Both choose rock")
    assert out.splitlines()[8:] == [
        "You are Column, against rock.py:rock. If both play optimally, your expected payoff is 0 a round.",
        "",
        "Round 1",
        f"{prompt}In this round your opponent played R and you played P. You get 1. You win.",
        "After 1 round your total is 1, or 1 a round. The game's value to you is 0.",
        "",
        "Round 2",
        f'{prompt}"lizard" is not one of the moves. Type a move, or its number from 1 to 3, or quit.',
        f"{prompt}In this round your opponent played R and you played S. You get -1. You lose.",
        "After 2 rounds your total is 0, or 0 a round. The game's value to you is 0.",
        "",
        "Round 3",
        prompt,
        "",
        "After 2 rounds your total is 0, or 0 a round. The game's value to you is 0.",
    ]


def test_a_person_sees_only_their_own_view(saddle):
    out = saddle("play", "kuhn", "--seed", 4, typed="").out
    assert len(set(out.partition("Round 1")[2]) & set("JQK")) == 1


def test_a_taken_square_is_not_mistaken_for_a_position(saddle):
    assert '"1" is not one of the moves' in saddle("play", "tic-tac-toe", typed="1\n1\nquit\n").out


def test_optimal_keeps_the_gift():
    assert optimal_mix(load("0 0; 0 5"), solve("0 0; 0 5"), 0) == [[0, 1]]
    costs = solve("0 0; 0 -5", minimise=True)
    assert optimal_mix(costs.game, costs, 0) == [[0, 1]]
    assert evaluate("kuhn", "optimal", "uniform").mean == Fraction(1, 6)
    assert evaluate("tic-tac-toe", "optimal", "uniform").mean == Fraction(191, 192)


def average(game, opponent, choose, rounds=300, player=0):
    match = start_match(load(game), player, opponent, seed=1)
    for _ in range(rounds):
        match.deal()
        while match.infoset is not None:
            match.play(choose())
    return match.score / rounds - match.value


@pytest.mark.parametrize("pattern", ["0", "012", "0012"])
def test_adaptive_exploits_patterns(pattern):
    moves = itertools.cycle(map(int, pattern))
    assert average("rps", "adaptive", lambda: next(moves)) < -0.4


def test_adaptive_exploits_a_timid_card_player_more_than_optimal_does():
    assert (
        average("kuhn", "adaptive", lambda: 0, player=1)
        < -0.8
        < average("kuhn", "optimal", lambda: 0, player=1)
    )


def test_adaptive_gains_nothing_from_optimal_play():
    rng = random.Random(0)
    assert abs(average("rps", "adaptive", lambda: rng.randrange(3), rounds=1000)) < 0.1
