"""One equilibrium at a sample value of the letter, continued as formulas for as long as it holds.

The sample's equilibrium says which moves are played, and which nodes the beliefs allow. With two players,
the conditions for that are linear in the weights of one player's sequences, as in `belief_search`. A linear
program picks a vertex of them at the sample, and its equations are solved again with the letter in them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import ScopeError
from saddlepoint.core.numbers import fraction
from saddlepoint.exact.formulas import ONE, ZERO, Formula, Row, solved, total
from saddlepoint.exact.lp.maximise import maximise
from saddlepoint.exact.lp.program import Exact, Program
from saddlepoint.exact.real_line import Cell, Point, sign_changes
from saddlepoint.extensive.equilibrium_proof import assess
from saddlepoint.extensive.sequence_form import sequences
from saddlepoint.extensive.sequential_proof import members
from saddlepoint.forms import FindingEquilibria, form_of
from saddlepoint.parametric.family import Family, Profile
from saddlepoint.parametric.proof import conditions
from saddlepoint.results.equilibria import Equilibrium
from saddlepoint.rules.graph import CHANCE, END
from saddlepoint.runtime.progress import report

_SAMPLES = 6  # in one interval; a sample fails only if something special happens just there


def followed(family: Family, span: Cell) -> list[tuple[Cell, Profile]]:
    """Open intervals that cover this one, apart from their ends, each with an equilibrium."""
    waiting, found = [span], list[tuple[Cell, Profile]]()
    while waiting:
        gap = waiting.pop()
        found.append(piece := _piece(family, gap))
        low, high = piece[0]
        waiting += [Cell(gap.low, low)] if low and gap.holds(low) else []
        waiting += [Cell(high, gap.high)] if high and gap.holds(high) else []
        limits.REGIONS.check(len(found), "the answer")
        report(f"{len(found):,} regions so far")
    # Where several equilibria overlap, the one that lasts longest is kept.
    cover, start = list[tuple[Cell, Profile]](), span.low
    while not cover or start != span.high:
        options = [one for one in found if not (low := one[0].low) or (start and low <= start)]
        (_, end), profile = max(options, key=lambda one: (not one[0].high, one[0].high or Point((0, 1))))
        end = end if end and span.holds(end) else span.high
        cover.append((Cell(start, end), profile))
        start = end
    return cover


def _piece(family: Family, gap: Cell) -> tuple[Cell, Profile]:
    """An equilibrium somewhere in the gap, and the whole interval in which it holds."""
    for sample in islice(gap.samples(), _SAMPLES):
        if not (found := _continued(family, sample)):
            continue
        profile, needs = found
        needs += [one.formula for one in conditions(family, profile)]
        if all(sample.sign(one) == 1 for one in needs if one):
            ends = {point for one in needs for point in sign_changes(one)}
            below, above = (
                max((p for p in ends if p < sample), default=None),
                min((p for p in ends if p > sample), default=None),
            )
            return Cell(below, above), profile
    raise ScopeError(
        f"with three or more players, formulas are found only if the players' probabilities do not depend on "
        f"{family.letter}, and here they do. Give it one number at a time, with {wording.option('set')}."
    )


def _continued(family: Family, sample: Point) -> tuple[Profile, list[Formula]] | None:
    """The formulas, and what must stay positive for the beliefs to support them."""
    assert sample.exact is not None
    one = form_of(family.at(sample.exact), FindingEquilibria).nash("one")[0]
    if len(one.profile) != 2 or family.tree.perfect_information:
        return tuple(
            tuple(tuple(Formula.of(fraction(w, sum(mix))) for w in mix) for mix in side)
            for side in one.profile
        ), []
    if family.game.is_one_shot:
        one = assess(family.tree_at(sample.exact), one.profile, {})
    sides, needs = [], []
    for player, own in enumerate(sequences(family.tree)):
        rows = list(_rows(family, one, player))
        if not (weights := _vertex(rows, len(own), sample)) or not all(weights):
            return None
        weights = [weight / weights[0] for weight in weights]
        needs += weights + [total(entry * weights[s] for s, entry in row.items()) for row, _ in rows]
        spans = zip(own.parents, pairwise(own.starts), one.profile[player], strict=True)
        sides.append(
            tuple(
                tuple(
                    weights[s] / weights[parent] if is_used else ZERO
                    for s, is_used in zip(range(*ends), mix, strict=True)
                )
                for parent, ends, mix in spans
            )
        )
    return tuple(sides), needs


def _rows(family: Family, one: Equilibrium, player: int) -> Iterator[tuple[Row, bool]]:
    """Linear forms in the player's weights, and whether each must be 0, or else at least 0."""
    tree, own, other = family.tree, sequences(family.tree)[player], 1 - player
    for parent, start, mix in zip(own.parents, own.starts, one.profile[player], strict=False):
        yield {parent: -ONE} | {start + move: ONE for move, weight in enumerate(mix) if weight}, True
    chances, last = family.reach((), [CHANCE]), {tree.start: 0}

    def after(node: int, move: int, sequence: int) -> int:
        mover, entry = tree.turn(node)
        return own.starts[entry] + move if mover == player else sequence

    for node in reversed(range(len(tree.nodes))):
        last |= {child: after(node, move, last[node]) for move, child in enumerate(tree.nodes.children(node))}

    def payoffs(nodes: Sequence[int], move: int) -> Row:
        """The opponent's, by the player's last sequence. Of the opponent's later moves, the first serves."""
        row = defaultdict[int, Formula](lambda: ZERO)
        waiting = [(tree.after(node, move), last[node], chances[node]) for node in nodes]
        while waiting:
            node, sequence, chance = waiting.pop()
            (mover, entry), children = tree.turn(node), tree.nodes.children(node)
            if mover == END:
                row[sequence] += chance * family.outcomes[entry][other]
            elif mover == CHANCE:
                waiting += [
                    (child, sequence, chance * p)
                    for child, p in zip(children, family.odds[entry], strict=True)
                ]
            else:
                used = [k for k, weight in enumerate(one.profile[mover][entry]) if weight]
                waiting += [
                    (children[k], after(node, k, sequence), chance)
                    for k in used[: 1 if mover == other else None]
                ]
        return row

    for k, mix in enumerate(one.profile[other]):
        beliefs = one.all_beliefs.get((other, k), [1])
        nodes = [node for node, share in zip(members(tree)[other, k], beliefs, strict=True) if share]
        worth = [payoffs(nodes, move) for move in range(len(mix))]
        best = next(row for row, weight in zip(worth, mix, strict=True) if weight)
        for row, weight in zip(worth, mix, strict=True):
            yield {s: best.get(s, ZERO) - row.get(s, ZERO) for s in best.keys() | row.keys()}, bool(weight)


