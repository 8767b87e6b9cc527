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
_NUMBERS = {
    word: str(number)
    for number, words in enumerate(("first row", "second col column", "third matrix table layer page"), 1)
    for word in words.split()
}


def find_many_columns(table: Table) -> ProfileColumns | None:
    """None if the table is not of this kind."""
    width, roles = len(table.all_rows[-1].cells), {role for role, _ in table.options.columns}
    if table.is_marked and table.header.at(0).startswith(MOVE_OF):
        count = sum(title.startswith(MOVE_OF) for title in table.header.cells)
        return _matched(ProfileColumns(table, [*range(count)], [*range(count, len(table.header.cells))]))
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
        found = ProfileColumns(table, given["move"], paying or numeric)
        return _checked(found) if "payoff" in roles else _matched(found)
    moves = [j for j in free if j not in paying] if paying else free[: len(free) // 2]
    if len(moves) > len(paying) > 0:
        worded = [j for j in moves if j not in numeric]
        called = [j for j in moves if _is_move(names[j])]
        choices = (called, worded, [j for j in moves if j < paying[0]])
        moves = next((choice for choice in choices if len(choice) == len(paying) > 2), moves)
    found = ProfileColumns(table, moves, paying or free[len(moves) :])
    if len(moves) < 3 or not table.rows or not set(found.payoffs) <= set(numeric):
        return None
    return _matched(found) if _are_profiles(found, bool(paying), not set(moves).isdisjoint(numeric)) else None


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


def _use(found: ProfileColumns) -> str:
    return use_columns(
        found.table, *(("move", j) for j in found.moves), *(("payoff", j) for j in found.payoffs)
    )


def _owners(table: Table, columns: list[int]) -> list[set[str]]:
    """The words that tell each of these headers from the others, such as a player's name or number."""
    titles = [table.header.at(j).removeprefix(MOVE_OF).removeprefix(PAYOFF_TO) for j in columns]
    words = [{_NUMBERS.get(word, word) for word in header_words(title).split()} for title in titles]
    words = [one - set.intersection(*words) for one in words]
    initials = {word[0] for one in words for word in one}
    stem = min(initials) if len(initials) == 1 and min(initials).isalpha() else ""  # as in `ux`, `uy`
    return [{word.removeprefix(stem) for word in one} for one in words]


def _by_number(owners: list[set[str]]) -> list[int]:
    """The positions in order of the players' numbers. Empty unless each has a number of its own."""
    numbers = [[int(word) for word in words if word.isdecimal()] for words in owners]
    are_numbered = all(len(one) == 1 == numbers.count(one) for one in numbers)
    return sorted(range(len(owners)), key=numbers.__getitem__) if are_numbered else []


def _matched(found: ProfileColumns) -> ProfileColumns:
    """Each payoff goes to the player whom its header names, and numbered players come in order."""
    table, moves, payoffs = _checked(found)
    movers, paid, places = _owners(table, moves), _owners(table, payoffs), [*range(len(moves))]
    order, paid_order = _by_number(movers), _by_number(paid)

    def named(words: set[str]) -> list[int]:
        same = [i for i in places if words and movers[i] == words]
        alike = [i for i in places if movers[i] & words]
        return same or alike or [i for i in places if any(one[0] in words for one in movers[i] if one)]

    fits = list(map(named, paid))
    if sorted(fits) == [[i] for i in places]:
        payoffs = [payoffs[fits.index([i])] for i in places]
    elif order and paid_order:
        payoffs = [payoffs[paid_order[order.index(i)]] for i in places]
    elif (order or paid_order or places) != places or any(fit and i not in fit for i, fit in enumerate(fits)):
        raise InputError(
            f"the headers do not show whose payoffs {table.names(payoffs)} are. Name each player alike "
            f"in both columns, or {_use(found)} with the moves and the payoffs in the same order of players.",
            table.place(table.header.line),
        )
    if not order or table.is_marked or any(role == "move" for role, _ in table.options.columns):
        order = places
    return ProfileColumns(table, [moves[i] for i in order], [payoffs[i] for i in order])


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
    ends = [sorted(title.split()[-1:] for title in side) for side in (titles, paid)]
    if not are_numbered or (all(titles) and ends[0] == ends[1]):
        return any(titles) or table.separator != "space" or share == 1
    if share < 1 or listed < len(table.rows):
        return False
    labels = labels_choice(moves[0] or is_word(table.rows[0].cells[0]), any(table.header.cells))
    raise InputError(
        f"this could be one line for each profile of {len(moves)} players' moves, or a grid of payoffs. "
        f"For profiles, {_use(_matched(found))}. For a grid, {wording.use('labels', labels)}."
    )


def players_of(found: ProfileColumns) -> tuple[str, ...]:
    """The names in the headers of the moves, unless those only number the players."""
    titles = list(map(found.table.header.at, found.moves))
    if found.table.is_marked and all(found.table.header.at(j).startswith(PAYOFF_TO) for j in found.payoffs):
        return player_names([unguarded(title.removeprefix(MOVE_OF), True) for title in titles])
    names = [_ROLE_WORDS.sub("", title).strip() for title in titles]
    return player_names(["" if re.fullmatch(r"(?i)(?:[a-z]|player)?[ _]?\d+", one) else one for one in names])
