"""Users' functions in a form that can travel to a worker, and be loaded there afresh for each task."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from types import FunctionType
from typing import Any, cast

from saddlepoint.core.errors import InputError, SaddlepointError, StrategyError
from saddlepoint.runtime.entropy import has_unused_seed
from saddlepoint.runtime.generators import within_reach
from saddlepoint.runtime.heartbeat import end_call, start_call
from saddlepoint.runtime.isolation import isolated
from saddlepoint.runtime.pool import pickled
from saddlepoint.runtime.randomness import DREW_WHEN_LOADED, DrawWatch
from saddlepoint.runtime.usercode import Source, split_reference


@dataclass(frozen=True)
class Code:
    """A function in a file, which is not run until it is loaded, or else a pickled function."""

    source: Source | bytes
    name: str = ""

    def load(self) -> Callable[..., Any]:
        """A fresh copy, so that what one task leaves in it cannot change the next."""
        with isolated() as run:
            watch, function = DrawWatch(run), self._loaded()
            if isinstance(function, FunctionType):
                # Making a generator takes a seed, but decides nothing until something is drawn from it.
                made = within_reach(list(function.__globals__.values())) if watch.seeds_taken else ()
                unused = sum(map(has_unused_seed, made))
                if watch.has_drawn or (isinstance(self.source, Source) and watch.seeds_taken > unused):
                    setattr(function, DREW_WHEN_LOADED, True)
        return function

    def _loaded(self) -> Callable[..., Any]:
        start_call()
        try:
            function = (
                pickle.loads(self.source) if isinstance(self.source, bytes) else self.source.named(self.name)
            )
        except SaddlepointError as error:
            raise StrategyError(error.cause) from error.__cause__
        finally:
            end_call()
        if not callable(function):
            raise StrategyError(f"{self.name} is not a function.")
        return cast(Callable[..., Any], function)


def code_in_file(text: str, default_name: str = "") -> Code | None:
    """What `file.py:function` names, or None if the text is not of that form."""
    if not (reference := split_reference(text)):
        return None
    path, name, settings = reference
    if settings or not (name or default_name):
        raise InputError("name one function in the file, as in file.py:function.")
    return Code(Source.read(path), name or default_name)


def code_of(function: Callable[..., Any]) -> Code:
    return Code(pickled(function), name_of(function))


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__.lower()))
