"""What the Solve view shows. This runs in worker processes."""

from collections.abc import Callable
from typing import Any

from saddlepoint.api.solving import explicit_game, solution_data, solve
from saddlepoint.core.describe import describe
from saddlepoint.core.number_text import brief_text, friendly_text, written_text
from saddlepoint.core.solution import Solution
from saddlepoint.extensive.game import TreeGame
from saddlepoint.extensive.report.explanation import tree_blocks
from saddlepoint.extensive.report.text import strategy_rows
from saddlepoint.report.solution import guarantee_text, how_read, value_lines
from saddlepoint.strategic.analysis.dominance import eliminations
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.report.explanation import matrix_blocks
from saddlepoint.strategic.report.terms import is_worked
from saddlepoint.strategic.report.text import saddle_points_text
from saddlepoint.web.blocks import blocks_data, picture_data
from saddlepoint.web.fields import Fields
from saddlepoint.web.games import requested_game

_GRID_SIDE = 30
_FLOAT_RANGE = 10**300


def warm_up() -> None:
    """Load what solving needs before the first request does."""
    solve_game({"game": {"name": "blotto:first=4,second=4,fields=3"}})


def solve_game(request: Fields) -> Fields:
    solution = solve(game := explicit_game(requested_game(request)))
    shown = _VIEWS[game.kind](game, solution)
    return shown | {
        "solution": solution_data(solution),
        "answer": value_lines(solution) + shown.get("answer", []),
        "guarantees": [guarantee_text(solution, player) for player in (0, 1)],
        "notes": how_read(game.reading),
        "warnings": game.reading.warnings,
    }


def _matrix_view(game: MatrixGame, solution: Solution) -> Fields:
    steps = eliminations(game) if is_worked(game) else []
    is_small = max(game.table.shape) <= _GRID_SIDE
    mixes = [
        [
            [describe(move), friendly_text(share), float(share)]
            for move, share in mix.items()
            if share or is_small
        ]
        for mix in solution.mixes
    ]
    view: Fields = {"mixes": mixes, "explanation": blocks_data(matrix_blocks(game, solution, steps))}
    view["answer"] = [saddle_points_text(game)]
    if is_small:
        (m, n), (rows, columns) = game.table.shape, game.names
        table = [[game.stated(game.table[i, j]) for j in range(n)] for i in range(m)]
        pairs = (
            (lambda a: f"({written_text(a)}, {written_text(game.stated(game.total) - a)})")
            if game.total
            else written_text
        )
        view["grid"] = {"rows": rows, "columns": columns, "cells": [list(map(pairs, row)) for row in table]}
        view["dominated"] = [[step.player, step.move, step.strict] for step in steps]
        view["saddles"] = game.saddle_cells
        if all(-_FLOAT_RANGE < entry < _FLOAT_RANGE for row in table for entry in row):
            view["floats"] = {
                "table": [list(map(float, row)) for row in table],
                "value": float(solution.value),
            }
            view["floats"]["text"] = brief_text(solution.value)
    return view


def _tree_view(game: TreeGame, solution: Solution) -> Fields:
    return {
        "strategies": strategy_rows(game, solution, full=False),
        "explanation": blocks_data(list(tree_blocks(game, solution))),
        "picture": picture_data(solution),
    }


_VIEWS: dict[str, Callable[[Any, Solution], Fields]] = {"matrix": _matrix_view, "tree": _tree_view}
