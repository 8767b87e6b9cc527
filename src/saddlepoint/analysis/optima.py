"""All of a player's optimal mixes: how far each probability ranges, and the extremes."""

import random
from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq, fmpq_mat

from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.numbers import fraction
from saddlepoint.model.progress import report
from saddlepoint.model.solution import Solution
from saddlepoint.solvers.lp.maximise import maximise
from saddlepoint.solvers.lp.program import Program
from saddlepoint.solvers.matrix.mixes import best_replies, is_plainly_unique, own_gains, own_sign

MOST_EXTREMES = 100
_WORK = 1_000_000  # tableau entries, over all pivots

Point = tuple[fmpq, ...]


@dataclass(frozen=True)
class Optima:
    """Every optimal mix is a blend of the `extremes`, if that list is `complete`."""

    ranges: dict[Hashable, tuple[Fraction, Fraction]]
    extremes: list[dict[Hashable, Fraction]]
    complete: bool

    @property
    def unique(self) -> bool:
        return all(low == high for low, high in self.ranges.values())


def player_optima(game: MatrixGame, solution: Solution, player: int, most: int = MOST_EXTREMES) -> Optima:
    if is_plainly_unique(game, solution, player):
        mix = solution.mixes[player]
        return Optima({move: (share, share) for move, share in mix.items()}, [mix], True)
    moves = best_replies(game, solution, player)
    start = _Corner.optimal(game, solution, player, moves)
    found, complete = _extremes(start, len(moves), most)
    spans = [(min(shares), max(shares)) for shares in zip(*found, strict=True)]
    if not complete:
        spans = [(low and start.furthest(k, -1), start.furthest(k, 1)) for k, (low, _) in enumerate(spans)]
        complete = all(low == high for low, high in spans)

    def labelled(shares: Sequence[fmpq]) -> dict[Hashable, Fraction]:
        by_move = {move: fraction(share.p, share.q) for move, share in zip(moves, shares, strict=True)}
        return {label: by_move.get(move, Fraction(0)) for move, label in enumerate(game.moves[player])}

    lows, highs = (labelled(ends) for ends in zip(*spans, strict=True))
    extremes = [labelled(point) for point in sorted(found[:most], reverse=True)]
    return Optima({label: (lows[label], highs[label]) for label in lows}, extremes, complete)


@dataclass(frozen=True)
class _Corner:
    """A vertex of the optimal mixes. The variables are the probabilities, and then each reply's slack.

    Each basic variable is its row's first entry less the rest times the nonbasic ones. The second entry
    is an infinitesimal nudge, which keeps a degenerate vertex from having all its many bases visited.
    """

    rows: list[list[fmpq]]
    basic: list[int]
    nonbasic: list[int]

    @classmethod
    def optimal(cls, game: MatrixGame, solution: Solution, player: int, moves: list[int]) -> "_Corner":
        value = fmpq(*(own_sign(game, player) * solution.value * game.table.denominator).as_integer_ratio())
        [mine], [theirs] = (solution.strategies[seat].weights for seat in (player, 1 - player))
        replies = list(map(tuple, own_gains(game, player)[moves].T.tolist()))
        # A reply that the opponent's optimum uses has no slack against any optimum.
        tight = {reply: None for reply, weight in zip(replies, theirs, strict=True) if weight}
        loose = [reply for reply in dict.fromkeys(replies) if reply not in tight and min(reply) < value]
        levels = [fmpq(mine[move], sum(mine)) for move in moves]
        levels += [sum((a * x for a, x in zip(reply, levels, strict=True) if x), -value) for reply in loose]
        equations: list[list[int | fmpq]] = [
            [*reply, *(-int(i == k) for i in range(len(loose))), value]
            for k, reply in enumerate([*loose, *tight])
        ]
        equations.append([*[1] * len(moves), *[0] * len(loose), 1])
        order = sorted(range(len(levels)), key=lambda variable: not levels[variable])
        echelon, rank = fmpq_mat([[row[variable] for variable in (*order, -1)] for row in equations]).rref()
        reduced, nudges = echelon.tolist()[:rank], random.Random(0)
        leading = [next(j for j, entry in enumerate(row) if entry) for row in reduced]
        rest = [j for j in range(len(order)) if j not in leading]
        rows = [[row[-1], fmpq(nudges.randrange(1, 2**40)), *(row[j] for j in rest)] for row in reduced]
        return cls(rows, [order[j] for j in leading], [order[j] for j in rest])

    def point(self, count: int) -> Point:
        levels = {variable: row[0] for variable, row in zip(self.basic, self.rows, strict=True)}
        return tuple(levels.get(variable, fmpq(0)) for variable in range(count))

    def edges(self) -> Iterator[tuple[int, int]]:
        for j in range(2, len(self.nonbasic) + 2):
            ratios = [
                ((row[0] / row[j], row[1] / row[j]), i) for i, row in enumerate(self.rows) if row[j] > 0
            ]
            least = min(ratios)[0]
            yield from ((i, j) for ratio, i in ratios if ratio == least)

    def pivoted(self, i: int, j: int) -> "_Corner":
        pivot = self.rows[i][j]
        lead = [entry / pivot for entry in self.rows[i]]
        lead[j] = 1 / pivot
        rows = [
            [a - row[j] * b for a, b in zip(row, lead, strict=True)] if row[j] else row.copy()
            for row in self.rows
        ]
        for new, old in zip(rows, self.rows, strict=True):
            new[j] = -old[j] / pivot
        rows[i], basic, nonbasic = lead, self.basic.copy(), self.nonbasic.copy()
        basic[i], nonbasic[j - 2] = nonbasic[j - 2], basic[i]
        return _Corner(rows, basic, nonbasic)

    def furthest(self, variable: int, sign: int) -> fmpq:
        """The most (sign 1) or the least (sign -1) that the variable can be, by a linear program."""
        report(f"the range of move {variable + 1}")
        if variable in self.basic:
            level, _, *rates = self.rows[self.basic.index(variable)]
        else:
            level, rates = fmpq(0), [fmpq(-(other == variable)) for other in self.nonbasic]
        if not any(sign * rate < 0 for rate in rates):
            return level
        columns = [
            {i: row[j + 2] for i, row in enumerate(self.rows) if row[j + 2]} for j in range(len(rates))
        ]
        objective = {j: -sign * rate for j, rate in enumerate(rates) if rate}
        return level + sign * maximise(Program(columns, [row[0] for row in self.rows], objective)).value


def _extremes(start: _Corner, count: int, most: int) -> tuple[list[Point], bool]:
    """Walk the edges of the polytope. Return the vertices found, and whether they are all."""
    found, seen = {start.point(count): None}, {frozenset(start.nonbasic)}
    waiting, pivots = deque([start]), max(_WORK // (len(start.rows) * (len(start.nonbasic) + 2)), 2)
    while waiting:
        corner = waiting.popleft()
        for i, j in corner.edges():
            basis = frozenset(corner.nonbasic) ^ {corner.nonbasic[j - 2], corner.basic[i]}
            if basis not in seen:
                seen.add(basis)
                waiting.append(corner.pivoted(i, j))
                found[waiting[-1].point(count)] = None
                if len(found) > most or len(seen) > pivots:
                    return list(found), False
    return list(found), True
