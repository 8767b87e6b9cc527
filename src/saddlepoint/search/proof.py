"""Checking the claim that a state can, or cannot, be won in so many questions.

It shares no code with the search, and searches for nothing. docs/search.md says why its rules are sound.
"""

from collections.abc import Iterable
from functools import cache
from math import comb
from typing import TypeAlias

from saddlepoint.core.errors import ProofError

Runs: TypeAlias = tuple[tuple[int, int], ...]
"""The candidates in order, as (lies left, count)."""
Corner: TypeAlias = tuple[int, Runs, int, int, int, bool]
"""Questions, a core, its two flanks, a split counted from the core's start, and whether it wins."""


class Checker:
    """A corner is accepted only if it follows from volumes and from the corners accepted before it."""

    def __init__(self) -> None:
        self._accepted: dict[tuple[int, Runs, bool], list[tuple[int, int]]] = {}

    def accept(self, certificate: Iterable[Corner]) -> None:
        for questions, core, left, right, split, wins in certificate:
            runs = ((0, left), *core, (0, right))
            follows = self._split_wins if wins else self._all_splits_lose
            if questions < 1 or min(left, right) < 0 or not follows(runs, left + split, questions - 1):
                raise _refusal(runs, questions, wins)
            self._accepted.setdefault((questions, core, wins), []).append((left, right))

    def confirm(self, runs: Runs, questions: int, wins: bool) -> None:
        """Raise a ProofError unless so many questions are shown to be enough, or shown to be too few."""
        if not (self._wins if wins else self._loses)(_merged(runs), questions):
            raise _refusal(runs, questions, wins)

    def confirm_split(self, runs: Runs, rank: int, questions: int) -> None:
        """The same, for winning with a first question that has `rank` candidates at or below its split."""
        if not self._split_wins(runs, rank, questions - 1):
            raise _refusal(runs, questions, True)

    def _split_wins(self, runs: Runs, rank: int, later: int) -> bool:
        return self._wins(_after(runs, rank, True), later) and self._wins(_after(runs, rank, False), later)

    def _all_splits_lose(self, runs: Runs, rank: int, later: int) -> bool:
        """Splits up to `rank` lose to "higher", and the others to "not higher"."""
        size = _size(runs)
        if size <= 1 or (rank >= 1 and not self._loses(_after(runs, rank, True), later)):
            return False
        return rank + 1 >= size or any(self._loses(_after(runs, at, False), later) for at in (rank + 1, rank))

    def _wins(self, runs: Runs, questions: int) -> bool:
        return questions >= 0 and (
            self._is_covered(runs, questions, True)
            or _size(runs) <= 1
            or _volume(runs, questions) <= _balanceable(questions, max(runs)[0], 1)
        )

    def _loses(self, runs: Runs, questions: int) -> bool:
        return (
            questions < 0
            or self._is_covered(runs, questions, False)
            or _volume(runs, questions) > 2**questions
        )

    def _is_covered(self, runs: Runs, questions: int, wins: bool) -> bool:
        """Whether an accepted corner has this core or its mirror image, with flanks that settle these."""
        left = right = 0
        if runs and runs[0][0] == 0:
            left, runs = runs[0][1], runs[1:]
        if runs and runs[-1][0] == 0:
            right, runs = runs[-1][1], runs[:-1]
        for core, first, last in ((runs, left, right), (runs[::-1], right, left)):
            for a, b in reversed(self._accepted.get((questions, core, wins), ())):
                if (first <= a and last <= b) if wins else (first >= a and last >= b):
                    return True
        return False


def confirm_balancing(runs: Runs, questions: int, balanced: int) -> None:
    """Raise a ProofError unless `balanced` questions that halve the volume leave few enough numbers.

    The other questions must find one of those by a binary search that repeats each question.
    """
    lies = max(runs)[0]
    halvings = max(questions - balanced - lies, 0) // (lies + 1)
    if not 0 <= balanced <= questions or _volume(runs, balanced) > _balanceable(balanced, lies, 2**halvings):
        raise _refusal(runs, questions, True)


def _after(runs: Runs, rank: int, higher: bool) -> Runs:
    """The candidates that the answer speaks against each spend a lie."""
    parts = []
    for lies, count in runs:
        below = 0 if rank < 0 else count if rank > count else rank
        parts += [(lies - higher, below), (lies - (not higher), count - below)]
        rank -= count
    return _merged(parts)


def _merged(parts: Iterable[tuple[int, int]]) -> Runs:
    runs: list[tuple[int, int]] = []
    for lies, count in parts:
        if count and lies >= 0:
            runs.append((lies, count + runs.pop()[1] if runs and runs[-1][0] == lies else count))
    return tuple(runs)


def _size(runs: Runs) -> int:
    return sum([count for _, count in runs])


def _volume(runs: Runs, questions: int) -> int:
    return sum([count * _ways_to_lie(questions, lies) for lies, count in runs])


@cache
def _ways_to_lie(questions: int, lies: int) -> int:
    return sum(comb(questions, told) for told in range(lies + 1))


@cache
def _balanceable(questions: int, lies: int, survivors: int) -> int:
    """From any volume up to this, so many even splits leave at most `survivors` candidates."""
    volume = survivors
    for later in range(questions):
        volume = 2 * volume + 1 - max(comb(later, left) for left in range(lies + 1))
    return volume


def _refusal(runs: Runs, questions: int, wins: bool) -> ProofError:
    return ProofError(
        f"the claim that {questions} questions are {'enough' if wins else 'too few'} failed its proof, for "
        f"the candidates {runs} as (lies left, count). Please report this bug."
    )
