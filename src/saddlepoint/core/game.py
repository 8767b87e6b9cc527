"""What every form of game has."""

import os
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Self

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, NoSuchAttribute, NoValue, RulesError, ScopeError
from saddlepoint.core.information_sets import InformationSet
from saddlepoint.core.numbers import fraction
from saddlepoint.core.text import SEATS, counted, distinct

MOST_PLAYERS = 1000

renderers: list[Callable[[Any], str | None]] = []
"""A layer that can render HTML adds its function here, so that this one need not import it."""


class Displayed:
    """A notebook shows it as HTML."""

    def _repr_html_(self) -> str | None:
        return next(filter(None, (render(self) for render in renderers)), None)


@dataclass(frozen=True)
class Opening:
    """The opening state of a game's rules, from which play finds the state to show."""

    state: Any = None

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        """A user's state stays behind, since another process may be unable to import its class."""
        is_built_in = type(self.state).__module__.startswith("saddlepoint.games.")
        return type(self), (self.state,) if is_built_in else ()


@dataclass(frozen=True)
class InputFile:
    """A file that was read, and that saving must therefore not destroy."""

    name: str
    """Its absolute path, or - for standard input."""
    holds: str
    options: Any = None
    """How a game was read from it. None if it holds anything else."""

    @classmethod
    def of(cls, name: str | os.PathLike[str], holds: str, options: Any = None) -> Self:
        return cls("-" if name == "-" else os.path.realpath(name), holds, options)


@dataclass(frozen=True)
class Reading:
    """How a game was read, for showing to the user. It is no part of the game itself."""

    title: str = ""
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    pays_both: bool = False
    """Whether the second player's payoffs were given too."""
    source: object = field(default=None, compare=False, repr=False)
    """What is needed to hand an answer back to the library that the game came from."""
    opening: Opening = field(default=Opening(), compare=False, repr=False)
    how_to_play: str = field(default="", compare=False, repr=False)
    """The rules of a game that has no opening state to tell them."""
    files: tuple[InputFile, ...] = field(default=(), compare=False, repr=False)


class Game(Displayed):
    """A loaded game of any form. Payoffs are held so that every player wants their own to be high.

    Attributes:
        players: The players' names.

    Examples:
        >>> import saddlepoint as sp
        >>> sp.load("monty").players
        ('Contestant', 'Host')
    """

    kind: ClassVar[str]
    """The form's name in a stored solution."""
    is_one_shot: ClassVar[bool] = True
    """Whether each player makes a single choice and sees nothing, so that one mixed strategy says it all."""
    is_explicit: ClassVar[bool] = True
    """Whether all of its moves are known."""
    is_unrolled: ClassVar[bool] = True
    """False if it holds only its rules."""

    if TYPE_CHECKING:  # each form has these, as fields or as properties

        @property
        def players(self) -> tuple[str, ...]: ...

        @property
        def information_sets(self) -> tuple[Sequence[InformationSet], ...]: ...

        @property
        def total(self) -> Fraction:
            """What the payoffs add up to, if the game is constant-sum."""

        @property
        def minimise(self) -> bool:
            """Whether the user gave costs. They were negated at loading, and are shown as costs again."""

        @property
        def reading(self) -> Reading: ...

    @property
    def trust_note(self) -> str:
        """What a proof about this game must take on trust, if anything."""
        return ""

    def chart_total(self, rounded: bool = False) -> Fraction | None:
        """What opposite cells add up to, if this is an even matchup chart, or one but for `rounded` cells."""
        return None

    @property
    def saddle_points(self) -> list[tuple[Hashable, Hashable]]:
        raise NoSuchAttribute("only a matrix game has saddle points.")

    def as_costs(self) -> "Game":
        """The game whose entries are costs. They become payoffs here, once, so that solvers only maximise."""
        raise InputError(f"{wording.option('minimise')} is for tables. Leave it out.")

    def transposed(self) -> "Game":
        """The same entries, for a first player who chooses the column. Names stay with their moves."""
        raise InputError(f"{wording.option('transpose')} is for constant-sum tables. Leave it out.")

    def whole(self) -> "Game":
        """The game with all of its nodes, if it is one that holds only its rules."""
        return self

    def by_state(self, amounts: Any) -> Any:
        """An array with an entry for each state, in the form that users get."""
        return amounts

    def read_as(self, reading: Reading) -> Self:
        return replace(self, reading=reading)  # type: ignore[type-var]

    def stated(self, payoff: Fraction) -> Fraction:
        """A payoff in the user's own terms, which may be costs. It also turns such an amount back."""
        return -payoff if self.minimise else payoff

    def own_result(self, player: int, payoff: Fraction) -> Fraction:
        """What this player gets when the first player gets `payoff`, in the user's own terms."""
        own = self.stated(self.total - payoff if player else payoff)
        return fraction(own.numerator, own.denominator)


def wrong_player_count(count: int) -> ScopeError:
    return NoValue(
        f"the game has {counted(count, 'player')}, and only a game of two players has a value. "
        f"To find its equilibria, use {wording.command('equilibria')}."
    )


def not_constant_sum(first: str, second: str) -> ScopeError:
    return NoValue(
        f"the game is not zero-sum or constant-sum: the payoffs add up to {first}, but to {second}. "
        f"To find its equilibria, use {wording.command('equilibria')}."
    )


def stated_count(rules: object) -> int:
    """How many players the rules' `players` names or counts, or 0 if they have no such attribute."""
    names = getattr(rules, "players", None)
    count = len(names) if isinstance(names, tuple | list) else names
    if names is not None and not (type(count) is int and 0 < count <= MOST_PLAYERS):
        raise RulesError(
            f'`players` must name from 1 to {MOST_PLAYERS} players, like ("Ann", "Bob"), or count them.'
        )
    return count or 0


def player_names(rules: object, count: int = 2) -> tuple[str, ...]:
    if stated_count(rules) not in (0, count):
        raise RulesError(f'`players` must name {counted(count, "player")}, like ("Ann", "Bob").')
    if isinstance(names := getattr(rules, "players", None), tuple | list):
        return distinct(map(str, names))
    return tuple(SEATS[k].capitalize() if count <= len(SEATS) else f"Player {k + 1}" for k in range(count))


def no_table() -> ScopeError:
    return ScopeError(
        "a game given by best responses can be solved, verified and drawn, "
        "but this needs a table or a tree of all its moves."
    )


def explicit(game: Game) -> Game:
    if not game.is_explicit:
        raise no_table()
    return game.whole()
