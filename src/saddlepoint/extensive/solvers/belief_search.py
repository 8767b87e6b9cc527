"""Whether some moves of a two-player tree are part of a sequential equilibrium, by a search of all cases.

A case says, for each information set, which moves are played, and which of the opponent's sequences the
beliefs allow. A player's beliefs depend only on the opponent's trembles. So in one case, each condition is
linear in the leading terms of one player's sequences: their weights make the other's moves best, and their
orders single out the allowed sequences. A case is dropped only when it is proved to have no solution.
"""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple, TypeAlias

from flint import fmpq

from saddlepoint.core import limits
from saddlepoint.core.errors import LimitError
from saddlepoint.core.numbers import rational
from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.exact.lp.program import Exact, Program
from saddlepoint.exact.subsets import subsets
from saddlepoint.extensive.equilibrium_proof import assess
from saddlepoint.extensive.histories import histories
from saddlepoint.extensive.sequence_form import sequences
from saddlepoint.extensive.sequential_proof import Term
from saddlepoint.extensive.solvers.trembles import from_terms
from saddlepoint.extensive.subgames import starts_subgame
from saddlepoint.results.equilibria import Equilibrium
from saddlepoint.rules.graph import CHANCE, END, TreeGame
from saddlepoint.runtime.progress import report

Key: TypeAlias = tuple[int, int]
"""A player and one of their information sets."""
Row: TypeAlias = dict[int, Exact]

_QUICK_CASES = 200


class _Case(NamedTuple):
    played: tuple[int, ...]
    believed: tuple[int, ...]


class _Condition(NamedTuple):
    """The row's product with a player's variables is 0, or else at least 0.

    Of n sequences, s has its weight in variable s and its order in variable n + s. Variable 2n is a margin,
    which makes inequalities strict.
    """

    player: int
    row: Row
    is_equation: bool = False


class _Undecided(Exception):
    """A move's value depends on an information set that has no case yet."""


def with_beliefs(game: TreeGame, one: Equilibrium) -> Equilibrium:
    """The same strategies, as a sequential equilibrium if a short search shows that they are one."""
    if (found := assess(game, one.profile, {})).sequential:
        return found
    if len(game.players) != 2 or any(own.forgetting for own in sequences(game)):
        return one
    given = {(player, k): mix for player, side in enumerate(one.profile) for k, mix in enumerate(side)}
    with suppress(LimitError):
        return BeliefSearch(game, _QUICK_CASES).completion(given) or one
    return one


