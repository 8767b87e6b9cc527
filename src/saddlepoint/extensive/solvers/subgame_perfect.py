"""A subgame-perfect equilibrium of any tree with perfect recall, by generalised backward induction.

The smallest subgames are solved first, and each then stands for its payoffs in the subgame around it.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.core.numbers import reduced
from saddlepoint.core.strategy import pure
from saddlepoint.extensive.equilibrium_proof import (
    Values,
    expected,
    leaf_values,
    response_values,
)
from saddlepoint.extensive.mixed_strategies import bounded_table, own_reached
from saddlepoint.extensive.sequence_form import sequence_form
from saddlepoint.extensive.solvers.lemke import lemke_strategies
from saddlepoint.extensive.solvers.linear_program import exact_strategies
from saddlepoint.extensive.subgames import stage_nodes, stage_sets, starts_subgame, subgame_roots
from saddlepoint.rules.graph import CHANCE, END, Nodes, TreeGame
from saddlepoint.runtime.progress import report

Behaviour: TypeAlias = list[list[list[int]]]
"""For each player and each of their information sets, the moves' weights."""

_REPORT_EVERY = 20_000


def subgame_perfect_profile(game: TreeGame) -> Behaviour:
    """Where moves are equally good, the first is taken."""
    nodes, starts, values = game.nodes, starts_subgame(game), leaf_values(game)
    profile = [[pure(0, len(moves)) for moves in options] for options in game.options]
    roots = subgame_roots(game)
    for done, root in enumerate(roots, 1):
        mover, children = nodes.movers[root], nodes.children(root)
        if not all(starts[child] for child in children):
            _solve_stage(game, root, values, profile)
        elif mover != CHANCE:
            own = [values[child][mover] for child in children]
            profile[mover][nodes.entries[root]] = pure(own.index(max(own)), len(own))
        for node in stage_nodes(game, root):
            values[node] = expected(game, profile, node, values)
        if done % _REPORT_EVERY == 0:
            report(f"solved {done:,} of {len(roots):,} subgames")
    return profile


def _solve_stage(game: TreeGame, root: int, values: Values, profile: Behaviour) -> None:
    sets = stage_sets(game, root)
    if len(sets) > 1:
        stage = stage_game(game, root, values)
        for (player, entries), weights in zip(sets.items(), _stage_equilibrium(stage), strict=True):
            for entry, mix in zip(entries, weights, strict=True):
                profile[player][entry] = mix
    for player, entries in sets.items():
        # A lone player makes a best response. Others do so where their own strategy never leads, which
        # changes nobody's payoff or regret.
        _, of_moves = response_values(game, profile, root, player, values)
        for entry in entries if len(sets) == 1 else _ruled_out(game, root, player, entries, profile):
            own = of_moves.get(entry, [fmpq(0)])
            profile[player][entry] = pure(own.index(max(own)), len(game.options[player][entry]))


def _ruled_out(game: TreeGame, root: int, player: int, entries: list[int], profile: Behaviour) -> set[int]:
    """The stage's information sets that the player's own moves in it avoid."""
    nodes, reached, left = game.nodes, {root}, set(entries)
    for node in reversed(stage_nodes(game, root)):
        if node in reached and nodes.movers[node] == player:
            left.discard(entry := nodes.entries[node])
            steps = zip(nodes.children(node), profile[player][entry], strict=True)
            reached.update(child for child, weight in steps if weight)
        elif node in reached:
            reached.update(nodes.children(node))
    return left


def stage_game(game: TreeGame, root: int, values: Values) -> TreeGame:
    """The subgame among those who move in its stage, with each smaller subgame replaced by its payoffs."""
    sets, nodes, renamed = stage_sets(game, root), Nodes(), dict[int, int]()
    keys = {
        (player, entry): (seat, position)
        for seat, (player, entries) in enumerate(sets.items())
        for position, entry in enumerate(entries)
    }
    outcomes: list[tuple[Fraction, ...]] = []
    for node in stage_nodes(game, root):
        for child in (children := game.nodes.children(node)):
            if child not in renamed:
                renamed[child] = nodes.add(END, len(outcomes), [])
                outcomes.append(tuple(reduced(values[child][player]) for player in sets))
        key = game.nodes.movers[node], game.nodes.entries[node]
        renamed[node] = nodes.add(*keys.get(key, key), [renamed[child] for child in children])
    return TreeGame(
        tuple(game.players[player] for player in sets),
        nodes,
        tuple([game.views[player][entry] for entry in entries] for player, entries in sets.items()),
        tuple([game.options[player][entry] for entry in entries] for player, entries in sets.items()),
        game.lotteries,
        outcomes,
    )


def _stage_equilibrium(stage: TreeGame) -> Behaviour:
    if len(stage.players) > 2:
        from saddlepoint.strategic.solvers.nash import nash_of_table

        table = bounded_table(stage, "the normal form of a subgame with three or more players")
        return stage_behaviour(stage, [mix for [mix] in nash_of_table(table, "one")[0].profile])
    limit = limits.EXACT_SEQUENCES if stage.is_constant_sum else limits.LEMKE_SEQUENCES
    moves = sum(len(moves) for options in stage.options for moves in options)
    limit.check(moves + 2, f"a subgame with {moves:,} such moves")  # each player has an empty sequence too
    return list(exact_strategies(sequence_form(stage))) if stage.is_constant_sum else lemke_strategies(stage)


def stage_behaviour(stage: TreeGame, mixes: list[Sequence[int]]) -> Behaviour:
    """Mixes over the normal form as behaviour strategies, with the first move where they never lead."""
    return [
        [reached.get((entry, 0)) or pure(0, len(moves)) for entry, moves in enumerate(options)]
        for options, reached in zip(stage.options, own_reached(stage, mixes), strict=True)
    ]
