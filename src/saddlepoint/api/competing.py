"""Evaluating strategies, and holding tournaments."""

from collections.abc import Callable, Iterable, Mapping, Sequence, ValuesView
from dataclasses import replace
from functools import cache
from numbers import Number
from typing import Any, TypeAlias

from saddlepoint.api import loading
from saddlepoint.api.forms import form_of
from saddlepoint.api.loading import GameLike, load
from saddlepoint.api.strategies import (
    BUILT_IN,
    Named,
    agent_of,
    entrant,
    in_our_terms,
    is_policy,
    is_stored,
    lazy_guarantee,
    solution_at_hand,
)
from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError, ScopeError, error_context
from saddlepoint.core.game import Game, InputFile, explicit
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Strategy
from saddlepoint.core.text import counted, distinct
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.extensive.sequence_form import imperfect_recall
from saddlepoint.play.agents import FunctionAgent, StrategyFunction
from saddlepoint.play.boards import board_of
from saddlepoint.play.evaluation import Evaluation, evaluate_exactly, sampled
from saddlepoint.play.match import Match, Opponent
from saddlepoint.play.policies import holds_mixes
from saddlepoint.play.sampling import play_out
from saddlepoint.play.scoring import Solved
from saddlepoint.play.tournaments import Entrant, Tournament, hold_tournament
from saddlepoint.rules.graph import TreeGame
from saddlepoint.runtime.pool import PoolSettings
from saddlepoint.runtime.portable_code import code_of, name_of
from saddlepoint.runtime.randomness import chosen_seed, seeded, stream

Entrants: TypeAlias = Named | Sequence[Named] | Mapping[str, Named]


def evaluate(
    game: GameLike | Solution,
    first: Named,
    second: Named,
    *,
    games: int | None = None,
    seed: int | None = None,
) -> Evaluation:
    """Find the distribution of the first player's payoff when two strategies meet.

    A strategy is a function of `(view, moves)`, "optimal", "uniform", "file.py:function", a solution or its
    path, a policy, or for a table a move or a mix. In a game that is not constant-sum, "optimal" plays its
    part of one Nash equilibrium, and the result's `second` has the second player's payoff.

    Args:
        game: A `Solution`, or anything that `load` takes.
        first: The first player's strategy.
        second: The second player's strategy.
        games: If given, this many games are sampled. Otherwise the distribution is exact. In a stochastic
            game where that costs too much, there is only the mean, exact or between proved bounds.
        seed: Makes a sample repeatable.

    Returns:
        The payoff's distribution and mean, and for a sample a confidence interval.

    Examples:
        >>> import saddlepoint as sp
        >>> sp.evaluate("biased-match", "U", "uniform").mean
        Fraction(5, 2)
    """
    loaded = playable(game)
    board, solution = (
        board_of(loaded, form_of(loaded)),
        cache(lambda: solution_at_hand(game) or solved(loaded)),
    )
    agents = [
        agent_of(loaded, board, player, named, solution) for player, named in enumerate((first, second))
    ]
    if games is None:
        return evaluate_exactly(board, agents)
    source = stream(seed := chosen_seed(seed), "evaluate")
    with seeded(source, [agent.caller.function for agent in agents if isinstance(agent, FunctionAgent)]):
        return sampled(play_out(board, agents, limits.game_count(games), source), seed)


def tournament(
    game: GameLike | Solution,
    first: Entrants = BUILT_IN,
    second: Entrants = BUILT_IN,
    *,
    games: int | None = None,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    seconds: float = 10.0,
) -> Tournament:
    """Play each of the first player's strategies against each of the second player's.

    Args:
        game: A `Solution`, or anything that `load` takes.
        first: The first player's entrants: a strategy as `evaluate` takes it, a list, or a dict by name.
        second: The second player's entrants, in the same way.
        games: If given, each pairing is sampled over this many games. Otherwise it is exact where possible.
        seed: Makes the samples repeatable.
        jobs: How many worker processes run users' functions.
        cluster: The address of a Dask scheduler, to use in place of local workers.
        seconds: The time limit for each call of a user's function.

    Returns:
        The result of each pairing, and a ranking of the entrants.

    Examples:
        >>> import saddlepoint as sp
        >>> [int(result.mean) for result in sp.tournament("rps", ["R", "S"], "P").results]
        [-1, 1]
    """
    loaded, settings = playable(game), PoolSettings(jobs, cluster, seconds)
    solution = cache(lambda: solution_at_hand(game) or solved(loaded))
    sides = [_side(loaded, player, entrants, solution) for player, entrants in enumerate((first, second))]
    held = hold_tournament(
        loaded,
        form_of(loaded),
        sides,
        None if games is None else limits.game_count(games),
        chosen_seed(seed),
        settings,
    )
    return replace(held, files=(*loaded.reading.files, *_stored_files(first), *_stored_files(second)))


