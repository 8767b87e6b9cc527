"""What the classification of a game without a value adds: its dominated moves and pure equilibria."""

import math
from dataclasses import replace

from saddlepoint.forms.analyses import Classification, Dominated
from saddlepoint.strategic.analysis.dominance import Elimination, dominated_moves, eliminations
from saddlepoint.strategic.analysis.pure_equilibria import pure_cells
from saddlepoint.strategic.game import TableGame

_DOMINANCE_MOVES, _DOMINANCE_CELLS = 60, 5000  # each step may solve a linear program for each move
_MOST_EQUILIBRIA = 100_000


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
