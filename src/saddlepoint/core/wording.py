"""How messages name an option or a command. The library speaks of Python, and a front end brings its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from saddlepoint.core.text import quoted


class Wording:
    """The wording for callers in Python. Options go by the names of the library's keyword arguments."""

    reader = " to `load`"
    """Where the options for reading a table go."""

    def option(self, name: str) -> str:
        return f"`{name}`"

    def setting(self, name: str, value: object) -> str:
        return f"{name}={quoted(value, 1000) if isinstance(value, str) else value}"

    def use(self, name: str, value: object) -> str:
        """An instruction that gives the option this value."""
        return f"pass {self.setting(name, value)}{self.reader * (name in _FOR_READING)}"

    def choose(self, name: str, *values: object) -> str:
        """An instruction to give the option one of these values, or without them any that suits."""
        settings = " or ".join(self.setting(name, value) for value in values)
        return f"pass {settings or self.option(name)}{self.reader * (name in _FOR_READING)}"

    def command(self, name: str) -> str:
        return _IN_PYTHON[name]

    def raising(self, variable: str) -> str:
        """How to get past the limit that this environment variable sets."""
        return f"Set {variable} to raise it."

    def the_rest(self, listing: str) -> str:
        """Where to find what a report leaves out. `listing` is "full" if a longer report has it."""
        return "the result holds them all"


_FOR_READING = (
    "columns",
    "decimal",
    "encoding",
    "hidden",
    "labels",
    "pairs",
    "separator",
    "set",
    "sheet",
    "skip",
)
_IN_PYTHON = {
    "equilibria": "`equilibria()`",
    "games": "the list that `saddle games` prints",
    "play": "a match against a person",
    "rank": "`rank()`",
    "roster": "`roster()`",
    "solve": "`solve()`",
    "store": "`save(solve(game), path)`",
    "verify": "`verify(game, path)`",
}

current: ContextVar[Wording] = ContextVar("wording", default=Wording())  # noqa: B039


@contextmanager
def worded(wording: Wording) -> Iterator[None]:
    token = current.set(wording)
    try:
        yield
    finally:
        current.reset(token)


def option(name: str) -> str:
    return current.get().option(name)


def setting(name: str, value: object) -> str:
    return current.get().setting(name, value)


def use(name: str, value: object) -> str:
    return current.get().use(name, value)


def choose(name: str, *values: object) -> str:
    return current.get().choose(name, *values)


def command(name: str) -> str:
    return current.get().command(name)


def raising(variable: str) -> str:
    return current.get().raising(variable)


def the_rest(listing: str = "json") -> str:
    return current.get().the_rest(listing)
