"""A game with too many plans to list, given by best replies."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, ClassVar, Self

import numpy as np

from saddlepoint.model import limits
from saddlepoint.model.errors import RulesError, SaddlepointError, ScopeError
from saddlepoint.model.grid import Grid
from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.numbers import exact_ratio
from saddlepoint.model.text import distinct
from saddlepoint.model.tree import PLAYERS
from saddlepoint.model.usercode import failure_text


class Oracles:
    """The user's object, with its faults reported as errors."""

    def __init__(self, rules: Any) -> None:
        self.rules = rules
        given = (self.call("moves", player) if hasattr(rules, "moves") else None for player in (0, 1))
        self.listed = [None if moves is None else tuple(moves) for moves in given]
        """Each player's plans, or None if only `best_reply` knows them."""
        if any(moves is not None and not 0 < len(moves) == len(set(moves)) for moves in self.listed):
            raise RulesError("`moves` must list each of a player's plans once, or return None.")

    def call(self, method: str, *arguments: object) -> Any:
        try:
            return getattr(self.rules, method)(*arguments)
        except SaddlepointError:
            raise
        except Exception as error:
            raise RulesError(f"`{method}` raised {failure_text(error)}") from error

    def best_reply(
        self, player: int, mix: Mapping[Hashable, float] | Mapping[Hashable, Fraction]
    ) -> Hashable:
        plan = self.call("best_reply", player, mix)
        try:
            hash(plan)
        except TypeError:
            raise RulesError("`best_reply` must return a hashable plan, such as a tuple.") from None
        return plan  # type: ignore[no-any-return]

    def payoffs(self, rows: Sequence[Hashable], columns: Sequence[Hashable]) -> list[list[Any]]:
        limits.CELLS.check(len(rows) * len(columns), "the table of the plans tried so far")
        return [[self.call("payoff", row, column) for row in rows] for column in columns]

    def table(self, rows: Sequence[Hashable], columns: Sequence[Hashable]) -> Grid:
        ratios = [exact_ratio(payoff) for column in self.payoffs(rows, columns) for payoff in column]
        return Grid.gathered(ratios, np.arange(len(ratios)).reshape(len(columns), len(rows)).T)


@dataclass(frozen=True, repr=False)
class OracleGame(MatrixGame):
    """The table covers only some plans, so nothing may be concluded from it without asking `oracles`."""

    kind: ClassVar[str] = "oracle"

    oracles: Oracles = field(kw_only=True, compare=False)

    def __repr__(self) -> str:
        return f"<game given by best replies: {type(self.oracles.rules).__name__}>"

    @classmethod
    def of(cls, rules: object) -> Self:
        oracles = Oracles(rules)
        first, second = (
            moves or (oracles.best_reply(player, {}),) for player, moves in enumerate(oracles.listed)
        )
        names = distinct(map(str, getattr(rules, "players", PLAYERS)))
        if len(names) != 2:
            raise RulesError('`players` must name two players, like ("Ann", "Bob").')
        return cls(oracles.table(first, second), (first, second), (names[0], names[1]), oracles=oracles)

    def among(self, rows: Sequence[Hashable], columns: Sequence[Hashable]) -> Self:
        return replace(self, table=self.oracles.table(rows, columns), moves=(tuple(rows), tuple(columns)))

    @property
    def saddle_cells(self) -> list[tuple[int, int]]:
        return []


def refuse_oracles(game: object) -> None:
    if isinstance(game, OracleGame):
        raise ScopeError(
            "a game given by best replies can be solved, verified and drawn, but has no table for this."
        )
