"""Rules with simultaneous moves and rewards as plain rules, for a tree that is too large to unroll."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from saddlepoint.rules import checks
from saddlepoint.rules.states import Choice, End, Simultaneous, Transition
from saddlepoint.rules.unfolding import Recalled, settled


@dataclass(slots=True, unsafe_hash=True)
class TurnBased:
    """A state whose simultaneous moves are made in turn, and whose rewards are paid at the end."""

    state: Any
    secret: str = field(default="", compare=False)
    """How the game is known to hide something, if it does."""
    history: tuple[Hashable, ...] | None = None
    """The moves so far, if they are to be added to each view."""
    pending: tuple[Hashable, ...] = ()
    """The first player's half of a simultaneous move."""
    reward: Fraction | int = 0
    discount: Fraction | int = 1
    kind: type | None = None
    """The state's class, since named tuples of different classes can be equal."""
    _turn: Any = field(default=None, init=False, compare=False, repr=False)

    @property
    def players(self) -> object:
        return getattr(self.state, "players", None)

    def _own_turn(self) -> Any:
        self._turn = self._turn or self.state.turn()
        return self._turn

    def turn(self) -> Any:
        turn = self._own_turn()
        if isinstance(turn, Simultaneous):
            if turn.views is None and self.secret:
                raise checks.shows_secret(self.secret)
            player = len(self.pending)
            view = checks.views_of(turn, self.state)[player]
            turn = Choice(player, turn.second_moves if player else turn.first_moves, view)
        if isinstance(turn, Choice) and self.history is not None:
            return Choice(turn.player, turn.moves, Recalled(turn.view, self.history))
        if isinstance(turn, End) and (self.reward or self.discount != 1):
            return End(settled(checks.outcome_of(turn.payoff, 0), self.reward, self.discount))
        return turn

    def after(self, move: Any) -> "TurnBased":
        if isinstance(self._own_turn(), Simultaneous):
            if not self.pending:
                return replace(self, pending=(move,))
            move = (*self.pending, move)
        state, reward, discount = self.state.after(move), self.reward, self.discount
        if isinstance(state, Transition):
            paid, factor = checks.payment_of(state)
            state, reward, discount = state.state, reward + discount * paid, discount * factor
        if not hasattr(state, "turn"):
            raise checks.not_a_state(state)
        history = None if self.history is None else (*self.history, move)
        return TurnBased(state, self.secret, history, (), reward, discount, type(state))
