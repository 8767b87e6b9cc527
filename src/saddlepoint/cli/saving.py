"""Letting a command write its files although its output is cut off, as it is by `| head`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast


class Forgiving:
    """A stream that keeps its first error for later, and drops whatever is written after it."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.error: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def write(self, text: str) -> int:
        self._try(lambda: self.stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._try(self.stream.flush)

    def _try(self, action: Callable[[], object]) -> None:
        try:
            if not self.error:
                action()
        except OSError as error:
            self.error = error


@contextmanager
def outliving_its_reader() -> Iterator[None]:
    out, err = (stream and Forgiving(stream) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(cast(TextIO, out)), redirect_stderr(cast(TextIO, err)):
        yield
    for stream in (out, err):
        if isinstance(stream, Forgiving) and stream.error:
            raise stream.error
