"""Running the server on a socket."""

import logging
import socket
import sqlite3

import uvicorn

from saddlepoint.web.addresses import addresses_of, is_private
from saddlepoint.web.routes import application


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
