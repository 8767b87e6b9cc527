"""Playing one game of search, or many."""

import math
import random
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError
from saddlepoint.runtime.pool import Fault, PoolSettings, WorkerPool, batches
from saddlepoint.runtime.progress import report
from saddlepoint.runtime.randomness import chosen_seed, seeded, stream
from saddlepoint.search.matchup import Matchup, Person, PlayerLike, arrange
from saddlepoint.search.players import Player, placed_error
from saddlepoint.search.policy import EFFORT
from saddlepoint.search.state import State, after, is_over


@dataclass(frozen=True)
class Game:
    """One finished game of search, as `play` returns it.

    Attributes:
        number: The number that was found.
        questions: For each question "Is it higher than s?", the pair of s and the answer.
        highers: How many of the answers were "higher".
        lies: Which answers were false, counting from 1.

    Examples:
        >>> import saddlepoint as sp
        >>> game = sp.search.play(7, "binary", "naive:at=5")
        >>> game.questions, game.highers
        ([(3, True), (5, False), (4, True)], 2)
    """

    number: int
    questions: list[tuple[int, bool]]

    @property
    def highers(self) -> int:
        return sum(answer for _, answer in self.questions)

    @property
    def lies(self) -> list[int]:
        """Which answers, counting from 1, were false."""
        return [i for i, (split, answer) in enumerate(self.questions, 1) if answer != (self.number > split)]


@dataclass(frozen=True)
class Series:
    """The lengths of many games of search, as `tournament` returns them.

    Attributes:
        counts: For each number of questions, how many games took that many.
        mean: The mean number of questions.
        deviation: The population standard deviation of that number.
        lengths: The number of questions in each game. It is empty unless `listed` was true.
        highers: The number of "higher" answers in each game. It is empty unless `listed` was true.
        seed: The seed that repeats the games.

    Examples:
        >>> import saddlepoint as sp
        >>> series = sp.search.tournament(3, 7, "binary", "elbow-room")
        >>> series.counts, series.lengths, series.deviation
        ({3: 3}, [3, 3, 3], 0.0)
    """

    counts: dict[int, int]
    seed: int
    lengths: list[int] = field(repr=False)
    highers: list[int] = field(repr=False)

    @property
    def mean(self) -> float:
        return float(self._moment(1))

    @property
    def deviation(self) -> float:
        """The population's standard deviation."""
        return math.sqrt(self._moment(2) - self._moment(1) ** 2)

    def _moment(self, power: int) -> Fraction:
        total = sum(length**power * count for length, count in self.counts.items())
        return Fraction(total, max(sum(self.counts.values()), 1))


def one_game(
    start: State, searcher: Player[int], hider: Player[bool], source: random.Random, most: int
) -> Game:
    state, questions = start, []
    while not is_over(state):
        split = searcher.sample(source, state)
        questions.append((split, answer := hider.sample(source, state, split)))
        state = after(state, split, answer)
        if len(questions) > most:
            raise limits.QUESTIONS.passed("one game", fix="Try fewer numbers.")
    return Game(state.low, questions)


def games_of(matchup: Matchup, seed: int, batch: int = 0) -> Generator[Game, None, None]:
    """Games without end. The generators stay seeded until the iterator is closed."""
    (searcher, hider), source = matchup.players(seed), stream(seed, "search", batch)
    start, most = matchup.start, limits.QUESTIONS.value
    with seeded(source, [searcher.function, hider.function]):
        while True:
            yield one_game(start, searcher, hider, source, most)


def play(
    n: int,
    searcher: PlayerLike | Person = "binary",
    hider: PlayerLike | Person = "naive",
    *,
    lies: int = 0,
    seed: int | None = None,
    effort: int = EFFORT,
) -> Game:
    """Play one game of search.

    Args:
        n: The highest number. The hidden number is one of 0..n.
        searcher: A function, "file.py:function", or a built-in's name such as "binary" or "optimal".
        hider: A function, "file.py:function", or a built-in's name such as "naive" or "sneaky".
        lies: How many times the hider may lie.
        seed: Makes the random choices repeatable. By default a fresh seed is drawn.
        effort: How many states the proof of the optimal search may examine.

    Returns:
        The finished `Game`, with every question and answer.

    Examples:
        >>> import saddlepoint as sp
        >>> sp.search.play(100, lambda low, high: (low + high) // 2, "naive:at=42").number
        42
    """
    with closing(games_of(arrange(n, lies, effort, searcher, hider), chosen_seed(seed))) as games:
        return next(games)


def tournament(
    games: int,
    n: int,
    searcher: PlayerLike = "binary",
    hider: PlayerLike = "naive",
    *,
    lies: int = 0,
    seed: int | None = None,
    effort: int = EFFORT,
    listed: bool = True,
    jobs: int = 1,
    cluster: str | None = None,
    seconds: float = 10.0,
) -> Series:
    """Play many games between one searcher and one hider.

    Args:
        games: The number of games.
        n: The highest number. The hidden number is one of 0..n.
        searcher: A function, "file.py:function", or a built-in's name such as "binary" or "optimal".
        hider: A function, "file.py:function", or a built-in's name such as "naive" or "sneaky".
        lies: How many times the hider may lie.
        seed: Makes the random choices repeatable. By default a fresh seed is drawn.
        effort: How many states the proof of the optimal search may examine.
        listed: Whether to keep each game's result. If not, memory does not grow with `games`.
        jobs: The number of local processes.
        cluster: The address of a Dask scheduler, to use instead of local processes.
        seconds: The time limit for each call of a user's function that runs in a worker process.

    Returns:
        The `Series` of the games' lengths.

    Examples:
        >>> import saddlepoint as sp
        >>> sp.search.tournament(10, 63, "binary", "random-location", seed=1).mean
        6.0
    """
    matchup, seed = arrange(n, lies, effort, searcher, hider), chosen_seed(seed)
    return series_of(results(matchup, games, seed, PoolSettings(jobs, cluster, seconds)), seed, listed)


def series_of(played: Iterable[tuple[int, int]], seed: int, listed: bool) -> Series:
    counts, lengths, highers = Counter[int](), [], []
    for length, higher in played:
        counts[length] += 1
        if listed:
            lengths.append(length)
            highers.append(higher)
    return Series(dict(sorted(counts.items())), seed, lengths, highers)


def results(
    matchup: Matchup,
    games: int,
    seed: int,
    settings: PoolSettings,
    tell: Callable[[Game], None] | None = None,
) -> Iterator[tuple[int, int]]:
    """Each game's length and count of "higher". `tell` hears the end of each game that a person plays."""
    games, done = limits.game_count(games), 0
    if isinstance(matchup.searcher, Person) or isinstance(matchup.hider, Person):
        if settings.jobs > 1 or settings.cluster:
            raise InputError(
                f"a person plays in this process. "
                f"Leave out {wording.option('jobs')} and {wording.option('cluster')}."
            )
        with closing(games_of(matchup, seed)) as played:
            for game in islice(played, games):
                if tell:
                    tell(game)
                yield len(game.questions), game.highers
        return
    with WorkerPool(matchup, settings, trusted=not matchup.runs_files) as pool:
        for batch in pool.run(_play_batch, ((seed, *batch) for batch in batches(games))):
            if isinstance(batch, Fault):
                raise placed_error(batch)
            yield from batch
            report(f"{(done := done + len(batch)):,} of {games:,} games")


def _play_batch(matchup: Matchup, task: tuple[int, int, int]) -> list[tuple[int, int]]:
    seed, number, games = task
    with closing(games_of(matchup, seed, number)) as played:
        return [(len(game.questions), game.highers) for game in islice(played, games)]
