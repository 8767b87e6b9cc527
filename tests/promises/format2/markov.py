"""A game whose value is irrational."""

from typing import NamedTuple

from saddlepoint import End, Simultaneous, Transition


class Market(NamedTuple):
    is_over: bool = False

    def turn(self):
        return End(0) if self.is_over else Simultaneous((1, 3), (1, 3))

    def after(self, move):
        return Transition(self, move[0], 0.5) if move[0] == move[1] else Market(True)
