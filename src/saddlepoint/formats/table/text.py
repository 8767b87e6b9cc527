"""Telling from a text's content how it is laid out, and cutting it into cells."""

import re
from collections.abc import Sequence

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import quoted
from saddlepoint.formats.table.bars import barred_table, is_rule
from saddlepoint.formats.table.brackets import bracketed_table
from saddlepoint.formats.table.cells import Line, Table
from saddlepoint.formats.table.comments import is_comment, shaped_comments, without_end_comment
from saddlepoint.formats.table.delimited import delimited_table
from saddlepoint.formats.table.gte import gte_table
from saddlepoint.formats.table.latex import is_latex, latex_table
from saddlepoint.formats.table.matlab import matlab_table, starts_matlab_display
from saddlepoint.formats.table.numerals import is_payoff
from saddlepoint.formats.table.objects import json_table
from saddlepoint.formats.table.options import SEPARATORS, Options
from saddlepoint.formats.table.pgn import is_pgn, pgn_table
from saddlepoint.formats.table.separator import likeliest_separator
from saddlepoint.formats.table.spaced import spaced_table, without_name_beside
from saddlepoint.formats.table.tuples import tuples_table
from saddlepoint.report.spreadsheet import INNER_GUARDS

SEP_LINE = re.compile(r'\s*+"?sep=(.)"?[,;\t]*+ *+', re.I)
_BLANK_CSV_CORNER = re.compile(r'(?:" ")?,(?:"[^"]*+"|[^"\n;\t|])*+\n')
MOVE_OF, PAYOFF_TO = "Move of ", "Payoff to "
"""How the headers begin in the CSV that Saddlepoint writes for three or more players."""
_WRITTEN_PROFILES = re.compile(rf'(?:"{MOVE_OF}(?:[^"]|"")*+",|{MOVE_OF}[^",\n]*+,){{3,}}+"?{PAYOFF_TO}')
_JULIA_HEADING = re.compile(r"\s*+\d++[×x]\d++ (?:\w++\.)?NormalFormGame\b")
_PAIRS_WITH_COMMAS = re.compile(r"(?<![^\s;])(?:[-\d./]++,[-\d./]++, ++)++[-\d./]++,[-\d./]++(?= *+(?:;|\Z))")
_TITLE_LINES = 6
_MARKS = frozenset("#`~-=+|:_ \t") | frozenset(map(chr, range(0x2500, 0x2580)))


