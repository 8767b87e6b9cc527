"""The sources of randomness that a user's function can draw on, besides `guess`."""

import builtins
import gc
import random
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from types import CodeType, FunctionType, ModuleType
from typing import Any

from saddlepoint.core.errors import is_installed

_MOST_OBJECTS = 2000
_FEW_MEMBERS = 64  # in a larger container, only the members themselves may be generators
_MOST_MEMBERS = 2000


def within_reach(functions: Sequence[object]) -> list[object]:
    """What the functions can name, themselves or through the user's other functions and objects."""
    found, names, waiting = dict[int, object](), set[str](), deque(functions)
    while waiting and len(found) < _MOST_OBJECTS:
        if id(thing := waiting.popleft()) not in found:
            found[id(thing)] = thing
            waiting += _parts(thing, names)
    return list(found.values())


def _parts(thing: object, names: set[str]) -> Iterator[object]:
    """`names` gathers the global and attribute names in the code that was met so far."""
    if isinstance(thing, FunctionType):
        if not is_installed(thing.__code__.co_filename):
            names.update(own := list(names_in(thing.__code__)))
            yield from (thing.__globals__[name] for name in own if name in thing.__globals__)
        yield from (thing.__defaults__, thing.__kwdefaults__, vars(thing))
        for cell in thing.__closure__ or ():
            try:
                yield cell.cell_contents
            except ValueError:  # not assigned yet
                continue
    elif isinstance(thing, ModuleType):
        if not is_installed(vars(thing).get("__file__") or "<built-in>"):
            yield from (value for name, value in vars(thing).items() if name in names)
    elif isinstance(thing, tuple | list | dict):
        members = list(islice(thing.values() if isinstance(thing, dict) else thing, _MOST_MEMBERS))
        yield from members if len(members) <= _FEW_MEMBERS else filter(is_generator, members)
    elif isinstance(thing, type):
        for parent in thing.__mro__:
            if not is_library(parent.__module__):
                yield from vars(parent).values()
    elif not is_generator(thing):  # an object's fields and class, or the function inside a wrapper
        yield from (part for part in gc.get_referents(thing) if part is not vars(builtins))


def is_library(name: str) -> bool:
    module = sys.modules.get(name)
    return name != "__main__" and bool(module) and is_installed(vars(module).get("__file__") or "<built-in>")


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def is_generator(thing: object) -> bool:
    """Whether this is a generator with a state that can be read and seeded."""
    import numpy.random

    kinds = random.Random, numpy.random.Generator, numpy.random.RandomState
    return isinstance(thing, kinds) and not isinstance(thing, random.SystemRandom)


def state_of(generator: Any) -> Any:
    if hasattr(generator, "getstate"):
        return generator.getstate()
    if hasattr(generator, "get_state"):
        return generator.get_state(legacy=False)
    return generator.bit_generator.state


def restore(generator: Any, state: Any) -> None:
    if hasattr(generator, "setstate"):
        generator.setstate(state)
    elif hasattr(generator, "set_state"):
        generator.set_state(state)
    else:
        generator.bit_generator.state = state


def reseed(generator: Any, seeds: random.Random) -> None:
    if hasattr(generator, "seed"):
        generator.seed(seeds.getrandbits(32))
    else:
        restore(generator, type(generator.bit_generator)(seeds.getrandbits(64)).state)
