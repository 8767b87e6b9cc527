"""Deciding exactly whether a state can be won in so many questions.

Moving the split to the right makes "not higher" harder and "higher" easier. So a bisection over the
splits, started at the balanced one, finds a split that wins or shows that none does.
"""

import math

from saddlepoint.model.progress import report
from saddlepoint.search.state import Shape
from saddlepoint.search.volume import balanced_rank, safe_volume, volume


class OutOfEffort(Exception):
    """The search has looked at as many states as it may."""


def answers(shape: Shape, rank: int) -> tuple[Shape, Shape]:
    """The shapes after "not higher" and after "higher", with `rank` candidates at or below the split."""
    below: list[tuple[int, int]] = []
    above: list[tuple[int, int]] = []
    for lies, size in shape:
        if rank > 0:
            below.append((lies, min(size, rank)))
        if rank < size:
            above.append((lies, size - max(rank, 0)))
        rank -= size
    return _joined(below, _having_lied(above)), _joined(_having_lied(below), above)


def _having_lied(runs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return [(lies - 1, size) for lies, size in runs if lies]


def _joined(left: list[tuple[int, int]], right: list[tuple[int, int]]) -> Shape:
    runs: list[tuple[int, int]] = []
    for run in left + right:
        if runs and runs[-1][0] == run[0]:
            run = run[0], runs.pop()[1] + run[1]
        runs.append(run)
    return tuple(runs)


class Effort:
    """Counts the states that a search looks at."""

    def __init__(self, effort: float) -> None:
        self.effort, self.spent = effort, 0

    def spend(self) -> None:
        self.spent += 1
        if self.spent > self.effort:
            raise OutOfEffort
        if self.spent % 20_000 == 0:
            report(f"searching, {self.spent:,} states")


class Minimax(Effort):
    """Remembers what it has decided. A shape and its mirror image are one entry."""

    def __init__(self, effort: float = math.inf) -> None:
        super().__init__(effort)
        self.won: dict[Shape, tuple[int, int]] = {}
        """The fewest questions known to be enough, and the rank to split at."""
        self.lost: dict[Shape, int] = {}

    def wins(self, shape: Shape, questions: int) -> bool:
        if len(shape) == 1 and shape[0][1] == 1:
            return True
        if (weight := volume(shape, questions)) > 1 << questions:
            return False
        if weight <= safe_volume(questions, max(shape)[0]):
            return True
        shape = min(shape, shape[::-1])
        if (known := self.won.get(shape)) and known[0] <= questions:
            return True
        if self.lost.get(shape, -1) >= questions:
            return False
        if rank := self.winning_rank(shape, questions):
            self.won[shape] = questions, rank
        else:
            self.lost[shape] = questions
        return bool(rank)

    def winning_rank(self, shape: Shape, questions: int) -> int:
        """A split that wins, or 0. Which one does not depend on what is remembered."""
        self.spend()
        least, most = 1, sum([size for _, size in shape]) - 1
        rank, stride = balanced_rank(shape, questions), 1
        while least <= most:
            not_higher, higher = answers(shape, rank)
            if not self.wins(not_higher, questions - 1):
                if least == 1 and not self.wins(higher, questions - 1):
                    return 0
                most = rank - 1
                rank = max(rank - stride, (least + most) // 2)
            elif not self.wins(higher, questions - 1):
                least = rank + 1
                rank = min(rank + stride, (least + most + 1) // 2)
            else:
                return rank
            stride *= 2
        return 0

    def known_win(self, shape: Shape) -> tuple[int, int] | None:
        """The remembered questions and rank, turned the shape's own way."""
        if shape <= shape[::-1]:
            return self.won.get(shape)
        known = self.won.get(shape[::-1])
        return known and (known[0], sum(size for _, size in shape) - known[1])