def _stored_files(entrants: object) -> list[InputFile]:
    members = entrants.values() if isinstance(entrants, Mapping) else entrants
    named: Iterable[Any] = members if isinstance(members, list | tuple | ValuesView) else [members]
    paths = [one for one in named if is_stored(one) and not isinstance(one, Solution)]
    return [InputFile.of(path, "an entrant's solution") for path in paths]


def playable(game: GameLike | Solution) -> Game:
    """The loaded game, if it has two players with perfect recall, and all of its moves are known."""
    loaded = explicit(game.game if isinstance(game, Solution) else load(game))
    with error_context(loading.name_of(game)):
        if (count := len(loaded.players)) != 2:
            raise ScopeError(
                f"the game has {counted(count, 'player')}, and a match needs two. "
                f"To find its equilibria, use {wording.command('equilibria')}."
            )
        if isinstance(loaded, TreeGame) and (refusal := imperfect_recall(loaded)):
            raise refusal
    return loaded


def solved(game: Game) -> Solved:
    """`game` is playable, so only a sum that is not constant can keep it from having a value."""
    form = form_of(game)
    return form.nash(game, "one") if form.refusal(game) else form.solve_for_play(game)


def start_match(game: Game, seat: int, opponent: Opponent, seed: int) -> Match:
    return Match(solved(game), form_of(game), seat, opponent, seed)


def start_lazy_match(game: LazyTree, player: int, opponent: StrategyFunction | str, seed: int) -> Match:
    solution = form_of(game).solve_for_play(game)
    if opponent in BUILT_IN:
        opponent = solution.strategies[1 - player] if opponent == "optimal" else Strategy([], [])
    elif isinstance(opponent, str):
        opponent = lazy_guarantee(game, 1 - player, opponent, lambda: solution).strategy
    return Match(replace(solution, game=game), form_of(game), player, opponent, seed)


def _is_one_policy(game: Game, player: int, entrants: object) -> bool:
    """A table's mixes can be entrants by name, so its policy is told from them by its blank key."""
    if not isinstance(entrants, Mapping):
        return False
    if game.is_one_shot:
        return list(entrants) == [""] and holds_mixes(entrants)
    return holds_mixes(entrants) if entrants else not game.information_sets[player]


def _name(game: Game, given: object) -> str:
    if is_policy(given, game):
        return "policy"
    return name_of(given) if callable(given) or isinstance(given, Solution) else str(given)


def _side(
    game: Game, player: int, entrants: Entrants, solution: Callable[[], Solved]
) -> list[tuple[str, Entrant]]:
    if _is_one_policy(game, player, entrants):
        entrants = [entrants]
    names: list[str] | None
    if isinstance(entrants, Mapping):
        names, members = list(map(str, entrants)), list(entrants.values())
    else:
        members = (
            list(entrants) if isinstance(entrants, Iterable) and not isinstance(entrants, str) else [entrants]
        )
        names = None
    members = [in_our_terms(game, player, one) for one in members]
    names = names or [_name(game, one) for one in members]
    if not members:
        raise InputError("each seat needs at least one entrant.")
    if any(isinstance(one, Number) for one in members):
        raise InputError('a list or a dict holds entrants here. Write one mix as text, like "1/2 1/2".')
    entered = (code_of(one) if callable(one) else entrant(game, player, one, solution) for one in members)
    return list(zip(distinct(names), entered, strict=True))
