"""The routes, and the guards in front of them."""

import json
import logging
import re
import socket
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError, LimitError, SaddlepointError
from saddlepoint.core.wording import worded
from saddlepoint.games.catalogue import STOCHASTIC, entries
from saddlepoint.monty.show import HOSTS
from saddlepoint.search.matchup import HIDERS, SEARCHERS
from saddlepoint.web import monty, play, records, search, sessions, solving
from saddlepoint.web.addresses import addresses_of, is_private
from saddlepoint.web.classroom.participants import Denied
from saddlepoint.web.classroom.rate_limit import TooFast
from saddlepoint.web.classroom.routes import Classroom
from saddlepoint.web.fields import Fields, choice
from saddlepoint.web.games import BadCells
from saddlepoint.web.pool import Busy, Pool
from saddlepoint.web.wording import PageWording

# Types are stated here, since Windows takes them from a registry that often has .js wrong.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_RUNS = {
    "monty": monty.run_monty,
    "search": search.run_search,
    "rank": records.run_rank,
    "roster": records.run_roster,
}
_PAGES = {"/": "index.html", "/join": "student.html", "/lecturer": "lecturer.html"}
_STATUSES = {Busy: 503, Denied: 403, TooFast: 429, sessions.Forgotten: 404, LimitError: 413}


def _json(data: object, status: int = 200) -> Response:
    return Response(json.dumps(data), status, _HEADERS, "application/json")


class _Guard:
    """Keeps other sites' pages out: by their Origin, and on loopback by a Host that was rebound to it."""

    def __init__(self, app: ASGIApp, hosts: frozenset[str] | None) -> None:
        self.app, self.hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "http":
            host, origin = (Headers(scope=scope).get(name) for name in ("host", "origin"))
            if (self.hosts and str(host).lower() not in self.hosts) or origin not in (None, f"http://{host}"):
                app = _json(
                    {"error": "This server answers only its own page, at the address that it printed."}, 403
                )
        await app(scope, receive, send)


async def _fields(request: Request) -> Fields:
    if not request.headers.get("content-type", "").startswith("application/json"):
        raise InputError("the request must be application/json.")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        limits.REQUEST_BYTES.check(len(body), "the request")
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError("the request must be one JSON object.")
    return fields


def _route(path: str, answer: Callable[[Fields, Request], Awaitable[Fields]]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            with worded(PageWording()):
                return _json(await answer(await _fields(request), request))
        except SaddlepointError as error:
            # A browser logs each failed request as an error, and a half-typed cell is none.
            status = 200 if isinstance(error, BadCells) else _STATUSES.get(type(error), 400)
            return _json(
                {"error": str(error), "place": error.place, "cells": getattr(error, "cells", [])}, status
            )
        except ClientDisconnect:
            return _json({}, 400)

    return Route(path, endpoint, methods=["POST"])


def _content(path: Path) -> str:
    """A static file, with each line `<!-- include NAME -->` of a page replaced by that file."""
    text = path.read_text(encoding="utf-8")
    return re.sub(r"<!-- include ([\w.]+) -->", lambda found: _content(path.with_name(found[1])), text)


def application(
    hosts: frozenset[str] | None, class_file: sqlite3.Connection | None = None, addresses: Sequence[str] = ()
) -> Starlette:
    pool, store = Pool(), sessions.Store()
    classroom = class_file and Classroom(class_file, [f"http://{one}/join" for one in addresses], pool)
    files = {
        path.name: path for path in Path(__file__).with_name("static").iterdir() if path.suffix in _TYPES
    }

    async def page(request: Request) -> Response:
        if not (path := files.get(request.path_params.get("name") or _PAGES[request.url.path])):
            return _json({"error": "There is no such page."}, 404)
        return Response(_content(path), 200, _HEADERS, _TYPES[path.suffix])

    async def choices(_: Request) -> Response:
        stories = {name: rule.story for name, rule in HOSTS.items()}
        return _json(
            {
                "games": [asdict(entry) for entry in entries() if not entry.by_oracles],
                "hosts": stories,
                "searchers": SEARCHERS,
                "hiders": HIDERS,
                "about": {"hosts": monty.ABOUT_HOSTS, **search.ABOUT_PLAYERS},
                "seats": play.seats(),
                "stochastic": sorted(STOCHASTIC),
            }
        )

    async def start(fields: Fields, request: Request) -> Fields:
        return await store.start(fields, partial(pool.run, is_gone=request.is_disconnected))

    async def move(fields: Fields, request: Request) -> Fields:
        return await store.move(fields, partial(pool.run, is_gone=request.is_disconnected))

    async def run(fields: Fields, request: Request) -> Fields:
        return await pool.run_long(_RUNS[choice(fields, "kind", _RUNS)], fields, request.is_disconnected)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        try:
            await pool.warm_up()
            yield
        finally:
            pool.close()
            if classroom:
                classroom.close()

    routes = [
        Route("/", page),
        Route("/static/{name}", page),
        Route("/api/choices", choices),
        _route(
            "/api/solve",
            lambda fields, request: pool.run(solving.solve_game, fields, request.is_disconnected),
        ),
        _route("/api/run", run),
        _route("/api/start", start),
        _route("/api/move", move),
    ]
    if classroom:
        routes += [Route("/join", page), Route("/lecturer", page)]
        routes += [_route("/api/student", classroom.student), _route("/api/lecturer", classroom.lecturer)]
    return Starlette(routes=routes, middleware=[Middleware(_Guard, hosts=hosts)], lifespan=lifespan)


def serve(listener: socket.socket, class_file: sqlite3.Connection | None = None) -> None:
    """Serve until interrupted."""
    (host, port), addresses = listener.getsockname()[:2], addresses_of(listener)
    names = {*addresses, f"localhost:{port}", *((host, "localhost") if port == 80 else ())}
    app = application(frozenset(names) if is_private(listener) else None, class_file, addresses)
    server = uvicorn.Server(
        uvicorn.Config(app, log_level="error", ws="none", timeout_graceful_shutdown=1, proxy_headers=False)
    )
    # Ctrl-C cancels the requests under way, which uvicorn would report as errors.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not (server.started and server.should_exit))
    server.run([listener])
