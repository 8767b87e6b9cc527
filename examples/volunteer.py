"""The volunteer's dilemma for three players. Try `saddle equilibria examples/volunteer.py:Volunteer`."""

from dataclasses import dataclass

from saddlepoint import Choice, End


@dataclass(frozen=True)
class Volunteer:
    """If anyone helps, everyone gains 3. Helping costs 1."""

    players = ("Ann", "Bob", "Cy")
    moves: tuple[str, ...] = ()

    def turn(self):
        if len(self.moves) < 3:
            return Choice(len(self.moves), ("help", "wait"), view="someone needs help")
        gain = 3 if "help" in self.moves else 0
        return End(tuple(gain - (move == "help") for move in self.moves))

    def after(self, move):
        return Volunteer((*self.moves, move))
