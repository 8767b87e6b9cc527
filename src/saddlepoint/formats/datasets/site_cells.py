"""The amounts and rates in a list of sites, each of which may be a range."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.text import listed, quoted
from saddlepoint.formats.records import Records
from saddlepoint.formats.table.numerals import is_number, readings, unbolded

Span = tuple[Fraction, Fraction]
"""The low and the high end, which are equal unless the cell is a range."""

_LARGEST, _LONGEST_RANGE = 10**100, 250
_DASH = re.compile(r"--|[-−–—‒‐‑~]|to|\.\.\.?|…", re.I)
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}(?:[ T][\d:.]+)?|(?:\d\d?[-. ]{{1,2}})?{_MONTH}(?:[-. ]\d{{1,4}})?",
    re.I,
)
_SHORTENED = re.compile(r"\d ?(?:k|mm?|mn|bn?|thousand|million|billion)\b", re.I)


@lru_cache(maxsize=4096)
def ends(text: str) -> tuple[str, ...]:
    """A number, or the two ends of a range. Any other text has no ends."""
    if _DATE.fullmatch(text):
        return ()
    if is_number(text):
        return (text,)
    text = unbolded(text)
    for dash in _DASH.finditer(text) if len(text) < _LONGEST_RANGE else ():
        low, high = text[: dash.start()].strip(), text[dash.end() :].strip()
        if is_number(low) and is_number(high):
            return low, high
    return ()


def decimal_mark(records: Records, columns: Iterable[int]) -> str | None:
    """The mark that these columns show between them, so that `0,8` in one settles `1.200` in another."""
    shown, texts = set(), {text for column in columns for text in records.column(column)}
    marked = [text for text in texts - records.stored.keys() if "." in text or "," in text]
    for end in (end for text in marked for end in ends(text)):
        with suppress(SaddlepointError):  # reported with its place later
            point, comma = readings(end)
            if not (point and comma):
                shown.add("point" if point else "comma")
    if not shown and any("$" in text or "£" in text for text in marked):
        return "point"
    return shown.pop() if len(shown) == 1 else None


def amounts(records: Records, column: int) -> list[Span]:
    """A column of values or gains."""
    spans = _spans(records, column)
    for text, (low, high) in spans.items():
        if min(low, high) < 0:
            raise _fault(records, column, text, "is negative. Give the amount at stake as 0 or more.")
        if high > _LARGEST:
            raise _fault(records, column, text, "is above 1e100. Use a larger unit.")
    return _in_rows(records, column, spans)


def unit_doubts(records: Records, columns: dict[str, int], role: str) -> list[str]:
    """Signs that a column's amounts are not all in one unit, or are a thousand times what was read."""
    column, doubts = columns[role], []
    cells, title = records.column(column), records.title(column)
    if len(signs := sorted({sign for text in set(cells) for sign in re.findall("[$€£¥₹]", text)})) > 1:
        doubts.append(f"{title} mixes {listed(signs)}, which were taken for one currency.")
    for row, text in enumerate(cells):
        if records.decimal == "point" and re.fullmatch(r"€ ?\d{1,3}\.\d{3}|\d{1,3}\.\d{3} ?€", text):
            fix = f"If it marks thousands, {wording.use('decimal', 'comma')}."
            return [
                *doubts,
                f"The point in {quoted(text)} in {records.place(row)} was read as a decimal point. {fix}",
            ]
    after = column + 1
    if (
        "comma-separated text" in records.notes
        and after < len(records.header)
        and after not in columns.values()
    ):
        rest = records.column(after)
        split = [i for i, text in enumerate(cells) if re.fullmatch(r"\D?\d{1,3},\d{3}", f"{text},{rest[i]}")]
        if split and not all(map(is_number, rest)):
            whole = quoted(f"{cells[split[0]]},{rest[split[0]]}")
            doubts.append(
                f"{whole} in {records.place(split[0])} was read as two cells. If it is one, put it in quotes."
            )
    return doubts


