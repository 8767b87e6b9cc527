"""Running HiGHS quietly, and so that Ctrl-C stops it."""

import signal
import threading
from typing import Any

import highspy


def quiet_highs(**options: float | str) -> highspy.Highs:
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.silent()
    for name, value in options.items():
        highs.setOptionValue(name, value)
    return highs


def run(highs: highspy.Highs) -> None:
    """Python hears a signal only inside a callback, from which no exception may pass through HiGHS."""
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        highs.run()
        return
    heard: list[Any] = []

    def stop_if_heard(event: Any) -> None:
        if heard:
            event.interrupt()

    hooks = highs.cbSimplexInterrupt, highs.cbMipInterrupt
    signal.signal(signal.SIGINT, lambda *details: heard.append(details))
    try:
        for hook in hooks:
            hook.subscribe(stop_if_heard)
        highs.run()
    finally:
        signal.signal(signal.SIGINT, handler)
        for hook in hooks:
            hook.unsubscribe(stop_if_heard)
    if heard:
        handler(*heard[0])
