"""Grid soccer, from Littman, "Markov games as a framework for multi-agent reinforcement learning", 1994."""

from fractions import Fraction
from typing import Any, NamedTuple

from saddlepoint.extensive.rules import Chance, Simultaneous, Transition

ROWS, COLUMNS = range(1, 5), range(1, 6)
STEPS = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1), "stand": (0, 0)}
GOALS = {(2, 0), (3, 0)}, {(2, 6), (3, 6)}  # A scores on the left, and B on the right
MOVES, DISCOUNT = tuple(STEPS), Fraction(9, 10)


class Soccer(NamedTuple):
    """Littman's soccer on a 4 x 5 grid. Both move at once, a goal is worth 1, and the discount is 0.9."""

    squares: tuple[tuple[int, int], ...] = ((2, 4), (3, 2))
    """Each player's row and column, from the top left."""
    ball: int | None = None
    chosen: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"A at {self.squares[0]}, B at {self.squares[1]}, {'B' if self.ball else 'A'} has the ball"

    def turn(self) -> Chance | Simultaneous:
        if self.ball is None:
            return Chance({"A's ball": 1, "B's ball": 1})
        return Chance({"A first": 1, "B first": 1}) if self.chosen else Simultaneous(MOVES, MOVES)

    def after(self, move: Any) -> "Soccer | Transition":
        if self.ball is None:
            return Soccer(ball=int(move == "B's ball"))
        if not self.chosen:
            return Soccer(self.squares, self.ball, move)
        squares, ball = list(self.squares), self.ball
        for player in (0, 1) if move == "A first" else (1, 0):
            (row, column), (down, right) = squares[player], STEPS[self.chosen[player]]
            target = row + down, column + right
            if target == squares[1 - player]:
                ball = 1 - player
            elif ball == player and target in GOALS[player]:
                return Transition(Soccer(), -1 if player else 1, DISCOUNT)
            elif target[0] in ROWS and target[1] in COLUMNS:
                squares[player] = target
        return Transition(Soccer(tuple(squares), ball), 0, DISCOUNT)


Soccer.parameters, Soccer.players = (), ("A", "B")  # type: ignore[attr-defined]
