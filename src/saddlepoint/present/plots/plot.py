"""Choosing the picture for a result."""

import os
from functools import partial
from pathlib import Path

from matplotlib.figure import Figure

from saddlepoint.model.errors import InputError
from saddlepoint.monty import Experiment
from saddlepoint.present.plots.canvas import picture
from saddlepoint.present.plots.monty import draw_experiment


def plot(result: object, path: str | os.PathLike[str] | None = None) -> Figure:
    """Draw a result, and save it as PNG, SVG or PDF if a path is given."""
    if not isinstance(result, Experiment):
        raise InputError(f"there is no picture of a {type(result).__name__}.")
    return picture(partial(draw_experiment, result), None if path is None else Path(path))
