"""Loading rules. They are compiled once, and the facts of their graph choose the form of the game."""

from dataclasses import replace

from saddlepoint.core import limits
from saddlepoint.core.errors import ScopeError
from saddlepoint.core.game import Game, Opening
from saddlepoint.extensive.lazy.loading import Unrolling, lazy_tree, provable
from saddlepoint.rules.graph import Graph
from saddlepoint.rules.states import State
from saddlepoint.rules.supervision import Supervisor, rare_collection
from saddlepoint.rules.turn_based import TurnBased
from saddlepoint.rules.unfolding import extent_of, unfold


@rare_collection()
def load_rules(opening: State) -> Game:
    if lazy := Unrolling(supervisor := Supervisor(opening)).run():
        del supervisor  # it holds every state
        game: Game = provable(lazy)
    else:
        graph = supervisor.compiler.graph()
        del supervisor
        game = _form_for(graph, opening)
    return game.read_as(replace(game.reading, opening=Opening(opening)))


def _form_for(graph: Graph, opening: State) -> Game:
    if graph.is_plain or graph.secret:
        return unfold(graph)
    if len(graph.players) == 2 and graph.is_constant_sum and not graph.total:
        from saddlepoint.stochastic.end_components import check_rewards  # a tree need not wait for this
        from saddlepoint.stochastic.game import StochasticGame

        check_rewards(game := StochasticGame.of(graph))
        return game
    if graph.cycle:
        cause, fix = f"the game has {len(graph.players)} players", "Count"
        if len(graph.players) == 2:
            cause = "some End has payoffs that do not add up to 0"
            fix = "Give End just the first player's payoff, such as 1 for a win and -1 for a loss, or count"
        raise ScopeError(
            f"{graph.cycle}, and {cause}. States may recur only in a two-player zero-sum game. "
            f"{fix} the moves in the state and end the game at some count."
        )
    size, merges = extent_of(graph)
    if len(graph.players) == 2 and size > min(limits.NODES.value, limits.EXACT_SEQUENCES.value):
        return provable(lazy_tree(TurnBased(opening, history=() if merges else None)))
    return unfold(graph)
