"""Checking stored regions against a game."""

from collections.abc import Callable, Iterator
from typing import Any

from saddlepoint.core.errors import InputError, ScopeError
from saddlepoint.core.text import quoted
from saddlepoint.exact.real_line import Cell
from saddlepoint.formats.solution_json import json_field
from saddlepoint.parametric.family import Family, Formulas, Profile, merged
from saddlepoint.parametric.proof import adds_up, broken, node_payoffs
from saddlepoint.parametric.regions import FormulaEquilibrium
from saddlepoint.parametric.solver import regions_of, strategic_form
from saddlepoint.parametric.stored import read_cells, read_formula
from saddlepoint.parametric.text import cell_text, move_text, runs_text
from saddlepoint.results.claims import StrategyMismatch, Verdict, misplaced_players


def verify_regions(data: Any, read: Callable[[str, Cell], Family]) -> Verdict:
    """`read` gives the game for a letter and its range. A claim to be complete is worked out anew."""
    letter, stored = json_field(data, "letter", str, ""), json_field(data, "regions", list, "")
    gaps = json_field(data, "excluded", list, "") if "excluded" in data else []
    entries = [
        (f"{key}[{k}]", one)
        for key, own in (("regions", stored), ("excluded", gaps))
        for k, one in enumerate(own)
    ]
    cells = read_cells(entries, letter)
    if not stored or any(low and high and high < low for low, high in cells):
        raise InputError("must list at least one, and each must rise.", "regions")
    lows, highs = zip(*cells, strict=True)
    family = read(letter, Cell(min(lows) if all(lows) else None, max(highs) if all(highs) else None))
    if not family.game.is_one_shot and any(isinstance(one, dict) and one.get("complete") for one in stored):
        family = strategic_form(family)
    regions = cells[: len(stored)]
    if data.get("sense", "max") != ("min" if family.game.minimise else "max"):
        return Verdict(("The stored answer and the game differ in whether the entries are costs.",))
    if not _covers(family, regions):
        return Verdict(
            (f"The regions do not cover, in order, just the values of {letter} that give a game.",)
        )
    problems, lists = list[str](), {}
    for cell, (place, entry) in zip(regions, entries, strict=False):
        try:
            found = list(_equilibria(family, cell, entry, place))
        except StrategyMismatch as mismatch:
            problems.append(f"For {cell_text(family, cell)}, {mismatch.cause}")
            continue
        if "complete" in entry and json_field(entry, "complete", bool, place):
            lists[cell] = found
    problems = problems or list(_incomplete(family, lists))
    finding = f"the formulas hold for {runs_text(family, regions)}"
    return Verdict(
        tuple(problems), finding=finding + ", and the lists are complete" * (len(lists) == len(stored))
    )


def _covers(family: Family, regions: list[Cell]) -> bool:
    return list(merged((cell, None) for cell in regions)) == [part for part in family.domain if not part[1]]


def _equilibria(family: Family, cell: Cell, entry: Any, place: str) -> Iterator[FormulaEquilibrium]:
    is_solution, tree = "value" in entry, family.tree
    if is_solution and not (tree.is_constant_sum and len(tree.players) == 2):
        raise StrategyMismatch("a value is stored, but the game has none.")
    for one in [entry] if is_solution else json_field(entry, "equilibria", list, place):
        profile = _profile(family, json_field(one, "players", list, place), place)
        if not adds_up(profile, cell):
            raise StrategyMismatch("some probabilities do not add up to 1.")
        if fault := broken(family, profile, cell):
            what = "is not always a probability" if fault.is_probability else "would sometimes do better"
            raise StrategyMismatch(f"{move_text(family, *fault[:3])} {what}.")
        found = FormulaEquilibrium(family, profile, node_payoffs(family, profile)[-1])
        texts = [one["value"]] if is_solution else json_field(one, "payoffs", list, place)
        stated = [read_formula(text, family.letter, place) for text in texts]
        if len(stated) != (1 if is_solution else len(profile)) or not all(
            map(cell.are_equal, stated, found.payoffs)
        ):
            raise StrategyMismatch(
                f"the strategies give {', '.join(map(str, found.payoffs))}, not what is stated."
            )
        yield found


def _profile(family: Family, players: list[Any], place: str) -> Profile:
    game, sides = family.game, list[tuple[Formulas, ...]]()
    if len(players) != len(game.players):
        raise StrategyMismatch("the strategies are for another number of players.")
    for sets, player in zip(game.information_sets, players, strict=True):
        decisions = json_field(player, "decisions", list, place)
        by_text, mixes = {json_field(one, "at", str, place): one for one in decisions}, []
        for infoset in sets:
            stored = by_text.get(infoset.at, {"moves": [], "probabilities": []})
            moves, shares = (json_field(stored, key, list, place) for key in ("moves", "probabilities"))
            if (
                sorted(map(str, moves)) != sorted(infoset.names)
                or len(shares) != len(moves)
                or len(decisions) != len(sets)
            ):
                where = f" at {quoted(infoset.at)}" * bool(infoset.at)
                raise StrategyMismatch(f"the stored moves{where} are not the game's.")
            by_move = dict(zip(map(str, moves), shares, strict=True))
            mixes.append(tuple(read_formula(by_move[name], family.letter, place) for name in infoset.names))
        sides.append(tuple(mixes))
    if problem := next(misplaced_players(game, [player.get("name") for player in players]), None):
        raise StrategyMismatch(problem[0].lower() + problem[1:])
    return tuple(sides)


def _incomplete(family: Family, lists: dict[Cell, list[FormulaEquilibrium]]) -> Iterator[str]:
    try:
        true = {region.cell: region.equilibria for region in regions_of(family, "all")} if lists else {}
    except ScopeError:
        true = {}
    for cell, found in lists.items():
        own = true.get(cell)
        if (
            own is None
            or len(own) != len(found)
            or not all(any(a.is_at(cell, b) for b in found) for a in own)
        ):
            yield f"For {cell_text(family, cell)}, the list is not that of all extreme equilibria."
