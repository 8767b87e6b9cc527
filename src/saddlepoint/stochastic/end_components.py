"""Where play can go round, and where it can go on for ever without a discount.

An end component is a set of states with some of their cells, none of them discounted, within which the
players together can stay for ever and get from any state to any other (de Alfaro, 1997).
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from saddlepoint.core.errors import RulesError
from saddlepoint.core.number_text import friendly_text
from saddlepoint.rules.graph import after_text
from saddlepoint.runtime.compiled import compiled
from saddlepoint.stochastic.game import Flags, Indices, StochasticGame
from saddlepoint.stochastic.stages import Layout, Stages, owners, stages_of, starts_of


class Components(NamedTuple):
    """Strongly connected components, each before all that lead to it."""

    states: Indices
    """Those of one component after another."""
    starts: Indices
    labels: Indices
    """The component of each state."""
    loops: Flags
    """Whether each component has a cycle."""


def components(layout: Layout, is_used: Flags) -> Components:
    """Only the edges that are flagged count."""
    starts = layout.starts[layout.cell_starts]
    labels, finished = compiled(_tarjan, 2 * len(is_used))(starts, layout.targets, is_used)
    sources = owners(starts)
    loops = np.zeros(labels.max() + 1, bool)
    loops[labels[layout.targets[is_used & (labels[sources] == labels[layout.targets])]]] = True
    states = finished[np.argsort(labels[finished], kind="stable")]
    return Components(states, starts_of(np.bincount(labels)), labels, loops)


def _tarjan(starts: Indices, targets: Indices, is_used: Flags) -> tuple[Indices, Indices]:
    """Each state's component, and the states in the order that the search leaves them (Tarjan, 1972)."""
    count = len(starts) - 1
    labels, found, low = np.full(count, -1), np.full(count, -1), np.zeros(count, np.int64)
    path, unlabelled, finished = np.empty((3, count), np.int64)
    next_edge = starts[:-1].copy()
    clock = waiting = done = label = 0
    for root in range(count):
        depth = 0 if found[root] < 0 else -1
        path[0] = root
        while depth >= 0:
            state = path[depth]
            if found[state] < 0:
                found[state] = low[state] = clock
                unlabelled[waiting] = state
                clock, waiting = clock + 1, waiting + 1
            edge = next_edge[state]
            if edge < starts[state + 1]:
                target = targets[edge]
                if is_used[edge] and found[target] < 0:  # this edge is looked at again on the way back
                    depth += 1
                    path[depth] = target
                    continue
                if is_used[edge] and labels[target] < 0:
                    low[state] = min(low[state], low[target])
                next_edge[state] += 1
                continue
            finished[done] = state
            done, depth = done + 1, depth - 1
            if low[state] == found[state]:
                while labels[state] < 0:
                    waiting -= 1
                    labels[unlabelled[waiting]] = label
                label += 1
    return labels, finished


def undiscounted_cells(stages: Stages) -> Flags:
    is_whole = stages.having([payment.discount == 1 for payment in stages.payments])
    return np.logical_and.reduceat(is_whole, stages.starts[:-1])


def closed_part(layout: Layout, cells: Flags) -> Flags:
    """The largest set of these cells that lead only to states with a cell in the set."""
    kept = cells.copy()
    if kept.any():
        peel = compiled(_peel, 3 * len(layout.targets))
        peel(layout.cell_starts, layout.starts, layout.targets, owners(layout.cell_starts), kept)
    return kept


def _peel(cell_starts: Indices, starts: Indices, targets: Indices, state_of: Indices, kept: Flags) -> None:
    count = len(cell_starts) - 1
    left = np.zeros(count, np.int64)
    # The edges into a state form a linked list, from `last[state]` through `before`.
    last, before, cell_of = np.full(count, -1), np.empty_like(targets), np.empty_like(targets)
    for cell in range(len(kept)):
        if not kept[cell]:
            continue
        left[state_of[cell]] += 1
        for edge in range(starts[cell], starts[cell + 1]):
            before[edge], cell_of[edge] = last[targets[edge]], cell
            last[targets[edge]] = edge
    emptied, waiting = np.empty(count, np.int64), 0
    for state in range(count):
        if left[state] == 0:
            emptied[waiting] = state
            waiting += 1
    while waiting:
        waiting -= 1
        edge = last[emptied[waiting]]
        while edge >= 0:
            cell, edge = cell_of[edge], before[edge]
            if kept[cell]:
                kept[cell], state = False, state_of[cell]
                left[state] -= 1
                if left[state] == 0:
                    emptied[waiting] = state
                    waiting += 1


def end_components(stages: Stages) -> tuple[Indices, Flags]:
    """A label for each state, shared within each maximal end component, and the cells inside those."""
    inside, labels = undiscounted_cells(stages), np.arange(len(stages.rows))
    while (inside := closed_part(stages, inside)).any():
        labels = components(stages, np.repeat(inside, np.diff(stages.starts))).labels
        is_within = labels[owners(stages.starts[stages.cell_starts])] == labels[stages.targets]
        stays = inside & np.logical_and.reduceat(is_within, stages.starts[:-1])
        if np.array_equal(stays, inside):
            return labels, inside
        inside = stays
    return np.arange(len(stages.rows)), inside


def live_edges(stages: Stages) -> Flags:
    """Those after which the future still counts."""
    return stages.having([payment.discount > 0 for payment in stages.payments])


def may_never_end(game: StochasticGame) -> bool:
    """Whether the players together can play for ever without a discount."""
    return bool(closed_part(stages := stages_of(game), undiscounted_cells(stages)).any())


def check_rewards(game: StochasticGame) -> None:
    """Refuse a reward that can recur for ever without a discount, since its sum may not exist."""
    pays = [bool(reward) and discount == 1 for reward, discount in game.payments]
    if not (game.cycle and any(pays)):
        return
    stages = stages_of(game)
    inside = np.repeat(end_components(stages)[1], np.diff(stages.starts))[stages.kinds < len(game.payments)]
    if len(paying := np.flatnonzero(inside & np.array(pays)[game.kinds])):
        edge = int(paying[0])
        source = int(np.searchsorted(game.starts, edge, side="right")) - 1
        lead_in = _shortest_path(game, 0, source, np.ones_like(inside))
        cycle = [edge, *_shortest_path(game, int(game.targets[edge]), source, inside)]
        moves = after_text(list(map(game.move_of, cycle))).removeprefix("after ")
        raise RulesError(
            f"a reward of {friendly_text(game.payments[game.kinds[edge]].reward)} can recur for ever "
            f"without a discount, on the cycle {moves}. Give one of its transitions a discount below 1, "
            "or a chance of ending the game.",
            after_text(list(map(game.move_of, lead_in))),
        )


def _shortest_path(game: StochasticGame, start: int, goal: int, is_used: Flags) -> list[int]:
    came_by, queue = {start: (-1, -1)}, deque([start])
    while goal not in came_by:
        state = queue.popleft()
        for edge in range(game.starts[state], game.starts[state + 1]):
            if is_used[edge] and (target := int(game.targets[edge])) not in came_by:
                came_by[target] = state, edge
                queue.append(target)
    edges = []
    while goal != start:
        goal, edge = came_by[goal]
        edges.append(edge)
    return edges[::-1]
