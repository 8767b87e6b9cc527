"""The optimal searcher, and the bounds that it proves."""

import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from saddlepoint.core.errors import InputError, StrategyError, error_context
from saddlepoint.core.text import printable, shortened
from saddlepoint.search.minimax import DEEPEST, Minimax, OutOfEffort
from saddlepoint.search.proof import Checker, confirm_balancing
from saddlepoint.search.state import Shape, State, after, candidate, count_of, is_over, opening, shape_of
from saddlepoint.search.volume import balanced_rank, balancing_bound, safe_volume, volume, volume_bound

EFFORT = 300_000  # states
_SMALLER = 16  # games with this many times fewer numbers are solved first
_ENDGAME = {0: 0, 1: 200, 2: 40, 3: 12}  # by lies left, the candidates that are always solved exactly


@dataclass(frozen=True)
class Bounds:
    """Proved bounds on the fewest questions that always find the number, as `optimal` returns them.

    Attributes:
        lower: Every searcher needs at least this many questions in the worst case.
        upper: This many questions are always enough.
        exact: Whether the two bounds meet.

    Examples:
        >>> import saddlepoint as sp
        >>> bounds = sp.search.optimal(100)
        >>> bounds.lower, bounds.upper, bounds.exact
        (7, 7, True)
    """

    lower: int
    upper: int

    @property
    def exact(self) -> bool:
        return self.lower == self.upper


class Solver:
    """The search's verdicts, each given only once the checker has confirmed it."""

    def __init__(self, minimax: Minimax) -> None:
        self.minimax, self.checker = minimax, Checker()

    def wins(self, shape: Shape, questions: int) -> bool | None:
        """Whether so many questions are enough, or None if the effort runs out."""
        try:
            wins = self.minimax.wins(shape, questions)
        except OutOfEffort:
            wins = None
        self.checker.accept(self.minimax.certificate())
        if wins is not None:
            self.checker.confirm(shape, questions, wins)
        return wins

    def fewest(self, shape: Shape) -> tuple[int, bool]:
        """A lower bound on the questions needed, and whether so many are known to be enough."""
        questions = volume_bound(shape)
        while (wins := self.wins(shape, questions)) is False:
            questions += 1
        self.checker.confirm(shape, questions - 1, wins=False)
        return questions, bool(wins)


class SearchPolicy:
    """All the searching is done at the start, so the same state always gets the same question.

    If `is_proved`, it keeps to the opening's worst case. From a later state, fewer questions may be enough.
    """

    def __init__(self, size: int, lies: int, effort: int) -> None:
        shape, self.endgames = ((lies, size),), Minimax()
        self.solver = Solver(Minimax(effort := effort_for(shape, checked_effort(effort))))
        with suppress(OutOfEffort):
            self._weigh(size, lies, effort)
        lower, self.is_proved = self.solver.fewest(shape)
        upper = lower
        if not self.is_proved:
            upper, balanced = balancing_bound(size, lies)
            confirm_balancing(shape, upper, balanced)
        self.bounds = Bounds(lower, upper)

    def _weigh(self, size: int, lies: int, effort: int) -> None:
        """Solve smaller games first, on a share of the effort, since they show where the splits lie."""
        minimax = self.solver.minimax
        for level in range(1, lies + 1):
            questions, capacity, until = 2 * level, 1, minimax.spent + effort // (4 * lies)
            while _SMALLER * capacity < size and minimax.spent < until:
                capacity = minimax.capacity(questions := questions + 1, level)

    def __call__(self, state: State) -> int:
        return candidate(state, self.rank(shape_of(state), self.bounds.upper if self.is_proved else 0))

    def rank(self, shape: Shape, promised: int) -> int:
        """Where to split. A win that the solver has shown in `promised` questions or fewer is kept."""
        lies, size, questions = max(shape)[0], count_of(shape), volume_bound(shape)
        if size <= _ENDGAME.get(lies, 0):
            while not (rank := self.endgames.winning_rank(shape, questions)):
                questions += 1
            return rank
        known = self.solver.minimax.known_win(shape) if lies else None
        for enough in range(questions, known[0] if known else max(promised, questions + lies) + 1):
            if volume(shape, enough) <= safe_volume(enough, lies):
                return balanced_rank(shape, enough)
        return known[1] if known else balanced_rank(shape, questions)


def effort_for(shape: Shape, effort: int) -> int:
    """No effort is spent on a state so large that a proof is not worth trying."""
    reach = effort * (max(effort, 100) if max(shape)[0] == 1 else 100)
    return effort if count_of(shape) <= reach and volume_bound(shape) < DEEPEST else 0


def checked_effort(effort: int) -> int:
    if not isinstance(effort, int) or effort < 0:
        raise InputError("must be a whole number, 0 or more.", "effort")
    return effort


@lru_cache(maxsize=4)
def policy_for(n: int, lies: int, effort: int) -> SearchPolicy:
    opening(n, lies)
    return SearchPolicy(int(n) + 1, int(lies), effort)


def optimal(n: int, *, lies: int = 0, effort: int = EFFORT) -> Bounds:
    """Prove how many questions the best searcher needs in the worst case.

    Args:
        n: The highest number. The hidden number is one of 0..n.
        lies: How many times the hider may lie.
        effort: How many states the proof of the optimal search may examine.

    Returns:
        The `Bounds`, confirmed by a separate checker. They meet unless the proof needs more effort, or
        the game is too long to search.

    Examples:
        >>> import saddlepoint as sp
        >>> sp.search.optimal(100, lies=1).upper
        11
    """
    return policy_for(n, lies, effort).bounds


def yes_or_no(answer: object) -> bool:
    is_truth = type(answer) is bool or isinstance(answer, np.bool_)
    if not (is_truth or (type(answer) is int and answer in (0, 1))):
        raise StrategyError(
            f"it answered {printable(shortened(repr(answer)))}, which is neither True nor False."
        )
    return bool(answer)


def find(ask: Callable[[int], object], low: int, high: int, lies: int = 1, *, effort: int = EFFORT) -> int:
    """Find a number with the optimal searcher, although some answers may be wrong.

    Args:
        ask: A function that takes s and says whether the number is higher than s.
        low: The lowest that the number can be.
        high: The highest that the number can be.
        lies: How many of the answers may be wrong.
        effort: How many states the proof of the optimal search may examine.

    Returns:
        The number, provided that no more than `lies` answers were wrong.

    Examples:
        >>> import saddlepoint as sp
        >>> def ask(s):
        ...     return 1969 > s
        >>> sp.search.find(ask, 1900, 2000)
        1969
    """
    try:
        low, high = operator.index(low), operator.index(high)
    except TypeError:
        raise InputError("low and high must be whole numbers.") from None
    if not callable(ask):
        raise InputError("ask must be a function.")
    if low > high:
        raise InputError(f"there is no number from {low} to {high}.")
    state, policy = opening(high - low, lies), policy_for(high - low, lies, effort)
    while not is_over(state):
        answer = ask(low + (split := policy(state)))
        with error_context(f"ask({low + split})"):
            state = after(state, split, yes_or_no(answer))
    return low + state.low
