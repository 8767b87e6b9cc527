"""Deciding exactly whether a state can be won in so many questions.

Moving the split to the right makes "not higher" harder and "higher" easier. So a bisection over the
splits finds one that wins, or shows that none does. Two things keep that search small.

A state is a core between two flanks of candidates with no lie left. Each answer drops one flank, so a
proof for one state holds for a whole rectangle of flanks, and is remembered by that rectangle's corner.

Volumes misjudge the right split, since these questions cannot pack lies as tightly as volumes assume.
The search therefore measures what a candidate really weighs on small games, and starts from that.
"""

import math
from collections import defaultdict
from math import comb
from typing import TypeAlias

from saddlepoint.runtime.progress import report
from saddlepoint.search.proof import Corner
from saddlepoint.search.state import Shape, count_of
from saddlepoint.search.volume import even_rank, safe_volume, volume

_Corner: TypeAlias = tuple[int, int, int, bool]
"""Two flanks, a split counted from the core's start, and whether it wins with these and all smaller flanks.

Otherwise these and all larger flanks lose: to "higher" up to that split, and to "not higher" beyond it.
"""

_UNIT = 1 << 48  # the weight of a candidate with no lie left
DEEPEST = 200  # questions; the search recurses


class OutOfEffort(Exception):
    """The search has looked at as many states as it may, or would go too deep."""


def after_not_higher(shape: Shape, rank: int) -> Shape:
    """The first `rank` candidates stay as they are. The others spend a lie, or drop out."""
    runs: list[tuple[int, int]] = []
    last = -1
    for lies, size in shape:
        if rank > 0:
            kept = size if size < rank else rank
            runs.append((lies, kept))
            last, rank, size = lies, rank - kept, size - kept
        if size and lies:
            if last == lies - 1:
                size += runs.pop()[1]
            runs.append((last := lies - 1, size))
    return tuple(runs)


def peeled(shape: Shape) -> tuple[int, Shape, int]:
    """The shape's core, between the counts of candidates at its two ends that have no lie left."""
    left = right = 0
    if shape and not shape[0][0]:
        left, shape = shape[0][1], shape[1:]
    if shape and not shape[-1][0]:
        right, shape = shape[-1][1], shape[:-1]
    return left, shape, right


