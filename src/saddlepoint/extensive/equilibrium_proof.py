"""The payoffs and regrets of behaviour strategies in a tree with any number of players, in exact arithmetic.

Like `proof`, this reads the game's nodes, and not the sequence form or normal form that the solvers use.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import compress
from typing import TypeAlias

from flint import fmpq

from saddlepoint.core.errors import ProofError
from saddlepoint.core.numbers import reduced
from saddlepoint.core.strategy import Weights
from saddlepoint.extensive.analysis.reach import Policy, move_odds
from saddlepoint.extensive.subgames import starts_subgame, subgame_roots
from saddlepoint.forms.equilibria import Equilibrium, Profile, checked_strategies
from saddlepoint.rules.graph import END, TreeGame

Payoffs: TypeAlias = tuple[fmpq, ...]
Values: TypeAlias = Mapping[int, Payoffs]
"""Every player's payoff, by node."""

_ZERO = fmpq(0)


def assess(game: TreeGame, profile: Profile) -> Equilibrium:
    """The profile with its payoffs, and with what each player gains by a best response to the others.

    With three or more players an equilibrium may be irrational. Strategies that come within `tolerance` of
    one in every subgame are called neither subgame perfect nor imperfect.
    """
    strategies, root = checked_strategies(game, profile), game.nodes.root
    values = node_values(game, profile)
    regrets = subgame_regrets(game, profile, values)
    worst = reduced(max(map(max, regrets.values())))
    return Equilibrium(
        strategies,
        tuple(game.stated(reduced(value)) for value in values[root]),
        tuple(map(reduced, regrets[root])),
        subgame_perfect=None if worst and worst < tolerance(game) else not worst,
        mixes_in_play=any(_mixes_in_play(game, player, weights) for player, weights in enumerate(profile)),
    )


def _mixes_in_play(game: TreeGame, player: int, weights: Weights) -> bool:
    """Whether the player mixes anywhere that their own moves can lead."""
    nodes, reached = game.nodes, {game.nodes.root}
    for node in range(nodes.root, -1, -1):
        if node in reached:
            children = nodes.children(node)
            if nodes.movers[node] == player:
                children = list(compress(children, weights[nodes.entries[node]]))
                if sum(map(bool, weights[nodes.entries[node]])) > 1:
                    return True
            reached.update(children)
    return False


def tolerance(game: TreeGame) -> Fraction:
    """The regret that an approximate equilibrium must stay under. Up to two players get exact ones."""
    if len(game.players) <= 2:
        return Fraction(0)
    return max(abs(payoff) for outcome in game.outcomes for payoff in outcome) / 10**9


def leaf_values(game: TreeGame) -> dict[int, Payoffs]:
    outcomes = [tuple(fmpq(*payoff.as_integer_ratio()) for payoff in outcome) for outcome in game.outcomes]
    return {n: outcomes[game.nodes.entries[n]] for n, mover in enumerate(game.nodes.movers) if mover == END}


def node_values(game: TreeGame, profile: Profile) -> Values:
    values = leaf_values(game)
    for node, mover in enumerate(game.nodes.movers):
        if mover != END:
            values[node] = expected(game, profile, node, values)
    return values


def expected(game: TreeGame, profile: Sequence[Policy], node: int, values: Values) -> Payoffs:
    """The average of the children's values."""
    steps = zip(move_odds(game, profile, node), game.nodes.children(node), strict=True)
    terms = [(share, values[child]) for share, child in steps if share]
    if len(terms) == 1:
        return terms[0][1]
    return tuple(
        sum((share * value[player] for share, value in terms), _ZERO) for player in range(len(game.players))
    )


def subgame_regrets(game: TreeGame, profile: Profile, values: Values) -> Values:
    """For the node where each subgame starts, what each player gains there by a best response."""
    nodes, starts, players = game.nodes, starts_subgame(game), range(len(game.players))
    best, regrets = leaf_values(game), {nodes.root: (_ZERO,) * len(players)}
    for root in subgame_roots(game):
        if all(starts[child] for child in nodes.children(root)):
            most = list(expected(game, profile, root, best))
            if (mover := nodes.movers[root]) >= 0:
                most[mover] = max(best[child][mover] for child in nodes.children(root))
        else:
            most = [response_values(game, profile, root, player, best)[0] for player in players]
        best[root] = tuple(most)
        regrets[root] = tuple(most[player] - values[root][player] for player in players)
    return regrets


def response_values(
    game: TreeGame, profile: Sequence[Policy], root: int, player: int, later: Values
) -> tuple[fmpq, dict[int, list[fmpq]]]:
    """What a best response earns in a subgame, if each smaller subgame is worth what `later` says.

    With it come the moves' counterfactual values, at each information set that the others let it reach.
    """
    nodes, starts = game.nodes, starts_subgame(game)
    # Every play is credited to the player's last move, as an information set and a move in it.
    no_move, values, move_before = (-1, 0), {-1: [_ZERO]}, dict[int, tuple[int, int]]()
    odds_at: dict[tuple[int, int], list[fmpq]] = {}
    waiting = [(root, fmpq(1), no_move)]
    while waiting:
        node, reach, last = waiting.pop()
        mover, entry = nodes.movers[node], nodes.entries[node]
        if starts[node] and node != root:
            values[last[0]][last[1]] += reach * later[node][player]
        elif mover == player:
            if move_before.setdefault(entry, last) != last:
                raise ProofError(
                    "the proof needs perfect recall, which the game lacks. Please report this bug."
                )
            values.setdefault(entry, [_ZERO] * len(game.options[player][entry]))
            waiting += [(child, reach, (entry, move)) for move, child in enumerate(nodes.children(node))]
        else:
            if (odds := odds_at.get((mover, entry))) is None:
                odds = odds_at[mover, entry] = move_odds(game, profile, node)
            steps = zip(nodes.children(node), odds, strict=True)
            waiting += [(child, reach * share, last) for child, share in steps if share]
    for entry, last in reversed(move_before.items()):  # a set is first met after the one that leads to it
        values[last[0]][last[1]] += max(values[entry])
    return values.pop(-1)[0], values
