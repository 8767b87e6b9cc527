"""A person's games, one after another, with their tally."""

from collections import Counter

from saddlepoint.core.errors import InputError
from saddlepoint.monty.host import Host, Opened
from saddlepoint.monty.show import Show
from saddlepoint.runtime.randomness import chosen_seed, stream

STRATEGIES = ("stay", "switch")


class Session:
    """Call `pick` to begin a game, and `finish` if it leaves an `offer` open."""

    def __init__(self, show: Show, seed: int | None) -> None:
        # The label is part of the seed: another would change the games that a user's seed gives.
        self.host, self._source = Host(show), stream(chosen_seed(seed), "sitting")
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
        self.host.check_door(door)
        car = self.host.hide_car(self._source)
        self.begin(door, car, self.host.open(car, door, self._source))

    def begin(self, door: int, car: int, opened: Opened) -> None:
        """Like `pick`, when the car has been hidden and the host has moved."""
        self.held, self._car, self.opened = door, car, opened
        self.offer = self.was_offered
        if not self.offer:
            self._count("no offer")

    def door_for(self, strategy: str) -> int:
        if strategy == "stay":
            return self.held
        others = set(self.host.doors) - {self.held, *self.opened}
        if len(others) > 1:
            raise InputError("several other doors are closed. Type the number of one.")
        return others.pop()

    def finish(self, door: int) -> None:
        if not self.offer:
            raise InputError("no game is under way. Pick a first door.")
        self.host.check_door(door)
        if door in self.opened:
            raise InputError(f"door {door} is open already. Pick a closed one.")
        strategy, self.held, self.offer = "stay" if door == self.held else "switch", door, False
        self._count(strategy)

    def _count(self, strategy: str) -> None:
        self.played[strategy] += 1
        self.won[strategy] += self.held == self._car
