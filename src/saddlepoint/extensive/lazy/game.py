"""A game that is held as its rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from saddlepoint.core import limits
from saddlepoint.core.errors import LimitError
from saddlepoint.core.game import Game, Reading
from saddlepoint.core.information_sets import InformationSet
from saddlepoint.rules.graph import TreeGame
from saddlepoint.rules.states import State
from saddlepoint.rules.supervision import compile_rules
from saddlepoint.rules.unfolding import unfold
from saddlepoint.rules.walk import Walk

_ESTIMATE_ERROR = 3  # a factor by which the estimate of a tree's size is seldom too high
_COSTLY = 2_000_000  # nodes; unrolling and solving more takes tens of seconds


@dataclass(frozen=True, repr=False, eq=False)
class LazyTree(Game):
    """A job that needs every node gets them from `whole`, if the limits allow."""

    kind: ClassVar[str] = "tree"
    is_one_shot: ClassVar[bool] = False
    is_unrolled: ClassVar[bool] = False
    minimise: ClassVar[bool] = False

    players: tuple[str, ...]
    opening: State
    total: Fraction
    """What the payoffs add up to in one play. Every walk checks that against the plays that it meets."""
    size: int
    """The number of nodes, as random plays estimate it."""
    hides: bool
    """Whether those plays met one view in two states."""
    too_large: LimitError | None = None
    """The limit that unrolling has already met."""
    reading: Reading = field(default_factory=Reading)

    def __repr__(self) -> str:
        return "<tree game, not unrolled>"

    @property
    def may_fit(self) -> bool:
        return not self.too_large and (not self.hides or self.size < _ESTIMATE_ERROR * limits.NODES.value)

    @property
    def is_costly(self) -> bool:
        """Whether the double oracle may save enough time to make up for its partial strategies."""
        return self.hides and self.size > _COSTLY

    def positions(self) -> Walk:
        return Walk(self.opening, self.total)

    def whole(self) -> TreeGame:
        return self._unrolled

    @cached_property
    def _unrolled(self) -> TreeGame:
        if not self.may_fit:
            raise self.too_large or limits.NODES.passed("this needs the whole tree, which")
        return unfold(compile_rules(self.opening)).read_as(self.reading)

    @property
    def information_sets(self) -> tuple[Sequence[InformationSet], ...]:
        return self.whole().information_sets
