"""A person's games, one after another, with their tally."""

from collections import Counter

from saddlepoint.arena.randomness import chosen_seed, stream
from saddlepoint.model.errors import InputError
from saddlepoint.monty.show import Show
from saddlepoint.monty.stage import Opened, Stage

PLANS = ("stay", "switch")


class Sitting:
    """Call `pick` to begin a game, and `finish` if it leaves an `offer` open."""

    def __init__(self, show: Show, seed: int | None) -> None:
        self.stage, self._source = Stage(show), stream(chosen_seed(seed), "sitting")
        self.played, self.won = Counter[str](), Counter[str]()
        """By what the player did: "stay", "switch", or "no offer"."""
        self.offer, self.held, self._car = False, 0, 0
        self.opened: Opened = ()

    @property
    def car(self) -> int | None:
        """Where the car was, once the game is over."""
        return None if self.offer else self._car or None

    @property
    def was_offered(self) -> bool:
        return bool(self.opened) and self._car not in self.opened

    def pick(self, door: int) -> None:
        self.stage.checked_pick(door)
        self.held, self._car = door, self.stage.hide_car(self._source)
        self.opened = self.stage.open(self._car, door, self._source)
        self.offer = self.was_offered
        if not self.offer:
            self._count("no offer")

    def door_for(self, plan: str) -> int:
        if plan == "stay":
            return self.held
        others = set(self.stage.doors) - {self.held, *self.opened}
        if len(others) > 1:
            raise InputError("several other doors are closed. Type the number of one.")
        return others.pop()

    def finish(self, door: int) -> None:
        if not self.offer:
            raise InputError("no game is under way. Pick a first door.")
        self.stage.checked_pick(door)
        if door in self.opened:
            raise InputError(f"door {door} is open already. Pick a closed one.")
        plan, self.held, self.offer = "stay" if door == self.held else "switch", door, False
        self._count(plan)

    def _count(self, plan: str) -> None:
        self.played[plan] += 1
        self.won[plan] += self.held == self._car