def rates(records: Records, column: int, notes: list[str], doubts: list[str], is_minimum: bool) -> list[Span]:
    """A column of shares from 0 to 1. A minimum may be empty, and cannot be a range."""
    spans = _spans(records, column, Fraction(0) if is_minimum else None)
    for text, (low, high) in spans.items():
        if min(low, high) < 0:
            raise _fault(records, column, text, "is below 0. Give a rate from 0% to 100%.")
        if len(parts := ends(text)) == 2 and is_minimum:
            raise _fault(records, column, text, "is a range, which a minimum cannot be. Give one number.")
        if len(parts) == 2 and ("%" in parts[0]) != ("%" in parts[1]):  # one sign serves both ends
            if "%" in parts[1] and 0 < low < 1 and low < 10 * high:
                raise _fault(records, column, text, "may mix a share with a percentage. Put % at both ends.")
            spans[text] = (low, high / 100) if "%" in parts[0] else (low / 100, high)
    bare = {text: span for text, span in spans.items() if "%" not in text and any(span)}
    if bare and _are_percentages(records, column, bare, notes, doubts):
        spans |= {text: (low / 100, high / 100) for text, (low, high) in bare.items()}
    for text, (_, high) in spans.items():
        if high > 1:
            raise _fault(records, column, text, "is over 100%. Give a rate from 0% to 100%.")
    return _in_rows(records, column, spans)


def _are_percentages(
    records: Records, column: int, bare: dict[str, Span], notes: list[str], doubts: list[str]
) -> bool:
    """Whether the numbers with no % sign are out of 100."""
    title, is_headed = records.title(column), re.search(r"%|per ?cent|pct", records.header[column], re.I)
    small = next((text for text, span in bare.items() if any(0 < end <= 1 for end in span)), None)
    largest = max(bare, key=lambda text: max(bare[text]))
    if max(bare[largest]) < 2:  # 1.2 is more likely to be a rate that is too high than to be 1.2%
        if is_headed:  # a workbook holds a cell that shows 80% as 0.8
            remark = f"{title} has no number above 1, so its numbers were read as shares of 1"
            if largest in records.stored:
                notes.append(remark)
            else:
                doubts.append(f"{remark}. If they are percentages, put a % sign in each cell.")
        elif (
            "1" in bare and "1" not in records.stored and any("%" in text for text in records.column(column))
        ):
            doubts.append(f'"1" under {title} was read as 100%. Put a % sign in each cell.')
        return False
    if small and not is_headed:
        cause = f"is over 100% if {quoted(small)} is a share of 1. Put a % sign in each cell."
        raise _fault(records, column, largest, cause)
    if small:
        doubts.append(f"{quoted(small)} under {title} was read as a percentage, so 1 is 1% and not 100%.")
    elif not is_headed:
        notes.append(f"{title} read as percentages")
    return True


def _spans(records: Records, column: int, blank: Fraction | None = None) -> dict[str, Span]:
    """What each different cell says, before any check of its size."""
    cells = records.column(column)
    firsts = dict(zip(reversed(cells), reversed(records.lines), strict=True))
    parts = {text: (text,) if text in records.stored or not text else ends(text) for text in cells}
    for text in (text for text, found in parts.items() if not found):
        if _DATE.fullmatch(text):
            cause = (
                "is a date. A spreadsheet may have made it from a range, so type that again, as in 6 to 8."
            )
        elif _SHORTENED.search(text):
            cause = "is shortened with a letter or a word. Write the number in full."
        else:
            cause = "is neither a number nor a range such as 60-80. Correct it."
        raise _fault(records, column, text, cause)
    lines = [firsts[text] for text, found in parts.items() for _ in found]
    rows: list[tuple[str, ...]] = [(end,) * (column + 1) for found in parts.values() for end in found]
    numbers = iter(replace(records, rows=rows, lines=lines).numbers(column, blank))
    return {
        text: (low := next(numbers), next(numbers) if found[1:] else low) for text, found in parts.items()
    }


def _in_rows(records: Records, column: int, spans: dict[str, Span]) -> list[Span]:
    for text, (low, high) in spans.items():
        if low > high:
            raise _fault(records, column, text, "runs from high to low. Put the lower end first.")
    return [spans[text] for text in records.column(column)]


def _fault(records: Records, column: int, text: str, cause: str) -> InputError:
    place = records.place(records.column(column).index(text))
    return InputError(f"{quoted(text)} {cause}", f"{place}, under {records.title(column)}")