class Minimax:
    def __init__(self, effort: float = math.inf) -> None:
        self.effort, self.spent = effort, 0
        self._corners: dict[int, dict[Shape, tuple[_Corner, ...]]] = defaultdict(dict)
        """By the count of questions, and by the lesser of a core and its mirror image."""
        self._unreported: list[Corner] = []
        self._surplus: dict[int, int] = {}
        """With q questions to come, k lies left weigh the sum over i of `surplus[i] * comb(q, k - i)`."""
        self._steps: dict[tuple[int, int], list[int]] = {}

    def wins(self, shape: Shape, questions: int) -> bool:
        left, core, right = peeled(shape)
        return self._room(questions, core, left, right) >= left

    def certificate(self) -> list[Corner]:
        """The corners found since the last call, each after those that it rests on."""
        corners, self._unreported = self._unreported, []
        return corners

    def winning_rank(self, shape: Shape, questions: int) -> int:
        """A split that wins, or 0. Which one does not depend on what is remembered."""
        left, core, right = peeled(shape)
        _, _, split, wins = self._decide(questions, core, left, right)
        return left + split if wins else 0

    def known_win(self, shape: Shape) -> tuple[int, int] | None:
        """The fewest questions that a remembered corner shows to be enough, and the rank to split at."""
        left, core, right = peeled(shape)
        if (core, left) > (core[::-1], right):
            known = self.known_win(shape[::-1])
            return known and (known[0], count_of(shape) - known[1])
        for questions in sorted(self._corners):
            for most_left, most_right, split, wins in self._corners[questions].get(core, ()):
                if wins and left <= most_left and right <= most_right:
                    return questions, max(1, min(left + split, count_of(shape) - 1))
        return None

    def capacity(self, questions: int, lies: int) -> int:
        """The most numbers that can be searched. Later searches start from the weight that this shows."""
        lighter = sum(self._surplus_of(i) * comb(questions, lies - i) for i in range(lies))
        size = max((_UNIT << questions) // (lighter + self._surplus_of(lies)), 1)
        won, lost, stride = 0, (1 << questions) + 1, 1
        while lost - won > 1:
            if self.wins(((lies, size),), questions):
                won, size = size, min(size + stride, (size + lost) // 2)
            else:
                lost, size = size, max(size - stride, (won + size) // 2)
            stride *= 2
        if won > 4:  # fewer say more about rounding than about weight
            weight = (2 * _UNIT << questions) // (2 * won + 1)
            self._surplus[lies] = max(weight - lighter, self._surplus_of(lies - 1))
            self._steps.clear()
        return won

    def _surplus_of(self, lies: int) -> int:
        return max([_UNIT, *(surplus for known, surplus in self._surplus.items() if known <= lies)])

    def _likely_rank(self, shape: Shape, questions: int) -> int:
        lies = max(shape)[0]
        if (steps := self._steps.get((questions, lies))) is None:
            rises = [_UNIT] + [self._surplus_of(i + 1) - self._surplus_of(i) for i in range(lies)]
            steps = self._steps[questions, lies] = [
                sum(rises[i] * comb(questions - 1, left - i) for i in range(left + 1))
                for left in range(lies + 1)
            ]
        return even_rank(shape, [steps[left] for left, _ in shape])

    def _room(self, questions: int, core: Shape, near: int, far: int) -> int:
        """A bound on the largest left flank that wins beside `far`, good enough to settle `near`.

        If it is `near` or more, a flank of that size wins. Otherwise every larger one loses.
        """
        used = far + volume(core, questions)
        if (free := (1 << questions) - used) < near or not core:
            return max(free, -1)
        if (safe := safe_volume(questions, max(core)[0]) - used) >= near:
            return safe
        if near == far == 0 and count_of(core) == 1:
            return 0
        is_turned = (core, near) > (mirror := core[::-1], far)
        table, key = self._corners[questions], mirror if is_turned else core
        won, lost = -1, near + 1
        for own, other, _, wins in (corners := table.get(key, ())):
            if is_turned:
                own, other = other, own
            if not wins:
                if other <= far and own < lost:
                    lost = own
            elif other >= far and own > won:
                won = own
        if won >= near:
            return won
        if lost <= near:
            return lost - 1
        found = self._decide(questions, key, *((far, near) if is_turned else (near, far)))
        table[key] = (*corners, found)
        self._unreported.append((questions, key, *found))
        return (found[1] if is_turned else found[0]) - (not found[3])

    def _decide(self, questions: int, core: Shape, left: int, right: int) -> _Corner:
        self._spend(questions)
        size, mirror = count_of(core), core[::-1]
        least, most = 1 - left, size + right - 1
        split = self._likely_rank(((0, left), *core, (0, right)), questions) - left
        stride, losing_left, losing_right = 1, 0, 0
        while least <= most:
            left_room = self._room_after(questions - 1, core, size, left, split)
            if left_room >= left or stride == 1:
                right_room = self._room_after(questions - 1, mirror, size, right, size - split)
                if left_room >= left and right_room >= right:
                    return left_room, right_room, split, True
                if left_room < left and right_room < right:
                    return left_room + 1, right_room + 1, split, False
            if left_room < left:
                most, losing_left = split - 1, left_room + 1
                split = max(split - stride, (least + most) // 2)
            else:
                least, losing_right = split + 1, right_room + 1
                split = min(split + stride, (least + most + 1) // 2)
            stride *= 2
        return losing_left, losing_right, most, False

    def _room_after(self, questions: int, core: Shape, size: int, left: int, split: int) -> int:
        """`_room` for the left flank, once the answer to this split is "not higher"."""
        if split >= size:
            return self._room(questions, core, left, split - size)
        joined, inner, right = peeled(after_not_higher(core, split))
        if split > 0:
            return self._room(questions, inner, left, right)
        return max(self._room(questions, inner, left + split + joined, right) - joined, -1) - split

    def _spend(self, questions: int) -> None:
        if self.spent >= self.effort or questions >= DEEPEST:
            raise OutOfEffort
        self.spent += 1
        if self.spent % 20_000 == 0:
            report(f"searching, {self.spent:,} states")
