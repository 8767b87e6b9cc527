"""LaTeX matrices and tabulars."""

import re

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import line_at
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.numbers import MANY_PLAYERS
from saddlepoint.formats.table.options import Options

_GROUP = r"\{(?:[^{}]|\{[^{}]*+\})*+\}"
_BEGIN = re.compile(
    rf"\\begin\{{(?P<name>[a-zA-Z]{{0,9}}matrix\*?|(?P<columns>array|tabular[x*]?|longtable|game))\}}"
    rf"(?:\[[a-z]\])?(?(columns)(?:\s*+{_GROUP})?(?:{_GROUP})?(?:\[[^]]*+\])*+)"
)
_RULES = re.compile(rf"\\(?:hline|toprule|midrule|bottomrule|(?:cline|cmidrule(?:\(\w*\))?){_GROUP})")
_ROW_END = re.compile(r"\\\\(?:\[[^]]{1,20}\])?|\\cr\b")
_FRACTION = re.compile(r"\\(?:[dts]|nice)?frac\s*+(?:\{([^{}]*+)\}|(\d))\s*+(?:\{([^{}]*+)\}|(\d))")
_WRAPPER = re.compile(
    r"\\(?:text(?:bf|it|rm|sc)?|math(?:bf|rm|it)|mbox|emph|bm|num|(?:under|over)(?:line|bar)|ul|uline|boxed|fbox"
    r"|boldsymbol|(?:text)?color\{[^{}]*+\}|rotatebox(?:\[[^]]*+\])?\{[^{}]*+\})\s*+\{([^{}]*+)\}"
)
_SPAN = re.compile(rf"\\multi(column|row)\s*+\{{(\d{{1,3}})\}}\s*+{_GROUP}")
_SPACING = re.compile(rf"\\(?:left|right|displaystyle|bfseries|bf|q?quad)\b|\\[!()]|\\h?phantom{_GROUP}")
_FACTOR = re.compile(rf"(?:[-\d]|\\cdot|\\times|frac(?:{_GROUP}){{2}})[ \t]*+(?:\\left\s*+[(\[]\s*+)?\Z")


def is_latex(text: str) -> bool:
    return bool(
        _BEGIN.search(text)
        or ("\\\\" in text and re.search(r"&[^\n,;\t&]{0,200}?\\\\[ \t]*+(?:\n|\Z|[^\n&]*+&)", text))
    )


def latex_table(text: str, options: Options) -> Table:
    text = re.sub(r"(?<![\\\d])%.*", "", text)
    start, end = 0, len(text)
    if begin := _BEGIN.search(text):
        start, end = begin.end(), text.find(f"\\end{{{begin['name']}}}", begin.end())
        if end < 0:
            raise InputError(f"\\begin{{{begin['name']}}} has no \\end. Add it.", line_at(text, start))
        if another := _BEGIN.search(text, start):
            cause = "a second matrix begins here. Keep one game in a file."
            if re.search(r"&[^&,\n]*+,[^&,\n]*+,", text[start:end]):
                cause = f"a second table begins here, and LaTeX is read for two players only. {MANY_PLAYERS}"
            raise InputError(cause, line_at(text, another.start()))
        after = re.match(r"\\end\{[^}]*\}\s*+(?:\\right.\s*+)?[\^']", text[end:])
        if after or _FACTOR.search(text[max(begin.start() - 80, 0) : begin.start()]):
            raise InputError(
                "the matrix has a factor or an exponent. Work it into the entries.", line_at(text, start)
            )
    rows, line = [], text.count("\n", 0, start) + 1
    for row in _ROW_END.split(_RULES.sub("", text[start:end])):
        cells = []
        for cell in re.split(r"(?<!\\)&", row):
            span = _SPAN.search(cell)
            width = int(span[2]) if span and span[1] == "column" else 1
            cells += [plain_cell(_SPAN.sub("", cell)), *[""] * (width - 1)]
        rows.append((line + row[: len(row) - len(row.lstrip())].count("\n"), cells))
        line += row.count("\n")
    return Table("LaTeX", options).filled(rows)


def _fraction(found: re.Match[str]) -> str:
    """The bar of a fraction groups what is above it and what is below."""
    top, bottom = (found[1] or found[2] or "").strip(), (found[3] or found[4] or "").strip()
    top = f"({top})" if re.search(r".[-+−]", top) else top
    bottom = bottom if re.fullmatch(r"-?(?:[\d.,]*+|\\?[^\W\d]++)", bottom) else f"({bottom})"
    return f" {top}/{bottom}" + " " * found.string[found.end() : found.end() + 1].isalpha()


def plain_cell(cell: str) -> str:
    """Without its markup. A comma in braces is inside one number, and one beside markup parts two."""
    cell = _SPACING.sub("", re.sub(r"(?<!\\)\$|\^\{?(?:\*|\\ast|\\star)\}?", "", cell))
    cell = re.sub(r"(?<=\}),|,(?=\\)", ", ", re.sub(r"\{,\}(?!\d{3}\b)", ".", cell).replace("{,}", ","))
    cell = re.sub(r"\\[,;: ]|~", " ", cell)
    for _ in range(3):  # markup nests
        cell = _FRACTION.sub(_fraction, cell)
        cell = _WRAPPER.sub(r"\1", cell)
    cell = " ".join(cell.split())
    if cell.startswith("{") and cell.endswith("}") and "}" not in cell[:-1]:
        cell = cell[1:-1]
    return re.sub(r"\\([%$&#_{}])", r"\1", cell)
