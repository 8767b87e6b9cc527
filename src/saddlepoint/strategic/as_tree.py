"""A simultaneous choice as a tree."""

from collections.abc import Hashable

from saddlepoint.core.numbers import fraction
from saddlepoint.rules.graph import END, Nodes, TreeGame
from saddlepoint.strategic.game import GeneralGame, MatrixGame


def as_tree(game: MatrixGame | GeneralGame) -> TreeGame:
    """The players choose in turn, and each has one information set, so none sees another's move."""
    tables, nodes = game.tables, Nodes()
    leaves: dict[tuple[int, ...], int] = {}
    cells = zip(*(table.numerators.ravel().tolist() for table in tables), strict=True)
    level = [leaves.setdefault(cell, len(leaves)) for cell in cells]
    for entry in range(len(leaves)):
        nodes.add(END, entry, [])
    for player, moves in reversed(list(enumerate(game.moves))):
        level = [nodes.add(player, 0, level[i : i + len(moves)]) for i in range(0, len(level), len(moves))]
    outcomes = [tuple(map(fraction, cell, (table.denominator for table in tables))) for cell in leaves]
    views: tuple[list[Hashable], ...] = tuple([player] for player in range(len(game.players)))
    return TreeGame(
        game.players,
        nodes,
        views,
        tuple([moves] for moves in game.moves),
        [],
        outcomes,
        game.reading,
        game.minimise,
    )
