"""Tables drawn with bars and rules: Markdown, and grids typed or printed in a terminal."""

import re
from collections.abc import Iterator, Sequence

from saddlepoint.formats.table.cells import Line, Table
from saddlepoint.formats.table.latex import plain_cell
from saddlepoint.formats.table.numerals import is_payoff, unbolded
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.spaced import spaced_table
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


def barred_table(lines: Sequence[Line], options: Options) -> Table:
    boxed = all(BAR.match(line.lstrip()) for _, line in lines if BAR.search(line))
    rows = [(number, split_bars(line.lstrip()[boxed and bool(BAR.search(line)) :])) for number, line in lines]
    width = max((len(cells) for _, cells in rows), default=0)
    last = next((cells for _, cells in reversed(rows) if len(cells) == width and any(cells)), [""])
    numbers = split_words(last[-1])
    is_spaced = len(numbers) > 1 and not is_payoff(last[-1]) and all(map(is_payoff, numbers[-2:]))
    if is_spaced and width == 1:
        return spaced_table([(number, " ".join(cells)) for number, cells in rows], options)
    if is_spaced and width == 2:
        return Table("a grid", options, "space", has_row_labels=True).filled(
            _with_one_bar(rows, len(numbers))
        )
    first = next((i for i, (_, cells) in enumerate(rows) if len(cells) > 1), 0)
    # The labels of the columns may stand above the grid, without bars.
    is_bare = first and width > 2 and lines[first - 1][1][0].isspace() and is_payoff(rows[first][1][-1])
    if is_bare and (labels := column_labels(lines[first - 1][1], (width - 1,))):
        rows[first - 1] = rows[first - 1][0], ["", *labels]
    return Table("a grid", options, "bar").filled(rows)


def _with_one_bar(rows: list[tuple[int, list[str]]], width: int) -> Iterator[tuple[int, list[str]]]:
    """A bar parts the labels from the payoffs, and spaces part the rest."""
    first = next(i for i, (_, cells) in enumerate(rows) if len(cells) == 2)
    corner, rest = rows[first][1]
    first_is_header = not corner or not any(map(is_payoff, split_words(rest)[:1]))
    for position, (number, cells) in enumerate(rows):
        if position == first and first_is_header:
            cells = [corner, *(column_labels(rest, (width,)) or split_words(rest))]
        elif position == first - 1 and not first_is_header:
            labels = column_labels(cells[0], (width, width + 1))
            cells = ["", *labels[-width:]] if labels else cells
        elif len(cells) == 2:
            cells = [cells[0], *split_words(cells[1])]
        yield number, cells
