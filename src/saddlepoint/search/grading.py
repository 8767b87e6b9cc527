"""Grading the files that hold searchers, and saying why one did not pass."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, NotExactError, WorkerError
from saddlepoint.core.text import counted
from saddlepoint.runtime.heartbeat import Timeout, TooSlow
from saddlepoint.runtime.pool import Fault, PoolSettings, WorkerPool
from saddlepoint.runtime.portable_code import Code
from saddlepoint.runtime.progress import report
from saddlepoint.search.grading_jobs import LOADING, Assignment, Stopped, Task, check_every_game, check_sample
from saddlepoint.search.policy import EFFORT, optimal
from saddlepoint.search.submissions import submissions


@dataclass(frozen=True)
class Grade:
    """The result of one file's searcher, as `grade` returns it. The scores are None unless it passed.

    Attributes:
        name: The file's path.
        ok: Whether it passed.
        status: "passed", "failed", or "ungraded" if no fault was found but not every game could be checked.
        worst: The most questions that it needs, summed over the sizes.
        mean: Its mean number of questions over all hidden numbers and ways to lie, summed over the sizes.
        excess: How far `worst` exceeds the sum of the lower bounds from `optimal`.
        rank: Its rank among the files that passed, by `worst` and then by `mean`, from 1.
        problem: Why it did not pass, or None.

    Examples:
        >>> import saddlepoint as sp
        >>> from pathlib import Path
        >>> _ = Path("slow.py").write_text("def searcher(low, high): return low")
        >>> [grade] = sp.search.grade(7, "slow.py")
        >>> grade.status, grade.worst, grade.excess
        ('passed', 7, 4)
    """

    name: str
    status: str
    worst: int | None = None
    mean: Fraction | None = None
    excess: int | None = None
    rank: int | None = None
    problem: str | None = None

    @property
    def ok(self) -> bool:
        return self.problem is None


def grade(
    sizes: int | Sequence[int],
    files: Iterable[str | os.PathLike[str]] | str | os.PathLike[str],
    *,
    lies: int = 0,
    effort: int = EFFORT,
    jobs: int = 1,
    cluster: str | None = None,
    seconds: float = 10.0,
) -> list[Grade]:
    """Check the function `searcher` of each file against every hidden number and every allowed lie.

    Args:
        sizes: The highest number n of the range 0..n, or a list of several.
        files: A Python file or a folder of them, or a list of those.
        lies: How many times the hider may lie.
        effort: How many states the proof of the optimal search may examine.
        jobs: The number of local processes.
        cluster: The address of a Dask scheduler, to use instead of local processes.
        seconds: The time limit for checking one file.

    Returns:
        A `Grade` for each file.

    Examples:
        >>> import saddlepoint as sp
        >>> from pathlib import Path
        >>> _ = Path("halves.py").write_text("def searcher(low, high): return (low + high) // 2")
        >>> [(grade.name, grade.ok, grade.worst) for grade in sp.search.grade(100, ["halves.py"])]
        [('halves.py', True, 7)]
    """
    assignment = Assignment(list(sizes) if isinstance(sizes, Iterable) else [sizes], lies)
    best = sum(optimal(n, lies=lies, effort=effort).lower for n in assignment.sizes)
    entries = submissions([files] if isinstance(files, str | os.PathLike) else files)
    if not (assignment.sizes and (codes := [code for _, code, _ in entries if code])):
        raise InputError("there is nothing to grade. Give a size, and .py files or a folder that holds some.")
    grades = []
    with WorkerPool(assignment, PoolSettings(jobs, cluster, seconds), timed_whole=True) as pool:
        outcomes = pool.run(check_every_game, [(code, None) for code in codes])
        for name, code, problem in entries:
            report(f"grading {name}")
            if not code:
                grades.append(Grade(name, "failed", problem=problem))
            elif isinstance(outcome := next(outcomes), Fault):
                grades.append(_not_passed(pool, name, code, outcome))
            else:
                grades.append(Grade(name, "passed", *outcome, excess=outcome[0] - best))
    scores = sorted((one.worst, one.mean) for one in grades if one.ok)
    return [replace(one, rank=scores.index((one.worst, one.mean)) + 1) if one.ok else one for one in grades]


def _not_passed(pool: WorkerPool[Assignment], name: str, code: Code, fault: Fault) -> Grade:
    """A searcher whose games could not all be followed may still be broken by a sampled one."""
    problem = _problem(pool, check_every_game, code, fault)
    if not isinstance(fault.error, TooSlow | NotExactError):
        return Grade(name, "failed", problem=problem)
    [sampled] = pool.run(check_sample, [(code, None)])
    if not isinstance(sampled, Fault):
        problem += f" No fault was found in {counted(sampled, 'sampled game')}."
    elif isinstance(sampled.error, TooSlow) or (
        isinstance(sampled.error, Timeout) and (not sampled.marks or sampled.marks[1] == LOADING)
    ):
        problem += " Sampled games found no fault before time ran out."
    else:
        return Grade(name, "failed", problem=_problem(pool, check_sample, code, sampled))
    return Grade(name, "ungraded", problem=problem)


def _problem(
    pool: WorkerPool[Assignment], job: Callable[[Assignment, Task], object], code: Code, fault: Fault
) -> str:
    """A worker that hung or died left only its marks, so another finds the game that led there."""
    if not isinstance(fault.error, WorkerError):
        return str(fault.error)
    if not fault.marks or fault.marks[1] == LOADING:
        return str(fault.error.within("while loading"))
    place = f"on 0..{pool.shared.sizes[fault.marks[0]]}"
    if isinstance(fault.error, TooSlow):
        return (
            f"{place}: time ran out after {counted(fault.marks[1], 'position')}, with no fault so far. "
            f"Raise {wording.option('seconds')}, or lower N."
        )
    [again] = pool.run(job, [(code, fault.marks)])
    if isinstance(again, Fault) and isinstance(again.error, Stopped):
        return f"{again.error.place}: {fault.error.cause}{again.error.cause}"
    return str(fault.error.within(place))
