"""What kind of game this is, derived from the game itself."""

import math
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from saddlepoint.analysis.forms import normal_form, plan_count
from saddlepoint.analysis.impartial import is_impartial
from saddlepoint.arena.opponents import solved
from saddlepoint.model.grid import Grid
from saddlepoint.model.histories import histories
from saddlepoint.model.matrix import GeneralGame, MatrixGame
from saddlepoint.model.sequences import imperfect_recall, sequences, tree_refusal, uneven_totals
from saddlepoint.model.solution import Listed
from saddlepoint.model.tree import CHANCE, END, TreeGame

_SYMMETRY_CELLS = 250_000


@dataclass(frozen=True)
class Classification:
    """None stands where a thing cannot be said. `strategies` counts pure strategies, unreduced."""

    players: int
    constant_sum: bool
    chance: bool
    perfect_information: bool
    perfect_recall: bool
    simultaneous: bool
    symmetric: bool | None
    impartial: bool | None
    single_turn: bool
    longest_play: int
    strategies: tuple[int, ...] = field(repr=False)
    fair: bool | None
    out_of_scope: str | None
    """Why `solve` refuses the game, if it does."""


def classification(game: MatrixGame | GeneralGame | TreeGame) -> Classification:
    if isinstance(game, TreeGame):
        return _of_tree(game)
    counts = tuple(map(len, game.moves))
    return Classification(
        players=len(counts),
        constant_sum=isinstance(game, MatrixGame) or _add_up_alike(game.tables),
        chance=False,
        perfect_information=sum(count > 1 for count in counts) < 2,
        perfect_recall=True,
        simultaneous=True,
        symmetric=_is_symmetric(game),
        impartial=False,
        single_turn=True,
        longest_play=len(counts),
        strategies=counts,
        fair=_is_fair(game) if isinstance(game, MatrixGame) else None,
        out_of_scope=game.refusal().cause if isinstance(game, GeneralGame) else None,
    )


def _of_tree(game: TreeGame) -> Classification:
    seats, refusal = range(len(game.players)), tree_refusal(game)
    single_turn = all(_most_moves(game, {player}) <= 1 for player in seats)
    is_blind = single_turn and all(len(views) == 1 for views in game.views)
    return Classification(
        players=len(seats),
        constant_sum=not uneven_totals(game),
        chance=any(max(lottery.odds) < 1 for lottery in game.lotteries),
        perfect_information=game.perfect_information,
        perfect_recall=not imperfect_recall(game),
        simultaneous=is_blind
        and all(own.of_history[histories(game).mover == END].all() for own in sequences(game)),
        symmetric=_is_symmetric_tree(game),
        impartial=is_impartial(game),
        single_turn=single_turn,
        longest_play=_most_moves(game, {CHANCE, *seats}),
        strategies=tuple(
            math.prod(n**times for n, times in Counter(map(len, side)).items()) for side in game.options
        ),
        fair=None if refusal else _is_fair(game),
        out_of_scope=refusal.cause if refusal else None,
    )


def _add_up_alike(tables: tuple[Grid, ...]) -> bool:
    totals = sum(tables[1:], tables[0]).numerators
    return bool((totals == totals.flat[0]).all())


def _is_fair(game: Listed) -> bool | None:
    solution = solved(game)
    return solution.value == 0 if solution.exact else None if solution.lower <= 0 <= solution.upper else False


def _most_moves(game: TreeGame, movers: set[int]) -> int:
    most: list[int] = []
    for node, mover in enumerate(game.nodes.movers):
        most.append((mover in movers) + max((most[child] for child in game.nodes.children(node)), default=0))
    return most[-1]


def _is_symmetric(game: MatrixGame | GeneralGame) -> bool:
    """Whether players who swap seats swap payoffs, pairing their moves by position or else by label."""
    first, tables = game.moves[0], game.tables
    if len(set(map(len, game.moves))) > 1:
        return False
    pairings = [[list(range(len(first)))] * len(tables)]
    if all(set(moves) == set(first) for moves in game.moves):
        pairings.append([[moves.index(move) for move in first] for moves in game.moves])

    def swapped(seat: int, k: int) -> int:
        return k + 1 if seat == k else k if seat == k + 1 else seat

    for pairing in pairings:
        paired = [Grid(table.numerators[np.ix_(*pairing)], table.denominator) for table in tables]
        if all(
            Grid(table.numerators.swapaxes(k, k + 1), table.denominator) == paired[swapped(seat, k)]
            for k in range(len(tables) - 1)
            for seat, table in enumerate(paired)
        ):
            return True
    return False


def _is_symmetric_tree(game: TreeGame) -> bool | None:
    counts = [plan_count(game, player) for player in range(len(game.players))]
    if len(set(counts)) > 1 and not imperfect_recall(game):
        return False
    return _is_symmetric(normal_form(game)) if math.prod(counts) <= _SYMMETRY_CELLS else None
