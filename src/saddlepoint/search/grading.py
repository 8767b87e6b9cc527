"""Checking searchers against every hidden number and every allowed lie, or else against a sample."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, NotExactError, SaddlepointError, WorkerError
from saddlepoint.core.numbers import fraction
from saddlepoint.core.progress import report
from saddlepoint.core.text import counted
from saddlepoint.runtime.heartbeat import Timeout, TooSlow, mark
from saddlepoint.runtime.isolation import isolated
from saddlepoint.runtime.pool import Fault, PoolSettings, WorkerPool
from saddlepoint.runtime.portable_code import Code
from saddlepoint.runtime.randomness import seeded, stream
from saddlepoint.search.players import Player, as_searcher
from saddlepoint.search.policy import EFFORT, optimal
from saddlepoint.search.state import HIGHER, NOT_HIGHER, State, after, is_over, opening
from saddlepoint.search.submissions import submissions

_SHOWN_QUESTIONS = 12
_SAMPLED_GAMES, _SAMPLED_QUESTIONS = 1000, 50_000  # sampling ends with the round of sizes that passes either
_LONGEST_SAMPLE = 2000  # questions in one game
_LOADING = -1  # marked in place of a count of positions

_Task: TypeAlias = tuple[Code, tuple[int, ...] | None]
"""A searcher, and perhaps the marks of an earlier run at which to stop and tell the game so far."""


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


class _Assignment(NamedTuple):
    sizes: Sequence[int]
    lies: int


class _Stopped(SaddlepointError):
    """A second run has reached the position where the first one hung or died."""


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
    assignment = _Assignment(list(sizes) if isinstance(sizes, Iterable) else [sizes], lies)
    best = sum(optimal(n, lies=lies, effort=effort).lower for n in assignment.sizes)
    entries = submissions([files] if isinstance(files, str | os.PathLike) else files)
    if not (assignment.sizes and (codes := [code for _, code, _ in entries if code])):
        raise InputError("there is nothing to grade. Give a size, and .py files or a folder that holds some.")
    grades = []
    with WorkerPool(assignment, PoolSettings(jobs, cluster, seconds), timed_whole=True) as pool:
        outcomes = pool.run(_check_every_game, [(code, None) for code in codes])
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


def _not_passed(pool: WorkerPool[_Assignment], name: str, code: Code, fault: Fault) -> Grade:
    """A searcher whose games could not all be followed may still be broken by a sampled one."""
    problem = _problem(pool, _check_every_game, code, fault)
    if not isinstance(fault.error, TooSlow | NotExactError):
        return Grade(name, "failed", problem=problem)
    [sampled] = pool.run(_sample, [(code, None)])
    if not isinstance(sampled, Fault):
        problem += f" No fault was found in {counted(sampled, 'sampled game')}."
    elif isinstance(sampled.error, TooSlow) or (
        isinstance(sampled.error, Timeout) and (not sampled.marks or sampled.marks[1] == _LOADING)
    ):
        problem += " Sampled games found no fault before time ran out."
    else:
        return Grade(name, "failed", problem=_problem(pool, _sample, code, sampled))
    return Grade(name, "ungraded", problem=problem)


def _problem(
    pool: WorkerPool[_Assignment], job: Callable[[_Assignment, _Task], object], code: Code, fault: Fault
) -> str:
    """A worker that hung or died left only its marks, so another finds the game that led there."""
    if not isinstance(fault.error, WorkerError):
        return str(fault.error)
    if not fault.marks or fault.marks[1] == _LOADING:
        return str(fault.error.within("while loading"))
    place = f"on 0..{pool.shared.sizes[fault.marks[0]]}"
    if isinstance(fault.error, TooSlow):
        return (
            f"{place}: time ran out after {counted(fault.marks[1], 'position')}, with no fault so far. "
            f"Raise {wording.option('seconds')}, or lower N."
        )
    [again] = pool.run(job, [(code, fault.marks)])
    if isinstance(again, Fault) and isinstance(again.error, _Stopped):
        return f"{again.error.place}: {fault.error.cause}{again.error.cause}"
    return str(fault.error.within(place))


@contextmanager
def _loaded(code: Code, lies: int, game: int = 0) -> Iterator[Player[int]]:
    """A fresh copy of the searcher, under a fixed seed so that grading can be repeated."""
    with seeded(stream(0, "loading", game)):
        searcher = as_searcher(code.load(), lies)
    searcher.leaves_marks = False
    with seeded(stream(0, "grading", game), [searcher.function]):
        yield searcher


def _arrive(
    searcher: Player[int], state: State, position: int, count: int, stop: tuple[int, ...] | None
) -> None:
    """The hash tells a second run from the first where chance that no seed governs has parted them."""
    mark(*(marks := (position, count, hash(state))))
    if marks == stop:
        raise _Stopped("", searcher.place(state))


def _check_every_game(assignment: _Assignment, task: _Task) -> tuple[int, Fraction]:
    (code, stop), worst, mean = task, 0, Fraction(0)
    with _loaded(code, assignment.lies) as searcher:
        for position, n in enumerate(assignment.sizes):
            start = opening(n, assignment.lies)
            longest, average = _scores(start, _explore(start, searcher, position, stop))
            worst, mean = worst + longest, mean + average
    return worst, fraction(*mean.as_integer_ratio())


@isolated()  # one run for all the games, since starting one costs more than a game
def _sample(assignment: _Assignment, task: _Task) -> int:
    """The count of games without a fault. Each has a fresh copy, in case the searcher has a memory."""
    (code, stop), games, asked = task, 0, 0
    while games < _SAMPLED_GAMES and asked < _SAMPLED_QUESTIONS:
        for position, n in enumerate(assignment.sizes):
            mark(position, _LOADING)
            with _loaded(code, assignment.lies, games := games + 1) as searcher:
                asked += _play(opening(n, assignment.lies), searcher, games, position, stop)
    return games


def _play(start: State, searcher: Player[int], game: int, position: int, stop: tuple[int, ...] | None) -> int:
    """The length of a game against a hider that favours the two ends, and strays never, seldom or often."""
    source, state, answers = stream(0, "hiding", game), start, list[tuple[int, bool]]()
    number = source.choice([0, start.high, *(source.randint(0, start.high) for _ in range(4))])
    straying = source.choice([0, 0.1, 0.5])
    while not is_over(state) and len(answers) < _LONGEST_SAMPLE:
        try:
            _arrive(searcher, state, position, game * _LONGEST_SAMPLE + len(answers), stop)
            split = searcher.sample(source, state)
        except SaddlepointError as error:
            raise _with_game(error, start, answers) from None
        answers.append((split, (number > split) != (source.random() < straying)))
        state = after(state, *answers[-1])
    return len(answers)


_Questions = dict[State, list[tuple[Fraction | int, State, State]]]


def _explore(start: State, searcher: Player[int], position: int, stop: tuple[int, ...] | None) -> _Questions:
    """Each state's questions, as a chance and two next states. Going breadth-first finds a shortest fault."""
    came_from: dict[State, tuple[State, int, bool] | None] = {start: None}
    waiting, questions = [] if is_over(start) else [start], _Questions()
    for count, state in enumerate(waiting):
        try:
            _arrive(searcher, state, position, count, stop)
            odds = searcher.odds(state)
        except SaddlepointError as error:
            raise _with_game(error, start, _answers_to(state, came_from)) from None
        questions[state] = []
        for split, share in odds.items():
            children = after(state, split, NOT_HIGHER), after(state, split, HIGHER)
            questions[state].append((share if len(odds) > 1 else 1, *children))
            for answer, child in zip((NOT_HIGHER, HIGHER), children, strict=True):
                if not is_over(child) and child not in came_from:
                    came_from[child] = state, split, answer
                    waiting.append(child)
    searcher.caller.confirm()
    return questions


