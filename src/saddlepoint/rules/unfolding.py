"""A graph with rewards or simultaneous turns as a tree. This reads the graph, and never the rules."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from saddlepoint.core import limits, wording
from saddlepoint.core.describe import describe_view
from saddlepoint.core.errors import ScopeError
from saddlepoint.rules.graph import END, Graph, Moves, Nodes, Outcome, TreeGame, after_text
from saddlepoint.runtime.progress import report

_REPORT_EVERY = 2**14


@dataclass(frozen=True, slots=True)
class Recalled:
    """A view with the moves that led to it, which a player of a tree may not forget."""

    view: Hashable
    moves: Moves

    def __str__(self) -> str:
        return f"{describe_view(self.view)}, {after_text(self.moves)}"


def settled(outcome: Outcome, reward: Fraction | int, discount: Fraction | int) -> Outcome:
    """A play's payoffs, with the rewards that the second player has paid the first."""
    rewards = (reward, -reward, *[0] * len(outcome))
    return tuple(discount * payoff + paid for payoff, paid in zip(outcome, rewards, strict=False))


def extent_of(graph: Graph) -> tuple[int, bool]:
    """The tree's nodes, as far as the limit, and whether two lines of play lead to one decision."""
    nodes, most, size, merges = graph.nodes, limits.NODES.value, 0, False
    lines = [0] * nodes.root + [1]
    for node in range(nodes.root, -1, -1):
        size, merges = size + lines[node], merges or (lines[node] > 1 and nodes.movers[node] >= 0)
        if size > most and merges:
            break
        for child in nodes.children(node):
            lines[child] += lines[node]
    return size, merges


def unfold(graph: Graph) -> TreeGame:
    """If nothing is hidden and two lines of play lead to one decision, each view gains the moves so far."""
    if graph.is_plain:
        return TreeGame.of(graph)
    if graph.cycle:
        raise ScopeError(
            f"this needs the game as a finite tree, but {graph.cycle}. "
            f"To find its value and optimal strategies, use {wording.command('solve')}."
        )
    size, merges = extent_of(graph)
    limits.NODES.check(size, "as a tree, the game")
    recalls = merges and not graph.secret
    changes = _rebuilt(graph, recalls) if recalls or len(graph.payments) > 1 else {}
    return TreeGame.of(graph, payments=(), paid=(), simultaneous=(), **changes)


def _rebuilt(graph: Graph, recalls: bool) -> dict[str, Any]:
    """The parts of the graph that differ in the tree with a node for every line of play."""
    nodes, leaves, is_joint = Nodes(), dict[Outcome, int](), set(graph.simultaneous)
    views: tuple[list[Hashable], ...] = tuple([] for _ in graph.players) if recalls else graph.views
    options: tuple[list[Moves], ...] = tuple([] for _ in graph.players) if recalls else graph.options
    made: list[int] = []  # the new nodes whose parents are still to come
    # Each item is a node to enter, with the play so far, or else a mover, an entry and a width to add.
    waiting: list[tuple[Any, ...]] = [(graph.start, 0, 1, (), ())]
    while waiting:
        if len(item := waiting.pop()) == 3:
            made[-item[2] :] = [nodes.add(item[0], item[1], made[-item[2] :])]
            if not len(nodes) % _REPORT_EVERY:
                report(f"unfolding the game, {len(nodes):,} nodes")
            continue
        node, reward, discount, history, pending = item
        (mover, entry), moves = graph.turn(node), graph.moves_at(node)
        if mover == END:
            if (outcome := settled(graph.outcomes[entry], reward, discount)) not in leaves:
                leaves[outcome] = nodes.add(END, len(leaves), [])
            made.append(leaves[outcome])
            continue
        if recalls and mover >= 0:
            entry = pending[1] if pending else _recalled(graph, node, history, views, options)
        waiting.append((mover, entry, len(moves)))
        steps: list[tuple[Any, ...]] = []
        if node in is_joint:
            second = _recalled(graph, graph.after(node, 0), history, views, options) if recalls else 0
            steps = [
                (graph.after(node, k), reward, discount, history, (move, second))
                for k, move in enumerate(moves)
            ]
        else:
            for k, move in enumerate(moves):
                paid, factor = graph.payments[kind := graph.payment_at(node, k)]
                amounts = (reward + discount * paid, discount * factor) if kind else (reward, discount)
                line = (*history, (pending[0], move) if pending else move) if recalls else ()
                steps.append((graph.after(node, k), *amounts, line, ()))
        waiting += reversed(steps)
    return {"nodes": nodes, "views": views, "options": options, "outcomes": list(leaves)}


def _recalled(graph: Graph, node: int, history: Moves, views: Any, options: Any) -> int:
    """A new information set for the node's mover."""
    player, entry = graph.turn(node)
    views[player].append(Recalled(graph.views[player][entry], history))
    options[player].append(graph.options[player][entry])
    return len(views[player]) - 1
