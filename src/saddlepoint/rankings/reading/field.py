"""The field: how common each entry is among today's opponents."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import listed, name_key, quoted
from saddlepoint.formats.grids.summaries import summary_kind
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.numerals import is_number
from saddlepoint.formats.table.records import Faults, header_words, with_header
from saddlepoint.rankings.reading.names import bare_key, look_alikes, renaming
from saddlepoint.rankings.reading.outcomes import numbers_in
from saddlepoint.report.spreadsheet import unguarded

_AMOUNTS = (
    re.compile(r"\b(?:count|players|copies|entries|number|n)\b"),
    re.compile(r"\b(?:share|usage|popularity|frequency|weight|meta|field|pick rate|play rate)\b"),
)


def read_field(
    table: Table, names: Sequence[str], merges: Mapping[str, str] = {}
) -> tuple[list[Fraction], list[str]]:
    """Each entry's weight, and notes. Only the proportions matter, so shares may be rounded."""
    places, alike = {name_key(name): i for i, name in enumerate(names)}, look_alikes(names)
    renamed = renaming(merges)

    @cache
    def place_of(name: str) -> int | None:
        group = alike.get(bare_key(name), [])
        spellings = [renamed(name), unguarded(name, True), *(group if len(group) == 1 else ())]
        return next((places[key] for key in map(name_key, spellings) if key in places), None)

    rows = table.all_rows
    if len(rows) == 2 and all(map(is_number, rows[1].cells)) and not is_number(rows[0].cells[0]):
        across = [Row(rows[1].line, list(pair)) for pair in zip(rows[0].cells, rows[1].cells, strict=False)]
        table = replace(table, header=Row(0, ["", ""]), rows=across)

    def may_be_header(cells: Sequence[str]) -> bool:
        return not any(is_number(one) or place_of(one) is not None for one in cells)

    table = with_header(table, lambda _: False, may_be_header)
    notes = []
    known = [
        sum(place_of(cell) is not None for cell in table.column(j)) for j in range(len(table.header.cells))
    ]
    if not any(known):
        raise InputError(f"it names none of the entries. Give each line a name, such as {quoted(names[0])}.")
    weights, unknown, named = [Fraction(0)] * len(names), dict[str, Fraction](), known.index(max(known))
    for name, amount in zip(table.column(named), _amounts(table, named), strict=True):
        if (place := place_of(name)) is not None:
            weights[place] += amount
            if name_key(names[place]) not in (name_key(name), name_key(unguarded(name, True))):
                notes.append(f"the field's {quoted(name)} taken for {quoted(names[place])}")
        elif amount and not summary_kind(name):
            unknown[name] = unknown.get(name, 0) + amount
    if not any(weights):
        raise InputError("every entry's amount is 0. Give shares or counts.")
    if lost := sum(unknown.values()):
        close = difflib.get_close_matches(next(iter(unknown))[:100], names, n=1, cutoff=0.75)
        notes.append(
            f"{float(lost / (lost + sum(weights))):.1%} of the field left out, since it has no results: "
            f"{listed(list(map(quoted, unknown)), 5)}"
            + "".join(f" (the nearest entry is {quoted(one)})" for one in close)
        )
    return weights, list(dict.fromkeys(notes))


def _amounts(table: Table, named: int) -> list[Fraction]:
    if len(table.header.cells) == 1:  # one opponent on each line
        return [Fraction(1)] * len(table.rows)
    others = [j for j in range(len(table.header.cells)) if j != named]
    numeric = [j for j in others if any(map(is_number, table.column(j)))] or others
    called = [j for words in _AMOUNTS for j in numeric if words.search(header_words(table.header.at(j)))]
    if len(numeric := [j for j in numeric if table.header.at(j)] or numeric) > 1 and not called:
        titles = table.names(numeric, last="or")
        raise InputError(f'the amounts could be in {titles}. Head one of them "share" or "count".')
    column, faults = (called or numeric)[0], Faults(table)
    amounts = numbers_in(table, column, faults)
    first = next((text for text, amount in amounts.items() if amount), "")
    mixed = [text for text, amount in amounts.items() if amount and ("%" in text) != ("%" in first)]
    negative = [text for text, amount in amounts.items() if amount < 0]
    faults.reject_texts(negative, "is negative. Give a share or a count.", column)
    fault = "is a percentage. Write them alike."
    faults.reject({text: f"only one of {quoted(first)} and {quoted(text)} {fault}" for text in mixed}, column)
    faults.check()
    return list(map(amounts.__getitem__, table.column(column)))
