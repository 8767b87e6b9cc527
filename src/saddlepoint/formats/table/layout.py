"""Telling from a text's content how it is laid out."""

import re
from collections.abc import Callable, Sequence

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import quoted
from saddlepoint.formats.datasets.chart_cells import is_gap, is_record
from saddlepoint.formats.table.brackets import bracketed_part, read_brackets
from saddlepoint.formats.table.delimited import Line, read_delimited, split_line
from saddlepoint.formats.table.grids import BAR, is_rule, read_grid, split_bars
from saddlepoint.formats.table.latex import is_latex, read_latex
from saddlepoint.formats.table.matlab import read_matlab_display, starts_matlab_display
from saddlepoint.formats.table.numerals import PAIR_MARK, is_number, is_payoff, is_placeholder, is_word
from saddlepoint.formats.table.sheet import SEPARATORS, Sheet
from saddlepoint.formats.table.spaced import read_spaced
from saddlepoint.formats.table.words import split_words
from saddlepoint.report.spreadsheet import INNER_GUARDS

SEP_LINE = re.compile(r'\s*+"?sep=(.)"?[,;\t]*+ *+', re.I)
_BLANK_CSV_CORNER = re.compile(r'(?:" ")?,(?:"[^"]*+"|[^"\n;\t|])*+\n')
_HASH_LABEL = re.compile(r"\s*+#(?:\d|[,;\t|]|[A-Z/0]++[!?]|N/A)")
_END_COMMENT = re.compile(r'\s++#\s[^"|,;\t]*+\Z|(?<=[\d\]),;])\s++#(?:\s|(?=[a-z]))[^"|]*+\Z')
_TITLE_LINES = 6
_SAMPLE_LINES, _SAMPLE_LENGTH = 40, 3000


