"""Cutting text into cells that are mostly words. The separator is the one that gives most lines one width."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from saddlepoint.core.errors import InputError
from saddlepoint.formats.table.delimited import Line, split_line
from saddlepoint.formats.table.grids import BAR, is_rule, split_bars
from saddlepoint.formats.table.layout import SEP_LINE
from saddlepoint.formats.table.sheet import SEPARATORS

Cells = tuple[int, list[str]]
"""A line's number, and its cells."""

_SAMPLE_LINES, _SAMPLE_LENGTH, _BLOCK = 60, 4000, 1 << 20
_SPACED = {
    "gaps": re.compile(r'"([^"]*+)"|(\S++(?: \S++)*+)'),
    "space": re.compile(r'"([^"]*+)"|(\S++)'),
}
_COMMENT = re.compile(r"\s*+#(?!\d|[,;\t|]|[A-Z/0]++[!?]|N/A|  ++\S)")
_MARKS = frozenset("#`~-=+|:_ \t") | frozenset(map(chr, range(0x2500, 0x2580)))


def cut_text(
    text: str, separator: str | None, comments: list[Line], doubts: list[str]
) -> tuple[str, Iterator[Cells]]:
    """The separator's name, and each line's cells. Comments and warnings are added as they are met."""
    sample = list(islice((line for line in _content(_lines(text), []) if line[1].strip()), _SAMPLE_LINES))
    if sample and (named := SEP_LINE.fullmatch(sample[0][1])):
        separator = separator or {sign: name for name, sign in SEPARATORS.items()}.get(named[1])
        text, sample = text.replace(named[0], "", 1), sample[1:]
    choices = ["tab", "bar", "semicolon", "comma", "gaps", "space"]
    choices = choices[-2:] if separator == "space" else [separator] if separator else choices
    agreeing = {name: _agreeing([line[:_SAMPLE_LENGTH] for _, line in sample], name) for name in choices}
    # Names hold spaces, so a few bad lines must not make those pass for the separator.
    best = max(choices, key=lambda name: agreeing[name] * (1 if name in _SPACED else 1.9))
    if best in _SPACED or best == "bar":
        lines = _content(_lines(text), comments)
        return best.replace("gaps", "space"), ((number, split(line, best)) for number, line in lines)
    sign = SEPARATORS[best]
    is_spaced = f'{sign} "' in text or all(f"{sign} " in line for _, line in sample[-3:])
    return best, _delimited(_lines(text), sign, is_spaced, comments, doubts)


def split(line: str, separator: str) -> list[str]:
    if separator in _SPACED:
        return [inside or bare for inside, bare in _SPACED[separator].findall(line)]
    if separator == "bar":
        return split_bars(line.strip()[bool(BAR.match(line.lstrip())) :])
    return split_line(line, SEPARATORS[separator])


def _agreeing(sample: list[str], separator: str) -> int:
    widths = Counter(len(split(line, separator)) for line in sample)
    return max((count for width, count in widths.items() if width > 1), default=0)


def _lines(text: str) -> Iterator[Line]:
    """Block by block, since a list of all lines takes several times the text's memory."""
    start, number = 0, 1
    while start < len(text):
        end = len(text) if (end := text.find("\n", start + _BLOCK)) < 0 else end
        yield from enumerate(block := text[start:end].split("\n"), number)
        start, number = end + 1, number + len(block)


def _content(lines: Iterable[Line], comments: list[Line]) -> Iterator[Line]:
    return (line for line in lines if line[1][:1] not in _MARKS or not _is_aside(line, comments))


def _is_aside(line: Line, comments: list[Line]) -> bool:
    if _COMMENT.match(line[1]):
        comments.append(line)
        return True
    return line[1].lstrip().startswith(("```", "~~~")) or is_rule(line[1])


def _delimited(
    lines: Iterator[Line], sign: str, is_spaced: bool, comments: list[Line], doubts: list[str]
) -> Iterator[Cells]:
    for number, line in _content(lines, comments):
        if '"' not in line:
            yield number, (line.replace(f"{sign} ", sign) if is_spaced else line).split(sign)
            continue
        taken = [line + "\n"]
        try:
            cells = next(csv.reader(_continued(taken, lines), delimiter=sign, skipinitialspace=is_spaced))
        except csv.Error:
            cause = "a quote opens here and does not close, or a cell is too long. Check the quotes."
            raise InputError(cause, f"line {number}") from None
        if len(taken) > 1:
            doubts += _swallowed(number, taken, cells, sign, is_spaced)
        yield number, cells


def _swallowed(number: int, taken: list[str], cells: list[str], sign: str, is_spaced: bool) -> list[str]:
    """A cell of several lines may come from a quote that was left open until the next one."""
    holds_records = any("\n" in cell and cell.count(sign) >= max(len(cells) - 1, 1) for cell in cells)
    last = number + len(taken) - 1
    try:
        next(csv.reader(taken, delimiter=sign, skipinitialspace=is_spaced, strict=True))
    except csv.Error:
        if holds_records:
            cause = f"a quote opens here and takes in the lines up to {last}. Close it, or delete it."
            raise InputError(cause, f"line {number}") from None
    else:
        if not holds_records:
            return []
    return [f"Lines {number} to {last} were read as one record, since a quote spans them. Check the quotes."]


def _continued(taken: list[str], rest: Iterator[Line]) -> Iterator[str]:
    """A quoted cell may take further lines, which are added to the first."""
    yield taken[0]
    for _, following in rest:
        taken.append(following + "\n")
        yield taken[-1]
    raise csv.Error
