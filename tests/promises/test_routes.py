"""The keys of the first release's replies, which later ones keep."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from saddlepoint.web import monty, search, sessions, solving

MATRIX = "answer dominated explanation floats grid guarantees mixes notes saddles solution warnings"
TREE = "answer explanation guarantees notes picture solution strategies warnings"
VIEWS = [
    ({"kind": "play", "game": {"name": "rps"}}, "id moves opening result rounds score seen surplus table"),
    ({"kind": "monty"}, "car held id offer opened said tally"),
    (
        {"kind": "search", "n": 9, "side": "search", "opponent": "naive"},
        "asked best count hint id over question runs state",
    ),
]


@pytest.mark.parametrize(("name", "keys"), [("rps", MATRIX), ("kuhn", TREE)])
def test_solve(name, keys):
    assert set(keys.split()) <= set(solving.solve_game({"game": {"name": name}}))


@pytest.mark.parametrize(("fields", "keys"), VIEWS)
def test_start_and_a_move_without_a_turn(fields, keys):
    async def run(job, request):
        return job(request)

    async def played():
        view = await (store := sessions.Store()).start(fields, run)
        return view, await store.move({"id": view["id"], "move": 1}, run)

    with ThreadPoolExecutor(1) as thread:
        first, second = thread.submit(asyncio.run, played()).result()
    assert set(keys.split()) <= set(first) == {*second, "id"} and second["turn"] == 1


def test_run():
    found = monty.run_monty({"games": 1})
    assert {"verdict", "seed"} <= set(found) and {"trace", "chance", "odds"} <= set(found["stay"])
    assert {"counts", "summary"} <= set(
        search.run_search({"games": 1, "n": 9, "searcher": "binary", "hider": "naive"})
    )
