"""Asking a person, on a terminal or through a pipe."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from typing import TextIO, TypeVar

from saddlepoint.cli.saving import Forgiving
from saddlepoint.core.errors import InputError
from saddlepoint.core.information_sets import named_amounts
from saddlepoint.core.text import quoted
from saddlepoint.formats.mixes import position_of
from saddlepoint.runtime.heartbeat import end_call

Answer = TypeVar("Answer")

_LONGEST_LINE = 10_000


class Leaving(BaseException):
    """The input has ended, or the person typed quit. It passes through the handlers of strategies' errors."""


def ask(prompt: str, understand: Callable[[str], Answer]) -> Answer:
    """Ask until `understand` raises no InputError, showing each one's cause."""
    end_call()  # a person may take as long as they like
    while True:
        print(prompt, end="", flush=True)
        is_heard = sys.stdin and not (isinstance(sys.stdout, Forgiving) and sys.stdout.error)
        if not (line := sys.stdin.readline(_LONGEST_LINE) if is_heard else ""):
            print()
            raise Leaving
        try:
            return understand(line.strip().lstrip("\ufeff"))
        except InputError as error:
            if line.strip().lower() in ("q", "quit", "exit"):
                raise Leaving from None
            print(error.cause)


@contextmanager
def until_they_leave(farewell: Callable[[], None]) -> Iterator[None]:
    """Say farewell when the block ends, whether by itself, by the end of input or by Ctrl-C."""
    try:
        yield
    except Leaving:
        pass
    except KeyboardInterrupt:
        print()
        farewell()
        raise
    farewell()


@contextmanager
def attached(keyboard: TextIO | None, screen: TextIO) -> Iterator[None]:
    earlier, sys.stdin = sys.stdin, keyboard
    try:
        with redirect_stdout(screen):
            yield
    finally:
        sys.stdin = earlier


def muffled() -> AbstractContextManager[None]:
    """Users' code in this process is not shown, and cannot take a line that the person typed."""
    return attached(io.StringIO(), io.StringIO())


def whole_number(text: str) -> int:
    if not (text.removeprefix("-").isdecimal() and len(text) < 100):
        raise InputError(f"{quoted(text)} is not a whole number. Please type one.")
    return int(text)


def yes_or_no(text: str) -> bool:
    if text.lower() not in ("1", "y", "yes", "0", "n", "no"):
        raise InputError("Please type 1 for yes or 0 for no.")
    return text.lower() in ("1", "y", "yes")


def has_numbers(labels: Sequence[str]) -> bool:
    """Whether moves can be chosen by number. Beside labels that are numbers, a slip would pass for a move."""
    return not all(label.isdecimal() for label in labels) and named_amounts(labels) == list(labels)


def chosen_move(text: str, labels: Sequence[str]) -> int:
    if (position := position_of(text, labels)) is not None:
        return position
    by_number = f", or its number from 1 to {len(labels)}" * has_numbers(labels)
    raise InputError(f"{quoted(text)} is not one of the moves. Type a move{by_number}, or quit.")
