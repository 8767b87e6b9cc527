"""A tree game and its strategies as text."""

import re
from collections.abc import Sequence
from fractions import Fraction

from saddlepoint.analysis.sight import Blindness, blind_spots, known_moves
from saddlepoint.arena.reach import decision_reach
from saddlepoint.model.histories import histories
from saddlepoint.model.numbers import decimal_text, exact_text
from saddlepoint.model.solution import Solution
from saddlepoint.model.strategy import Decision
from saddlepoint.model.text import counted, listed
from saddlepoint.model.tree import CHANCE, END, TreeGame, after_text
from saddlepoint.present.columns import aligned, label
from saddlepoint.present.value import guarantee_text, how_read

DECISIONS_SHOWN = 16
_SMALL_TREE = 2000


def strategy_lines(game: TreeGame, solution: Solution, full: bool) -> list[list[str]]:
    reaches = decision_reach(game, [strategy.weights for strategy in solution.strategies])
    parts = []
    for player, (strategy, reach) in enumerate(zip(solution.strategies, reaches, strict=True)):
        name, count = label(game.players[player]), len(strategy.decisions)
        shown, rest = list(range(count)), []
        if count > DECISIONS_SHOWN and not full:
            shown = sorted(sorted(reach, key=lambda k: (-reach[k], k))[:DECISIONS_SHOWN])
            rest = [
                f"  These are the likeliest {len(shown)} of {count:,} decisions, of which "
                f"{count - len(reach):,} are never reached. --full lists them all."
            ]
        rows = [
            [
                view_text(game, player, k),
                mix_text(strategy.decisions[k], strategy.weights[k], solution.exact, full)
                + "  (never reached)" * (k not in reach),
            ]
            for k in shown
        ]
        heading = f"{name} sees, and plays" if count else f"{name} has no decisions."
        parts.append([heading, *aligned(rows), *rest, f"  {guarantee_text(solution, player)}"])
    return parts


def view_text(game: TreeGame, player: int, decision: int, longest: int = 100) -> str:
    """The view, with the moves so far if a file has given it only a number."""
    view, at, _ = game.decisions[player][decision]
    is_bare = isinstance(view, str) and re.fullmatch(r"set \d+", view) and len(game.nodes) < _SMALL_TREE
    moves = known_moves(game, player, decision) if is_bare else None
    return label(at, longest) + ("" if moves is None else f", {after_text(moves)}")


def mix_text(decision: Decision, weights: Sequence[int], exact: bool, full: bool = False) -> str:
    total = sum(weights)
    used = [
        (name, Fraction(weight, total))
        for name, weight in zip(decision.names, weights, strict=True)
        if weight
    ]
    if len(used) == 1:
        return label(used[0][0])
    texts = [f"{label(name)}: {_share_text(share, exact, full)}" for name, share in used]
    return ", ".join(texts) if full or len(texts) <= 8 else listed(texts, 7)


def _share_text(share: Fraction, exact: bool, full: bool) -> str:
    is_shown = exact and (full or share.denominator < 10**6)
    return (
        f"{exact_text(share)} ({decimal_text(share, 4)})"
        if is_shown
        else "~" * exact + decimal_text(share, 4)
    )


def reading_lines(game: TreeGame) -> list[str]:
    sets = listed(
        [f"{len(views):,} for {label(name)}" for name, views in zip(game.players, game.views, strict=True)]
    )
    lines = how_read(game.reading)
    if game.perfect_information:
        positions = counted(len(game.nodes) - game.nodes.movers.count(END), "distinct position")
        return [
            *lines,
            f"The game has {positions} before its ends, with decisions: {sets}.",
            "Nothing is hidden.",
        ]
    unrolled = histories(game)
    size = f"{len(unrolled.node):,} nodes and is {counted(len(unrolled.levels) - 1, 'move')} deep"
    lines.append(
        f"The tree has {size}, with {counted(sum(map(len, game.views)), 'information set')}: {sets}."
    )
    return lines + [_sight_text(game, player) for player in range(len(game.players))]


def _sight_text(game: TreeGame, player: int) -> str:
    spots = blind_spots(game, player)
    hidden = {
        mover: [spot for spot in spots if spot.mover == mover]
        for mover in (CHANCE, *range(len(game.players)))
    }
    movers = set(game.nodes.movers) - {END, player}
    phrases = [_hidden_text(_whose(game, mover), found) for mover, found in hidden.items() if found]
    seen = [_whose(game, mover) for mover in sorted(movers) if not hidden[mover]]
    sees = [f"sees all of {listed(seen)} moves"] if seen else []
    cannot = [f"cannot see {listed(phrases, last='or')}"] if phrases else []
    return f"{label(game.players[player])} {', and '.join(cannot + sees) or 'sees everything'}."


def _whose(game: TreeGame, mover: int) -> str:
    return "chance's" if mover == CHANCE else f"{label(game.players[mover])}'s"


def _hidden_text(whose: str, spots: list[Blindness]) -> str:
    turns = listed([str(turn) for turn in sorted(spot.turn for spot in spots)], 6)
    first, second = map(label, spots[0].example)
    return f"{whose} move{'s' * (len(spots) > 1)} {turns} (such as {first} or {second})"
