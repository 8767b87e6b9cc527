"""Equilibria as JSON, format 2."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from saddlepoint.core.describe import describe
from saddlepoint.core.errors import InputError
from saddlepoint.core.game import Game
from saddlepoint.core.number_text import exact_text
from saddlepoint.core.text import listed, quoted
from saddlepoint.formats.solution_json import (
    claimed_mixes,
    json_field,
    json_number,
    strategy_data,
    warning_keys,
)
from saddlepoint.results.claims import ClaimedMix
from saddlepoint.results.equilibria import CONCEPTS, Equilibria, Equilibrium

_SEATS = ("first", "second")


def equilibria_data(found: Equilibria) -> dict[str, Any]:
    groups = {"nash_subsets": found.nash_subsets, "components": found.components}
    return {
        "format": 2,
        "kind": "equilibria",
        "concept": found.concept,
        **({} if found.leader is None else {"leader": _SEATS[found.leader]}),
        "sense": "min" if found.game.minimise else "max",
        "complete": found.complete,
        "equilibria": [_equilibrium_data(found.game, one) for one in found],
        **{name: sets for name, sets in groups.items() if sets},
        **warning_keys(found.game),
    }


def _equilibrium_data(game: Game, one: Equilibrium) -> dict[str, Any]:
    data: dict[str, Any] = {
        "exact": one.exact,
        "regret": exact_text(one.regret),
        "payoffs": list(map(exact_text, one.payoffs)),
        "pure": one.pure,
    }
    if one.subgame_perfect is not None:
        data["subgame_perfect"] = one.subgame_perfect
    if one.distribution is None:
        sides = zip(game.players, one.strategies, strict=True)
        return data | {"players": [{"name": name, "decisions": strategy_data(side)} for name, side in sides]}
    cells = one.distribution.items()
    return data | {
        "distribution": [
            {"moves": list(map(describe, cell)), "probability": exact_text(p)} for cell, p in cells
        ]
    }


@dataclass(frozen=True)
class ClaimedEquilibrium:
    exact: bool
    regret: Fraction
    payoffs: tuple[Fraction, ...]
    pure: bool | None
    subgame_perfect: bool | None
    mixes: list[list[ClaimedMix]]
    names: list[object]
    distribution: list[tuple[tuple[str, ...], Fraction]]


@dataclass(frozen=True)
class EquilibriaClaim:
    """What a stored file of equilibria says. Nothing in it is trusted."""

    concept: str
    leader: int
    minimise: bool
    complete: bool
    equilibria: list[ClaimedEquilibrium]
    nash_subsets: list[list[int]] | None
    components: list[list[int]] | None


def read_equilibria(data: Any) -> EquilibriaClaim:
    concept, entries = _one_of(data, "concept", CONCEPTS), json_field(data, "equilibria", list, "")
    if not entries:
        raise InputError("must list at least one.", "equilibria")
    return EquilibriaClaim(
        concept,
        leader=_SEATS.index(_one_of(data, "leader", _SEATS)),
        minimise=_one_of(data, "sense", ("max", "min")) == "min",
        complete=json_field(data, "complete", bool, ""),
        equilibria=[_equilibrium(entry, concept, f"equilibria[{k}]") for k, entry in enumerate(entries)],
        nash_subsets=_groups(data, "nash_subsets", len(entries)),
        components=_groups(data, "components", len(entries)),
    )


def _one_of(data: dict[str, Any], key: str, choices: Sequence[str]) -> str:
    """The first choice is the default."""
    if (given := data.get(key, choices[0])) not in choices:
        raise InputError(f"must be {listed(list(map(quoted, choices)), last='or')}.", key)
    return str(given)


def _equilibrium(data: Any, concept: str, place: str) -> ClaimedEquilibrium:
    exact = json_field(data, "exact", bool, place)
    pure, perfect = (
        json_field(data, key, bool, place) if key in data else None for key in ("pure", "subgame_perfect")
    )
    players = [] if concept == "correlated" else json_field(data, "players", list, place)
    cells = json_field(data, "distribution", list, place) if concept == "correlated" else []
    return ClaimedEquilibrium(
        exact,
        json_number(json_field(data, "regret", object, place), f"{place}.regret"),
        tuple(json_number(payoff, f"{place}.payoffs") for payoff in json_field(data, "payoffs", list, place)),
        pure,
        perfect,
        [claimed_mixes(player, f"{place}.players[{k}]") for k, player in enumerate(players)],
        [player.get("name") for player in players],
        [_cell(cell, f"{place}.distribution[{k}]") for k, cell in enumerate(cells)],
    )


def _cell(data: object, place: str) -> tuple[tuple[str, ...], Fraction]:
    moves = json_field(data, "moves", list, place)
    if not all(isinstance(move, str) for move in moves):
        raise InputError('"moves" must hold a string for each player.', place)
    return tuple(moves), json_number(json_field(data, "probability", object, place), place)


def _groups(data: dict[str, Any], key: str, count: int) -> list[list[int]] | None:
    if key not in data:
        return None
    groups, positions = json_field(data, key, list, ""), {str(k): k for k in range(count)}
    if not all(isinstance(group, list) and all(str(k) in positions for k in group) for group in groups):
        raise InputError("must hold lists of positions among the equilibria, counted from 0.", key)
    return [[positions[str(k)] for k in group] for group in groups]
