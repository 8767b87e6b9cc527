"""What the answers so far leave possible."""

import operator
from typing import NamedTuple, TypeAlias

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError

HIGHER, NOT_HIGHER = True, False

Run: TypeAlias = tuple[int, int, int]
"""The first and last of some consecutive candidates, and how many lies each has left."""
Shape: TypeAlias = tuple[tuple[int, int], ...]
"""The candidates in order as (lies left, count). Nothing else bears on how hard a state is."""


class State(NamedTuple):
    """What the answers so far leave possible. A searcher that takes one argument receives it.

    Attributes:
        runs: The candidates in order, as triples of a first number, a last number and their lies left.
        low: The lowest candidate.
        high: The highest candidate.
        maybe_low: The lowest that the number can be if every answer was true.
        maybe_high: The highest that the number can be if every answer was true.
        caught_in_lie: Whether the answers contradict each other.

    Examples:
        >>> import saddlepoint as sp
        >>> def lowest_first(state):
        ...     return state.low
        >>> sp.search.play(9, lowest_first, "naive:at=2").questions
        [(0, True), (1, True), (2, False)]
    """

    runs: tuple[Run, ...]
    maybe_low: int
    maybe_high: int

    @property
    def low(self) -> int:
        return self.runs[0][0]

    @property
    def high(self) -> int:
        return self.runs[-1][1]

    @property
    def caught_in_lie(self) -> bool:
        return self.maybe_low > self.maybe_high


def opening(n: int, lies: int) -> State:
    try:
        n, lies = operator.index(n), operator.index(lies)
    except TypeError:
        raise InputError("the highest number and the count of lies must be whole numbers.") from None
    if n < 0 or lies < 0:
        raise InputError("the highest number and the count of lies must be 0 or more.")
    limits.LIES.check(lies, "the count of lies")
    limits.SEARCH_BITS.check(n.bit_length(), "the highest number")
    return State(((0, n, lies),), 0, n)


def is_over(state: State) -> bool:
    return state.runs[0][0] == state.runs[-1][1]


def after(state: State, split: int, higher: bool) -> State:
    """The candidates on the other side of the split each spend a lie, or drop out."""
    runs: list[Run] = []
    for first, last, lies in state.runs:
        for low, high, left in (
            (first, min(last, split), lies - higher),
            (max(first, split + 1), last, lies - 1 + higher),
        ):
            if low <= high and left >= 0:
                if runs and runs[-1][1:] == (low - 1, left):
                    low = runs.pop()[0]
                runs.append((low, high, left))
    if higher:
        return State(tuple(runs), max(state.maybe_low, split + 1), state.maybe_high)
    return State(tuple(runs), state.maybe_low, min(state.maybe_high, split))


def moved_to_zero(state: State) -> State:
    """The same state, for strategies that do not care where on the line it lies."""
    low = state.runs[0][0]
    if state.caught_in_lie:  # only a hider that never lies still reads the two marks
        state = State(state.runs, state.high, low)
    return State(tuple((a - low, b - low, lies) for a, b, lies in state.runs), state[1] - low, state[2] - low)


def size_of(state: State) -> int:
    return sum(last - first + 1 for first, last, _ in state.runs)


def shape_of(state: State) -> Shape:
    shape: list[tuple[int, int]] = []
    for first, last, lies in state.runs:
        shape.append((lies, last - first + 1 + (shape.pop()[1] if shape and shape[-1][0] == lies else 0)))
    return tuple(shape)


def count_of(shape: Shape) -> int:
    return sum([size for _, size in shape])


def candidate(state: State, rank: int) -> int:
    """The rank-th candidate, counting from 1."""
    for first, last, _ in state.runs:
        if rank <= last - first + 1:
            break
        rank -= last - first + 1
    return first + rank - 1


def candidates_text(state: State) -> str:
    spans: list[list[int]] = []
    for first, last, _ in state.runs:
        spans.append([spans.pop()[0] if spans and spans[-1][1] == first - 1 else first, last])
    return " and ".join(f"{first}..{last}" if first < last else str(first) for first, last in spans)
