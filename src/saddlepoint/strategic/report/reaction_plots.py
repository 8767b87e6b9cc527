"""Both players' reaction curves, in a table whose moves are numbers."""

import re
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

from saddlepoint.core.errors import SaddlepointError
from saddlepoint.core.information_sets import move_names
from saddlepoint.core.numbers import parse_ratio
from saddlepoint.core.text import numbered
from saddlepoint.exact.limbs import Floats
from saddlepoint.report.canvas import BLUE, ORANGE
from saddlepoint.report.columns import label
from saddlepoint.strategic.analysis.pure_equilibria import best_response_flags
from saddlepoint.strategic.game import TableGame

_MOVE = re.compile(r"(?:(.+?) ?= ?)?([-−]?)[$€£]?([\d./]+(?:e[-+]?\d+)?)%?")
_DOTTED = 40  # moves on a side, up to which each best response has a dot
_NAMED = 6  # equilibria
_VECTOR_POINTS = 2000
_AXIS_POINTS = 400
_LARGEST = 1e100


@dataclass(frozen=True)
class Range:
    """One player's moves in rising order. `order` has their positions in the table."""

    name: str
    values: Floats
    texts: list[str]
    order: NDArray[np.intp]


def numeric_ranges(game: TableGame, fewest: int) -> tuple[Range, Range] | None:
    """None unless both players choose among this many numbers. Those of unlabelled moves are no amounts."""
    if len(game.moves) != 2 or min(map(len, game.moves)) < fewest:
        return None
    sides = list(map(move_names, game.moves))
    is_labelled = any(note.startswith("labels in the first row and") for note in game.reading.notes)
    if not is_labelled and any(side == numbered(len(side)) for side in sides):
        return None
    first, second = map(_range, sides)
    return (first, second) if first and second else None


def _range(moves: tuple[str, ...]) -> Range | None:
    names, values = set(), []
    for move in moves:
        try:
            if not (found := _MOVE.fullmatch(move)) or not (ratio := parse_ratio(found[3])):
                return None
            values.append(ratio[0] / ratio[1] * (-1 if found[2] else 1))
        except (SaddlepointError, OverflowError):
            return None
        names.add(found[1] or "")
    if len(names) > 1 or len(set(values)) < len(values) or max(map(abs, values)) > _LARGEST:
        return None
    order = np.argsort(values)
    texts = [moves[k].rpartition("=")[2].strip() for k in order]
    return Range(names.pop(), np.array(values)[order], texts, order)


def draw_reactions(game: TableGame, ranges: tuple[Range, Range], figure: Figure, caption: str = "") -> None:
    """The first player's move runs across, and the second's up."""
    figure.set_size_inches(7, 7)
    axes, (across, up) = figure.subplots(), ranges
    flags = best_response_flags([table.comparable for table in game.tables])
    first, second = (side[np.ix_(across.order, up.order)] for side in flags)
    names = [label(player, 30) for player in game.players]
    _draw_responses(axes, first.T, ranges, 0, f"Best responses of {names[0]}")
    _draw_responses(axes, second, ranges, 1, f"Best responses of {names[1]}")
    rows, columns = np.nonzero(first & second)
    count, is_few = len(rows), len(rows) <= _DOTTED
    kind = "Pure equilibrium" if count == 1 else f"{count:,} pure equilibria"
    points = [f"({across.texts[i]}, {up.texts[j]})" for i, j in zip(rows[:_NAMED], columns, strict=False)]
    if count:
        step = -(-count // (50 * _VECTOR_POINTS))  # more than these would cover the same pixels
        axes.plot(
            across.values[rows[::step]],
            up.values[columns[::step]],
            "o",
            color="black",
            fillstyle="none" if is_few else "full",
            markersize=13 if is_few else 2,
            markeredgewidth=1.6,
            rasterized=count > _VECTOR_POINTS,
            label=kind + f": {label(', '.join(points), 70)}" * (count <= _NAMED),
        )
    x_label, y_label = (
        f"{label(side.name, 30)} ({name})" if side.name else f"Move of {name}"
        for side, name in zip(ranges, names, strict=True)
    )
    notes = [caption, "" if count else "No equilibrium is pure, so the curves do not meet"]
    axes.set(xlabel=x_label, ylabel=y_label, title="\n".join(filter(None, notes)))
    axes.update_datalim([(across.values[k], up.values[k]) for k in (0, -1)])
    axes.autoscale_view()
    axes.grid(linestyle=":")
    axes.set_axisbelow(True)
    figure.legend(loc="outside lower center")


def _draw_responses(
    axes: Axes, flags: NDArray[np.bool_], ranges: tuple[Range, Range], player: int, name: str
) -> None:
    """`flags` has a row for each of the rival's moves. Neighbouring best responses make one stroke."""
    own, rival = ranges[player].values, ranges[1 - player].values
    edges = np.diff(flags.astype(np.int8), axis=1, prepend=0, append=0)
    (against, lows), highs = np.nonzero(edges == 1), np.nonzero(edges == -1)[1] - 1
    colour, width = (ORANGE, 1.5) if player else (BLUE, 3)

    def points(replies: NDArray[np.intp], moves: NDArray[np.intp]) -> Floats:
        return np.column_stack([own[replies], rival[moves]][:: -1 if player else 1])

    is_tied = highs > lows
    ties = np.stack([points(ends[is_tied], against[is_tied]) for ends in (lows, highs)], axis=1)
    is_dotted, is_many = max(flags.shape) <= _DOTTED, len(lows) > _VECTOR_POINTS
    strokes = LineCollection(list(ties[:: -(-len(ties) // 20_000) or 1]), colors=colour, linewidths=width)
    overlap = max(
        width * len(rival) / _AXIS_POINTS, 1
    )  # so that one player's region shows through the other's
    strokes.set(alpha=max(0.6 / overlap, 0.02), rasterized=is_many)
    axes.add_collection(strokes)
    if is_dotted:
        against, lows = np.nonzero(flags)
    dots = points(lows, against) if is_dotted else np.vstack([points(lows, against), points(highs, against)])
    size = (4.5 if player else 8) if is_dotted else width
    axes.plot(*dots.T, "o", color=colour, markersize=size, markeredgewidth=0, rasterized=is_many)
    axes.plot([], [], "o-", color=colour, linewidth=width, markersize=size, label=name)
    _join_neighbours(axes, flags, (own, rival), player, colour)


def _join_neighbours(
    axes: Axes, flags: NDArray[np.bool_], values: tuple[Floats, Floats], player: int, colour: str
) -> None:
    """A thin line leads the eye from each best response to the next, but not across a jump."""
    own, rival = values
    lows, highs = flags.argmax(axis=1), len(own) - 1 - flags[:, ::-1].argmax(axis=1)
    starts = np.clip(lows[1:], lows[:-1], highs[:-1])
    ends = np.clip(starts, lows[1:], highs[1:])
    steps = np.arange(len(rival) - 1)
    is_near = np.abs(ends - starts) <= max(2, 2 * len(own) / len(rival))
    kept = steps[is_near & flags[steps, starts] & flags[steps + 1, ends]]
    lines = np.array([[own[starts[kept]], own[ends[kept]]], [rival[kept], rival[kept + 1]]])
    segments = lines[:: -1 if player else 1].transpose(2, 1, 0)
    axes.add_collection(LineCollection(list(segments), colors=colour, linewidths=1, alpha=0.6))
