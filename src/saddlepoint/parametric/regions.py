"""What solving a game for every value of a letter returns."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from saddlepoint.core.errors import InputError, NoSuchAttribute
from saddlepoint.core.game import Displayed, Game
from saddlepoint.core.numbers import exact
from saddlepoint.exact.formulas import Formula
from saddlepoint.exact.real_line import Cell, Point
from saddlepoint.parametric.family import Family, Formulas, Profile
from saddlepoint.strategic.analysis.components import nash_subsets


@dataclass(frozen=True, repr=False)
class FormulaEquilibrium:
    """An equilibrium whose `payoffs` and probabilities are formulas."""

    family: Family = field(compare=False)
    profile: Profile
    gains: Formulas
    """The payoffs, with costs negated."""

    def __repr__(self) -> str:
        return f"<equilibrium with payoffs {', '.join(map(str, self.payoffs))}>"

    @property
    def payoffs(self) -> Formulas:
        return tuple(self.family.named(self.family.stated(gain)) for gain in self.gains)

    @property
    def pure(self) -> bool:
        return all(sum(map(bool, mix)) == 1 for side in self.profile for mix in side)

    def policy(self, player: int) -> dict[str, dict[Hashable, Formula]]:
        """The player's strategy as `{information set's text: {move: probability}}`."""
        sides = zip(self.family.game.information_sets[player], self.profile[player], strict=True)
        return {one.at: dict(zip(one.moves, map(self.family.named, mix), strict=True)) for one, mix in sides}

    @property
    def mixes(self) -> tuple[dict[Hashable, Formula], ...]:
        if not self.family.game.is_one_shot:
            raise NoSuchAttribute("a tree has a mix for each information set. Call `policy(player)` instead.")
        return tuple(mix for player in range(len(self.profile)) for mix in self.policy(player).values())

    def is_at(self, cell: Cell, other: "FormulaEquilibrium") -> bool:
        """Whether the two have the same probabilities throughout the cell."""
        own, theirs = ([p for side in one.profile for mix in side for p in mix] for one in (self, other))
        return all(map(cell.are_equal, own, theirs))


@dataclass(frozen=True, repr=False)
class Region:
    """An open interval of the letter's values, or a single value, with one answer throughout.

    Attributes:
        low: Its lower end, or None if it has none. An irrational end is given to 30 digits.
        high: Its upper end. That of a single value equals `low`.
        equilibria: Each has `payoffs`, `mixes` and `policy(player)`, which hold formulas.
        complete: Whether those are proved to be all the extreme Nash equilibria.
        value: After `solve`, the game's value. `mixes` and `policy(player)` then give optimal strategies.
    """

    cell: Cell
    equilibria: tuple[FormulaEquilibrium, ...]
    complete: bool = False

    def __repr__(self) -> str:
        return f"<region from {self.cell.low} to {self.cell.high}>"

    @property
    def low(self) -> Fraction | None:
        return _number(self.cell.low)

    @property
    def high(self) -> Fraction | None:
        return _number(self.cell.high)

    @property
    def value(self) -> Formula:
        return self._optimum.payoffs[0]

    @property
    def mixes(self) -> tuple[dict[Hashable, Formula], ...]:
        return self._optimum.mixes

    def policy(self, player: int) -> dict[str, dict[Hashable, Formula]]:
        return self._optimum.policy(player)

    @property
    def nash_subsets(self) -> list[list[int]]:
        """In a complete list for two players, the groups whose strategies can be mixed and matched."""
        if not self.complete or len(self.equilibria[0].profile) != 2:
            return [list(range(len(self.equilibria)))] * self.complete
        sides = [[one.profile[player] for one in self.equilibria] for player in (0, 1)]
        return nash_subsets(list(zip(*sides, strict=True))) or []

    def continues(self, interval: "Region") -> bool:
        """Whether this point's equilibria are just the limits of the interval's, in the same continua."""
        limits = [
            [k for k, own in enumerate(self.equilibria) if own.is_at(self.cell, one)]
            for one in interval.equilibria
        ]
        if sorted(limits) != [[k] for k in range(len(self.equilibria))]:
            return False
        if any(
            self.equilibria[k].pure != one.pure for [k], one in zip(limits, interval.equilibria, strict=True)
        ):
            return False
        groups = [{limits[k][0] for k in group} for group in interval.nash_subsets]
        return all(set(group) in groups for group in self.nash_subsets)

    @property
    def _optimum(self) -> FormulaEquilibrium:
        if not (
            self.equilibria
            and (tree := self.equilibria[0].family.tree).is_constant_sum
            and len(tree.players) == 2
        ):
            raise NoSuchAttribute("this game has no value. See the region's `equilibria`.")
        return self.equilibria[0]


def _number(end: Point | None) -> Fraction | None:
    return None if end is None else Fraction(str(end)) if end.exact is None else end.near()


@dataclass(frozen=True, repr=False)
class Regions(Displayed):
    """The answer for every value of a letter. It can be indexed and iterated over like a list of regions.

    Attributes:
        letter: The letter.
        regions: The regions, in rising order. Values for which there is no game are left out.

    Examples:
        >>> import saddlepoint as sp
        >>> [str(region.value) for region in sp.solve("x -5; -5 1", vary="x")]
        ['-5', '-5', '(x - 25)/(x + 11)']
    """

    family: Family
    regions: list[Region]
    is_solution: bool
    """Whether it gives the value and optimal strategies, and not a list of equilibria."""
    is_single: bool = True
    """Whether one equilibrium was sought in each interval."""

    def __repr__(self) -> str:
        return f"<Regions: {len(self):,} for {self.letter}>"

    def __len__(self) -> int:
        return len(self.regions)

    def __iter__(self) -> Iterator[Region]:
        return iter(self.regions)

    def __getitem__(self, position: int) -> Region:
        return self.regions[position]

    @property
    def letter(self) -> str:
        return self.family.letter

    @property
    def game(self) -> Game:
        return self.family.game

    def at(self, number: Any) -> Region:
        """The region that holds this value of the letter."""
        point = Point.of(exact(number))
        if region := next((one for one in self if one.cell.holds(point)), None):
            return region
        raise InputError(
            f"no region has {self.letter} = {number}. It is out of range, or there is no game there."
        )
