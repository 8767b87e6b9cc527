"""Searchers whose games cannot all be followed."""

import re

import pytest

from saddlepoint.runtime.heartbeat import TooSlow
from saddlepoint.runtime.pool import Fault, WorkerPool
from saddlepoint.search import grade, grading
from saddlepoint.search.state import after, candidates_text, opening

LEGAL = "random.randrange(low, high)"


@pytest.fixture
def graded(tmp_path):
    def call(sizes, body, arguments="low, high", top="", **options):
        code = f"import os, random, saddlepoint\n{top}\ndef searcher({arguments}):\n    {body}"
        (tmp_path / "one.py").write_text(code)
        return grade(sizes, tmp_path / "one.py", seconds=600, **options)[0]

    return call


def replayed(problem, lies=0):
    """The state that the told game leads to, which must be the one that the problem names."""
    state = opening(int(re.search(r"That is on 0\.\.(\d+),", problem)[1]), lies)
    for denied, split in re.findall(r"(not )?higher than (\d+)", problem):
        state = after(state, int(split), not denied)
    assert f"with {candidates_text(state)} left" in problem
    return state


def test_an_illegal_random_question_fails_with_the_same_game_each_time(graded):
    first, second = (graded(100, "return random.randint(low, high)") for _ in range(2))
    assert first == second and first.status == "failed"
    assert f"it asked about {replayed(first.problem).high}," in first.problem


def test_every_size_is_sampled(graded):
    found = graded([5, 6, 9], f"return {LEGAL} if low < 8 else high")
    assert found.status == "failed" and replayed(found.problem).runs == ((8, 9, 0),)


def test_lies_are_sampled(graded):
    body = "return state.high if state.caught_in_lie else random.randrange(state.low, state.high)"
    found = graded(4, body, "state", lies=1)
    assert found.status == "failed" and replayed(found.problem, 1).caught_in_lie


def test_a_crash_in_a_sampled_game_is_told_with_that_game(graded):
    found = graded(9, f"return os._exit(3) if (low, high) == (4, 5) else {LEGAL}")
    assert found.status == "failed" and "status 3" in found.problem
    assert replayed(found.problem).runs == ((4, 5, 0),)


def test_guesses_with_too_many_outcomes_are_sampled(graded):
    assert graded(10**6, "return saddlepoint.guess(low, high)").status == "failed"


def test_chance_at_loading_is_sampled(graded):
    assert (
        graded(3, "return low + UNLUCKY", top="UNLUCKY = int(random.randrange(30) == 0)").status == "failed"
    )


@pytest.mark.parametrize(
    "body", [f"return {LEGAL}", "CALLS.append(random.random()); return low + (len(CALLS) > 500)"]
)
def test_a_sound_one_stays_ungraded(graded, body):
    """The second is sound only if each game has a fresh copy."""
    found = graded(1, body, top="CALLS = []")
    assert (found.status, found.rank) == ("ungraded", None)
    assert found.problem.endswith("No fault was found in 1,000 sampled games.")


@pytest.mark.parametrize(
    ("middle", "status", "text"),
    [("low + high", "ungraded", "with no fault so far"), ("low + high + 1", "failed", "it asked about")],
)
def test_one_that_runs_out_of_time_is_sampled_and_not_blamed(graded, monkeypatch, middle, status, text):
    def run(pool, job, tasks, real=WorkerPool.run):
        late = Fault(TooSlow("it did not finish."), (0, 1234, 0))
        return iter([late]) if job is grading.check_every_game else real(pool, job, tasks)

    monkeypatch.setattr(WorkerPool, "run", run)
    found = graded(10**9, f"return ({middle}) // 2")
    assert found.status == status and text in found.problem
