"""Noticing that a user's function keeps state between calls."""

import functools
import itertools
import operator
import zlib
from array import array
from collections import ChainMap, UserDict, UserList, deque
from collections.abc import Iterator
from contextlib import suppress
from types import (
    BuiltinMethodType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    MethodWrapperType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

import numpy as np

from saddlepoint.core.errors import is_installed
from saddlepoint.runtime.generators import class_members, closure_of, is_library, module_members, names_in

_MOST_OBJECTS, _NEAREST = 200_000, 5000
_PLAIN = (int, float, complex, str, bytes, type(None))


class Snapshot:
    """The variables and containers that a function can name, but not of a library's insides."""

    def __init__(self, function: object) -> None:
        self._names: set[str] = set()
        self._held: dict[int, tuple[object, list[object]]] = {}
        waiting = deque([function])
        while waiting and len(self._held) < _MOST_OBJECTS:
            if not isinstance(thing := waiting.popleft(), _PLAIN) and id(thing) not in self._held:
                self._held[id(thing)] = thing, (parts := self._contents(thing))
                waiting += parts[:_MOST_OBJECTS]
        for key, (thing, _) in self._held.items():  # code that was met later can name more of a module
            if isinstance(thing, ModuleType):
                self._held[key] = thing, self._contents(thing)

    def change(self, is_last: bool = False) -> str:
        """Since the snapshot: "changed", "grown" if only as a cache does, or else nothing.

        Until the last check, only the objects nearest to the function are examined.
        """
        found = ""
        for thing, before in itertools.islice(self._held.values(), None if is_last else _NEAREST):
            now = self._contents(thing)
            if len(now) == len(before) and all(map(operator.is_, before, now)):
                continue
            is_keyed = not isinstance(thing, list | set | deque | Iterator)
            if len(now) < len(before) or (len(now) > len(before) and not is_keyed):
                return "changed"
            for old, new in zip(before, now, strict=False):
                if old is None and is_keyed and not isinstance(new, _PLAIN):
                    found = "grown"
                elif old is not new and not (type(old) is type(new) and _is_plain(old) and old == new):
                    return "changed"
            found = "grown" if len(now) > len(before) else found
        return found

    def _contents(self, thing: Any) -> list[Any]:
        """In an order in which new keys and attributes come last."""
        if isinstance(thing, FunctionType):
            cells = closure_of(thing)
            if is_installed(thing.__code__.co_filename):
                return [cell for cell in cells if callable(cell)]  # what a decorator wraps
            self._names.update(own := set(names_in(thing.__code__)))
            named = [value for name, value in list(thing.__globals__.items()) if name in own]
            return [*cells, thing.__defaults__, thing.__kwdefaults__, vars(thing), *named]
        if isinstance(thing, ModuleType):
            return module_members(thing, self._names)
        if isinstance(thing, type):
            return class_members(thing)
        if isinstance(thing, np.ndarray | bytearray | array):
            return [zlib.crc32(np.asarray(thing).tobytes())]
        if type(thing).__module__.startswith("pandas") and hasattr(type(thing), "to_numpy"):
            return [zlib.crc32(repr(thing.to_numpy().tolist()).encode())]
        if isinstance(thing, MethodType):
            return [thing.__self__, thing.__func__]
        if isinstance(thing, BuiltinMethodType | MethodWrapperType):
            return [thing.__self__]
        if isinstance(thing, functools.partial):
            return [thing.func, thing.args, thing.keywords]
        parts: list[Any] = []
        if isinstance(thing, SimpleNamespace | UserDict | UserList | ChainMap) or not is_library(
            type(thing).__module__
        ):
            slots = [one for kind in type(thing).__mro__ for one in vars(kind).values()]
            parts = [_slot(one, thing) for one in slots if isinstance(one, MemberDescriptorType)]
            parts += [type(thing), getattr(thing, "__dict__", None)]
        elif isinstance(thing, Iterator) and type(thing).__module__ in ("builtins", "itertools"):
            # An iterator that does not tell how far it has come is taken to have moved on.
            parts = [left if (left := operator.length_hint(thing, -1)) >= 0 else object()]
        elif isinstance(thing, staticmethod | classmethod | property) or hasattr(type(thing), "cache_info"):
            parts = [thing.fget if isinstance(thing, property) else thing.__wrapped__]
        if isinstance(thing, dict):
            return [*parts, *itertools.chain.from_iterable(thing.items())]
        return [*parts, *thing] if isinstance(thing, tuple | list | set | deque) else parts


def _is_plain(thing: object) -> bool:
    return isinstance(thing, _PLAIN) or (isinstance(thing, tuple) and all(map(_is_plain, thing)))


def _slot(slot: MemberDescriptorType, owner: object) -> object:
    with suppress(AttributeError):
        return slot.__get__(owner)
    return None
