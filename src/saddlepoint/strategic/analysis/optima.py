"""A player's set of optimal strategies: its vertices, and how far each probability ranges."""

import random
from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from flint import fmpq, fmpq_mat

from saddlepoint.core.errors import ProofError
from saddlepoint.core.numbers import reduced
from saddlepoint.core.solution import Solution
from saddlepoint.core.text import quoted
from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.exact.lp.program import Program
from saddlepoint.exact.lp.proof import all_vertices
from saddlepoint.results.claims import ClaimedOptima
from saddlepoint.runtime.progress import report
from saddlepoint.strategic.analysis.optima_proof import is_plainly_unique, is_vertex, optimal_set
from saddlepoint.strategic.game import MatrixGame

MOST_VERTICES = 100
_WORK = 1_000_000  # tableau entries, over all pivots
_PERTURBATION_RANGE = 2**40  # wide enough to make a tie in the ratio test unlikely

Point = tuple[fmpq, ...]
Equations = list[list[int | fmpq]]


@dataclass(frozen=True)
class Optima:
    """One player's set of optimal mixed strategies, which is a polytope.

    Attributes:
        unique: Whether the player has only one optimal strategy.
        ranges: For each move, its least and greatest probability in an optimal strategy.
        extremes: The extreme optimal strategies, which are the polytope's vertices, as `{label: Fraction}`.
        complete: Whether `extremes` is proved to list them all. Every optimal strategy is then a convex
            combination of them.

    Examples:
        >>> import saddlepoint as sp
        >>> _, column = sp.optima("blotto")
        >>> column.ranges["3+0"], len(column.extremes), column.complete
        ((Fraction(0, 1), Fraction(1, 2)), 3, True)
    """

    ranges: dict[Hashable, tuple[Fraction, Fraction]]
    extremes: list[dict[Hashable, Fraction]]
    complete: bool
    player: int = field(repr=False, compare=False)

    @property
    def unique(self) -> bool:
        return all(low == high for low, high in self.ranges.values())


def player_optima(game: MatrixGame, solution: Solution, player: int, most: int = MOST_VERTICES) -> Optima:
    if is_plainly_unique(game, solution, player):
        mix = solution.mixes[player]
        return Optima({move: (share, share) for move, share in mix.items()}, [mix], True, player)
    moves, equations = optimal_set(game, solution, player)
    [mine] = solution.strategies[player].weights
    start = _Vertex.at(equations, _levels(equations, [fmpq(mine[move], sum(mine)) for move in moves]))
    start = start or _Vertex.at(equations, _any_vertex(equations))
    assert start
    found, bases = _enumerate_vertices(start, len(moves), most)
    complete = bases is not None
    if bases is not None:
        vertices = all_vertices(equations, start.perturbation(), bases)
        if {vertex[: len(moves)] for vertex in vertices} != set(found):
            raise ProofError("the list of optimal strategies failed its proof. Please report this bug.")
    spans = [(min(shares), max(shares)) for shares in zip(*found, strict=True)]
    if not complete:
        spans = [(low and start.furthest(k, -1), start.furthest(k, 1)) for k, (low, _) in enumerate(spans)]
        complete = all(low == high for low, high in spans)

    def labelled(shares: Sequence[fmpq]) -> dict[Hashable, Fraction]:
        by_move = {move: reduced(share) for move, share in zip(moves, shares, strict=True)}
        return {label: by_move.get(move, Fraction(0)) for move, label in enumerate(game.moves[player])}

    lows, highs = (labelled(ends) for ends in zip(*spans, strict=True))
    extremes = [labelled(point) for point in sorted(found[:most], reverse=True)]
    if not all(is_vertex(game, solution, player, list(mix.values())) for mix in extremes):
        raise ProofError("an extreme optimal strategy failed its proof. Please report this bug.")
    return Optima({label: (lows[label], highs[label]) for label in lows}, extremes, complete, player)


def _levels(equations: Equations, shares: list[fmpq]) -> list[fmpq]:
    """The probabilities, and the slacks that they leave in the first equations."""
    loose = equations[: len(equations[0]) - 1 - len(shares)]
    return shares + [
        sum((a * x for a, x in zip(row, shares, strict=False) if x), -fmpq(row[-1])) for row in loose
    ]


