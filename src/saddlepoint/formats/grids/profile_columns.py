"""Which columns hold the moves and the payoffs, in a table with one line for each pair of moves."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.numerals import is_payoff, is_word
from saddlepoint.formats.table.options import labels_choice
from saddlepoint.formats.table.records import header_words, named_columns, side_of, use_columns, with_header

_SAMPLE_ROWS, MOST_COLUMNS = 40, 30
_ROLES = ("row", "column", "payoff", "payoff")
MOVE = re.compile(
    r"\b(?:rows?|col(?:umn)?s?|moves?|actions?|strat\w*|choice|player|opponent|mine|theirs|attacker|defender)\b"
    r"|^(?:[ijrcxy]|[aps] [012ab])$"
)
PAYOFF = re.compile(r"\b(?:pay ?(?:off|out)?s?|util\w*|rewards?|values?|profits?|gains?|returns?|u)\b")
EXTRA = re.compile(
    r"\b(?:id|index|unnamed|seed|n|count|samples|trials|std\w*|s[de]m?|err\w*|var|ci|notes?)\b"
)


class ProfileColumns(NamedTuple):
    table: Table
    """With its header apart."""
    moves: list[int]
    payoffs: list[int]


def find_columns(table: Table) -> ProfileColumns | None:
    """None if the table is not of this kind."""
    width = len(table.all_rows[-1].cells)
    is_named = any(role != "ignore" for role, _ in table.options.columns)
    if count := table.move_columns:
        return ProfileColumns(
            replace(table, header=Row(0, [""] * width)), [*range(count)], [*range(count, width)]
        )
    is_grid = table.options.labels or table.is_marked or table.second_table or not 3 <= width <= MOST_COLUMNS
    if is_grid and not is_named:
        return None
    table = with_header(table, lambda cells: _is_header(cells) and len(cells) >= width, _is_header)
    given, names = named_columns(table, _ROLES[:3], "payoff"), list(map(header_words, table.header.cells))
    sample, skipped = table.rows[:_SAMPLE_ROWS], table.options.skipped
    free = [j for j, title in enumerate(table.header.cells) if title.casefold() not in skipped]
    free = [j for j in free if (names[j] or not any(names)) and not EXTRA.search(names[j])]
    free = [j for j in free if 2 * sum(bool(row.at(j)) for row in sample) > len(sample)]
    free = [j for j in free if not any(j in columns for columns in given.values())]
    numeric = [j for j in free if 2 * sum(is_payoff(row.at(j)) for row in sample) >= len(sample)]
    paying = given.get("payoff") or _by_side([j for j in numeric if PAYOFF.search(names[j])], names)
    called = [j for j in free if j not in paying and MOVE.search(names[j])]
    worded = [j for j in free if j not in numeric and any(is_word(row.at(j)) for row in sample)]
    varied = [j for j in worded if len({row.at(j) for row in sample}) > 1]
    is_sure = {names[j] for j in called[:2]} in ({"row", "col"}, {"row", "column"})
    is_declared = is_sure or (len(called) > 1 and bool(paying))
    choices = (called * is_declared, varied, worded, [j for j in free if j < min(paying, default=0)])
    moves = _by_side(next((choice[:2] for choice in choices if len(choice) > 1), []), names)
    if is_named:
        rest = iter(moves or [j for j in free if j not in paying])
        moves = [(given.get(role) or [next(rest, -1)])[0] for role in _ROLES[:2]]
    found = ProfileColumns(table, moves, paying or _by_side([j for j in numeric if j not in moves], names))
    if is_named and (-1 in moves or not found.payoffs):
        raise InputError("name the columns of the row, the column and the payoff.", wording.option("columns"))
    if moves and found.payoffs and (is_named or any(names) or found.payoffs[0] > max(moves)):
        return found if is_named or _are_profiles(found, is_sure, is_declared, bool(paying)) else None
    has_index = len(free) > 3 and len(set(table.column(0))) == len(table.rows)
    _check_no_list(table, [j for j in free if j or not has_index])
    return None


def _is_header(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) >= 3 and not any(map(is_payoff, cells))


def _by_side(columns: list[int], names: list[str]) -> list[int]:
    return columns[::-1] if [side_of(names[j]) for j in columns] == [1, 0] else columns


def _coverage(table: Table, moves: Sequence[int]) -> tuple[list[int], float]:
    """How many moves each column has, and the share of their pairs that is listed, or 0 if one recurs."""
    columns = list(map(table.column, moves))
    counts, pairs = [len(set(column)) for column in columns], len(set(zip(*columns, strict=True)))
    return counts, pairs / math.prod(counts) * (pairs == len(table.rows))


def _are_profiles(found: ProfileColumns, is_sure: bool, is_declared: bool, names_payoffs: bool) -> bool:
    """Moves recur, as a grid's labels and payoffs seldom do."""
    (table, moves, payoffs), header = found, found.table.header.cells
    counts, share = _coverage(table, moves)
    are_numbered = all(is_payoff(table.rows[0].at(j)) for j in moves)
    is_labelled = 0 not in moves and is_word(table.rows[0].cells[0]) and _coverage(table, [0])[1] == 1
    if share < 1 and (is_labelled or not (is_declared or (all(table.column(moves[0])) and not are_numbered))):
        return False
    recur = min(counts) > 1 and max(counts) < len(table.rows)
    if not (recur or is_sure or (is_declared and share == 1 and len(header) == 3)):
        return False
    sides = [side_of(header[j]) for j in payoffs]
    if len(payoffs) > 1 and not names_payoffs and sides != [0, 1]:
        if share < 1 or len(payoffs) > 2 or (table.separator == "space" and not any(header)):
            return False  # two columns of labels
        if any(header):
            raise _list_or_grid(found, "both")
    if len(payoffs) > 2 or sides == [1]:
        cause = (
            "could all be payoffs. To choose" if sides[1:] else "pays the second player. To make it the first"
        )
        fix = use_columns(table, *zip(_ROLES, (moves if sides[1:] else moves[::-1]) + payoffs, strict=False))
        raise InputError(f"{table.names(payoffs)} {cause}, {fix}.")
    if are_numbered and table.separator == "space" and header[0].istitle() and header[1].islower():
        raise _list_or_grid(found, "none")  # the header may be a title
    return True


def _check_no_list(table: Table, columns: list[int]) -> None:
    """Without a header that says so, numbered moves look like payoffs."""
    if not (3 <= len(columns) <= 4 and table.rows[3:]):
        return
    if re.fullmatch(r"\d+(?:\.0)?", table.rows[0].at(columns[1])):
        counts, share = _coverage(table, columns[:2])
        if min(counts) > 1 and share > 0.83:
            labels = labels_choice(columns[0] or is_word(table.rows[0].cells[0]), any(table.header.cells))
            raise _list_or_grid(ProfileColumns(table, columns[:2], columns[2:]), labels)


def _list_or_grid(found: ProfileColumns, labels: str) -> InputError:
    as_list = use_columns(found.table, *zip(_ROLES, found.moves + found.payoffs, strict=False))
    return InputError(
        "this could be one line for each pair of moves, or a grid of payoffs. "
        f"For pairs of moves, {as_list}. For a grid, {wording.use('labels', labels)}."
    )
