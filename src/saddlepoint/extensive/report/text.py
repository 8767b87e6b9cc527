"""A tree game and its strategies as text."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from saddlepoint.core import wording
from saddlepoint.core.information_sets import InformationSet
from saddlepoint.core.number_text import decimal_text, exact_text
from saddlepoint.core.solution import Solution
from saddlepoint.core.strategy import Strategy
from saddlepoint.core.text import SEATS, counted, listed
from saddlepoint.extensive.analysis.observations import TURNS_EXAMINED, Observation, known_moves, observations
from saddlepoint.extensive.analysis.reach import infoset_reach
from saddlepoint.extensive.histories import histories
from saddlepoint.extensive.sequential_proof import members
from saddlepoint.report.columns import label
from saddlepoint.report.document import Block, Section, Table
from saddlepoint.report.grammar import acts, verb, whose
from saddlepoint.report.solution import guarantee_text, how_read, value_lines
from saddlepoint.results.equilibria import Beliefs, Distribution, Equilibrium
from saddlepoint.rules.graph import CHANCE, END, TreeGame, after_text

SETS_SHOWN = 16
_SMALL_TREE = 20_000
_ORDINALS = SEATS[:3]


def shown_sets(game: TreeGame, player: int, reach: Mapping[int, Any], full: bool = False) -> Sequence[int]:
    """All of the player's information sets, or the likeliest if there are many."""
    if full or len(game.views[player]) <= SETS_SHOWN:
        return range(len(game.views[player]))
    likeliest = set(sorted(reach, key=lambda k: (-reach[k], k))[:SETS_SHOWN])
    return [k for k in reach if k in likeliest] if game.perfect_information else sorted(likeliest)


def strategy_rows(
    game: TreeGame, solution: Solution | Equilibrium, full: bool, beliefs: Beliefs | None = None
) -> list[list[list[str]]]:
    """For each player, a row for each information set shown: its view and its mix, and any beliefs."""
    reaches = infoset_reach(game, [strategy.weights for strategy in solution.strategies])
    sides = []
    for player, (strategy, reach) in enumerate(zip(solution.strategies, reaches, strict=True)):
        rows, count = [], len(strategy.information_sets)
        for k in (shown := shown_sets(game, player, reach, full)):
            mix = mix_text(strategy.information_sets[k], strategy.weights[k], solution.exact, full)
            rows.append([view_text(game, player, k), mix + "  (never reached)" * (k not in reach)])
            if beliefs and (player, k) in beliefs:
                rows.append(
                    ["", f"believes {beliefs_text(game, player, k, beliefs[player, k], solution.exact)}"]
                )
        unreached = count - len(reach)
        rest = f"{counted(count - len(shown), 'more information set')} ({unreached:,} never reached)"
        sides.append(rows + [["...", rest]] * (len(shown) < count))
    return sides


def report_tree(game: TreeGame, solution: Solution, full: bool) -> list[Block]:
    blocks: list[Block] = [Section(value_lines(solution))]
    for player, rows in enumerate(strategy_rows(game, solution, full)):
        name, is_cut = label(game.players[player]), len(game.views[player]) > SETS_SHOWN and not full
        heading = f"{acts(name, 'play')} this behaviour strategy, by information set"
        heading += f" ({wording.the_rest('full')})" * is_cut
        table = Table(rows, "<", has_header=False, notes=[guarantee_text(solution, player)])
        blocks.append(Section([heading if rows else f"{acts(name, 'have')} no moves to make.", table]))
    return blocks + describe_tree(game)


def equilibrium_tables(game: TreeGame, one: Equilibrium, full: bool) -> list[Table]:
    """Each player's strategy, with the information sets that play never reaches marked."""
    note = f"The likeliest information sets are shown; {wording.the_rest('full')}."
    return [
        Table(rows, "<", has_header=False, notes=[note] * (len(views) > SETS_SHOWN and not full))
        for views, rows in zip(game.views, strategy_rows(game, one, full, one.all_beliefs), strict=True)
    ]


def describe_tree(game: TreeGame) -> list[Block]:
    is_general = len(game.players) > 1 and not game.is_constant_sum
    sums = ["The payoffs do not add up to a constant, so the game is general-sum."] * is_general
    return [Section(how_read(game.reading) + structure_lines(game) + sums)]


def behaviour_table(game: TreeGame, player: int, strategy: Strategy, full: bool) -> Table:
    rows = [
        [view_text(game, player, k), mix_text(infoset, strategy.weights[k], True)]
        for k, infoset in enumerate(strategy.information_sets[: None if full else SETS_SHOWN])
    ]
    rest = len(strategy.information_sets) - len(rows)
    notes = [f"and {counted(rest, 'more information set')}; {wording.the_rest()}."] * (rest > 0)
    return Table(rows, "<", has_header=False, notes=notes)


