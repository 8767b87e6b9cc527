"""Completing an equilibrium of the reduced normal form so that it is subgame perfect.

A reduced strategy says nothing about subgames that its own moves rule out. The search here gives the player
their side of some equilibrium of each such subgame, from the smallest upward, and backs up when that leaves
a larger subgame out of equilibrium.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import TypeAlias

from saddlepoint.core.errors import LimitError
from saddlepoint.core.strategy import pure
from saddlepoint.extensive.equilibrium_proof import expected, leaf_values, response_values
from saddlepoint.extensive.normal_form import normal_form
from saddlepoint.extensive.solvers.subgame_perfect import stage_behaviour, stage_game
from saddlepoint.extensive.subgames import stage_nodes, stage_sets, subgame_roots
from saddlepoint.results.equilibria import Equilibria, Profile, Scope
from saddlepoint.rules.graph import TreeGame
from saddlepoint.strategic.game import MatrixGame, TableGame
from saddlepoint.strategic.solvers.nash import nash_of_matrix, nash_of_table

Partial: TypeAlias = list[dict[int, list[int]]]
"""For each player, the moves' weights at some of their information sets."""

_MOST_RETREATS = 100


def table_equilibria(table: TableGame) -> Equilibria:
    """With three or more players, a tree's ties nearly always make a continuum, so the search is short."""
    scope: Scope = "all" if len(table.players) <= 2 else "default"
    return nash_of_matrix(table, scope) if isinstance(table, MatrixGame) else nash_of_table(table, scope)


def filled(partial: Partial, filler: Profile) -> list[list[Sequence[int]]]:
    return [
        [own.get(entry, mix) for entry, mix in enumerate(weights)]
        for own, weights in zip(partial, filler, strict=True)
    ]


class Completion:
    def __init__(self, game: TreeGame, filler: Profile) -> None:
        self.game, self.filler, self.values = game, filler, leaf_values(game)
        self.stages = [(stage_nodes(game, root), stage_sets(game, root)) for root in subgame_roots(game)]
        self._known: dict[Hashable, list[Profile]] = {}

    def perfect(self, partial: Partial) -> Profile | None:
        """A subgame-perfect profile that agrees with the partial one, if the search finds any."""
        profile, retreats = filled(partial, self.filler), 0
        trials: list[Iterator[bool]] = []
        while len(trials) < len(self.stages):
            trials.append(self._trials(*self.stages[len(trials)], partial, profile))
            while not next(trials[-1], False):
                trials.pop()
                if not trials:
                    return None
                # Only a stage with a choice in it costs a retreat.
                retreats += bool(_free(self.stages[len(trials) - 1][1], partial))
                if retreats > _MOST_RETREATS:
                    return None
        return profile

    def _trials(
        self,
        nodes: list[int],
        sets: dict[int, list[int]],
        partial: Partial,
        profile: list[list[Sequence[int]]],
    ) -> Iterator[bool]:
        """Put each completion of this stage into the profile, and stop at those that are equilibria."""
        game, values, root, free = self.game, self.values, nodes[-1], _free(sets, partial)
        tried = set()
        for option in [[], *self._equilibria(nodes)] if free else [[]]:
            for seat, (player, entries) in enumerate(sets.items()):
                for k, entry in enumerate(entries if player in free else ()):
                    profile[player][entry] = option[seat][k] if option else self.filler[player][entry]
            for node in nodes:
                values[node] = expected(game, profile, node, values)
            if values[root] not in tried and all(
                response_values(game, profile, root, player, values)[0] == values[root][player]
                for player in sets
            ):
                tried.add(values[root])
                yield True

    def _equilibria(self, nodes: list[int]) -> list[Profile]:
        if len(nodes) == 1:
            count = len(self.game.nodes.children(nodes[0]))
            return [[[pure(move, count)]] for move in range(count)]
        stage = stage_game(self.game, nodes[-1], self.values)
        if (key := (nodes[-1], *stage.outcomes)) not in self._known:
            try:
                found = list(table_equilibria(normal_form(stage)))
            except LimitError:
                found = []
            self._known[key] = [stage_behaviour(stage, [mix for [mix] in one.profile]) for one in found]
        return self._known[key]


def _free(sets: dict[int, list[int]], partial: Partial) -> set[int]:
    """The players whose own moves rule out the whole stage."""
    return {player for player, entries in sets.items() if partial[player].keys().isdisjoint(entries)}
