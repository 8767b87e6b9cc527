"""The lengths of searches, and a searcher's decision tree."""

from collections.abc import Mapping
from fractions import Fraction

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from saddlepoint.core.text import shortened
from saddlepoint.report.canvas import BLUE, GREEN, ORANGE, RED
from saddlepoint.search.analysis import Analysis, Branch
from saddlepoint.search.games import Series
from saddlepoint.search.state import candidates_text, is_over


def draw_series(series: Series, figure: Figure) -> None:
    _draw_lengths(series.counts, series.mean, "Games", figure)


def draw_analysis(analysis: Analysis, figure: Figure) -> None:
    """The tree if all of it fits or there is only one length to show, and else the distribution."""
    if analysis.tree and (len(analysis.distribution) == 1 or _is_whole(analysis.tree)):
        _draw_tree(analysis.tree, figure)
    else:
        unit = "Chance" if analysis.exact else f"Share of {analysis.games:,} sampled games"
        _draw_lengths(analysis.distribution, float(analysis.mean), unit, figure)


def _draw_lengths(amounts: Mapping[int, Fraction | int], mean: float, unit: str, figure: Figure) -> None:
    axes, span = figure.subplots(), max(amounts) - min(amounts) + 1
    edges = (min(amounts) - 0.5, max(amounts) + 0.5)
    heights = [float(amount) for amount in amounts.values()]
    axes.hist(list(amounts), min(span, 120), range=edges, weights=heights, color=BLUE, rwidth=0.9)
    axes.axvline(mean, color=RED, linestyle="--", label=f"Mean: {mean:.4g}")
    axes.set(
        xlabel="Questions asked",
        ylabel=unit,
        title="How long the search takes",
        xlim=(edges[0] - 1, edges[1] + 1),
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend()


def _is_whole(branch: Branch) -> bool:
    return all(map(_is_whole, branch.answers)) if branch.answers else is_over(branch.state)


def _draw_tree(tree: Branch, figure: Figure) -> None:
    axes, leaves, deepest = figure.subplots(), 0, 0

    def place(branch: Branch, depth: int) -> float:
        nonlocal leaves, deepest
        rows = [place(answer, depth + 1) for answer in branch.answers]
        row = sum(rows) / 2 if rows else (leaves := leaves + 1)
        for below, colour, style in zip(rows, (ORANGE, BLUE), ("--", "-"), strict=False):
            axes.plot([depth, depth + 1], [row, below], style, color=colour, linewidth=1, zorder=1)
        text = f"> {branch.split}?" if rows else candidates_text(branch.state)
        edge, side = "grey" if rows or not is_over(branch.state) else GREEN, "center" if rows else "left"
        box = {"boxstyle": "round,pad=0.2", "fc": "white", "ec": edge}
        axes.text(depth, row, shortened(text, 44), ha=side, va="center", fontsize=7, bbox=box)
        deepest = max(deepest, depth)
        return row

    place(tree, 0)
    width = 0.7 + 0.06 * len(str(tree.state.high))
    figure.set_size_inches(min(max(8, width * (deepest + 2)), 60), max(4, 0.19 * leaves + 1.5))
    axes.plot([], [], "-", color=BLUE, label="Higher")
    axes.plot([], [], "--", color=ORANGE, label="Not higher")
    title = "The searcher's decision tree" + ("" if _is_whole(tree) else f", to question {deepest}")
    axes.set(xlabel="Questions answered", ylabel="Numbers, from low to high", yticks=[], title=title)
    axes.set(xlim=(-0.6, deepest + (0.6 if _is_whole(tree) else 1.8)), ylim=(0, leaves + 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.legend(loc="outside lower center", ncols=2)
