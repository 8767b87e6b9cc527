"""A matrix game and its mixed strategies as text."""

from collections.abc import Callable
from fractions import Fraction

from saddlepoint.core import wording
from saddlepoint.core.number_text import decimal_text
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Strategy
from saddlepoint.core.text import counted, listed
from saddlepoint.report.columns import label, move_label
from saddlepoint.report.document import Block, Section, Table
from saddlepoint.report.grammar import acts
from saddlepoint.report.solution import (
    MOVES_SHOWN,
    amounts_table,
    exact_table,
    guarantee_text,
    how_read,
    payoff_text,
    value_lines,
)
from saddlepoint.strategic.game import MatrixGame, TableGame

_TABLE_SHOWN = 12


def saddle_points_text(game: MatrixGame) -> str:
    rows, columns = game.saddle_moves
    if not rows:
        return "There is no saddle point, so at least one player must choose at random."
    points = [
        f"({move_label(game.moves[0][i], 0)}, {move_label(game.moves[1][j], 1)})"
        for i, j in game.saddle_cells[:_TABLE_SHOWN]
    ]
    more = len(rows) * len(columns) - len(points)
    return f"Saddle point{'s' * (len(points) > 1)}: {listed(points + [f'{more:,} more'] * (more > 0), 13)}."


def report_matrix(game: MatrixGame, solution: Solution, full: bool) -> list[Block]:
    return [
        Section([*value_lines(solution), saddle_points_text(game)]),
        *(mix_section(solution, player, full) for player in (0, 1)),
        Section([*how_read(game.reading), *_table_parts(game, full)]),
    ]


def describe_matrix(game: MatrixGame) -> list[Block]:
    return [Section(_table_parts(game, False))]


def support_table(_: TableGame, player: int, strategy: Strategy, full: bool) -> Table:
    support = {move: share for move, share in strategy.mix(0).items() if share}
    return exact_table(list(support.items()), []) if full else amounts_table(support)


def mix_section(solution: Solution, player: int, full: bool) -> Section:
    strategy = solution.strategies[player]
    moves, [weights] = strategy.information_sets[0].moves, strategy.weights
    shown, rest = list(range(len(moves))), []
    if len(moves) > _TABLE_SHOWN and not full:
        shown = support = [i for i in shown if weights[i]]
        if len(support) > MOVES_SHOWN:
            shown = sorted(support, key=lambda i: -weights[i])[:MOVES_SHOWN]
            rest.append(
                f"and {counted(len(support) - len(shown), 'less likely move')}; {wording.the_rest('full')}."
            )
        if len(support) < len(moves):
            rest.append(f"Never played: {counted(len(moves) - len(support), 'other move')}.")
    total = sum(weights)
    shares = [(moves[i], Fraction(weights[i], total)) for i in shown]
    heading = acts(label(solution.game.players[player]), "play")
    notes = [*rest, guarantee_text(solution, player)]
    if solution.exact:
        return Section([heading, exact_table(shares, notes, whole_decimals=True)])
    rows = [[label(move), decimal_text(share)] for move, share in shares]
    return Section([heading, Table(rows, "<", has_header=False, notes=notes)])


def _table_parts(game: MatrixGame, full: bool) -> list[str | Table]:
    """The table's size, and the table itself or its top left corner."""
    rows, columns = game.moves
    first, second = map(label, game.players)
    kind = "costs" if game.minimise else "payoffs"
    size = f"{counted(len(rows), 'row')} for {first}, {counted(len(columns), 'column')} for {second}"
    return [f"The table has {size}, and holds the {kind} to {first}:", Table(table_rows(game, full))]


def table_rows(game: MatrixGame, full: bool = False) -> list[list[str]]:
    height, width = (len(side) if full or len(side) <= _TABLE_SHOWN else 6 for side in game.moves)
    return corner_rows(game, height, width, lambda cell: payoff_text(game.stated(game.table[cell])))


def corner_rows(
    game: TableGame, height: int, width: int, text: Callable[[tuple[int, int]], str]
) -> list[list[str]]:
    """The top left cells of a two-player table, with their labels, and dots where more follow."""
    rows, columns = game.moves
    cut = ["..."] * (width < len(columns))
    table = [["", *map(label, columns[:width]), *cut]]
    table += [[label(rows[i]), *(text((i, j)) for j in range(width)), *cut] for i in range(height)]
    return table + [["..."] * len(table[0])] * (height < len(rows))
