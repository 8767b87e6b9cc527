"""Which sign parts a text's cells."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from saddlepoint.formats.table.bars import BAR, split_bars
from saddlepoint.formats.table.cells import Line
from saddlepoint.formats.table.delimited import split_delimited
from saddlepoint.formats.table.numerals import halves, is_number, is_payoff
from saddlepoint.formats.table.options import SEPARATORS, Options
from saddlepoint.formats.table.words import is_entry, split_words

_SAMPLE_LINES, _SAMPLE_LENGTH, _SAMPLE_CELLS = 30, 3000, 40
_TAB_LEAD = 100  # where the rows hold tabs, any spaces are inside the cells


def split_line(line: str, separator: str) -> list[str]:
    if separator == "space":
        return split_words(line.rstrip().removesuffix(";"))
    if separator == "bar":
        return split_bars(line.strip().strip("|"))
    return split_delimited(line, SEPARATORS[separator])


def likeliest_separator(lines: Sequence[Line], options: Options) -> str:
    """The separator under which most lines are rows of whole cells. Earlier ones win ties."""
    ends = [*lines[:_SAMPLE_LINES], *lines[_SAMPLE_LINES:][-_SAMPLE_LINES:]]
    sample = [line[:_SAMPLE_LENGTH] for _, line in ends]

    def score(name: str) -> float:
        rows = [
            split_line(line, name)[:_SAMPLE_CELLS] for line in sample if name != "bar" or BAR.search(line)
        ]
        paired = len(sample) * sum(any(map(halves, cells)) for cells in rows) if options.pairs else 0
        if name == "bar":
            return paired + sum(1 + any(map(is_payoff, " ".join(cells).split())) for cells in rows)
        if name != "space":
            return paired + sum(_weight(cells, name) for cells in rows)
        # Titles hold spaces too, so a line with few numbers counts only if it has the usual count of words.
        usual = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
        lines = zip(sample, rows, strict=True)
        counted = [
            cells
            for line, cells in lines
            if len(cells) in (1, usual) or "  " in line or sum(map(is_payoff, cells)) > 1
        ]
        return paired + sum(_weight(cells, name) for cells in counted) - _TAB_LEAD * are_tabbed

    are_tabbed = all("\t" in line.strip(" ") for line in sample[-2:])
    scores = {name: score(name) for name in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else "comma" if any('"' in line for line in sample) else "space"


def _weight(cells: list[str], name: str) -> float:
    """How much a line looks like a row. One with numbers counts double."""
    if len(cells) < 2 or (sum(map(bool, cells)) < 2 and cells[0]):
        return name == "space" and any(map(halves, cells))
    if name == "space":
        cells = [re.sub(r"\A\(\d++(?:,\d++){2,}+\)\Z", "label", cell) for cell in cells]  # as in `(2,1,0)`
        is_joined = any(
            re.search(r"\S[,;|]\S|\|", word) and not is_entry(word.strip("[,]")) for word in cells
        )
        is_joined |= sum(word.endswith((",", ";")) for word in cells) > (len(cells) > 3)
        return 0 if is_joined or re.search(r"\d,\d*,", " ".join(cells)) else 1 + any(map(is_payoff, cells))
    if any(_is_several(cell, name) for cell in cells):
        return 0.5
    # Between commas, `1,100 200,5` is more likely to be two cells than to hold the number 100 200.
    is_grouped = name == "comma" and any(re.fullmatch(r"-?\d++ \d{3}", cell) for cell in cells)
    return 1 + any(map(is_payoff, cells)) - is_grouped / 2


def _is_several(cell: str, name: str) -> bool:
    """Whether this looks like several cells that another separator would part."""
    if is_payoff(cell) or not re.search(r"[\s;|,]", cell):
        return False
    if name == "comma" and re.search(r"\d[;\t]|[;\t][-(]?\d|\s-?[\d.]++\s++-?[\d.]++\Z", cell):
        return True
    parts = re.split(r",?[\s;|]++", re.sub(r"[][()]", "", cell))
    return not any(map(str.isalpha, cell)) and any(map(all, pairwise(map(is_number, parts))))
