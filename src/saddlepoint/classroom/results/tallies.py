"""The moves and payoffs of a two-player activity, counted round by round."""

import sqlite3
from functools import lru_cache
from typing import NamedTuple

from saddlepoint.classroom.results.pooling import COUNTED_SEATS

_CACHED_ROUNDS = 500


class Tally(NamedTuple):
    round: int
    games: int
    stand_ins: int
    moves: dict[tuple[int, str, str], int]
    """How often students themselves made each move, by seat, information set and move."""
    scores: dict[tuple[int, str], int]
    """How often each seat had each score, in games where the computer never moved for its student."""


def tallies(db: sqlite3.Connection, activity: int) -> list[Tally]:
    """A finished game never changes, so a round is counted again only when its stamp does."""
    stamps = db.execute(
        """SELECT round, count(*), sum(id), (SELECT sum(removed) FROM participants),
                  (SELECT running FROM activities WHERE id = :activity)
           FROM games WHERE activity = :activity AND finished = 1 GROUP BY round""",
        {"activity": activity},
    )
    return [_tally(db, activity, *stamp) for stamp in stamps.fetchall()]


@lru_cache(_CACHED_ROUNDS)
def _tally(db: sqlite3.Connection, activity: int, round_: int, *_stamp: int) -> Tally:
    seats, which = f"{COUNTED_SEATS} AND round = :round", {"activity": activity, "round": round_}
    games, stand_ins = db.execute(
        f"SELECT count(DISTINCT g.id), count(DISTINCT CASE WHEN stand_in THEN g.id END) FROM {seats}", which
    ).fetchone()
    moves = db.execute(
        f"""SELECT m.seat, at, move, count(*) FROM {seats}
            CROSS JOIN moves m ON m.game = s.game AND m.seat = s.seat AND NOT by_computer GROUP BY 1, 2, 3""",
        which,
    )
    scores = db.execute(f"SELECT seat, score, count(*) FROM {seats} AND NOT replaced GROUP BY 1, 2", which)
    return Tally(
        round_,
        games,
        stand_ins,
        {(seat, at, move): count for seat, at, move, count in moves},
        {(seat, score): count for seat, score, count in scores},
    )
