"""CSV that a spreadsheet shows as it stands."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from saddlepoint.core.number_text import decimal_text

INNER_GUARDS = '" ",'
"""How a table starts if one of its labels needs more than a guard before a leading sign.

Under any other corner, an apostrophe inside a label is the label's own.
"""

_SIGN = "[-=+@＝＋－＠]"
_LEADING = re.compile(rf"'*+(?:{_SIGN}|[\t\r])")
_CELL_START = r"(?<![^;\t\r\n])"
_FORMULA = rf"""(?=(?:(?![\t\r\n])['"\s\0-\x1f\ufeff])*+{_SIGN})"""
_UNGUARDED = re.compile(rf"{_CELL_START}{_FORMULA}|\A(?='*+[\t\r])")
_GUARD = re.compile(rf"{_CELL_START}'{_FORMULA}|\A'(?='*+[\t\r])")
_PLAIN = re.compile(r"[\w.][\w ./+()-]*|-[\d./]+|")


def guarded(label: str) -> str:
    """A label with an apostrophe before each part that a spreadsheet could take for a formula."""
    return _UNGUARDED.sub("'", label)


def unguarded(label: str, inner_guards: bool) -> str:
    if inner_guards:
        return _GUARD.sub("", label)
    return label.removeprefix("'") if _LEADING.match(label) else label


def csv_line(cells: Iterable[str]) -> str:
    """Anything that another layout could take for its own mark is quoted, not just commas."""
    return (
        ",".join(cell if _PLAIN.fullmatch(cell) else '"' + cell.replace('"', '""') + '"' for cell in cells)
        + "\n"
    )


def mark_for(texts: Iterable[str]) -> str:
    """Excel takes a file for UTF-8 only if it starts with a byte-order mark."""
    return "" if all(map(str.isascii, texts)) else "\ufeff"


def rows_csv(records: Iterable[Mapping[str, object]]) -> Iterator[str]:
    """Fractions become decimals, since a spreadsheet would take 1/4 for a date."""
    lines: list[str] = []
    for record in records:
        if not lines:
            lines.append(csv_line(record))
        lines.append(csv_line(map(_cell, record.values())))
    yield mark_for(lines)
    yield from lines


def _cell(value: object) -> str:
    if isinstance(value, str):
        return guarded(value)
    if isinstance(value, Fraction):
        return decimal_text(value, 15)
    return "" if value is None else str(value).lower()
