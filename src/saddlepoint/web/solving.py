"""What the Solve view shows. This runs in worker processes."""

import base64
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from saddlepoint.api.explaining import explain
from saddlepoint.api.solving import explicit_game, solution_data, solve
from saddlepoint.core.describe import describe
from saddlepoint.core.errors import ScopeError
from saddlepoint.core.information_sets import move_names
from saddlepoint.core.number_text import brief_text, decimal_text, friendly_text, is_long, written_text
from saddlepoint.core.solution import Solution
from saddlepoint.extensive.report.explanation import tree_blocks
from saddlepoint.extensive.report.text import strategy_rows
from saddlepoint.formats.equilibria_json import equilibria_data
from saddlepoint.formats.table.numerals import readings
from saddlepoint.formats.table.options import Options
from saddlepoint.forms import FindingEquilibria, Form, Solving, form_of
from saddlepoint.report.equilibria import equilibria_report, headline
from saddlepoint.report.solution import guarantee_text, how_read, value_lines
from saddlepoint.results.equilibria import Equilibria
from saddlepoint.rules.graph import TreeGame
from saddlepoint.stochastic.game import StochasticGame
from saddlepoint.stochastic.report.text import answer_lines, report_stochastic
from saddlepoint.strategic.analysis.dominance import eliminations
from saddlepoint.strategic.analysis.pure_equilibria import best_response_flags
from saddlepoint.strategic.game import MatrixGame, TableGame
from saddlepoint.strategic.report.explanation import matrix_blocks
from saddlepoint.strategic.report.notation import is_worked
from saddlepoint.strategic.report.text import saddle_points_text
from saddlepoint.web.blocks import blocks_data, picture_data
from saddlepoint.web.fields import Fields, choice
from saddlepoint.web.games import requested_game

_GRID_SIDE = 30
_FLOAT_RANGE = 10**300


def warm_up() -> None:
    """Load what solving needs before the first request does."""
    solve_game({"game": {"name": "blotto:first=4,second=4,fields=3"}})


def solve_game(request: Fields) -> Fields:
    """What the page shows of the game, or with `download` one file about it."""
    suffix = request.get("download") and choice(request, "download", ("png", "svg", "md", "tex"))
    if form_of(game := requested_game(request), Form).refusal():
        result: Solution | Equilibria = form_of(game, FindingEquilibria).nash("default")
    else:
        result = solve(explicit_game(game))
    if suffix:
        return {"file": base64.b64encode(_file(result, suffix)).decode()}
    shown = _solution_view(result) if isinstance(result, Solution) else _equilibria_view(result)
    if isinstance(game := result.game, TableGame) and _fits_grid(game):
        shown |= _grid_view(game, request["game"])
    return shown | {
        "players": game.players,
        "is_table": game.is_one_shot,
        "minimise": game.minimise,
        "notes": how_read(game.reading),
        "warnings": game.reading.warnings,
    }


def _file(result: Solution | Equilibria, suffix: str) -> bytes:
    if suffix in ("md", "tex"):
        handout = explain(result)
        return (handout.markdown if suffix == "md" else handout.latex).encode(errors="replace")
    from saddlepoint.api.plotting import plot

    with TemporaryDirectory() as folder:
        plot(result, path := Path(folder, f"picture.{suffix}"))
        return path.read_bytes()


def _fits_grid(game: TableGame) -> bool:
    return len(game.moves) == 2 and max(map(len, game.moves)) <= _GRID_SIDE


