"""Running jobs in another process, which may hang or die without harm to this one.

A worker is a fresh interpreter, as under `spawn`. Unlike multiprocessing it does not import the caller's
main script again, so scripts and notebooks need no `__main__` guard.
"""

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Any, Self, TypeVar

from saddlepoint.model.errors import SaddlepointError, WorkerError

Result = TypeVar("Result")

_START = "import sys; sys.path[:] = sys.argv[2:]; from saddlepoint.workers import _serve; _serve()"


class Timeout(WorkerError):
    """The job passed its time limit, and its worker was stopped."""


class Worker:
    """One process that runs jobs in turn. What a job prints is discarded."""

    def __init__(self, memory: int = 0) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, str(memory), *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=_relay, args=(self._process.stdout, self._replies.put), daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: Callable[..., Result], *arguments: object, seconds: float | None = None) -> Result:
        """Return `job(*arguments)`. The job must be importable by name."""
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):  # a dead worker shows in the reply
            _send(self._process.stdin, (job, arguments))
        try:
            reply = self._replies.get(timeout=seconds)
        except queue.Empty:
            self.stop()
            raise Timeout(f"it did not finish within {seconds:g} seconds.") from None
        if not reply:
            self.stop()
            raise WorkerError(f"its process ended abruptly, with status {self._process.returncode}.")
        succeeded, outcome = pickle.loads(reply)
        if succeeded:
            return outcome  # type: ignore[no-any-return]
        raise outcome

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()


def _send(pipe: IO[bytes], message: object) -> None:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    pipe.write(len(data).to_bytes(8, "little"))
    pipe.write(data)
    pipe.flush()


def _relay(pipe: IO[bytes], deliver: Callable[[bytes], None]) -> None:
    """Deliver each message, and then an empty one when the pipe closes."""
    with pipe:
        while size := int.from_bytes(pipe.read(8), "little"):
            if len(data := pipe.read(size)) < size:
                break
            deliver(data)
    deliver(b"")


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C stops
    jobs_pipe, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    if sys.platform == "linux" and (memory := int(sys.argv[1])):
        import resource

        with contextlib.suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def deliver(job: bytes) -> None:
        if not job:  # the parent is gone, so even a job in an endless loop must end
            os._exit(0)
        jobs.put(job)

    threading.Thread(target=_relay, args=(jobs_pipe, deliver), daemon=True).start()
    while True:
        _send(replies, _attempt(jobs.get()))


def _attempt(message: bytes) -> tuple[bool, Any]:
    try:
        job, arguments = pickle.loads(message)
        return True, job(*arguments)
    except SaddlepointError as error:
        return False, error
    except BaseException as error:
        return False, WorkerError(f"it raised {type(error).__name__}: {error}")
