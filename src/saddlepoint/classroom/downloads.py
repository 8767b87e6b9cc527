"""An activity's rounds as CSV, or its report."""

import json
import re
import sqlite3
from fractions import Fraction
from functools import cache

from saddlepoint.classroom.participants import COMPUTER
from saddlepoint.classroom.report import report_html
from saddlepoint.core.number_text import decimal_text
from saddlepoint.report.spreadsheet import csv_line, guarded, mark_for

_COLUMNS = ("round", "game", "name", "removed", "role", "partner", "finished", "stand_in", "replaced")
_RESULT = ("moves", "outcome", "score")
_DOORS = ("pick", "opened", "final", "car")
_LONE_ROLES = {"monty": "contestant", "search": "searcher"}
_FLAGS = ("false", "true")

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,5}(?:ary|ch|il|e|y|ust|t|ber))?"
_CONVERTED = re.compile(
    rf"(?![1-9]\d{{0,10}}\Z|0\Z)(?=.*\d)(?:[-\d\s/.,:%$€£()+]|{_MONTH}|[ap]m|(?<=\d)e)++|true|false",
    re.IGNORECASE,
)
"""What a spreadsheet would turn into a date, a time, a truth value, or a rewritten number."""


def download(db: sqlite3.Connection, activity: int, suffix: str) -> str:
    return _rounds_csv(db, activity) if suffix == "csv" else report_html(db, activity)


def _text(label: str) -> str:
    safe = guarded(label)
    return f"'{label}" if safe == label and _CONVERTED.fullmatch(label) else safe


def _rounds_csv(db: sqlite3.Connection, activity: int) -> str:
    """One line for each student and game. Cells repeat, so each is written only once."""
    kind, theory = db.execute("SELECT kind, theory FROM activities WHERE id = ?", [activity]).fetchone()
    roles = [_LONE_ROLES[kind]] if kind in _LONE_ROLES else json.loads(theory)["players"]
    text = cache(lambda label: csv_line([_text(label)])[:-1])
    # A spreadsheet would take 1/4 for a date.
    amount = cache(lambda score: "" if score is None else decimal_text(Fraction(score), 15))
    doors = cache(lambda state: ",".join(map(text, _doors(json.loads(state)))))
    moves, lines = _moves(db, activity), [csv_line(_COLUMNS + _RESULT + _DOORS * (kind == "monty"))]
    rows = db.execute(
        """SELECT round, g.id, s.seat, p.name, p.removed, coalesce(q.name, ?), finished,
                  stand_in, s.replaced, coalesce(s.outcome, ''), s.score, state
           FROM games g JOIN seats s ON s.game = g.id JOIN participants p ON p.id = s.participant
           LEFT JOIN seats t ON t.game = g.id AND t.seat = 1 - s.seat
           LEFT JOIN participants q ON q.id = t.participant
           WHERE g.activity = ? ORDER BY round, g.id, s.seat""",
        [COMPUTER, activity],
    )
    for round_, game, seat, name, removed, partner, *marks, outcome, score, state in rows:
        cells = [str(round_), str(game), text(name), _FLAGS[removed], text(roles[seat]), text(partner)]
        cells += [_FLAGS[mark] for mark in marks]
        cells += [text(moves.get((game, seat), "")), text(outcome), amount(score)]
        if kind == "monty":
            cells.append(doors(state))
        lines.append(",".join(cells) + "\n")
    return mark_for(lines) + "".join(lines)


def _moves(db: sqlite3.Connection, activity: int) -> dict[tuple[int, int], str]:
    """For each game and seat, its moves in order. In a tree, each follows its information set."""
    rows = db.execute(
        """SELECT game, seat, CASE WHEN kind = 'game' AND at != '' THEN at || ': ' ELSE '' END || move
                              || CASE WHEN by_computer THEN ' (computer)' ELSE '' END
           FROM activities a JOIN games g ON g.activity = a.id JOIN moves m ON m.game = g.id
           WHERE a.id = ? ORDER BY m.id""",
        [activity],
    )
    made: dict[tuple[int, int], list[str]] = {}
    for game, seat, move in rows:
        made.setdefault((game, seat), []).append(move)
    return {key: "; ".join(moves) for key, moves in made.items()}


def _doors(state: dict[str, int | list[int]]) -> list[str]:
    """Without an offer, the first pick is final."""
    if not state:
        return [""] * len(_DOORS)
    pick, opened, car = state["pick"], state["opened"], state["car"]
    assert isinstance(opened, list)
    final = state.get("kept", "" if opened and car not in opened else pick)
    return [str(pick), "; ".join(map(str, opened)), str(final), str(car)]
