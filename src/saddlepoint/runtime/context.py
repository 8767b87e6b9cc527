"""Context variables that hold a value for the length of a block."""

from contextvars import ContextVar
from typing import Generic, TypeVar

Value = TypeVar("Value")


class holding(Generic[Value]):
    """It is a class because a generator takes three times as long, which shows in a loop of tiny solves."""

    def __init__(self, variable: ContextVar[Value], value: Value) -> None:
        self._variable, self._value = variable, value

    def __enter__(self) -> None:
        self._token = self._variable.set(self._value)

    def __exit__(self, *_: object) -> None:
        self._variable.reset(self._token)
