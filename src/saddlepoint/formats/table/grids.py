"""Tables drawn with bars and rules: Markdown, and grids typed or printed in a terminal."""

import re
from collections.abc import Sequence

from saddlepoint.formats.table.delimited import Line
from saddlepoint.formats.table.latex import plain_cell
from saddlepoint.formats.table.numerals import is_payoff, unbolded
from saddlepoint.formats.table.sheet import Sheet
from saddlepoint.formats.table.spaced import read_spaced
from saddlepoint.formats.table.words import column_labels, split_words

BAR = re.compile("[|│┃║]")
_RULE = re.compile(r"[-=+|:_\s\u2500-\u257f]*+")
_CELL = re.compile(r'\s*+"((?:[^"]|"")*+)"\s*+(?:\||$)|((?:\\\||[^|])*+)(?:\||$)')


def is_rule(line: str) -> bool:
    """A line such as `+---+` or `|:-:|:-:|`. A row of lone dashes is missing numbers, not a rule."""
    return bool(_RULE.fullmatch(line) and re.search(r"[-=_]{2}|[:+]-|-:|\|-\||[─━═]", line))


def split_bars(line: str) -> list[str]:
    found = _CELL.finditer(BAR.sub("|", line))
    return [_plain(cell[1].replace('""', '"') if cell[1] else cell[2] or "") for cell in found if cell[0]]


def _plain(cell: str) -> str:
    cell = unbolded(cell.strip().replace("\\|", "|"))
    return plain_cell(cell) if len(cell) > 2 and cell[0] == cell[-1] == "$" else cell


def read_grid(lines: Sequence[Line]) -> Sheet:
    barred = [line for _, line in lines if BAR.search(line)]
    boxed = all(BAR.match(line.lstrip()) for line in barred)
    rows = [(number, split_bars(line.lstrip()[boxed and bool(BAR.search(line)) :])) for number, line in lines]
    last = next((cells for _, cells in reversed(rows) if any(cells)), [""])
    numbers = split_words(last[-1])
    is_spaced = len(numbers) > 1 and not is_payoff(last[-1]) and any(map(is_payoff, numbers))
    if is_spaced and len(last) == 1 and boxed:
        return read_spaced([(number, " ".join(cells)) for number, cells in rows])
    has_one_bar = len(last) == 2 and (is_spaced or not boxed) and all(len(cells) <= 2 for _, cells in rows)
    if has_one_bar and any(
        len(split_words(cells[1])) > 1 and not is_payoff(cells[1]) for _, cells in rows if cells[1:]
    ):
        return _read_one_bar(rows, len(numbers))
    sheet = Sheet("a grid", "bar")
    width = max((len(cells) for _, cells in rows), default=0)
    for position, (number, cells) in enumerate(rows):
        is_above = len(cells) == 1 and len(rows[min(position + 1, len(rows) - 1)][1]) > 1
        labels = is_above and not any(len(cells) > 1 for _, cells in rows[:position]) and width > 2
        found = column_labels(cells[0], (width - 1,)) if labels and lines[position][1][0].isspace() else None
        sheet.add(number, ["", *found] if found else cells)
    return sheet


def _read_one_bar(rows: list[tuple[int, list[str]]], width: int) -> Sheet:
    """A bar parts the labels from the payoffs, and spaces part the rest."""
    sheet = Sheet("a grid", "space", has_row_labels=True)
    first = next(i for i, (_, cells) in enumerate(rows) if len(cells) == 2)
    above = max((i for i in range(first) if any(rows[i][1])), default=None)
    corner, rest = rows[first][1]
    first_is_header = not corner or not all(map(is_payoff, split_words(rest)))
    for position, (number, cells) in enumerate(rows):
        if position == first and first_is_header:
            cells = [corner, *(column_labels(rest, (width,)) or split_words(rest))]
        elif position == above and not first_is_header:
            labels = column_labels(cells[0], (width, width + 1))
            cells = ["", *labels[-width:]] if labels else cells
        elif len(cells) == 2:
            cells = [cells[0], *split_words(cells[1])]
        sheet.add(number, cells)
    return sheet
