"""Every entrant for the first player against every entrant for the second."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import NamedTuple, TypeAlias

from saddlepoint.core.errors import NotExactError, WorkerError
from saddlepoint.core.game import Game, InputFile
from saddlepoint.core.numbers import fraction
from saddlepoint.core.strategy import Weights
from saddlepoint.forms import Explicit, form_of
from saddlepoint.play.agents import Agent, FunctionAgent, TableAgent, position_text
from saddlepoint.play.evaluation import Evaluation, behaviour_strategy, evaluate_exactly, sampled
from saddlepoint.play.sampling import Tally, play_out, scored_players
from saddlepoint.play.scoring import worst_case
from saddlepoint.rules.graph import Graph
from saddlepoint.runtime.heartbeat import mark
from saddlepoint.runtime.pool import Fault, PoolSettings, WorkerPool, batches
from saddlepoint.runtime.portable_code import Code
from saddlepoint.runtime.progress import report
from saddlepoint.runtime.randomness import seeded, stream

Entrant: TypeAlias = Weights | Code
Place: TypeAlias = tuple[int, int]
"""The player that an entrant plays as, and its index among that player's entrants."""

SAMPLED_GAMES = 10_000
_PATIENCE = 5  # plays of a batch that run to the limit on their length, if no number of games was asked for
_LOADING = -1


@dataclass(frozen=True)
class Pairing:
    """The result of one entrant against another.

    Attributes:
        first: The name of the entrant that played first.
        second: The name of the entrant that played second.
        evaluation: The distribution of the first player's payoff, or None if either entrant failed. In a
            game that is not constant-sum, its `second` has the second player's.
        mean: The mean of that distribution, or None if either entrant failed.
        exact: Whether it was computed exactly, rather than bounded or sampled.

    Examples:
        >>> import saddlepoint as sp
        >>> [result] = sp.tournament("kuhn", "uniform", "uniform").results
        >>> print(result.first, result.second, result.mean)
        uniform uniform 1/8
    """

    first: str
    second: str
    evaluation: Evaluation | None

    @property
    def exact(self) -> bool:
        return bool(self.evaluation and self.evaluation.exact)

    @property
    def mean(self) -> Fraction | None:
        return self.evaluation.mean if self.evaluation else None


@dataclass(frozen=True)
class Standing:
    """An entrant's place in a tournament. Payoffs are the entrant's own.

    Attributes:
        name: The entrant's name.
        player: 0 if it played first, and 1 if it played second.
        rank: Its rank by `mean` among that player's entrants, from 1, or None if it has no results.
        mean: Its mean payoff over its pairings, or None if it has no results.
        worst_case: Its expected payoff against the opponent that is worst for it, which in a constant-sum
            game is a best response. None if it failed or can only be sampled. In a stochastic game it is
            a proved bound: the entrant gets at least this.
        problem: Why it failed, or None.

    Examples:
        >>> import saddlepoint as sp
        >>> standing = sp.tournament("kuhn", "uniform", "optimal").ranking[0]
        >>> print(standing.name, standing.worst_case)
        uniform -5/12
    """

    name: str
    player: int
    rank: int | None
    mean: Fraction | None
    worst_case: Fraction | None
    problem: str | None


@dataclass(frozen=True)
class Tournament:
    """The results of every first player against every second player, as `tournament` returns them.

    Attributes:
        results: A `Pairing` for each pair of entrants.
        ranking: A `Standing` for each entrant: the first players by rank, and then the second players.
        seed: The seed that repeats any sampled games.

    Examples:
        >>> import saddlepoint as sp
        >>> held = sp.tournament("kuhn", ["optimal", "uniform"], "optimal")
        >>> [(result.first, result.second) for result in held.results]
        [('optimal', 'optimal'), ('uniform', 'optimal')]
    """

    game: Game = field(repr=False)
    results: list[Pairing]
    ranking: list[Standing]
    seed: int
    is_general_sum: bool = field(repr=False)
    files: tuple[InputFile, ...] = field(default=(), repr=False, compare=False)

    @property
    def is_sampled(self) -> bool:
        return any(result.evaluation and result.evaluation.games for result in self.results)


class _Context(NamedTuple):
    graph: Graph
    entrants: dict[Place, Entrant]
    seed: int


