"""Telling `#` comments from rows that begin with `#`."""

import re

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import quoted
from saddlepoint.formats.table.cells import Line, Table
from saddlepoint.formats.table.numerals import is_payoff
from saddlepoint.formats.table.separator import split_line

_COMMENT = re.compile(r"\s*+#(?!\d| *+[,;\t|]|[A-Z/0]++[!?]|N/A)")
_END_COMMENT = re.compile(r'(?<=[\d\]),;%])\s++#(?:\s[^"|,;\t]*+|[a-z][^"|,;\t]*+)\Z|(?<=\d)\s++#\s[^"|]*+\Z')


def is_comment(line: str) -> bool:
    """A label such as `#1`, a column headed `#` and an error such as `#REF!` begin no comment."""
    return bool(_COMMENT.match(line))


def without_end_comment(line: str) -> str:
    found = _END_COMMENT.search(line, max(len(line) - 500, 0))
    return line[: found.start()] if found and re.search(r"\d", line[: found.start()]) else line


def shaped_comments(comments: list[Line], table: Table) -> list[Line]:
    """The lines that are rows after all. One with the shape of a row may also be a row that was taken out."""
    if not comments or not table.rows:
        return []
    known, sample = {cell for row in table.rows for cell in row.cells}, table.rows[-50:]
    shapes = {tuple(map(is_payoff, row.cells[1:])) for row in sample if len(row.cells) > 1}
    rows, choice = [], table.options.hidden
    for number, line in comments:
        bare = line.lstrip().lstrip("#").lstrip()
        first, *rest = split_line(bare, table.separator) or [""]
        name, shape = line.strip()[: len(line.lstrip()) - len(bare)] + first, tuple(map(is_payoff, rest))
        is_spaced, is_above = name.lstrip("#") != first, number < table.rows[0].line
        if name in known and rest:
            rows.append((number, line))
        elif shape in shapes and (any(shape) or not is_spaced or not known.isdisjoint([first, *rest])):
            if is_above and not any(shape) and known.isdisjoint([first, *rest]):
                rows += [(number, bare)] * (not is_spaced)  # a header, as some programs write it
            elif is_above and is_spaced and (first.endswith(":") or not is_payoff(table.rows[0].cells[-1])):
                continue  # a detail above the header
            elif not choice and (is_spaced or any(shape) or first in known):
                raise InputError(
                    f"{quoted(line.strip())} begins as a comment does, but has the shape of a row. If it is "
                    f"a row, {wording.use('hidden', 'use')}. If not, {wording.use('hidden', 'skip')}.",
                    f"line {number}",
                )
            elif choice != "skip":
                rows.append((number, bare if is_spaced or is_payoff(first) or first in known else line))
    if not rows:
        table.notes += [f"comments left out, first at line {comments[0][0]}"]
    return rows
