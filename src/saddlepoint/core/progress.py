"""Progress messages from long jobs. The library never prints, so a front end listens for them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from saddlepoint.core.anytime import check_time

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


def report(message: str) -> None:
    check_time()
    announce(message)


def announce(message: str) -> None:
    """Like `report`, at a point where the job must not be stopped."""
    if listener := _listener.get():
        listener(message)


@contextmanager
def listening(listener: Callable[[str], None]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
