"""Regions as JSON."""

import ast
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import quoted
from saddlepoint.exact.formulas import LETTER, Formula
from saddlepoint.exact.real_line import Cell, Point, zeros
from saddlepoint.formats.solution_json import json_field, json_number, warning_keys
from saddlepoint.parametric.family import Family
from saddlepoint.parametric.regions import FormulaEquilibrium, Region, Regions
from saddlepoint.parametric.text import fault_text

_MOST_DEGREE = 10_000
_OPERATIONS = {
    ast.Add: Formula.__add__,
    ast.Sub: Formula.__sub__,
    ast.Mult: Formula.__mul__,
    ast.Div: Formula.__truediv__,
}


def regions_data(found: Regions) -> dict[str, Any]:
    family = found.family
    excluded = [
        _cell_data(family, cell) | {"reason": fault_text(family, fault)}
        for cell, fault in family.domain
        if fault
    ]
    return {
        "format": 2,
        "kind": "regions",
        "letter": family.letter,
        "sense": "min" if family.game.minimise else "max",
        **({"set": dict(family.settings)} if family.settings else {}),
        "regions": [_cell_data(family, one.cell) | _answer_data(found, one) for one in found],
        "excluded": excluded,
        **warning_keys(family.game),
    }


def _cell_data(family: Family, cell: Cell) -> dict[str, Any]:
    data = {key: end and str(end) for key, end in zip(("from", "to"), cell, strict=True)}
    if cell.point and cell.point.exact is None:
        data["root_of"] = str(family.named(Formula(cell.point.polynomial)))
    return data


def _answer_data(found: Regions, region: Region) -> dict[str, Any]:
    family, near = found.family, region.cell.near

    def texts(formulas: Sequence[Formula]) -> list[str]:
        return [family.named(one).text(near) for one in formulas]

    def players(one: FormulaEquilibrium) -> list[dict[str, Any]]:
        sides = zip(family.game.players, family.game.information_sets, one.profile, strict=True)
        return [
            {
                "name": name,
                "decisions": [
                    {"at": infoset.at, "moves": list(infoset.names), "probabilities": texts(mix)}
                    for infoset, mix in zip(sets, mixes, strict=True)
                ],
            }
            for name, sets, mixes in sides
        ]

    if found.is_solution:
        return {"value": texts([region.value])[0], "players": players(region.equilibria[0])}
    listed = [{"payoffs": texts(one.payoffs), "players": players(one)} for one in region.equilibria]
    return {"complete": region.complete, "equilibria": listed}


def read_formula(given: object, letter: str, place: str) -> Formula:
    """Python's parser reads the text, and nothing in it is run."""

    def value(node: ast.expr) -> Formula:
        match node:
            case ast.Name("x"):
                return LETTER
            case ast.Name(name) if name[1:].isdecimal():
                return Formula.of(numbers[int(name[1:])])
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand)
            case ast.BinOp(left, ast.Pow(), ast.Name(name)) if name[1:].isdecimal():
                base, power = value(left), int(numbers[int(name[1:])])
                if base.degree > 0 and base.degree * power <= _MOST_DEGREE:
                    return base**power
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
                return _OPERATIONS[type(sign)](value(left), value(right))
        raise ValueError

    def placeholder(found: re.Match[str]) -> str:
        """Python cannot parse every letter, nor a number of thousands of digits."""
        if found[0] == letter:
            return "x"
        numbers.append(json_number(found[0], place))
        return f"n{len(numbers) - 1}"

    numbers: list[Fraction] = []
    try:
        if isinstance(given, str) and re.fullmatch(rf"(?:{re.escape(letter)}|[-+*/() 0-9])++", given):
            text = re.sub(rf"{re.escape(letter)}|[0-9]++", placeholder, given.strip())
            return value(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError, RecursionError, MemoryError, IndexError):
        pass
    raise InputError(f"{quoted(given)} is not a formula in {letter}, such as (2*{letter} - 1)/3.", place)


def read_cells(entries: Sequence[tuple[str, Any]], letter: str) -> list[Cell]:
    """`entries` are the regions and the excluded cells, with their places."""
    irrational = {}
    for place, entry in entries:
        if isinstance(entry, dict) and "root_of" in entry:
            text = json_field(entry, "from", str, place)
            roots = [p for p in zeros(read_formula(entry["root_of"], letter, place)) if str(p) == text]
            if not roots:
                raise InputError(f'{quoted(text)} is no root of "root_of".', place)
            irrational[text] = roots[0]

    def end(given: Any, place: str) -> Point | None:
        return None if given is None else irrational.get(str(given)) or Point.of(json_number(given, place))

    return [
        Cell(*(end(json_field(one, key, object, place), place) for key in ("from", "to")))
        for place, one in entries
    ]