def _answers_to(
    state: State, came_from: dict[State, tuple[State, int, bool] | None]
) -> list[tuple[int, bool]]:
    answers = []
    while step := came_from[state]:
        state, split, answer = step
        answers.append((split, answer))
    return answers[::-1]


def _with_game(error: SaddlepointError, start: State, answers: list[tuple[int, bool]]) -> SaddlepointError:
    told = [f"{'higher' if answer else 'not higher'} than {split}" for split, answer in answers]
    if len(told) > _SHOWN_QUESTIONS:
        told[4:-4] = [f"{len(told) - 8:,} more"]
    when = f"after the answers: {'; '.join(told)}" if told else "at the start"
    return type(error)(f"{error.cause} That is on 0..{start.high}, {when}.", error.place)


def _scores(start: State, questions: _Questions) -> tuple[int, Fraction]:
    """The longest game, and the mean over all games: one for each number and each way to lie about it."""
    scores: dict[State, tuple[int, Fraction | int, Fraction | int]] = {}
    over = 0, 1, 0
    # Every answer spends a lie or a candidate, so this order has each state after those that follow it.
    for state in sorted(
        questions, key=lambda state: sum([(b - a + 1) * (lies + 1) for a, b, lies in state.runs])
    ):
        longest = 0
        games: Fraction | int = 0
        asked: Fraction | int = 0
        for share, *children in questions[state]:
            for depth, count, total in (scores.get(child, over) for child in children):
                longest = max(longest, depth + 1)
                games += share * count
                asked += share * (total + count)
        scores[state] = longest, games, asked
    longest, games, asked = scores.get(start, over)
    return longest, Fraction(asked) / games
