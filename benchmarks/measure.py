"""Timing calls and processes, and printing the results."""

import importlib.metadata
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

SADDLE = str(Path(sys.executable).with_name("saddle"))
_PEAK = "import os, subprocess, sys; p = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL); " + (
    "_, status, usage = os.wait4(p.pid, 0); print(usage.ru_maxrss, usage.ru_utime + usage.ru_stime); "
    "sys.exit(os.waitstatus_to_exitcode(status))"
)


def seconds(
    job: Callable[[], object],
    runs: int = 5,
    budget: float = 10.0,
    clock: Callable[[], float] = time.perf_counter,
) -> float:
    """The median of several runs, or of fewer once they have taken `budget` seconds."""
    times: list[float] = []
    while len(times) < runs and sum(times) < budget:
        start = clock()
        job()
        times.append(clock() - start)
    return statistics.median(times)


def process_seconds(*command: object, runs: int = 7) -> float:
    words = list(map(str, command))
    return seconds(lambda: subprocess.run(words, check=True, stdout=subprocess.DEVNULL), runs)


class Run(NamedTuple):
    status: int
    seconds: float
    megabytes: float
    errors: str
    cpu_seconds: float


def ended(*command: object) -> Run:
    """A small process starts the command, since a child's peak includes what its parent held."""
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", _PEAK, *map(str, command)], capture_output=True, text=True)
    peak, cpu_seconds = map(float, done.stdout.split())
    megabytes = peak * (1 if os.uname().sysname == "Darwin" else 1024) / 1e6
    return Run(done.returncode, time.perf_counter() - start, megabytes, done.stderr, cpu_seconds)


def peak_megabytes(*command: object) -> float:
    if (run := ended(*command)).status:
        raise RuntimeError(run.errors)
    return run.megabytes


def version(package: str) -> str | None:
    try:
        return importlib.metadata.version(package)
    except importlib.metadata.PackageNotFoundError:
        return None


def shown(time_taken: float | None) -> str:
    if time_taken is None:
        return "not installed"
    return f"{time_taken:.3g} s" if time_taken >= 0.1 else f"{1000 * time_taken:.3g} ms"


def table(title: str, *headings: str) -> None:
    print(f"\n## {title}\n")
    row(*headings)
    row(*["---"] * len(headings))


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def versus(job: str, ours: float, peer: str, theirs: float | None, target: float | None) -> None:
    """One row of a comparison: how many times faster we are, beside how many we aim for."""
    ratio = "" if theirs is None else f"{theirs / ours:,.{1 if theirs > ours else 2}f}"
    verdict = "not measured" if theirs is None else "met" if theirs / ours >= (target or 0) else "MISSED"
    row(job, shown(ours), peer, shown(theirs), ratio, f"{target:g}, {verdict}" if target else "")


VERSUS = ("Job", "Saddlepoint", "Beside", "Its time", "Times faster", "Target")
