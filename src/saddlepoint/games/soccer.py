"""Grid soccer, from Littman, "Markov games as a framework for multi-agent reinforcement learning", 1994."""

from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from saddlepoint.games.narration import Steps, who
from saddlepoint.rules.pieces import Pieces
from saddlepoint.rules.states import Chance, Simultaneous, Transition

ROWS, COLUMNS = range(1, 5), range(1, 6)
STEPS = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1), "stand": (0, 0)}
GOALS = {(2, 0), (3, 0)}, {(2, 6), (3, 6)}  # A scores on the left, and B on the right
MOVES, DISCOUNT = tuple(STEPS), Fraction(9, 10)
_DEEDS = {"stand": "stood still"} | {
    move: f"tried a step {way} ({move})"
    for move, way in zip("NSEW", ("up", "down", "right", "left"), strict=True)
}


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

    @staticmethod
    def _story(steps: Steps, player: int) -> list[str]:
        lines = []
        for state, move in steps:
            if state.ball is None:
                lines.append(f"{who(state.after(move).ball, player)} got the ball for the kick-off.")
            elif state.chosen:
                order = (0, 1) if move == "A first" else (1, 0)
                first, second = (f"{who(k, player)} {_DEEDS[state.chosen[k]]}" for k in order)
                lines.append(f"{first}, and then {second[0].lower()}{second[1:]}.")
                result = state.after(move)
                if result.reward:
                    lines.append(f"{who(result.reward < 0, player)} scored a goal.")
                elif result.state.ball != state.ball:
                    lines.append(f"{who(result.state.ball, player)} won the ball in a collision.")
        return lines

    def position_for(self, player: int) -> list[str | Pieces]:
        names = {
            square: "AB"[owner] + "*" * (owner == self.ball) for owner, square in enumerate(self.squares)
        }
        row, column = self.squares[player]
        steps = {(row + down, column + right): move for move, (down, right) in STEPS.items()}
        names |= dict.fromkeys(GOALS[0] | GOALS[1], "goal")
        width = len(COLUMNS) + 2
        pitch = list(product(ROWS, range(width)))
        marks = [names.get(square, "" if square[1] in COLUMNS else "#") for square in pitch]
        moves = [
            None if mark == "#" else steps.get(square) for square, mark in zip(pitch, marks, strict=True)
        ]
        return [
            Pieces("board", marks, "The pitch, with * for the ball and # for a wall", width, moves),
            f"You are {'AB'[player]}. To score, take the ball into the goal on the "
            f"{'right' if player else 'left'}.",
        ]


Soccer.parameters, Soccer.players = (), ("A", "B")  # type: ignore[attr-defined]
