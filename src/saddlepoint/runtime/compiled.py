"""Inner loops that numba compiles when a job is large enough to repay it. Otherwise they run as they are."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

WORTH_COMPILING = 300_000  # steps of an inner loop, which take Python about as long as importing numba

_unregistered: list[Callable[..., Any]] = []


def kernel(function: Function) -> Function:
    """Mark a function that compiled functions may call."""
    _unregistered.append(function)
    return function


def compiled(function: Function, steps: float) -> Function:
    """The function in the form that suits a job of about this many steps. Compiled, it releases the GIL."""
    return cast(Function, _by_numba(function)) if steps >= WORTH_COMPILING else function


@cache
def _by_numba(function: Callable[..., Any]) -> Callable[..., Any]:
    try:
        import numba
        from numba.extending import register_jitable
    except ImportError:
        return function
    while _unregistered:
        register_jitable(_unregistered.pop())
    return cast(Callable[..., Any], numba.njit(cache=True, nogil=True)(function))
