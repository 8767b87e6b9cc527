"""The 13 x 13 chart as a picture."""

import textwrap
from itertools import accumulate

from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from saddlepoint.holdem.cards import RANKS
from saddlepoint.holdem.report import chart, colours, heading
from saddlepoint.holdem.result import Spot


def draw_spot(spot: Spot, figure: Figure) -> None:
    """A cell is as high as the share of its hands that get here, and is divided as its mix is."""
    figure.set_size_inches(9, 7)
    axes, shades = figure.subplots(), colours(spot)
    for y, row in enumerate(chart(spot)):
        for x, (name, share, mix) in enumerate(row):
            axes.add_patch(Rectangle((x, y), 1, 1, color="#f2f2f2", zorder=0))
            for end, part, shade in zip(accumulate(mix), mix, shades, strict=False):
                axes.add_patch(Rectangle((x + end - part, y + 1 - share), part, share, facecolor=shade))
            axes.add_patch(Rectangle((x, y), 1, 1, fill=False, edgecolor="white", linewidth=1.5, zorder=2))
            axes.text(x + 0.5, y + 0.5, name, ha="center", va="center", color="black" if mix else "#aaaaaa")
    axes.set(
        xlim=(0, len(RANKS)), ylim=(len(RANKS), 0), aspect="equal", title=textwrap.fill(heading(spot), 70)
    )
    axes.set_axis_off()
    names = [f"{action}: {share:.1%}" for action, share in spot.actions.items()]
    axes.legend([Patch(color=shade) for shade in shades], names, loc="upper left", bbox_to_anchor=(1.01, 1))
