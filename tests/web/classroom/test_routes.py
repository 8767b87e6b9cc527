import http.client
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from saddlepoint.web.classroom import routes


def test_every_acknowledged_move_and_the_links_survive_a_kill(served):
    tokens, link = [served.join(f"Student {i}") for i in range(12)], served.link
    served.lecturer("start", settings={"kind": "search", "n": 1000, "hider": "elbow-room"})
    acknowledged, is_busy = dict.fromkeys(tokens, 0), threading.Event()

    def ask_from_the_bottom(token):
        with suppress(OSError, http.client.HTTPException):
            game = served.post("student", token=token)[1]["game"]
            while game := served.post("student", token=token, turn=game["turn"], move=game["view"]["count"])[
                1
            ].get("game"):
                acknowledged[token] = game["view"]["count"]
                if acknowledged[token] >= 8:
                    is_busy.set()

    with ThreadPoolExecutor(len(tokens)) as students:
        asking = students.map(ask_from_the_bottom, tokens)
        assert is_busy.wait(60)
        served.kill()
        list(asking)
    served.start()
    assert served.link == link
    for token in tokens:
        assert 0 <= served.post("student", token=token)[1]["game"]["view"]["count"] - acknowledged[token] <= 1
    served.kill()
    with closing(sqlite3.connect(served.path)) as db:
        assert db.execute("SELECT count(*) FROM moves").fetchone()[0] >= sum(acknowledged.values())
    served.start()


def test_only_the_secret_opens_the_controls_and_only_a_token_moves(served):
    token = served.join("Ash")
    screen = served.lecturer("start", settings={"kind": "monty", "hidden": True})
    assert screen["shown"]["results"] is None and screen["addresses"][0]["address"] in served.printed
    for secret in ("", token, served.secret[:-1], served.secret + "é"):
        for action in ("show", "stop", "download", "remove"):
            status, reply = served.post("lecturer", secret=secret, action=action, format="csv", participant=1)
            assert status == 403 and set(reply) == {"error", "place", "cells"}
    view = served.post("student", token=token)[1]
    assert served.secret not in str(view) and token not in str(screen)
    assert served.post("student", token=served.secret, turn=view["game"]["turn"], move=1)[0] == 403
    status, _ = served.post(
        "lecturer", secret=served.secret, action="start", settings={"kind": "monty", "rounds": 0}
    )
    assert status == 400 and served.post("student", token=token)[1] == view
    assert served.lecturer("stop")["shown"]["results"]
    assert any(served.post("student", token=token)[0] == 429 for _ in range(20 * routes.STUDENT_BURST))
    served.join("Birch")


def test_without_a_class_there_are_no_such_routes(server):
    with closing(server.connect()) as connection:
        connection.request("POST", "/api/lecturer", "{}", {"Content-Type": "application/json"})
        assert connection.getresponse().status == 404
