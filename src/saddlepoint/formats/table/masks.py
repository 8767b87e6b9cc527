"""Numerals that stand in for formulas while a text is cut, since its layout is told from its numbers."""

import re
from dataclasses import replace

from saddlepoint.core.errors import InputError
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.formula_cells import Kind, Letters
from saddlepoint.formats.table.latex import is_latex
from saddlepoint.formats.table.options import Options
from saddlepoint.formats.table.source import Typed, open_table
from saddlepoint.formats.table.spaced import FOOTNOTE

_SIGN = "[-+−–*/^×·]"
_GROUP = r"\((?:[^(),;|\t\n\"]|\((?:[^(),;|\t\n\"]|\([^(),;|\t\n\"]{1,200}+\)){1,200}+\)){1,200}+\)"
_CALL = r"(?:min|max|abs)\((?:[^()\n]|\((?:[^()\n]|\([^()\n]{1,200}+\)){1,200}+\)){1,200}+\)"
_RUN = rf"(?:{_CALL}|{_GROUP}|[\w.%]|{_SIGN})++"
_FORMULA = re.compile(rf"{_RUN}(?: {_SIGN} {_RUN})*+")


class Masks:
    def __init__(self, text: str) -> None:
        self._prefix = "9081726"
        while self._prefix in text:
            self._prefix += str(len(self._prefix) % 7) * len(self._prefix)
        self._masks, self._texts = dict[str, str](), dict[str, str]()
        self.pattern = re.compile(rf"{self._prefix}\d{{8}}")

    def hide(self, text: str) -> str:
        mask = self._masks.setdefault(text, f"{self._prefix}{len(self._masks):08}")
        self._texts[mask] = self.shown(text)
        return mask

    def shown(self, text: str) -> str:
        if self._prefix not in text:
            return text
        return self.pattern.sub(lambda found: self._texts.get(found[0], found[0]), text)

    def without_formulas(self, line: str, letters: Letters) -> str:
        """A letter that has no value stays unless it may be half of a pair, since it is often a label."""

        def masked(found: re.Match[str]) -> str:
            kind, around = letters.kind(found[0]), line[max(found.start() - 2, 0) : found.end() + 1]
            is_payoff = kind == Kind.UNSET and ("," in around or not letters.is_name(found[0]))
            return self.hide(found[0]) if kind == Kind.FORMULA or is_payoff else found[0]

        if re.search(r"\\[a-z]{2}", line):  # LaTeX in Markdown is read from the formulas as they stand
            return line
        hidden = _FORMULA.sub(masked, line)
        is_prose = re.search(rf"{self.pattern.pattern},? (?:[^\W\d]{{2}}|=)", hidden) and not re.search(
            r"\S(?:[,;|]\S|\t|  | \|)", line
        )
        return line if is_prose or FOOTNOTE.match(line) else hidden


def table_with_formulas(source: object, options: Options, letters: Letters) -> Table:
    if not isinstance(source, str) or is_latex(source) or re.match(r'\W*\{\s*+"', source[:200]):
        return open_table(source, options)
    masks = Masks(source)
    text = "".join(masks.without_formulas(line, letters) for line in source.splitlines(keepends=True))
    try:
        table = open_table(Typed(text) if isinstance(source, Typed) else text, options)
    except InputError as error:
        raise InputError(masks.shown(error.cause), error.place) from None
    header, *rows = (Row(line, list(map(masks.shown, cells))) for line, cells in (table.header, *table.rows))
    notes = list(map(masks.shown, table.notes))
    return replace(table, header=header, rows=rows, title=masks.shown(table.title), notes=notes)
