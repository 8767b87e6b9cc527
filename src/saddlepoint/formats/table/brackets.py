"""Nested lists, numpy's printing, and MATLAB's square brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import line_at
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.delimited import split_delimited
from saddlepoint.formats.table.numbers import MANY_PLAYERS
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.records import side_of
from saddlepoint.formats.table.words import split_words

_CALL = re.compile(r"\b(?:\w++\.)?(?:array|matrix|Matrix|tensor)\((?=\s*+[\[{(])")
_CALL_END = re.compile(
    r"(?<=[]})])(?:\s*+,\s*+(?:dtype=[\w.'\"<]++|shape=\([\d, ]*+\)))*+\s*+\)(?=;?[ \t]*+$)", re.M
)
_OPENING = re.compile(r"\s*+(?:\w++\s*+=\s*+)?(?:[\[{(]\s*+[\[{(]|[\[{]\s*+[-+−.\d'\"])")
_ROW_OF_PAIRS = re.compile(r'\s*+\[[^][\n]*+\][ \t,;"|]*+\[[^\n]*+\n\s*+\S|\s*+\[\d*+,\d*+\]\s*+[^\s\[]')
_MARK = re.compile(r"""[][(){}]|"[^"\n]*+"|(?<!\w)'[^'\n]*+'""")
_SCALAR = re.compile(r"\b(?:np|numpy)\.(?:float|int)\d++\(([^()]*+)\)|\bFraction\((-?\d++), ?(\d++)\)")
_BARE_PAIRS = re.compile(r"[^\s,]++,[^\s,]++(?: [^\s,]++,[^\s,]++)++")
_LISTED_PAIR = re.compile(r"[\[{] ?([^][{}, ]++)(?:, ?| )([^][{}, ]++) ?[]}]")
_MATLAB_ROW = re.compile(r"(?:\([^()]*+\)|[^;\n])++")
_STRAY = re.compile(r"[^\s,;]")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_DEEPEST = 3  # the table, a row, and a pair of payoffs


@dataclass
class _Group:
    """Where a bracket opens and closes, and the groups inside it."""

    start: int
    end: int = 0
    parts: list["_Group"] = field(default_factory=list)


def bracketed_table(text: str, above: str, options: Options) -> Table | None:
    """None unless the text opens with a bracket that holds a row or a table. `above` is the line before."""
    text, calls = _CALL.subn("", _SCALAR.sub(lambda found: found[1] or f"{found[2]}/{found[3]}", text))
    if not _OPENING.match(text) or _ROW_OF_PAIRS.match(text):
        return None
    text, ends = _CALL_END.subn(lambda found: "\n" * found[0].count("\n"), text) if calls else (text, 0)
    if calls != ends:
        raise InputError("there is more here than one array. Keep the array alone.")
    limits.CELLS.check(text.count(",") // 2, "the table")
    table, groups = Table("a bracketed list", options, "brackets"), _groups(text)
    tops = groups[0].parts if len(groups) == 1 and _is_nested(text, groups[0]) else groups
    rows = _rows(text, groups[0] if len(groups) == 1 else _Group(groups[0].start - 1, len(text), groups))
    if len(tops) == 2 and all(_is_table(text, top) for top in tops):
        caption, first = text[tops[0].end + 1 : tops[1].start].strip(" \t\n,;"), list(_rows(text, tops[0]))
        # With two columns and no caption, these are also two rows of pairs.
        stand_apart = tops is groups and first[0][0] != first[-1][0]
        if caption or not tops[0].parts or len(first[0][1]) != 2 or stand_apart:
            second = list(_rows(text, tops[1]))
            if [side_of(above + text[: tops[0].start]), side_of(caption)] == [1, 0]:
                first, second = second, first
            table.second_table, rows = len(first), iter(first + second)
        table.may_be_two_tables = not table.second_table
    if text[groups[-1].end + 1 :].strip(" \t\n,;"):
        raise InputError("there is text after the closing bracket. Remove it.", line_at(text, groups[-1].end))
    return table.filled(rows)


def _groups(text: str) -> list[_Group]:
    opened = [_Group(-1)]
    for mark in _MARK.finditer(text):
        if mark[0] in _CLOSERS:
            if len(opened) > _DEEPEST:
                cause = f"brackets nest past the limit of {_DEEPEST}: table, row, pair. {MANY_PLAYERS}"
                raise InputError(cause, line_at(text, mark.start()))
            opened[-1].parts.append(group := _Group(mark.start()))
            opened.append(group)
        elif len(mark[0]) == 1:
            if len(opened) == 1 or _CLOSERS[text[opened[-1].start]] != mark[0]:
                raise InputError(f'"{mark[0]}" closes no bracket. Check them.', line_at(text, mark.start()))
            opened.pop().end = mark.start()
    if len(opened) > 1:
        start = opened[-1].start
        raise InputError(f'"{text[start]}" never closes. Add the closing bracket.', line_at(text, start))
    return opened[0].parts


def _is_nested(text: str, group: _Group) -> bool:
    """Whether the inner groups are rows. In MATLAB's `[(1, 2) (3, 4); ...]` they are cells."""
    if not group.parts or text[group.parts[0].start] != "(":
        return bool(group.parts)
    gaps = (text[a.end + 1 : b.start].strip() for a, b in zip(group.parts, group.parts[1:], strict=False))
    return all(gap == "," for gap in gaps) and not text[group.start + 1 : group.parts[0].start].strip()


def _is_table(text: str, group: _Group) -> bool:
    if group.parts:
        return text[group.parts[0].start] != "(" and not group.parts[0].parts
    return ";" in text[group.start : group.end] and text[group.start] == "["


def _rows(text: str, group: _Group) -> Iterator[tuple[int, list[str]]]:
    if _is_nested(text, group):
        spans = [(part.start + 1, part.end) for part in group.parts]
        edges = zip([group, *group.parts], [*(part.start for part in group.parts), group.end], strict=True)
        for before, end in edges:
            if stray := _STRAY.search(text, (before.start if before is group else before.end) + 1, end):
                cause = "there is text between the rows. If it is `...`, print the array in full."
                raise InputError(cause, line_at(text, stray.start()))
    else:
        spans = [row.span() for row in _MATLAB_ROW.finditer(text, group.start + 1, group.end)]
    line, seen = 1, 0
    for start, end in spans:
        line, seen = line + text.count("\n", seen, start), start
        row = _LISTED_PAIR.sub(r"(\1, \2)", " ".join(text[start:end].split()))
        if "," not in re.sub(r"\([^()]*+\)", "", row) or _BARE_PAIRS.fullmatch(row):
            yield line, split_words(row)
        else:
            yield line, split_delimited(re.sub(r"(?<!\w)'([^']*+)'", r'"\1"', row), ",")
