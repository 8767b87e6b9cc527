"""Rows of pairs in square brackets, as GameTheory.jl prints them."""

import re

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import line_at
from saddlepoint.formats.table.pairs import read_text_table
from saddlepoint.formats.table.sheet import Options
from saddlepoint.strategic.game import TableGame

_NUMBER = r"[-+−]?+[.\d][-+\w./%]*+"
_PAIR = re.compile(rf"\[ *+({_NUMBER})(?: *+[,;] *+| ++)({_NUMBER}) *+\]")
_ROW = re.compile(rf'^[ \t"|]*+{_PAIR.pattern}(?:[ \t,;"|]*+{_PAIR.pattern})++', re.M)
_JULIA = re.compile(r"^[ \t]*+((?:\d{1,9}[×x])++\d{1,9}) (?:\w++\.)?NormalFormGame\b.*+", re.M | re.I)


def read_square_pairs(text: str, options: Options) -> TableGame | None:
    if "[" not in text or re.search(r"[\[({]\s*+\[", text):
        return None
    julia = _JULIA.search(text, 0, 2000)
    is_one_line = "\n" not in text.strip()
    rows = _ROW.findall(text.replace(";", "\n") if is_one_line else text)
    if not (julia or len(rows) > 1 or (rows and len(re.findall(r"^\s*?\[", text.strip()[:2000], re.M)) > 1)):
        return None
    body = text.replace("//", "/")
    if julia:
        shape, place = list(map(int, re.split("[×xX]", julia[1]))), line_at(text, julia.start())
        if len(shape) > 2:
            raise InputError("a printed game is read only if it has two players. Save it as .nfg.", place)
        body = "\n" * text.count("\n", 0, julia.start()) + text[julia.end() :].replace("//", "/")
    game = read_text_table(_PAIR.sub(r"(\1, \2)", body), None, options, is_one_line)
    if julia and not options.skip and shape != list(map(len, game.moves)):
        raise InputError(f"the table below is not {julia[1]}. Print it in full.", place)
    return game
