"""The dice game Pig."""

from itertools import groupby
from typing import NamedTuple

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import listed
from saddlepoint.games.narration import Steps, who
from saddlepoint.rules.pieces import Pieces
from saddlepoint.rules.states import Chance, Choice, End

DIE = Chance(dict.fromkeys(range(1, 7), 1))


class Pig(NamedTuple):
    """Roll a die for points, or hold to bank them. A 1 loses the turn's points. First to the goal wins."""

    goal: int = 100
    player: int = 0
    own: int = 0
    other: int = 0
    points: int = 0
    """Of this turn."""
    rolling: bool = False

    def __str__(self) -> str:
        return f"score {self.own} to {self.other}, turn total {self.points}"

    @property
    def how_to_play(self) -> str:
        return (
            "On your turn, roll the die as often as you dare. A roll of 2 to 6 is added to your turn "
            "total, but a 1 wipes out that total and ends your turn. If you hold, the total is added to "
            f"your score and your turn ends. The first whose score and turn total reach {self.goal} wins."
        )

    def turn(self) -> Chance | Choice | End:
        if self.rolling:
            return DIE
        if not (self.own or self.other or self.points):
            if self.goal < 1:
                raise InputError("the goal is at least 1.")
            limits.STOCHASTIC_STATES.check(self.goal**3, f"with a goal of {self.goal}, the game")
        if self.own + self.points >= self.goal:
            return End(-1 if self.player else 1)
        return Choice(self.player, ("roll", "hold"), view=self)

    def after(self, move: str | int) -> "Pig":
        goal, player, own, other, points, _ = self
        if move == "roll":
            state = goal, player, own, other, points, True
        elif isinstance(move, str) or move == 1:
            state = goal, 1 - player, other, own + points * (move == "hold"), 0, False
        elif own + points + move < goal:
            state = goal, player, own, other, points + move, False
        else:
            state = goal, player, goal, 0, 0, False  # all wins are one state
        return tuple.__new__(Pig, state)  # twice as fast as Pig(*state), and there are millions

    @staticmethod
    def _story(steps: Steps, player: int) -> list[str]:
        lines = []
        for mover, group in groupby(steps, lambda step: step[0].player):
            turn = list(group)
            (state, last), name = turn[-1], who(mover, player)
            rolls = listed([str(move) for before, move in turn if before.rolling], 30)
            if last == "hold":
                lines.append(f"{name} rolled {rolls}, and held." if rolls else f"{name} held.")
            elif last == 1:
                lines.append(f"{name} rolled {rolls}, and so scored nothing this turn.")
            elif rolls:
                lines.append(f"{name} rolled {rolls}.")
            if last not in ("roll", "hold", 1) and (total := state.own + state.points + last) >= state.goal:
                own, other = (total, state.other) if mover == player else (state.other, total)
                lines.append(f"You finished with {own}, and your opponent with {other}.")
        return lines

    def position_for(self, player: int) -> list[str | Pieces]:
        is_own_turn = player == self.player
        if self.own >= self.goal:
            return [f"{'You have' if is_own_turn else 'Your opponent has'} reached {self.goal}."]
        own, other = (self.own, self.other) if is_own_turn else (self.other, self.own)
        whose = "Your" if is_own_turn else "Your opponent's"
        return [
            f"Your score is {own} and your opponent's is {other}. The goal is {self.goal}.",
            f"{whose} turn total is {self.points}.",
            Pieces("dice", ["?"], "Next roll", moves=["roll"]),
        ]


Pig.parameters = ("goal",)  # type: ignore[attr-defined]
