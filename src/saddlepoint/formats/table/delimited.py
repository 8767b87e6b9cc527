"""Cells between commas, semicolons or tabs."""

import csv
import re
from collections.abc import Iterator, Sequence

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError
from saddlepoint.formats.table.cells import Line, Table
from saddlepoint.formats.table.numerals import halves
from saddlepoint.formats.table.options import SEPARATORS, Options


def delimited_table(lines: Sequence[Line], separator: str, options: Options) -> Table:
    return Table(f"{separator}-separated text", options, separator).filled(
        _rows(lines, SEPARATORS[separator])
    )


def split_delimited(line: str, sign: str) -> list[str]:
    """One line's cells, forgiving a quote that does not close on it."""
    try:
        cells = next(csv.reader([_pairs_quoted(line, sign)], delimiter=sign, skipinitialspace=True), [])
    except csv.Error:
        cells = line.split(sign)
    return [cell.strip() for cell in cells]


def _rows(lines: Sequence[Line], sign: str) -> Iterator[tuple[int, list[str]]]:
    most, remaining = limits.CELLS.value, iter(lines)
    for number, line in remaining:
        if len(line) > most and line.count(sign) > most:
            raise limits.CELLS.passed("the row", f"line {number}")
        line = _pairs_quoted(line, sign) if "(" in line or "[" in line else line
        yield number, _quoted_cells(number, line, remaining, sign) if '"' in line else line.split(sign)


def _quoted_cells(number: int, first: str, remaining: Iterator[Line], sign: str) -> list[str]:
    """The record that starts on this line. A quoted cell may take further lines."""
    taken = [number]

    def lines() -> Iterator[str]:
        yield first + "\n"
        for following, line in remaining:
            taken.append(following)
            yield line + "\n"
        raise csv.Error

    try:
        cells = next(csv.reader(lines(), delimiter=sign, skipinitialspace=True))
    except csv.Error:
        cause = "a quote opens here and does not close, or a cell is too long. Check the quotes."
        raise InputError(cause, f"line {number}") from None
    # A quote that was left open runs on until the next one, and so takes in whole records.
    spans = [cell.split("\n")[1:] for cell in cells if "\n" in cell] if len(taken) > 1 else []
    if len(cells) > 1 and any(all(line.count(sign) >= len(cells) - 1 for line in span) for span in spans):
        cause = f"a quote opens here and takes in the lines up to {taken[-1]}. Close it, or delete it."
        raise InputError(cause, f"line {number}")
    return cells


def _pairs_quoted(line: str, sign: str) -> str:
    """Keep a pair such as `(3, -3)` from being cut at its own comma."""
    cell = rf'(?<![^{sign}]) *+(?:"(?:[^"]|"")*+"?|([(\[][^][()"]*+[)\]]) *+(?![^{sign}]))'
    return re.sub(cell, lambda found: f'"{found[1]}"' if found[1] and halves(found[1]) else found[0], line)
