"""Stopping Python code that does not look at the clock, such as a user's slow rules."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import TypeVar

Result = TypeVar("Result")

_STARTING = threading.Thread.start.__code__
_POLL, _AGAIN = 0.05, 0.5  # seconds; the exception comes again if something has swallowed it


def with_alarm(work: Callable[[], Result], is_due: Callable[[], bool], stop: type[BaseException]) -> Result:
    """Do the work in this thread, in which `stop` is raised once it is due, much as Ctrl-C would be."""
    thread, done, lock = threading.get_ident(), threading.Event(), threading.Lock()

    def watch() -> None:
        pause = _POLL
        while not done.wait(pause):
            with lock:
                if not is_working:
                    return
                pause = _POLL
                if is_due() and not _is_delicate(sys._current_frames().get(thread)):
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(stop))
                    if wakes:
                        signal.pthread_kill(thread, signal.SIGURG)
                    pause = _AGAIN

    # Only a signal ends a wait, as in `time.sleep`. The exception then comes in its handler.
    wakes = hasattr(signal, "pthread_kill") and threading.current_thread() is threading.main_thread()
    if wakes and signal.getsignal(signal.SIGURG) == signal.SIG_DFL:
        signal.signal(signal.SIGURG, lambda *_: None)
    is_working = True
    try:
        threading.Thread(target=watch, daemon=True).start()
        return work()
    finally:
        is_working = False  # no exception can come between this line and the one before
        with lock:  # one that is on its way arrives here, and not in the caller's later code
            done.set()


def _is_delicate(frame: FrameType | None) -> bool:
    """A module whose import is broken off may be unusable, and a starting thread would get the exception."""
    while frame and frame.f_code is not with_alarm.__code__:
        if frame.f_code.co_filename.startswith("<frozen importlib") or frame.f_code is _STARTING:
            return True
        frame = frame.f_back
    return False
