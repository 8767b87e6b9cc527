"""The exact search for one lie, where a state is three counts.

`b` candidates still have their lie, between `a` on one side and `c` on the other that have spent it.
Fewer candidates are never harder. So for each `b`, the states decided so far make two staircases in
(a, c), and each decided state settles a whole quadrant of others.
"""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict

from saddlepoint.search.minimax import Effort
from saddlepoint.search.state import Shape
from saddlepoint.search.volume import safe_volume

_Staircase = tuple[list[int], list[int], list[int]]
"""Corners with a rising and c falling, and for a won corner its split, counted from the start of `b`."""


def _counts(shape: Shape) -> tuple[int, int, int]:
    sizes = [0] * bool(shape[0][0]) + [size for _, size in shape] + [0, 0]
    return sizes[0], sizes[1], sizes[2]


class OneLie(Effort):
    def __init__(self, effort: float = math.inf) -> None:
        super().__init__(effort)
        self._won: dict[tuple[int, int], _Staircase] = defaultdict(_staircase)
        self._lost: dict[tuple[int, int], _Staircase] = defaultdict(_staircase)
        self._most = 0

    def wins(self, shape: Shape, questions: int) -> bool:
        self._most = max(self._most, questions)
        return self._wins(questions, *_counts(shape))

    def _wins(self, q: int, a: int, b: int, c: int) -> bool:
        volume = a + c + b * (q + 1)
        if a + b + c == 1 or not b:
            return a + b + c <= 1 << q
        if volume > 1 << q:
            return False
        if volume <= safe_volume(q, 1):
            return True
        if a > c:
            a, c = c, a
        won_a, won_c, won_rank = self._won[q, b]
        if (i := bisect_left(won_a, a)) < len(won_a) and won_c[i] >= c:
            return True
        lost_a, lost_c, _ = self._lost[q, b]
        if (i := bisect_right(lost_a, a)) and lost_c[i - 1] <= c:
            return False
        if rank := self._winning_rank(q, a, b, c):
            first = end = bisect_right(won_a, a)
            while first and won_c[first - 1] <= c:
                first -= 1
            won_a[first:end], won_c[first:end], won_rank[first:end] = [a], [c], [rank - a]
            return True
        first = end = bisect_left(lost_a, a)
        while end < len(lost_a) and lost_c[end] >= c:
            end += 1
        lost_a[first:end], lost_c[first:end] = [a], [c]
        return False

    def _winning_rank(self, q: int, a: int, b: int, c: int) -> int:
        """A split that wins, or 0, given that a <= c."""
        self.spend()
        later, wins = q - 1, self._wins
        # A split among the c leaves all of b with the lie on one side, and without it on the other. Only
        # the first is hard, so as many as possible should go to the second.
        if (beyond := min(c, (1 << later) - b)) > 0 and a + c - beyond + b * q <= 1 << later:
            if wins(later, a, b, c - beyond):
                return a + b + c - beyond
            if beyond < c:
                return 0
        least, most, stride = 1, b - 1, 1
        j = min(max((c - a + b * later + later) // (2 * later), least), most)
        while least <= j <= most:
            if not wins(later, a, j, b - j):
                if stride == 1 and not wins(later, j, b - j, c):
                    return 0
                most = j - 1
                j = max(j - stride, (least + most) // 2)
            elif not wins(later, j, b - j, c):
                least = j + 1
                j = min(j + stride, (least + most + 1) // 2)
            else:
                return a + j
            stride *= 2
        return 0

    def known_win(self, shape: Shape) -> tuple[int, int] | None:
        """The fewest questions that a won corner shows to be enough, and the rank to split at."""
        a, b, c = _counts(shape)
        low, high = sorted((a, c))
        for questions in range(self._most + 1):
            won_a, won_c, won_rank = self._won.get((questions, b), ((), (), ()))
            if (i := bisect_left(won_a, low)) < len(won_a) and won_c[i] >= high:
                rank = min(low + won_rank[i], a + b + c - 1)
                return questions, rank if a <= c else a + b + c - rank
        return None


def _staircase() -> _Staircase:
    return [], [], []
