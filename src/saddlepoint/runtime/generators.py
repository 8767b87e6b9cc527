"""The sources of randomness that a user's function can draw on, besides `guess`."""

import builtins
import gc
import random
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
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
        yield from closure_of(thing)
    elif isinstance(thing, ModuleType):
        yield from module_members(thing, names)
    elif isinstance(thing, tuple | list | dict):
        members = list(islice(thing.values() if isinstance(thing, dict) else thing, _MOST_MEMBERS))
        yield from members if len(members) <= _FEW_MEMBERS else filter(is_generator, members)
    elif isinstance(thing, type):
        yield from class_members(thing)
    elif not is_generator(thing):  # an object's fields and class, or the function inside a wrapper
        yield from (part for part in gc.get_referents(thing) if part is not vars(builtins))


def closure_of(function: FunctionType) -> list[object]:
    """The values of its free variables, with None for one that is not assigned yet."""
    values: list[object] = [None] * len(function.__closure__ or ())
    for position, cell in enumerate(function.__closure__ or ()):
        with suppress(ValueError):
            values[position] = cell.cell_contents
    return values


def module_members(module: ModuleType, names: set[str]) -> list[object]:
    """The values with these names, if the module is the user's own."""
    return [] if _is_installed(module) else [one for name, one in list(vars(module).items()) if name in names]


def class_members(kind: type) -> list[object]:
    """The attributes that the user's own classes define, without the one that copying adds."""
    own = (parent for parent in kind.__mro__ if not is_library(parent.__module__))
    return [one for parent in own for name, one in vars(parent).items() if name != "__slotnames__"]


def is_library(name: str) -> bool:
    module = sys.modules.get(name)
    return name != "__main__" and module is not None and _is_installed(module)


def _is_installed(module: ModuleType) -> bool:
    return is_installed(vars(module).get("__file__") or "<built-in>")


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
