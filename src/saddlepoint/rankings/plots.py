"""The matchup chart in the ranking's order, with the shares beside it."""

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from saddlepoint.rankings.ranking import Ranking
from saddlepoint.report.canvas import BLUE
from saddlepoint.report.columns import label
from saddlepoint.report.percentages import percent

_MOST_SHOWN, _MOST_WRITTEN = 40, 16


def draw_ranking(ranking: Ranking, figure: Figure) -> None:
    entries, matchups = ranking.entries[:_MOST_SHOWN], ranking.matchups
    size, order = len(entries), [matchups.names.index(entry.name) for entry in entries]
    rates = np.array([[matchups.rate(i, j) for j in order] for i in order], dtype=float)
    reach = max(np.nan_to_num(np.abs(rates - 0.5)).max(), 0.05)
    figure.set_size_inches(max(8, 5 + size / 5), max(5, 3 + size / 5))
    chart, bars = figure.subplots(1, 2, sharey=True, width_ratios=(3, 1))
    colours = colormaps["RdBu"].with_extremes(bad="0.75")
    image = chart.imshow(rates, cmap=colours, vmin=0.5 - reach, vmax=0.5 + reach, aspect="auto")
    names, font = [label(entry.name, 24) for entry in entries], 10 if size <= 10 else 8
    chart.set_xticks(range(size), names, rotation=45, ha="right", rotation_mode="anchor", fontsize=font)
    chart.set_yticks(range(size), names, fontsize=font)
    part = f", for the best {size} of {len(ranking.entries):,}" * (size < len(ranking.entries))
    chart.set_title(f"Row's win rate against column{part}")
    for (i, j), rate in np.ndenumerate(rates) if size <= _MOST_WRITTEN else ():
        if not np.isnan(rate):
            colour = "white" if abs(rate - 0.5) > 0.6 * reach else "black"
            chart.text(j, i, f"{rate:.0%}", ha="center", va="center", color=colour, fontsize=font)
    scale = PercentFormatter(1)
    figure.colorbar(image, ax=chart, location="bottom", format=scale, aspect=50, label="Grey: no result")
    shares = [float(entry.share) for entry in entries]
    texts = [percent(entry.share) if entry.share else "" for entry in entries]
    bars.bar_label(bars.barh(range(size), shares, color=BLUE), texts, padding=3, fontsize=font)
    bars.set(title="Share of the mix", xlim=(0, 1.45 * max(shares)), ylim=(size - 0.5, -0.5), xticks=[])
    bars.spines["bottom"].set_visible(False)
