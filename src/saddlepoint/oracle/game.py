"""A game with too many pure strategies to list, given by best responses."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, Self

import numpy as np

from saddlepoint.core import limits
from saddlepoint.core.describe import describe, describe_strategy
from saddlepoint.core.errors import InputError, RulesError, SaddlepointError, failure_text
from saddlepoint.core.game import Game, Reading, player_names
from saddlepoint.core.information_sets import InformationSet
from saddlepoint.core.numbers import Ratio, exact_ratio
from saddlepoint.core.text import quoted
from saddlepoint.exact.grid import Grid
from saddlepoint.strategic.game import MatrixGame

_TRUST_NOTE = (
    "The proof trusts the game's `best_reply` function. "
    "Its answers were checked only against the pure strategies that it has given so far."
)


class Oracles:
    """The user's object, with its faults reported as errors."""

    def __init__(self, rules: Any) -> None:
        self.rules = rules
        self.seen: tuple[dict[Hashable, None], ...] = ({}, {})
        """For each player, every pure strategy that the rules have given so far."""
        self.explicit = [self._explicit(player) for player in (0, 1)]
        """Each player's pure strategies, or None if only `best_reply` knows them."""

    def best_reply(
        self, player: int, mix: Mapping[Hashable, float] | Mapping[Hashable, Fraction]
    ) -> Hashable:
        return self._noted(player, self._strategies("best_reply", [self._call("best_reply", player, mix)]))[0]

    def similar(self, player: int, strategy: Hashable) -> tuple[Hashable, ...]:
        return (
            self._noted(player, self._strategies("similar", self._call("similar", player, strategy)))
            if hasattr(self.rules, "similar")
            else ()
        )

    def read_plan(self, player: int, text: str) -> Hashable:
        return self._strategies("read_plan", [self._call("read_plan", player, text)])[0]

    def payoffs(self, rows: Sequence[Hashable], columns: Sequence[Hashable]) -> list[Ratio]:
        """Column by column, since rules often keep what they worked out for the latest column."""
        payoff, found = getattr(self.rules, "payoff", None), list[Any]()
        if not callable(payoff):
            raise RulesError("a game with `best_reply` also needs `payoff(first, second)`.")
        try:
            for column in columns:
                for row in rows:
                    amount = payoff(row, column)
                    found.append((amount, 1) if type(amount) is int else exact_ratio(amount))
        except (Exception, SystemExit) as error:
            cause = error.cause if isinstance(error, InputError) else f"it raised {failure_text(error)}"
            raise RulesError(
                cause, f"`payoff` for {quoted(describe(row))} against {quoted(describe(column))}"
            ) from error
        return found

    def table(self, rows: Sequence[Hashable], columns: Sequence[Hashable]) -> Grid:
        limits.CELLS.check(len(rows) * len(columns), "the table of the pure strategies tried so far")
        ratios = self.payoffs(rows, columns)
        return Grid.gathered(ratios, np.arange(len(ratios)).reshape(len(columns), len(rows)).T)

    def _noted(self, player: int, strategies: tuple[Hashable, ...]) -> tuple[Hashable, ...]:
        self.seen[player].update(dict.fromkeys(strategies))
        return strategies

    def _explicit(self, player: int) -> tuple[Hashable, ...] | None:
        if not hasattr(self.rules, "moves") or (given := self._call("moves", player)) is None:
            return None
        if not 0 < len(strategies := self._strategies("moves", given)) == len(set(strategies)):
            raise RulesError("`moves` must list each of a player's pure strategies once, or return None.")
        return strategies

    def _call(self, method: str, *arguments: object) -> Any:
        try:
            return getattr(self.rules, method)(*arguments)
        except SaddlepointError:
            raise
        except (Exception, SystemExit) as error:
            raise RulesError(f"`{method}` raised {failure_text(error)}") from error

    def _strategies(self, method: str, given: Iterable[Hashable]) -> tuple[Hashable, ...]:
        most = limits.PURE_STRATEGIES.value
        try:
            hash(strategies := tuple(islice(given, most + 1)))
        except (Exception, SystemExit) as error:
            raise RulesError(
                f"`{method}` must give hashable pure strategies, such as tuples, "
                f"but they raised {failure_text(error)}"
            ) from error
        if len(strategies) > most:
            raise limits.PURE_STRATEGIES.passed(f"what `{method}` gives")
        return strategies


class _Support(InformationSet):
    @property
    def names(self) -> tuple[str, ...]:
        """A pure strategy is read back from its text, so a blank or repeated one cannot be numbered."""
        texts = tuple(map(describe_strategy, self.moves))
        if len(set(texts)) < len(texts):
            twice = quoted(max(texts, key=texts.count))
            raise RulesError(
                f"two pure strategies are both written as {twice}, so they cannot be stored. "
                "Give each its own text."
            )
        return texts


@dataclass(frozen=True, repr=False)
class OracleGame(Game):
    kind: ClassVar[str] = "oracle"
    is_explicit: ClassVar[bool] = False
    minimise: ClassVar[bool] = False
    total: ClassVar[Fraction] = Fraction(0)

    oracles: Oracles = field(compare=False)
    known: MatrixGame
    """The game restricted to some pure strategies. Nothing follows from it without asking the oracles."""
    reading: Reading = field(default=Reading(), compare=False)

    def __repr__(self) -> str:
        return f"<game given by best responses: {type(self.oracles.rules).__name__}>"

    @classmethod
    def of(cls, rules: object) -> Self:
        oracles = Oracles(rules)
        first, second = (
            moves or (oracles.best_reply(player, {}),) for player, moves in enumerate(oracles.explicit)
        )
        return cls(oracles, MatrixGame(oracles.table(first, second), (first, second), player_names(rules)))

    @property
    def players(self) -> tuple[str, ...]:
        return self.known.players

    @property
    def trust_note(self) -> str:
        """A proof rests on `best_reply` unless both players' pure strategies are listed."""
        return "" if all(self.oracles.explicit) else _TRUST_NOTE

    @cached_property
    def information_sets(self) -> tuple[list[InformationSet], ...]:
        return tuple(
            [infoset if explicit else _Support(*infoset)]
            for [infoset], explicit in zip(self.known.information_sets, self.oracles.explicit, strict=True)
        )

    def among(self, rows: Sequence[Hashable], columns: Sequence[Hashable]) -> Self:
        moves = tuple(rows), tuple(columns)
        return replace(self, known=MatrixGame(self.oracles.table(*moves), moves, self.players))
