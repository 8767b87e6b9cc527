"""Which strategies have exact odds, and that threads do not disturb each other."""

import functools
import os
import random
import secrets
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from os import urandom
from queue import SimpleQueue
from random import choice
from random import random as bare_random

import flint
import numpy as np
import pandas as pd
import pytest
from numpy.random import rand

from saddlepoint import SaddlepointError, evaluate, monty, search, solve, tournament

ELSEWHERE = random.Random()


class Dealer:
    generators = (np.random.default_rng(),)

    def draw(self):
        return self.generators[0].random()


class Tools:
    @staticmethod
    def roll():
        return ELSEWHERE.random()

    @property
    def coin(self):
        return ELSEWHERE.random()


@dataclass(slots=True)
class Slotted:
    generator: random.Random


@functools.cache
def lasting_generator():
    return np.random.default_rng()


SLOTTED, MANY = Slotted(random.Random()), [random.Random() for _ in range(99)]
DRAWS = {
    "static method": lambda: Tools.roll(),
    "property": lambda: Tools().coin,
    "slot": lambda: SLOTTED.generator.random(),
    "long list": lambda: MANY[90].random(),
    "cached": lambda: lasting_generator().random(),
    "drawn before it is seeded": lambda: ((generator := random.Random()).random(), generator.seed(1)),
    "fresh numpy": lambda: np.random.default_rng().random(),
    "fresh legacy": lambda: np.random.RandomState().rand(),
    "fresh python": lambda: random.Random().random(),
    "secrets": lambda: secrets.choice("ab"),
    "system": random.SystemRandom().random,
    "urandom": lambda: os.urandom(1),
    "imported urandom": lambda: urandom(1),
    "uuid": uuid.uuid4,
    "global": lambda: random.random(),
    "imported": lambda: bare_random(),
    "imported choice": lambda: choice("ab"),
    "numpy global": lambda: np.random.random(),
    "numpy imported": lambda: rand(),
    "inside an object": Dealer().draw,
    "partial": functools.partial(ELSEWHERE.randint, 0, 9),
}


@pytest.fixture(params=["alone", "beside a thread"])
def _company(request, monkeypatch):
    monkeypatch.setattr(threading, "active_count", lambda: 1 + (request.param != "alone"))


@pytest.mark.usefixtures("_company")
@pytest.mark.parametrize("source", DRAWS)
def test_a_draw_is_noticed_even_if_it_never_changes_the_move(source):
    draw = DRAWS[source]

    def rarely(*_):
        draw()
        return "R"

    with pytest.raises(SaddlepointError, match="no exact odds"):
        evaluate("rps", rarely, "P")


def test_hosts_and_searchers_are_watched_too():
    def host(car, pick, doors):
        return secrets.choice([min({1, 2, 3} - {car, pick})])

    with pytest.raises(SaddlepointError, match="from the system"):
        monty.odds(monty.Show(host=host))
    assert not search.analyze(1, lambda low, high: secrets.choice([low])).exact


@pytest.mark.usefixtures("_company")
@pytest.mark.parametrize(
    "draw",
    [
        lambda: random.Random(3).random(),
        lambda: ((generator := random.Random()).seed(7), generator.random()),
        lambda: np.random.default_rng(3).random(),
        lambda: np.random.RandomState(3).rand(),
        lambda: pd.Series([1, 2]).sample(1, random_state=0),
    ],
)
def test_a_generator_with_a_fixed_seed_is_no_randomness(draw):
    before = random.random, np.random.rand, os.urandom, random.Random.seed
    assert evaluate("rps", lambda view, moves: (draw(), "R")[1], "P").mean == -1
    assert before == (random.random, np.random.rand, os.urandom, random.Random.seed)


@pytest.mark.parametrize(
    ("header", "exact"),
    [
        ("import secrets; MOVE = secrets.choice('R')", False),
        ("import numpy; rng = numpy.random.default_rng(); MOVE = rng.choice(['R', 'R'])", False),
        ("import numpy, random; a, b = numpy.random.default_rng(), random.Random(); MOVE = 'R'", True),
        ("import numpy; unused = numpy.random.RandomState(0); MOVE = 'R'", True),
        ("import numpy, random; held = [(numpy.random.default_rng(), random.Random())]; MOVE = 'R'", True),
        ("import random; MOVE = random.Random().choice('RR')", False),
        ("import scipy.stats; MOVE = 'R'", True),
    ],
)
def test_what_a_file_draws_as_it_loads(tmp_path, header, exact):
    (tmp_path / "own.py").write_text(f"{header}\ndef f(view, moves): return MOVE")
    assert tournament("rps", f"{tmp_path}/own.py:f", "uniform", seconds=60).results[0].exact == exact


def test_another_threads_draws_cause_no_refusal_and_keep_their_own_stream():
    def draws():
        return random.random(), choice(range(10**9)), np.random.random()

    def steady(view, moves):
        found.put(threads.submit(draws).result())
        return "R"

    found = SimpleQueue()
    with ThreadPoolExecutor(1) as threads:
        threads.submit(lambda: (random.seed(1), np.random.seed(1))).result()
        assert evaluate("rps", steady, "P").exact and evaluate("rps", steady, "P", games=3).mean == -1
    seen = [*(found.get() for _ in range(found.qsize())), draws()]
    random.seed(1), np.random.seed(1)
    assert seen == [draws() for _ in seen]


def test_two_seeded_runs_in_step_give_what_each_gives_alone():
    def run(seed, wait=lambda: None):
        def dicey(view, moves):
            wait()
            return moves[(random.randrange(3) + np.random.randint(3)) % 3]

        return evaluate("rps", dicey, "P", games=200, seed=seed)

    barrier = threading.Barrier(2, timeout=60)
    with ThreadPoolExecutor(2) as threads:
        together = list(threads.map(run, (1, 2), [barrier.wait] * 2))
    assert together == [run(1), run(2)]


def test_threads_leave_flints_precision_as_it_was():
    rng, before = np.random.default_rng(0), flint.ctx.prec
    near_ties = np.tile(rng.integers(-5, 6, (10, 10)), (3, 3)).astype(object) * 10**30
    games = [near_ties + rng.integers(0, 9, (30, 30)).astype(object) for _ in range(8)]
    with ThreadPoolExecutor(4) as threads:
        assert "multiprecision simplex" in {solution.method for solution in threads.map(solve, games)}
    assert flint.ctx.prec == before
