"""Who has joined a class, and who is there now."""

import hashlib
import sqlite3
import time
import unicodedata
from collections.abc import Callable

from saddlepoint.core.errors import InputError, LimitError
from saddlepoint.core.text import printable, quoted
from saddlepoint.web.guards import Denied

MOST_PARTICIPANTS, LONGEST_NAME = 500, 30
ABSENT = 20.0  # seconds without a request
_SHORTEST_TOKEN, _LONGEST_TOKEN = 20, 100
_BLANKS = "\u115f\u1160\u2800"  # letters and symbols that show nothing
COMPUTER = "the computer"
_SILENCE = 2.0  # seconds


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _key(name: str) -> str:
    """Names that look alike count as the same."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in plain if unicodedata.category(c) != "Cf" and c not in _BLANKS).strip()


def join(db: sqlite3.Connection, token: str, name: str) -> None:
    """The student's browser makes the token, so that joining twice after a lost reply is harmless."""
    if not _SHORTEST_TOKEN <= len(token) <= _LONGEST_TOKEN:
        raise InputError(f"must have {_SHORTEST_TOKEN} to {_LONGEST_TOKEN} characters.", "token")
    if db.execute("SELECT 1 FROM participants WHERE token_hash = ?", [_hashed(token)]).fetchone():
        return
    if is_closed(db):
        raise InputError("the lecturer has closed the door. Ask them to open it.")
    if not _key(name := " ".join(name.split())) or len(name) > LONGEST_NAME or printable(name) != name:
        raise InputError(f"must have 1 to {LONGEST_NAME} visible characters.", "name")
    taken = [_key(other) for (other,) in db.execute("SELECT name FROM participants WHERE NOT removed")]
    if _key(name) in (*taken, COMPUTER):
        raise InputError(f"somebody has already joined as {quoted(name)}. Add a letter to tell you apart.")
    if len(taken) >= MOST_PARTICIPANTS:
        raise LimitError(f"this class is full, with {MOST_PARTICIPANTS} participants.")
    db.execute("INSERT INTO participants (name, token_hash) VALUES (?, ?)", [name, _hashed(token)])


def is_closed(db: sqlite3.Connection) -> bool:
    """A closed door is marked by an empty table, which leaves the file's version as it is."""
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'closed_door'").fetchone())


def set_door(db: sqlite3.Connection, closed: bool) -> None:
    db.execute(
        "CREATE TABLE IF NOT EXISTS closed_door (unused)" if closed else "DROP TABLE IF EXISTS closed_door"
    )


def participant_of(db: sqlite3.Connection, token: str) -> sqlite3.Row:
    found: sqlite3.Row | None = db.execute(
        "SELECT * FROM participants WHERE token_hash = ?", [_hashed(token)]
    ).fetchone()
    if not found or found["removed"]:
        raise Denied("the lecturer has removed you." if found else "you have not joined this class.")
    return found


class Presence:
    """The class's clock, `now`, stops while no student is heard from, so an outage makes nobody absent."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.now, self._clock, self._latest = 0.0, clock, clock()
        self._heard: dict[int, tuple[float, float]] = {}  # by the class's clock, and by the real one

    def hear(self, participant: int) -> None:
        before, self._latest = self._latest, self._clock()
        self.now += min(self._latest - before, _SILENCE)
        self._heard[participant] = self.now, self._latest

    def is_absent(self, participant: int) -> bool:
        """Whether they have had time to be heard from, and were not."""
        return self.now - self._heard.get(participant, (0.0, 0.0))[0] > ABSENT

    def is_online(self, participant: int) -> bool:
        return participant in self._heard and self._clock() - self._heard[participant][1] <= ABSENT
