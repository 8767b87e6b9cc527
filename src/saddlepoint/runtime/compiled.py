"""Inner loops that numba compiles when a job is large enough to repay it. Otherwise they run as they are."""

import hashlib
import inspect
import os
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from types import CodeType
from typing import Any, TypeVar, cast

from saddlepoint.core.progress import announce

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
    return cast(Callable[..., Any], dispatcher)


def _cache_of(function: Callable[..., Any]) -> object:
    """numba's cache on disk, which here survives damage and notices changes to kernels in other files."""
    from numba.core.caching import FunctionCache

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

    return Cache(function)


def _reached(function: Callable[..., Any], found: set[Callable[..., Any]]) -> set[Callable[..., Any]]:
    """The function, and all that it calls by their global names."""
    found.add(function)
    for name in _names(function.__code__):
        if inspect.isfunction(called := function.__globals__.get(name)) and called not in found:
            _reached(called, found)
    return found


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


if hasattr(os, "register_at_fork"):  # a child must not inherit the lock from a thread that it lacks
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)
