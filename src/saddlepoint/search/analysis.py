"""The distribution of a game's length for any searcher and hider."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from fractions import Fraction

from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.core.errors import NotExactError, StrategyError
from saddlepoint.core.numbers import reduced
from saddlepoint.play.evaluation import mean_interval
from saddlepoint.runtime.pool import Fault, PoolSettings, WorkerPool
from saddlepoint.runtime.progress import report
from saddlepoint.runtime.randomness import chosen_seed, seeded, stream
from saddlepoint.search.games import games_of
from saddlepoint.search.matchup import Matchup, PlayerLike, arrange
from saddlepoint.search.players import Player, placed_error
from saddlepoint.search.policy import EFFORT, SearchPolicy
from saddlepoint.search.sneaky import Sneaky
from saddlepoint.search.state import HIGHER, NOT_HIGHER, State, after, is_over, moved_to_zero

WORK = 4_000_000  # about a microsecond each
SAMPLED_GAMES = 10_000
_SAMPLED_QUESTIONS = 1_000_000
_NEW_STEP = 12
_TREE_NODES = 160


@dataclass(frozen=True)
class Branch:
    """A searcher's decision tree: a split with the trees for "not higher" and "higher", or a leaf."""

    state: State
    split: int | None = None
    answers: tuple["Branch", ...] = ()


@dataclass(frozen=True)
class Analysis:
    """The distribution of the number of questions in a game, as `analyze` returns it.

    Attributes:
        distribution: The probability of each number of questions, or in a sample its share of the games.
        mean: The expected number of questions, or the sample's mean.
        worst: The longest game that can happen, or in a sample the longest that did.
        highers: The mean number of "higher" answers.
        exact: Whether the distribution was computed exactly rather than sampled.
        games: The number of sampled games, or None if the result is exact.
        seed: The seed that repeats the sample, or None if the result is exact.
        interval: A 95% confidence interval for the mean, or None if the result is exact or rests on one game.

    Examples:
        >>> import saddlepoint as sp
        >>> analysis = sp.search.analyze(2, "binary", "random-location")
        >>> analysis.distribution
        {1: Fraction(1, 3), 2: Fraction(2, 3)}
    """

    distribution: dict[int, Fraction]
    highers: Fraction
    games: int | None = None
    seed: int | None = None
    tree: Branch | None = field(default=None, repr=False)
    """The top of the searcher's decision tree, if it is deterministic."""
    sneaky_guessed: bool = False
    """Whether `sneaky` could not look ahead, so that the searcher's true worst case may be longer."""
    optimal_guessed: bool = False
    """Whether the `optimal` searcher had no proof to follow, so another may have a shorter worst case."""

    @property
    def exact(self) -> bool:
        return self.games is None

    @property
    def mean(self) -> Fraction:
        mean = sum(
            (length * fmpq(*share.as_integer_ratio()) for length, share in self.distribution.items()), fmpq(0)
        )
        return reduced(mean)

    @property
    def worst(self) -> int:
        """The longest game that can happen, or if sampled the longest that did."""
        return max(self.distribution)

    @property
    def interval(self) -> tuple[float, float] | None:
        return mean_interval(self.distribution, self.games)


def analyze(
    n: int,
    searcher: PlayerLike = "binary",
    hider: PlayerLike = "naive",
    *,
    lies: int = 0,
    games: int | None = None,
    seed: int | None = None,
    effort: int = EFFORT,
    seconds: float = 10.0,
) -> Analysis:
    """Find how many questions a searcher needs against a hider.

    The result is exact where that is affordable, and sampled otherwise.

    Args:
        n: The highest number. The hidden number is one of 0..n.
        searcher: A function, "file.py:function", or a built-in's name such as "binary" or "optimal".
        hider: A function, "file.py:function", or a built-in's name such as "naive" or "sneaky".
        lies: How many times the hider may lie.
        games: If given, sample this many games instead of computing the exact distribution.
        seed: Makes the random choices repeatable. By default a fresh seed is drawn.
        effort: How many states the proof of the optimal search may examine.
        seconds: The time limit for each call of a function from a file.

    Returns:
        The `Analysis`, with the distribution, its mean and the worst case.

    Examples:
        >>> import saddlepoint as sp
        >>> analysis = sp.search.analyze(100, "binary", "sneaky")
        >>> analysis.worst, analysis.exact
        (7, True)
    """
    matchup = arrange(n, lies, effort, searcher, hider)
    with WorkerPool(matchup, PoolSettings(seconds=seconds), trusted=not matchup.runs_files) as pool:
        [found] = pool.run(
            _analyze, [(None if games is None else limits.game_count(games), chosen_seed(seed))]
        )
    if isinstance(found, Fault):
        raise placed_error(found)
    return found


