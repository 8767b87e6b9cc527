"""The numbers in a table's cells, under one decimal mark."""

import re
from collections.abc import Callable, Collection

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, SaddlepointError
from saddlepoint.core.numbers import Ratio
from saddlepoint.core.text import quoted
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.numerals import CURRENCY, halves, is_date, letter_in, readings

EMPTY = "the cell is empty. Fill it in, or delete the line."
MANY_PLAYERS = (
    "For three or more players, write captioned tables one under another in plain text, "
    "or a line for each profile under a header such as a1,a2,a3,u1,u2,u3."
)
NEEDS_VALUE = "Give it a value."
SHORTENED = re.compile(r"\d ?(?:K|M|mn|bn|thousand|million|billion)\b|\d\dk\b")
UNCALCULATED = "#UNCALCULATED!"

Locate = Callable[[str], str]
"""Gives the place of the first cell that holds a text."""


def read_numbers(texts: Collection[str], table: Table, locate: Locate) -> dict[str, Ratio]:
    """Each text's value. A cell such as `0,8` settles `1.200`, wherever in the table the two stand."""
    found, doubtful, witnesses = {}, {}, dict[str, str]()
    for text in texts:
        try:
            point, comma = (known, known) if (known := table.stored.get(text)) else readings(text)
        except SaddlepointError as error:
            raise error.within(locate(text)) from None
        if not (ratio := point or comma):
            raise InputError(not_a_number(text), locate(text))
        found[text] = ratio
        if point and comma and point != comma:
            doubtful[text] = comma
        elif point != comma:
            witnesses.setdefault("point" if point else "comma", text)
    mark, example = table.options.decimal, next(iter(doubtful), "")
    if other := mark and next((text for name, text in witnesses.items() if name != mark), ""):
        raise InputError(f"{quoted(other)} is not a number with a decimal {mark}. Correct it.", locate(other))
    if len(witnesses) == 2:
        mixed = f"{quoted(witnesses['point'])} has a decimal point and {quoted(witnesses['comma'])} a comma"
        if example:
            raise InputError(f"{mixed}, so {quoted(example)} is ambiguous. Use one mark.", locate(example))
        table.notes.append(mixed)
        return found
    mark = mark or next(iter(witnesses), None)
    if example and not mark and not _shows_point(example, texts, table):
        raise InputError(
            f"{quoted(example)} is ambiguous: its {'comma' if ',' in example else 'point'} could mark "
            f"decimals or thousands. To say which mark the decimals have, "
            f"{wording.choose('decimal', 'point', 'comma')}.",
            locate(example),
        )
    if mark == "comma" and (example or witnesses):
        table.notes.append("commas mark decimals")
        return found | doubtful
    table.notes += ["commas mark thousands"] * ("," in example)
    return found


def _shows_point(doubtful: str, texts: Collection[str], table: Table) -> bool:
    if re.match(r"\W{0,2}[$£]", doubtful):
        return True
    if "€" in doubtful or table.separator in ("comma", "brackets"):
        return "€" not in doubtful or "," in doubtful
    # A fixed count of decimals would have made `500` beside `1.200` into `500.000`.
    is_padded = any(re.search(r"\.\d\d0(?!\d)", text) for text in texts)
    mixes_lengths = is_padded and any("." not in text and text.strip("-0") for text in texts)
    return not (table.separator == "semicolon" or "," in doubtful or mixes_lengths)


def not_a_number(text: str) -> str:
    """The cause, and the fix."""
    if text == UNCALCULATED:
        return "this formula was never calculated. Recalculate the workbook in a spreadsheet, and save it."
    if text in ("", "...", "…"):
        return "the table was cut short with dots when it was printed. Save it in full." if text else EMPTY
    if is_date(text):
        cause = (
            "is a date. A spreadsheet makes one of 1/2 or 6-4, so format the cell as text and type it again."
        )
    elif halves(text):
        cause = "is a pair, but other cells hold one number. Use one form throughout."
    elif SHORTENED.search(text):
        cause = f"is shortened with {quoted(text.lstrip('$€£ 0123456789.,'))}. Write the number in full."
    elif re.fullmatch(r"\(?+[-+\w./ ]++(?:,[-+\w./ ]++){2,}+\)?", text) and re.search(r"\d", text):
        cause = f"holds more than two payoffs, which this layout does not allow. {MANY_PLAYERS}"
    elif letter := letter_in(text):
        cause = f"{'is a letter' if letter == text else f'holds the letter {letter}'}. {NEEDS_VALUE}"
    elif re.fullmatch(r"-?[\d.]++ -?[\d.]++", text):
        cause = "is not a number. Use one separator throughout, and write a pair as (1, -1)."
    else:
        cause = "is not a finite number. Write one like 3, -0.5 or 2/7."
    return f"{quoted(text)} {cause}"


def check_units(texts: Collection[str], locate: Locate) -> None:
    """Amounts that are compared must not be in several currencies."""
    units = {unit[0]: text for text in reversed(list(texts)) if (unit := re.search(f"%|{CURRENCY}", text))}
    if len({unit[-1] if unit.endswith("$") else unit for unit in units}) > 1:
        *_, second, first = units.values()
        raise InputError(
            f"{quoted(second)} is in another unit than {quoted(first)}. Use one.", locate(second)
        )
