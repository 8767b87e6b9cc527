"""An activity's pooled results beside the theory. They come from the class file alone."""

import json
import sqlite3

from saddlepoint.classroom.results.monty import monty_results
from saddlepoint.classroom.results.pooling import Results
from saddlepoint.classroom.results.search import search_results
from saddlepoint.classroom.results.two_players import game_results
from saddlepoint.web.blocks import blocks_data
from saddlepoint.web.fields import Fields

_KINDS = {"monty": monty_results, "search": search_results, "game": game_results}


def results_of(db: sqlite3.Connection, activity: int) -> Results:
    kind, theory = db.execute("SELECT kind, theory FROM activities WHERE id = ?", [activity]).fetchone()
    return _KINDS[kind](db, activity, json.loads(theory))


def results_data(db: sqlite3.Connection, activity: int) -> Fields:
    """What the lecturer's screen shows: `blocks` for blocks.js, and `charts`."""
    blocks, charts = results_of(db, activity)
    return {"blocks": blocks_data(blocks), "charts": charts}
