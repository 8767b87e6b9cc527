"""What kind of game a table is."""

import math
from dataclasses import replace

import numpy as np

from saddlepoint.exact.grid import Grid
from saddlepoint.results.analyses import Classification, Dominated, is_fair
from saddlepoint.strategic.analysis.dominance import Elimination, dominated_moves, eliminations
from saddlepoint.strategic.analysis.pure_equilibria import pure_cells
from saddlepoint.strategic.game import GeneralGame, MatrixGame, TableGame
from saddlepoint.strategic.solvers.pipeline import solve_matrix

_DOMINANCE_MOVES, _DOMINANCE_CELLS = 60, 5000  # each step may solve a linear program for each move
_MOST_EQUILIBRIA = 100_000


def classify_matrix(game: MatrixGame) -> Classification:
    if game.chart_total():
        return replace(_of_table(game, True, None), symmetric=True)
    return _of_table(game, is_fair(solve_matrix(game)), None)


def classify_general(game: GeneralGame) -> Classification:
    return with_pure_analysis(_of_table(game, None, game.refusal().cause), game)


def _of_table(game: TableGame, fair: bool | None, refusal: str | None) -> Classification:
    counts, tables = tuple(map(len, game.moves)), game.tables
    totals = sum(tables[1:], tables[0]).numerators
    return Classification(
        players=len(counts),
        constant_sum=bool((totals == totals.flat[0]).all()),
        chance=False,
        perfect_information=sum(count > 1 for count in counts) < 2,
        perfect_recall=True,
        simultaneous=True,
        symmetric=is_symmetric(game),
        impartial=False,
        single_turn=True,
        longest_play=len(counts),
        strategies=counts,
        fair=fair,
        out_of_scope=refusal,
    )


def is_symmetric(game: TableGame) -> bool:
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


def with_pure_analysis(found: Classification, game: TableGame) -> Classification:
    if len(cells := pure_cells([table.numerators for table in game.tables])) <= _MOST_EQUILIBRIA:
        named = [
            tuple(moves[k] for moves, k in zip(game.moves, cell, strict=True)) for cell in cells.tolist()
        ]
        found = replace(found, pure_equilibria=named)
    counts = list(map(len, game.moves))
    if sum(counts) > _DOMINANCE_MOVES or math.prod(counts) > _DOMINANCE_CELLS:
        return found
    return replace(
        found,
        dominated=[_named(game, step) for step in dominated_moves(game)],
        eliminations=[_named(game, step) for step in eliminations(game)],
    )


def _named(game: TableGame, step: Elimination) -> Dominated:
    moves = game.moves[step.player]
    return Dominated(step.player, moves[step.move], {moves[k]: p for k, p in step.by.items()}, step.strict)
