"""Which columns hold the moves and the payoffs, in a line for each profile of three or more players."""

import math
import re
from collections.abc import Sequence
from itertools import combinations

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted
from saddlepoint.formats.grids.profile_columns import EXTRA, MOST_COLUMNS, MOVE, PAYOFF, ProfileColumns
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.numerals import is_payoff, is_word
from saddlepoint.formats.table.options import labels_choice
from saddlepoint.formats.table.records import header_words, named_columns, use_columns, with_header
from saddlepoint.formats.table.text import MOVE_OF, PAYOFF_TO
from saddlepoint.report.spreadsheet import unguarded
from saddlepoint.strategic.game import MOST_PLAYERS, player_names

_SAMPLE_ROWS = 40
_NEARLY_ALL, _MANY = 0.7, 0.4  # shares of the profiles, which leave room for lines that are missing
_ROLE_WORDS = re.compile(
    r"(?i)(?:['’]s)?[ _]*(?<![a-z])(?:moves?|actions?|strateg(?:y|ies)|choices?|pay-?offs?|utilit(?:y|ies)"
    r"|profits?)(?![a-z])(?: (?:of|to|for)\b)?[ _]*"
)


def find_many_columns(table: Table) -> ProfileColumns | None:
    """None if the table is not of this kind."""
    width, roles = len(table.all_rows[-1].cells), {role for role, _ in table.options.columns}
    if table.is_marked and table.header.at(0).startswith(MOVE_OF):
        count = sum(title.startswith(MOVE_OF) for title in table.header.cells)
        return _checked(ProfileColumns(table, [*range(count)], [*range(count, len(table.header.cells))]))
    is_grid = table.options.labels or table.is_marked or table.second_table or table.move_columns
    if "move" not in roles and (is_grid or roles - {"ignore"} or not 5 <= width <= MOST_COLUMNS):
        return None
    try:
        table = with_header(table, lambda cells: _is_header(cells) and len(cells) >= width, _is_header)
        given = named_columns(table, ("move", "payoff"), many=True)
    except InputError:
        if "move" in roles:
            raise
        return None
    names, sample = list(map(header_words, table.header.cells)), table.rows[:_SAMPLE_ROWS]
    free = [j for j, name in enumerate(names) if (name or not any(names)) and not EXTRA.search(name)]
    free = [j for j in free if table.header.at(j).casefold() not in table.options.skipped]
    free = [j for j in free if not any(j in columns for columns in given.values())]
    numeric = [j for j in free if 2 * sum(is_payoff(row.at(j)) for row in sample) > len(sample)]
    paying = given.get("payoff") or [j for j in numeric if PAYOFF.search(names[j])]
    if "move" in roles:
        return _checked(ProfileColumns(table, given["move"], paying or numeric))
    moves = [j for j in free if j not in paying] if paying else free[: len(free) // 2]
    if len(moves) > len(paying) > 0:
        worded = [j for j in moves if j not in numeric]
        called = [j for j in moves if _is_move(names[j])]
        choices = (called, worded, [j for j in moves if j < paying[0]])
        moves = next((choice for choice in choices if len(choice) == len(paying) > 2), moves)
    found = ProfileColumns(table, moves, paying or free[len(moves) :])
    if len(moves) < 3 or not table.rows or not set(found.payoffs) <= set(numeric):
        return None
    return found if _are_profiles(found, bool(paying), not set(moves).isdisjoint(numeric)) else None


def _is_header(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) >= 5 and not any(map(is_payoff, cells))


def _is_move(title: str) -> bool:
    return bool(MOVE.search(title) or re.fullmatch(r"[aps] \d", title))


def _checked(found: ProfileColumns) -> ProfileColumns:
    if not 2 <= len(found.moves) == len(found.payoffs) <= MOST_PLAYERS:
        raise InputError(
            f"there are {counted(len(found.moves), 'column')} of moves and {len(found.payoffs)} of payoffs. "
            f"Give each player one of each, for 2 to {MOST_PLAYERS} players.",
            found.table.place(found.table.header.line),
        )
    return found


def _are_profiles(found: ProfileColumns, names_payoffs: bool, are_numbered: bool) -> bool:
    """Nearly every combination of moves has a line, which is not so in a grid or in a log of matches."""
    table, moves, payoffs = found
    columns = list(map(table.column, moves))
    counts, listed = [len(set(column)) for column in columns], len(set(zip(*columns, strict=True)))
    share, is_varied = listed / math.prod(counts), min(counts) > 1
    titles, paid = ([header_words(table.header.at(j)) for j in side] for side in (moves, payoffs))
    are_called = all(map(_is_move, titles))
    has_labels = is_word(table.rows[0].cells[0]) and len(set(table.column(0))) == len(table.rows)
    if has_labels and (share < 1 or listed < len(table.rows) or not is_varied):
        return False
    if len(moves) != len(payoffs):
        if names_payoffs and are_called and is_varied and share == 1 and len(payoffs) > 1:
            _checked(found)
        return False
    if names_payoffs and (are_called or share >= (_NEARLY_ALL if are_numbered else _MANY)):
        return True
    never_meet = any(
        not set(first).isdisjoint(second) and all(map(str.__ne__, first, second))
        for first, second in combinations(columns, 2)
    )
    if never_meet or not is_varied or min(share, listed / len(table.rows)) < _NEARLY_ALL:
        return False
    ends = [[title.split()[-1:] for title in side] for side in (titles, paid)]
    if not are_numbered or (all(titles) and ends[0] == ends[1]):
        return any(titles) or table.separator != "space" or share == 1
    if share < 1 or listed < len(table.rows):
        return False
    as_list = use_columns(table, *(("move", j) for j in moves), *(("payoff", j) for j in payoffs))
    labels = labels_choice(moves[0] or is_word(table.rows[0].cells[0]), any(table.header.cells))
    raise InputError(
        f"this could be one line for each profile of {len(moves)} players' moves, or a grid of payoffs. "
        f"For profiles, {as_list}. For a grid, {wording.use('labels', labels)}."
    )


def players_of(found: ProfileColumns) -> tuple[str, ...]:
    """The names in the headers of the moves, unless those only number the players."""
    titles = list(map(found.table.header.at, found.moves))
    if found.table.is_marked and all(found.table.header.at(j).startswith(PAYOFF_TO) for j in found.payoffs):
        return player_names([unguarded(title.removeprefix(MOVE_OF), True) for title in titles])
    names = [_ROLE_WORDS.sub("", title).strip() for title in titles]
    return player_names(["" if re.fullmatch(r"(?i)(?:[a-z]|player)?[ _]?\d+", one) else one for one in names])
