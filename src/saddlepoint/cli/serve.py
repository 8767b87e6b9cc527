"""`saddle serve`."""

import socket
import sqlite3
import threading
import webbrowser
from contextlib import ExitStack, closing
from pathlib import Path

import click

from saddlepoint.core.errors import InputError


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    metavar="N",
    help="The default is 8765; 0 takes any free one.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Anyone who can reach this address can use the page.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option(
    "--class",
    "class_path",
    type=Path,
    metavar="FILE",
    help="Run experiments with a class, and keep them in this SQLite file. It is created if need be.",
)
@click.option(
    "--share-page", is_flag=True, help="During a class, let other computers use the ordinary page too."
)
def serve(port: int, host: str, no_browser: bool, class_path: Path | None, share_page: bool) -> None:
    """Open a web page for solving and playing."""
    from saddlepoint.classroom.file import open_class
    from saddlepoint.classroom.serving import add_class
    from saddlepoint.web import addresses, server

    with ExitStack() as stack:
        db = stack.enter_context(closing(open_class(class_path))) if class_path else None
        listener = stack.enter_context(
            _listen_as_before(db, host, port) if db else addresses.listen(host, port)
        )
        address, *others = (f"http://{one}/" for one in addresses.addresses_of(listener))
        page = f"http://{addresses.own_address(listener)}/" if db and not share_page else address
        lines = [f"Saddlepoint is at {page} (Ctrl-C stops it)"]
        app = server.application_for(listener)
        if db:
            add_class(app, db, addresses.addresses_of(listener), share_page)
            lines.append(f"Students join at {address}join")
            lines += [f"  or, on another of this computer's networks, at {other}join" for other in others]
            if addresses.is_private(listener):
                lines.append("  Only this computer can open that. For phones, add --host 0.0.0.0.")
            secret = db.execute("SELECT secret FROM class").fetchone()[0]
            address = f"http://{addresses.own_address(listener)}/lecturer#{secret}"
            lines.append(f"The lecturer's screen is at {address} (keep this link private)")
        print("\n".join(lines), flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve(app, listener)


def _listen_as_before(db: sqlite3.Connection, host: str, port: int) -> socket.socket:
    """If any free port will do, a class takes the one that it had, so that its links still work."""
    from saddlepoint.web.addresses import listen

    try:
        listener = listen(host, port or db.execute("SELECT port FROM class").fetchone()[0])
    except InputError:
        listener = listen(host, port)
    db.execute("UPDATE class SET port = ?", [listener.getsockname()[1]])
    return listener
