"""Two tables, one under the other, with the payoffs of each player."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.game import Reading
from saddlepoint.formats.datasets.profile_columns import side_of
from saddlepoint.formats.table.brackets import read_brackets
from saddlepoint.formats.table.numerals import is_number
from saddlepoint.formats.table.reader import read_table
from saddlepoint.formats.table.sheet import Options, Row, Sheet
from saddlepoint.strategic.game import MatrixGame, TableGame, simultaneous_game

_IS_TABLE = re.compile(r"\[\s*+\[|\[[^][(;\n]*+[;\n]\s*+[-+.\d]")
_NUMBERS = re.compile(r"\d[\s,;]++[-+]?\d")
_SAMPLE_LENGTH = 2000


def read_bracketed_tables(text: str, options: Options) -> TableGame | None:
    spans = [] if options.labels or options.skip or options.pairs else _outer_brackets(text)
    if len(spans) != 2 or not all(_IS_TABLE.match(text, start) for start, _ in spans):
        return None
    (start, end), (second_start, second_end) = spans
    captions = [text[:start], text[end:second_start]]
    if any(_NUMBERS.search(around) for around in (*captions, text[second_end:])):
        return None
    sheets = [read_brackets("\n" * text.count("\n", 0, a) + text[a:b]) for a, b in spans]
    games = [read_table(sheet, replace(options, pairs=False)) for sheet in sheets]
    if any(game.reading.pays_both for game in games):
        return None
    captions = [re.sub(r"dtype=[\w.]++", "", caption).strip().rpartition("\n")[2] for caption in captions]
    game = _joined(games, captions, sheets[1].rows[0])
    may_be_rows = "\n" not in text[start:end] and text[start + 1] == "[" and len(game.moves[1]) == 2
    if may_be_rows and not re.search(r"\w", captions[1]):
        if not isinstance(game, MatrixGame) and all(_has_one_sum(part) for part in games):
            return None
        doubt = "Each list was read as one player's table. For rows of pairs, write (3, -3)."
        return _doubted(game, doubt)
    return game


def _has_one_sum(game: TableGame) -> bool:
    return len(set(game.tables[0].numerators.astype(object).sum(axis=1))) == 1


def _outer_brackets(text: str) -> list[tuple[int, int]]:
    """Where the first three outermost square brackets open and close."""
    spans: list[tuple[int, int]] = []
    depth = start = 0
    for mark in re.finditer(r"[][]", text) if "[" in text[:_SAMPLE_LENGTH] else ():
        start = start if depth else mark.start()
        depth += 1 if mark[0] == "[" else -1
        if depth == 0:
            spans.append((start, mark.end()))
        if depth < 0 or len(spans) > 2:
            break
    return [] if depth else spans


def read_stacked_tables(sheet: Sheet, options: Options) -> TableGame | None:
    if options.labels or options.pairs or sheet.separator == "brackets":
        return None
    rows = [row for row in sheet.rows if row.cells]
    if rows and re.match(r"(?:sources?|notes?) ?:", " ".join(rows[-1].cells[:2]), re.I):
        sheet = replace(sheet, notes=[*sheet.notes, f"the note at {rows.pop().place} is left out"], rows=rows)
    full = [i for i, row in enumerate(rows) if len(row.cells) > 1 and all(map(is_number, row.cells[-2:]))]
    height = len(full) // 2
    if height < 2 or len(full) % 2 or full[-1] != len(rows) - 1:
        return None
    starts = full[0], full[height]
    blocks = [rows[start : start + height] for start in starts]
    if full[height - 1] != starts[0] + height - 1 or full[-1] != starts[1] + height - 1:
        return None
    above = [rows[: starts[0]], rows[starts[0] + height : starts[1]]]
    usual_step = max(below.line - row.line for block in blocks for row, below in pairwise(block))
    if blocks[1][0].line - blocks[0][-1].line <= usual_step and not above[1]:
        return None
    labels = [[row.cells[0] for row in block if not is_number(row.cells[0])] for block in blocks]
    if sorted(labels[0]) != sorted(labels[1]):
        return None  # two parts of one table
    if all(above) and _are_headers(above[0][-1], above[1][-1], blocks[0][0], sheet):
        blocks = [[lines.pop(), *block] for lines, block in zip(above, blocks, strict=True)]
    elif above[0] and not above[1] and _may_be_one_header(above[0][-1], blocks[0][0], sheet):
        return None
    parts = [
        replace(sheet, rows=block, notes=list(sheet.notes), warnings=list(sheet.warnings)) for block in blocks
    ]
    games = [read_table(part, replace(options, pairs=False)) for part in parts]
    captions = [" ".join(lines[-1].cells) if lines else "" for lines in above]
    if above[1] or labels[0] or len(blocks[0]) > height:
        return _joined(games, captions, blocks[1][0])
    if games[0].moves != games[1].moves:
        return None
    game, where = (
        _joined(games, captions, blocks[1][0]),
        f"The rows from line {blocks[1][0].line} on were read as",
    )
    if isinstance(game, MatrixGame) or options.pairs is None:
        return _doubted(
            game, f"{where} the second player's table. For one table, {wording.use('labels', 'none')}."
        )
    whole = read_table(replace(sheet, notes=list(sheet.notes), warnings=list(sheet.warnings)), options)
    return _doubted(whole, f"{where} more moves. If they are the second player's table, give it a caption.")


def _may_be_one_header(line: Row, payoffs: Row, sheet: Sheet) -> bool:
    """Whether the line heads the rows of both blocks. Spaced words above bare numbers may be a title."""
    is_bare = sheet.separator == "space" and is_number(payoffs.cells[0])
    return len(line.cells) >= max(len(payoffs.cells) - 1, 2) and not is_bare


def _are_headers(first: Row, second: Row, payoffs: Row, sheet: Sheet) -> bool:
    """Whether the lines above the two tables label their columns, as captions do not."""
    width = sum(map(is_number, payoffs.cells))
    if not all(width <= len(row.cells) <= len(payoffs.cells) for row in (first, second)):
        return False
    same_labels = sorted(first.cells[-width:]) == sorted(second.cells[-width:])
    return same_labels or (sheet.separator != "space" and not is_number(first.cells[-1]))


def _joined(games: Sequence[TableGame], captions: Sequence[str], second_start: Row) -> TableGame:
    shapes = [" x ".join(str(len(side)) for side in game.moves) for game in games]
    if games[0].moves != games[1].moves:
        fault = "has other labels than the first" if len(set(shapes)) == 1 else "is {1}, but the first is {0}"
        raise InputError(
            f"the second table {fault.format(*shapes)}. Give both the same moves, in the same order.",
            second_start.place,
        )
    tables, notes = [game.tables[0] for game in games], ["a table for each player"]
    if list(map(side_of, captions)) == [1, 0]:
        tables.reverse()
        notes.append("the second player's table comes first")
    readings = [game.reading for game in games]
    notes = list(dict.fromkeys([*readings[0].notes, *readings[1].notes, *notes]))
    warnings = tuple(dict.fromkeys(readings[0].warnings + readings[1].warnings))
    return simultaneous_game(tables, games[0].moves, games[0].players, Reading("", tuple(notes), warnings))


def _doubted(game: TableGame, doubt: str) -> TableGame:
    return game.read_as(replace(game.reading, warnings=(*game.reading.warnings, doubt)))