def view_text(game: TreeGame, player: int, infoset: int, longest: int = 100) -> str:
    """The view, with the moves so far if a file has given it only a number."""
    view, at, _ = game.information_sets[player][infoset]
    is_bare = isinstance(view, str) and re.fullmatch(r"set \d+", view) and len(game.nodes) < _SMALL_TREE
    moves = known_moves(game, player, infoset) if is_bare else None
    return label(at, longest) + ("" if moves is None else f", {after_text(moves)}")


def mix_text(infoset: InformationSet, weights: Sequence[int], exact: bool, full: bool = False) -> str:
    total = sum(weights)
    used = [
        (name, Fraction(weight, total)) for name, weight in zip(infoset.names, weights, strict=True) if weight
    ]
    if len(used) == 1:
        return label(used[0][0])
    texts = [f"{label(name)}: {_share_text(share, exact, full)}" for name, share in used]
    return ", ".join(texts) if full or len(texts) <= 8 else listed(texts, 7)


def beliefs_text(game: TreeGame, player: int, infoset: int, shares: Distribution, exact: bool) -> str:
    """Each node that is believed in, named by the moves in which it differs from the others."""
    routes = [list(map(label, game.moves_to(node))) for node in members(game)[player, infoset]]
    if len(set(map(len, routes))) == 1:
        routes = (
            list(
                map(
                    list,
                    zip(*(step for step in zip(*routes, strict=True) if len(set(step)) > 1), strict=True),
                )
            )
            or routes
        )
    names = [f"({name})" if "," in name else name for name in map(" > ".join, routes)]
    texts = [
        name + f": {_share_text(share, exact, False)}" * (share < 1)
        for name, share in zip(names, shares, strict=True)
        if share
    ]
    return ", ".join(texts) if len(texts) <= 8 else listed(texts, 7)


def _share_text(share: Fraction, exact: bool, full: bool) -> str:
    is_shown = exact and (full or share.denominator < 10**6)
    return (
        f"{exact_text(share)} ({decimal_text(share, 4)})"
        if is_shown
        else "~" * exact + decimal_text(share, 4)
    )


def structure_lines(game: TreeGame) -> list[str]:
    sets = listed(
        [f"{len(views):,} for {label(name)}" for name, views in zip(game.players, game.views, strict=True)]
    )
    all_sets = counted(sum(map(len, game.views)), "information set")
    if game.perfect_information:
        positions = counted(len(game.nodes) - game.nodes.movers.count(END), "distinct position")
        return [
            f"The game has {positions} in which a move is made, with {all_sets}: {sets}.",
            "It has perfect information: nothing is hidden.",
        ]
    unrolled = histories(game)
    size = f"{len(unrolled.node):,} nodes and is {counted(len(unrolled.levels) - 1, 'move')} deep"
    lines = [f"The tree has {size}, with {all_sets}: {sets}."]
    return lines + [_observations_text(game, player) for player in range(len(game.players))]


def _observations_text(game: TreeGame, player: int) -> str:
    name = label(game.players[player])
    if not game.views[player]:
        return f"{acts(name, 'have')} no moves to make."
    phrases = []
    for mover in sorted(set(game.nodes.movers) - {END, player}):
        owner = whose(who := "chance" if mover == CHANCE else label(game.players[mover]))
        found = list(observations(game, player, mover))
        hidden = [observation for observation in found if observation.hidden]
        always = [observation for observation in hidden if observation.hidden == observation.sets]
        if always:
            phrases.append(f"cannot see {_hidden_text(owner, always)}")
        phrases += [
            f"cannot see {_hidden_text(owner, [observation])} at {observation.hidden:,} "
            f"of the {observation.sets:,} information sets that follow it"
            for observation in hidden
            if observation not in always
        ]
        if unsure := next((observation for observation in found if observation.unsure), None):
            made = "moved" if unsure.turn == 1 else f"made a {_ordinal(unsure.turn)} move"
            always_so = "" if unsure.unsure == unsure.sets else "always "
            phrases.append(f"cannot {always_so}tell whether {acts(who, 'have')} {made}")
        elif not hidden and (found or len(game.players) == 2):
            extent = "all of" if len(found) < TURNS_EXAMINED else f"at least the first {TURNS_EXAMINED} of"
            phrases.append(
                f"{verb(name, 'see')} {extent} {owner} earlier moves"
                if found
                else f"always {verb(name, 'move')} before any of {owner} moves"
            )
    is_alone = not set(game.nodes.movers) - {END, player}
    otherwise = f"{verb(name, 'play')} alone" if is_alone else f"always {verb(name, 'move')} first"
    return " ".join(f"{name} {phrase}." for phrase in phrases or [otherwise])


def _hidden_text(owner: str, found: list[Observation]) -> str:
    turns = listed([_ordinal(observation.turn) for observation in found])
    first, second = map(label, found[0].example)
    return f"{owner} {turns} move{'s' * (len(found) > 1)} (such as {first} or {second})"


def _ordinal(turn: int) -> str:
    return _ORDINALS[turn - 1] if turn <= len(_ORDINALS) else f"{turn}th"
