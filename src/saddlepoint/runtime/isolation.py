"""Keeping one run's use of the global generators apart from other threads'.

`random.choice` and `numpy.random.rand` draw on one generator for the whole process. While a run is under
way beside other threads, those module functions are replaced by ones that choose a generator by the
calling thread. The first run keeps the real generators, each further run gets its own, and all other
threads go on with a copy, which becomes the real state again at the end.
"""

import copy
import functools
import os
import random
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from saddlepoint.runtime.entropy import Entropy, counting_replacements, current_entropy
from saddlepoint.runtime.generators import restore, state_of, within_reach
from saddlepoint.runtime.heartbeat import POLL

_MISSING = object()


@dataclass
class Run:
    generators: Sequence[Any]
    """What the functions of `random` and of `numpy.random` draw on."""
    entropy: Entropy = field(default_factory=Entropy)


current_run: ContextVar[Run | None] = ContextVar("run", default=None)


class _Process:
    """What all runs in this process share."""

    def __init__(self) -> None:
        self.lock, self.real_generators = threading.Lock(), threading.Lock()
        self.runs, self.replacements = 0, ExitStack()
        self.copies: Sequence[Any] = ()


_process = _Process()


def _after_fork() -> None:
    """The threads that held the locks do not exist in the child."""
    global _process
    if not current_run.get():
        _process.replacements.close()
        _process = _Process()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)


@functools.cache
def _real() -> tuple[Any, Any]:
    import numpy.random

    return vars(random)["_inst"], numpy.random.mtrand._rand


@contextmanager
def isolated(functions: Sequence[object] = ()) -> Iterator[Run]:
    """A run of these functions. Inside another run of this thread, it is part of that one."""
    if run := current_run.get():
        yield run
        return
    with ExitStack() as stack:
        stack.enter_context(_replacing())
        # After `from random import random`, a function can reach only the real generator, so it waits.
        must_wait = any(thing is real for thing in within_reach(functions) for real in _real())
        is_first = _process.real_generators.acquire(blocking=False)
        while must_wait and not is_first:  # in short steps, because on Windows Ctrl-C does not end a wait
            is_first = _process.real_generators.acquire(timeout=POLL)
        if is_first:
            stack.callback(_process.real_generators.release)
        run = Run(_real() if is_first else _copies())
        stack.callback(current_run.reset, current_run.set(run))
        stack.callback(current_entropy.reset, current_entropy.set(run.entropy))
        yield run


def _copies() -> list[Any]:
    (python, numpy), twin = _real(), random.Random(0)
    twin.setstate(python.getstate())
    return [twin, copy.deepcopy(numpy)]


@contextmanager
def _replacing() -> Iterator[None]:
    with _process.lock:
        if not _process.runs:
            for owner, name, replacement in counting_replacements():
                _replace(owner, name, replacement)
            if threading.active_count() > 1:
                _route_by_thread()
        _process.runs += 1
    try:
        yield
    finally:
        with _process.lock:
            _process.runs -= 1
            if not _process.runs:
                _process.replacements.close()


def _replace(owner: Any, name: str, replacement: Callable[..., Any]) -> None:
    if (earlier := vars(owner).get(name, _MISSING)) is _MISSING:
        _process.replacements.callback(delattr, owner, name)
    else:
        _process.replacements.callback(setattr, owner, name, earlier)
    setattr(owner, name, replacement)


def _route_by_thread() -> None:
    import numpy.random

    def routed(kind: int, name: str, original: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            generators = run.generators if (run := current_run.get()) else _process.copies
            if not generators or generators is real:
                return original(*arguments, **options)
            return getattr(generators[kind], name)(*arguments, **options)

        return call

    def restore_real() -> None:
        for generator, twin in zip(real, _process.copies, strict=True):
            restore(generator, state_of(twin))
        _process.copies = ()

    real, _process.copies = _real(), _copies()
    for kind, module in enumerate((random, numpy.random)):
        for name in module.__all__:
            if hasattr(type(real[kind]), name):
                _replace(module, name, routed(kind, name, getattr(module, name)))
    for name in ("random", "getrandbits"):  # functions that were imported by name end in these two
        _replace(real[0], name, routed(0, name, getattr(real[0], name)))
    _process.replacements.callback(restore_real)
