"""The names and amounts of a table, as its explanations give them."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

import numpy as np

from saddlepoint.core.number_text import exact_text
from saddlepoint.core.numbers import fraction
from saddlepoint.core.text import distinct
from saddlepoint.report.columns import label, move_label
from saddlepoint.report.document import Table
from saddlepoint.report.solution import mix_text, payoff_text
from saddlepoint.strategic.game import TableGame

WORKED_MOVES = 12
_LONGEST_NUMBER = 60


def is_worked(game: TableGame) -> bool:
    return max(map(len, game.moves)) <= WORKED_MOVES


def are_short(amounts: Iterable[Fraction], longest: int = _LONGEST_NUMBER) -> bool:
    """Whether equations with these numbers can be read."""
    return all(len(exact_text(amount)) <= longest for amount in amounts)


def capitalised(called: str, label: str) -> str:
    """A move at the start of a sentence. A user's own label is left as it is."""
    return called if called == label else called[0].upper() + called[1:]


class Terms:
    def __init__(self, game: TableGame) -> None:
        self.names = [label(name) for name in game.players]
        self.moves = [distinct(label(move, 24) for move in moves) for moves in game.moves]
        self.called = [
            [self._called(move, player) for move in moves] for player, moves in enumerate(self.moves)
        ]
        """The moves as sentences name them. `moves` has their labels for tables."""
        self.unit = "cost" if game.minimise else "payoff"

    def _called(self, move: str, player: int) -> str:
        if len(self.names) == 2:
            return move_label(move, player)
        return move if move_label(move, 0) == move else f"move {move}"

    def mix(self, player: int, shares: Iterable[tuple[int, Fraction]]) -> str:
        """`shares` pairs the positions of moves with their probabilities."""
        return mix_text({self.called[player][move]: share for move, share in shares}, player)

    def grid(self, cell: Callable[[int, int], str], kept: Sequence[Sequence[int]] = ()) -> Table:
        """A two-player table, or its `kept` rows and columns."""
        rows, columns = kept or [range(len(moves)) for moves in self.moves]
        body = [[self.moves[0][i], *(cell(i, j) for j in columns)] for i in rows]
        return Table([["", *(self.moves[1][j] for j in columns)], *body])


class OwnTerms(Terms):
    """Every amount is a player's own payoff or cost, whatever the number of players."""

    def __init__(self, game: TableGame) -> None:
        super().__init__(game)
        self.game, self.tables = game, game.tables
        self.better = "lower" if game.minimise else "higher"

    def amount(self, player: int, cell: Sequence[int]) -> Fraction:
        return self.game.stated(self.tables[player][tuple(cell)])

    def entry(self, player: int, move: int, reply: int) -> Fraction:
        """`reply` counts the combinations of the other players' moves, in the table's order."""
        sizes = [len(moves) for other, moves in enumerate(self.moves) if other != player]
        cell = [int(k) for k in np.unravel_index(reply, sizes)] if sizes else []
        return self.amount(player, [*cell[:player], move, *cell[player:]])

    def pair(self, row: int, column: int) -> str:
        return ", ".join(payoff_text(self.amount(player, (row, column))) for player in (0, 1))

    def cell_name(self, cell: Iterable[int]) -> str:
        return f"({', '.join(moves[move] for moves, move in zip(self.called, cell, strict=True))})"

    def expected(self, player: int, mixes: Sequence[Sequence[int]], mover: int) -> list[Fraction]:
        """The player's expected amount for each of the mover's moves, while the others use their weights."""
        table, whole = self.tables[player].numerators, self.tables[player].denominator
        for other, mix in reversed(list(enumerate(mixes))):
            if other != mover:
                used = [move for move, weight in enumerate(mix) if weight]
                weights = np.array([mix[move] for move in used], dtype=object)
                table = np.tensordot(table.take(used, other).astype(object), weights, (other, 0))
                whole *= sum(mix)
        return [self.game.stated(fraction(total, whole)) for total in table.tolist()]

    def best(self, amounts: Iterable[Fraction]) -> Fraction:
        return (min if self.game.minimise else max)(amounts)


def shares_of(weights: Sequence[int]) -> list[Fraction]:
    total = sum(weights)
    return [fraction(weight, total) for weight in weights]
