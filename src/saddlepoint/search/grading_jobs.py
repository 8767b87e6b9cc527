"""What workers run to check a searcher: every hidden number and every allowed lie, or else a sample."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from saddlepoint.core.errors import SaddlepointError
from saddlepoint.core.numbers import fraction
from saddlepoint.runtime.heartbeat import mark
from saddlepoint.runtime.isolation import isolated
from saddlepoint.runtime.portable_code import Code
from saddlepoint.runtime.randomness import seeded, stream
from saddlepoint.search.players import Player, as_searcher
from saddlepoint.search.state import HIGHER, NOT_HIGHER, State, after, is_over, opening

_SHOWN_QUESTIONS = 12
_SAMPLED_GAMES, _SAMPLED_QUESTIONS = 1000, 50_000  # sampling ends with the round of sizes that passes either
_LONGEST_SAMPLE = 2000  # questions in one game
LOADING = -1  # marked in place of a count of positions

Task: TypeAlias = tuple[Code, tuple[int, ...] | None]
"""A searcher, and perhaps the marks of an earlier run at which to stop and tell the game so far."""


class Assignment(NamedTuple):
    sizes: Sequence[int]
    lies: int


class Stopped(SaddlepointError):
    """A second run has reached the position where the first one hung or died."""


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
        raise Stopped("", searcher.place(state))


def check_every_game(assignment: Assignment, task: Task) -> tuple[int, Fraction]:
    (code, stop), worst, mean = task, 0, Fraction(0)
    with _loaded(code, assignment.lies) as searcher:
        for position, n in enumerate(assignment.sizes):
            start = opening(n, assignment.lies)
            longest, average = _scores(start, _explore(start, searcher, position, stop))
            worst, mean = worst + longest, mean + average
    return worst, fraction(*mean.as_integer_ratio())


@isolated()  # one run for all the games, since starting one costs more than a game
def check_sample(assignment: Assignment, task: Task) -> int:
    """The count of games without a fault. Each has a fresh copy, in case the searcher has a memory."""
    (code, stop), games, asked = task, 0, 0
    while games < _SAMPLED_GAMES and asked < _SAMPLED_QUESTIONS:
        for position, n in enumerate(assignment.sizes):
            mark(position, LOADING)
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
