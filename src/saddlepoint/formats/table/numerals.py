"""What one cell's text is: a number in any way that people write one, a pair, a win-loss or a word."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from saddlepoint.core.errors import SaddlepointError
from saddlepoint.core.numbers import Ratio, parse_ratio

CURRENCY = (
    r"(?:[A-Z]{0,2}[$¢£¤¥֏؋৳฿៛\u20a0-\u20c0]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|kr\.?|zł|Kč)"
)
THIN_SPACES = "\u00a0\u2007\u2009\u202f"
_PLAIN = {
    **dict.fromkeys(map(ord, "−–—‒‐‑﹣⁻"), "-"),
    **dict.fromkeys(map(ord, THIN_SPACES + "\u2002\u2003\u2008\u200a\u3000"), " "),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff")),
    **dict.fromkeys(map(ord, "⁄∕"), "/"),
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **{ord(c): " " + unicodedata.normalize("NFKC", c).replace("⁄", "/") for c in "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"},
    **{ord(c): str(i % 10) for i, c in enumerate("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹०१२३४५६७८९")},
    ord("’"): "'",
}
_DRESSED = re.compile(
    rf"(?P<before>(?:[-+( ]|{CURRENCY}){{0,8}})(?P<core>[.,]?\d(?:[\d.,' /]|[eE][-+]?\d)*+)"
    rf"(?P<after>(?:[-%) ]|{CURRENCY}){{0,8}})",
    re.ASCII,
)
_GROUPED = re.compile(r"(?:[1-9]\d{0,2}([,' ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?")
_MIXED = re.compile(r"(\d+) +(\d{1,9}/\d{1,9})")
_SWAP_MARKS = str.maketrans(".,", ",.")
_SIGNS = {"|": 1, "+|": 1, "-|": -1, "|-": -1, "(|)": -1}
_MISSING = re.compile(
    r"[-+]?(?:nan|inf|infinity|∞)|n/?a|null|none|#[a-z/0]+[!?]|#n/a|[$£€]? ?[-?.…]+ ?€?|true|false", re.I
)
_GAP = re.compile(r"|[-–—−]{1,3}|\\?_{1,3}|[x×*·.\\/]|mirror(?: match)?|n/?a|nan|none|null|<na>", re.I)
_SCORE, _PERCENT = r"\d{1,12}(?:[.,]5)?(?: ?[-–—−:] ?\d{1,12}(?:[.,]5)?){1,2}", r"\d{1,3}(?:[.,]\d{1,20})? ?%"
_WIN_LOSS = re.compile(
    rf"{_SCORE}(?: ?\({_PERCENT}\))?|{_PERCENT} ?\((?:{_SCORE}|(?:n ?= ?)?\d{{1,12}})\)", re.ASCII
)
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
_DATE = re.compile(
    r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4}|\d\d?([/.])\d\d?\3\d\d)(?:[ T][-+\d:.Z]++)?"
    rf"|\d\d?[-. ]{{1,2}}{_MONTH}(?:[-. ]\d{{1,4}})?|{_MONTH}[-. ]\d{{1,4}}|(?:\d days?, )?\d\d?:\d\d:00",
    re.I,
)
_LETTER = re.compile(r"(?<![^\W\d])[a-zα-ω](?![^\W_])|\\[a-z]++", re.I)
_FORMULA = re.compile(r"[-+(\[$]*+(?:(?:[\d.]++|@|\))++ ?(?:[-+*/^,;(]++ ?|\]?\Z))++(?<![-+*/^,;( ])")


class Readings(NamedTuple):
    """A cell's value with a decimal point and with a decimal comma. None where that reading fails."""

    point: Ratio | None
    comma: Ratio | None


NO_NUMBER = Readings(None, None)


def readings(text: str) -> Readings:
    if (plain := parse_ratio(text)) is not None:
        if "." not in text:
            return Readings(plain, plain)
        if text[-4:-3] != ".":
            return Readings(plain, None)
    if not (found := _DRESSED.fullmatch(unbolded(text.translate(_PLAIN).strip()))):
        return NO_NUMBER
    dress, currencies = re.subn(CURRENCY, "", f"{found['before']}|{found['after']}".replace(" ", ""))
    units = currencies + dress.count("%")
    sign = _SIGNS.get(dress.replace("%", ""))
    if sign is None or units > 1:
        return NO_NUMBER
    core, scale = found["core"].strip(), 100 if "%" in dress else 1
    point, comma = (_unsigned(version) for version in (core, core.translate(_SWAP_MARKS)))
    return Readings(*(ratio and (sign * ratio[0], scale * ratio[1]) for ratio in (point, comma)))