class BeliefSearch:
    """`nodes` has, for each information set, its histories and their chances within the subgame."""

    def __init__(self, game: TreeGame, most: int, hopeless: Container[tuple[int, int]] = ()) -> None:
        self.game, self.sides, self.left = game, sequences(game), most
        lines, starts = histories(game), starts_subgame(game)
        self.turns: list[Key] = list(zip(lines.mover.tolist(), lines.entry.tolist(), strict=True))
        self.children: list[list[int]] = [[] for _ in self.turns]
        self.last = [own.of_history.tolist() for own in self.sides]
        self.nodes: dict[Key, dict[int, fmpq]] = defaultdict(dict)
        self.given: Mapping[Key, Sequence[int]] = {}
        self.is_loose, self.hopeless = False, hopeless
        chances: list[fmpq] = []
        for history, (parent, move) in enumerate(
            zip(lines.parent.tolist(), lines.branch.tolist(), strict=True)
        ):
            self.children[parent] += [history] * (history > 0)
            mover, entry = self.turns[parent]
            share = rational(game.lotteries[entry].odds[move]) if mover == CHANCE else 1
            chances.append(fmpq(1) if starts[lines.node[history]] else chances[parent] * share)
            if self.turns[history][0] >= 0:
                self.nodes[self.turns[history]][history] = chances[-1]
        for key, own in self.nodes.items():
            first = min(own, key=lambda history: lines.node[history])
            self.nodes[key] = {history: chance for history, chance in own.items() if chance} or {
                first: fmpq(1)
            }

    def completion(self, given: Mapping[Key, Sequence[int]], is_loose: bool = False) -> Equilibrium | None:
        """A sequential equilibrium with these mixes, or if `is_loose` with their moves, if any."""
        self.given, self.is_loose = given, is_loose
        options = {key: self._cases(key) for key in self.nodes}
        cases = {key: own[0] for key, own in options.items() if len(own) == 1}
        # Later information sets come first, since a move's value depends on what follows it.
        waiting = sorted(options.keys() - cases.keys(), key=lambda key: -max(self.nodes[key]))
        stack = [(cases, list(cases), list[tuple[Key, int]](), list[_Condition]())]
        while stack:
            cases, fresh, pending, conditions = stack.pop()
            self.count()
            conditions = [*conditions, *(one for key in fresh for one in self._structure(key, cases[key]))]
            moves = [(key, move) for key in fresh for move in range(len(self._moves(key)))]
            pending, added = self._comparisons([*pending, *moves], cases)
            conditions += added
            if not all(map(_may_hold, added)):
                continue
            if all(known := [self._terms(player, conditions) for player in (0, 1)]):
                if len(cases) == len(options):
                    profile, trembles = from_terms(self.sides, known)
                    if (found := assess(self.game, profile, trembles)).sequential:
                        return found
                    continue
                key = next(key for key in waiting if key not in cases)
                stack += [(cases | {key: case}, [key], pending, conditions) for case in options[key][::-1]]
        return None

    def count(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise limits.CASES.passed("the search for sequential equilibria")
        report("searching for sequential equilibria")

    def _moves(self, key: Key) -> range:
        """As the sequences that they end."""
        starts = self.sides[key[0]].starts
        return range(starts[key[1]], starts[key[1] + 1])

    def _is_played(self, player: int, sequence: int) -> bool | None:
        """Whether the given mixes make all of its moves, if they settle that."""
        own, is_settled = self.sides[player], True
        while sequence:
            k = bisect_right(own.starts, sequence) - 1
            if (mix := self.given.get((player, k))) and not mix[sequence - own.starts[k]]:
                return False
            sequence, is_settled = own.parents[k], is_settled and bool(mix)
        return is_settled or None

    def _cases(self, key: Key) -> list[_Case]:
        other = 1 - key[0]
        moves = [move for move, s in enumerate(self._moves(key)) if (key[0], s) not in self.hopeless]
        status = {
            s: self._is_played(other, s) for s in sorted({self.last[other][h] for h in self.nodes[key]})
        }
        sure = tuple(s for s, is_played in status.items() if is_played)
        open_ = [s for s, is_played in status.items() if is_played is None or not sure]
        mix = self.given.get(key)
        if 2 ** (len(open_) + len(moves) * (not mix)) > self.left:
            raise limits.CASES.passed("the search for sequential equilibria")
        supports = [tuple(move for move, weight in enumerate(mix) if weight)] if mix else subsets(moves)
        beliefs = [sure] * bool(sure) + [sure + more for more in subsets(open_)]
        return [_Case(*pair) for pair in product(supports, beliefs)]

    def _structure(self, key: Key, case: _Case) -> Iterator[_Condition]:
        """The played moves share their parent's weight, and the believed sequences have the least order."""
        (player, k), moves = key, self._moves(key)
        count, parent = len(self.sides[player]), self.sides[player].parents[k]
        yield _Condition(player, {parent: -1, **{moves[move]: 1 for move in case.played}}, True)
        for move, s in enumerate(moves):
            yield _rarer(player, count, s, parent, move in case.played)
            if (mix := self.given.get(key)) and move in case.played[1:] and not self.is_loose:
                yield _Condition(player, {s: 1, parent: -fmpq(mix[move], sum(mix))}, True)
        other, first = 1 - player, case.believed[0]
        for s in {self.last[other][history] for history in self.nodes[key]} - {first}:
            yield _rarer(other, len(self.sides[other]), s, first, s in case.believed)

    def _comparisons(
        self, moves: list[tuple[Key, int]], cases: Mapping[Key, _Case]
    ) -> tuple[list[tuple[Key, int]], list[_Condition]]:
        """The moves that cannot be valued yet, and the conditions that no other move beats those played."""
        pending, conditions = [], []
        for key, move in moves:
            row = defaultdict[int, fmpq](fmpq)
            try:
                for own, sign in ((cases[key].played[0], 1), (move, -1)):
                    for s, amount in self._payoffs(key, own, cases):
                        row[s] += sign * amount
            except _Undecided:
                pending.append((key, move))
            else:
                scale = max((abs(amount) for amount in row.values()), default=0) or 1
                scaled: Row = {s: amount / scale for s, amount in row.items() if amount}
                conditions.append(_Condition(1 - key[0], scaled, move in cases[key].played))
        return pending, conditions

    def _payoffs(self, key: Key, move: int, cases: Mapping[Key, _Case]) -> Iterator[tuple[int, fmpq]]:
        """The opponent's sequence and the weighted payoff of each play after this move.

        The player's later moves in use are equally good, so the first stands for them all.
        """
        player, last, believed = key[0], self.last[1 - key[0]], cases[key].believed
        waiting = [(self.children[h][move], p) for h, p in self.nodes[key].items() if last[h] in believed]
        while waiting:
            history, chance = waiting.pop()
            (mover, entry), below = self.turns[history], self.children[history]
            if mover == END:
                yield last[history], chance * rational(self.game.outcomes[entry][player])
            elif mover == CHANCE:
                odds = zip(below, self.game.lotteries[entry].odds, strict=True)
                waiting += [(child, chance * rational(share)) for child, share in odds if share]
            elif (mover, entry) in cases:
                waiting += [
                    (below[k], chance) for k in cases[mover, entry].played[: 1 if mover == player else None]
                ]
            else:
                raise _Undecided

    def _terms(self, player: int, conditions: Sequence[_Condition]) -> dict[int, Term]:
        """A solution with the widest margin, up to 1. It is empty if no margin is possible."""
        count = len(self.sides[player])
        own = [one for one in conditions if one.player == player]
        own += [_Condition(player, {s: 1, 2 * count: -1}) for s in range(count)]
        columns: list[Row] = [{} for _ in range(2 * count)] + [{len(own): 1}]
        for i, one in enumerate(own):
            for j, entry in one.row.items():
                columns[j][i] = -entry
        equations = frozenset(i for i, one in enumerate(own) if one.is_equation)
        optimum = maximise(Program(columns, [0] * len(own) + [1], {2 * count: 1}, equations))
        weights, orders = optimum.point[:count], optimum.point[count:-1]
        unit = math.lcm(*(int(order.q) for order in orders))
        return {s: (int(orders[s] * unit), weights[s]) for s in range(count) if optimum.value}


def _rarer(player: int, count: int, sequence: int, other: int, is_equal: bool) -> _Condition:
    """The sequence has the other's order, or a higher one."""
    return _Condition(player, {count + sequence: 1, count + other: -1, 2 * count: is_equal - 1}, is_equal)


def _may_hold(condition: _Condition) -> bool:
    """Weights are positive, so a condition on them whose terms all have the wrong sign fails."""
    signs = {amount > 0 for amount in condition.row.values()}
    return signs != {False} and not (condition.is_equation and signs == {True})
