"""The parent's side of a worker process, which may hang or die without harm to this one.

A worker is a fresh interpreter, as under `spawn`. Unlike multiprocessing it does not import the caller's
main script again, so scripts and notebooks need no `__main__` guard.
"""

import contextlib
import math
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from typing import Self, TypeVar

from saddlepoint.core import wording
from saddlepoint.core.errors import WorkerError
from saddlepoint.runtime.heartbeat import CALLS, MARKED, POLL, Timeout, TooSlow, forget, shared_heartbeat
from saddlepoint.runtime.worker_process import end_group, relay, send

Result = TypeVar("Result")

_START = (
    "import sys; sys.path[:] = sys.argv[4:]; from saddlepoint.runtime.worker_process import serve; serve()"
)


class Worker:
    """One process that runs jobs in turn. What a job prints is discarded."""

    def __init__(self, memory: int = 0, environment: Mapping[str, str] = os.environ) -> None:
        self._heartbeat_name, self._heartbeat = shared_heartbeat()
        far_end, near_end = os.pipe()  # nothing is written to it; it closes when this process ends
        self._lifeline = os.fdopen(near_end, "wb")
        arguments = map(str, [memory, self._heartbeat_name, far_end, *sys.path])
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *arguments],
            env={**environment, "PYTHONHASHSEED": "0"},  # so that a set has the same order in each worker
            start_new_session=True,  # so that whatever a job starts can be stopped with it
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # Windows: deaf to Ctrl-C
            pass_fds=[far_end] if sys.platform == "linux" else [],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        os.close(far_end)
        self._is_stopped = False
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=relay, args=(self._process.stdout, self._replies.put), daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def marks(self) -> tuple[int, ...]:
        return tuple(self._heartbeat[2:]) if self._heartbeat[MARKED] else ()

    def run(
        self,
        job: Callable[..., Result],
        *arguments: object,
        seconds: float = math.inf,
        patience: float = math.inf,
    ) -> Result:
        """Return `job(*arguments)`, within `seconds` in all and `patience` for each call of a user's code.

        The job must be importable by name.
        """
        assert self._process.stdin
        self._heartbeat[CALLS] = self._heartbeat[MARKED] = 0
        with contextlib.suppress(OSError, ValueError):  # a dead worker shows in the reply
            send(self._process.stdin, (job, arguments, wording.current.get()))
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
        calls = 0
        while True:
            with contextlib.suppress(queue.Empty):
                return self._replies.get(timeout=POLL)
            now = time.monotonic()
            if calls != self._heartbeat[CALLS] or calls <= 0:
                calls, marked = self._heartbeat[CALLS], now
            if now - started > seconds or now - marked > patience:
                self.stop()
                limit = seconds if now - started > seconds else patience
                raise (TooSlow if calls and now - marked < limit / 10 else Timeout)(
                    f"it did not finish within {limit:g} s."
                )

    def stop(self) -> None:
        if not self._is_stopped:  # later its number may be another process's
            self._is_stopped = True
            end_group(self._process.pid)
        self._process.kill()
        self._process.wait()
        self._lifeline.close()
        forget(self._heartbeat_name)
        with contextlib.suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()
