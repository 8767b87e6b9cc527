"""Each strategy as a map over the states' whole-number fields, or else its first few mixes as bars."""

import dataclasses
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure, SubFigure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from saddlepoint.core.errors import ScopeError
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Weights
from saddlepoint.extensive.report.text import SETS_SHOWN
from saddlepoint.report.canvas import BLUE, COLOURS
from saddlepoint.report.columns import label
from saddlepoint.report.solution import optimal_word, value_caption
from saddlepoint.stochastic.game import Indices, StochasticGame
from saddlepoint.stochastic.report.text import information_set, opening_sets

_SLICES = 4
_WIDEST = 1000  # values of one field in a map


def draw_stochastic(game: StochasticGame, solution: Solution, figure: Figure) -> None:
    if not (players := [player for player in (0, 1) if game.views[player]]):
        raise ScopeError("neither player has a move, so there is no strategy to draw.")
    figure.set_size_inches(10, 0.8 + 3.4 * len(players))
    figure.suptitle(f"{optimal_word(solution).capitalize()} play, with {value_caption(solution)}")
    for player, panel in zip(players, figure.subfigures(len(players), squeeze=False).flat, strict=True):
        weights, options, name = (
            solution.strategies[player].weights,
            game.options[player],
            game.players[player],
        )
        fields = _varying_fields(game.views[player]) if len(options) > SETS_SHOWN else {}
        moves = list(dict.fromkeys(move for own in dict.fromkeys(options) for move in own))
        if len(fields) == 1:
            panel.suptitle(f"The move of {label(name)} in each state (a fainter dot is less likely)")
            _dots(panel, fields, options, weights, moves)
        elif fields and len(moves) <= len(COLOURS) and all(np.ptp(one) < _WIDEST for one in fields.values()):
            panel.suptitle(f"The likeliest move of {label(name)} in each state (paler where it is mixed)")
            _maps(panel, fields, options, weights, moves)
        else:
            panel.suptitle(f"The moves of {label(name)} in the states nearest to the opening")
            _bars(panel, game, player, weights)


def _varying_fields(views: Sequence[Any]) -> dict[str, Indices]:
    """The fields in which the views differ, if those are at most three and hold whole numbers."""
    if len(set(map(type, views))) > 1:
        return {}
    if dataclasses.is_dataclass(first := views[0]):
        names = [field.name for field in dataclasses.fields(first) if field.compare]
        columns = [[getattr(view, name) for view in views] for name in names]
    elif isinstance(first, tuple) and len(set(map(len, views))) == 1:
        names = list(getattr(first, "_fields", [f"part {k + 1} of the view" for k in range(len(first))]))
        columns = [[view[k] for view in views] for k in range(len(names))]
    else:
        names, columns = ["view"], [list(views)]
    fields = {name: one for name, one in zip(names, columns, strict=True) if len(set(one)) > 1}
    found = {name: np.array(one) for name, one in fields.items() if set(map(type, one)) <= {int, bool}}
    if (
        len(fields) > 3
        or len(found) < len(fields)
        or any(one.dtype.kind not in "ib" for one in found.values())
    ):
        return {}
    return {label(name): one.astype(np.int64) for name, one in found.items()}


def _dots(
    panel: SubFigure,
    fields: dict[str, Indices],
    options: Sequence[tuple[Hashable, ...]],
    weights: Weights,
    moves: list[Hashable],
) -> None:
    [(name, places)], axes, rows = fields.items(), panel.subplots(), {move: k for k, move in enumerate(moves)}
    dots = [
        (place, rows[move], weight / total)
        for place, own, mix, total in zip(places.tolist(), options, weights, map(sum, weights), strict=True)
        for move, weight in zip(own, mix, strict=True)
        if weight
    ]
    x, y, shares = np.array(dots).T
    axes.scatter(x, y, s=18, color=BLUE, alpha=shares, linewidths=0, rasterized=len(dots) > 5000)
    shown = range(0, len(moves), -(-len(moves) // 12))
    axes.set_yticks(shown, [label(moves[k], 20) for k in shown])
    axes.set(xlabel=name, ylabel="Move", ylim=(-0.5, len(moves) - 0.5))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))


def _maps(
    panel: SubFigure,
    fields: dict[str, Indices],
    options: Sequence[tuple[Hashable, ...]],
    weights: Weights,
    moves: list[Hashable],
) -> None:
    """The first and last fields are the axes. A third field gets a map for each of a few values."""
    (across, x), *middle, (up, y) = fields.items()
    layers = middle[0][1] if middle else np.zeros_like(x)
    levels = np.unique(layers)
    levels = levels[np.unique(np.arange(_SLICES) * len(levels) // _SLICES)]
    colours = dict(zip(moves, map(to_rgb, COLOURS), strict=False))
    extent = x.min() - 0.5, x.max() + 0.5, y.min() - 0.5, y.max() + 0.5
    grid = panel.subplots(1, len(levels), sharey=True, squeeze=False)[0]
    for level, axes in zip(levels, grid, strict=True):
        image = np.zeros((np.ptp(y) + 1, np.ptp(x) + 1, 4))
        rows, columns = y - y.min(), x - x.min()
        for k in np.flatnonzero(layers == level).tolist():
            most = max(mix := weights[k])
            image[rows[k], columns[k]] = (*colours[options[k][mix.index(most)]], most / sum(mix))
        axes.imshow(image, origin="lower", extent=extent, aspect="auto", interpolation="nearest")
        axes.set_xlabel(across)
        axes.set_title(f"{middle[0][0]} = {level}" if middle else "", fontsize=10)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(5, integer=True))
    grid[0].set_ylabel(up)
    keys = [Patch(color=colour) for colour in colours.values()]
    grid[-1].legend(keys, [label(move, 20) for move in moves], loc="center left", bbox_to_anchor=(1.02, 0.5))


def _bars(panel: SubFigure, game: StochasticGame, player: int, weights: Weights) -> None:
    axes, shown, colours = panel.subplots(), opening_sets(game, player), dict[Hashable, str]()
    for row, k in enumerate(shown):
        left, total = 0.0, sum(weights[k])
        for move, weight in zip(game.options[player][k], weights[k], strict=True):
            if (share := weight / total) > 0.001:
                colour = colours.setdefault(move, COLOURS[len(colours) % len(COLOURS)])
                axes.barh(row, share, left=left, color=colour, alpha=0.55, edgecolor="white")
                if text := label(move, 20) * (share > 0.03) + f": {share:.2f}" * (0.15 < share < 1):
                    axes.text(left + share / 2, row, text, ha="center", va="center", fontsize=8)
            left += share
    axes.set_yticks(
        range(len(shown)), [label(information_set(game, player, k).at, 60) for k in shown], size=8
    )
    axes.set(xlabel="Probability", xlim=(0, 1), ylim=(len(shown) - 0.5, -0.5))
