"""The value or the payoffs, and the probabilities, against the letter."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from saddlepoint.core.errors import ScopeError
from saddlepoint.exact.formulas import Formula
from saddlepoint.parametric.regions import FormulaEquilibrium, Region, Regions
from saddlepoint.parametric.text import move_names, place_text
from saddlepoint.report.canvas import COLOURS
from saddlepoint.report.columns import label

_POINTS, _MOVES_SHOWN, _PLAYERS_SHOWN = 120, 8, 4
_LARGEST = Fraction(10**100)
_STYLES = ("-", "--", ":", "-.")


def draw_regions(found: Regions, figure: Figure) -> None:
    family, names = found.family, [label(name, 20) for name in found.game.players]
    movers = [player for player, views in enumerate(family.tree.views) if views][:_PLAYERS_SHOWN]
    figure.set_size_inches(8.5, 2.8 + 2.1 * len(movers))
    top, *below = figure.subplots(
        1 + len(movers), sharex=True, squeeze=False, height_ratios=[4] + [3] * len(movers)
    )[:, 0]
    plot = _Plot(found)
    for player in [0] if found.is_solution else movers:
        plot.curves(top, partial(_payoff, player), player, names[player])
    noun = "cost" if found.game.minimise else "payoff"
    top.set(ylabel=f"Value to {names[0]}" if found.is_solution else f"Expected {noun}")
    top.set_title(f"{'The value' if found.is_solution else 'Equilibria'} against {found.letter}")
    plot.trim(top)
    if not found.is_solution:
        top.legend(loc="center left", bbox_to_anchor=(1.01, 0.5))
    for axes, player in zip(below, movers, strict=True):
        for number, (k, move) in enumerate(_moves_shown(found, player)):
            name = move_names(family, player, k)[move] + place_text(family, player, k)
            plot.curves(
                axes,
                partial(_share, player, k, move),
                number,
                label(name, 36),
            )
        axes.set(ylabel=f"Probability, {names[player]}", ylim=(-0.06, 1.06))
        axes.legend(loc="center left", bbox_to_anchor=(1.01, 0.5), fontsize=8)
    for axes in (top, *below):
        plot.mark_cells(axes)
    (below or [top])[-1].set(xlabel=found.letter, xlim=(float(plot.low), float(plot.high)))


def _payoff(player: int, one: FormulaEquilibrium) -> Formula:
    return one.payoffs[player]


def _share(player: int, k: int, move: int, one: FormulaEquilibrium) -> Formula:
    return one.profile[player][k][move]


def _moves_shown(found: Regions, player: int) -> list[tuple[int, int]]:
    """Those that are ever played, and change. Of two moves, the first tells it all."""
    sides = [one.profile[player] for region in found for one in region.equilibria]
    moves = []
    for k, options in enumerate(found.family.tree.options[player]):
        used = [move for move in range(len(options)) if any(side[k][move] for side in sides)]
        moves += [(k, move) for move in (used[:1] if len(options) == 2 else used)]
    changing = [(k, move) for k, move in moves if len({side[k][move] for side in sides}) > 1]
    return (changing or moves or [(0, 0)])[:_MOVES_SHOWN]


class _Plot:
    """An open range is drawn to a little past its outermost boundaries."""

    def __init__(self, found: Regions) -> None:
        self.found = found
        ends = [end for one in found for end in (one.low, one.high) if end is not None] or [Fraction(0)]
        if max(map(abs, ends)) > _LARGEST:
            raise ScopeError(f"the boundaries are too large to draw. Give {found.letter} a smaller range.")
        margin = (max(ends) - min(ends)) / 2 or max(abs(ends[0]), Fraction(2))
        self.low = min(ends) - margin * (found[0].low is None)
        self.high = max(ends) + margin * (found[-1].high is None)

    def _places(self, region: Region) -> list[Fraction]:
        low, high = (
            self.low if region.low is None else region.low,
            self.high if region.high is None else region.high,
        )
        return [low + (high - low) * Fraction(1 + 1000 * k, 2 + 1000 * _POINTS) for k in range(_POINTS + 1)]

    def curves(
        self, axes: Axes, pick: Callable[[FormulaEquilibrium], Formula], number: int, name: str
    ) -> None:
        looks: dict[str, Any] = {
            "color": COLOURS[number % len(COLOURS)],
            "linestyle": _STYLES[number % len(_STYLES)],
        }
        axes.plot([], [], label=name, **looks)
        for region in self.found:
            places = [] if region.cell.point else self._places(region)
            for formula in dict.fromkeys(map(pick, region.equilibria)) if places else ():
                values = [float(max(min(formula(x), _LARGEST), -_LARGEST)) for x in places]
                axes.plot(list(map(float, places)), values, linewidth=2, **looks)

    def trim(self, axes: Axes) -> None:
        """Near a pole, a few values would flatten all the rest."""
        values = np.concatenate([line.get_ydata() for line in axes.lines])
        if len(values) and any(fault and fault.is_pole for _, fault in self.found.family.domain):
            low, high = np.percentile(values, [8, 92])
            if low < high:
                axes.set_ylim(low - (high - low) / 4, high + (high - low) / 4)

    def mark_cells(self, axes: Axes) -> None:
        for end in {end for one in self.found for end in (one.low, one.high) if end is not None}:
            axes.axvline(float(end), color="#BBBBBB", linewidth=0.8, linestyle=":", zorder=0)
