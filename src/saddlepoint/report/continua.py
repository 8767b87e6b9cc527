"""A continuum of equilibria as the ranges of each player's probabilities."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Protocol

from saddlepoint.core.number_text import friendly_text
from saddlepoint.core.strategy import Weights
from saddlepoint.report.columns import label, move_label
from saddlepoint.report.document import Table
from saddlepoint.report.grammar import acts
from saddlepoint.report.ranges import Ranges
from saddlepoint.results.equilibria import Distribution, Equilibria, Equilibrium

_MOST_CORNERS = 512


class Describing(Protocol):
    """What a report needs from the game's form. `forms/protocols.py` describes each method."""

    def own_sets(self, player: int, weights: Weights) -> Sequence[int]: ...

    def set_text(self, player: int, infoset: int) -> str: ...

    def equilibrium_tables(self, one: Equilibrium, full: bool) -> Sequence[Table]: ...

    def equilibrium_notes(self, one: Equilibrium) -> Sequence[str]: ...


def subset_ranges(
    found: Equilibria, subset: Sequence[int], form: Describing
) -> tuple[list[str | Table], bool]:
    """A maximal Nash subset in words, and whether everything within its ranges belongs to it."""
    game, parts, is_exact = found.game, list[str | Table](), True
    for player, name in enumerate(map(label, game.players)):
        strategies = {str(found[k].profile[player]): found[k].strategies[player] for k in subset}.values()
        corners = [
            {k: tuple(one.mix(k).values()) for k in form.own_sets(player, one.weights)} for one in strategies
        ]
        sets = sorted({k for corner in corners for k in corner})
        ranges = {k: Ranges.around([corner[k] for corner in corners if k in corner]) for k in sets}
        is_exact = is_exact and _fills(corners, ranges)
        texts = [ranges[k].text(_move_names(found, player, k)) for k in sets]
        low, high = (friendly_text(end(found[k].payoffs[player] for k in subset)) for end in (min, max))
        amount = f"of {low}" if low == high else f"from {low} to {high}"
        result = f"for an expected {'cost' if game.minimise else 'payoff'} {amount}."
        if game.is_one_shot:
            parts.append(f"  {acts(name, 'play')} {texts[0]}, {result}")
        elif sets:
            rows = [[form.set_text(player, k), text] for k, text in zip(sets, texts, strict=True)]
            parts += [
                f"  {acts(name, 'play')} as follows, {result}",
                Table(rows, "<", has_header=False, indent=4),
            ]
    return parts, is_exact


def _move_names(found: Equilibria, player: int, k: int) -> list[str]:
    infoset, is_table = found.game.information_sets[player][k], found.game.is_one_shot
    return (
        [move_label(move, player) for move in infoset.moves] if is_table else list(map(label, infoset.names))
    )


def _fills(corners: Sequence[dict[int, Distribution]], ranges: dict[int, Ranges]) -> bool:
    """Whether each way to take a corner of the ranges at every information set is one of these strategies."""
    ends = [own.corners(len(corners)) or () for own in ranges.values()]
    if not 0 < math.prod(map(len, ends)) <= _MOST_CORNERS:
        return False
    choices = (dict(zip(ranges, mixes, strict=True)) for mixes in product(*ends))
    return all(any(corner.items() <= choice.items() for corner in corners) for choice in choices)
