"""Strategies as a policy of OpenSpiel's. Importing this module imports OpenSpiel."""

from collections.abc import Sequence
from typing import Any

from open_spiel.python.policy import Policy

from saddlepoint.core.errors import InputError
from saddlepoint.core.strategy import Strategy
from saddlepoint.formats.libraries.openspiel.rules import Source


class SolvedPolicy(Policy):  # type: ignore[misc]
    """It looks states up as they come, so the game's tree is never listed."""

    def __init__(self, source: Source, strategies: Sequence[Strategy], is_table: bool) -> None:
        super().__init__(source.game, list(range(len(strategies))))
        self._source, self._is_table = source, is_table
        self._weights = [
            {one.view: weights for one, weights in zip(own.information_sets, own.weights, strict=True)}
            for own in strategies
        ]

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        self._check_game(state.get_game())
        player = state.current_player() if player_id is None else player_id
        if player not in self.player_ids:
            raise InputError(
                "no single player moves in this state. At a simultaneous node, pass `player_id`."
            )
        if not (actions := state.legal_actions(player)):
            return {}
        view = player if self._is_table else self._source.view(state, player)
        # The moves of an information set are in the order of its legal actions.
        weights = self._weights[player].get(view, [1] * len(actions))
        total = sum(map(int, weights))
        return {action: int(weight) / total for action, weight in zip(actions, weights, strict=True)}

    def _check_game(self, game: Any) -> None:
        """Another game's states would all be unknown, and so be played uniformly without a word."""
        if not self._source.is_same(game):
            raise InputError(f"this policy is for {self._source.name}, but the state is from {game}.")
