"""Games in progress, kept on the server so that the browser learns only what its player may see.

A game is its request, its seed and its moves. When memory is short, only those are kept, and the game is
replayed from them when its player comes back.
"""

import asyncio
import json
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol
from weakref import WeakValueDictionary

from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.web import fields, monty, play, search
from saddlepoint.web.fields import Fields

MOST_GAMES = 20_000
MOST_BYTES = 200_000_000  # of all their requests
MOST_LOADED, MOST_NODES = 2000, 1_500_000

Job = Callable[[Fields], Any]
Runner = Callable[[Job, Fields], Awaitable[Any]]


class Session(Protocol):
    @property
    def size(self) -> int:
        """About how many nodes or positions it holds."""

    def move(self, request: Fields) -> None: ...

    def view(self) -> Fields: ...


class Kind(NamedTuple):
    """`prepare` runs in a worker. Sessions share its result if their requests agree in `shared_by`."""

    begin: Callable[[Fields, Any], Session]
    prepare: Job | None = None
    shared_by: str = ""
    complete: Callable[[Fields, Any, Runner], Awaitable[None]] | None = None
    """Adds to the shared result whatever else this request needs."""


KINDS = {
    "play": Kind(play.PlaySession, play.prepare, "game", play.complete),
    "monty": Kind(monty.MontySession),
    "search": Kind(search.SearchSession, search.new_adviser),
}


class Forgotten(InputError):
    """No such game is stored."""


@dataclass(eq=False)
class _Prepared:
    result: Any = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass(eq=False)
class _Game:
    request: Fields
    length: int
    moves: list[Any] = field(default_factory=list)
    digest: int = 0
    """Of the latest view, which a replay must arrive at."""
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Store:
    def __init__(self) -> None:
        self._run = secrets.token_hex(4)  # starts each key, so that one from before a restart is recognised
        self._games: OrderedDict[str, _Game] = OrderedDict()
        self._loaded: OrderedDict[_Game, tuple[Session, _Prepared]] = OrderedDict()
        self._shared: WeakValueDictionary[str, _Prepared] = WeakValueDictionary()
        self._length = 0
        self._moving = asyncio.Lock()  # a seed governs global generators, so one move is made at a time

    async def start(self, request: Fields, run: Runner) -> Fields:
        if fields.seed(request) is None:
            request = request | {"seed": secrets.randbits(128)}
        game = _Game(request, len(json.dumps(request)))
        view = self._view(game, await self._session(game, run))
        self._games[key := f"{self._run}.{secrets.token_urlsafe(16)}"] = game
        self._length += game.length
        while len(self._games) > MOST_GAMES:
            self._drop(next(iter(self._games)))
        while self._length > MOST_BYTES:
            self._drop(max(self._games, key=lambda key: self._games[key].length))
        return view | {"id": key}

    async def move(self, request: Fields, run: Runner) -> Fields:
        """A move that names another turn is not made, so it is safe to send one again."""
        game = self._find(fields.field(request, "id", str))
        async with game.lock:
            session = await self._session(game, run)
            if fields.field(request, "turn", int, len(game.moves)) == len(game.moves):
                move = {"move": request.get("move")}
                async with self._moving:
                    await asyncio.to_thread(session.move, move)
                game.moves.append(move["move"])
            return self._view(game, session)

    def _view(self, game: _Game, session: Session) -> Fields:
        game.digest = hash(json.dumps(view := session.view()))
        self._unload(game)
        return view | {"turn": len(game.moves)}

    def _find(self, key: str) -> _Game:
        if key in self._games:
            self._games.move_to_end(key)
            return self._games[key]
        if "." in key and not key.startswith(self._run):
            raise Forgotten("this game is no longer stored, since the server has been restarted.")
        raise Forgotten("this game is no longer stored, since the server keeps only so many.")

    async def _session(self, game: _Game, run: Runner) -> Session:
        if game in self._loaded:
            self._loaded.move_to_end(game)
            return self._loaded[game][0]
        kind, prepared = KINDS[fields.choice(game.request, "kind", KINDS)], _Prepared()
        if kind.shared_by:
            prepared = self._shared.setdefault(json.dumps(game.request.get(kind.shared_by)), prepared)
        async with prepared.lock:
            if kind.prepare and prepared.result is None:
                prepared.result = await run(kind.prepare, game.request)
            if kind.complete:
                await kind.complete(game.request, prepared.result, run)
        async with self._moving:
            session = await asyncio.to_thread(_replayed, kind, game, prepared.result)
        self._loaded[game] = session, prepared
        return session

    def _unload(self, keep: _Game) -> None:
        """Free the sessions that have waited longest. Those that share a game count its size once."""
        while len(self._loaded) > MOST_LOADED:
            self._loaded.popitem(last=False)
        latest_first = [(prepared, session.size) for session, prepared in reversed(self._loaded.values())]
        spent, unloaded = 0, set()
        for prepared, size in dict(latest_first).items():
            if size and spent and spent + size > MOST_NODES:
                unloaded.add(prepared)
            else:
                spent += size
        for game in [game for game, (_, one) in self._loaded.items() if one in unloaded and game is not keep]:
            del self._loaded[game]

    def _drop(self, key: str) -> None:
        self._length -= (game := self._games.pop(key)).length
        self._loaded.pop(game, None)


def _replayed(kind: Kind, game: _Game, prepared: Any) -> Session:
    session = kind.begin(game.request, prepared)
    try:
        for move in game.moves:
            session.move({"move": move})
        is_same = not game.digest or hash(json.dumps(session.view())) == game.digest
    except SaddlepointError:
        is_same = False
    if not is_same:
        raise Forgotten("this game is no longer stored, since the server ran short of memory.")
    return session