def hold_tournament(
    game: Game,
    sides: Sequence[Sequence[tuple[str, Entrant]]],
    games: int | None,
    seed: int,
    settings: PoolSettings,
) -> Tournament:
    names = {(player, i): name for player, side in enumerate(sides) for i, (name, _) in enumerate(side)}
    context = _Context(
        form_of(game, Explicit).graph(), {(player, i): sides[player][i][1] for player, i in names}, seed
    )
    tables = {place: entrant for place, entrant in context.entrants.items() if not isinstance(entrant, Code)}
    coded = [place for place in names if place not in tables]
    pairs = list(product(*([place for place in names if place[0] == player] for player in (0, 1))))
    problems: dict[Place, str] = {}
    found: dict[tuple[Place, ...], Evaluation] = {}
    with WorkerPool(context, settings, trusted=not coded) as pool:
        for place, table in zip(coded, pool.run(_tabulate, coded), strict=True):
            report(f"asked {names[place]} for its moves")
            if not isinstance(table, Fault):
                tables[place] = table
            elif not isinstance(table.error, NotExactError):
                problems[place] = _problem(context.graph, table)
        for pair in pairs:
            report(f"{names[pair[0]]} against {names[pair[1]]}")
            if problems.keys() & set(pair):
                continue
            if games is None and tables.keys() >= set(pair):
                found[pair] = evaluate_exactly(context.graph, [TableAgent(tables[place]) for place in pair])
            elif isinstance(outcome := _sample(pool, pair, games), Fault):
                problems[pair[outcome.marks[0] if outcome.marks else 0]] = _problem(context.graph, outcome)
            else:
                found[pair] = outcome
    found = {pair: evaluation for pair, evaluation in found.items() if not problems.keys() & set(pair)}
    results = [Pairing(names[pair[0]], names[pair[1]], found.get(pair)) for pair in pairs]
    return Tournament(
        game,
        results,
        _ranking(game, context.graph, names, tables, found, problems),
        seed,
        not context.graph.is_constant_sum,
    )


def _sample(pool: WorkerPool[_Context], pair: tuple[Place, ...], asked: int | None) -> Evaluation | Fault:
    games, patience = (asked, None) if asked else (SAMPLED_GAMES, _PATIENCE)
    tallies = [Tally() for _ in scored_players(pool.shared.graph)]
    for batch in pool.run(_play_batch, ((pair, *batch, patience) for batch in batches(games))):
        if isinstance(batch, Fault):
            return batch
        for tally, part in zip(tallies, batch, strict=True):
            tally.add(part)
        report(f"{tallies[0].games:,} of {games:,} games")
    return sampled(tallies, pool.shared.seed)


def _agent(context: _Context, place: Place) -> Agent:
    if not isinstance(entrant := context.entrants[place], Code):
        return TableAgent(entrant)
    mark(place[0], _LOADING)
    with seeded(stream(context.seed, "loading", place)):
        return FunctionAgent(context.graph, place[0], entrant.load())


def _tabulate(context: _Context, place: Place) -> Weights:
    agent = _agent(context, place)
    assert isinstance(agent, FunctionAgent)
    with seeded(stream(context.seed, "table", place), [agent.caller.function]):
        return behaviour_strategy(context.graph, agent)


def _play_batch(context: _Context, task: tuple[tuple[Place, ...], int, int, int | None]) -> list[Tally]:
    pair, number, games, patience = task
    agents, source = [_agent(context, place) for place in pair], stream(context.seed, pair, number)
    with seeded(source, [agent.caller.function for agent in agents if isinstance(agent, FunctionAgent)]):
        return play_out(context.graph, agents, games, source, patience)


def _problem(graph: Graph, fault: Fault) -> str:
    if not isinstance(fault.error, WorkerError) or not fault.marks:
        return str(fault.error)
    player, infoset = fault.marks[:2]
    return str(
        fault.error.within("while loading" if infoset == _LOADING else position_text(graph, player, infoset))
    )


def _own_mean(game: Game, evaluation: Evaluation, player: int) -> Fraction:
    if evaluation.second:
        return (evaluation, evaluation.second)[player].mean
    return game.own_result(player, game.stated(evaluation.mean))


def _ranking(
    game: Game,
    graph: Graph,
    names: dict[Place, str],
    tables: dict[Place, Weights],
    found: dict[tuple[Place, ...], Evaluation],
    problems: dict[Place, str],
) -> list[Standing]:
    means = {}
    for place in names:
        if results := [_own_mean(game, one, place[0]) for pair, one in found.items() if place in pair]:
            means[place] = fraction(*(sum(results, Fraction(0)) / len(results)).as_integer_ratio())
    standings = []
    for place, name in names.items():
        player, mean = place[0], means.get(place)
        rivals = [other for (side, _), other in means.items() if side == player]
        ahead = None if mean is None else sum(game.stated(other - mean) > 0 for other in rivals)
        is_known = place in tables and place not in problems
        worst = worst_case(game, graph, player, tables[place]) if is_known else None
        standings.append(
            Standing(name, player, None if ahead is None else ahead + 1, mean, worst, problems.get(place))
        )
    return sorted(standings, key=lambda standing: (standing.player, standing.rank or len(names) + 1))
