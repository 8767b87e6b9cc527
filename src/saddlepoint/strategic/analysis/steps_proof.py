"""A ceiling on what any mix in whole steps can guarantee, from a branch-and-bound certificate.

A mix in N steps is a count for each move, and the counts add up to N. A box bounds each count from
both sides. A mix guarantees no more than it earns against any one mix of replies, and the most that it
can earn within a box is found by filling the best moves first.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from saddlepoint.core.errors import ProofError
from saddlepoint.exact.limbs import Integers, times


class Box(NamedTuple):
    low: tuple[int, ...]
    high: tuple[int, ...]

    def split(self, move: int, count: int) -> tuple["Box", "Box"]:
        """The mixes that use the move at most `count` times, and those that use it more often."""
        high = (*self.high[:move], min(count, self.high[move]), *self.high[move + 1 :])
        low = (*self.low[:move], max(count + 1, self.low[move]), *self.low[move + 1 :])
        return Box(self.low, high), Box(low, self.high)


@dataclass(slots=True)
class Branch:
    """A leaf bounds its box by a mix of `replies`. Any other branch splits its box between two `parts`."""

    replies: Sequence[int]
    move: int = 0
    count: int = 0
    parts: tuple["Branch", "Branch"] | None = None


def box_ceiling(payoffs: Integers, steps: int, box: Box, replies: Sequence[int]) -> int | None:
    """No counts in the box guarantee a higher total. None if no counts in it add up to `steps`."""
    if not sum(box.low) <= steps <= sum(box.high):
        return None
    if min(replies) < 0 or not any(replies):
        raise ProofError("a bound on the mixes in whole steps rests on no mix. Please report this bug.")
    expected, spare = times(payoffs, replies), steps - sum(box.low)
    total = sum(count * amount for count, amount in zip(box.low, expected, strict=True))
    for move in sorted(range(len(expected)), key=expected.__getitem__, reverse=True):
        taken = min(spare, box.high[move] - box.low[move])
        total, spare = total + taken * expected[move], spare - taken
    return total // sum(replies)  # totals are whole numbers, so the bound can be rounded down


def ceiling(payoffs: Integers, steps: int, dominated: Mapping[int, int], root: Branch) -> int:
    """No counts guarantee a higher total. Each `dominated` move is left out in favour of another."""
    for move, other in dominated.items():
        if other in dominated or (payoffs[move] > payoffs[other]).any():
            raise ProofError("a move was left out although it is not dominated. Please report this bug.")
    moves = range(len(payoffs))
    waiting = [(root, Box((0,) * len(moves), tuple(steps * (move not in dominated) for move in moves)))]
    bounds = []
    while waiting:
        branch, box = waiting.pop()
        if branch.parts:
            waiting += zip(branch.parts, box.split(branch.move, branch.count), strict=True)
        elif (bound := box_ceiling(payoffs, steps, box, branch.replies)) is not None:
            bounds.append(bound)
    return max(bounds)
