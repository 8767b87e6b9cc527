import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from saddlepoint.web import sessions

KUHN = {"kind": "play", "game": {"name": "kuhn"}}
SEARCH = {"kind": "search", "n": 77, "lies": 1, "side": "hide", "opponent": "random"}


class Driver:
    """A store whose jobs run in this process."""

    def __init__(self):
        self.store, self.jobs = sessions.Store(), 0

    async def run(self, job, request):
        self.jobs += job.__name__ == "prepare"
        return job(request)

    def wait(self, step):
        with ThreadPoolExecutor(1) as thread:  # a browser test may have left a loop in this one
            return thread.submit(asyncio.run, step).result()

    def start(self, request):
        return self.wait(self.store.start(request, self.run))

    def move(self, game, move=None, **more):
        return self.wait(self.store.move({"id": game["id"], "move": move, **more}, self.run))


def test_a_move_that_is_sent_twice_is_made_once():
    driver = Driver()
    game = driver.start(SEARCH)
    first = driver.move(game, True, turn=0)
    assert first["turn"] == first["count"] == 1
    assert driver.move(game, True, turn=0) == driver.move(game, turn=-1) == first
    assert driver.move(game, True)["count"] == 2


def test_matches_of_one_game_share_its_solution():
    driver = Driver()
    for player in (0, 1, 0):
        driver.start(KUHN | {"player": player})
    assert driver.jobs == 1


@pytest.mark.parametrize(
    ("request_", "moves"),
    [
        (KUHN | {"opponent": "adaptive"}, [1, None, 1, None]),
        (SEARCH, [True, False]),
        ({"kind": "monty"}, [1, 1]),
    ],
)
def test_a_game_that_was_unloaded_goes_on_as_if_it_had_not_been(monkeypatch, request_, moves):
    def played():
        driver = Driver()
        game, views = driver.start(request_ | {"seed": 3}), []
        for move in moves:
            driver.start({"kind": "play", "game": {"name": "rps"}})
            views.append(driver.move(game, move))
        return views

    kept = played()
    monkeypatch.setattr(sessions, "MOST_LOADED", 1)
    assert played() == kept


def test_large_games_are_unloaded_without_ending_anyone_s_game(monkeypatch):
    monkeypatch.setattr(sessions, "MOST_NODES", 10)
    driver = Driver()
    monty, kuhn = driver.start({"kind": "monty"}), driver.start(KUHN)
    driver.start({"kind": "play", "game": {"name": "nim"}})
    assert driver.move(monty, 1)["held"] == 1 and driver.jobs == 2
    assert driver.move(kuhn, turn=-1) | {"id": kuhn["id"]} == kuhn and driver.jobs == 3


def test_a_replay_that_ends_elsewhere_is_not_passed_off_as_the_game(monkeypatch):
    monkeypatch.setattr(sessions, "MOST_LOADED", 1)
    driver = Driver()
    game = driver.start(KUHN)
    driver.start({"kind": "monty"})
    other = sessions.KINDS["play"].prepare({"game": {"name": "rps"}})
    monkeypatch.setitem(sessions.KINDS, "play", sessions.KINDS["play"]._replace(prepare=lambda _: other))
    with pytest.raises(sessions.Forgotten, match="short of memory"):
        driver.move(game, 0)


def test_a_full_store_and_a_restart_are_told_apart(monkeypatch):
    monkeypatch.setattr(sessions, "MOST_GAMES", 2)
    driver = Driver()
    first, second = (driver.start({"kind": "monty"}) for _ in range(2))
    driver.move(first, 1)
    driver.start({"kind": "monty"})
    with pytest.raises(sessions.Forgotten, match="keeps only so many"):
        driver.move(second, 1)
    assert driver.move(first, turn=-1)["held"] == 1
    with pytest.raises(sessions.Forgotten, match="has been restarted"):
        Driver().move(first, 1)


def test_the_longest_request_goes_first_when_they_take_too_much_room(monkeypatch):
    monkeypatch.setattr(sessions, "MOST_BYTES", 1500)
    driver = Driver()
    short = driver.start({"kind": "monty"})
    long, _ = (driver.start({"kind": "monty", "padding": "x" * size}) for size in (900, 800))
    assert driver.move(short, 1)["held"] == 1
    with pytest.raises(sessions.Forgotten):
        driver.move(long, 1)
