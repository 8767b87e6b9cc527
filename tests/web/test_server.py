import base64
import json
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psutil
import pytest

from saddlepoint import verify

BLUFF = Path(__file__).parents[2] / "examples" / "bluff.py"


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def endless_job(server, folder):
    """The process that runs the job. Its request is dropped when the block ends."""
    with closing(server.connect()) as connection:
        body = json.dumps({"kind": "search", "pid_file": str(folder / "pid")})
        connection.request("POST", "/api/run", body, {"Content-Type": "application/json"})
        wait_for((folder / "pid").exists)
        yield psutil.Process(int((folder / "pid").read_text()))


def test_a_solution_from_the_page_verifies(server):
    status, answer = server.post(
        "solve", {"game": {"cells": [["10", "-5"], ["-5", "1"]], "rows": ["U", "D"], "columns": ["U", "D"]}}
    )
    assert status == 200 and verify("biased-match", answer["solution"])


@pytest.mark.parametrize(
    "headers", [{"Host": "rebound.example"}, {"Origin": "http://other.example"}, {"Origin": "null"}]
)
def test_foreign_pages_are_refused(server, headers):
    assert server.post("solve", {"game": {"name": "rps"}}, **headers)[0] == 403


@pytest.mark.parametrize("key", ["name", "text"])
@pytest.mark.parametrize("path", [f"{BLUFF}:Bluff", str(BLUFF.with_name("rps.csv")), "-"])
def test_a_request_cannot_name_a_path(server, key, path):
    assert server.post("solve", {"game": {key: path}})[0] == 400


@pytest.mark.parametrize(
    ("route", "body", "status", "message"),
    [
        ("solve", "[" * 100_000, 400, "one JSON object"),
        ("solve", {"game": {"text": "1 " * 160_000}}, 413, "limit of 300,000 bytes"),
        ("solve", {"game": {"name": "blotto:first=40,second=40,fields=3"}}, 413, "limit of 90,000 cells"),
        ("solve", {"game": {"cells": [["1"], []]}}, 400, "equal length"),
        ("solve", {"game": {"file": "?"}}, 400, "base64"),
        ("solve", {"game": {"file": base64.b64encode(b"PK\x03\x04cut").decode()}}, 400, "damaged"),
        (
            "start",
            {"kind": "play", "game": {"name": "rps"}, "opponent": f"{BLUFF}:f"},
            400,
            "must be optimal",
        ),
        (
            "run",
            {"kind": "search", "n": 9, "games": 1, "searcher": str(BLUFF), "hider": "naive"},
            400,
            "must be random",
        ),
        ("start", {"kind": "monty", "doors": 10**6}, 400, "from 3 to 100"),
        ("move", {"id": "lost", "move": 1}, 404, "no longer stored"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_are_clear(server, route, body, status, message):
    found, answer = server.post(route, body)
    assert found == status and message in answer["error"]


@pytest.mark.parametrize("name", ["prisoners-dilemma", "entry"])
def test_a_general_sum_game_can_be_played(server, name):
    view = server.post("start", {"kind": "play", "game": {"name": name}, "seed": 1})[1]
    view = server.post("move", {"id": view["id"], "move": 0})[1]
    assert "Your opponent's total" in view["score"] and view["benchmark"] == "the equilibrium payoff"


def test_nothing_hidden_is_sent_before_the_round_ends(server):
    """Games that differ only in what is hidden give the very same answers."""
    cards, cars = {}, set()
    for seed in range(12):
        view = server.post("start", {"kind": "play", "game": {"name": "kuhn"}, "seed": seed})[1]
        cards.setdefault(view["seen"], set()).add(json.dumps(view | {"id": ""}))
        key = server.post("start", {"kind": "monty", "host": "crawl", "seed": seed})[1]["id"]
        if (view := server.post("move", {"id": key, "move": 1})[1])["opened"] == [2]:
            cars.add((json.dumps(view), server.post("move", {"id": key, "move": 1})[1]["car"]))
    assert [len(views) for views in cards.values()] == [1, 1, 1]
    assert len({view for view, _ in cars}) == 1 and {car for _, car in cars} == {1, 3}


def test_an_endless_job_meets_its_limit(rigged_server):
    with rigged_server(SADDLE_MAX_PAGE_SECONDS="1") as server:
        status, answer = server.post("run", {"kind": "search"})
        assert status == 413 and "limit of 1 second" in answer["error"]
        assert server.stop() == ""


def test_a_job_neither_stalls_others_nor_outlives_its_request(rigged_server, tmp_path):
    with rigged_server() as server:
        with endless_job(server, tmp_path) as worker:
            assert server.post("solve", {"game": {"name": "rps"}})[0] == 200 and worker.is_running()
        wait_for(lambda: not worker.is_running())
        assert server.stop() == ""


def test_long_runs_never_keep_a_new_game_waiting(rigged_server, tmp_path):
    with rigged_server() as server, ExitStack() as stack:
        for name in "ab":
            (tmp_path / name).mkdir()
            stack.enter_context(endless_job(server, tmp_path / name))
        for _ in range(4):
            waiting = stack.enter_context(closing(server.connect()))
            waiting.request("POST", "/api/run", '{"kind": "search"}', {"Content-Type": "application/json"})
        start = {"kind": "search", "n": 9, "side": "search", "opponent": "naive"}
        assert server.post("start", start)[0] == 200
        assert server.stop() == ""


@pytest.mark.parametrize("kind", ["rank", "roster"])
def test_a_table_of_records_is_never_a_path(server, kind):
    path = BLUFF.with_name("sites.csv" if kind == "roster" else "decks.csv")
    assert server.post("run", {"kind": kind, "teams": 1, "text": path.read_text()})[0] == 200
    assert server.post("run", {"kind": kind, "teams": 1, "text": str(path)})[0] == 400


def test_a_limit_names_no_variable(server):
    error = server.post("solve", {"game": {"name": "blotto:first=40,second=40,fields=3"}})[1]["error"]
    assert error.endswith("The command line allows more.") and "SADDLE" not in error


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot press Ctrl-C for one process alone")
def test_ctrl_c_during_a_job_is_quiet(rigged_server, tmp_path):
    with rigged_server() as server, endless_job(server, tmp_path) as worker:
        assert server.stop() == "" and not worker.is_running()


def test_an_unexpected_error_reaches_stderr(rigged_server):
    with rigged_server() as server, closing(server.connect()) as connection:
        connection.request("GET", "/api/choices")
        assert connection.getresponse().status == 500
        assert server.post("solve", {"game": {"name": "rps"}})[0] == 200
        assert "ZeroDivisionError" in server.stop()


def test_a_busy_port(server, saddle):
    assert saddle("serve", "--port", server.port, "--no-browser", status=2).err.startswith(
        f"port {server.port}: it is in use"
    )


@pytest.mark.parametrize("depth", [30, 600, 5000])
def test_deeply_nested_json_is_a_bad_request(server, depth):
    for nested in ("[" * depth + "1" + "]" * depth, '{"a":' * depth + "1" + "}" * depth):
        for route in ("solve", "start", "run", "move"):
            assert server.post(route, f'{{"kind": "rank", "game": {{"cells": {nested}}}}}')[0] == 400
        assert server.post("solve", {"game": {"text": nested}})[0] == 400
        assert server.post("run", {"kind": "rank", "text": nested})[0] == 400
