"""Evaluating strategies, and holding tournaments."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from numbers import Number
from typing import TypeAlias

from saddlepoint.api.solving import listed_game
from saddlepoint.api.strategies import BUILT_IN, Named, entrant, seat_of
from saddlepoint.arena.entrants import code_of, name_of
from saddlepoint.arena.evaluation import Evaluation, exactly, play_out, sampled
from saddlepoint.arena.farm import Venue
from saddlepoint.arena.opponents import solved
from saddlepoint.arena.randomness import chosen_seed, seeded, stream
from saddlepoint.arena.seats import (
    FunctionSeat,
    tree_of,
)
from saddlepoint.arena.tournament import Entrant, Tournament, hold_tournament
from saddlepoint.model import limits
from saddlepoint.model.errors import InputError
from saddlepoint.model.solution import Listed, Solution
from saddlepoint.model.text import distinct

Entrants: TypeAlias = Named | Sequence[Named] | Mapping[str, Named]


def evaluate(
    game: object, first: Named, second: Named, *, games: int | None = None, seed: int | None = None
) -> Evaluation:
    """The exact distribution of the first player's payoff, or with `games` a sample of it.

    Each strategy is a function of `(view, moves)`, "optimal", "uniform", "file.py:function", a solution,
    or for a table a move or a mix.
    """
    loaded = listed_game(game)
    tree, solution = tree_of(loaded), cache(lambda: solved(loaded))
    seats = [seat_of(loaded, tree, player, named, solution) for player, named in enumerate((first, second))]
    if games is None:
        return exactly(tree, seats)
    source = stream(seed := chosen_seed(seed), "evaluate")
    with seeded(source, [seat.caller.function for seat in seats if isinstance(seat, FunctionSeat)]):
        return sampled(play_out(tree, seats, limits.game_count(games), source), seed)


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
        members = (
            list(entrants) if isinstance(entrants, Iterable) and not isinstance(entrants, str) else [entrants]
        )
        names = [name_of(one) if callable(one) or isinstance(one, Solution) else str(one) for one in members]
    if not members:
        raise InputError("each seat needs at least one entrant.")
    if any(isinstance(one, Number) for one in members):
        raise InputError('a list or a dict holds entrants here. Write one mix as text, like "1/2 1/2".')
    entered = (code_of(one) if callable(one) else entrant(game, player, one, solution) for one in members)
    return list(zip(distinct(names), entered, strict=True))
