"""What a cell of a matchup chart may hold, besides a number."""

import re
from fractions import Fraction
from typing import NamedTuple

from saddlepoint.formats.table.numerals import unbolded

_GAP = re.compile(r"|[-–—−]{1,3}|\\?_{1,3}|[x×*·.\\/]|mirror(?: match)?|n/?a|nan|none|null|<na>", re.I)
_COUNT, DASH = r"\d{1,12}(?:[.,]5)?", r" ?[-–—−:] ?"
_SCORE, _PERCENT = rf"{_COUNT}{DASH}{_COUNT}(?:{DASH}{_COUNT})?", r"\d{1,3}(?:[.,]\d{1,20})? ?%"
RECORD = rf"{_SCORE}(?: ?\({_PERCENT}\))?|{_PERCENT} ?\({_SCORE}\)"
_RECORD = re.compile(RECORD, re.ASCII)


class Record(NamedTuple):
    counts: tuple[Fraction, ...]
    """Three, in the order in which they were written. The third is 0 if there were two."""
    rate: Fraction | None
    """The win rate that stands beside them."""


def is_gap(cell: str) -> bool:
    """Whether the cell is blank, or holds a mark such as `-` or `mirror`."""
    return bool(_GAP.fullmatch(unbolded(cell)))


def is_record(cell: str) -> bool:
    return len(cell) < 99 and bool(_RECORD.fullmatch(_plain(cell)))


def read_record(cell: str) -> Record:
    """For a cell such as `6-4-0 (60%)`."""
    text = _plain(cell).replace(",", ".")
    percent = re.search(r"([\d.]+) ?%", text)
    counts = re.findall(r"[\d.]+", text.replace(percent[0], "") if percent else text)
    return Record(tuple(map(Fraction, [*counts, 0][:3])), Fraction(percent[1]) / 100 if percent else None)


def _plain(cell: str) -> str:
    return " ".join(unbolded(cell).split())
