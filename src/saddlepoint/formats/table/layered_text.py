"""Cutting a text whose cells hold three or more payoffs, as `4, 4, 4` does."""

import re

from saddlepoint.formats.table.bars import BAR, is_rule
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.formula_cells import Kind, Letters
from saddlepoint.formats.table.masks import Masks
from saddlepoint.formats.table.options import SEPARATORS, Options
from saddlepoint.formats.table.separator import split_line
from saddlepoint.formats.table.text import SEP_LINE

_NUMBER = r"(?:\*\*)?[-+−–]?[$€£]?[\d.½¼¾][\d./%€*]*+(?:[eE][-+]?\d++)?"
_BRACKETED = re.compile(r"[(\[] *+[^][()\n,;]++(?:[,;][^][()\n,;]++)++[)\]]")
_BARE = re.compile(rf'(?<![^\s|│;"])(?<!, ){_NUMBER}(?: ?, *+{_NUMBER})++(?![^\s|│;"])')
_SAMPLE_LINES, _SAMPLE_LENGTH = 60, 1000


def layered_table(text: str, options: Options, letters: Letters) -> Table | None:
    """Between spaces, a line without payoffs stays whole, since it may be a caption or a header."""
    text = re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text
    masks, lines, start = Masks(text), [], text.strip().split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    if len(start) < 2 or not any(_has_three(line[:_SAMPLE_LENGTH], masks, letters) for line in start):
        return None
    for number, line in enumerate(text.lstrip("\ufeff").splitlines(), 1):
        if line.strip() and not (is_rule(line) or SEP_LINE.fullmatch(line) or line.lstrip()[:3] == "```"):
            lines.append((number, line, _without_cells(masks.without_formulas(line, letters), masks)))

    def first_cell(hidden: str) -> int | None:
        starts = (one.start() for one in masks.pattern.finditer(hidden) if has_several(masks.shown(one[0])))
        return next(starts, None)

    def has_several(cell: str) -> bool:
        return len(letters.payoffs(cell)) > 1 and letters.kind(cell) != Kind.WORD

    if not (sample := [hidden for _, _, hidden in lines if first_cell(hidden) is not None][-3:]):
        return None
    sample = [BAR.sub("|", re.sub(r'"[^"]*+"', "", hidden)) for hidden in sample]
    found = (name for name, sign in SEPARATORS.items() if all(sign in hidden for hidden in sample))
    separator = options.separator or next(found, "space")

    def cells(line: str, hidden: str) -> list[str]:
        start = first_cell(hidden)
        if separator != "space":
            is_cut = separator != "bar" or BAR.search(line)
            return list(map(masks.shown, split_line(hidden, separator))) if is_cut else [line]
        if start is None:
            return [line]
        label, *rest = re.split(r"\s{2,}", hidden[:start].strip().strip('"'))
        words = [*filter(None, [label]), *rest, *split_line(hidden[start:], separator)]
        return list(map(masks.shown, words))

    layouts = {"space": "text separated by spaces", "bar": "a grid"}
    table = Table(layouts.get(separator, f"{separator}-separated text"), options, separator)
    return table.filled((number, cells(line, hidden)) for number, line, hidden in lines)


def _has_three(line: str, masks: Masks, letters: Letters) -> bool:
    """Whether some cell has three payoffs. Numbers between commas that fill the line are a row of cells."""
    hidden = _without_cells(masks.without_formulas(line, letters), masks).strip()
    cells = [masks.shown(mask) for mask in masks.pattern.findall(hidden) if mask != hidden or "(" in line]
    return any(len(letters.payoffs(cell)) > 2 for cell in cells)


def _without_cells(line: str, masks: Masks) -> str:
    """Commas beside cells in brackets are separators."""
    hidden = _BRACKETED.sub(lambda found: masks.hide(found[0]), line)
    is_cut = hidden != line and re.search(r"[)\]] *+, *+[(\[]", line)
    return hidden if is_cut else _BARE.sub(lambda found: masks.hide(found[0]), hidden)
