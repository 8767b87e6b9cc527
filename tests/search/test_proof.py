"""The checker refuses what is false, whatever the search says."""

import ast
import itertools
import random
from pathlib import Path

import pytest

from saddlepoint.core.errors import ProofError
from saddlepoint.search import minimax, policy, proof, volume
from saddlepoint.search.minimax import Minimax
from saddlepoint.search.policy import EFFORT, SearchPolicy
from saddlepoint.search.proof import Checker, confirm_balancing

from .plain import brute_force, runs_of


def test_it_imports_nothing_of_the_search():
    nodes = list(ast.walk(ast.parse(Path(proof.__file__).read_text(encoding="utf-8"))))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert {name for name in modules if name.startswith("saddlepoint")} == {"saddlepoint.core.errors"}


def holds(check, *arguments):
    try:
        check(*arguments)
    except ProofError:
        return False
    return True


@pytest.mark.parametrize(("lies", "questions", "most"), [(2, 17, 645), (2, 18, 1174), (3, 19, 296)])
def test_entries_that_a_second_program_agrees_with(lies, questions, most):
    assert SearchPolicy(most, lies, EFFORT).bounds == policy.Bounds(questions, questions)
    assert SearchPolicy(most + 1, lies, EFFORT).bounds == policy.Bounds(questions + 1, questions + 1)


def test_no_false_corner_is_accepted_with_any_split():
    """Every claim about these small states is offered, so the checker must keep exactly the true ones."""
    checker, states = Checker(), [s for size in range(2, 6) for s in itertools.product(range(3), repeat=size)]
    for questions, lies_left in itertools.product(range(1, 10), states):
        left, core, right = minimax.peeled(runs_of(lies_left))
        accepted = {
            wins
            for split, wins in itertools.product(range(-left - 1, len(lies_left) + 2), (False, True))
            if holds(checker.accept, [(questions, core, left, right, split, wins)])
        }
        assert accepted == {brute_force(lies_left) <= questions}, (questions, lies_left)


@pytest.mark.parametrize(("size", "wins"), [(36, True), (37, False)])
def test_a_spoiled_certificate_is_refused(size, wins):
    search, shape, rng = Minimax(), ((2, size),), random.Random(0)
    assert search.wins(shape, 12) == wins
    corners = search.certificate()

    def replay(certificate, claim=wins):
        (checker := Checker()).accept(certificate)
        checker.confirm(shape, 12, claim)

    replay(corners)
    assert not holds(replay, corners, not wins)
    for spoiled in ([], corners[:-1], corners[-1:], corners[::-1]):
        assert not holds(replay, spoiled)
    for at in rng.sample(range(len(corners)), 10):
        questions, core, left, right, split, won = corners[at]
        for corner in (
            (questions, core, left, right, split, not won),
            (questions, core, -1, right, split, won),
            (questions, core, left + 2**questions, right, split, True),
            (questions + 30, core, left, right, split, False),
        ):
            assert not holds(replay, [*corners[:at], corner, *corners[at:]])


def shifted_flanks(if_won, if_lost):
    def decide(*arguments, real=Minimax._decide):
        found = real(*arguments)
        by = if_won if found[3] else if_lost
        return max(found[0] + by, 0), *found[1:]

    return decide


FAULTS = {
    "winning corners are too large": (Minimax, "_decide", shifted_flanks(1, 0)),
    "losing corners are too small": (Minimax, "_decide", shifted_flanks(0, -1)),
    "everything wins": (Minimax, "wins", lambda *_: True),
    "a win is missed": (Minimax, "wins", lambda *a, real=Minimax.wins: real(*a) and a[2] != 15),
    "no corner is handed over": (Minimax, "certificate", lambda _: []),
    "volumes are too large": (minimax, "volume", lambda *a: volume.volume(*a) + 1),
    "any volume that fits is safe": (minimax, "safe_volume", lambda questions, _: 2**questions),
    "an answer misses a candidate": (
        minimax,
        "after_not_higher",
        lambda shape, rank, real=minimax.after_not_higher: real(shape, rank - 1),
    ),
    "the first count is too high": (policy, "volume_bound", lambda shape: volume.volume_bound(shape) + 2),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_the_search_is_caught(monkeypatch, fault):
    monkeypatch.setattr(*FAULTS[fault])
    with pytest.raises(ProofError, match="failed its proof"):
        SearchPolicy(111, 2, EFFORT)


@pytest.mark.parametrize(
    "fault",
    [
        (
            policy,
            "balancing_bound",
            lambda *a: (volume.balancing_bound(*a)[0] - 1, volume.balancing_bound(*a)[1]),
        ),
        (volume, "repeating_bound", lambda size, lies: (size - 1).bit_length()),
        (policy, "volume_bound", lambda shape: volume.volume_bound(shape) + 1),
    ],
)
def test_a_fault_in_the_bounds_without_search_is_caught(monkeypatch, fault):
    monkeypatch.setattr(*fault)
    with pytest.raises(ProofError, match="failed its proof"):
        SearchPolicy(10**18, 2, 0)


@pytest.mark.parametrize(("lies", "most"), [(0, 20), (1, 24), (2, 13), (3, 8)])
def test_balancing_never_confirms_too_few_questions(lies, most):
    for size in range(1, most + 1):
        runs, too_few = ((lies, size),), brute_force((lies,) * size) - 1
        assert not any(holds(confirm_balancing, runs, too_few, count) for count in range(-1, too_few + 9))
        confirm_balancing(runs, *volume.balancing_bound(size, lies))


def test_the_command_prints_nothing_unconfirmed(saddle, monkeypatch):
    policy.policy_for.cache_clear()
    monkeypatch.setattr(Minimax, "wins", lambda *_: True)
    done = saddle("search", "optimal", 76, "--lies", 1, status=2)
    assert done.out == "" and "10 questions are enough failed its proof" in done.err


def test_more_effort_is_suggested_only_where_it_can_help(saddle):
    assert "needs more --effort" in saddle("search", "optimal", 10**18, "--lies", 2).out
    assert "200 questions or more are not searched" in saddle("search", "optimal", 2**200, "--lies", 2).out
