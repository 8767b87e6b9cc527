"""A matrix game's envelope of lines, or its heat map."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from matplotlib.figure import Figure

from saddlepoint.core.number_text import brief_text
from saddlepoint.core.solution import Solution
from saddlepoint.exact.grid import Grid
from saddlepoint.exact.limbs import Floats, largest
from saddlepoint.report.canvas import BLUE, ORANGE
from saddlepoint.report.columns import label, move_label
from saddlepoint.report.grammar import acts
from saddlepoint.report.solution import optimal_word, stated_sign, value_caption
from saddlepoint.strategic.analysis.dominance import eliminations, remaining
from saddlepoint.strategic.analysis.envelope import envelope
from saddlepoint.strategic.game import MatrixGame
from saddlepoint.strategic.report.notation import is_worked
from saddlepoint.strategic.report.reaction_plots import draw_reactions, numeric_ranges

_FEWEST_IN_RANGE = 6  # numeric moves on each side, from which reaction curves say more than the cells do
_NAMED = 25
_BAR_POINTS = 260  # the width of all the bars of a mix together
_ANNOTATED = 14
_STYLES = ("-", "--", "-.", ":")


def draw_matrix(game: MatrixGame, solution: Solution, figure: Figure) -> None:
    if ranges := numeric_ranges(game, _FEWEST_IN_RANGE):
        figure.suptitle(label(game.reading.title, 80))
        draw_reactions(game, ranges, figure, f"Reaction curves, with {value_caption(solution)}")
        return
    table, digits = as_floats(game.stated_table)
    unit = f"{'Cost' if game.minimise else 'Payoff'} to {label(game.players[0])}"
    unit += f" (in 1e{digits})" if digits else ""
    value = float(solution.value / Fraction(10) ** digits)
    if 2 in table.shape:
        player = table.shape.index(2)
        best = next(iter(solution.mixes[player].values()))
        _envelope(game, solution, (table, value, unit), [range(size) for size in table.shape], best, figure)
    elif (
        is_worked(game)
        and solution.exact
        and (lines := envelope(game, kept := remaining(game, eliminations(game))))
    ):
        first, second = (list(solution.mixes[lines.player].values())[move] for move in lines.moves)
        best = first if first + second == 1 and lines.at(first) == lines.value else lines.best[0]
        _envelope(game, solution, (table[np.ix_(*kept)], value, unit), kept, best, figure)
    else:
        _heat_map(game, solution, table, unit, figure)


def as_floats(table: Grid) -> tuple[Floats, int]:
    """The entries in a unit that keeps them within the range of floats, and that unit as a power of ten."""
    size = Fraction(largest(table.numerators), table.denominator)
    digits = int((size.numerator.bit_length() - size.denominator.bit_length()) * 0.30103)
    digits = digits if abs(digits) > 100 else 0
    top, bottom = (Fraction(10) ** digits * table.denominator).as_integer_ratio()
    return (table.numerators.astype(object) * bottom / top).astype(np.float64), digits


def _envelope(
    game: MatrixGame,
    solution: Solution,
    amounts: tuple[Floats, float, str],
    kept: Sequence[Sequence[int]],
    best: Fraction,
    figure: Figure,
) -> None:
    """`amounts` has the entries of the `kept` moves, the value and their unit."""
    table, value, unit = amounts
    player, axes = table.shape.index(2), figure.subplots()
    ends, moves = table.T if player else table, [[game.moves[k][i] for i in kept[k]] for k in (0, 1)]
    p = np.union1d(np.linspace(0, 1, 401), [float(best)])
    count = ends.shape[1]
    handles, names = [], []
    for j in range(min(count, 300)):
        style = {"linestyle": _STYLES[j % 4]} if count <= 12 else {"color": "grey", "alpha": 0.3}
        [line] = axes.plot([0, 1], [ends[1, j], ends[0, j]], linewidth=1.4, **style)
        if count <= 12:
            handles.append(line)
            names.append(f"Against {move_label(moves[1 - player][j], 1 - player, 24)}")
    worst = np.min if stated_sign(game, player) > 0 else np.max
    floor = [worst(q * ends[0] + (1 - q) * ends[1]) for q in p]
    handles += axes.plot(p, floor, color="black", linewidth=5, alpha=0.3)
    handles += axes.plot([float(best)], [value], "o", color="black", markersize=9, clip_on=False)
    if ends.min() < 0 < ends.max():
        axes.axhline(0, color="grey", linewidth=0.8, zorder=0)
    axes.axvline(float(best), color="black", linewidth=0.6, linestyle=":")
    names += [
        "Against a best response",
        f"{optimal_word(solution).capitalize()}: {brief_text(best)}, {value_caption(solution)}",
    ]
    first, second = (move_label(move, player, 24) for move in moves[player])
    chance = f"Probability that {acts(label(game.players[player]), 'play')} {first}, not {second}"
    axes.set(xlim=(0, 1), xlabel=chance, ylabel=unit)
    notes = ["Without the dominated moves"] * (table.shape != game.table.shape)
    axes.set_title("\n".join(filter(None, [label(game.reading.title, 80), *notes])))
    figure.legend(handles, names, loc="outside upper center", ncols=min(len(names), 4 if count == 2 else 3))


def _heat_map(game: MatrixGame, solution: Solution, table: Floats, unit: str, figure: Figure) -> None:
    (m, n), (x, y) = table.shape, solution.arrays
    figure.set_size_inches(8, 6.5)
    grid = figure.add_gridspec(2, 2, width_ratios=(5, 1), height_ratios=(1, 5))
    axes = figure.add_subplot(grid[1, 0])
    above, beside = figure.add_subplot(grid[0, 0], sharex=axes), figure.add_subplot(grid[1, 1], sharey=axes)
    image = axes.imshow(table, cmap="cividis", aspect="auto", interpolation="nearest")
    figure.colorbar(image, ax=axes, location="bottom", label=unit, shrink=0.7)
    above.vlines(range(n), 0, y, color=ORANGE, linewidth=max(_BAR_POINTS / n, 0.5))
    beside.hlines(range(m), 0, x, color=BLUE, linewidth=max(0.6 * _BAR_POINTS / m, 0.5))
    above.set(
        ylim=(0, None),
        ylabel="Probability",
        title=f"{optimal_word(solution).capitalize()} strategies, with {value_caption(solution)}",
    )
    beside.set(xlim=(0, None), xlabel="Probability")
    above.tick_params(labelbottom=False)
    beside.tick_params(labelleft=False)
    axes.set(
        xlabel=label(game.players[1]),
        ylabel=label(game.players[0]),
        xlim=(-0.5, n - 0.5),
        ylim=(m - 0.5, -0.5),
    )
    for axis, moves in ((axes.yaxis, game.moves[0]), (axes.xaxis, game.moves[1])):
        shown = range(0, len(moves), -(-len(moves) // _NAMED))
        axis.set_ticks(shown, [label(moves[k], 18) for k in shown])
    if sum(len(label(move, 18)) + 1 for move in game.moves[1][:_NAMED]) > 50:
        axes.tick_params("x", labelrotation=60)
    for (i, j), entry in np.ndenumerate(table) if max(m, n) <= _ANNOTATED else ():
        colour = "white" if entry <= (table.min() + table.max()) / 2 else "black"
        axes.text(j, i, f"{entry:.3g}", ha="center", va="center", fontsize=8, color=colour)
