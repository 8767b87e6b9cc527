"""A job's marks and heartbeat, in memory that the parent can read even after the worker has died."""

import contextlib
import mmap
import os
import secrets
import sys
import tempfile
from pathlib import Path

from saddlepoint.core.errors import OutputError, WorkerError

POLL = 0.1
CALLS, MARKED = 0, 1
_heartbeat = memoryview(bytearray(8 * 5)).cast("q")


def mark(first: int, second: int, third: int = 0) -> None:
    """Note where the job is, in case it never gets further."""
    _heartbeat[2], _heartbeat[3], _heartbeat[4], _heartbeat[MARKED] = first, second, third, 1


def start_call() -> None:
    """Restart the clock that `patience` is measured on, just before a call of a user's code."""
    _heartbeat[CALLS] = abs(_heartbeat[CALLS]) + 1


def end_call() -> None:
    """Stop the clock until the next call, since the job is back in the library's own code."""
    _heartbeat[CALLS] = -abs(_heartbeat[CALLS])


class Timeout(WorkerError):
    """The job passed its time limit, and its worker was stopped."""


class TooSlow(Timeout):
    """The job passed its time limit while still making progress."""


def calls() -> int:
    """How many calls of users' code this process has started. It is positive only while one is under way."""
    return _heartbeat[CALLS]


def attach(name: str) -> None:
    """From now on, keep the heartbeat in the memory that `shared_heartbeat` made under this name."""
    global _heartbeat
    if sys.platform == "win32":
        _heartbeat = memoryview(mmap.mmap(-1, _heartbeat.nbytes, tagname=name)).cast("q")
        return
    with Path(name).open("r+b") as file:
        _heartbeat = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
    forget(name)  # so that no file is left if both processes are killed


def forget(name: str) -> None:
    """Remove the heartbeat's file, if it has one. Processes that share the memory keep it."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            Path(name).unlink()


def shared_heartbeat() -> tuple[str, memoryview]:
    """Memory for a worker's heartbeat, and the name by which the worker finds it."""
    if sys.platform == "win32":  # it cannot delete a file that is mapped, but it can share memory without one
        name = f"saddlepoint-{secrets.token_hex(16)}"
        return name, memoryview(mmap.mmap(-1, _heartbeat.nbytes, tagname=name)).cast("q")
    path = ""
    try:
        descriptor, path = tempfile.mkstemp(prefix="saddlepoint-")
        with os.fdopen(descriptor, "r+b", buffering=0) as file:
            file.write(bytes(_heartbeat.nbytes))
            return path, memoryview(mmap.mmap(descriptor, _heartbeat.nbytes)).cast("q")
    except (OSError, ValueError) as error:
        if path:
            Path(path).unlink()
        cause = getattr(error, "strerror", "the disk is full")
        raise OutputError(
            f"a worker needs a small temporary file: {cause}. Set TMPDIR to another folder."
        ) from None
