"""What Windows does differently. Other systems imitate it where they can."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

BINARY = "def searcher(low, high): return (low + high) // 2"
AS_ON_WINDOWS = """
import sys
from saddlepoint import cli
cli._IS_WINDOWS = True
for stream in sys.stdin, sys.stdout, sys.stderr:
    stream.reconfigure(encoding="cp1252")
cli.main()
"""
TABLE = ",Gate,Wall\nCafé,8,2\nŁódź,3,6\n"


def redirected(*words, typed="", **settings):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    command = [sys.executable, "-c", AS_ON_WINDOWS, *words]
    return subprocess.run(command, input=typed.encode(), capture_output=True, env=inherited | settings)


def test_redirected_output_and_errors_are_utf8():
    assert "Café" in redirected("solve", "-", "--format", "latex", typed=TABLE).stdout.decode()
    assert "Łódź" in redirected("solve", "Łódź.csv").stderr.decode()


def test_redirected_moves_are_utf8(tmp_path):
    (game := tmp_path / "game.csv").write_text(TABLE, encoding="utf-8")
    out = redirected("play", game, "--against", "Gate", typed="\ufeffŁódź\n").stdout.decode()
    assert "Round 2" in out and "not one of the moves" not in out


def test_an_encoding_that_the_user_chose_stands():
    assert b"Caf\xe9" in redirected("solve", "-", typed=TABLE, PYTHONIOENCODING="cp1252").stdout


def test_a_reader_that_leaves_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        command = [sys.executable, "-m", "saddlepoint", "games"]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


def test_wildcards_name_the_files_to_grade(saddle):
    (folder := Path("class [a]")).mkdir()
    for name in ("bob.py", "ann.py", "notes.txt", "._ann.py"):
        (folder / name).write_text(BINARY)

    def graded(pattern):
        results = saddle("search", "grade", 3, folder / pattern, "--json").json["results"]
        return [Path(one["name"]).name for one in results]

    assert graded("*.py") == ["ann.py", "bob.py"]
    assert graded("b??.py") == ["bob.py"]
    assert "z*.py: cannot be read" in saddle("search", "grade", 3, folder / "z*.py", status=2).err
    os.link(folder / "ann.py", "out.csv")
    assert "would replace" in saddle("search", "grade", 3, folder / "*.py", "--csv", "out.csv", status=2).err


def test_wildcards_in_other_arguments_stay_as_typed(saddle):
    Path("ab").touch()
    assert (
        saddle("solve", ",L,R\na*,1,2\nc,3,4\nd,9,9", "--skip", "a*", "--skip", "d", "--json").json["value"]
        == "3"
    )


@pytest.fixture
def _no_timer(monkeypatch):
    monkeypatch.delattr(signal, "setitimer", raising=False)
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    assert signal.signal(signal.SIGINT, earlier) is signal.default_int_handler


HANGS = ["while True: pass"] + ["import time; time.sleep(9999)"] * (sys.platform == "win32")


@pytest.mark.usefixtures("_no_timer")
@pytest.mark.parametrize("hang", HANGS)
@pytest.mark.parametrize("words", ["search play 9 --searcher own.py", "play rps --against own.py:strategy"])
def test_a_function_that_hangs_is_stopped(saddle, words, hang):
    Path("own.py").write_text(f"def searcher(low, high):\n    {hang}\ndef strategy(seen, moves):\n    {hang}")
    assert "within 0.2 s" in saddle(*words.split(), "--seconds", 0.2, typed="1\n", status=2).err


@pytest.mark.usefixtures("_no_timer")
def test_ctrl_c_is_not_taken_for_the_time_limit(saddle):
    Path("own.py").write_text("import signal\ndef searcher(low, high): signal.raise_signal(signal.SIGINT)")
    assert saddle("search", "play", 9, "--searcher", "own.py", status=130).err == ""


PRESS_CTRL_C = """
import _thread, signal, sys, threading
from pathlib import Path
from saddlepoint.cli import main

def press():  # as on Windows, this does not end a wait
    while not Path("started").exists():
        threading.Event().wait(0.01)
    _thread.interrupt_main()

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=press, daemon=True).start()
main()
"""


def test_ctrl_c_is_heard_while_a_worker_is_busy(tmp_path):
    (tmp_path / "own.py").write_text(
        "def searcher(low, high):\n    open('started', 'w')\n    while True: pass"
    )
    command = [sys.executable, "-c", PRESS_CTRL_C, "search", "grade", "9", "own.py", "--seconds", "9999"]
    assert subprocess.run(command, cwd=tmp_path, timeout=120).returncode == 130
