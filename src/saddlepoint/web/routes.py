"""The pages and the API that the server offers."""

import re
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from saddlepoint.games.catalogue import STOCHASTIC, entries
from saddlepoint.monty.show import HOSTS
from saddlepoint.search.matchup import HIDERS, SEARCHERS
from saddlepoint.web import monty, play, records, search, sessions, solving
from saddlepoint.web.classroom.routes import Classroom
from saddlepoint.web.fields import Fields, choice
from saddlepoint.web.guards import HEADERS, ClassGuard, OriginGuard, json_response, json_route
from saddlepoint.web.pool import Pool

# Types are stated here, since Windows takes them from a registry that often has .js wrong.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_RUNS = {
    "monty": monty.run_monty,
    "search": search.run_search,
    "rank": records.run_rank,
    "roster": records.run_roster,
}
_PAGES = {"/": "index.html", "/join": "student.html", "/lecturer": "lecturer.html"}


def _content(path: Path) -> str:
    """A static file, with each line `<!-- include NAME -->` of a page replaced by that file."""
    text = path.read_text(encoding="utf-8")
    return re.sub(r"<!-- include ([\w.]+) -->", lambda found: _content(path.with_name(found[1])), text)


def application(
    hosts: frozenset[str] | None,
    class_file: sqlite3.Connection | None = None,
    addresses: Sequence[str] = (),
    shares_page: bool = False,
) -> Starlette:
    pool, store = Pool(), sessions.Store()
    classroom = class_file and Classroom(class_file, [f"http://{one}/join" for one in addresses], pool)
    files = {
        path.name: path for path in Path(__file__).with_name("static").iterdir() if path.suffix in _TYPES
    }

    async def page(request: Request) -> Response:
        if not (path := files.get(request.path_params.get("name") or _PAGES[request.url.path])):
            return json_response({"error": "There is no such page."}, 404)
        return Response(_content(path), 200, HEADERS, _TYPES[path.suffix])

    async def choices(_: Request) -> Response:
        stories = {name: rule.story for name, rule in HOSTS.items()}
        return json_response(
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
        json_route(
            "/api/solve",
            lambda fields, request: pool.run(solving.solve_game, fields, request.is_disconnected),
        ),
        json_route("/api/run", run),
        json_route("/api/start", start),
        json_route("/api/move", move),
    ]
    if classroom:
        routes += [Route("/join", page), Route("/lecturer", page)]
        routes += [
            json_route("/api/student", classroom.student),
            json_route("/api/lecturer", classroom.lecturer),
        ]
    guards = [
        Middleware(OriginGuard, hosts=hosts),
        *[Middleware(ClassGuard)] * bool(classroom and not shares_page),
    ]
    return Starlette(routes=routes, middleware=guards, lifespan=lifespan)
