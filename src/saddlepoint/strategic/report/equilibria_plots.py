"""A 2 x 2 game's best-response curves, or any other table's equilibria by their payoffs and strategies."""

from collections import defaultdict
from fractions import Fraction

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from saddlepoint.core.number_text import brief_text
from saddlepoint.core.text import counted, listed, shortened
from saddlepoint.report.canvas import BLUE, COLOURS, RED, draw_diagram
from saddlepoint.report.columns import label
from saddlepoint.report.equilibria import has_continuum
from saddlepoint.results.equilibria import Equilibria
from saddlepoint.strategic.game import TableGame
from saddlepoint.strategic.report.correlated_and_stackelberg import cell_shares
from saddlepoint.strategic.report.curves import curve_diagram, has_curves
from saddlepoint.strategic.report.notation import TableWording, shares_of
from saddlepoint.strategic.report.plots import as_floats
from saddlepoint.strategic.report.reaction_plots import draw_reactions, numeric_ranges

_BARS = 16
_FEWEST_IN_RANGE = 3
_LABELLED = 12
_MARKED = 2000
_VECTOR_POINTS = 2000  # more than these are drawn as pixels, which keeps an .svg small
_BAR_LETTERS = 44  # that fit along a whole bar
_KINDS = {
    "nash": "Nash equilibrium",
    "correlated": "Correlated equilibrium",
    "stackelberg": "Best commitment",
}


def draw_table(game: TableGame, found: Equilibria, figure: Figure) -> None:
    figure.suptitle(label(game.reading.title, 80))
    if found.concept == "nash" and has_curves(game):
        draw_diagram(curve_diagram(game), figure.subplots())
        return
    if found.concept == "nash" and (ranges := numeric_ranges(game, _FEWEST_IN_RANGE)):
        draw_reactions(game, ranges, figure)
        return
    words = TableWording(game)
    if len(game.players) == 2:
        figure.set_size_inches(11, 5)
        left, axes = figure.subplots(1, 2)
        _payoff_pairs(words, found, left)
    else:
        axes = figure.subplots()
    (_distribution if found.concept == "correlated" else _strategies)(words, found, axes)


def _payoff_pairs(words: TableWording, found: Equilibria, axes: Axes) -> None:
    game = words.game
    tables, digits = zip(*(as_floats(-t if game.minimise else t) for t in words.tables), strict=True)
    cells = np.unique(tables[0].ravel() + 1j * tables[1].ravel())
    is_many = len(cells) > _VECTOR_POINTS
    size = 1 if is_many else 5
    axes.plot(
        cells.real, cells.imag, "o", c="darkgrey", ms=size, rasterized=is_many, label="Cell of the table"
    )
    numbers = defaultdict(list)
    for number, one in enumerate(found.equilibria[:_MARKED], 1):
        point = tuple(float(a / Fraction(10) ** d) for a, d in zip(one.payoffs, digits, strict=True))
        numbers[point].append(str(number))
    x, y = np.reshape(list(numbers), (-1, 2)).T
    axes.plot(x, y, "D", color=RED, markersize=10, fillstyle="none", mew=2, label=_KINDS[found.concept])
    for (across, up), here in numbers.items() if len(found) > 1 and len(numbers) <= _LABELLED else ():
        axes.annotate(listed(here, 3), (across, up), xytext=(8, 6), textcoords="offset points")
    first, second = (
        f"{words.unit.capitalize()} to {name}" + f" (in 1e{power})" * bool(power)
        for name, power in zip(words.names, digits, strict=True)
    )
    axes.set(xlabel=first, ylabel=second)
    axes.margins(0.1)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)


def _strategies(words: TableWording, found: Equilibria, axes: Axes) -> None:
    """A bar for each player in each equilibrium, with a part for each move in use."""
    shown, places, names = found.equilibria[: max(_BARS // len(words.names), 1)], [], []
    for number, one in enumerate(shown):
        for player, [weights] in enumerate(one.profile):
            places.append(place := number * (len(words.names) + 0.5) + player)
            names.append(f"{number + 1}: " * (len(found) > 1) + shortened(words.names[player], 24))
            start = 0.0
            for move, share in enumerate(shares_of(weights)):
                if width := float(share):
                    colour = COLOURS[move % len(COLOURS)]
                    axes.barh(place, width, left=start, color=colour, alpha=0.5, edgecolor="white")
                    name = words.called[player][move]
                    texts = (
                        name + f": {brief_text(share)}" * (share < 1),
                        name,
                        words.moves[player][move],
                        "",
                    )
                    text = next(text for text in texts if len(text) <= width * _BAR_LETTERS)
                    axes.text(start + width / 2, place, text, ha="center", va="center", fontsize=9)
                    start += width
    axes.set_yticks(places, names)
    axes.invert_yaxis()
    which = f" first {len(shown)} of {len(found):,}" * (len(shown) < len(found))
    if has_continuum(found):
        title = f"Strategies in the{which} extreme equilibria"
    else:
        title = f"Strategies in the{which}{' found' * (not found.complete)}" if which else "Strategies"
    axes.set(xlim=(0, 1), xlabel="Probability", title=title)


def _distribution(words: TableWording, found: Equilibria, axes: Axes) -> None:
    cells = sorted(cell_shares(words, found[0]).items(), key=lambda item: -item[1])
    shown = cells[:_BARS]
    bars = axes.barh(range(len(shown)), [float(share) for _, share in shown], color=BLUE)
    axes.bar_label(bars, [brief_text(share) for _, share in shown], padding=3)
    axes.set_yticks(range(len(shown)), [shortened(words.cell_name(cell), 36) for cell, _ in shown])
    axes.invert_yaxis()
    which = f"The likeliest of {counted(len(cells), 'cell')}" if len(shown) < len(cells) else "The cells"
    axes.set(xlim=(0, 1), xlabel="Probability", title=f"{which} that the mediator draws")
