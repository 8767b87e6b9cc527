"""The distribution of the payoff for given strategies, exact or sampled."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, cast

from saddlepoint.core.number_text import decimal_text, friendly_text
from saddlepoint.core.numbers import fraction
from saddlepoint.core.strategy import Weights
from saddlepoint.core.text import counted, listed
from saddlepoint.extensive.analysis.reach import payoff_distribution, reachable
from saddlepoint.play import markov_chain
from saddlepoint.play.agents import Agent, FunctionAgent, watched
from saddlepoint.play.sampling import Tally, scored_players
from saddlepoint.rules.graph import Graph
from saddlepoint.stochastic.game import StochasticGame

_FLOAT_RANGE = 10**300


@dataclass(frozen=True, repr=False)
class Evaluation:
    """The distribution of the first player's payoff under given strategies, as `evaluate` returns it.

    Attributes:
        distribution: The probability of each payoff, or in a sample its share of the games. In a stochastic
            game it is None if there are too many payoffs to list, or if only the mean was computed.
        mean: The expected payoff, the middle of its proved bounds, or the sample's mean.
        exact: Whether the mean was computed exactly, rather than bounded or sampled.
        games: The number of sampled games, or None if the result is not a sample.
        seed: The seed that repeats the sample, or None if the result is not a sample.
        interval: For a sample, a 95% confidence interval for the expected payoff, and otherwise proved
            bounds on it. None if the result is exact or rests on one game.
        cut_off: How many sampled games were stopped before their end, and scored by their rewards so far.
        others: Unless the game is two-player constant-sum, the same for each later player's payoff.
        second: The first of those, or None.

    Examples:
        >>> import saddlepoint as sp
        >>> result = sp.evaluate("kuhn", "optimal", "optimal")
        >>> print(result.mean, result.exact)
        -1/18 True
    """

    distribution: dict[Fraction, Fraction] | None
    mean: Fraction
    exact: bool = True
    interval: tuple[float, float] | None = None
    games: int | None = None
    seed: int | None = None
    cut_off: int = 0
    others: "tuple[Evaluation, ...]" = ()

    @property
    def second(self) -> "Evaluation | None":
        return self.others[0] if self.others else None

    def __repr__(self) -> str:
        if self.games is None and not self.exact:
            return f"<Evaluation: mean about {decimal_text(self.mean, 9)}, between proved bounds>"
        how = "exact" if self.games is None else f"over {counted(self.games, 'game')} with seed {self.seed}"
        means = listed([friendly_text(one.mean) for one in (self, *self.others)], 10)
        cut = f", {self.cut_off:,} cut off" if self.cut_off else ""
        return f"<Evaluation: mean {means}, {how}{cut}>"


def mean_interval(distribution: Mapping[int, Fraction], games: int | None) -> tuple[float, float] | None:
    mean, square = (
        sum((value**k * share for value, share in distribution.items()), Fraction(0)) for k in (1, 2)
    )
    return _student_interval(mean, square, games) if games else None


def _student_interval(mean: Fraction, mean_square: Fraction, games: int) -> tuple[float, float] | None:
    """Student's 95% interval for the true mean. None if it rests on one game."""
    if games < 2 or mean_square >= _FLOAT_RANGE:
        return None
    from scipy.special import stdtrit

    margin = float(stdtrit(games - 1, 0.975)) * math.sqrt((mean_square - mean**2) / (games - 1))
    return float(mean) - margin, float(mean) + margin


def evaluate_exactly(graph: Graph, agents: Sequence[Any]) -> Evaluation:
    """In a stochastic game, it may find only the mean, or only bounds on that."""
    with watched(agents):
        if graph.is_plain:
            first, *others = (_listed(payoff_distribution(graph, agents, k)) for k in scored_players(graph))
            return replace(first, others=tuple(others))
        if distribution := markov_chain.payoff_distribution(graph, agents):
            return _listed(distribution)
        if any(isinstance(agent, FunctionAgent) for agent in agents):
            _ask(graph, dict(enumerate(agents)))
    from saddlepoint.stochastic.solvers.guarantees import expected_payoff

    lower, upper = expected_payoff(cast(StochasticGame, graph), agents[0].weights, agents[1].weights)
    mean = fraction(*((lower + upper) / 2).as_integer_ratio())
    if lower == upper or max(-lower, upper) >= _FLOAT_RANGE:
        return Evaluation(None, mean, lower == upper)
    return Evaluation(None, mean, False, (math.nextafter(lower, -math.inf), math.nextafter(upper, math.inf)))


def _listed(distribution: dict[Fraction, Fraction]) -> Evaluation:
    mean = sum((payoff * share for payoff, share in distribution.items()), Fraction(0))
    return Evaluation(distribution, fraction(mean.numerator, mean.denominator))


def sampled(tallies: Sequence[Tally], seed: int) -> Evaluation:
    tally, *others = tallies
    games, counts = tally.games, sorted((tally.counts or {}).items())
    mean = fraction(*(tally.total / games).as_integer_ratio())
    return Evaluation(
        {payoff: Fraction(count, games) for payoff, count in counts} or None,
        mean,
        False,
        _student_interval(mean, tally.squares / games, games),
        games,
        seed,
        tally.cut_off,
        tuple(sampled([other], seed) for other in others),
    )


def behaviour_strategy(graph: Graph, agent: FunctionAgent) -> Weights:
    """The strategy's weights wherever some opponent could lead it. Elsewhere it is not asked."""
    with watched([agent]):
        _ask(graph, {agent.player: agent})
    return agent.weights


def _ask(graph: Graph, agents: Mapping[int, Agent]) -> None:
    """Have the agents give their odds wherever play can reach."""
    deque(reachable(graph, agents), maxlen=0)
