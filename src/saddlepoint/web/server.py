"""Running the server on a socket."""

import logging
import socket
import sys
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette

from saddlepoint.web.addresses import addresses_of, is_private
from saddlepoint.web.routes import application

_OPEN_FILES = 10_240  # the most that macOS grants


def application_for(listener: socket.socket) -> Starlette:
    host, port = listener.getsockname()[:2]
    names = {*addresses_of(listener), f"localhost:{port}", *((host, "localhost") if port == 80 else ())}
    return application(frozenset(names) if is_private(listener) else None)


def serve(app: Starlette, listener: socket.socket) -> None:
    """Serve until interrupted."""
    _allow_open_files()
    server = uvicorn.Server(
        uvicorn.Config(app, log_level="error", ws="none", timeout_graceful_shutdown=1, proxy_headers=False)
    )
    # Ctrl-C cancels the requests under way, which uvicorn would report as errors.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not (server.started and server.should_exit))
    server.run([listener])


def _allow_open_files() -> None:
    """Each connection takes one, and macOS allows a process only 256 unless it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
