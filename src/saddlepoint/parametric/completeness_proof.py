"""Every pure equilibrium of a table, or every extreme one, for all values of the letter.

Each candidate is tried: every cell, or every basis of both players' best-response polyhedra. A candidate's
status can change only where it is feasible and either one of its conditions or its determinant is 0. Between
those points, one sample decides. At each of them, signs are decided exactly.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from saddlepoint.exact.formulas import ONE, ZERO, Formula, solved, total
from saddlepoint.exact.real_line import Cell, Point, zeros
from saddlepoint.parametric.family import Family, Formulas, Profile
from saddlepoint.runtime.progress import report

Listing: TypeAlias = list[tuple[Cell, tuple[Profile, ...]]]


class _Candidate(NamedTuple):
    mixes: tuple[Formulas, ...]
    conditions: Formulas
    """Those of a basis are by label: one for each move of the first player, and then of the second."""
    determinant: Formula = ONE

    def is_feasible(self, point: Point) -> bool:
        return all(point.sign(one) in (0, 1) for one in self.conditions if one)


def _sweep(candidates: Sequence[_Candidate], cells: Sequence[Cell]) -> Iterator[tuple[Cell, list[int]]]:
    """These cells, cut finer, each with the candidates that are feasible there."""
    points, alive, samples = set[Point](), [], [cell.inner for cell in cells]
    for k, one in enumerate(candidates):
        if any(condition.degree <= 0 and condition.top[0] < 0 for condition in one.conditions):
            continue
        roots = {point for formula in (*one.conditions, one.determinant) for point in zeros(formula)}
        points |= (own := set(filter(one.is_feasible, roots)))
        alive += [k] * bool(own or any(map(one.is_feasible, samples)))
        report(f"candidate {k + 1:,} of {len(candidates):,}")
    for cell in (part for whole in cells for part in ([whole] if whole.point else whole.split(points))):
        point = cell.inner
        report("sorting the candidates into regions")
        yield (
            cell,
            [k for k in alive if candidates[k].is_feasible(point) and point.sign(candidates[k].determinant)],
        )


def pure_equilibria(family: Family, cells: Sequence[Cell]) -> Listing:
    shape, candidates = [len(moves) for [moves] in family.tree.options], []
    table = {moves: family.cell(moves) for moves in product(*map(range, shape))}
    rivals: dict[tuple[int, tuple[int, ...]], list[Formula]] = {}
    for moves, payoffs in table.items():
        gaps = []
        for player, own in enumerate(payoffs):
            before, after = moves[:player], moves[player + 1 :]
            if (key := (player, before + after)) not in rivals:
                rivals[key] = _contenders(
                    [table[(*before, move, *after)][player] for move in range(shape[player])]
                )
            gaps += [own - other for other in rivals[key]]
        mixes = (
            tuple(ONE if k == move else ZERO for k in range(size))
            for move, size in zip(moves, shape, strict=True)
        )
        candidates.append(_Candidate(tuple(mixes), tuple(gaps)))
    return [
        (cell, tuple(tuple((mix,) for mix in candidates[k].mixes) for k in feasible))
        for cell, feasible in _sweep(candidates, cells)
    ]


def _contenders(payoffs: Sequence[Formula]) -> list[Formula]:
    """The highest constant, and those that vary."""
    constants = sorted((one for one in payoffs if one.degree <= 0), key=lambda one: one.top[0])
    return constants[-1:] + list(dict.fromkeys(one for one in payoffs if one.degree > 0))


def basis_count(family: Family) -> int:
    rows, columns = (len(moves) for [moves] in family.tree.options)
    return 2 * (math.comb(rows + columns, rows) - 1)


def extreme_equilibria(family: Family, cells: Sequence[Cell]) -> Listing:
    """Two vertices are an equilibrium if each move is unused or a best response."""
    firsts, seconds = (list(_bases(family, player)) for player in (0, 1))
    bases, listing = firsts + seconds, Listing()
    for cell, feasible in _sweep(bases, cells):
        point, sides = cell.inner, (dict[frozenset[int], Formulas](), dict[frozenset[int], Formulas]())
        for k in feasible:  # a vertex may have several bases, but its labels tell it apart
            slack = frozenset(
                label for label, one in enumerate(bases[k].conditions) if one and point.sign(one)
            )
            sides[k >= len(firsts)].setdefault(slack, bases[k].mixes[0])
        pairs = [
            ((x,), (y,)) for (a, x), (b, y) in product(*(side.items() for side in sides)) if a.isdisjoint(b)
        ]
        listing.append((cell, tuple(pairs)))
    return listing


def _bases(family: Family, player: int) -> Iterator[_Candidate]:
    """Some moves, mixed so that equally many of the opponent's replies pay the opponent the same."""
    moves, replies = (range(len(family.tree.options[k][0])) for k in (player, 1 - player))
    order = slice(None, None, -1 if player else 1)
    paid = [[family.cell([move, reply][order])[1 - player] for move in moves] for reply in replies]
    for size in range(1, min(len(moves), len(replies)) + 1):
        for used, (first, *tied) in product(combinations(moves, size), combinations(replies, size)):
            rows = [
                ({j: paid[reply][move] - paid[first][move] for j, move in enumerate(used)}, ZERO)
                for reply in tied
            ]
            if found := solved([(dict.fromkeys(range(size), ONE), ONE), *rows], size):
                shares = dict(zip(used, found[0], strict=True))
                worth = [total(p * row[move] for move, p in shares.items()) for row in paid]
                mix, shortfalls = (
                    tuple(shares.get(move, ZERO) for move in moves),
                    tuple(worth[first] - one for one in worth),
                )
                yield _Candidate((mix,), shortfalls + mix if player else mix + shortfalls, found[1])
