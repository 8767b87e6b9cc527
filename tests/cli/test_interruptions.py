"""Whatever stops the real command, it ends without a traceback, a half-written file or a stray process."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

from saddlepoint.exact.lp import running

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's signals and devices")

STUCK = """
import os, pathlib, subprocess, sys
def searcher(*_):
    helper = subprocess.Popen([sys.executable, "-c", "import signal; signal.pause()"])
    pathlib.Path("draft").write_text(f"{{os.getpid()}} {{helper.pid}}")
    os.rename("draft", "pids")
    {stall}
"""


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))


def start(*words, **options):
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-m", "saddlepoint", *map(str, words)]
    options.setdefault("preexec_fn", lambda: signal.signal(signal.SIGINT, signal.default_int_handler))
    return subprocess.Popen(command, **streams | options)


def finish(process, status, typed=None):
    out, err = process.communicate(typed, timeout=120)
    assert (process.returncode, b"Traceback" in (err or b"")) == (status, False), err
    assert not list(Path().glob(".*.part")) and not list(Path("temporary").iterdir())
    return (out or b"").decode("latin-1"), (err or b"").decode("latin-1")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_gone(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def stuck(*words, stall="while True: pass"):
    Path("stuck.py").write_text(STUCK.format(stall=stall))
    process = start(*words, "--seconds", 500)
    wait_for(Path("pids").exists)
    return process, list(map(int, Path("pids").read_text().split()))


@pytest.mark.parametrize(
    "words",
    [
        "search grade 9 stuck.py --csv out.csv",
        "tournament rps --first stuck.py:searcher --jobs 2 --csv out.csv",
    ],
)
def test_ctrl_c_stops_the_workers_and_what_they_started(words):
    process, pids = stuck(*words.split())
    process.send_signal(signal.SIGINT)
    finish(process, 130)
    wait_for(lambda: all(map(is_gone, pids)))
    assert not Path("out.csv").exists()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_worker_inside_a_long_call_ends_with_its_parent(name):
    process, pids = stuck("search", "grade", 9, "stuck.py", stall="sum(range(10**15))")
    process.send_signal(getattr(signal, name))
    finish(process, -getattr(signal, name))
    wait_for(lambda: all(map(is_gone, pids)))


def test_a_killed_worker_fails_only_its_own_entrant():
    process, pids = stuck("tournament", "rps", "--first", "stuck.py:searcher", "--first", "optimal")
    os.kill(pids[0], signal.SIGKILL)
    out, _ = finish(process, 0)
    assert "ended abruptly, by signal 9" in out and "0, exact" in out
    wait_for(lambda: all(map(is_gone, pids)))


def test_ctrl_c_while_writing_keeps_the_old_file():
    Path("game.efg").write_text("old")
    code = (
        "import os, signal; from saddlepoint.cli import main\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "os.fsync = lambda draft: signal.raise_signal(signal.SIGINT)\n"
        "main()"
    )
    command = [sys.executable, "-c", code, "convert", "kuhn", "game.efg"]
    finish(subprocess.Popen(command, stderr=subprocess.PIPE), 130)
    assert Path("game.efg").read_text() == "old"


def test_ctrl_c_stops_highs_midway(monkeypatch):
    from saddlepoint import solve
    from saddlepoint.exact.lp import highs

    def press_ctrl_c(_):
        """HiGHS is held until the main thread has heard a second signal, and so also the first."""
        if not heard.is_set():
            for number in signal.SIGINT, signal.SIGUSR1:
                signal.pthread_kill(threading.main_thread().ident, number)
            heard.wait(60)

    def interrupted(model):
        models.append(model)
        model.cbSimplexInterrupt.subscribe(press_ctrl_c)
        running.run(model)

    models, earlier = [], signal.signal(signal.SIGINT, signal.default_int_handler)
    heard, other = threading.Event(), signal.signal(signal.SIGUSR1, lambda *_: heard.set())
    monkeypatch.setattr(highs, "run", interrupted)
    with pytest.raises(KeyboardInterrupt):
        solve("leduc")
    signal.signal(signal.SIGUSR1, other)
    assert signal.signal(signal.SIGINT, earlier) is signal.default_int_handler
    assert models[0].getModelStatus().name == "kInterrupt"


@pytest.mark.parametrize("words", ["search tournament 1000000 77", "solve leduc --json", "monty", "--help"])
def test_a_closed_pipe(words):
    reading, writing = os.pipe()
    os.close(reading)
    process = start(*words.split(), stdout=writing)
    os.close(writing)
    assert finish(process, 141) == ("", "")


@pytest.mark.parametrize(
    "words",
    [
        "solve rps --plot out.svg",
        "equilibria chicken --plot out.svg",
        "rank log.csv --csv out.csv",
        "rank log.csv --csv /dev/stdout --plot out.svg",
        "plan rps --days 5 --csv out.csv",
        "tournament rps --csv out.csv",
        "monty experiment --report out.txt",
        "monty --report out.txt",
        "search tournament 50 77 --plot out.svg",
        "search tournament 50 77 --csv out.csv",
    ],
)
def test_a_closed_pipe_does_not_cost_the_files(words):
    Path("log.csv").write_text("winner,loser\nAnn,Bob\nBob,Ann\nAnn,Bob\n")
    reading, writing = os.pipe()
    os.close(reading)
    process = start(*words.split(), stdout=writing, env=os.environ | {"PYTHONUNBUFFERED": "1"})
    os.close(writing)
    finish(process, 141)
    assert Path(words.split()[-1]).stat().st_size


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "log.txt"])
def test_a_file_that_is_standard_output_is_added_to(name):
    Path("log.txt").write_text("earlier\n")
    with Path("log.txt").open("ab") as log:
        finish(start("tournament", "rps", "--csv", name, stdout=log), 0)
    text = Path("log.txt").read_text()
    assert text.startswith("earlier\n") and 0 < text.index("optimal") < text.index("first,second")


def test_a_full_disk_behind_the_streams():
    with Path("/dev/full").open("wb") as full:
        assert "No space left" in finish(start("solve", "rps", stdout=full), 2)[1]
        finish(start("solve", "no-such-game", stderr=full), 2)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("convert leduc", "out.efg"),
        ("plan rps --days 999 --csv", "out.csv"),
        ("search grade 9 a.py --csv", "out.csv"),
    ],
)
def test_a_full_disk_keeps_the_old_file(words, name):
    def no_room():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    Path(name).write_text("old")
    Path("a.py").write_text("def searcher(low, high): return low")
    _, err = finish(start(*words.split(), name, preexec_fn=no_room), 2)
    assert ("cannot be written" in err or "temporary file" in err) and Path(name).read_text() == "old"


@pytest.mark.parametrize("path", ["/proc/out.csv", "no-folder/out.csv", "folder.csv"])
def test_an_unwritable_place(saddle, path):
    Path("folder.csv").mkdir()
    for words in (["convert", "rps"], ["plan", "rps", "--csv"]):
        assert f"{path}: cannot be written" in saddle(*words, path, status=2).err


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_terminal_that_is_not_utf8(monkeypatch, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    Path("game.csv").write_text(",石,b\nété,1,-1\nc,-1,1\n", encoding="utf-8")
    assert r"\u77f3" in finish(start("solve", "game.csv", "--explain"), 0)[0]
    assert "After 1 round" in finish(start("play", "game.csv", "--rounds", 1), 0, b"\xff\xfe\n1\n")[0]


def test_the_library_works_in_spawned_processes():
    Path("script.py").write_text(
        "import multiprocessing, saddlepoint as sp\n"
        "def mean(game):\n"
        "    return sp.tournament(game, lambda view, moves: moves[0], 'uniform', jobs=2).results[0].mean\n"
        "if __name__ == '__main__':\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        print(pool.apply(sp.solve, [sp.load('kuhn')]).value, pool.apply(mean, ['biased-match']))\n"
    )
    assert subprocess.check_output([sys.executable, "script.py"], text=True).split() == ["-1/18", "5/2"]
