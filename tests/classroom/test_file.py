import asyncio
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from saddlepoint import SaddlepointError
from saddlepoint.classroom.file import open_class
from saddlepoint.classroom.transactions import Transactions


@pytest.fixture
def stored(hall):
    hall.join("a")
    hall.start("monty")
    hall.move("a", 1)
    hall.db.close()
    return hall.path


def altered(statement):
    def alter(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(statement)

    return alter


def rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (rewritten(lambda _: b"name,mark\nAsh,3\n"), "not a class file"),
        (rewritten(lambda _: b""), "empty"),
        (altered("PRAGMA application_id = 0"), "not a class file"),
        (altered("PRAGMA user_version = 2"), "version 2.*Upgrade"),
        (rewritten(lambda data: data[: len(data) // 2]), "damaged"),
        (rewritten(lambda data: data[:90]), "damaged"),
        (rewritten(lambda data: data[:8192] + b"\xff" * 4096 + data[12288:]), "damaged"),
        (altered("DROP TABLE moves"), "damaged"),
        (altered("DELETE FROM class"), "damaged"),
        (altered("DELETE FROM participants"), "damaged"),
        (altered("UPDATE games SET state = '{'"), "damaged"),
    ],
)
def test_a_file_that_is_no_sound_class_is_refused_and_left_untouched(stored, spoil, message):
    spoil(stored)
    before = stored.read_bytes()
    with pytest.raises(SaddlepointError, match=message):
        open_class(stored)
    assert stored.read_bytes() == before and list(stored.parent.iterdir()) == [stored]


def test_the_command_refuses_before_it_serves(saddle):
    Path("marks.csv").write_text("Ash,3\n")
    assert saddle("serve", "--class", "marks.csv", status=2).err.startswith(
        "marks.csv: this is not a class file"
    )
    assert "folder does not exist" in saddle("serve", "--class", "none/class.db", status=2).err


def test_a_class_is_private_and_served_by_one_program_at_a_time(hall):
    assert os.name != "posix" or hall.path.stat().st_mode & 0o077 == 0
    with pytest.raises(SaddlepointError, match="another program"):
        open_class(hall.path)


def test_a_step_that_fails_or_finds_the_disk_full_changes_nothing(hall):
    def adding(name, fails=False):
        def step():
            hall.db.execute("INSERT INTO participants (name, token_hash) VALUES (?, ?)", [name, name[:9]])
            return 1 / (not fails)

        return step

    async def batches():
        run = Transactions(hall.db).run
        first = await asyncio.gather(run(adding("a")), run(adding("b", fails=True)), return_exceptions=True)
        hall.db.execute("PRAGMA max_page_count = 1")
        second = await asyncio.gather(run(adding("c")), run(adding("d" * 10**5)), return_exceptions=True)
        return [*first, *second, await run(adding("e"))]

    with ThreadPoolExecutor(1) as thread:  # a browser test may have left a loop in this one
        outcomes = thread.submit(asyncio.run, batches()).result()
    assert [type(one).__name__ for one in outcomes] == ["float", "ZeroDivisionError", "Busy", "Busy", "float"]
    assert [row[0] for row in hall.db.execute("SELECT name FROM participants")] == ["a", "e"]
