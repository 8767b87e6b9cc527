"""An OpenSpiel game as ordinary rules, in which simultaneous moves are made in turn and unseen."""

from functools import cached_property
from typing import Any, Self, TypeAlias

from saddlepoint.core.errors import RulesError, error_context
from saddlepoint.core.text import distinct
from saddlepoint.extensive.rules import Chance, Choice, End
from saddlepoint.formats.libraries.openspiel.names import named_game
from saddlepoint.formats.libraries.openspiel.numbers import odds, payoffs

CHANCE, SIMULTANEOUS, TERMINAL = -1, -2, -4  # OpenSpiel's values of `current_player()`
_PROBED = 3000  # moves

Menu: TypeAlias = tuple[tuple[str, ...], dict[str, int]]
"""The labels of some moves, and the action of each."""


class Source:
    """The OpenSpiel game, and how its states are read. A pickle holds only the name of the game."""

    def __init__(self, game: Any) -> None:
        kind = game.get_type()
        self.game, self.name = game, str(game)
        self.players = tuple(f"Player {player}" for player in range(game.num_players()))
        self.total = game.utility_sum() if kind.utility.name in ("ZERO_SUM", "CONSTANT_SUM") else None
        self.has_strings = kind.provides_information_state_string
        self.adds_history = False
        self._menus: dict[tuple[int, str, tuple[int, ...]], Menu] = {}
        self._shared: dict[tuple[tuple[str, ...], tuple[int, ...]], Menu] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "game"}

    @cached_property
    def game(self) -> Any:
        with error_context(f"loading {self.name} by its name, which is all that a pickle keeps"):
            return named_game(self.name)[0]

    def is_same(self, game: Any) -> bool:
        """A name may leave out parameters that have their defaults."""
        return str(game) == self.name or _identity(game) == _identity(self.game)

    def view(self, state: Any, player: int) -> str:
        text: str = state.information_state_string(player) if self.has_strings else state.history_str()
        return f"{text.rstrip()}\nHistory: {state.history_str()}" if self.adds_history else text

    def menu(self, state: Any, player: int, view: str, actions: tuple[int, ...]) -> Menu:
        """The first history of an information set labels its moves, since a label may depend on the state."""
        if (menu := self._menus.get((player, view, actions))) is None:
            labels = move_labels(state, player, actions)
            menu = self._shared.setdefault(
                (labels, actions), (labels, dict(zip(labels, actions, strict=True)))
            )
            self._menus[player, view, actions] = menu
        return menu


def _identity(game: Any) -> tuple[str, dict[str, Any]]:
    return game.get_type().short_name, game.get_parameters()


def move_labels(state: Any, player: int, actions: tuple[int, ...]) -> tuple[str, ...]:
    return distinct(state.action_to_string(player, action).strip() or str(action) for action in actions)


class Position:
    """A history. `chosen` holds the actions that the earlier players have picked at a simultaneous node."""

    __slots__ = ("_actions", "_is_joint", "_turn", "chosen", "history", "source", "state")
    _is_history = True

    def __init__(
        self, source: Source, state: Any, history: tuple[int, ...] = (), chosen: tuple[int, ...] = ()
    ) -> None:
        self.source, self.state, self.history, self.chosen = source, state, history, chosen
        self._turn: Chance | Choice | End | None = None

    def __hash__(self) -> int:
        return hash(self.history)

    def __eq__(self, other: object) -> bool:
        return type(other) is Position and (self.history, self.source.name) == (
            other.history,
            other.source.name,
        )

    def __repr__(self) -> str:
        return f"<{self.source.name} after actions {list(self.history)}>"

    @property
    def players(self) -> tuple[str, ...]:
        return self.source.players

    def turn(self) -> Chance | Choice | End:
        if self._turn is None:
            self._turn = self._read_turn()
        return self._turn

    def _read_turn(self) -> Chance | Choice | End:
        state, source = self.state, self.source
        player = state.current_player()
        if player == TERMINAL:
            paid = payoffs(tuple(state.returns()), source.total)
            return End(paid[0] if len(paid) == 2 and paid[0] == -paid[1] else paid)
        self._is_joint = player == SIMULTANEOUS
        if player == CHANCE:
            actions, probabilities = zip(*state.chance_outcomes(), strict=True)
            labels = move_labels(state, player, actions)
            self._actions = dict(zip(labels, actions, strict=True))
            return Chance(dict(zip(labels, odds(probabilities), strict=True)))
        if self._is_joint:
            self.chosen = self._past_idle_players(self.chosen)
            if (player := len(self.chosen)) == len(source.players):
                raise RulesError("no player has a move, but OpenSpiel says that the game is not over.")
        view = source.view(state, player)
        labels, self._actions = source.menu(state, player, view, tuple(state.legal_actions(player)))
        return Choice(player, labels, view)

    def after(self, move: str) -> Self:
        self.turn()
        action = self._actions[move]
        history = (*self.history, action)
        if not self._is_joint:
            return type(self)(self.source, self.state.child(action), history)
        if len(chosen := self._past_idle_players((*self.chosen, action))) < len(self.source.players):
            return type(self)(self.source, self.state, history, chosen)
        state = self.state.clone()
        state.apply_actions(chosen)
        return type(self)(self.source, state, history)

    def _past_idle_players(self, chosen: tuple[int, ...]) -> tuple[int, ...]:
        """A player with no legal action gets action 0, as in OpenSpiel's own turn-based games."""
        while len(chosen) < len(self.source.players) and not self.state.legal_actions(len(chosen)):
            chosen = (*chosen, 0)
        return chosen


def merges_histories(source: Source) -> bool:
    """Whether a short search finds one view at two of OpenSpiel's histories. False says nothing."""
    seen: dict[object, list[int]] = {}
    stack = [Position(source, source.game.new_initial_state())]
    for _ in range(_PROBED):
        if not stack:
            break
        position = stack.pop()
        if isinstance(turn := position.turn(), Chance):
            stack += map(position.after, list(turn.weights)[:2])
        elif isinstance(turn, Choice):
            history = position.state.history()
            if seen.setdefault((turn.player, turn.view), history) != history:
                return True
            stack += (position.after(str(move)) for move in turn.moves[:3])
    return False