def _analyze(matchup: Matchup, task: tuple[int | None, int]) -> Analysis:
    (games, seed), tree = task, None
    searcher, hider = matchup.players(seed)
    guessed = (
        isinstance(hider.function, Sneaky) and hider.function.longest is None,
        isinstance(searcher.function, SearchPolicy) and not searcher.function.is_proved,
    )
    try:
        with seeded(stream(seed, "exact"), [searcher.function, hider.function]):
            distribution, highers = (
                _exactly(matchup.start, searcher, hider) if games is None else ({}, Fraction(0))
            )
            tree = _decision_tree(matchup.start, searcher)
        if distribution:
            return Analysis(distribution, highers, None, None, tree, *guessed)
    except NotExactError:
        pass
    lengths, higher_answers, asked = Counter[int](), 0, 0
    with closing(games_of(matchup, seed)) as played:
        for count, game in enumerate(played, 1):
            lengths[len(game.questions)] += 1
            higher_answers, asked = higher_answers + game.highers, asked + len(game.questions)
            if count == (games or SAMPLED_GAMES) or (
                games is None and asked > _SAMPLED_QUESTIONS and count > 1
            ):
                break
    shares = {length: Fraction(times, count) for length, times in sorted(lengths.items())}
    return Analysis(shares, Fraction(higher_answers, count), count, seed, tree, *guessed)


def _exactly(
    start: State, searcher: Player[int], hider: Player[bool]
) -> tuple[dict[int, Fraction], Fraction]:
    """Carry the probability of each state forward, one question at a time."""
    key = moved_to_zero if searcher.anywhere and hider.anywhere else lambda state: state
    steps: dict[State, tuple[dict[State, fmpq], fmpq]] = {}
    layer, distribution, highers, work = {start: fmpq(1)}, {}, fmpq(0), 0
    for asked in range(limits.QUESTIONS.value + 1):
        following: dict[State, fmpq] = {}
        ended, is_certain = fmpq(0), list(layer.values()) == [1]
        for state, chance in layer.items():
            if is_over(state):
                ended += chance
                continue
            if (step := steps.get(state)) is None:
                calls, step = searcher.caller.calls, _step(state, searcher, hider, key)
                if not (is_certain and len(step[0]) == 1):  # a game without chance is as cheap as one sample
                    steps[state] = step
                    work += _NEW_STEP * (searcher.caller.calls - calls + len(step[0]))
            highers += chance * step[1]
            for child, share in step[0].items():
                following[child] = chance * share + following.get(child, 0)
            if (work := work + (not is_certain) * len(step[0]) * (1 + chance.q.bit_length() // 200)) > WORK:
                raise NotExactError("there are too many states.")
        if ended:
            distribution[asked] = reduced(ended)
        if not (layer := following):
            searcher.caller.confirm()
            hider.caller.confirm()
            return distribution, reduced(highers)
        if asked % 1000 == 999 or len(layer) > 1000:
            report(f"following every game, question {asked + 1:,}")
    raise limits.QUESTIONS.passed("one game", fix="Try fewer numbers.")


def _step(
    state: State, searcher: Player[int], hider: Player[bool], key: Callable[[State], State]
) -> tuple[dict[State, fmpq], fmpq]:
    """The chance of each next state, and of the answer "higher"."""
    children: dict[State, fmpq] = {}
    higher = fmpq(0)
    for split, asks in searcher.odds(state).items():
        for answer, says in hider.odds(state, split).items():
            child = key(after(state, split, answer))
            share = fmpq(asks.numerator * says.numerator, asks.denominator * says.denominator)
            children[child] = share + children.get(child, 0)
            higher += share * int(answer)
    return children, higher


def _decision_tree(start: State, searcher: Player[int]) -> Branch | None:
    """As many whole levels as fit in a picture."""
    splits: dict[State, int] = {}
    level, depth, nodes = [start], 0, 1
    try:
        while level := [state for state in level if not is_over(state)]:
            if nodes + 2 * len(level) > _TREE_NODES:
                break
            for state in level:
                splits[state], *others = searcher.odds(state)
                if others:
                    return None
            level = [
                after(state, splits[state], answer) for state in level for answer in (NOT_HIGHER, HIGHER)
            ]
            depth, nodes = depth + 1, nodes + len(level)
        searcher.caller.confirm()
    except (NotExactError, StrategyError):  # this hider never leads it there, so it is no fault of the pair
        return None

    def grown(state: State, levels: int) -> Branch:
        if is_over(state) or not levels:
            return Branch(state)
        below = (grown(after(state, splits[state], answer), levels - 1) for answer in (NOT_HIGHER, HIGHER))
        return Branch(state, splits[state], tuple(below))

    return grown(start, depth)