def _unsigned(core: str) -> Ratio | None:
    if grouped := _GROUPED.fullmatch(core):
        return parse_ratio(core.replace(grouped[1] or ",", ""))
    if mixed := _MIXED.fullmatch(core):
        whole, part = parse_ratio(mixed[1]), parse_ratio(mixed[2])
        return (whole[0] * part[1] + part[0], part[1]) if whole and part and part[0] < part[1] else None
    return parse_ratio(core.replace(" / ", "/").replace("//", "/"))


def unbolded(text: str) -> str:
    """The text without the marks that Markdown or a textbook puts on a best response."""
    for before, after in (("**", "**"), ("`", "`"), ("<u>", "</u>")):
        inside = text[len(before) : -len(after)]
        if text.startswith(before) and text.endswith(after) and before not in inside:
            text = inside.strip() or text
    return text[:-1] if text[-1:] == "*" and text[-2:-1].isdecimal() else text


def halves(text: str, decimal: str | None = None) -> tuple[str, str] | None:
    """The two payoffs of a cell such as `(3, -3)`, `3, -3` or `3,3`."""
    text = unbolded(text)
    brackets = text[:1] + text[-1:]
    inside = text[1:-1].strip() if brackets in ("()", "[]") else text
    marks = [";"] * (inside != text) + [r",\s|\s,"] + [r"\s++"] * (brackets == "[]")
    if decimal != "comma" and (inside != text or not _is_one_number(text)):
        marks.append(",")
    for mark in marks:
        parts = [part.strip() for part in re.split(mark, inside.replace(" , ", ", "), maxsplit=2)]
        if len(parts) == 2 and all(map(is_number, parts)):
            return parts[0], parts[1]
    return None


def _is_one_number(text: str) -> bool:
    """Whether it is like `1,000`, `1,05` or `1,5%`, whose second half cannot be a payoff of its own."""
    first, _, second = text.partition(",")
    first_unit, second_unit = (re.findall(f"%|{CURRENCY}", half) for half in (first, second))
    return is_number(text) and bool(re.match(r"0\d", second) or first_unit != second_unit)


@lru_cache(maxsize=4096)
def is_number(text: str) -> bool:
    try:
        return readings(text) != NO_NUMBER
    except SaddlepointError:  # it is meant as a number, and its fault is reported with its place later
        return True


def is_payoff(text: str) -> bool:
    return is_number(text) or halves(text) is not None


def rises(cells: Sequence[str]) -> bool:
    """Whether the cells are unsigned numbers in rising order, as labels often are and payoffs seldom."""
    values = []
    for cell in cells:
        if len(cell) > 20 or not (found := re.fullmatch(rf"(?:{CURRENCY})?([0-9]+(?:\.[0-9]+)?)%?", cell)):
            return False
        values.append(float(found[1]))
    return len(values) > 1 and all(a < b for a, b in pairwise(values))


def is_placeholder(text: str) -> bool:
    """Whether the text stands where a number went missing, as `NaN` and `#DIV/0!` do."""
    return bool(_MISSING.fullmatch(text.translate(_PLAIN)))


def is_word(text: str) -> bool:
    return any(map(str.isalpha, text)) and not (is_payoff(text) or is_placeholder(text))


def is_gap(text: str) -> bool:
    """Whether a chart's cell is blank, or holds a mark such as `-` or `mirror`."""
    return bool(_GAP.fullmatch(unbolded(text)))


def is_win_loss(text: str) -> bool:
    """Whether the text counts wins and losses, as `6-4`, `6-4-0 (60%)` and `60% (10)` do."""
    return (
        len(text) < 99 and bool(_WIN_LOSS.fullmatch(" ".join(unbolded(text).split()))) and not is_date(text)
    )


def is_date(text: str) -> bool:
    """Whether it is a date or a time, which is what a spreadsheet makes of `1/2`, `6-4` and `2:1`."""
    return bool(_DATE.fullmatch(text))


def letter_in(text: str) -> str:
    """The first letter of a text that could be a payoff with letters, as `x`, `1-4x` and `(v/2, 0)` could."""
    plain = text[:200].translate(_PLAIN)
    found = _LETTER.search(plain)
    is_sum = found and not is_placeholder(plain) and _FORMULA.fullmatch(_LETTER.sub("@", plain))
    return found[0] if found and is_sum else ""


def is_formula(text: str) -> bool:
    """Whether it is a payoff with a letter that is unlikely to be a name, unlike `x` or `A/B`."""
    return bool(re.search(r"\d|^[-−\\]", text) and letter_in(text) and not is_payoff(text))
