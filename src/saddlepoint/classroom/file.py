"""Opening a class file, and making one.

The file keeps a rollback journal rather than a write-ahead log, so that between commits it holds the
whole class by itself, and can be copied like any other.
"""

import os
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from saddlepoint.core.errors import InputError, OutputError
from saddlepoint.core.text import printable
from saddlepoint.runtime.files import check_writable

VERSION = 1
_APPLICATION = b"Sadl"
_MAGIC, _HEADER, _APPLICATION_AT = b"SQLite format 3\0", 100, slice(68, 72)
_UNTOUCHED = "It was left as it is."
_JSON_FAULTS = """
    SELECT 1 FROM games WHERE NOT json_valid(state) UNION ALL
    SELECT 1 FROM activities WHERE NOT (json_valid(settings) AND json_valid(theory)) UNION ALL
    SELECT 1 WHERE (SELECT count(*) FROM class) != 1
"""


def open_class(path: Path) -> sqlite3.Connection:
    """A connection that holds the file for this process alone, and starts no transaction by itself."""
    place = printable(str(path))
    check_writable(path)
    try:
        if not path.exists():
            _create(path)
        _check_header(path, place)
    except OSError as error:
        raise OutputError(f"cannot be used for a class: {error.strerror}.", place) from None
    try:
        db = sqlite3.connect(path, timeout=0.5, isolation_level=None, check_same_thread=False)
        try:
            _take(db, place)
        except BaseException:
            db.close()
            raise
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            raise InputError("another program has this class open. Stop it first.", place) from None
        raise _damaged(place) from None
    db.row_factory = sqlite3.Row
    return db


def _schema(db: sqlite3.Connection) -> None:
    db.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))


def _create(path: Path) -> None:
    """It is made under another name, so a crash leaves no half-made class. Only its owner may read it."""
    target = path.resolve()
    (draft := target.with_name(f".{secrets.token_hex(6)}.part")).touch(0o600, exist_ok=False)
    try:
        with closing(sqlite3.connect(draft)) as db:
            db.execute(f"PRAGMA application_id = {int.from_bytes(_APPLICATION)}")
            db.execute(f"PRAGMA user_version = {VERSION}")
            _schema(db)
            db.execute("INSERT INTO class (secret) VALUES (?)", [secrets.token_urlsafe(16)])
            db.commit()
        if not target.exists():
            target.with_name(f"{target.name}-journal").unlink(missing_ok=True)  # of a class that was deleted
            draft.replace(target)
    except sqlite3.DatabaseError as error:
        raise OutputError(f"cannot be written: {error}.", printable(str(path))) from None
    finally:
        draft.unlink(missing_ok=True)


def _check_header(path: Path, place: str) -> None:
    """SQLite may write to a file as it opens it, so it never sees one that is not a class."""
    header = b""
    if path.is_file():
        with path.open("rb") as stream:
            header = stream.read(_HEADER)
    if not header.startswith(_MAGIC) or header[_APPLICATION_AT] != _APPLICATION:
        what = "not a class file" if header else "empty, and not a class file"
        raise InputError(f"this is {what}. {_UNTOUCHED} For a new class, give a name that is free.", place)
    if not os.access(path, os.W_OK):
        raise OutputError("this class is read-only. Serve a copy that can be written.", place)


def _take(db: sqlite3.Connection, place: str) -> None:
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync may leave the data in the drive's cache
    db.execute("BEGIN EXCLUSIVE")
    if (version := db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
        cause = f"this class has version {version}, and this Saddlepoint reads up to version {VERSION}."
        raise InputError(f"{cause} {_UNTOUCHED} Upgrade Saddlepoint.", place)
    with closing(sqlite3.connect(":memory:")) as model:
        _schema(model)
        has_tables = _columns(model) <= _columns(db)
    if version != VERSION or not has_tables or db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
        raise _damaged(place)
    if db.execute("PRAGMA foreign_key_check").fetchone() or db.execute(_JSON_FAULTS).fetchone():
        raise _damaged(place)
    db.execute("ROLLBACK")


def _columns(db: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(db.execute("SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"))


def _damaged(place: str) -> InputError:
    return InputError(f"this class file is damaged. {_UNTOUCHED} Restore a copy, or give a new name.", place)