def read_sheet(text: str, separator: str | None, typed: bool) -> Sheet:
    """Cut the text into cells. In a table `typed` on one line, semicolons always end rows."""
    limits.CELLS.check(text.count("\n") // 2, "the number of lines")
    if re.match(r'\s*+\{\s*+"format":', text):
        raise InputError(f"this is a solution, not a game. To check it, run {wording.command('verify')}.")
    if text.lstrip().startswith(('{"', "{\n", "<")) and re.match(
        r'\s*+(?:\{\s*+"[^"]*+":|<[?!]|<(?:html|table))', text
    ):
        raise InputError("this is JSON, XML or HTML, not a payoff table. Save the table as CSV.")
    has_blank_corner = bool(_BLANK_CSV_CORNER.match(text))  # then no label can pass for another layout
    if not (separator or has_blank_corner) and is_latex(text):
        return read_latex(text)
    lines, skipped = _content(text)
    first = next((i for i, (_, line) in enumerate(lines) if line.strip()), None)
    if first is None:
        raise InputError("there is no table here: it is empty, or holds only # comments.")
    if named := SEP_LINE.fullmatch(lines[first][1]):
        lines = lines[first + 1 :]
        separator = separator or {sign: name for name, sign in SEPARATORS.items()}.get(named[1])
    separator = separator or ("comma" if has_blank_corner else None)
    sheet = _read_by(lines, separator) if separator else _read_unnamed(lines, typed)
    sheet.has_inner_guards = text.startswith(INNER_GUARDS)
    if skipped:
        sheet.warnings.append(f"Line {skipped} looks like a row, but was skipped as a # comment.")
    return sheet


def _content(text: str) -> tuple[list[Line], int | None]:
    """The lines that are no comments, fences or rules, and the first comment that looks like a row."""
    lines, skipped, in_quotes = [], None, False
    for number, line in enumerate(text.split("\n"), 1):
        if in_quotes:
            in_quotes = line.count('"') % 2 == 0
        elif line.lstrip().startswith(("```", "~~~")) or is_rule(line):
            continue
        elif line.lstrip().startswith("#") and not _is_hash_label(line):
            words = re.split(r"[\s,;|]+", line.strip("# \t,;|")[-200:])
            if len(words) > 1 and all(map(is_number, words[-2:])):
                skipped = skipped or number
            continue
        elif line.count('"') % 2:
            in_quotes = bool(re.search(r'(?:^|[,;\t] ?)"(?:[^"]|"")*+\Z', line))
        elif "#" in line[-500:] and re.search(r"\d", line.partition("#")[0]):
            line = line[:-500] + _END_COMMENT.sub("", line[-500:])
        lines.append((number, line))
    return lines, skipped


def _is_hash_label(line: str) -> bool:
    """Whether a line such as `#1,10,-5` or `#REF!,#REF!` is a row, although it begins with #."""
    cells = re.split(r"[,;\t|]" if re.search(r"[,;\t|]", line) else r"\s+", line.strip(), maxsplit=2)
    return is_placeholder(cells[0].strip()) or (
        bool(_HASH_LABEL.match(line))
        and len(cells) > 1
        and (cells[0] == "#" or is_payoff(cells[1].strip(' "')))
    )


def _read_by(lines: Sequence[Line], separator: str) -> Sheet:
    if separator == "space":
        return read_spaced(lines)
    return read_grid(lines) if separator == "bar" else read_delimited(lines, separator)


def _read_unnamed(lines: Sequence[Line], typed: bool) -> Sheet:
    filled = [(number, line) for number, line in lines if line.strip()]
    for position, (number, line) in enumerate(filled[:_TITLE_LINES]):
        if starts_matlab_display(line):
            return read_matlab_display(filled[position:])
        if re.match(r"\s*+(?:[\[{(]|[\w.]++\s*+[=(])", line):
            numbered = dict(filled[position:])
            if inside := bracketed_part("\n".join(numbered.get(i, "") for i in range(1, lines[-1][0] + 1))):
                return read_brackets(inside)
        if position == len(filled) - 1 and (rows := _rows_of_one_line(number, line, typed)):
            sheet = _read_by(rows, _likeliest_separator(rows))
            sheet.layout += ", with semicolons ending the rows"
            return sheet
        if re.search(r"[;|\t]", line) or sum(map(is_payoff, re.split(r"[\s,]+", line[:200].strip()))) > 1:
            break  # this line is no title, so no layout can begin below it
    return _read_by(lines, _likeliest_separator(filled))


def _rows_of_one_line(number: int, line: str, typed: bool) -> list[Line] | None:
    pieces = re.split(r";(?![^();]*+\))", line.strip().removesuffix(";"))
    if len(pieces) == 1 or not (typed or re.search(rf"[^\s,;][\s,{PAIR_MARK}]+[^\s,;]", pieces[-1])):
        return None
    is_cell = [is_payoff(piece.strip(' "')) for piece in pieces]
    starts_with_label = not is_cell[0] and not is_payoff(re.split(r"[\s,]", pieces[0].strip())[0])
    if not typed and starts_with_label and all(is_cell[1:]):
        return None
    if not typed and all(is_cell):
        raise InputError(
            f"{quoted(pieces[-1].strip())} could be one cell or a whole row. Put each row on its own line, "
            f"or {wording.use('separator', 'semicolon')} if this is a single row.",
            f"line {number}",
        )
    if blank := next((i for i, piece in enumerate(pieces, 1) if not piece.strip()), None):
        raise InputError(f"row {blank} is empty. Fill it in, or remove a semicolon.", f"line {number}")
    return [(row if typed else number, piece.strip()) for row, piece in enumerate(pieces, 1)]


def _likeliest_separator(lines: Sequence[Line]) -> str:
    """The separator under which most lines look like rows of payoffs. Earlier ones win ties."""
    ends = [*lines[:_SAMPLE_LINES], *lines[_SAMPLE_LINES:][-_SAMPLE_LINES:]]
    sample = [line[:_SAMPLE_LENGTH] for _, line in ends]
    splitters: dict[str, Callable[[str], list[str]]] = {
        "tab": lambda line: split_line(line, "\t"),
        "bar": _split_at_bars,
        "semicolon": lambda line: split_line(line, ";"),
        "comma": lambda line: split_line(line, ","),
        "space": _split_at_spaces,
    }

    for name in ("tab", "bar", "semicolon", "comma"):
        split = split_bars if name == "bar" else splitters[name]
        if _has_fitting_header([split(line.strip("| ") if name == "bar" else line) for line in sample]):
            return name

    def likeness(name: str) -> tuple[int, int, bool]:
        rows = [splitters[name](line)[: 40 if len(line) == _SAMPLE_LENGTH else None] for line in sample]
        rows = [cells for cells in rows if len(cells) > 1]
        flawless = sum(map(_is_row, rows))
        return (
            flawless + sum(any(map(is_payoff, cells)) for cells in rows),
            0 if flawless else len(rows),
            bool(rows),
        )

    best = max(splitters, key=likeness)
    if likeness(best)[2]:
        return best
    return "comma" if any('"' in line for line in sample) else "space"


def _has_fitting_header(rows: list[list[str]]) -> bool:
    """Whether a line of labels stands over rows as wide. Then any spaces are inside the cells."""
    start = next((i for i, cells in enumerate(rows[:_TITLE_LINES]) if sum(map(bool, cells)) > 1), 0)
    start += (
        len(rows) > start + 2
        and len(rows[start]) < len(rows[start + 1])
        and all(map(is_word, rows[start + 1][1:]))
    )
    if len(rows) < start + 2 or len(header := rows[start]) < 2 or any(map(is_payoff, header)):
        return False

    def fits(cells: list[str]) -> bool:
        inner = cells[:-1] if is_payoff(cells[0]) and is_word(cells[-1]) else cells[1:]
        return any(inner) and all(is_payoff(cell) or is_gap(cell) or is_record(cell) for cell in inner)

    body = rows[start + 1 :]
    fitting = sum(1 < len(cells) <= len(header) + 1 and fits(cells) for cells in body)
    return fitting == len(body) or (len(header) > 2 and 2 * fitting > len(body))


def _is_row(cells: list[str]) -> bool:
    """Labels and then payoffs, with nothing else."""
    filled = [cell for cell in cells if cell]
    is_cut_pair = bool(filled) and filled[0].endswith(",")
    return (
        len(filled) > 1
        and not is_cut_pair
        and all(is_payoff(cell) or is_placeholder(cell) for cell in filled[1:])
    )


def _split_at_bars(line: str) -> list[str]:
    if not BAR.search(line):
        return []
    cells = list(filter(None, split_bars(line))) or [""]
    return [*cells[:-1], *([cells[-1]] if is_payoff(cells[-1]) or len(cells) > 2 else split_words(cells[-1]))]


def _split_at_spaces(line: str) -> list[str]:
    words = split_words(line.rstrip().removesuffix(";"))
    label = next((i for i, word in enumerate(words) if is_payoff(word)), len(words))
    if any(re.search(r"\d[,;][-\w]", word) for word in words[:label]):
        return []
    return words[max(label - 1, 0) :]
