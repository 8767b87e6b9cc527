"""Inner loops that numba compiles when a job is large enough to repay it. Otherwise they run as they are."""

import hashlib
import inspect
import os
import pickle
import signal
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar, cast

from saddlepoint.core.progress import announce
from saddlepoint.runtime.generators import names_in

Function = TypeVar("Function", bound=Callable[..., Any])

WORTH_COMPILING = 300_000  # steps of an inner loop, which take Python about as long as importing numba

_unregistered: list[Callable[..., Any]] = []
_steps: defaultdict[Callable[..., Any], float] = defaultdict(float)
_compiled: dict[Callable[..., Any], Callable[..., Any]] = {}
_lock = threading.Lock()
_is_sparing = ContextVar("is_sparing", default=False)


@contextmanager
def sparing_compilation(wanted: bool) -> Iterator[None]:
    """For a whole task that Python finishes sooner than numba first compiles. A second one compiles."""
    token = _is_sparing.set(wanted)
    try:
        yield
    finally:
        _is_sparing.reset(token)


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
            with _holding_ctrl_c():  # a broken import would pass for a missing numba
                _compiled[function] = _by_numba(function)
        return cast(Function, _compiled[function])


def _by_numba(function: Callable[..., Any]) -> Callable[..., Any]:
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
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(Exception):  # no folder can be written to, or this version of numba caches in another way
        dispatcher._cache = _cache_of(function)
    with suppress(ImportError):
        dispatcher.compile = _stopping_between_passes(dispatcher.compile)
    return cast(Callable[..., Any], dispatcher)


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


def _stopping_between_passes(compile_for: Callable[[object], object]) -> Callable[[object], object]:
    """LLVM calls back into Python, where a KeyboardInterrupt would be printed and then ignored."""
    from numba.core import event

    def compile_safely(signature: object) -> object:
        class Pause(event.Listener):  # type: ignore[misc]
            def on_start(self, _event: object) -> None:
                release()

            def on_end(self, _event: object) -> None:
                pass

        with _holding_ctrl_c() as release, event.install_listener("numba:run_pass", Pause()):
            return compile_for(signature)

    return compile_safely


def _cache_of(function: Callable[..., Any]) -> object:
    """numba's cache on disk, which here survives damage and notices changes to kernels in other files."""
    from numba.core.caching import FunctionCache
    from numba.core.serialize import dumps

    sources = sorted({__file__, *map(inspect.getfile, _reached(function, set()))})
    digest = hashlib.sha256(b"".join(Path(source).read_bytes() for source in sources)).hexdigest()

    class Cache(FunctionCache):  # type: ignore[misc]
        def _index_key(self, signature: object, codegen: object) -> object:
            return super()._index_key(signature, codegen), digest

        def load_overload(self, signature: object, context: object) -> object:
            try:
                if (found := super().load_overload(signature, context)) is not None:
                    return found
            except Exception:
                with suppress(OSError):
                    self.flush()
            announce("compiling inner loops, which only the first run does")
            return None

        def save_overload(self, signature: object, result: object) -> None:
            with suppress(Exception):
                super().save_overload(signature, result)

    def save(key: object, entry: object) -> None:
        data = dumps(entry)
        save_plain(key, (hashlib.sha256(data).digest(), data))

    def load(key: object) -> object:
        """Garbled machine code would crash or give wrong numbers, so each entry has a checksum."""
        checksum, data = load_plain(key) or (None, b"")
        return pickle.loads(data) if hashlib.sha256(data).digest() == checksum else None

    cache = Cache(function)
    files = cache._cache_file
    save_plain, load_plain, files.save, files.load = files.save, files.load, save, load
    return cache


def _reached(function: Callable[..., Any], found: set[Callable[..., Any]]) -> set[Callable[..., Any]]:
    """The function, and all that it calls by their global names."""
    found.add(function)
    for name in names_in(function.__code__):
        if inspect.isfunction(called := function.__globals__.get(name)) and called not in found:
            _reached(called, found)
    return found


if hasattr(os, "register_at_fork"):  # a child must not inherit the lock from a thread that it lacks
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)
