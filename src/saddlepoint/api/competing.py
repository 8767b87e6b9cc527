"""Evaluating strategies, and holding tournaments."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TypeAlias

from saddlepoint.api.solving import listed_game
from saddlepoint.arena.entrants import Code, code_in_file, code_of, name_of
from saddlepoint.arena.evaluation import Evaluation, exactly, play_out, sampled
from saddlepoint.arena.farm import Venue
from saddlepoint.arena.opponents import optimal_weights, solved
from saddlepoint.arena.randomness import chosen_seed, seeded, stream
from saddlepoint.arena.seats import (
    FunctionSeat,
    Seat,
    StrategyFunction,
    TableSeat,
    seated,
    tree_of,
    uniform_weights,
)
from saddlepoint.arena.tournament import Entrant, Tournament, hold_tournament
from saddlepoint.model import limits
from saddlepoint.model.errors import InputError, SaddlepointError, about
from saddlepoint.model.solution import Listed, Solution
from saddlepoint.model.text import distinct, printable
from saddlepoint.model.tree import TreeGame

Named: TypeAlias = StrategyFunction | str
Entrants: TypeAlias = Named | Sequence[Named] | Mapping[str, Named]

BUILT_IN = ("optimal", "uniform")


def evaluate(
    game: object, first: Named, second: Named, *, games: int | None = None, seed: int | None = None
) -> Evaluation:
    """The exact distribution of the first player's payoff, or with `games` a sample of it.

    Each strategy is a function of `(view, moves)`, "optimal", "uniform" or "file.py:function".
    """
    loaded = listed_game(game)
    tree, solution = tree_of(loaded), cache(lambda: solved(loaded))
    seats = [seat_of(loaded, tree, player, named, solution) for player, named in enumerate((first, second))]
    if games is None:
        return exactly(tree, seats)
    source = stream(seed := chosen_seed(seed), "evaluate")
    with seeded(source, [seat.caller.function for seat in seats if isinstance(seat, FunctionSeat)]):
        return sampled(play_out(tree, seats, limits.game_count(games), source), seed)


def seat_of(
    game: Listed, tree: TreeGame, player: int, named: Named, solution: Callable[[], Solution]
) -> Seat:
    """The strategy, loaded in this process."""
    if callable(named):
        return seated(tree, player, named, name_of(named))
    if not isinstance(entrant := _named(game, player, named, solution), Code):
        return TableSeat(entrant)
    with about(printable(named)):
        function = entrant.load()
    return seated(tree, player, function, printable(named))


def tournament(
    game: object,
    first: Entrants = BUILT_IN,
    second: Entrants = BUILT_IN,
    *,
    games: int | None = None,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    seconds: float = 10.0,
) -> Tournament:
    """Every first-seat entrant against every second-seat one, exactly unless `games` asks for samples.

    Users' functions run in worker processes, and each call may take `seconds`.
    """
    loaded, venue = listed_game(game), Venue(jobs, cluster, seconds)
    solution = cache(lambda: solved(loaded))
    sides = [_side(loaded, player, entrants, solution) for player, entrants in enumerate((first, second))]
    return hold_tournament(
        loaded, sides, None if games is None else limits.game_count(games), chosen_seed(seed), venue
    )


def _side(
    game: Listed, player: int, entrants: Entrants, solution: Callable[[], Solution]
) -> list[tuple[str, Entrant]]:
    if isinstance(entrants, Mapping):
        names, members = list(map(str, entrants)), list(entrants.values())
    else:
        members = [entrants] if callable(entrants) or isinstance(entrants, str) else list(entrants)
        names = [member if isinstance(member, str) else name_of(member) for member in members]
    if not members:
        raise InputError("each seat needs at least one entrant.")
    entered = (
        code_of(member) if callable(member) else _named(game, player, member, solution) for member in members
    )
    return list(zip(distinct(names), entered, strict=True))


def _named(game: Listed, player: int, name: object, solution: Callable[[], Solution]) -> Entrant:
    if name == "optimal":
        return optimal_weights(solution(), player)
    if name == "uniform":
        return uniform_weights(game, player)
    try:
        if name == "adaptive":
            raise InputError("it learns from round to round, so it is for `saddle play` only.")
        if not (isinstance(name, str) and (code := code_in_file(name))):
            raise InputError("this is no strategy. Give optimal, uniform, a function or file.py:function.")
    except SaddlepointError as error:
        raise error.within(printable(str(name))) from None
    return code
