"""Hints, and the best opponents of a person."""

import copy
import random

import pytest

from saddlepoint.core.errors import ProofError
from saddlepoint.search import HIGHER, analyze, play
from saddlepoint.search.adviser import Adviser
from saddlepoint.search.matchup import Person
from saddlepoint.search.policy import SearchPolicy
from saddlepoint.search.sneaky import heavier_answer
from saddlepoint.search.state import after, is_over, opening
from saddlepoint.web import search as page

from .plain import brute_force

DOUBT = "may not be optimal"


def needed(state):
    return brute_force(tuple(lies for first, last, lies in state.runs for _ in range(first, last + 1)))


def adviser_for(n, lies, effort=3000):
    return Adviser(SearchPolicy(n + 1, lies, effort), effort)


@pytest.mark.parametrize(("n", "lies"), [(24, 0), (24, 1), (12, 2), (8, 3)])
def test_advice_after_any_questions_agrees_with_brute_force(n, lies):
    rng, adviser = random.Random(lies), adviser_for(n, lies)
    for _ in range(30):
        state = opening(n, lies)
        while not is_over(state):
            split, is_optimal = adviser.question(state)
            assert is_optimal and needed(state) == 1 + max(needed(after(state, split, a)) for a in (0, 1))
            answer, is_optimal = adviser.answer(state, split := rng.randrange(state.low, state.high))
            assert is_optimal and needed(after(state, split, answer)) >= needed(
                after(state, split, not answer)
            )
            state = after(state, split, rng.random() < 0.5)


@pytest.mark.parametrize(("n", "lies"), [(3000, 1), (400, 2), (60, 3)])
def test_optimal_moves_on_both_sides_take_the_solved_length_after_a_poor_question(n, lies):
    for split in range(n // 10, n, n // 10):
        adviser, state, asked = adviser_for(n, lies, 30_000), after(opening(n, lies), split, HIGHER), 0
        solved = adviser_for(n, lies, 30_000).policy.solver.fewest(((lies - 1, split + 1), (lies, n - split)))
        while not is_over(state):
            question = adviser.question(state)
            answer = adviser.answer(state, question.move)
            assert question.is_optimal and answer.is_optimal
            state, asked = after(state, question.move, answer.move), asked + 1
        assert solved == (asked, True)


def test_the_harder_answer_may_have_the_smaller_volume():
    state = after(opening(77, 1), 38, HIGHER)
    assert adviser_for(77, 1).answer(state, 55) == (not heavier_answer(state, 55), True)


def test_sneaky_makes_a_person_ask_11_questions():
    adviser, first = adviser_for(77, 1), iter([38, 55])
    person = Person(lambda state: next(first, None) or adviser.question(state).move)
    game = play(77, person, "sneaky", lies=1)
    assert game.questions[0] == (38, HIGHER) and len(game.questions) == 11


def test_a_poor_hint_is_never_called_optimal(monkeypatch):
    adviser = adviser_for(75, 1)
    monkeypatch.setattr(SearchPolicy, "rank", lambda *_: 30)
    with pytest.raises(ProofError):
        adviser.question(opening(75, 1))


def test_a_proved_worst_case_is_kept_without_effort_for_the_moves():
    policy, rng = SearchPolicy(2146, 2, 300_000), random.Random(0)
    for _ in range(20):
        adviser, state = Adviser(policy, 0), opening(2145, 2)
        for _ in range(19):
            if not is_over(state):
                split = adviser.question(state).move
                state = after(state, split, heavier_answer(state, split) != (rng.random() < 0.2))
        assert is_over(state)


@pytest.mark.parametrize(("n", "doubts"), [(76, 0), (10**18, 1)])
def test_the_command_line_admits_a_guess(saddle, n, doubts):
    out = saddle("search", "play", n, "--lies", 2, "--hider", "sneaky", typed=f"{n // 2 - 1}\n").out
    assert out.count(f"That answer {DOUBT}") == doubts
    out = saddle("search", "play", n, "--lies", 2, "--hider", "user").out
    assert out.count(f"The next question {DOUBT}") == doubts


def test_an_analysis_admits_an_unproved_optimal_searcher(saddle):
    assert [analyze(644, "optimal", lies=2, effort=e).optimal_guessed for e in (0, 30_000)] == [True, False]
    out = saddle("search", "analyze", 644, "--searcher", "optimal", "--lies", 2, "--effort", 0).out
    assert "had no proved policy" in out


def on_the_page(**request):
    return page.SearchSession(request, copy.deepcopy(page.new_adviser(request)))


def test_the_hiders_hints_on_the_page_last_11_questions():
    session = on_the_page(n=77, lies=1, side="hide", opponent="optimal")
    session.move({"move": HIGHER})
    while not (view := session.view())["over"]:
        assert "This is optimal" in view["hint_text"] and view["doubt"] is None
        session.move({"move": view["hint"]})
    assert view["count"] == 11 and view["hint"] is view["hint_text"] is None


def test_the_page_admits_a_guess():
    session = on_the_page(n=10**6, lies=3, side="search", opponent="sneaky")
    view = session.view()
    assert DOUBT in view["hint_text"] and view["doubt"] is None
    session.move({"move": view["hint"]})
    assert DOUBT in session.view()["doubt"]
    session = on_the_page(n=10**6, lies=3, side="hide", opponent="optimal")
    view = session.view()
    assert DOUBT in view["hint_text"] and DOUBT in view["doubt"]
    while (view := session.view())["question"] is not None:
        last = view
        session.move({"move": view["hint"]})
    assert last["doubt"] is None and DOUBT not in last["hint_text"]