def _grid_view(game: TableGame, given: Fields) -> Fields:
    """The table as cells that give the same game when they are sent back with the same settings."""
    rows, columns = map(move_names, game.moves)
    decimal = Options.of(decimal=given.get("decimal") or None).decimal
    keeps_pairs = game.reading.pays_both and (given.get("ask") or given.get("pairs"))
    has_pairs = game.kind == "general" or bool(game.total or keeps_pairs)
    tables = game.tables[: 1 + has_pairs]

    def cell(i: int, j: int) -> str:
        texts = [_entry_text(game.stated(table[i, j]), decimal) for table in tables]
        return f"({('; ' if decimal == 'comma' else ', ').join(texts)})" if has_pairs else texts[0]

    cells = [[cell(i, j) for j in range(len(columns))] for i in range(len(rows))]
    view: Fields = {"grid": {"rows": rows, "columns": columns, "cells": cells}}
    if has_pairs:
        flags = best_response_flags([table.comparable for table in tables])
        view["best_responses"] = [np.argwhere(side).tolist() for side in flags]
    return view


def _entry_text(entry: Fraction, decimal: str | None) -> str:
    """Without a decimal mark, 1.125 gets another 0, so that no later edit can make it thousands."""
    text = written_text(entry)
    if decimal == "comma":
        return text.replace(".", ",")
    point, comma = readings(text)
    return text + "0" * (not decimal and comma not in (None, point))


def _equilibria_view(found: Equilibria) -> Fields:
    form = form_of(found.game, FindingEquilibria)
    report = equilibria_report(found, form, full=False)
    view: Fields = {
        "solution": equilibria_data(found),
        "answer": [headline(found), *found.notes],
        "report": blocks_data(report[1:]),
        "explanation": blocks_data(form.explain_equilibria(found)),
    }
    with suppress(ScopeError):  # not every game has a picture
        view["picture"] = picture_data(found)
    return view


def _solution_view(solution: Solution) -> Fields:
    return {
        "solution": solution_data(solution),
        "answer": value_lines(solution),
        "guarantees": [guarantee_text(solution, player) for player in (0, 1)],
    } | _VIEWS[solution.game.kind](solution.game, solution)


def _mix_rows(mix: dict[Any, Fraction]) -> list[list[Any]]:
    """If one probability is so long that its decimal leads, all of them are written that way."""
    decimals_lead = any(map(is_long, mix.values()))

    def text(share: Fraction) -> str:
        if decimals_lead and share.denominator > 1 and not is_long(share):
            return f"{decimal_text(share)} (exactly {share})"
        return friendly_text(share)

    return [[describe(move), text(share), float(share)] for move, share in mix.items()]


def _matrix_view(game: MatrixGame, solution: Solution) -> Fields:
    steps = eliminations(game) if is_worked(game) else []
    is_small = _fits_grid(game)
    mixes = [
        _mix_rows({move: share for move, share in mix.items() if share or is_small}) for mix in solution.mixes
    ]
    view: Fields = {"mixes": mixes, "explanation": blocks_data(matrix_blocks(game, solution, steps))}
    view["answer"] = [*value_lines(solution), saddle_points_text(game)]
    if is_small:
        m, n = game.table.shape
        table = [[game.stated(game.table[i, j]) for j in range(n)] for i in range(m)]
        view["dominated"] = [[step.player, step.move, step.strict] for step in steps]
        view["saddles"] = game.saddle_cells
        if all(-_FLOAT_RANGE < entry < _FLOAT_RANGE for row in table for entry in row):
            view["floats"] = {
                "table": [list(map(float, row)) for row in table],
                "value": float(solution.value),
                "text": brief_text(solution.value),
            }
    return view


def _tree_view(game: TreeGame, solution: Solution) -> Fields:
    return {
        "strategies": strategy_rows(game, solution, full=False),
        "explanation": blocks_data(list(tree_blocks(game, solution))),
        "picture": picture_data(solution),
    }


def _stochastic_view(game: StochasticGame, solution: Solution) -> Fields:
    return {
        "answer": answer_lines(solution),
        "report": blocks_data(report_stochastic(game, solution, full=False)[1:3]),
        "explanation": blocks_data(form_of(game, Solving).explain(solution)),
        "picture": picture_data(solution),
    }


_VIEWS: dict[str, Callable[[Any, Solution], Fields]] = {
    "matrix": _matrix_view,
    "tree": _tree_view,
    "stochastic": _stochastic_view,
}
