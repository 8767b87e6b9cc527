"""`saddle serve`."""

import threading
import webbrowser

import click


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
def serve(port: int, host: str, no_browser: bool) -> None:
    """Open a web page for solving and playing."""
    from saddlepoint.web import server

    with server.listen(host, port) as listener:
        address = f"http://{server.address_of(listener)}/"
        print(f"Saddlepoint is at {address} (Ctrl-C stops it)", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve(listener)
