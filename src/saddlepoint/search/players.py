"""Searchers and hiders of any signature, behind one interface that checks their moves."""

import inspect
import operator
import random
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Generic

from saddlepoint.core.errors import SaddlepointError, StrategyError, WorkerError
from saddlepoint.core.text import printable, shortened
from saddlepoint.runtime.calling import Caller, Move
from saddlepoint.runtime.heartbeat import mark
from saddlepoint.runtime.pool import Fault
from saddlepoint.search.policy import yes_or_no
from saddlepoint.search.state import State, candidates_text

_ROLES = ("searcher", "hider")


class Player(Generic[Move]):
    """`function` is as the user wrote it, and `caller` takes the state (and the split) instead."""

    def __init__(self, role: str, function: Callable[..., Any], caller: Caller[Move], anywhere: bool) -> None:
        self.role, self.function, self.caller = role, function, caller
        self.anywhere = anywhere
        """Whether it plays alike wherever on the line the candidates lie."""
        self.leaves_marks = not caller.trusted

    def sample(self, source: random.Random, state: State, *split: int) -> Move:
        self._mark(state)
        try:
            return self.caller.sample(source, state, *split)
        except SaddlepointError as error:
            raise error.within(self.place(state, *split)) from error.__cause__

    def odds(self, state: State, *split: int) -> dict[Move, Fraction]:
        self._mark(state)
        try:
            return self.caller.odds(state, *split)
        except SaddlepointError as error:
            raise error.within(self.place(state, *split)) from error.__cause__

    def _mark(self, state: State) -> None:
        if self.leaves_marks and state.high < 2**63:
            mark(_ROLES.index(self.role), state.low, state.high)

    def place(self, state: State, *split: int) -> str:
        return f"the {self.role}, with {candidates_text(state)} left" + "".join(
            f" and asked about {s}" for s in split
        )


def placed_error(fault: Fault) -> SaddlepointError:
    """The error of a worker that ran players, with the place that their marks give."""
    if not (isinstance(fault.error, WorkerError) and fault.marks):
        return fault.error
    role, low, high = fault.marks
    return fault.error.within(f"the {_ROLES[role]}, with {low}..{high} left")


def _takes(function: Callable[..., Any], choices: tuple[int, ...]) -> int | None:
    """The count of arguments that the function needs, or else the first choice that it accepts."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return choices[0]
    parameters = signature.parameters.values()
    needed = sum(one.default is one.empty and one.kind <= one.POSITIONAL_OR_KEYWORD for one in parameters)
    for count in sorted(choices, key=lambda count: count != needed):
        try:
            signature.bind(*range(count))
        except TypeError:
            continue
        return count
    return None


def as_searcher(
    function: Callable[..., Any], lies: int, built_in: bool = False, anywhere: bool = False
) -> Player[int]:
    forms: dict[int | None, Callable[[State], Any]] = {
        1: function,
        2: lambda state: function(state.low, state.high),
        5: lambda state: function(
            state.low, state.maybe_low, state.maybe_high, state.high, state.caught_in_lie
        ),
    }
    if (count := _takes(function, (2, 1, 5))) not in forms:
        raise StrategyError("a searcher takes (low, high) or (state), or five arguments with one lie.")
    if count == 5 and lies > 1:
        raise StrategyError(
            "a searcher with five arguments can handle only one lie. Write searcher(state) for more."
        )
    return Player("searcher", function, Caller(forms[count], _legal_split, built_in, function), anywhere)


def _legal_split(result: Any, state: State) -> int:
    try:
        split = operator.index(result)
    except TypeError:
        hint = " Divide with // to keep it whole." if isinstance(result, float) else ""
        hint = " Is a `return` missing?" if result is None else hint
        raise StrategyError(
            f"it returned {printable(shortened(repr(result)))}, not a whole number.{hint}"
        ) from None
    if isinstance(result, bool) or not state.low <= split < state.high:
        shown = result if split.bit_length() < 999 else "a huge number"
        raise StrategyError(f"it asked about {shown}, but a question needs {state.low} <= s < {state.high}.")
    return split


def as_hider(function: Callable[..., Any], built_in: bool = False, anywhere: bool = False) -> Player[bool]:
    def truthful(state: State, split: int) -> Any:
        """It has never lied, so its own answers may already settle this question."""
        low, high = state.maybe_low, state.maybe_high
        return function(low, split, high) if low <= split < high else split < low

    if not (count := _takes(function, (3, 2))):
        raise StrategyError("a hider takes (low, split, high) or (state, split).")
    caller = Caller(
        truthful if count == 3 else function, lambda answer, *_: yes_or_no(answer), built_in, function
    )
    return Player("hider", function, caller, anywhere)
