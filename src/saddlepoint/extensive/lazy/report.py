"""A tree that was not unrolled, and its solution, as text."""

import math

from saddlepoint.core import wording
from saddlepoint.core.solution import Solution
from saddlepoint.core.text import counted
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.extensive.report.text import SETS_SHOWN, mix_text
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Heading, Section, Table
from saddlepoint.report.grammar import acts
from saddlepoint.report.solution import guarantee_text, how_read, value_lines
from saddlepoint.results.proof import RANGE


def describe_lazy(game: LazyTree) -> list[Block]:
    size = f"Random plays suggest that it has about 10^{round(math.log10(game.size))} nodes."
    caveat = "The rules were checked only where the solver and the proof went."
    return [Section([*how_read(game.reading), f"The tree was not unrolled. {size} {caveat}"])]


def report_lazy(game: LazyTree, solution: Solution, full: bool) -> list[Block]:
    """The information sets with the shortest texts come first, since those tend to be the earliest."""
    blocks: list[Block] = [Section(value_lines(solution))]
    for player, strategy in enumerate(solution.strategies if solution.method != RANGE else ()):
        sets = strategy.information_sets
        order = sorted(range(len(sets)), key=lambda k: (len(sets[k].at), sets[k].at))
        rows = [
            [label(sets[k].at, 100), mix_text(sets[k], strategy.weights[k], solution.exact, full)]
            for k in order[: None if full else SETS_SHOWN]
        ]
        rest = len(sets) - len(rows)
        notes = [f"and {counted(rest, 'more information set')}; {wording.the_rest('full')}."] * (rest > 0)
        heading = f"{acts(label(game.players[player]), 'play')} this behaviour strategy, wherever it can lead"
        table = Table(rows, "<", has_header=False, notes=[*notes, guarantee_text(solution, player)])
        blocks.append(Section([heading, table]))
    return blocks + describe_lazy(game)


def explain_lazy(game: LazyTree, solution: Solution) -> list[Block]:
    if solution.method == RANGE:
        return [" ".join(value_lines(solution))]
    counts = [len(strategy.information_sets) for strategy in solution.strategies]
    return [
        Heading("The method"),
        f"The tree is too large to work through, so this is a summary. The {solution.method} found "
        f"strategies that can reach {counts[0]:,} and {counts[1]:,} information sets. For each strategy, the "
        "proof followed every play that it allows, and computed the opponent's best response.",
        Heading("The answer"),
        " ".join([*value_lines(solution), guarantee_text(solution, 0), guarantee_text(solution, 1)]),
    ]
