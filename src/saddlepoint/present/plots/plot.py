"""Choosing the picture for a result."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from saddlepoint.model.errors import InputError
from saddlepoint.monty import Experiment
from saddlepoint.present.plots.canvas import picture
from saddlepoint.present.plots.monty import draw_experiment
from saddlepoint.present.plots.search import draw_analysis, draw_series
from saddlepoint.search.analysis import Analysis
from saddlepoint.search.games import Series

_PICTURES: dict[type, Callable[[Any, Figure], None]] = {
    Experiment: draw_experiment,
    Analysis: draw_analysis,
    Series: draw_series,
}


def plot(result: object, path: str | os.PathLike[str] | None = None) -> Figure:
    """Draw a result, and save it as PNG, SVG or PDF if a path is given."""
    if not (draw := _PICTURES.get(type(result))):
        raise InputError(f"there is no picture of a {type(result).__name__}.")
    return picture(partial(draw, result), None if path is None else Path(path))
