"""Choosing the picture for a result."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from saddlepoint.api.solving import solve
from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.oracle import OracleGame
from saddlepoint.model.solution import Solution
from saddlepoint.monty.simulation import Experiment
from saddlepoint.present.plots.canvas import picture
from saddlepoint.present.plots.matrix import draw_matrix
from saddlepoint.present.plots.monty import draw_experiment
from saddlepoint.present.plots.oracle import draw_oracle
from saddlepoint.present.plots.search import draw_analysis, draw_series
from saddlepoint.present.plots.tree import draw_tree
from saddlepoint.search.analysis import Analysis
from saddlepoint.search.games import Series


def _draw_solution(solution: Solution, figure: Figure) -> None:
    if isinstance(solution.game, OracleGame):
        draw_oracle(solution.game, solution, figure)
    elif isinstance(solution.game, MatrixGame):
        draw_matrix(solution.game, solution, figure)
    else:
        draw_tree(solution.game, solution, figure)


_PICTURES: dict[type, Callable[[Any, Figure], None]] = {
    Solution: _draw_solution,
    Experiment: draw_experiment,
    Analysis: draw_analysis,
    Series: draw_series,
}


def plot(result: object, path: str | os.PathLike[str] | None = None) -> Figure:
    """Draw a game, a solution, an experiment or a search. A path saves it as PNG, SVG or PDF."""
    if not (draw := _PICTURES.get(type(result))):
        result, draw = solve(result), _PICTURES[Solution]
    return picture(partial(draw, result), None if path is None else Path(path))
