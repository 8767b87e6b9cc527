"""The field: how common each entry is among today's opponents."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import listed, quoted
from saddlepoint.formats.datasets.match_names import bare_key, look_alikes, name_key
from saddlepoint.formats.record_reader import read_records
from saddlepoint.formats.records import Records, header_words
from saddlepoint.formats.table.numerals import is_number
from saddlepoint.formats.table.sheet import Options
from saddlepoint.report.spreadsheet import unguarded

_AMOUNTS = (
    re.compile(r"\b(?:count|players|copies|entries|number|n)\b"),
    re.compile(r"\b(?:share|usage|popularity|frequency|weight|meta|field|pick rate|play rate)\b"),
)
_TOTALS = ("total", "sum", "all")


def read_field(source: object, names: Sequence[str], options: Options) -> tuple[list[Fraction], list[str]]:
    """Each entry's weight, and warnings. Only the proportions matter, so shares may be rounded."""
    records, places = read_records(source, options), {name_key(name): i for i, name in enumerate(names)}

    alike, doubts = look_alikes(names), list(records.warnings)

    @cache
    def place_of(name: str) -> int | None:
        group = alike.get(bare_key(name), [])
        spellings = [name, unguarded(name, True), *(group if len(group) == 1 else ())]
        return next((places[key] for key in map(name_key, spellings) if key in places), None)

    if len(records.rows) == 1 and all(map(is_number, records.rows[0])) and not is_number(records.header[0]):
        across: list[tuple[str, ...]] = list(zip(records.header, records.rows[0], strict=True))
        records = Records(
            ("", ""),
            across,
            [records.lines[0]] * len(across),
            0,
            [],
            [],
            records.unit,
            records.decimal,
            records.stored,
        )
    elif any(map(is_number, records.header)) or any(place_of(cell) is not None for cell in records.header):
        records = records.without_header()
    known = [
        sum(place_of(cell) is not None for cell in records.column(j)) for j in range(len(records.header))
    ]
    if not any(known):
        raise InputError(f"it names none of the entries. Give each line a name, such as {quoted(names[0])}.")
    named = known.index(max(known))
    weights, unknown = [Fraction(0)] * len(names), []
    amounts = _amounts(records, named)
    for name, amount in zip(records.column(named), amounts, strict=True):
        if (place := place_of(name)) is not None:
            if weights[place] and len(records.header) > 1:
                doubts.append(
                    f"The field lists {quoted(name)} more than once, and its amounts were added up."
                )
            weights[place] += amount
        elif amount and name_key(name) not in _TOTALS:
            unknown.append((name, amount))
    found = {name: names[place] for name in records.column(named) if (place := place_of(name)) is not None}
    doubts += _spelling_doubts(found, alike)
    if not any(weights):
        raise InputError("every entry's amount is 0. Give shares or counts.")
    if unknown:
        lost = sum(amount for _, amount in unknown)
        close = difflib.get_close_matches(name_key(unknown[0][0])[:100], places, n=1, cutoff=0.75)
        doubts.append(
            f"{float(lost / (lost + sum(weights))):.1%} of the field has no results, and was left out: "
            f"{listed([quoted(name) for name, _ in unknown], 5)}."
            + "".join(f" Did you mean {quoted(names[places[key]])}?" for key in close)
        )
    is_percent = any("%" in cell for cell in records.rows[0]) and all(amount <= 1 for amount in amounts)
    if (
        not unknown
        and (is_percent or max(amounts) < 1)
        and abs(sum(weights, Fraction(-1))) > Fraction(len(amounts), 200)
    ):
        doubts.append(f"The field's shares add up to {float(sum(weights)):.1%}, and were scaled to 100%.")
    return weights, list(dict.fromkeys(doubts))


def _spelling_doubts(found: Mapping[str, str], alike: Mapping[str, list[str]]) -> Iterator[str]:
    """Warnings about the entries that were found for the field's names."""
    passed = []
    for name, entry in found.items():
        if name_key(entry) not in (name_key(name), name_key(unguarded(name, True))):
            yield f"The field's {quoted(name)} was taken for {quoted(entry)}."
        passed += [other for other in alike[bare_key(entry)] if other not in found.values()]
    if passed:
        yield (
            f"The field gives no share to {listed(list(map(quoted, dict.fromkeys(passed))), 10, 'or')}, "
            "since it names other spellings that are entries of their own."
        )


def _amounts(records: Records, named: int) -> list[Fraction]:
    if len(records.header) == 1:  # one opponent on each line
        return [Fraction(1)] * len(records.rows)
    others = [j for j in range(len(records.header)) if j != named]
    numeric = [j for j in others if any(map(is_number, records.column(j)))] or others
    called = [j for words in _AMOUNTS for j in numeric if words.search(header_words(records.header[j]))]
    if len(numeric := [j for j in numeric if records.header[j]] or numeric) > 1 and not called:
        titles = listed(list(map(records.title, numeric)), last="or")
        raise InputError(f'the amounts could be in {titles}. Head one of them "share" or "count".')
    column = (called or numeric)[0]
    amounts, cells = records.numbers(column), records.column(column)
    first = next((cell for cell, amount in zip(cells, amounts, strict=True) if amount), "")
    for row, (cell, amount) in enumerate(zip(cells, amounts, strict=True)):
        if amount < 0:
            raise InputError(f"{quoted(cell)} is negative. Give a share or a count.", records.place(row))
        if amount and ("%" in cell) != ("%" in first):
            cause = f"only one of {quoted(first)} and {quoted(cell)} is a percentage. Write them alike."
            raise InputError(cause, records.place(row))
    return amounts
