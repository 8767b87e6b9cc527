"""The rules of a sequential game: a state says whose turn it is, and what state follows a move."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol, runtime_checkable

# These classes are not frozen, because compiling a game makes millions and freezing doubles their cost.


@dataclass(slots=True)
class Chance:
    """What a state's `turn` returns when chance moves.

    Args:
        weights: A weight of 0 or more for each outcome. The weights need not add up to 1. The outcome
            that is drawn is passed to the state's `after`.

    Examples:
        >>> import saddlepoint as sp
        >>> from typing import NamedTuple
        >>> class Coin(NamedTuple):
        ...     side: str = ""
        ...     def turn(self):
        ...         if not self.side:
        ...             return sp.Chance({"heads": 3, "tails": 1})
        ...         return sp.End(1 if self.side == "heads" else -1)
        ...     def after(self, move):
        ...         return Coin(move)
        >>> print(sp.solve(Coin()).value)
        1/2
    """

    weights: Mapping[Any, int | Fraction | float]


@dataclass(slots=True)
class Choice:
    """What a state's `turn` returns when a player moves.

    Args:
        player: Who moves: 0 for the first player, 1 for the second, and so on.
        moves: The legal moves, as a tuple or list of hashable values.
        view: Everything that the player knows, as a hashable value. A player's states with equal views
            form one information set. Pass the state itself if nothing is hidden.

    Examples:
        >>> import saddlepoint as sp
        >>> from typing import NamedTuple
        >>> class Pennies(NamedTuple):
        ...     coins: str = ""
        ...     def turn(self):
        ...         if len(self.coins) < 2:
        ...             return sp.Choice(len(self.coins), ("H", "T"), view="nothing")
        ...         return sp.End(1 if self.coins in ("HH", "TT") else -1)
        ...     def after(self, move):
        ...         return Pennies(self.coins + move)
        >>> print(sp.solve(Pennies()).value)
        0
    """

    player: int
    moves: Sequence[Hashable]
    view: Hashable


@dataclass(slots=True)
class End:
    """What a state's `turn` returns when the game is over.

    Args:
        payoff: What the second player pays the first. It is negative if the first player loses.
            A tuple gives each of any number of players their own payoff, so
            `End(a)` means `End((a, -a))`.

    Examples:
        >>> import saddlepoint as sp
        >>> from typing import NamedTuple
        >>> class Pick(NamedTuple):
        ...     prize: int = 0
        ...     def turn(self):
        ...         return sp.End(self.prize) if self.prize else sp.Choice(0, (2, 5), view=self)
        ...     def after(self, move):
        ...         return Pick(move)
        >>> print(sp.solve(Pick()).value)
        5
    """

    payoff: int | Fraction | float | Sequence[int | Fraction | float]


@dataclass(slots=True)
class Simultaneous:
    """What a state's `turn` returns when the two players move at once. `after` then gets the pair of moves.

    Args:
        first_moves: The first player's legal moves, as a tuple or list of hashable values.
        second_moves: The second player's legal moves.
        views: What each player knows, as a pair. Without it both see the whole state, which is allowed
            only in a game that hides nothing elsewhere.

    Examples:
        >>> import saddlepoint as sp
        >>> from typing import NamedTuple
        >>> class Pennies(NamedTuple):
        ...     coins: tuple = ()
        ...     def turn(self):
        ...         if not self.coins:
        ...             return sp.Simultaneous(("H", "T"), ("H", "T"))
        ...         return sp.End(1 if self.coins[0] == self.coins[1] else -1)
        ...     def after(self, move):
        ...         return Pennies(move)
        >>> print(sp.solve(Pennies()).value)
        0
    """

    first_moves: Sequence[Hashable]
    second_moves: Sequence[Hashable]
    views: tuple[Hashable, Hashable] | None = None


@dataclass(slots=True)
class Transition:
    """What a state's `after` may return in place of a state, to pay a reward or to discount the future.

    Args:
        state: The next state.
        reward: What the second player pays the first now.
        discount: A number from 0 to 1, by which all later payoffs are multiplied.

    Examples:
        >>> import saddlepoint as sp
        >>> from typing import NamedTuple
        >>> class Rent(NamedTuple):
        ...     def turn(self):
        ...         return sp.Choice(0, (1, 2), view=self)
        ...     def after(self, move):
        ...         return sp.Transition(self, reward=move, discount=0.9)
        >>> print(sp.solve(Rent()).value)
        20
    """

    state: Any
    reward: int | Fraction | float = 0
    discount: int | Fraction | float = 1


@runtime_checkable
class State(Protocol):
    def turn(self) -> Chance | Choice | Simultaneous | End: ...

    def after(self, move: Any) -> Any:
        """The next state, or a `Transition` to it."""
