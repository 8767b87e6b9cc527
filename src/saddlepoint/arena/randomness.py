"""Where strategies get their random numbers, and how a seed governs them."""

import operator
import pickle
import random
import secrets
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from types import FunctionType, ModuleType
from typing import Any

from saddlepoint.model.errors import InputError

DREW_WHEN_LOADED = "_saddlepoint_drew_when_loaded"
"""Marks a function whose file drew random numbers as it ran."""

guesser: ContextVar[Callable[[int, int], int]] = ContextVar("guesser", default=random.SystemRandom().randint)


def guess(low: int, high: int) -> int:
    """A random integer from low to high, both included.

    A simulation draws it under its seed, and exact evaluation calls the strategy again for each outcome.
    """
    try:
        low, high = operator.index(low), operator.index(high)
    except TypeError:
        raise InputError("guess takes two whole numbers.") from None
    if low > high:
        raise InputError(f"guess({low}, {high}) has nothing to choose from.")
    return guesser.get()(low, high)


def chosen_seed(seed: int | None) -> int:
    """The user's seed, or a fresh one that is short enough to report and type again."""
    if seed is not None and not isinstance(seed, int):
        raise InputError("must be a whole number.", "seed")
    return secrets.randbelow(10**9) if seed is None else seed


def stream(seed: int, *purpose: object) -> random.Random:
    """An independent generator for each purpose under one seed."""
    return random.Random(repr((seed, *purpose)))


def generators(functions: Sequence[object]) -> list[Any]:
    """The generators that these functions may draw on: the global ones, and those that they can name."""
    import numpy.random

    kinds = random.Random, numpy.random.Generator, numpy.random.RandomState
    named = [thing for function in functions for thing in _within_reach(function) if isinstance(thing, kinds)]
    return [
        random,
        numpy.random,
        *(one for one in named if type(one) is not random.SystemRandom),
    ]


def _within_reach(function: object) -> Iterator[object]:
    for thing in getattr(function, "__globals__", {}).values():
        yield thing
        if isinstance(thing, ModuleType | FunctionType):
            space = vars(thing) if isinstance(thing, ModuleType) else thing.__globals__
            if space.get("__name__") not in sys.modules:  # a module beside the user's file
                yield from space.values()
    yield from getattr(function, "__defaults__", None) or ()
    yield from getattr(getattr(function, "__self__", function), "__dict__", {}).values()
    for cell in getattr(function, "__closure__", None) or ():
        try:
            yield cell.cell_contents
        except ValueError:  # not assigned yet
            continue


def state_of(generator: Any) -> Any:
    if hasattr(generator, "getstate"):
        return generator.getstate()
    return (
        generator.get_state(legacy=False)
        if hasattr(generator, "get_state")
        else generator.bit_generator.state
    )


def fingerprint(functions: Sequence[object] = ()) -> bytes:
    """Changes whenever one of the functions' generators is drawn on."""
    return pickle.dumps([state_of(generator) for generator in generators(functions)])


def _restore(generator: Any, state: Any) -> None:
    if hasattr(generator, "setstate"):
        generator.setstate(state)
    elif hasattr(generator, "set_state"):
        generator.set_state(state)
    else:
        generator.bit_generator.state = state


@contextmanager
def seeded(source: random.Random, functions: Sequence[object] = ()) -> Iterator[None]:
    """Let `source` govern `guess` and the functions' own generators, which are put back afterward."""
    seeds = random.Random(source.getrandbits(64))
    with ExitStack() as stack:
        stack.callback(guesser.reset, guesser.set(source.randint))
        for generator in generators(functions):
            stack.callback(_restore, generator, state_of(generator))
            if hasattr(generator, "seed"):
                generator.seed(seeds.getrandbits(32))
            else:
                _restore(generator, type(generator.bit_generator)(seeds.getrandbits(64)).state)
        yield
