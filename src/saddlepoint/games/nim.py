"""Nim."""

import math
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from saddlepoint.core import limits
from saddlepoint.games.narration import Steps, who
from saddlepoint.rules.pieces import Pieces
from saddlepoint.rules.states import Chance, Choice, End


class Take(NamedTuple):
    amount: int
    heap: int
    """Counted from 1."""

    def __str__(self) -> str:
        return f"{self.amount} from {self.heap}"


@dataclass(frozen=True, slots=True)
class Nim:
    """Each takes any number from one heap. The last to take wins."""

    parameters: ClassVar = ("heaps",)
    _payoff_range: ClassVar = (-1, 1)
    how_to_play: ClassVar = (
        "The players take turns to remove one or more counters from a single heap. Whoever takes the last "
        "counter of all wins. The move 2 from 3 takes two counters from heap 3."
    )

    heaps: tuple[int, ...] = (3, 4, 5)
    player: int = 0

    def __str__(self) -> str:
        return "heaps " + "-".join(map(str, self.heaps))

    def turn(self) -> Chance | Choice | End:
        if not any(self.heaps):
            return End(1 if self.player else -1)
        if (size := sum(self.heaps)) > 20:
            limits.NODES.check(size * math.prod(heap + 1 for heap in self.heaps), "the game")
        moves = [Take(n, i) for i, heap in enumerate(self.heaps, 1) for n in range(1, heap + 1)]
        return Choice(self.player, moves, view=self)

    def after(self, move: Take) -> "Nim":
        heaps = list(self.heaps)
        heaps[move.heap - 1] -= move.amount
        return Nim(tuple(heaps), 1 - self.player)

    @staticmethod
    def _story(steps: Steps, player: int) -> list[str]:
        return [
            f"{who(state.player, player)} took {move.amount} from heap {move.heap}." for state, move in steps
        ]

    def position_for(self, player: int) -> list[str | Pieces]:
        """Choosing a counter takes it and all those after it."""
        return [
            Pieces("heap", [""] * size, f"Heap {heap}", moves=[Take(n, heap) for n in range(size, 0, -1)])
            for heap, size in enumerate(self.heaps, 1)
        ]
