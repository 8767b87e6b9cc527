"""Strategies as a policy of OpenSpiel's. Importing this module imports OpenSpiel."""

from collections.abc import Sequence
from typing import Any

from open_spiel.python.policy import Policy

from saddlepoint.core.errors import InputError
from saddlepoint.core.strategy import Strategy
from saddlepoint.formats.libraries.openspiel.rules import Source, check_alike, move_labels, replayed


class SolvedPolicy(Policy):  # type: ignore[misc]
    """It looks states up as they come, so the game's tree is never listed."""

    def __init__(self, source: Source, strategies: Sequence[Strategy], is_table: bool) -> None:
        super().__init__(source.game, list(range(len(strategies))))
        self._source, self._is_table = source, is_table
        self._checked: set[object] = set()
        self._weights = [
            {one.view: weights for one, weights in zip(own.information_sets, own.weights, strict=True)}
            for own in strategies
        ]

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        player = state.current_player() if player_id is None else player_id
        if player not in self.player_ids:
            raise InputError(
                "no single player moves in this state. At a simultaneous node, pass `player_id`."
            )
        if not (actions := state.legal_actions(player)):
            return {}
        self._check_game(state, player)
        view = player if self._is_table else self._source.view(state, player)
        # The moves of an information set are in the order of its legal actions.
        weights = self._weights[player].get(view, [1] * len(actions))
        total = sum(map(int, weights))
        return {action: int(weight) / total for action, weight in zip(actions, weights, strict=True)}

    def _check_game(self, state: Any, player: int) -> None:
        """Another game's states could be unknown, and so be played uniformly without a word."""
        source = self._source
        if (game := state.get_game()) is not source.game:
            has_strings = game.get_type().provides_information_state_string
            view = state.information_state_string(player) if has_strings else state.history_str()
            key = player, view, move_labels(state, player, tuple(state.legal_actions(player)))
            if key not in self._checked:
                check_alike(source, replayed(source.game, state.history()), state, player)
                self._checked.add(key)
