"""The subgames of a tree game. A subgame is all that follows a node, if that cuts no information set."""

from saddlepoint.rules.graph import END, TreeGame, once_per_game


@once_per_game
def starts_subgame(game: TreeGame) -> list[bool]:
    """For each node, whether a subgame starts there. A leaf counts as one."""
    nodes = game.nodes
    if game.perfect_information:
        return [True] * len(nodes)
    first, last = _depth_first_spans(game)
    # Numbers here are depth-first. `members` has the range of each information set's nodes, and `ways_in`
    # the range of each node and its parents, of which a shared node has several.
    members: dict[tuple[int, int], tuple[int, int]] = {}
    ways_in = [(number, number) for number in first]
    for node, key in enumerate(zip(nodes.movers, nodes.entries, strict=True)):
        if key[0] >= 0:
            members[key] = _widened(members.get(key, (first[node], first[node])), first[node])
        for child in nodes.children(node):
            if nodes.movers[child] != END:
                ways_in[child] = _widened(ways_in[child], first[node])
    # `ties[node]` is the range of the nodes that a subgame must hold if it holds this one and starts above.
    starts, ties = list[bool](), list[tuple[int, int]]()
    for node, key in enumerate(zip(nodes.movers, nodes.entries, strict=True)):
        low, high = members.get(key, (first[node], first[node]))
        for child in nodes.children(node):
            if not starts[child]:
                low, high = min(low, ties[child][0]), max(high, ties[child][1])
        starts.append(first[node] <= low and high <= last[node])
        ties.append((min(low, ways_in[node][0]), max(high, ways_in[node][1])))
    return starts


def _widened(span: tuple[int, int], number: int) -> tuple[int, int]:
    return min(span[0], number), max(span[1], number)


def _depth_first_spans(game: TreeGame) -> tuple[list[int], list[int]]:
    """Each node's number in depth-first order, and the last number that is given out below it."""
    nodes, count = game.nodes, 0
    first, last, stack = [0] * len(nodes), [0] * len(nodes), [nodes.root]
    while stack:
        if (node := stack.pop()) < 0:
            last[~node] = count
        elif not first[node]:
            first[node] = count = count + 1
            stack += [~node, *nodes.children(node)]
    return first, last


def subgame_roots(game: TreeGame) -> list[int]:
    """The nodes where a subgame with a move in it starts. Each comes after the subgames within it."""
    starts = starts_subgame(game)
    return [node for node, mover in enumerate(game.nodes.movers) if starts[node] and mover != END]


def stage_nodes(game: TreeGame, root: int) -> list[int]:
    """A subgame's stage, which is its nodes that lie in no smaller subgame. The root comes last."""
    starts, found, waiting = starts_subgame(game), {root}, [root]
    while waiting:
        for child in game.nodes.children(waiting.pop()):
            if not starts[child] and child not in found:
                found.add(child)
                waiting.append(child)
    return sorted(found)


def stage_sets(game: TreeGame, root: int) -> dict[int, list[int]]:
    """For each player who moves in the subgame's stage, their information sets there."""
    sets: dict[int, list[int]] = {}
    keys = {(game.nodes.movers[node], game.nodes.entries[node]) for node in stage_nodes(game, root)}
    for mover, entry in sorted(keys):
        if mover >= 0:
            sets.setdefault(mover, []).append(entry)
    return sets
