"""Tic-tac-toe."""

from dataclasses import dataclass
from typing import ClassVar

from saddlepoint.games.narration import Steps, who
from saddlepoint.rules.pieces import Pieces
from saddlepoint.rules.states import Chance, Choice, End

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


@dataclass(frozen=True, slots=True)
class TicTacToe:
    """Three in a row wins. The squares are numbered 1 to 9, row by row."""

    parameters: ClassVar = ()
    players: ClassVar = ("X", "O")
    how_to_play: ClassVar = (
        "X and O take turns to mark an empty square, and X begins. The first to have three marks in a "
        "row, a column or a diagonal wins. The squares are numbered 1 to 9, row by row."
    )

    board: str = "." * 9

    def __str__(self) -> str:
        return "/".join(self.board[start : start + 3] for start in (0, 3, 6))

    def turn(self) -> Chance | Choice | End:
        for a, b, c in LINES:
            if self.board[a] == self.board[b] == self.board[c] != ".":
                return End(1 if self.board[a] == "X" else -1)
        free = [square for square, mark in enumerate(self.board, 1) if mark == "."]
        return Choice(1 - len(free) % 2, free, view=self) if free else End(0)

    def after(self, move: int) -> "TicTacToe":
        mark = "X" if self.board.count(".") % 2 else "O"
        return TicTacToe(self.board[: move - 1] + mark + self.board[move:])

    @staticmethod
    def _story(steps: Steps, player: int) -> list[str]:
        return [
            f"{who(1 - state.board.count('.') % 2, player)} marked square {move}." for state, move in steps
        ]

    def position_for(self, player: int) -> list[str | Pieces]:
        marks = [mark.strip(".") for mark in self.board]
        moves = [None if mark else square for square, mark in enumerate(marks, 1)]
        return [Pieces("board", marks, f"You are {self.players[player]}", columns=3, moves=moves)]
