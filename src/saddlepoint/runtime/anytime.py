"""Stopping a solver early, with the best proved bounds so far.

A solver calls `keep` whenever it has better strategies. When time runs out or Ctrl-C comes, the latest of
them are proved. Every progress report is a point at which the time can run out, and an alarm stops whatever
does not report. Work that has nothing to show yet, and that last proof, may go on until a cut-off soon after
the limit. The answer is then whatever was proved before.
"""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar, cast

from saddlepoint.core.errors import LimitError
from saddlepoint.runtime.context import holding

Result = TypeVar("Result")

OVERTIME_SHARE, OVERTIME_SECONDS = 0.25, 1.25  # past a time limit, until the cut-off
_LARGEST_FLOAT = int(sys.float_info.max)  # a Fraction compares far sooner with an integer
_LAST_REPORT = 0.25  # seconds past a time limit, in which a solver may still stop by itself


class OutOfTime(BaseException):
    """It is no Exception, so that it passes the handlers around users' code."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C came during a long search. `partial` holds what had been found and proved by then."""

    def __init__(self, partial: Any) -> None:
        super().__init__(partial)
        self.partial = partial


@dataclass
class History:
    started: float
    checkpoints: list[tuple[float, int, float, bool]]
    """The fields of each `Checkpoint`."""
    excuse: str = ""


@dataclass
class _Run:
    best_so_far: Callable[[], Any] | None = None
    fallback: Callable[[], Any] | None = None
    is_aside: bool = False


_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)
_cut_off: ContextVar[float] = ContextVar("cut_off", default=math.inf)
_run: ContextVar[_Run | None] = ContextVar("run", default=None)
_history: ContextVar[History | None] = ContextVar("history", default=None)


def deadline(seconds: float | None) -> AbstractContextManager[None]:
    """Set `seconds_left` within the block, without extending an earlier limit. None lifts every limit."""
    end = math.inf if seconds is None else min(time.monotonic() + seconds, _deadline.get())
    return holding(_deadline, end)


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """A user's limit, with its cut-off. Only the innermost counts, but an earlier cut-off stays."""
    end = last = math.inf
    if seconds is not None:
        last = min(time.monotonic() + seconds * (1 + OVERTIME_SHARE) + OVERTIME_SECONDS, _cut_off.get())
        end = time.monotonic() + seconds
    try:
        with holding(_cut_off, last), holding(_deadline, end):
            yield
    except OutOfTime:
        if seconds is None:  # a caller's alarm
            raise
        raise LimitError(
            "time ran out before any bound on the value could be proved. Allow more time."
        ) from None


def until_cut_off(work: Callable[[], Result], is_late: Callable[[], bool] = bool) -> Result:
    """Raise OutOfTime in the work at the cut-off, or sooner if it `is_late`."""
    if (last := _cut_off.get()) == math.inf:
        return work()
    from saddlepoint.runtime.alarm import with_alarm

    # In a copy of the context, a variable that the alarm keeps from being reset harms no later work.
    return with_alarm(
        lambda: copy_context().run(work), lambda: time.monotonic() > last or is_late(), OutOfTime
    )


def found_in_time(search: Callable[[], Result]) -> Result | None:
    """The result of a search, or at the cut-off what it gives when it is `Interrupted`, if anything."""
    try:
        return until_cut_off(search)
    except OutOfTime:
        return None
    except Interrupted as stop:
        if time.monotonic() <= _cut_off.get():
            raise
        return cast(Result, stop.partial)


def seconds_left() -> float:
    return _deadline.get() - time.monotonic()


def keep(best_so_far: Callable[[], Any] | None, may_be_slow: bool = False) -> None:
    """Say how to get a proved solution if the solver is stopped from now on.

    Under a time limit the first one is proved at once, in case no time is left for a later proof.
    """
    if run := _run.get():
        if best_so_far and not (run.best_so_far or run.is_aside or may_be_slow) and _cut_off.get() < math.inf:
            first = best_so_far()
            run.fallback = lambda: first
        run.best_so_far = best_so_far


def seconds_until_stopped() -> float:
    """A solver is stopped only once it has something to show."""
    return seconds_left() if (run := _run.get()) and run.best_so_far else math.inf


def check_time() -> None:
    if seconds_until_stopped() <= 0:
        raise OutOfTime


@contextmanager
def recording() -> Iterator[History]:
    """What `note_gap` fills within the block. Its seconds count from now."""
    with holding(_history, history := History(time.monotonic(), [])):
        yield history


def excuse(sentence: str) -> None:
    """Give a reason why the solver may not get far in its time."""
    if history := _history.get():
        history.excuse = sentence


def note_gap(iteration: int, gap: float | Fraction, proved: bool = False) -> None:
    """Add to the solution's `history`. The gap is in the game's own units."""
    if history := _history.get():
        size = float(gap) if gap < _LARGEST_FLOAT else math.inf
        history.checkpoints.append((time.monotonic() - history.started, iteration, size, proved))


@contextmanager
def aside() -> Iterator[None]:
    """Within this block a solver works on another game, so what it keeps is no answer. Time can run out."""
    outer = _run.get()
    with holding(_run, outer and _Run(outer.best_so_far, is_aside=True)), holding(_history, None):
        yield


def stoppable(solve: Callable[[], Result], fallback: Callable[[], Result | None] | None = None) -> Result:
    """The solver's answer, or the best so far at the deadline. Ctrl-C raises `Interrupted` with that.

    `fallback` gives an answer at once, or None, if none has been proved by the cut-off.
    """
    token, late = _run.set(run := _Run(fallback=fallback)), _deadline.get() + _LAST_REPORT
    try:
        return until_cut_off(solve, lambda: bool(run.best_so_far) and time.monotonic() > late)
    except (OutOfTime, KeyboardInterrupt) as stop:
        is_timed, partial = isinstance(stop, OutOfTime), None
        if is_timed and late == math.inf:  # a caller's alarm
            raise
        if run.best_so_far and time.monotonic() < _cut_off.get():
            with deadline(None), suppress(OutOfTime):
                partial = until_cut_off(run.best_so_far)
        if partial is None and run.fallback and (is_timed or run.best_so_far):
            partial = run.fallback()
        if partial is None:
            raise
        if is_timed:
            return cast(Result, partial)
        raise Interrupted(partial) from None
    finally:
        _run.reset(token)
