"""Small trees that are hard for their size: some have very long numbers, and one has many players."""

import itertools
from dataclasses import dataclass, replace
from fractions import Fraction

from saddlepoint import Chance, Choice, End


@dataclass(frozen=True)
class Inspection:
    """Each day an inspector and a cheat move unseen. If neither acts, play goes on with chance 9/10."""

    days: int = 300
    day: int = 0
    moves: tuple = ()

    def turn(self):
        match self.moves:
            case ():
                return End(0) if self.day == self.days else Choice(0, ("inspect", "rest"), view=self.day)
            case (_,):
                return Choice(1, ("cheat", "comply"), view=self.day)
            case ("rest", "comply"):
                return Chance({"on": 9, "over": 1})
            case ("inspect", "cheat"):
                return End(1)
            case ("rest", "cheat") | ("inspect", "comply"):
                return End(-1)
        return End(0)

    def after(self, move):
        if move == "on":
            return Inspection(self.days, self.day + 1)
        return Inspection(self.days, self.day, (*self.moves, move))


@dataclass(frozen=True)
class Zipf:
    """Chance draws k with weight 1/k. If there is a guess, each player then picks 0 or 1, seeing nothing."""

    outcomes: int = 10_000
    has_guess: bool = False
    moves: tuple = ()

    def turn(self):
        if not self.moves:
            return Chance({k: Fraction(1, k) for k in range(1, self.outcomes + 1)})
        if not self.has_guess:
            return End(self.moves[0] % 7)
        if len(self.moves) < 3:
            return Choice(len(self.moves) - 1, (0, 1), view=None)
        drawn, first, second = self.moves
        return End(1 + drawn % 3 if first == second else -(drawn % 2) - first)

    def after(self, move):
        return Zipf(self.outcomes, self.has_guess, (*self.moves, move))


@dataclass(frozen=True)
class ManyKuhn:
    """Kuhn poker with one card more than players."""

    players: int
    cards: tuple = ()
    said: str = ""

    def turn(self):
        count, said = self.players, self.said
        if not self.cards:
            return Chance(dict.fromkeys(itertools.permutations(range(count + 1), count), 1))
        if len(said) < count + max(said.find("b"), 0):
            return Choice(who := len(said) % count, "pb", view=(self.cards[who], said))
        stakes = [1 + ("b" in said[who::count]) for who in range(count)]
        winner = max(range(count), key=lambda who: (stakes[who], self.cards[who]))
        return End(tuple(sum(stakes) * (who == winner) - stakes[who] for who in range(count)))

    def after(self, move):
        return replace(self, said=self.said + move) if self.cards else replace(self, cards=move)
