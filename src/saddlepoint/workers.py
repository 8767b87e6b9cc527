"""Running jobs in another process, which may hang or die without harm to this one.

A worker is a fresh interpreter, as under `spawn`. Unlike multiprocessing it does not import the caller's
main script again, so scripts and notebooks need no `__main__` guard.
"""

import contextlib
import math
import mmap
import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any, Self, TypeVar

from saddlepoint.model.errors import OutputError, SaddlepointError, WorkerError

Result = TypeVar("Result")

_START = "import sys; sys.path[:] = sys.argv[3:]; from saddlepoint.workers import _serve; _serve()"
_POLL = 0.1
_SET_PARENT_DEATH_SIGNAL = 1

# A job's trail lies in memory that the parent can read even after the worker has died.
_BEATS, _MARKED = 0, 1
_trail = memoryview(bytearray(8 * 5)).cast("q")


def mark(first: int, second: int, third: int = 0) -> None:
    """Note where the job is, in case it never gets further."""
    _trail[2], _trail[3], _trail[4], _trail[_MARKED] = first, second, third, 1


def beat() -> None:
    """Restart the clock that `patience` is measured on, just before a call of a user's code."""
    _trail[_BEATS] = abs(_trail[_BEATS]) + 1


def rest() -> None:
    """Stop the clock until the next beat, since the job is back in the library's own code."""
    _trail[_BEATS] = -abs(_trail[_BEATS])


class Timeout(WorkerError):
    """The job passed its time limit, and its worker was stopped."""


class TooSlow(Timeout):
    """The job passed its time limit while still making progress."""


@contextlib.contextmanager
def watchdog(patience: float) -> Iterator[None]:
    """Where the system allows it, interrupt a user's code in this process once a call has taken too long."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    beats, since = 0, time.monotonic()

    def look(*_: object) -> None:
        nonlocal beats, since
        if beats != _trail[_BEATS] or beats <= 0:
            beats, since = _trail[_BEATS], time.monotonic()
        elif time.monotonic() - since > patience:
            raise Timeout(f"it did not finish within {patience:g} s.")

    earlier = signal.signal(signal.SIGALRM, look)
    signal.setitimer(signal.ITIMER_REAL, _POLL, _POLL)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


class Worker:
    """One process that runs jobs in turn. What a job prints is discarded."""

    def __init__(self, memory: int = 0, environment: Mapping[str, str] = os.environ) -> None:
        self._trail_path, self._trail = _shared_trail()
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, str(memory), self._trail_path, *map(str, sys.path)],
            env={**environment, "PYTHONHASHSEED": "0"},  # so that a set has the same order in each worker
            start_new_session=True,  # so that whatever a job starts can be stopped with it
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._is_stopped = False
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=_relay, args=(self._process.stdout, self._replies.put), daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def marks(self) -> tuple[int, ...]:
        return tuple(self._trail[2:]) if self._trail[_MARKED] else ()

    def run(
        self,
        job: Callable[..., Result],
        *arguments: object,
        seconds: float = math.inf,
        patience: float = math.inf,
    ) -> Result:
        """Return `job(*arguments)`, within `seconds` in all and `patience` from a beat to the next rest.

        The job must be importable by name.
        """
        assert self._process.stdin
        self._trail[_BEATS] = self._trail[_MARKED] = 0
        with contextlib.suppress(OSError, ValueError):  # a dead worker shows in the reply
            _send(self._process.stdin, (job, arguments))
        if not (reply := self._wait(seconds, patience)):
            self.stop()
            status = self._process.returncode
            how = f"with status {status}" if status >= 0 else f"by signal {-status}"
            raise WorkerError(f"its process ended abruptly, {how}.")
        succeeded, outcome = pickle.loads(reply)
        if succeeded:
            return outcome  # type: ignore[no-any-return]
        raise outcome

    def _wait(self, seconds: float, patience: float) -> bytes:
        started = marked = time.monotonic()
        beats = 0
        while True:
            with contextlib.suppress(queue.Empty):
                return self._replies.get(timeout=_POLL)
            now = time.monotonic()
            if beats != self._trail[_BEATS] or beats <= 0:
                beats, marked = self._trail[_BEATS], now
            if now - started > seconds or now - marked > patience:
                self.stop()
                limit = seconds if now - started > seconds else patience
                raise (TooSlow if beats and now - marked < limit / 10 else Timeout)(
                    f"it did not finish within {limit:g} s."
                )

    def stop(self) -> None:
        if not self._is_stopped:  # later its number may be another process's
            self._is_stopped = True
            _end_group(self._process.pid)
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            Path(self._trail_path).unlink()
        with contextlib.suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()


def _shared_trail() -> tuple[str, memoryview]:
    path = ""
    try:
        descriptor, path = tempfile.mkstemp(prefix="saddlepoint-")
        with os.fdopen(descriptor, "r+b", buffering=0) as file:
            file.write(bytes(_trail.nbytes))
            return path, memoryview(mmap.mmap(descriptor, _trail.nbytes)).cast("q")
    except (OSError, ValueError) as error:
        if path:
            Path(path).unlink()
        cause = getattr(error, "strerror", "the disk is full")
        raise OutputError(
            f"a worker needs a small temporary file: {cause}. Set TMPDIR to another folder."
        ) from None


def _end_group(leader: int) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(leader, signal.SIGKILL)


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


def _confine(memory: int) -> None:
    """On Linux, limit this process's memory, and let it end with its parent even inside a long call of C."""
    if sys.platform == "linux":
        import ctypes
        import resource

        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        if memory:
            with contextlib.suppress(ValueError):  # a lower limit is already in force
                resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def _serve() -> None:
    global _trail
    with Path(sys.argv[2]).open("r+b") as file:
        _trail = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
    with contextlib.suppress(OSError):  # where the system allows it, no file is left if both are killed
        Path(sys.argv[2]).unlink()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C stops
    jobs_pipe, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    _confine(memory=int(sys.argv[1]))
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def deliver(job: bytes) -> None:
        if not job:  # the parent is gone, so even a job in an endless loop must end
            _end_group(os.getpid())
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
