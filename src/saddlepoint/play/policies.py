"""Strategies as data: `{information set: {move: probability}}`, and arrays of probabilities."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from saddlepoint.core.errors import InputError, error_context
from saddlepoint.core.game import Game
from saddlepoint.core.information_sets import InformationSet, as_typed, move_names, right_key
from saddlepoint.core.number_text import friendly_text
from saddlepoint.core.numbers import exact_share, whole_weights
from saddlepoint.core.strategy import Weights, labelled
from saddlepoint.core.text import counted, listed
from saddlepoint.extensive.analysis.reach import reachable
from saddlepoint.forms import Explicit, form_of

_ROUNDING = Fraction(1, 10**6)  # by which each probability may be off, as single-precision floats are


def is_array(given: object) -> bool:
    return isinstance(given, list) or (isinstance(given, np.ndarray) and given.ndim == 1)


def holds_mixes(given: object) -> bool:
    """Whether it is a dict whose values are all mixes, as a policy's are."""
    return isinstance(given, Mapping) and bool(given) and all(map(_is_mix, given.values()))


def _is_mix(given: Any) -> bool:
    if isinstance(given, Mapping):
        return not any(isinstance(share, Mapping) or is_array(share) for share in given.values())
    return is_array(given)


def policy_weights(game: Game, player: int, policy: Mapping[Any, Any]) -> Weights:
    """Other players' keys are passed over, so that one dict can hold all players' strategies."""
    infosets, known = game.information_sets[player], dict[int, list[int]]()
    positions = _positions(infosets, policy)
    others: dict[Hashable, int] = {}
    for other, sets in enumerate(game.information_sets if policy.keys() - positions.keys() else ()):
        others |= _positions(sets, policy) if other != player else {}
    for key, mix in policy.items():
        if key in positions:
            with error_context(f"the policy at {as_typed(key)}"):
                if positions[key] in known:
                    raise InputError("this information set is given twice, by its view and by its text.")
                known[positions[key]] = mix_weights(mix, infosets[positions[key]].moves)
        elif key not in others:
            hint = right_key(key, infosets, isinstance(key, str))
            raise InputError(f"the policy's key {as_typed(key)} is no information set. {hint}")
    if len(known) < len(infosets):
        missing = _first_missing(game, player, known)
        if missing is not None:
            raise InputError(
                f"the policy has no key {as_typed(infosets[missing].at)}, but play can reach that "
                f"information set. {'Is it meant for the other player?' if others else 'Add it.'}"
            )
    return [known.get(k) or [1] * len(infoset.moves) for k, infoset in enumerate(infosets)]


def weights_in(policy: Mapping[Any, Any], infoset: InformationSet) -> list[int]:
    """For a game whose information sets are not all known, so that the policy's keys cannot be checked."""
    if (key := infoset.view if infoset.view in policy else infoset.at) not in policy:
        raise InputError(f"the policy has no key {as_typed(key)}, but play can reach that information set.")
    with error_context(f"the policy at {as_typed(key)}"):
        return mix_weights(policy[key], infoset.moves)


def _positions(infosets: Sequence[InformationSet], policy: Mapping[Any, Any]) -> dict[Hashable, int]:
    """One set's text may be another's view. It is read as the view unless all keys are texts."""
    texts: dict[Hashable, int] = {infoset.at: k for k, infoset in enumerate(infosets)}
    views = {infoset.view: k for k, infoset in enumerate(infosets)}
    if len(views) < len(infosets):
        for k, infoset in enumerate(infosets):
            if infoset.view in policy and views[infoset.view] != k:
                raise InputError(
                    f"a dict cannot tell {as_typed(infoset.view)} from "
                    f"{as_typed(infosets[views[infoset.view]].view)}, since they are equal tuples. Use the "
                    f"texts {as_typed(infoset.at)} and {as_typed(infosets[views[infoset.view]].at)} as keys."
                )
    return views | texts if policy.keys() <= texts.keys() else texts | views


def _first_missing(game: Game, player: int, known: dict[int, list[int]]) -> int | None:
    """An information set without a mix, to which some opponent can lead the policy."""
    graph = form_of(game, Explicit).graph()
    turns = map(graph.turn, reachable(graph, {player: known}))
    return next((entry for mover, entry in turns if mover == player and entry not in known), None)


def mix_weights(given: Any, moves: Sequence[Hashable]) -> list[int]:
    """Probabilities by move or in the order of the moves, as whole weights."""
    if isinstance(given := labelled(given), Mapping):
        given = _in_order(given, moves)
    elif not is_array(given):
        raise InputError(f"must be {{move: probability}} or a list of probabilities, not {as_typed(given)}.")
    if len(given) != len(moves):
        count = counted(len(given), "probability", "probabilities")
        raise InputError(f"it gives {count} for {counted(len(moves), 'move')}: {_all(moves)}.")
    shares = list(map(exact_share, given))
    if min(shares) < 0:
        raise InputError("a probability is negative.")
    if abs((total := sum(shares, Fraction(0))) - 1) > _ROUNDING * sum(map(bool, shares)):
        raise InputError(f"the probabilities add up to {friendly_text(total)}, not 1.")
    return whole_weights(shares)


def _in_order(mix: Mapping[Any, Any], moves: Sequence[Hashable]) -> list[Any]:
    positions = {move: position for position, move in enumerate(moves)}
    if not mix.keys() <= positions.keys():
        names: dict[Hashable, int] = {name: position for position, name in enumerate(move_names(moves))}
        positions = names if mix.keys() <= names.keys() else names | positions
    for move in mix:
        if move not in positions:
            raise InputError(f"there is no move {as_typed(move)}. The moves are {_all(moves)}.")
    shares = {positions[move]: share for move, share in mix.items()}
    if len(shares) < len(mix):
        raise InputError("a move is given twice, by its value and by its text.")
    return [shares.get(position, 0) for position in range(len(moves))]


def _all(moves: Sequence[Hashable]) -> str:
    return listed(list(map(as_typed, moves)), 8)
