"""One of OpenSpiel's policies as a policy of ours."""

from collections.abc import Hashable
from typing import Any

from saddlepoint.core.errors import InputError, StrategyError
from saddlepoint.core.game import Game
from saddlepoint.core.text import quoted
from saddlepoint.formats.libraries.openspiel.names import complaint
from saddlepoint.formats.libraries.openspiel.rules import Position, Source, check_alike, replayed
from saddlepoint.rules.states import Chance, Choice


def read_policy(game: Game, player: int, policy: Any) -> dict[Hashable, list[float]]:
    """The policy is asked once at each information set to which its own moves can lead."""
    if not isinstance(source := game.reading.source, Source):
        raise InputError("this is a policy of OpenSpiel's, but the game did not come from OpenSpiel.")
    other = getattr(policy, "game", None)
    if hasattr(policy, "policy_table") and source.has_strings and not source.adds_history:
        _check_listed(game, source, policy.policy_table())

    def ask(state: Any, place: str) -> list[float]:
        if other is not None and other is not source.game:
            check_alike(source, state, replayed(other, state.history()), player)
        return _probabilities(policy, state, player, place)

    opening = source.game.new_initial_state()
    if game.is_one_shot:
        return {"": ask(opening, "the start")}
    mixes: dict[Hashable, list[float]] = {}
    waiting = [Position(source, opening)]
    while waiting:
        turn = (position := waiting.pop()).turn()
        moves = list(
            turn.weights if isinstance(turn, Chance) else turn.moves if isinstance(turn, Choice) else ()
        )
        if isinstance(turn, Choice) and turn.player == player:
            if turn.view not in mixes:
                mixes[turn.view] = ask(position.state, quoted(turn.view))
            moves = [move for move, share in zip(moves, mixes[turn.view], strict=True) if share]
        waiting += (position.after(str(move)) for move in moves)
    return mixes


def _check_listed(game: Game, source: Source, table: dict[str, object]) -> None:
    """A policy from C++ does not know its game, but a table of them lists its information sets."""
    if not game.is_one_shot and source.game.get_type().dynamics.name == "SEQUENTIAL":
        views = {one.view for sets in game.information_sets for one in sets}
        if strays := sorted(table.keys() - views):
            raise InputError(f"this policy is for another game, since it has a move at {quoted(strays[0])}.")


def _probabilities(policy: Any, state: Any, player: int, place: str) -> list[float]:
    """In the order of the legal actions, which is that of the moves."""
    try:
        found = policy.action_probabilities(state, *[player] * state.is_simultaneous_node())
    except (LookupError, RuntimeError) as error:
        raise StrategyError(f"OpenSpiel's policy failed: {complaint(error)}.", f"at {place}") from error
    legal = state.legal_actions(player)
    if strays := [action for action, share in found.items() if share and action not in legal]:
        raise InputError(
            f"this policy is for another game, since it plays action {strays[0]}.", f"at {place}"
        )
    return [float(found.get(action, 0)) for action in legal]
