"""The amounts and rates in a list of sites, each of which may be a range."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, partial

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import quoted
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.numbers import check_units, not_a_number, read_numbers
from saddlepoint.formats.table.numerals import is_date, is_number, unbolded
from saddlepoint.rosters.reading.columns import PAYOFFS

Span = tuple[Fraction, Fraction]
"""The low and the high end, which are equal unless the cell is a range."""

_LARGEST, _LONGEST_RANGE = 10**100, 250
_DASH = re.compile(r"--|[-−–—‒‐‑~]|to|\.\.\.?|…", re.I)


@lru_cache(maxsize=4096)
def ends(text: str) -> tuple[str, ...]:
    """A number, or the two ends of a range. Any other text has no ends."""
    if is_number(text) or is_date(text):
        return (text,) * (not is_date(text))
    text = unbolded(text)
    for dash in _DASH.finditer(text) if len(text) < _LONGEST_RANGE else ():
        low, high = text[: dash.start()].strip(), text[dash.end() :].strip()
        if is_number(low) and is_number(high):
            return low, high
    return ()


def read_estimates(table: Table, columns: Mapping[str, int]) -> dict[str, list[Span]]:
    """Each role's span for each row. A minimum may be empty."""
    cells = {role: table.column(j) for role, j in columns.items()}
    parts: dict[str, tuple[str, ...]] = {"": ("0",)}
    for role, j in columns.items():
        for text in dict.fromkeys(cells[role]):
            if text or role != "minimum":
                parts[text] = (text,) if text in table.stored else ends(text)
                if not parts[text]:
                    raise InputError(not_a_number(text), _locate(table, [j], text))
    numerals = dict.fromkeys(end for found in parts.values() for end in found)
    ratios = read_numbers(numerals, table, partial(_locate, table, list(columns.values())))
    estimates = {}
    for role, j in columns.items():
        spans = {
            text: (Fraction(*ratios[parts[text][0]]), Fraction(*ratios[parts[text][-1]]))
            for text in dict.fromkeys(cells[role])
        }
        if role in ("detection", "minimum"):
            spans = _as_shares(spans, table, j)
        else:
            check_units(spans, partial(_locate, table, [j]))
        for text, (low, high) in spans.items():
            if fault := _fault(role, low, high):
                raise InputError(f"{quoted(text)} {fault}", _locate(table, [j], text))
        estimates[role] = list(map(spans.__getitem__, cells[role]))
    return estimates


def _fault(role: str, low: Fraction, high: Fraction) -> str:
    if role in ("detection", "minimum") and not 0 <= min(low, high) <= max(low, high) <= 1:
        return f"is {'below 0' if min(low, high) < 0 else 'over 100%'}. Give a rate from 0% to 100%."
    if role in PAYOFFS:
        if low != high:
            return "is a range, which one of the four payoffs cannot be. Give one number."
        return "is past 1e100. Use a larger unit." * (abs(high) > _LARGEST)
    if min(low, high) < 0:
        return "is negative. Give the amount at stake as 0 or more."
    if low != high and role == "minimum":
        return "is a range, which a minimum cannot be. Give one number."
    if low > high:
        return "runs from high to low. Put the lower end first."
    return "is above 1e100. Use a larger unit." * (high > _LARGEST)


def _as_shares(spans: dict[str, Span], table: Table, column: int) -> dict[str, Span]:
    """One % sign serves both ends of a range, and numbers without any may be out of 100."""

    def fault(text: str, cause: str) -> InputError:
        return InputError(f"{quoted(text)} {cause}", _locate(table, [column], text))

    for text, (low, high) in spans.items():
        if len(parts := ends(text)) == 2 and ("%" in parts[0]) != ("%" in parts[1]):
            if "%" in parts[1] and 0 < low < 1 and low < 10 * high:
                raise fault(text, "may mix a share with a percentage. Put % at both ends.")
            spans[text] = (low, high / 100) if "%" in parts[0] else (low / 100, high)
    if not (bare := {text: span for text, span in spans.items() if "%" not in text and any(span)}):
        return spans
    is_headed = re.search(r"%|per ?cent|pct", table.header.at(column), re.I)
    largest = max(bare, key=lambda text: max(bare[text]))
    if max(bare[largest]) < 2:  # 1.2 is more likely to be a rate that is too high than to be 1.2%
        if "1" in bare and "1" not in table.stored and any("%" in text for text in spans):
            raise fault("1", "could be 1% or 100%. Put a % sign in each cell.")
        table.notes += [f"{table.name(column)} read as shares of 1"] * bool(is_headed)
        return spans
    if not is_headed and (
        small := next((text for text, span in bare.items() if any(0 < end <= 1 for end in span)), None)
    ):
        raise fault(largest, f"is over 100% if {quoted(small)} is a share of 1. Put a % sign in each cell.")
    table.notes.append(f"{table.name(column)} read as percentages")
    return spans | {text: (low / 100, high / 100) for text, (low, high) in bare.items()}


def _locate(table: Table, columns: list[int], text: str) -> str:
    cells = ((row.line, j, row.at(j)) for row in table.rows for j in columns)
    return next((table.place(line, j) for line, j, cell in cells if text in (cell, *ends(cell))), "")
