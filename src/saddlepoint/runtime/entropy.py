"""Counting a run's uses of the system's random bytes, through `secrets` or an unseeded generator."""

import os
import random
import sys
from collections import deque
from collections.abc import Callable
from contextvars import ContextVar
from types import FrameType
from typing import Any

from saddlepoint.core.errors import is_installed
from saddlepoint.runtime.generators import is_generator

_REMEMBERED = 8  # unseeded generators of Python's, which count once something is drawn from them


class Entropy:
    def __init__(self) -> None:
        self.taken = 0
        self.unseeded: deque[tuple[random.Random, object]] = deque()

    @property
    def used(self) -> int:
        return self.taken + sum(generator.getstate() != state for generator, state in self.unseeded)

    def forget(self, generator: random.Random) -> None:
        for entry in [entry for entry in self.unseeded if entry[0] is generator]:
            self.unseeded.remove(entry)
            self.taken += generator.getstate() != entry[1]


current_entropy: ContextVar[Entropy | None] = ContextVar("entropy", default=None)


class _NumpySeed(int):
    """`RandomState(3)` takes a fresh seed and drops it within the same call, which is no use of it."""

    taken_at: tuple[int, int] | None = None

    def __del__(self) -> None:
        if current_entropy and (entropy := current_entropy.get()) and self.taken_at == _place():
            entropy.taken -= 1


def _place() -> tuple[int, int] | None:
    """The frame and the instruction of the Python code that has called into numpy."""
    frame = sys._getframe(1).f_back
    return (id(frame), frame.f_lasti) if frame else None


def has_unused_seed(thing: object) -> bool:
    """Whether this is a numpy generator that took a fresh seed during a run, and has not been drawn on."""
    if not is_generator(thing) or isinstance(thing, random.Random):
        return False
    bits: Any = getattr(thing, "bit_generator", None) or getattr(thing, "_bit_generator", None)
    is_fresh = isinstance(getattr(bits.seed_seq, "entropy", None), _NumpySeed)
    return is_fresh and repr(type(bits)(bits.seed_seq).state) == repr(bits.state)


def counting_replacements() -> list[tuple[object, str, Callable[..., Any]]]:
    """Each function that reaches the system's source, by its owner and name, with a version that counts."""
    import numpy.random.bit_generator

    urandom, seed = os.urandom, random.Random.seed

    def counted_urandom(size: int) -> bytes:
        if entropy := _counter():
            entropy.taken += 1
        return urandom(size)

    def counted_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        if entropy := _counter():
            entropy.forget(self)
        seed(self, a, version)
        if entropy and a is None:
            entropy.unseeded.append((self, self.getstate()))
            if len(entropy.unseeded) > _REMEMBERED:
                entropy.forget(entropy.unseeded[0][0])

    def counted_numpy_seed(bits: int) -> int:
        value = int.from_bytes(urandom(bits // 8))
        if not (entropy := _counter()):
            return value
        entropy.taken += 1
        fresh = _NumpySeed(value)
        fresh.taken_at = _place()
        return fresh

    return [
        (os, "urandom", counted_urandom),
        (random, "_urandom", counted_urandom),  # behind `secrets`
        (random.Random, "seed", counted_seed),
        (numpy.random.bit_generator, "randbits", counted_numpy_seed),
    ]


def _counter() -> Entropy | None:
    """Libraries make generators while they are imported, which is no choice of the user's function."""
    frame: FrameType | None = sys._getframe(2) if (entropy := current_entropy.get()) else None
    while frame and not frame.f_globals.get("__name__", "").startswith("saddlepoint."):
        if frame.f_code.co_name == "<module>" and is_installed(frame.f_code.co_filename):
            return None
        frame = frame.f_back
    return entropy
