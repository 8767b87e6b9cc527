"""A time limit for users' code that runs in this process, beside a person who plays against it."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from saddlepoint.runtime.heartbeat import POLL, Timeout, calls


@contextmanager
def watchdog(patience: float) -> Iterator[None]:
    """In the main thread, interrupt a user's code once a call has taken too long."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    call, since = 0, time.monotonic()

    def is_overdue() -> bool:
        nonlocal call, since
        if call != calls() or call <= 0:
            call, since = calls(), time.monotonic()
            return False
        return time.monotonic() - since > patience

    def check() -> None:
        if is_overdue():
            raise Timeout(f"it did not finish within {patience:g} s.")

    if sys.platform != "win32" and hasattr(signal, "setitimer"):
        earlier = signal.signal(signal.SIGALRM, lambda *_: check())
        signal.setitimer(signal.ITIMER_REAL, POLL, POLL)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, earlier)
    else:
        with _watching_thread(is_overdue, check):
            yield


@contextmanager
def _watching_thread(is_overdue: Callable[[], bool], check: Callable[[], None]) -> Iterator[None]:
    """Have the main thread run `check` whenever a call is overdue.

    Windows has no timer signal, and only Ctrl-C's own signal wakes a sleep there, so that one is borrowed.
    """
    rung, done = threading.Event(), threading.Event()

    def watch() -> None:
        while not done.wait(POLL):
            if is_overdue() and not rung.is_set():
                rung.set()
                signal.raise_signal(signal.SIGINT)

    def answer(number: int, frame: FrameType | None) -> None:
        if rung.is_set():
            rung.clear()
            check()
        elif callable(earlier):
            earlier(number, frame)

    earlier, thread = signal.getsignal(signal.SIGINT), threading.Thread(target=watch, daemon=True)
    signal.signal(signal.SIGINT, answer)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        signal.signal(signal.SIGINT, earlier)
