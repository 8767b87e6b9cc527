"""Checking searchers against every hidden number and every allowed lie."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from saddlepoint.arena.entrants import Code
from saddlepoint.arena.farm import Farm, Fault, Venue
from saddlepoint.model.errors import InputError, NotExactError, SaddlepointError, WorkerError
from saddlepoint.model.progress import report
from saddlepoint.search.plan import EFFORT, optimal
from saddlepoint.search.players import Player, as_searcher
from saddlepoint.search.state import HIGHER, NOT_HIGHER, State, after, is_over, opening
from saddlepoint.search.submissions import submissions
from saddlepoint.workers.trail import TooSlow, mark

_SHOWN_QUESTIONS = 12


@dataclass(frozen=True)
class Grade:
    """`worst` and `mean` are summed over the sizes. `excess` is how far `worst` is above the optimum."""

    name: str
    status: str
    """`passed`, `failed`, or `ungraded` if no fault was found but not every game could be followed."""
    worst: int | None = None
    mean: Fraction | None = None
    excess: int | None = None
    rank: int | None = None
    problem: str | None = None

    @property
    def ok(self) -> bool:
        return self.problem is None


class _Exam(NamedTuple):
    sizes: Sequence[int]
    lies: int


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
    """Grade the function `searcher` of each file, or of each under a folder, on 0..n for each size n."""
    exam = _Exam(list(sizes) if isinstance(sizes, Iterable) else [sizes], lies)
    best = sum(optimal(n, lies=lies, effort=effort).lower for n in exam.sizes)
    entries = submissions([files] if isinstance(files, str | os.PathLike) else files)
    if not (exam.sizes and (codes := [code for _, code, _ in entries if code])):
        raise InputError("there is nothing to grade. Give a size, and .py files or a folder that holds some.")
    grades = []
    with Farm(exam, Venue(jobs, cluster, seconds), timed_whole=True) as farm:
        outcomes = farm.run(_examine, [(code, None) for code in codes])
        for name, code, problem in entries:
            report(f"grading {name}")
            if not code:
                grades.append(Grade(name, "failed", problem=problem))
            elif isinstance(outcome := next(outcomes), Fault):
                status = "ungraded" if isinstance(outcome.error, TooSlow | NotExactError) else "failed"
                grades.append(Grade(name, status, problem=_problem(farm, code, outcome)))
            else:
                grades.append(Grade(name, "passed", *outcome, excess=outcome[0] - best))
    scores = sorted((one.worst, one.mean) for one in grades if one.ok)
    return [replace(one, rank=scores.index((one.worst, one.mean)) + 1) if one.ok else one for one in grades]


def _problem(farm: Farm[_Exam], code: Code, fault: Fault) -> str:
    """A worker that hung or died left only a count of calls, so another finds the game that led there."""
    if not isinstance(fault.error, WorkerError):
        return str(fault.error)
    if isinstance(fault.error, TooSlow) and fault.marks:
        n, states = farm.shared.sizes[fault.marks[0]], fault.marks[1]
        return (
            f"on 0..{n}: time ran out after {states:,} positions, with no fault so far. "
            "Raise --seconds, or lower N."
        )
    if not fault.marks:
        return str(fault.error.within("while loading"))
    [again] = farm.run(_examine, [(code, fault.marks[:2])])
    if isinstance(again, Fault) and not isinstance(again.error, WorkerError):
        return f"{again.error.place}: {fault.error.cause}{again.error.cause}"
    return str(fault.error.within(f"on 0..{farm.shared.sizes[fault.marks[0]]}"))


def _examine(exam: _Exam, task: tuple[Code, tuple[int, ...] | None]) -> tuple[int, Fraction]:
    code, stop = task
    searcher = as_searcher(code.load(), exam.lies)
    searcher.leaves_marks = False
    worst, mean = 0, Fraction(0)
    for position, n in enumerate(exam.sizes):
        start = opening(n, exam.lies)
        longest, average = _scores(start, _explore(start, searcher, position, stop))
        worst, mean = worst + longest, mean + average
    return worst, mean


_Questions = dict[State, list[tuple[Fraction | int, State, State]]]


def _explore(start: State, searcher: Player[int], position: int, stop: tuple[int, ...] | None) -> _Questions:
    """Each state's questions, as a chance and two next states. Going breadth-first finds a shortest fault."""
    came_from: dict[State, tuple[State, int, bool] | None] = {start: None}
    waiting, questions = [] if is_over(start) else [start], _Questions()
    for count, state in enumerate(waiting):
        mark(position, count)
        try:
            if stop == (position, count):
                raise InputError("", searcher.place(state))
            odds = searcher.odds(state)
        except SaddlepointError as error:
            raise type(error)(f"{error.cause} {_story(start, state, came_from)}", error.place) from None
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


def _story(start: State, state: State, came_from: dict[State, tuple[State, int, bool] | None]) -> str:
    answers = []
    while step := came_from[state]:
        state, split, answer = step
        answers.append(f"{'higher' if answer else 'not higher'} than {split}")
    if len(answers) > _SHOWN_QUESTIONS:
        answers[4:-4] = [f"{len(answers) - 8:,} more"]
    when = f"after the answers: {'; '.join(reversed(answers))}" if answers else "at the start"
    return f"That is on 0..{start.high}, {when}."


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
