"""An OpenSpiel game as ordinary rules, in which simultaneous moves are made in turn and unseen."""

import math
from functools import cached_property
from typing import Any, Self, TypeAlias

from saddlepoint.core.errors import InputError, RulesError, error_context
from saddlepoint.core.text import distinct
from saddlepoint.formats.libraries.openspiel.names import named_game
from saddlepoint.formats.libraries.openspiel.numbers import odds, payoffs
from saddlepoint.rules.states import Chance, Choice, End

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


def check_alike(ours: Source, mine: Any, theirs: Any, player: int) -> None:
    """Require a state of another game object to show this player the same information set and moves.

    A name cannot tell two games apart, since all that are made from an .efg text, say, have the same one.
    """

    def shown(state: Any) -> object:
        if state is None or state.current_player() not in (player, SIMULTANEOUS):
            return None
        actions = tuple(state.legal_actions(player))
        return ours.view(state, player), actions, move_labels(state, player, actions)

    games = [state.get_game() for state in (mine, theirs) if state is not None]
    kinds = {(game.get_type().provides_information_state_string, game.num_players()) for game in games}
    if len(kinds) > 1 or shown(mine) != shown(theirs):
        cause = "this policy is for another game, whose information set or moves differ here."
        raise InputError(cause, f"after the actions {(theirs if mine is None else mine).history()}")


def replayed(game: Any, history: list[int]) -> Any:
    """The state after these actions, or None if the game does not allow them."""
    state, waiting = game.new_initial_state(), history[::-1]
    while waiting:
        if state.is_simultaneous_node():
            actions = [waiting.pop() if waiting else None for _ in range(game.num_players())]
            if any(one not in (state.legal_actions(k) or [0]) for k, one in enumerate(actions)):
                return None
            state.apply_actions(actions)
        elif (action := waiting.pop()) in state.legal_actions():
            state.apply_action(action)
        else:
            return None
    return state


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

    @property
    def _payoff_range(self) -> tuple[int, int] | None:
        """In whole numbers, since payoffs are rounded as they are read."""
        least, most = self.source.game.min_utility(), self.source.game.max_utility()
        return (math.floor(least), math.ceil(most)) if math.isfinite(most - least) else None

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
