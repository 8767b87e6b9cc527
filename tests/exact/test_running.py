"""HiGHS keeps state for each process and thread, so every case here has a process of its own."""

import json
import os
import subprocess
import sys

import pytest

PRELUDE = """
import multiprocessing, sys, warnings
import highspy, scipy.optimize
import saddlepoint as sp

def ours():
    table = [[3, 0, 1], [0, 2, 0], [1, 0, 4]]
    print(sp.plan(table, "10%").guarantee, sp.solve("kuhn").value, sp.solve(Pennies()).value, file=sys.stderr)

class Pennies:
    def payoff(self, mine, theirs):
        return int(mine == theirs)
    def best_reply(self, player, mix):
        return (min if player else max)((0, 1), key=lambda side: mix.get(side, 0))

def by_highspy(threads=3):
    highs = highspy.Highs()
    highs.silent()
    highs.setOptionValue("threads", threads)
    x, y = highs.addIntegral(0, 9), highs.addIntegral(0, 9)
    highs.addConstr(2 * x + 3 * y <= 7)
    highs.maximize(3 * x + 4 * y)
    assert highs.getObjectiveValue() == 10

def by_scipy():
    warnings.filterwarnings("ignore", "Unrecognized options")
    assert scipy.optimize.linprog([1], bounds=(2, 3), options={"threads": 3}).fun == 2

def forked(job):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        pool.apply_async(job).get(120)
"""
ANSWERS = "1 -1/18 1/2"
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")


def answers(script):
    """They go to stderr, since a user's own highspy may print its banner."""
    done = subprocess.run([sys.executable, "-c", PRELUDE + script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stderr.splitlines()[-1]


@needs_fork
@pytest.mark.parametrize("earlier", ["ours", "by_highspy", "by_scipy"])
def test_a_forked_process_solves_after_its_parent_used_highs(earlier):
    assert answers(f"{earlier}(); forked(ours)") == ANSWERS


@needs_fork
def test_a_users_own_highspy_works_in_a_fork_after_ours():
    assert answers("ours(); forked(by_highspy)") == ANSWERS


def test_a_users_own_highspy_keeps_its_choice_of_threads():
    assert answers("ours(); by_highspy(5); ours(); by_highspy(5)") == ANSWERS


def test_highs_prints_nothing_into_json():
    done = subprocess.run(
        [sys.executable, "-m", "saddlepoint", "solve", "kuhn", "--json"], capture_output=True
    )
    assert (json.loads(done.stdout)["value"], done.stderr) == ("-1/18", b"")
