"""The `saddle` command: arguments, prompts and printing. It holds no game logic."""

import contextlib
import errno
import io
import os
import stat
import sys
from typing import TextIO

from saddlepoint.core.errors import SaddlepointError

_IS_WINDOWS = sys.platform == "win32"


def main() -> None:
    # Windows would give files and pipes its ANSI code page. Its console has UTF-8 already.
    encoding = "utf-8" if _IS_WINDOWS and not os.environ.get("PYTHONIOENCODING") else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=encoding, errors="replace")
    sys.exit(run(sys.argv[1:]))


def run(words: list[str]) -> int:
    """Run one command, and return its exit status."""
    try:
        from saddlepoint.cli.app import dispatch

        status = dispatch(words)
        if sys.stdout:
            sys.stdout.flush()
        return status
    except SaddlepointError as error:
        return _complain(str(error))
    except MemoryError:
        return _complain("The job needs more memory than this machine has. Try a smaller one.")
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        is_unread = _is_closed_pipe(error)
        _silence(sys.stdout)
        if is_unread:
            return 141
        return _complain(f"The output cannot be written, or the system refused: {error.strerror}.")


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to a pipe whose reader has gone an invalid argument."""
    if _IS_WINDOWS and error.errno == errno.EINVAL and not error.filename:
        return bool(sys.stdout) and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _complain(message: str) -> int:
    try:
        if sys.stderr:
            print(message, file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)
    return 2


def _silence(stream: TextIO | None) -> None:
    """Python flushes the stream again as it exits, which would fail again."""
    with contextlib.suppress(OSError):
        if stream:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
