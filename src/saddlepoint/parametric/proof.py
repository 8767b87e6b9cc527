"""The proof that formulas are an equilibrium throughout an interval, or at a point.

Each condition is a formula that must not be negative. Its real roots are isolated, so its sign at one sample
holds for the whole interval. A move's shortfall is weighted by how likely the others make its information
set, counted from the start of the subgame. If none is negative, nobody gains by deviating in any subgame.
"""

from collections.abc import Iterator
from typing import NamedTuple

from saddlepoint.core.errors import ProofError
from saddlepoint.exact.formulas import ONE, Formula, total
from saddlepoint.exact.real_line import Cell
from saddlepoint.extensive.sequential_proof import members
from saddlepoint.parametric.family import Family, Formulas, Profile
from saddlepoint.parametric.regions import FormulaEquilibrium
from saddlepoint.rules.graph import CHANCE, END


class Condition(NamedTuple):
    """A move's probability, or else its shortfall: how much less it earns than the player's strategy."""

    player: int
    infoset: int
    move: int
    is_probability: bool
    formula: Formula


def node_payoffs(family: Family, profile: Profile) -> list[Formulas]:
    tree, values = family.tree, list[Formulas]()
    for node, (mover, entry) in enumerate(zip(tree.nodes.movers, tree.nodes.entries, strict=True)):
        if mover == END:
            values.append(family.outcomes[entry])
        else:
            steps = [
                (p, values[child])
                for p, child in zip(family.shares(profile, node), tree.nodes.children(node), strict=True)
                if p
            ]
            values.append(tuple(total(p * own[k] for p, own in steps) for k in range(len(tree.players))))
    return values


def conditions(family: Family, profile: Profile) -> Iterator[Condition]:
    tree, values, movers = family.tree, node_payoffs(family, profile), {CHANCE, *range(len(profile))}
    for player, side in enumerate(profile):
        reach = family.reach(profile, movers - {player})
        for k, mix in enumerate(side):
            nodes = [node for node in members(tree)[player, k] if reach[node]]
            earned = total(reach[node] * values[node][player] for node in nodes)
            for move, share in enumerate(mix):
                own = total(reach[node] * values[tree.after(node, move)][player] for node in nodes)
                yield Condition(player, k, move, True, share)
                yield Condition(player, k, move, False, earned - own)


def broken(family: Family, profile: Profile, cell: Cell) -> Condition | None:
    """The first condition that fails somewhere in the cell. The probabilities must add up to 1."""
    return next((one for one in conditions(family, profile) if not cell.is_nonnegative(one.formula)), None)


def adds_up(profile: Profile, cell: Cell) -> bool:
    return all(cell.are_equal(total(mix), ONE) for side in profile for mix in side)


def proved(family: Family, profile: Profile, cell: Cell) -> FormulaEquilibrium:
    """The only way from formulas to an equilibrium. At a point, they are first made as simple as can be."""
    if point := cell.point:
        profile = tuple(tuple(tuple(map(point.value, mix)) for mix in side) for side in profile)
    if not adds_up(profile, cell) or broken(family, profile, cell):
        raise ProofError("an answer in formulas failed its proof. Please report this bug.")
    gains = node_payoffs(family, profile)[-1]
    return FormulaEquilibrium(family, profile, tuple(map(point.value, gains)) if point else gains)
