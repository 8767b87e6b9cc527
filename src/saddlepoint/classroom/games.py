"""The stored games of one activity: dealing them, moving in them, and showing them."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from saddlepoint.classroom.activity import Activity, State
from saddlepoint.core.errors import InputError
from saddlepoint.web.fields import Fields


@dataclass
class Game:
    id: int
    round: int
    state: State
    finished: bool
    stand_in: bool
    seats: Mapping[int, sqlite3.Row]
    """Those that participants have."""


@dataclass(frozen=True)
class Games:
    db: sqlite3.Connection
    activity: int
    rules: Activity

    def load(self, game: int) -> Game:
        row = self.db.execute("SELECT * FROM games WHERE id = ?", [game]).fetchone()
        seats = self.db.execute(
            "SELECT seats.*, removed FROM seats JOIN participants p ON p.id = participant WHERE game = ?",
            [game],
        )
        by_seat = {seat["seat"]: seat for seat in seats}
        return Game(game, row["round"], json.loads(row["state"]), row["finished"], row["stand_in"], by_seat)

    def unfinished(self) -> list[Game]:
        rows = self.db.execute("SELECT id FROM games WHERE activity = ? AND finished = 0", [self.activity])
        return [self.load(game) for (game,) in rows.fetchall()]

    def current(self, participant: int) -> tuple[Game, int] | None:
        """The participant's earliest game whose end they have not dismissed, and their seat in it."""
        row = self.db.execute(
            "SELECT game, seat FROM seats WHERE activity = ? AND participant = ? AND dismissed = 0 "
            "ORDER BY game LIMIT 1",
            [self.activity, participant],
        ).fetchone()
        return (self.load(row["game"]), row["seat"]) if row else None

    def latest_round(self, participant: int) -> int:
        row = self.db.execute(
            "SELECT round FROM games WHERE id = "
            "(SELECT max(game) FROM seats WHERE activity = ? AND participant = ?)",
            [self.activity, participant],
        ).fetchone()
        return int(row["round"]) if row else 0

    def deal(self, round_: int, participants: Sequence[int | None], stand_in: bool = False) -> None:
        """`participants` has one for each seat, or None for the computer."""
        game = self.db.execute(
            "INSERT INTO games (activity, round, state, stand_in) VALUES (?, ?, ?, ?)",
            [self.activity, round_, json.dumps(self.rules.deal()), stand_in],
        ).lastrowid
        assert game
        self.db.executemany(
            "INSERT INTO seats (game, seat, participant, activity) VALUES (?, ?, ?, ?)",
            [(game, seat, one, self.activity) for seat, one in enumerate(participants) if one is not None],
        )
        self._advance(self.load(game))

    def turn(self, game: Game, seat: int) -> str:
        """It changes with each move of this seat, and tells nothing of the other's."""
        query = "SELECT count(*) FROM moves WHERE game = ? AND seat = ?"
        return (
            f"{game.id}:{'over' if game.finished else self.db.execute(query, [game.id, seat]).fetchone()[0]}"
        )

    def move(self, game: Game, seat: int, request: Fields) -> None:
        """In a game that is over, any move dismisses it."""
        if game.finished:
            self.db.execute("UPDATE seats SET dismissed = 1 WHERE game = ? AND seat = ?", [game.id, seat])
        elif seat in self.rules.movers(game.state):
            self._make(game, seat, request, by_computer=False)
            self._advance(game)
        else:
            raise InputError("it is not your turn.")

    def stand_in(self, game: Game, seat: int) -> None:
        """The computer makes one move for a participant."""
        game.stand_in = True
        self.db.execute("UPDATE seats SET replaced = 1 WHERE game = ? AND seat = ?", [game.id, seat])
        self._make(game, seat, {"move": self.rules.computer_move(game.state, seat)}, by_computer=True)
        self._advance(game)

    def _make(self, game: Game, seat: int, request: Fields, by_computer: bool) -> None:
        made = self.rules.move(game.state, seat, request)
        self.db.execute(
            "INSERT INTO moves (game, seat, by_computer, at, move) VALUES (?, ?, ?, ?, ?)",
            [game.id, seat, by_computer, *(text.encode(errors="replace").decode() for text in made)],
        )

    def _advance(self, game: Game) -> None:
        """Let the computer make the moves of its own seat, and store the game."""
        while own := [seat for seat in self.rules.movers(game.state) if seat not in game.seats]:
            self._make(game, own[0], {"move": self.rules.computer_move(game.state, own[0])}, by_computer=True)
        game.finished = not self.rules.movers(game.state)
        self.db.execute(
            "UPDATE games SET state = ?, finished = ?, stand_in = ? WHERE id = ?",
            [json.dumps(game.state), game.finished, game.stand_in, game.id],
        )
        self.db.executemany(
            "UPDATE seats SET outcome = ?, score = ? WHERE game = ? AND seat = ?",
            [(*self.rules.ending(game.state, seat), game.id, seat) for seat in game.seats if game.finished],
        )

    def view(self, game: Game, seat: int) -> Fields:
        partner = game.seats.get(1 - seat)
        status = "over" if game.finished else "move" if seat in self.rules.movers(game.state) else "wait"
        return {
            "round": game.round,
            "seat": seat,
            "turn": self.turn(game, seat),
            "status": status,
            "opponent": "student" if partner else "computer",
            "replaced": bool(game.seats[seat]["replaced"]),
            "stand_in": bool(partner["replaced"] if partner else game.stand_in),
            "view": self.rules.view(game.state, seat),
        }