def _vertex(rows: Sequence[tuple[Row, bool]], count: int, sample: Point) -> list[Formula] | None:
    """The weights, each at least 1 at the sample, whose sum is least there."""
    assert sample.exact is not None
    columns: list[dict[int, Exact]] = [{len(rows) + s: -1} for s in range(count)]
    for i, (row, _) in enumerate(rows):
        numbers = {s: entry.at(sample.exact) for s, entry in row.items() if entry}
        scale = max((abs(number) for number in numbers.values()), default=0) or 1
        for s, number in numbers.items():
            columns[s][i] = -number / scale
    equations = frozenset(i for i, (_, is_equation) in enumerate(rows) if is_equation)
    point = maximise(
        Program(columns, [0] * len(rows) + [-1] * count, dict.fromkeys(range(count), -1), equations)
    ).point
    is_tight = [not sum(columns[s].get(i, 0) * point[s] for s in row) for i, (row, _) in enumerate(rows)]
    tight: list[tuple[Row, Formula]] = [(row, ZERO) for i, (row, _) in enumerate(rows) if i in equations]
    tight += [({s: ONE}, ONE) for s in range(count) if point[s] == 1]
    tight += [(row, ZERO) for i, (row, _) in enumerate(rows) if is_tight[i] and i not in equations]
    return (found := solved(tight, count)) and found[0]
