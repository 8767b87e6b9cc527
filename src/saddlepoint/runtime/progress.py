"""Progress messages from long jobs. The library never prints, so a front end listens for them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar

from saddlepoint.runtime.anytime import check_time
from saddlepoint.runtime.context import holding

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)
_advice: ContextVar[list[str] | None] = ContextVar("advice", default=None)


def report(message: str) -> None:
    check_time()
    announce(message)


def announce(message: str) -> None:
    """Like `report`, at a point where the job must not be stopped."""
    if listener := _listener.get():
        listener("; ".join([message, *(_advice.get() or [])]))


def listening(listener: Callable[[str], None]) -> AbstractContextManager[None]:
    return holding(_listener, listener)


def advise(advice: str) -> None:
    """Add this to every later message, if the job's caller takes advice."""
    if (current := _advice.get()) is not None:
        current[:] = [advice]


def taking_advice() -> AbstractContextManager[None]:
    """For a front end whose user can set the solver's options."""
    return holding(_advice, [])
