"""Small random games with hidden information and perfect recall."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction

from saddlepoint import Chance, Choice, End


@dataclass(frozen=True)
class RandomTree:
    """Who moves depends on the public moves alone, and each player also recalls their own."""

    seed: int
    depth: int = 4
    nudge: Fraction = Fraction(0)
    moves: tuple = ()  # each is (mover, move, who saw it)

    def _seen_by(self, *players):
        return tuple(move if set(players) <= set(saw) else "?" for _, move, saw in self.moves)

    def _rules(self):
        rng = random.Random(f"{self.seed} {self._seen_by(0, 1)}")
        mover = rng.choice(["chance", 0, 1, 0, 1] + ["end"] * (len(self.moves) > 1))
        saw = rng.choice([(0, 1), (0,), (1,), ()] if mover == "chance" else [(0, 1), (mover,)])
        return mover, saw, "abc"[: rng.choice([1, 2, 2, 2, 3])]

    def turn(self):
        mover, _, moves = self._rules()
        rng = random.Random(f"{self.seed} {self.moves}")
        if mover == "end" or len(self.moves) == self.depth:
            return End(rng.randint(-3, 3) + self.nudge * rng.randint(-9, 9))
        if mover == "chance":
            return Chance({move: rng.randint(move == "a", 3) for move in moves})
        return Choice(mover, moves, view=self._seen_by(mover))

    def after(self, move):
        mover, saw, _ = self._rules()
        return replace(self, moves=(*self.moves, (mover, move, saw)))
