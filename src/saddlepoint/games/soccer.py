"""Grid soccer, from Littman, "Markov games as a framework for multi-agent reinforcement learning", 1994."""

from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from saddlepoint.core.pieces import Pieces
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

    @property
    def how_to_play(self) -> str:
        return (
            "A attacks the goal on the left and B the one on the right, each beside the two middle rows. "
            "Both choose at once to step N (up), S (down), E (right) or W (left), or to stand, and chance "
            "decides who steps first. If you step into the other player, you stay where you are and they "
            "get the ball. Carrying the ball into the goal scores 1, and play starts again. Each turn "
            "makes all later goals worth 0.9 times as much."
        )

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

    def position_for(self, player: int) -> list[str | Pieces]:
        names = {
            square: "AB"[owner] + "*" * (owner == self.ball) for owner, square in enumerate(self.squares)
        }
        row, column = self.squares[player]
        steps = {(row + down, column + right): move for move, (down, right) in STEPS.items()}
        pitch = list(product(ROWS, COLUMNS))
        marks, moves = [names.get(square, "") for square in pitch], [steps.get(square) for square in pitch]
        return [
            Pieces("board", marks, "The pitch, with * for the ball", len(COLUMNS), moves),
            f"You are {'AB'[player]}. To score, take the ball {'WE'[player]} off the "
            f"{'right' if player else 'left'} end of a middle row.",
        ]


Soccer.parameters, Soccer.players = (), ("A", "B")  # type: ignore[attr-defined]
