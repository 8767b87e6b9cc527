"""Inner loops that numba compiles when a job is large enough to repay it. Otherwise they run as they are."""

import hashlib
import inspect
import os
import signal
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from saddlepoint.runtime.anytime import excuse, seconds_left
from saddlepoint.runtime.context import holding
from saddlepoint.runtime.generators import names_in
from saddlepoint.runtime.progress import announce

Function = TypeVar("Function", bound=Callable[..., Any])

WORTH_COMPILING = 300_000  # steps of an inner loop, which take Python about as long as importing numba
_COMPILING_SECONDS = 20  # that a time limit must leave for a first compilation

_unregistered: list[Callable[..., Any]] = []
_steps: defaultdict[Callable[..., Any], float] = defaultdict(float)
_compiled: dict[Callable[..., Any], Callable[..., Any]] = {}
_lock = threading.Lock()
_is_sparing = ContextVar("is_sparing", default=False)


def sparing_compilation(wanted: bool) -> AbstractContextManager[None]:
    """For a whole task that Python finishes sooner than numba first compiles. A second one compiles."""
    return holding(_is_sparing, wanted)


def kernel(function: Function) -> Function:
    """Mark a function that compiled functions may call."""
    _unregistered.append(function)
    return function


def compiled(function: Function, steps: float) -> Function:
    """The function in the form that suits a job of about this many steps. Compiled, it releases the GIL.

    A function's jobs add up, so many small ones get it compiled too, and it then stays compiled.
    """
    with _lock:
        _steps[function] += steps
        is_first = _steps[function] == steps
        if _steps[function] < WORTH_COMPILING or (is_first and _is_sparing.get()):
            return function
        if function not in _compiled:
            cache = _cache_of(function)
            if seconds_left() < _COMPILING_SECONDS and not (cache and cache.is_filled):
                excuse(
                    "The solver was slow, because its inner loops are compiled only by a run with more time."
                )
                return function
            with _holding_ctrl_c():  # a broken import would pass for a missing numba
                _compiled[function] = _by_numba(function, cache)
        return cast(Function, _compiled[function])


def _by_numba(function: Callable[..., Any], cache: "_Cache | None") -> Callable[..., Any]:
    try:
        import numba
        from numba.extending import register_jitable
    except (ImportError, OSError):  # llvmlite raises the latter if it cannot load its library
        return function
    if numba.config.DISABLE_JIT:
        return function
    # With numpy's error model, division by zero gives what it gives uncompiled on an array's entries.
    while _unregistered:
        register_jitable(error_model="numpy")(_unregistered.pop())
    jit = partial(numba.njit, function, nogil=True, error_model="numpy")
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache.folder) if cache else ""
    try:
        dispatcher = jit(cache=bool(cache))
    finally:
        numba.config.CACHE_DIR = usual
    known: set[object] = set()

    def call(*arguments: object) -> object:
        nonlocal dispatcher
        if (signature := tuple(map(numba.typeof, arguments))) not in known:
            if not (cache and cache.is_filled):
                announce("compiling inner loops, which only the first run does")
            with _stopping_between_passes():
                try:
                    dispatcher.compile(signature)
                except OSError:  # the cache cannot be written after all
                    (dispatcher := jit()).compile(signature)
                if cache and dispatcher.stats.cache_misses:
                    cache.seal()
            known.add(signature)
        return dispatcher(*arguments)

    # For later calls with an earlier one's types, since finding the types takes longer than some jobs.
    call.unchecked = lambda *arguments: dispatcher(*arguments)  # type: ignore[attr-defined]
    return call


@contextmanager
def _holding_ctrl_c() -> Iterator[Callable[[], None]]:
    """Ctrl-C takes effect only when the block ends, or calls the function that it is given."""
    usual, presses = signal.getsignal(signal.SIGINT), list[Any]()
    if not callable(usual) or threading.current_thread() is not threading.main_thread():
        yield lambda: None
        return

    def release() -> None:
        if presses and threading.current_thread() is threading.main_thread():
            press, presses[:] = presses[0], []
            usual(*press)

    signal.signal(signal.SIGINT, lambda *press: presses.append(press))
    try:
        yield release
    finally:
        signal.signal(signal.SIGINT, usual)
        release()


@contextmanager
def _stopping_between_passes() -> Iterator[None]:
    """LLVM calls back into Python, where a KeyboardInterrupt would be printed and then ignored."""
    from numba.core import event  # its documented Event API

    class Pause(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: object) -> None:
            release()

        def on_end(self, _event: object) -> None:
            pass

    with _holding_ctrl_c() as release, event.install_listener("numba:run_pass", Pause()):
        yield


class _Cache:
    """A folder for one function's machine code, named after all of its sources and numba's version.

    numba itself would miss a change to a kernel in another file, and would run damaged code.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self._seal = folder, folder / "checksum"
        self.is_filled = self._seal.is_file() and self._seal.read_bytes() == self._checksum()
        for file in () if self.is_filled else self._files():
            file.unlink(missing_ok=True)

    def seal(self) -> None:
        with suppress(OSError):
            self._seal.write_bytes(self._checksum())

    def _files(self) -> list[Path]:
        return sorted(self.folder.glob("*/*.nb[ic]"))

    def _checksum(self) -> bytes:
        return hashlib.sha256(b"".join(file.read_bytes() for file in self._files())).digest()


@lru_cache(None)
def _cache_of(function: Callable[..., Any]) -> _Cache | None:
    """None if there is no numba, or no folder that can be written to."""
    from importlib import metadata  # which takes as long as many a small job

    beside = str(Path(inspect.getfile(function)).with_name("__pycache__"))
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    for root in filter(None, (os.environ.get("NUMBA_CACHE_DIR"), beside, home)):
        with suppress(OSError, metadata.PackageNotFoundError):
            sources = sorted({__file__, *map(inspect.getfile, _reached(function, set()))})
            key = hashlib.sha256(f"{metadata.version('numba')} {np.__version__} {sys.version}".encode())
            key.update(b"".join(Path(source).read_bytes() for source in sources))
            folder = Path(root, "saddlepoint", f"{function.__name__}-{key.hexdigest()[:16]}")
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return _Cache(folder)
    return None


def _reached(function: Callable[..., Any], found: set[Callable[..., Any]]) -> set[Callable[..., Any]]:
    """The function, and all that it calls by their global names."""
    found.add(function)
    for name in names_in(function.__code__):
        if inspect.isfunction(called := function.__globals__.get(name)) and called not in found:
            _reached(called, found)
    return found


if hasattr(os, "register_at_fork"):  # a child must not inherit the lock from a thread that it lacks
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)
