"""An activity's pooled results beside the theory. They come from the class file alone."""

import sqlite3

from saddlepoint.web.fields import Fields


def results_data(db: sqlite3.Connection, activity: int) -> Fields:
    """What the lecturer's screen shows: `blocks` for blocks.js, and `charts`."""
    return {"blocks": [], "charts": []}
