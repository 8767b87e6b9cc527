"""How the extreme equilibria of a two-player game make up all of its equilibria."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

_MOST_SUBSETS = 20_000


def nash_subsets(pairs: Sequence[tuple[Hashable, Hashable]]) -> list[list[int]] | None:
    """The positions of the pairs in each maximal set X x Y that they fill. None if there are too many.

    Any mixture of X is then in equilibrium with any mixture of Y. Such a Y is an intersection of the
    partners of some first strategies.
    """
    position = {pair: k for k, pair in enumerate(pairs)}
    partners, firsts_of = defaultdict(set), defaultdict(list)
    for first, second in pairs:
        partners[first].add(second)
        firsts_of[second].append(first)
    waiting = list({frozenset(seconds): None for seconds in partners.values()})
    seen, subsets = set(waiting), []
    for seconds in waiting:
        neighbours = {first for second in seconds for first in firsts_of[second]}
        subsets.append(sorted(position[x, y] for x in neighbours if partners[x] >= seconds for y in seconds))
        fresh = {seconds & partners[first] for first in neighbours} - seen
        seen |= fresh
        waiting += fresh
        if len(seen) > _MOST_SUBSETS + len(pairs):
            return None
    return sorted(subsets)


def components(pairs: Sequence[tuple[Hashable, Hashable]]) -> list[list[int]]:
    """The positions of the pairs in each connected set. Pairs that share a strategy are connected."""
    sharing: dict[tuple[int, Hashable], list[int]] = defaultdict(list)
    for position, pair in enumerate(pairs):
        for side in enumerate(pair):
            sharing[side].append(position)
    found, seen = [], set[int]()
    for start in range(len(pairs)):
        if start not in seen:
            seen.add(start)
            found.append(component := [start])
            for position in component:
                for side in enumerate(pairs[position]):
                    component += (fresh := [other for other in sharing.pop(side, ()) if other not in seen])
                    seen.update(fresh)
            component.sort()
    return found
