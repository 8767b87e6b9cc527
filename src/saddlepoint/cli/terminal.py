"""Printing results, warnings and progress."""

import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

import click

from saddlepoint.core.text import printable
from saddlepoint.report.document import Block, Document
from saddlepoint.runtime.progress import listening

QUIET_SECONDS = 0.5
FIRST_LINE, NEXT_LINE = 10.0, 30.0  # seconds before each line of progress in a redirected standard error


def show(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


def show_report(blocks: Sequence[Block]) -> None:
    print(Document(blocks).text)


def show_json(data: object) -> None:
    print(json.dumps(data))


def note(text: str) -> None:
    print(printable(text), file=sys.stderr)


@dataclass
class _Log:
    """Lines of progress, for a file or a pipe."""

    started: float
    due: float

    def tell(self, news: str) -> None:
        if (elapsed := time.monotonic() - self.started) >= self.due and sys.stderr:
            self.due = elapsed + NEXT_LINE
            with suppress(OSError):  # a log that cannot be written must not cost the answer
                print(f"{elapsed:.0f} s: {printable(news)}", file=sys.stderr, flush=True)


@contextmanager
def progress() -> Iterator[None]:
    """Show the library's news: on a terminal after a moment, and elsewhere now and then."""
    if not (sys.stderr and sys.stderr.isatty()):
        log = _Log(time.monotonic(), FIRST_LINE)
        if command := click.get_current_context(silent=True):  # its stages share one clock
            log = command.meta.setdefault(__name__, log)
        with listening(log.tell):
            yield
        return
    from rich.console import Console
    from rich.text import Text

    started, status = time.monotonic(), Console(stderr=True).status("", spinner="line")
    with ExitStack() as stack:
        stack.callback(status.stop)

        def tell(news: str) -> None:
            if (elapsed := time.monotonic() - started) > QUIET_SECONDS:
                status.update(Text(f"{elapsed:.0f} s: {printable(news)}"))
                status.start()

        stack.enter_context(listening(tell))
        yield
