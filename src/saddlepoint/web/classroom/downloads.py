"""An activity's rounds as CSV, and its report."""

import sqlite3


def download(db: sqlite3.Connection, activity: int, suffix: str) -> str:
    raise NotImplementedError
