"""Monty Hall, with the host as an opponent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from saddlepoint.games.narration import Steps
from saddlepoint.rules.pieces import Pieces
from saddlepoint.rules.states import Chance, Choice, End

DOORS = (1, 2, 3)


@dataclass(frozen=True)
class Monty:
    """The host hides the car and chooses which goat to show. The contestant wins 1 for the car."""

    parameters: ClassVar = ("must_offer",)
    players: ClassVar = ("Contestant", "Host")
    _par: ClassVar = 0.5  # a goat pays 0, and is a loss

    must_offer: bool = True
    moves: tuple[int | str, ...] = ()

    @property
    def how_to_play(self) -> str:
        refusal = " The host may also make no offer, so that the first pick stands." * (not self.must_offer)
        return (
            "The host hides a car behind one of three doors, and goats behind the others. The contestant "
            "picks a door. The host then opens another door to show a goat, and the contestant may stay "
            f"or switch to the other closed door.{refusal} The contestant wins 1 for ending with the car, "
            "and the host wants to prevent that."
        )

    def turn(self) -> Chance | Choice | End:
        match self.moves:
            case ():
                return Choice(1, DOORS, view="hiding the car")
            case (_,):
                return Choice(0, DOORS, view="first pick")
            case (car, pick):
                goats = [f"open {door}" for door in DOORS if door not in (car, pick)]
                return Choice(1, goats + ["no offer"] * (not self.must_offer), view=f"car {car}, pick {pick}")
            case (_, pick, opened) if opened != "no offer":
                return Choice(0, ("stay", "switch"), view=f"pick {pick}, {opened}")
        return End(int((self.moves[0] == self.moves[1]) != (self.moves[-1] == "switch")))

    def after(self, move: int | str) -> Self:
        return replace(self, moves=(*self.moves, move))

    @staticmethod
    def _story(steps: Steps, player: int) -> list[str]:
        return [_sentence(len(state.moves), move, player) for state, move in steps]

    def position_for(self, player: int) -> list[str | Pieces]:
        car, pick, offer = (*self.moves, None, None, None)[:3]
        is_over = isinstance(self.turn(), End)
        opened = next((door for door in DOORS if offer == f"open {door}"), None)
        known = DOORS if is_over or (player == 1 and car) else (opened,)
        doors = [("car" if door == car else "goat") if door in known else door for door in DOORS]
        moves: Sequence[int | str | None] = DOORS
        if opened:
            moves = [None if door == opened else "stay" if door == pick else "switch" for door in DOORS]
        elif pick:
            moves = [None if door in (car, pick) else f"open {door}" for door in DOORS]
        parts: list[str | Pieces] = [Pieces("board", doors, "Doors 1, 2 and 3", len(DOORS), moves)]
        if not car:
            parts.append("Choose the door that hides the car." if player else "The host is hiding the car.")
        told = [_sentence(stage, move, player) for stage, move in enumerate(self.moves)]
        return [*parts, *(told if is_over or player == 1 else told[1:])]


def _sentence(stage: int, move: int | str, player: int) -> str:
    contestant, host = ("The contestant", "You") if player else ("You", "The host")
    offer = "made no offer" if move == "no offer" else str(move).replace("open", "opened door")
    return (
        f"{host} hid the car behind door {move}.",
        f"{contestant} picked door {move}.",
        f"{host} {offer}.",
        f"{contestant} chose to {move}.",
    )[stage]
