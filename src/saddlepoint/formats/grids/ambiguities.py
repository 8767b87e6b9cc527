"""Grids that can be read as two different games. Each check asks which one is meant."""

import math
import re
from itertools import pairwise

import numpy as np

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import numbered, quoted
from saddlepoint.formats.grids.frame import Frame
from saddlepoint.formats.table.numbers import not_a_number
from saddlepoint.formats.table.numerals import is_formula, is_number, is_word, letter_in, rises
from saddlepoint.formats.table.options import labels_choice
from saddlepoint.formats.table.records import header_words
from saddlepoint.strategic.even_charts import USUAL_TOTALS
from saddlepoint.strategic.game import MatrixGame, TableGame

_HEADING = re.compile(
    r".*\b(?:strateg(?:y|ies)|moves?|actions?|choices?|options?|decisions?|alternatives?|prices?|bids?|years?"
    r"|quantity|demand|stock|output|routes?|levels?|amount|effort|days?|size|id|number|no|vs|payoffs?)\b\D*"
    r"|(?:player|firm) \w+|[\w ]{2,}/[\w ]{2,}",
    re.I,
)
_PLAYERS_PAYOFF = re.compile(
    r"(?:pay ?offs?|utility|profit|u|pi|player)(?: to| of| for)?(?: player| firm| p)? \w+"
    r"|\w+(?: \w)? (?:pay ?offs?|utility)"
)
_ARITHMETIC = re.compile(r"[^\s(][ ]?[-−+*^] ?[\w(]|[a-z)]/[a-z(]")


def check_labels(frame: Frame) -> None:
    """Ask where labels may be payoffs, or payoffs labels."""
    rows, columns = frame.row_labels, frame.column_labels
    as_found = wording.use("labels", labels_choice(rows, columns))
    is_framed = bool(rows and columns) and not letter_in(frame.corner or "")
    is_single = len(rows) == 1 and (frame.corner or "").islower()  # as in `a b; c 1`
    for labels in () if is_framed or frame.corner == "" else (rows, columns):
        suspects = [label for label in labels if is_formula(label) or _ARITHMETIC.search(label) or is_single]
        if suspects and all(map(letter_in, labels)):
            raise InputError(f"{not_a_number(suspects[0])} If it is a label, {as_found}.", frame.line(0))
    if rows and not columns:
        ends = [re.fullmatch(r"(.*?[\s:=])([^\s:=]+)", label[-200:]) for label in rows]
        numbers = [end[2] for end in ends if end and is_number(end[2])]
        is_bare = any(end and (re.fullmatch(r"\w\s|.*[:=]\s*", end[1]) or end[2][0] == "-") for end in ends)
        if len(numbers) == len(rows) > 1 and is_bare and not rises(numbers):
            fix = f"Put the separator after each label too, or {as_found} if this is all label."
            raise InputError(f"{quoted(rows[0])} ends in a number that may be a payoff. {fix}", frame.line(0))
    corner, *edges = *frame.body[0].cells, *(row.cells[0] for row in frame.body[1:])
    if is_word(corner) and not (rows or columns or letter_in(corner)) and all(map(is_number, edges)):
        fix = f"If the first row and column hold labels, {wording.use('labels', 'both')}."
        raise InputError(f"{not_a_number(corner)} {fix}", frame.line(0))
    if frame.gap:
        fix = f"If so, {as_found}. If not, delete them."
        raise InputError(f"the cells past {frame.gap} could be further moves. {fix}")
    first_row, first_column = frame.body[0].cells, [row.cells[0] for row in frame.body]
    if min(len(first_row), len(first_column)) < 2:
        return
    gaps = [b.line - a.line > 1 for a, b in pairwise(frame.body[:3])]
    is_ruled_off = frame.table.separator == "bar" and gaps == [True, False]
    is_list = first_column == [f"{i + 1}." for i in range(len(first_column))] and first_row[1][-1] != "."
    is_counted = first_row == list(map(str, range(len(first_row)))) and len(first_row) > 2  # as pandas writes
    is_counted &= frame.table.separator == "comma" and not rows and len(first_column) != len(first_row)
    if not columns and (is_ruled_off or is_counted or _are_headed(first_row, rows)):
        raise _labels_or_payoffs("row", labels_choice(rows, True), as_found, frame)
    if not rows and (is_list or _are_headed(first_column, columns)):
        raise _labels_or_payoffs("column", labels_choice(True, columns), as_found, frame)


def _are_headed(numbers: list[str], labels: list[str]) -> bool:
    """Whether rising numbers may be the other side's moves, beside a corner that passes for a label."""
    if not labels or not rises(numbers) or len(labels[0]) < 2 or labels[0][:3] == labels[1][:3]:
        return False
    steps = {int(b) - int(a) for a, b in pairwise(numbers)} if all(map(str.isdecimal, numbers)) else set()
    is_series = len(steps) == 1 and len(numbers) > 2
    are_years = all(re.fullmatch(r"(?:19|20)\d\d", one) for one in numbers)
    return is_series or are_years or bool(_HEADING.fullmatch(labels[0]))


def _labels_or_payoffs(side: str, as_labels: str, as_found: str, frame: Frame) -> InputError:
    return InputError(
        f"the first {side} could hold labels or payoffs. For labels, {wording.use('labels', as_labels)}. "
        f"For payoffs, {as_found}.",
        frame.line(0),
    )


def check_profiles(game: TableGame, corner: str | None) -> None:
    """Rows such as `ULA` or `(U, L, A)` may be profiles, with a column for each player's payoff."""
    rows, columns = game.moves[:2]
    if game.reading.pays_both or not 2 <= len(columns) < len(rows):
        return
    parts = [re.findall(r"[^][\s(),;/|_-]++", str(label)) for label in rows]
    if any(len(one) != len(columns) for one in parts):
        parts = [re.findall(r"\D\d*+|\d", "".join(one)) for one in parts]
    are_split = all(len(one) == len(columns) for one in parts)
    counts = [len(set(side)) for side in zip(*parts, strict=True)] if are_split else [1]
    are_paid = all(_PLAYERS_PAYOFF.fullmatch(header_words(str(label))) for label in columns)
    signs = (min(counts) > 1) + are_paid + bool(re.search("profile|outcome", corner or "", re.I))
    if signs > 1 or (len(counts) > 2 and min(counts) > 1 and math.prod(counts) == len(rows) and corner != ""):
        header = ",".join(f"{letter}{k}" for letter in "au" for k in numbered(len(columns)))
        labels = labels_choice(True, corner is not None or columns != numbered(len(columns)))
        raise InputError(
            f"{quoted(rows[0])} could be a profile of {len(columns)} players' moves, with a payoff for each. "
            f"If so, give each move a column of its own, under a header such as {header}. "
            f"If it is one move in a zero-sum table, {wording.use('labels', labels)}."
        )


def check_diagonal(game: TableGame) -> None:
    """In a matchup chart, 0 may stand for a mirror match that was not played."""
    if not isinstance(game, MatrixGame) or game.moves[0] != game.moves[1] or len(game.moves[0]) < 3:
        return
    grid = game.table
    if grid.comparable.diagonal().any() or (total := grid[0, 1] + grid[1, 0]) not in USUAL_TOTALS:
        return
    if len(np.unique(grid.numerators + grid.numerators.T)) == 2 and len(np.unique(grid.comparable)) > 3:
        raise InputError(
            f"opposite cells add up to {total}, as in a matchup chart, but the diagonal is 0. To make a "
            f"mirror match even, leave it blank. If 0 is its payoff, {wording.use('labels', 'both')}."
        )
