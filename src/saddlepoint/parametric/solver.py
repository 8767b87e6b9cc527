"""The regions of a game with a letter: the choice of method, and the merging of neighbours."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product, takewhile

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import ProofError, ScopeError
from saddlepoint.core.strategy import pure
from saddlepoint.exact.formulas import Formula
from saddlepoint.exact.real_line import Cell
from saddlepoint.extensive.normal_form import normal_form, pure_strategies, strategy_count
from saddlepoint.forms import FindingEquilibria, form_of
from saddlepoint.parametric.completeness_proof import (
    Listing,
    basis_count,
    extreme_equilibria,
    pure_equilibria,
)
from saddlepoint.parametric.family import Family, Formulas, Profile, merged
from saddlepoint.parametric.following import followed
from saddlepoint.parametric.proof import node_payoffs, proved
from saddlepoint.parametric.regions import FormulaEquilibrium, Region, Regions
from saddlepoint.results.equilibria import Scope
from saddlepoint.runtime.progress import report
from saddlepoint.strategic.as_tree import as_tree

MOST_BASES = 2000  # as in a table of 6 x 6; with more, the list has the pure equilibria or a mixed one


def regions_of(family: Family, scope: Scope, is_solution: bool = False) -> Regions:
    if scope == "all" and not family.game.is_one_shot:
        family = strategic_form(family)
    tree, cells = family.tree, [cell for cell, fault in family.domain if not fault]
    is_table, players = family.game.is_one_shot, len(tree.players)
    is_whole = (
        is_table and scope != "one" and (players == 1 or (players == 2 and basis_count(family) <= MOST_BASES))
    )
    if scope == "all" and not is_whole:
        raise ScopeError(
            f"with {wording.option('vary')}, all equilibria are listed only for a table or a normal form "
            f"of two players, up to about 6 x 6. Leave out {wording.option('all')}."
        )
    _check_size(family)
    if is_whole and players == 2:
        listing = extreme_equilibria(family, cells)
    else:
        listing = pure_equilibria(family, cells) if is_table else [(cell, ()) for cell in cells]
        listing = _single(listing) if scope == "one" else listing
        listing = (
            _filled(family, list(merged(listing)), is_solution) if players <= 2 or not is_table else listing
        )
    regions = _regions(family, listing, is_whole)
    limits.REGIONS.check(len(regions) // 2, "the answer")
    if is_whole:
        _check_counts(family, regions)
    return Regions(family, regions, is_solution, is_single=scope == "one" or not is_table)


def strategic_form(family: Family) -> Family:
    """A tree's reduced normal form."""
    tree, outcomes = family.tree, dict[int, Formulas]()
    if math.prod(strategy_count(tree, player) for player in range(len(tree.players))) > limits.TRACED.value:
        raise limits.TRACED.passed("the normal form", fix=f"Leave out {wording.option('all')}.")
    table = normal_form(tree)
    table = table.read_as(
        replace(tree.reading, notes=(*tree.reading.notes, "its reduced normal form"), pays_both=True)
    )
    flat, plans = as_tree(table), [list(enumerate(own)) for own in pure_strategies(tree)]
    for cell in product(*plans):
        node, profile = flat.start, []
        for (number, plan), options in zip(cell, tree.options, strict=True):
            node, chosen = flat.after(node, number), {k: move for (k, _), move in plan.items()}
            mixes = (pure(chosen.get(k, 0), len(moves)) for k, moves in enumerate(options))
            profile.append(tuple(tuple(map(Formula.of, mix)) for mix in mixes))
        outcomes[flat.nodes.entries[node]] = node_payoffs(family, tuple(profile))[-1]
    return replace(family, game=table, tree=flat, outcomes=[outcomes[k] for k in sorted(outcomes)], odds=[])


def _check_size(family: Family) -> None:
    """A determinant's degree is at most the sum of its rows' degrees."""
    tree = family.tree
    if family.game.is_one_shot and len(tree.players) == 2:
        rows, columns = (range(len(moves)) for [moves] in tree.options)
        degrees = [[max(one.degree for one in family.cell((i, j))) for j in columns] for i in rows]
        bound = min(sum(max(0, *line) for line in lines) for lines in (degrees, zip(*degrees, strict=True)))
        limits.DEGREE.check(bound, f"with {family.letter} in so many rows and columns, the answer")
    elif not (family.game.is_one_shot or tree.perfect_information):
        moves = sum(len(moves) for options in tree.options for moves in options)
        limits.FOLLOWED_MOVES.check(moves, f"the game in {family.letter}")


def _single(listing: Listing) -> Listing:
    """One profile in each cell: the one before if it still holds, or else the longest-lasting."""
    chosen: Listing = []
    for k, (cell, profiles) in enumerate(listing):

        def rank(profile: Profile, k: int = k) -> tuple[bool, int]:
            lasting = takewhile(lambda later: profile in later[1], listing[k:])
            return bool(chosen) and profile in chosen[-1][1], sum(not later.point for later, _ in lasting)

        chosen.append((cell, (max(profiles, key=rank),) if profiles else ()))
    return chosen


def _filled(family: Family, listing: Listing, is_solution: bool) -> Listing:
    """Each empty cell gets an equilibrium. That of a point is the limit of those beside it."""
    parts: Listing = []
    for cell, profiles in listing:
        pieces = [] if profiles or cell.point else followed(family, cell)
        for piece, profile in pieces:
            parts += [(Cell(piece.low, piece.low), ())] * (piece.low != cell.low) + [(piece, (profile,))]
        parts += [(cell, profiles)] * (not pieces)
    for k, (cell, profiles) in enumerate(parts):
        if not profiles:
            beside = [
                one for other, own in parts[max(k - 1, 0) : k + 2] if cell.point in other for one in own
            ]
            if not beside:
                raise ScopeError(
                    f"the probabilities are possible only at the single value {family.letter} = "
                    f"{float(cell.near):g}, and not near it. Give a range that leaves it out."
                )
            parts[k] = cell, tuple(beside[: 1 if is_solution else None])
    return parts


def _regions(family: Family, listing: Listing, complete: bool) -> list[Region]:
    regions: list[Region] = []
    for cell, profiles in merged(listing):
        found = sorted((proved(family, profile, cell) for profile in profiles), key=_order)
        unique = [
            one for k, one in enumerate(found) if not any(one.is_at(cell, other) for other in found[:k])
        ]
        regions.append(last := Region(cell, tuple(unique), complete))
        report(f"proved {len(regions):,} regions")
        if (
            len(regions) >= 3
            and not cell.point
            and regions[-3].cell.touches(regions[-2].cell)
            and regions[-2].cell.touches(cell)
        ):
            before, point = regions[-3:-1]
            if before.equilibria == last.equilibria and point.continues(last):
                whole = Cell(before.cell.low, cell.high)
                regions[-3:] = [
                    Region(whole, tuple(proved(family, one.profile, whole) for one in unique), complete)
                ]
    return regions


def _order(one: FormulaEquilibrium) -> tuple[int, list[bool], str]:
    """Fewer moves in use come first, and then earlier moves."""
    unused = [not p for side in one.profile for mix in side for p in mix]
    return -sum(unused), unused, str(one.profile)


def _check_counts(family: Family, regions: Sequence[Region]) -> None:
    """Compare with the ordinary list, which has its own proof, at one value in each region."""
    for region in regions:
        if (number := region.cell.inner.exact) is not None:
            listed = form_of(family.at(number), FindingEquilibria).nash("all")
            if len(listed) != len(region.equilibria):
                raise ProofError("a list of equilibria in formulas failed its proof. Please report this bug.")
