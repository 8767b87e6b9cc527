"""A small tree with the path of an equilibrium marked, or else each player's payoffs."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from matplotlib.figure import Figure

from saddlepoint.core.number_text import brief_text
from saddlepoint.core.strategy import pure
from saddlepoint.extensive.analysis.beliefs import node_beliefs
from saddlepoint.extensive.analysis.reach import payoff_distribution
from saddlepoint.extensive.normal_form import normal_form, pure_strategies
from saddlepoint.extensive.report.plots import Play, fit_to_tree, looks, play_of, whole_tree
from saddlepoint.report.columns import label
from saddlepoint.report.equilibria import has_continuum
from saddlepoint.results.equilibria import Equilibria, Equilibrium
from saddlepoint.rules.graph import TreeGame

_CONCEPTS = {"correlated": "A correlated equilibrium", "stackelberg": "The best commitment"}


def draw_equilibria(game: TreeGame, found: Equilibria, figure: Figure) -> None:
    one = found[0]
    kind = "sequential" if one.all_beliefs else "subgame-perfect"
    subject = _CONCEPTS.get(found.concept) or (
        f"A {kind} equilibrium" if one.sequential else "An approximate equilibrium"
    )
    if has_continuum(found):
        subject += " (one of infinitely many Nash equilibria)"
    elif len(found) > 1:
        noun = "outcomes" if found.concept == "sequential" else "Nash equilibria"
        subject += f" (the first of {len(found):,} {noun}{' found' * (not found.complete)})"
    names = ", ".join(label(name, 16) for name in game.players)
    title = f"{subject}\nExpected payoffs to {names}: {_payoffs_text(one.payoffs)}"
    if fit_to_tree(game, figure):
        plays = [play_of(one.profile)] if one.distribution is None else _drawn_plays(game, one)
        whole_tree(game, plays, figure, title, _payoffs_text, True, node_beliefs(game, one.all_beliefs))
    else:
        _payoffs(game, one, figure)
        figure.suptitle(f"{title}\n(the tree is too large to draw)")


def _payoffs_text(payoffs: Sequence[Fraction]) -> str:
    return f"({', '.join(map(brief_text, payoffs))})"


def _drawn_plays(game: TreeGame, one: Equilibrium) -> list[Play]:
    """A play for each cell that the mediator may draw."""
    labels, strategies = normal_form(game).moves, pure_strategies(game)

    def weights(cell: Sequence[int], player: int, entry: int, visit: int) -> list[int]:
        chosen = strategies[player][cell[player]].get((entry, visit * game.perfect_information), 0)
        return pure(chosen, len(game.options[player][entry]))

    return [
        Play(share, partial(weights, list(map(tuple.index, labels, moves))))
        for moves, share in (one.distribution or {}).items()
    ]


def _payoffs(game: TreeGame, one: Equilibrium, figure: Figure) -> None:
    names = [label(name, 16) for name in game.players]
    colours = [looks(player)[0] for player in range(len(names))]
    if one.distribution is not None:
        axes = figure.subplots()
        scale = max(map(abs, one.payoffs)) or 1  # since a payoff may be too large for a float
        bars = axes.bar(range(len(names)), [float(pay / scale) for pay in one.payoffs], color=colours)
        axes.bar_label(bars, list(map(brief_text, one.payoffs)))
        axes.set_xticks(range(len(names)), names)
        axes.set(ylabel="Expected payoff", yticks=[])
        return
    figure.set_size_inches(8, 1.5 + 2 * len(names))
    for player, [axes] in enumerate(figure.subplots(len(names), squeeze=False)):
        shares = payoff_distribution(game, one.profile, player)
        axes.bar(range(len(shares)), [float(share) for share in shares.values()], color=colours[player])
        shown = range(0, len(shares), -(-len(shares) // 12))
        axes.set_xticks(shown, [brief_text(payoff) for payoff in list(shares)[:: shown.step]])
        axes.set(xlabel=f"Payoff to {names[player]}", ylabel="Probability")