def _any_vertex(equations: Equations) -> list[fmpq]:
    *columns, bounds = zip(*equations, strict=True)
    sparse = [{i: entry for i, entry in enumerate(column) if entry} for column in columns]
    return maximise(Program(sparse, bounds, {}, frozenset(range(len(bounds))))).point


@dataclass(frozen=True)
class _Vertex:
    """A vertex of the optimal set. The variables are the probabilities, and then each reply's slack.

    Each basic variable is its row's first entry less the rest times the nonbasic ones. The second entry
    is an infinitesimal perturbation, which keeps a degenerate vertex from having all its bases visited.
    So `rows[i]` belongs to `basic[i]`, and its entry j to `nonbasic[j - 2]`.
    """

    rows: list[list[fmpq]]
    basic: list[int]
    nonbasic: list[int]

    @classmethod
    def at(cls, equations: Equations, levels: list[fmpq]) -> "_Vertex | None":
        """A basis of the point with these levels, or None if that point is no vertex."""
        order = sorted(range(len(levels)), key=lambda variable: not levels[variable])
        echelon, rank = fmpq_mat([[row[variable] for variable in (*order, -1)] for row in equations]).rref()
        pivoted, noise = echelon.tolist()[:rank], random.Random(0)
        leading = [next(j for j, entry in enumerate(row) if entry) for row in pivoted]
        rest = [j for j in range(len(order)) if j not in leading]
        if any(levels[order[j]] for j in rest):
            return None
        rows = [
            [row[-1], fmpq(noise.randrange(1, _PERTURBATION_RANGE)), *(row[j] for j in rest)]
            for row in pivoted
        ]
        return cls(rows, [order[j] for j in leading], [order[j] for j in rest])

    def perturbation(self) -> list[fmpq]:
        """The direction in which the perturbation moves this vertex."""
        shifts = {variable: row[1] for variable, row in zip(self.basic, self.rows, strict=True)}
        return [shifts.get(variable, fmpq(0)) for variable in range(len(self.basic) + len(self.nonbasic))]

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

    def pivoted(self, i: int, j: int) -> "_Vertex":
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
        return _Vertex(rows, basic, nonbasic)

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


def _enumerate_vertices(
    start: _Vertex, count: int, most: int
) -> tuple[list[Point], set[frozenset[int]] | None]:
    """Walk the edges of the polytope. Return the vertices found, and if they are all, the bases visited."""
    found, seen = {start.point(count): None}, {frozenset(start.basic)}
    waiting, pivots = deque([start]), max(_WORK // (len(start.rows) * (len(start.nonbasic) + 2)), 2)
    while waiting:
        vertex = waiting.popleft()
        for i, j in vertex.edges():
            basis = frozenset(vertex.basic) ^ {vertex.nonbasic[j - 2], vertex.basic[i]}
            if basis not in seen:
                seen.add(basis)
                waiting.append(vertex.pivoted(i, j))
                found[waiting[-1].point(count)] = None
                if len(found) > most or len(seen) > pivots:
                    return list(found), None
    return list(found), seen


def false_claims(
    game: MatrixGame, solution: Solution, player: int, moves: Sequence[str], claim: ClaimedOptima
) -> list[str]:
    """What a stored solution gets wrong about the player's optimal mixes. `moves` gives its order."""
    who, order = quoted(game.players[player]), [moves.index(name) for name in game.names[player]]
    if any(len(row) != len(moves) for row in (claim.ranges, *claim.extremes)):
        return [f"The ranges and extreme strategies of {who} do not have one entry for each move."]
    found = player_optima(game, solution, player, max(len(claim.extremes), MOST_VERTICES))
    extremes = {tuple(mix[k] for k in order) for mix in claim.extremes}
    faults = []
    if claim.unique != found.unique:
        faults.append(f"The optimal strategy of {who} is {'' if found.unique else 'not '}unique.")
    if [claim.ranges[k] for k in order] != list(found.ranges.values()):
        faults.append(f"The ranges of {who} are wrong.")
    if not all(is_vertex(game, solution, player, mix) for mix in extremes):
        faults.append(f"A listed strategy of {who} is not an extreme optimal strategy.")
    if claim.complete and not (
        found.complete and extremes >= {tuple(mix.values()) for mix in found.extremes}
    ):
        faults.append(f"The list of extreme strategies of {who} is not shown to be complete.")
    return faults
