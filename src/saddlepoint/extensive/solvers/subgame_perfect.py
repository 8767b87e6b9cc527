"""A sequential equilibrium of any tree with perfect recall, by generalised backward induction.

The smallest subgames are solved first, and each then stands for its payoffs in the subgame around it.
"""

from collections.abc import Sequence
from fractions import Fraction

from saddlepoint.core import limits, wording
from saddlepoint.core.numbers import reduced
from saddlepoint.core.strategy import pure
from saddlepoint.extensive.equilibrium_proof import (
    Values,
    expected,
    leaf_values,
)
from saddlepoint.extensive.mixed_strategies import own_reached
from saddlepoint.extensive.normal_form import normal_form
from saddlepoint.extensive.solvers.lemke import lemke_equilibrium
from saddlepoint.extensive.solvers.trembles import Behaviour, Trembling
from saddlepoint.extensive.solvers.trembling_program import sequential_optimum
from saddlepoint.extensive.subgames import stage_nodes, stage_sets, starts_subgame, subgame_roots
from saddlepoint.rules.best_response import best_response
from saddlepoint.rules.graph import CHANCE, END, Nodes, TreeGame
from saddlepoint.runtime.progress import report

_REPORT_EVERY = 20_000
_PURIFIED_UP_TO = 200  # nodes


def sequential_profile(game: TreeGame) -> Trembling:
    """Where moves are equally good, the first is taken."""
    nodes, starts, values = game.nodes, starts_subgame(game), leaf_values(game)
    profile = [[pure(0, len(moves)) for moves in options] for options in game.options]
    found, roots = Trembling(profile, {}), subgame_roots(game)
    for done, root in enumerate(roots, 1):
        mover, children = nodes.movers[root], nodes.children(root)
        if not all(starts[child] for child in children):
            _solve_stage(game, root, values, found)
        elif mover != CHANCE:
            own = [values[child][mover] for child in children]
            profile[mover][nodes.entries[root]] = pure(own.index(max(own)), len(own))
        for node in stage_nodes(game, root):
            values[node] = expected(game, profile, node, values)
        if done % _REPORT_EVERY == 0:
            report(f"solved {done:,} of {len(roots):,} subgames")
    return found


def _solve_stage(game: TreeGame, root: int, values: Values, found: Trembling) -> None:
    if not (sets := list(stage_sets(game, root).items())):
        return
    profile, trembles = proposal = _stage_equilibrium(stage := stage_game(game, root, values))
    if len(stage.nodes) <= _PURIFIED_UP_TO:
        proposal.purify(stage)
    for (player, entries), weights in zip(sets, profile, strict=True):
        for entry, mix in zip(entries, weights, strict=True):
            found.profile[player][entry] = mix
    for (seat, k, move), tremble in trembles.items():
        found.trembles[sets[seat][0], sets[seat][1][k], move] = tremble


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


def _stage_equilibrium(stage: TreeGame) -> Trembling:
    if len(stage.players) == 1:
        found = Trembling([best_response(stage, {}, 0).weights(stage.options[0])], {})
        found.settle_impossible_sets(stage)
        return found
    moves = sum(len(moves) for options in stage.options for moves in options)
    fix = f"For an approximate Nash equilibrium, {wording.use('tolerance', 0.001)}."
    limit = limits.EXACT_SEQUENCES if stage.is_constant_sum else limits.LEMKE_SEQUENCES
    if len(stage.players) > 2:
        return _among_many(stage, moves)
    if moves + 2 > limit.value:  # each player has an empty sequence too
        raise limit.passed(f"a subgame with {moves:,} such moves", fix=fix)
    return sequential_optimum(stage) if stage.is_constant_sum else lemke_equilibrium(stage)


def _among_many(stage: TreeGame, moves: int) -> Trembling:
    """If each player has one information set, the stage is a table, whose equilibrium may well serve."""
    from saddlepoint.extensive.solvers.agent_path import agent_equilibrium
    from saddlepoint.strategic.solvers.nash import nash_of_table

    if all(len(options) == 1 for options in stage.options):
        [first] = nash_of_table(normal_form(stage), "one")
        found = Trembling([[list(mix)] for [mix] in first.profile], {})
        if found.regret(stage) <= first.regret:
            return found
    limits.PATH_MOVES.check(moves, f"a subgame with {moves:,} moves")
    return agent_equilibrium(stage)


def stage_behaviour(stage: TreeGame, mixes: list[Sequence[int]]) -> Behaviour:
    """Mixes over the normal form as behaviour strategies, with the first move where they never lead."""
    return [
        [reached.get((entry, 0)) or pure(0, len(moves)) for entry, moves in enumerate(options)]
        for options, reached in zip(stage.options, own_reached(stage, mixes), strict=True)
    ]
