"""Small random games, and a way to hold any game as its rules."""

import random
from dataclasses import dataclass
from fractions import Fraction

from saddlepoint import Chance, Choice, End
from saddlepoint.core.errors import LimitError
from saddlepoint.extensive.lazy import loading
from saddlepoint.extensive.lazy.game import LazyTree


def lazy(opening):
    refusal = LimitError("it is past a limit.")
    return LazyTree(("First", "Second"), opening, *loading.survey(opening)[:3], refusal)


@dataclass(frozen=True)
class Hidden:
    """A random tree. Each player knows their own moves, and sees some of the other moves."""

    seed: int
    line: tuple = ()
    seen: tuple = ((), ())

    def shape(self):
        source = random.Random(f"{self.seed} {len(self.line)}")
        return source.choice([0, 1, 0, 1, None]), range(source.randint(1, 3))

    def turn(self):
        source, (mover, moves) = random.Random(f"{self.seed} {self.line}"), self.shape()
        if len(self.line) == 6 or source.random() < 0.1:
            return End(source.randint(-2, 2) + Fraction(source.randint(0, self.seed % 2), 10**30))
        if mover is None:
            return Chance({move: source.randint(not move, 3) for move in moves})
        return Choice(mover, moves, self.seen[mover])

    def after(self, move):
        shown = [
            k == self.shape()[0] or random.Random(f"{self.seed} {k} {self.line}").random() < 0.3
            for k in (0, 1)
        ]
        seen = tuple(
            (*own, move if is_shown else "?") for own, is_shown in zip(self.seen, shown, strict=True)
        )
        return Hidden(self.seed, (*self.line, move), seen)


@dataclass(frozen=True)
class Open:
    """A random game of perfect information, in which many lines lead to each position."""

    seed: int
    depth: int = 0
    place: int = 0

    def turn(self):
        source = random.Random(str(self))
        if self.depth == 8 or source.random() < 0.1:
            payoff = source.randint(-3, 3)
            return End((payoff, 5 - payoff))
        moves = source.sample(range(5), 3)
        is_chance = source.random() < 0.2 * (self.seed % 2)
        return Chance(dict.fromkeys(moves, 1)) if is_chance else Choice(source.randint(0, 1), moves, self)

    def after(self, move):
        return Open(self.seed, self.depth + 1, move)