def text_table(text: str, options: Options, typed: bool) -> Table:
    limits.CELLS.check(text.count("\n") // 2, "the number of lines")
    if is_pgn(text):
        return pgn_table(text, options)
    # Below a blank corner, labels may look like any other layout.
    has_profiles = _WRITTEN_PROFILES.match(text)
    separator = options.separator or ("comma" if has_profiles or _BLANK_CSV_CORNER.match(text) else None)
    if not separator and is_latex(text):
        return latex_table(text, options)
    lines, comments = _content(text)
    if lines and (named := SEP_LINE.fullmatch(lines[0][1])):
        separator = separator or {sign: name for name, sign in SEPARATORS.items()}.get(named[1])
        del lines[0]
    if lines and _JULIA_HEADING.match(lines[0][1]):
        del lines[0]
    for start, (number, line) in enumerate([] if separator else lines[:_TITLE_LINES]):
        if table := _printed(text, lines, start, options):
            table.title = table.title or (lines[0][1].strip() if start else "")
            return table
        if start == len(lines) - 1 and (rows := _rows_of_one_line(number, line, typed)):
            table = _cut(rows, likeliest_separator(rows, options), options)
            table.layout, table.unit = f"{table.layout}, with semicolons ending the rows", "row"
            return table
        is_row = sum(map(is_payoff, re.split(r"[][()\s,]+", line[:200]))) > 1
        if is_row or (re.search(r"[;|\t]", line) and "payoff" not in line):
            break  # this line is no title, so no other layout can begin below it
    separator = separator or likeliest_separator(lines, options)
    table = _cut(lines, separator, options)
    if shaped := shaped_comments(comments, table):
        table = _cut(sorted([*lines, *shaped]), separator, options)
    if (has_profiles or text.startswith(INNER_GUARDS)) and table.rows:
        table.is_marked, table.has_row_labels, table.header = True, True, table.rows.pop(0)
    return table


def _content(text: str) -> tuple[list[Line], list[Line]]:
    """The lines that are no fences or rules, and apart from them the comments."""
    lines, comments, in_quotes = [], [], False
    for number, line in enumerate(text.split("\n"), 1):
        if in_quotes:
            in_quotes = line.count('"') % 2 == 0
        elif line[:1] in _MARKS and is_comment(line):
            comments.append((number, line))
            continue
        elif not line.strip() or (
            line[0] in _MARKS and (line.lstrip()[:3] in ("```", "~~~") or is_rule(line))
        ):
            continue
        elif '"' in line and line.count('"') % 2:
            in_quotes = bool(re.search(r'(?:^|[,;\t] ?)"(?:[^"]|"")*+\Z', line))
        elif "#" in line:
            line = without_end_comment(line)
        elif ", " in line and '"' not in line and "\t" not in line:
            # In `3,3, 0,5` only the commas before spaces part the cells.
            line = _PAIRS_WITH_COMMAS.sub(lambda found: found[0].replace(", ", "  "), line)
        lines.append((number, line))
    return lines, comments


def _printed(text: str, lines: list[Line], start: int, options: Options) -> Table | None:
    """The table, if a program's own notation begins at this line."""
    line = lines[start][1]
    if starts_matlab_display(line):
        return matlab_table(lines[start:], options)
    if not re.match(r"\s*+(?:[\[{(<]|[\w.]++\s*+[=(])", line):
        return None
    kept = dict(lines[start:])
    rest = "\n".join(kept.get(number, "") for number in range(1, lines[-1][0] + 1))
    if re.match(r'\s*+(?:\[\s*+)?\{\s*+"(?:[^"\\]|\\.)*+"\s*+:', rest):
        return json_table(rest, options)
    if re.match(r"\s*+<(?:[?!]|gte|html|table)", rest, re.I):
        return gte_table(rest, options)
    above = lines[start - 1][1] if start else ""
    return tuples_table(rest, above, text, options) or bracketed_table(rest, above, options)


def _cut(lines: Sequence[Line], separator: str, options: Options) -> Table:
    if separator not in ("space", "bar"):
        return delimited_table(lines, separator, options)
    lines, notes = without_name_beside(lines)
    table = spaced_table(lines, options) if separator == "space" else barred_table(lines, options)
    table.notes += notes
    return table


def _rows_of_one_line(number: int, line: str, typed: bool) -> list[Line] | None:
    pieces = [piece.strip() for piece in re.split(r";(?![^();]*+\))", line.strip().removesuffix(";"))]
    if len(pieces) == 1 and (
        mark := re.search(r"\d\)? ++\(?-?\d[^\s|/]*+ ++([|/]) ++[^\s|/]++ ++[-(\d]", line)
    ):
        raise InputError(f'"{mark[1]}" does not end a row. Use a semicolon, or a new line.', f"line {number}")
    if len(pieces) == 1 or not (typed or re.search(r"[^\s,;][\s,]+[^\s,;]", pieces[-1])):
        return None
    if not typed and all(
        re.fullmatch(r"\S++", piece) and is_payoff(piece.strip('"')) for piece in pieces[1:]
    ):
        if not is_payoff(re.split(r"[\s,]", pieces[0])[0]):
            return None  # a label, and its payoffs
        if not any(",-" in piece for piece in pieces):
            cause = f"{quoted(pieces[-1])} could be one cell or a whole row. Put each row on its own line"
            fix = f"{wording.use('separator', 'semicolon')} if this is a single row"
            raise InputError(f"{cause}, or {fix}.", f"line {number}")
    if "" in pieces:
        raise InputError("it is empty. Fill it in, or remove a semicolon.", f"row {pieces.index('') + 1}")
    return list(enumerate(pieces, 1))
