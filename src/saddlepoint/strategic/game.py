"""Games in which everyone chooses once, at the same time."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from typing import ClassVar, TypeAlias

import numpy as np

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, ScopeError
from saddlepoint.core.game import Game, Reading, not_constant_sum, wrong_player_count
from saddlepoint.core.information_sets import InformationSet, move_names
from saddlepoint.core.number_text import short_text
from saddlepoint.core.text import distinct, quoted
from saddlepoint.exact.grid import Grid
from saddlepoint.exact.limbs import integers
from saddlepoint.strategic.even_charts import even_total

PLAYERS = ("Row", "Column")
MOST_PLAYERS = 32  # numpy's arrays have no more dimensions
_MOST_SADDLE_POINTS = 100_000  # that are listed, since an all-zero table has as many as cells


@dataclass(frozen=True, repr=False)
class MatrixGame(Game):
    """A two-player constant-sum game. The table holds the row player's payoffs."""

    kind: ClassVar[str] = "matrix"

    table: Grid
    moves: tuple[tuple[Hashable, ...], tuple[Hashable, ...]]
    players: tuple[str, ...] = PLAYERS
    total: Fraction = Fraction(0)
    minimise: bool = False
    reading: Reading = field(default=Reading(), compare=False)

    def __repr__(self) -> str:
        return f"<matrix game, {len(self.moves[0])} x {len(self.moves[1])}>"

    @cached_property
    def information_sets(self) -> tuple[list[InformationSet], list[InformationSet]]:
        return [InformationSet(0, "", self.moves[0])], [InformationSet(1, "", self.moves[1])]

    @property
    def stated_table(self) -> Grid:
        """The table as the user gave it, which may hold costs."""
        return -self.table if self.minimise else self.table

    @property
    def tables(self) -> tuple[Grid, Grid]:
        """Each player's payoffs."""
        if not self.total:
            return self.table, -self.table
        return self.table, -self.table + Grid(integers([[self.total.numerator]]), self.total.denominator)

    def as_costs(self) -> "MatrixGame":
        return self if self.minimise else replace(self, table=-self.table, total=-self.total, minimise=True)

    def transposed(self) -> "MatrixGame":
        if self.reading.pays_both:
            raise InputError(
                f"the game says whose each payoff is, so {wording.option('transpose')} cannot apply. "
                "Leave it out."
            )
        return replace(
            self,
            table=self.table.transposed(),
            moves=(self.moves[1], self.moves[0]),
            players=PLAYERS if self.players == PLAYERS else self.players[::-1],
            reading=replace(self.reading, notes=(*self.reading.notes, "rows and columns swapped")),
        )

    def chart_total(self, rounded: bool = False) -> Fraction | None:
        if self.total or self.reading.pays_both:
            return None
        return even_total(self.table, self.moves, -1 if self.minimise else 1, rounded)

    @cached_property
    def saddle_moves(self) -> tuple[list[int], list[int]]:
        """Rows and columns such that each pair of them is a saddle point. Both are empty if none is."""
        payoffs = self.table.comparable
        floors, ceilings = payoffs.min(axis=1), payoffs.max(axis=0)
        if (value := floors.max()) != ceilings.min():
            return [], []
        return np.flatnonzero(floors == value).tolist(), np.flatnonzero(ceilings == value).tolist()

    @property
    def saddle_cells(self) -> list[tuple[int, int]]:
        """The first saddle points, which are the equilibria in pure strategies, by row and column."""
        rows, columns = self.saddle_moves
        return list(islice(product(rows, columns), _MOST_SADDLE_POINTS))

    @property
    def saddle_points(self) -> list[tuple[Hashable, Hashable]]:
        return [(self.moves[0][i], self.moves[1][j]) for i, j in self.saddle_cells]

    @property
    def names(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return move_names(self.moves[0]), move_names(self.moves[1])


@dataclass(frozen=True, repr=False)
class GeneralGame(Game):
    """A simultaneous game that is not two-player constant-sum. It has equilibria, but no value."""

    kind: ClassVar[str] = "general"

    tables: tuple[Grid, ...]
    moves: tuple[tuple[Hashable, ...], ...]
    players: tuple[str, ...]
    reading: Reading = field(default=Reading(), compare=False)
    minimise: bool = False

    def __repr__(self) -> str:
        return f"<general game, {' x '.join(str(len(moves)) for moves in self.moves)}>"

    @cached_property
    def information_sets(self) -> tuple[list[InformationSet], ...]:
        return tuple([InformationSet(player, "", moves)] for player, moves in enumerate(self.moves))

    def as_costs(self) -> "GeneralGame":
        return (
            self if self.minimise else replace(self, tables=tuple(-one for one in self.tables), minimise=True)
        )

    def refusal(self) -> ScopeError:
        if len(self.players) != 2:
            return wrong_player_count(len(self.players))
        totals = self.tables[0] + self.tables[1]
        other = np.argwhere(totals.numerators != totals.numerators[0, 0])[0].tolist()
        first, second = (
            f"{short_text(self.stated(totals[i, j]))} "
            f"at row {quoted(self.moves[0][i])}, column {quoted(self.moves[1][j])}"
            for i, j in ((0, 0), other)
        )
        return not_constant_sum(first, second)


TableGame: TypeAlias = MatrixGame | GeneralGame


def named_players(corner: str) -> tuple[str, str] | None:
    """The names in a table's top left cell, such as `You \\ Stranger`."""
    first, _, second = (name.strip() for name in corner.partition("\\"))
    return (first, second) if first and second and first != second and "\\" not in second else None


def player_names(given: Sequence[str]) -> tuple[str, ...]:
    """A player whose name is empty goes by number."""
    return distinct(name or f"Player {number}" for number, name in enumerate(given, 1))


def plain_game(table: Grid) -> MatrixGame:
    """A game that only an analysis needs, with numbers for labels."""
    return MatrixGame(table, (tuple(range(table.shape[0])), tuple(range(table.shape[1]))))


def simultaneous_game(
    tables: Sequence[Grid], moves: Sequence[tuple[Hashable, ...]], players: Sequence[str], reading: Reading
) -> MatrixGame | GeneralGame:
    """The game with a table for each player, or with one table if it is zero-sum."""
    if reading.pays_both != (len(tables) > 1 or len(players) != 2):
        reading = replace(reading, pays_both=not reading.pays_both)
    if len(players) == 2 and (total := _constant_total(tables)) is not None:
        return MatrixGame(tables[0], (moves[0], moves[1]), tuple(players), total, reading=reading)
    return GeneralGame(tuple(tables), tuple(moves), tuple(players), reading)


def _constant_total(tables: Sequence[Grid]) -> Fraction | None:
    if len(tables) == 1 or tables[0] == -tables[1]:
        return Fraction(0)
    totals = tables[0] + tables[1]
    return totals[0, 0] if (totals.numerators == totals.numerators[0, 0]).all() else None


def joined(first: TableGame, second: TableGame) -> TableGame:
    """The game with a table for each player. In both, the rows are the first player's moves."""
    if any(game.reading.pays_both for game in (first, second)):
        raise InputError("a player's table holds pairs. Give one payoff in each cell, or give one table.")
    shapes = [" x ".join(str(len(side)) for side in game.moves) for game in (first, second)]
    if first.moves != second.moves:
        fault = "has other labels than the first" if len(set(shapes)) == 1 else "is {1}, but the first is {0}"
        raise InputError(f"the second table {fault.format(*shapes)}. Give both the same moves, in one order.")
    notes = tuple(dict.fromkeys([*first.reading.notes, *second.reading.notes, "a table for each player"]))
    tables, reading = [first.tables[0], second.tables[0]], replace(first.reading, notes=notes)
    return simultaneous_game(tables, first.moves, first.players, reading)
