"""Berlekamp's volume, and the bounds on a search that follow from it.

With q questions to come, a candidate weighs the number of ways to place its remaining lies. The two
answers to any question share the volume between them, and a finished search has a volume of 1.

The volume is from Berlekamp's thesis, "Block Coding with Noiseless Feedback" (1964). Rivest, Meyer,
Kleitman, Winklmann and Spencer apply it to questions of the form "higher than s?" in "Coping with Errors
in Binary Search Procedures" (1980).
"""

from functools import cache
from itertools import count
from math import comb

from saddlepoint.search.state import Shape, count_of


@cache
def weight(questions: int, lies: int) -> int:
    return sum(comb(questions, told) for told in range(min(lies, questions) + 1))


def volume(shape: Shape, questions: int) -> int:
    return sum([size * weight(questions, lies) for lies, size in shape])


def volume_bound(shape: Shape) -> int:
    """Fewer questions than this cannot be enough."""
    questions = (count_of(shape) - 1).bit_length()
    while (needed := (volume(shape, questions) - 1).bit_length()) > questions:
        questions = needed
    return questions


def balanced_rank(shape: Shape, questions: int) -> int:
    """How many candidates to put at or below the split, for the two answers' volumes to be nearest."""
    return even_rank(shape, [comb(questions - 1, lies) for lies, _ in shape])


def even_rank(shape: Shape, steps: list[int]) -> int:
    """The rank that best halves the sum of the candidates' steps, given one for each run."""
    excess, rank = sum([size * step for (_, size), step in zip(shape, steps, strict=True)]), 0
    for (_, size), step in zip(shape, steps, strict=True):
        if excess < 2 * step * size:
            rank += (excess + step - 1) // (2 * step)
            break
        excess, rank = excess - 2 * step * size, rank + size
    return max(1, min(rank, count_of(shape) - 1))


def _heaviest_step(questions: int, lies: int) -> int:
    """The most that one candidate can tip the balance, with this many questions after the present one."""
    return comb(questions, min(lies, questions // 2))


@cache
def safe_volume(questions: int, lies: int) -> int:
    """Balancing wins from any volume up to this, since each split misses the middle by under one step."""
    safe = 1
    for later in range(questions):
        safe = max(2 * safe + 1 - _heaviest_step(later, lies), 0)
    return safe


def repeating_bound(size: int, lies: int) -> int:
    """Asking each question of a binary search until one answer has come `lies + 1` times."""
    return (lies + 1) * (size - 1).bit_length() + lies if size > 1 else 0


def balancing_bound(size: int, lies: int) -> tuple[int, int]:
    """Enough questions for sure, and how many of them balance before the rest repeat a binary search."""
    best = repeating_bound(size, lies), 0
    for questions in count(volume_bound(((lies, size),))):
        if questions >= best[0]:
            break
        left = size * weight(questions, lies)
        for later in reversed(range(questions)):
            left = (left + _heaviest_step(later, lies)) // 2
        best = min(best, (questions + repeating_bound(left, lies), questions))
    return best
