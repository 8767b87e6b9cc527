"""Which columns hold the moves and the payoffs, in a table with one line for each pair of moves."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from saddlepoint.formats.records import header_words
from saddlepoint.formats.table.numerals import is_number, is_payoff, is_word
from saddlepoint.formats.table.sheet import Row

SAMPLE_ROWS, MOST_COLUMNS = 40, 30
_TITLE_ROWS = 6
_MOVE = re.compile(
    r"\b(?:rows?|col(?:umn)?s?|moves?|actions?|strat\w*|choice|player|opponent|mine|theirs|attacker|defender)\b"
    r"|^(?:[ijrcxy]|[aps] [012ab])$"
)
_PAYOFF = re.compile(r"\b(?:pay ?(?:off|out)?s?|util\w*|rewards?|values?|profits?|gains?|returns?|u)\b")
_EXTRA = re.compile(
    r"\b(?:id|index|unnamed|seed|n|count|samples|trials|std\w*|sd|se|sem|err\w*|var|variance|ci"
    r"|notes?|comments?|remarks?|descriptions?)\b"
)
_PLAYER_PHRASE = re.compile(r"(?:row|column)\tplayer(?:['’]s)?", re.I)
_SIDES = (re.compile(r"\b(?:rows?|first|1)\b"), re.compile(r"\b(?:col(?:umn)?s?|second|2)\b"))


@dataclass(frozen=True)
class Columns:
    title: str
    header: list[str]
    """Empty if there is none."""
    start: int
    """The position of the first pair's row."""
    moves: list[int]
    payoffs: list[int]
    is_declared: bool
    """Whether the header calls the columns moves and payoffs."""


def cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def bare_words(name: str) -> str:
    """As `header_words`, but without percent signs, which do not tell moves from payoffs."""
    return " ".join(header_words(name).replace("%", "").split())


def side_of(name: str) -> int | None:
    """The player whom a column's name or a caption speaks of, if it speaks of just one."""
    sides = [side for side, pattern in enumerate(_SIDES) if pattern.search(bare_words(name))]
    return sides[0] if len(sides) == 1 else None


def names_payoff(name: str) -> bool:
    return bool(_PAYOFF.search(bare_words(name)))


def is_extra(name: str) -> bool:
    return bool(_EXTRA.search(bare_words(name)))


def is_row_and_column(names: Iterable[str]) -> bool:
    return set(map(bare_words, names)) in ({"row", "col"}, {"row", "column"})


def find_columns(rows: Sequence[Row], skip: Sequence[str] = ()) -> Columns | None:
    """Judged from the first rows alone. None of them is blank."""
    start = next(
        (
            i
            for i, row in enumerate(rows[:_TITLE_ROWS])
            if 3 <= len(row.cells) <= MOST_COLUMNS
            and any(map(is_payoff, row.cells))
            and (_is_below_header(rows, i) or not any(map(_is_header, rows[i + 1 : _TITLE_ROWS])))
        ),
        None,
    )
    if start is None or len(sample := rows[start : start + SAMPLE_ROWS]) < 2:
        return None
    header = rows[start - 1].cells if start and _is_header(rows[start - 1]) else []
    width = len(header) or len(sample[-1].cells)
    if width > MOST_COLUMNS or 2 * sum(len(row.cells) > width for row in sample) > len(sample):
        return None
    if any(_PLAYER_PHRASE.fullmatch("\t".join(pair)) for pair in pairwise(header)):
        return None  # words that were cut apart, as in the title `Row player payoffs`
    names = list(map(bare_words, header)) or [""] * width
    skipped = {name.strip().casefold() for name in skip}
    kept = [
        j
        for j in range(width)
        if any(cell(row, j) for row in sample)
        and not (header and (not header[j] or header[j].casefold() in skipped or _EXTRA.search(names[j])))
    ]
    numeric = [j for j in kept if 2 * sum(is_payoff(cell(row, j)) for row in sample) >= len(sample)]
    paying = [j for j in numeric if _PAYOFF.search(names[j])]
    filled = [
        j for j in kept if j not in paying and 2 * sum(bool(cell(row, j)) for row in sample) > len(sample)
    ]
    worded = [j for j in filled if any(is_word(cell(row, j)) for row in sample) and j not in numeric]
    called = [j for j in filled if _MOVE.search(names[j])]
    is_declared = is_row_and_column(names[j] for j in called[:2]) or (len(called) >= 2 and bool(paying))
    if is_declared:
        moves = called[:2]
    elif len(worded) >= 2:
        varied = [j for j in worded if len({cell(row, j) for row in sample}) > 1]
        moves = (varied if len(varied) >= 2 else worded)[:2]
    elif paying:
        moves = [j for j in filled if j < paying[0]][:2]
    else:
        return None
    payoffs = paying or [j for j in numeric if j not in moves]
    if len(moves) < 2 or not payoffs or (not header and payoffs[0] < moves[1]):
        return None
    if header and not header[0] and (not header[1] or all(is_number(cell(sample[0], j)) for j in moves)):
        return None  # a blank corner, above one or two columns of labels
    for pair in (moves, payoffs):
        if len(pair) == 2 and [side_of(names[j]) for j in pair] == [1, 0]:
            pair.reverse()
    title = " ".join(filter(None, rows[0].cells)) if start > bool(header) else ""
    return Columns(title, header, start, moves, payoffs, is_declared)


def _is_below_header(rows: Sequence[Row], i: int) -> bool:
    return i > 0 and _is_header(rows[i - 1]) and len(rows[i - 1].cells) == len(rows[i].cells)


def _is_header(row: Row) -> bool:
    return sum(map(bool, row.cells)) >= 3 and not any(map(is_payoff, row.cells))
