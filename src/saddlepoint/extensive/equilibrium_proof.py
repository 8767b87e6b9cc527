"""The payoffs and regrets of behaviour strategies in a tree with any number of players, in exact arithmetic.

This reads the game's nodes, and not the sequence form or normal form that the solvers use.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from flint import fmpq

from saddlepoint.core.numbers import rational, reduced
from saddlepoint.core.strategy import Weights
from saddlepoint.extensive.analysis.reach import move_odds, own_sets
from saddlepoint.extensive.sequential_proof import belief_system
from saddlepoint.extensive.subgames import starts_subgame, subgame_roots
from saddlepoint.results.equilibria import BeliefSystem, Equilibrium, Profile, Trembles, checked_strategies
from saddlepoint.rules.best_response import Policy, Response, best_response
from saddlepoint.rules.graph import END, TreeGame

Payoffs: TypeAlias = tuple[fmpq, ...]
Values: TypeAlias = Mapping[int, Payoffs]
"""Every player's payoff, by node."""

_ZERO = fmpq(0)


def assess(game: TreeGame, profile: Profile, trembles: Trembles | None = None) -> Equilibrium:
    """The profile with its payoffs, and with what each player gains by a best response to the others.

    With three or more players an equilibrium may be irrational. Strategies that come within `tolerance` of
    one in every subgame are called neither subgame perfect nor imperfect. Given trembles, it has beliefs too.
    """
    strategies, root = checked_strategies(game, profile), game.nodes.root
    values = node_values(game, profile)
    regrets = subgame_regrets(game, profile, values)
    worst = reduced(max(map(max, regrets.values())))
    if game.perfect_information:
        beliefs = None if worst else BeliefSystem({}, {}, worst)
    else:
        beliefs = None if trembles is None else belief_system(game, profile, trembles, values)
    return Equilibrium(
        strategies,
        tuple(game.stated(reduced(value)) for value in values[root]),
        tuple(map(reduced, regrets[root])),
        subgame_perfect=None if worst and worst < tolerance(game) else not worst,
        mixes_in_play=any(_mixes_in_play(game, player, weights) for player, weights in enumerate(profile)),
        belief_system=beliefs,
    )


def _mixes_in_play(game: TreeGame, player: int, weights: Weights) -> bool:
    """Whether the player mixes anywhere that their own moves can lead."""
    mixed = {k for k, mix in enumerate(weights) if sum(map(bool, mix)) > 1}
    return bool(mixed) and not mixed.isdisjoint(own_sets(game, player, weights))


def tolerance(game: TreeGame) -> Fraction:
    """The regret that an approximate equilibrium must stay under. Up to two players get exact ones."""
    if len(game.players) <= 2:
        return Fraction(0)
    return max(abs(payoff) for outcome in game.outcomes for payoff in outcome) / 10**9


def leaf_values(game: TreeGame) -> dict[int, Payoffs]:
    outcomes = [tuple(map(rational, outcome)) for outcome in game.outcomes]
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
) -> Response:
    """The best response in a subgame, if each smaller subgame is worth what `later` says."""
    return best_response(_Stage(game, root, later), profile, player)


class _Stage:
    """The positions of a subgame, in which each smaller subgame is an ending, with its node as its entry."""

    graph = None

    def __init__(self, game: TreeGame, root: int, later: Any) -> None:
        self.options, self.lotteries = game.options, game.lotteries
        self.players, self.views = game.players, game.views
        self.after, self.identity, self.forgetting = game.after, game.identity, game.forgetting
        self.game, self.start, self.outcomes, self._starts = game, root, later, starts_subgame(game)

    def turn(self, position: int) -> tuple[int, int]:
        is_ending = self._starts[position] and position != self.start
        return (END, position) if is_ending else self.game.turn(position)
