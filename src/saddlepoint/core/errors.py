"""Everything that the library raises on purpose, and how it words an exception from users' code."""

import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from saddlepoint.core.text import printable, shortened

MODULE_PREFIX = "saddlepoint_user_"


class SaddlepointError(Exception):
    """The base of every error that bad input raises. The message gives the place, the cause and the fix.

    Examples:
        >>> import saddlepoint as sp
        >>> try:
        ...     sp.solve("rps", tolerance=-1)
        ... except sp.SaddlepointError as error:
        ...     print(error)
        tolerance: must not be negative. Try 0.001.
    """

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(cause, place)
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause

    def within(self, outer: str) -> "SaddlepointError":
        """The same error, with a wider place (such as a file's name) before its own."""
        return type(self)(self.cause, ", ".join(filter(None, (outer, self.place))))


@contextmanager
def error_context(place: str) -> Iterator[None]:
    """Put this place before that of any error from the block. A user's own exception stays its cause."""
    try:
        yield
    except SaddlepointError as error:
        raise error.within(place) from error.__cause__


class ReadingWarning(UserWarning):
    """An answer falls short of what was asked, or another library had something to say about its game."""


def warn(doubt: str) -> None:
    """Warn at the caller's own line, however deep in the library the game was loaded."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("saddlepoint."):
        level, frame = level + 1, frame.f_back
    warnings.warn(printable(doubt), ReadingWarning, stacklevel=level)


class InputError(SaddlepointError):
    """A file, a table or an argument cannot be read."""


class NoSuchAttribute(InputError, AttributeError):
    """This kind of result lacks the attribute, as `hasattr` and `inspect` can tell."""


class RulesError(SaddlepointError):
    """A game's rules have a modelling mistake."""


class StrategyError(SaddlepointError):
    """A user's strategy raised an exception or made an illegal move."""


class NotExactError(SaddlepointError):
    """A strategy can be sampled, but its exact odds cannot be had."""


class LimitError(SaddlepointError):
    """The job is larger than a stated limit."""


class ScopeError(SaddlepointError):
    """The game is well formed, but not one that Saddlepoint solves."""


class NoValue(ScopeError):
    """The game has equilibria but no value, since it is not two-player constant-sum."""


class OutputError(SaddlepointError):
    """A file cannot be written."""


class WorkerError(SaddlepointError):
    """A worker process died or ran out of time."""


class ProofError(SaddlepointError):
    """A solver's answer failed its proof. This is a bug in Saddlepoint, never in the input."""


def is_installed(file: str) -> bool:
    """Whether code from this file belongs to Python or to a library, rather than to the user."""
    return file.startswith((*_libraries(), "<frozen", "<built-in"))


@cache
def _libraries() -> tuple[str, ...]:
    import sysconfig

    paths = sysconfig.get_paths()
    return str(Path(__file__).parents[1]), paths["stdlib"], paths["purelib"], paths["platlib"]


def failure_text(error: BaseException) -> str:
    """An exception in one line, with the innermost line of the user's code that it passed through."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    detail = "" if error.args == (None,) else str(error)
    if isinstance(error, SyntaxError):
        places, detail = [(error.filename, error.lineno)] if error.filename else [], error.msg
    own = [
        (Path(file).name, line) for file, line in places if not (is_installed(file) or file.startswith("<"))
    ]
    where = f" ({own[-1][0]}, line {own[-1][1]})" if own else ""
    kind = "an error" if isinstance(error, SaddlepointError) else type(error).__name__
    return printable(f"{kind}{where}{': ' * bool(detail)}{shortened(detail, 200).rstrip('.?')}.")
