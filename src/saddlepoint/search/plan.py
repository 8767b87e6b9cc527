"""The optimal searcher, and the bounds that it proves."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from saddlepoint.model.errors import InputError, StrategyError, about
from saddlepoint.model.text import printable, shortened
from saddlepoint.search.minimax import Minimax, OutOfEffort
from saddlepoint.search.shapes import count_of
from saddlepoint.search.state import Shape, State, after, candidate, is_over, opening, shape_of
from saddlepoint.search.volume import balanced_rank, balancing_bound, safe_volume, volume, volume_bound

EFFORT = 300_000  # states
_SMALLER = 16  # games with this many times fewer numbers are solved first
_DEEPEST = 200  # questions; the search recurses
_ENDGAME = {0: 0, 1: 200, 2: 40, 3: 12}  # by lies left, the candidates that are always solved exactly


@dataclass(frozen=True)
class Bounds:
    """Proved bounds on the fewest questions that find the number in the worst case."""

    lower: int
    upper: int

    @property
    def exact(self) -> bool:
        return self.lower == self.upper


class Plan:
    """All the searching is done at the start, so the same state always gets the same question."""

    def __init__(self, size: int, lies: int, effort: int) -> None:
        shape, self.endgames = ((lies, size),), Minimax()
        self.proof = Minimax(effort)
        lower, upper = volume_bound(shape), balancing_bound(size, lies)
        self.is_proved = False
        try:
            if is_in_reach := size <= _reach(lies, effort) and lower < _DEEPEST:
                self._weigh(size, lies, effort)
            while is_in_reach and lower < _DEEPEST and not self.is_proved:
                self.is_proved = self.proof.wins(shape, lower)
                lower += not self.is_proved
        except OutOfEffort:
            pass
        self.bounds = Bounds(lower, lower if self.is_proved else upper)

    def _weigh(self, size: int, lies: int, effort: int) -> None:
        """Solve smaller games first, on a share of the effort, since they show where the splits lie."""
        for level in range(1, lies + 1):
            questions, capacity, until = 2 * level, 1, self.proof.spent + effort // (4 * lies)
            while _SMALLER * capacity < size and self.proof.spent < until:
                capacity = self.proof.capacity(questions := questions + 1, level)

    def __call__(self, state: State) -> int:
        return candidate(state, self._rank(shape_of(state)))

    def _rank(self, shape: Shape) -> int:
        lies, size, questions = max(shape)[0], count_of(shape), volume_bound(shape)
        if size <= _ENDGAME.get(lies, 0):
            while not (rank := self.endgames.winning_rank(shape, questions)):
                questions += 1
            return rank
        known = self.proof.known_win(shape) if lies else None
        # A safe volume may need this many questions beyond the least.
        spare = 4 * lies + 1 if self.is_proved else lies
        for enough in range(questions, known[0] if known else questions + spare + 1):
            if volume(shape, enough) <= safe_volume(enough, lies):
                return balanced_rank(shape, enough)
        return known[1] if known else balanced_rank(shape, questions)


def _reach(lies: int, effort: int) -> int:
    """With more numbers than this, a proof is not worth trying."""
    return effort * (max(effort, 100) if lies == 1 else 100)


@lru_cache(maxsize=4)
def plan_for(n: int, lies: int, effort: int) -> Plan:
    opening(n, lies)
    if not isinstance(effort, int) or effort < 0:
        raise InputError("must be a whole number, 0 or more.", "effort")
    return Plan(int(n) + 1, int(lies), effort)


def optimal(n: int, *, lies: int = 0, effort: int = EFFORT) -> Bounds:
    """The fewest questions for 0..n. The bounds meet unless the proof needs more than `effort` states."""
    return plan_for(n, lies, effort).bounds


def yes_or_no(answer: object) -> bool:
    is_truth = type(answer) is bool or isinstance(answer, np.bool_)
    if not (is_truth or (type(answer) is int and answer in (0, 1))):
        raise StrategyError(
            f"it answered {printable(shortened(repr(answer)))}, which is neither True nor False."
        )
    return bool(answer)


def find(ask: Callable[[int], object], low: int, high: int, lies: int = 1, *, effort: int = EFFORT) -> int:
    """The number from low to high. `ask(s)` says whether it is higher than s, and may err `lies` times."""
    try:
        low, high = operator.index(low), operator.index(high)
    except TypeError:
        raise InputError("low and high must be whole numbers.") from None
    if not callable(ask):
        raise InputError("ask must be a function.")
    if low > high:
        raise InputError(f"there is no number from {low} to {high}.")
    state, plan = opening(high - low, lies), plan_for(high - low, lies, effort)
    while not is_over(state):
        answer = ask(low + (split := plan(state)))
        with about(f"ask({low + split})"):
            state = after(state, split, yes_or_no(answer))
    return low + state.low
