"""Tables with one line for each profile, which is a choice of one move for every player."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.game import Reading
from saddlepoint.core.grid import Grid
from saddlepoint.core.text import listed, quoted
from saddlepoint.formats.datasets.profile_columns import (
    SAMPLE_ROWS,
    Columns,
    cell,
    find_columns,
    is_extra,
    is_row_and_column,
    names_payoff,
    side_of,
)
from saddlepoint.formats.table.frame import Frame
from saddlepoint.formats.table.layout import read_sheet
from saddlepoint.formats.table.numerals import is_payoff
from saddlepoint.formats.table.payoffs import read_payoffs
from saddlepoint.formats.table.sheet import Options, Row, Sheet
from saddlepoint.strategic.game import PLAYERS, TableGame, simultaneous_game

Profile = tuple[str, ...]

_SAMPLE_LENGTH = 8000
_WHOLE = re.compile(r"[0-9]{1,9}(?:\.0*+)?")
_SPACED_CELLS = (re.compile(r'"([^"]*+)"|(\S++(?: \S++)*+)'), re.compile(r'"([^"]*+)"|(\S++)'))


def profile_sheet(text: str, options: Options) -> Sheet | None:
    """The text's cells, if some separator shows profiles. The grid reader takes two moves for one label."""
    if options.labels:
        return None
    sample = "\n".join(text[:_SAMPLE_LENGTH].split("\n")[:SAMPLE_ROWS])
    for separator in (
        [options.separator] if options.separator else ["tab", "bar", "semicolon", "comma", "space"]
    ):
        for pattern in _SPACED_CELLS if separator == "space" else [None]:
            with suppress(InputError):
                if find_columns(_filled(_cut(sample, separator, pattern)), options.skip):
                    return _cut(text, separator, pattern)
    return None


def _cut(text: str, separator: str, spaced_cell: re.Pattern[str] | None) -> Sheet:
    if not spaced_cell:
        return read_sheet(text, separator, False)
    sheet = Sheet("space-separated text", "space")
    for number, line in enumerate(text.split("\n"), 1):
        if not line.lstrip().startswith("#"):
            sheet.add(number, [inside or bare for inside, bare in spaced_cell.findall(line)])
    rows = _filled(sheet)
    if len(rows) > 2 and len(rows[0].cells) + 1 == len(rows[1].cells) and rows[1].cells[0] in ("0", "1"):
        rows[0].cells.insert(0, "")  # a printed data frame has no name above its index
    elif rows and not _is_long_when_spaced(rows):
        raise InputError("these words are labels of rows.")
    return sheet


def _is_long_when_spaced(rows: list[Row]) -> bool:
    """In `Go left 1 2` the words may be one label, unless a header has a name for each."""
    found = find_columns(rows)
    if not found or any(
        re.search(r"[,;|]\D", "".join(cell(row, j) for j in found.moves)) for row in rows[-2:]
    ):
        return False
    if _is_cut_into_words(found, rows[-1]):
        return False
    is_named = found.is_declared or any(map(names_payoff, found.header))
    return is_named or len(found.payoffs) == 1


def _is_cut_into_words(found: Columns, last: Row) -> bool:
    """Whether the header is really labels such as `Low value` and `High value`."""
    if not found.header or sum(map(is_payoff, last.cells)) < 2:
        return False
    has_spare_words = len(found.header) > len(last.cells) and not is_extra(found.header[-1])
    return has_spare_words or any(names_payoff(found.header[j]) for j in found.moves)


def _filled(sheet: Sheet) -> list[Row]:
    return [row for row in sheet.rows if row.cells]


def read_profiles(sheet: Sheet, options: Options) -> TableGame | None:
    if options.labels or not (found := find_columns(rows := _filled(sheet), options.skip)):
        return None
    rows = rows[found.start :]
    profiles = [tuple(cell(row, j) for j in found.moves) for row in rows]
    if not _are_profiles(profiles, rows, found):
        return None
    sheet = replace(sheet, notes=list(sheet.notes), warnings=list(sheet.warnings))
    skipped = _skipped_moves(profiles, found, options)
    width = len(found.header) or len(rows[0].cells)
    entries = []
    for profile, row in zip(profiles, rows, strict=True):
        if skipped and skipped & set(map(str.casefold, profile)):
            continue
        payoffs = [cell(row, j) for j in found.payoffs]
        if not all(profile) or not all(payoffs):
            raise InputError(f"a {'payoff' if all(profile) else 'move'} is missing. Fill it in.", row.place)
        if len(row.cells) > width:
            raise InputError(
                f"there are {len(row.cells)} cells here, not {width}. Remove the rest.", row.place
            )
        entries.append((profile, Row(row.line, payoffs)))
    if not entries:
        raise InputError("that leaves no payoffs. Skip fewer.", wording.option("skip"))
    _remark(found, sheet, rows[0])
    return game_of_profiles(entries, sheet, options, found.title)


def _are_profiles(profiles: list[Profile], rows: list[Row], found: Columns) -> bool:
    """Moves recur, as labels and payoffs seldom do."""
    counts = [len(set(side)) for side in zip(*profiles, strict=True)]
    is_whole = len(set(profiles)) == len(rows) == math.prod(counts)
    if 0 not in found.moves and found.header and found.header[0]:
        firsts = {row.cells[0] for row in rows}
        has_row_labels = len(firsts) == len(rows) and not any(map(_WHOLE.fullmatch, firsts))
        if has_row_labels and not is_whole:
            return False
    if not found.is_declared and not all(profile[0] for profile in profiles) and len(found.payoffs) > 1:
        return False  # the names of groups, each of which stands once
    if counts[0] == len(rows) and all(is_payoff(second) for _, second in profiles):
        is_numbered = counts[1] == 1 and all(_WHOLE.fullmatch(first) for first, _ in profiles)
        if not (found.header and (is_numbered or is_row_and_column(found.header[j] for j in found.moves))):
            return False  # a label for each row, and payoffs under a label such as `Opponent fights`
    is_one_group = counts[0] == 1 and found.header and sum(map(is_payoff, rows[0].cells[2:])) > 1
    if is_one_group and not any(side_of(found.header[j]) == 1 for j in found.moves):
        return False  # the player's name, beside each of that player's moves
    if not (found.is_declared or is_whole) and all(map(is_payoff, profiles[0])):
        return False  # payoffs, beside a column with a label such as `Return`
    recur = max(counts) < len(rows) and (min(counts) > 1 or found.is_declared)
    return recur or (found.is_declared and (min(counts) == 1 or names_payoff(found.header[found.payoffs[0]])))


def _skipped_moves(profiles: list[Profile], found: Columns, options: Options) -> set[str]:
    skipped = {name.strip().casefold() for name in options.skip} - set(map(str.casefold, found.header))
    if skipped and (unknown := skipped - {move.casefold() for profile in profiles for move in profile}):
        raise InputError(f"no move or column has the label {quoted(min(unknown))}.", wording.option("skip"))
    return skipped


def _remark(found: Columns, sheet: Sheet, first: Row) -> None:
    names = list(map(quoted, found.header)) or [f"column {j + 1}" for j in range(len(first.cells))]
    paying = listed([names[j] for j in found.payoffs])
    if len(found.payoffs) > 2:
        fix = wording.use("skip", found.header[found.payoffs[-1]]) if found.header else "delete it"
        raise InputError(
            f"{paying} could all be payoffs of a pair of moves. To leave one out, {fix}.",
            first.place,
        )
    sheet.notes.append(f"moves in {listed([names[j] for j in found.moves])}, payoffs in {paying}")
    used = {*found.moves, *found.payoffs}
    if unused := [name for j, name in enumerate(names) if j not in used and cell(first, j)]:
        sheet.notes.append(f"{listed(unused)} left out")
    if not found.header:
        return
    is_numbered = all(is_payoff(cell(first, j)) for j in found.moves)
    if (
        sheet.separator == "space"
        and is_numbered
        and not is_row_and_column(found.header[j] for j in found.moves)
    ):
        sheet.warnings.append(
            f"{quoted(' '.join(found.header))} was read as the header of one line for each pair of moves. "
            f"If it is the title of a table, {wording.use('labels', 'none')}."
        )
    stated = [found.header[j] for j in found.payoffs]
    if len(stated) == 1 and side_of(stated[0]) == 1:
        sheet.warnings.append(
            f"{paying} was read as the first player's payoff. If it is the second's, negate it."
        )
    elif len(stated) == 2 and list(map(side_of, stated)) != [0, 1] and not all(map(names_payoff, stated)):
        sheet.warnings.append(
            f"{paying} were read as the two players' payoffs. "
            f"If the last is not, {wording.use('skip', stated[1])}."
        )


def game_of_profiles(
    entries: Sequence[tuple[Profile, Row]], sheet: Sheet, options: Options, title: str
) -> TableGame:
    """Each row holds its profile's payoffs, and every profile must have exactly one."""
    positions: dict[Profile, int] = {}
    for position, (profile, row) in enumerate(entries):
        if (earlier := positions.setdefault(profile, position)) != position:
            raise InputError(
                f"{_named(profile)} has a payoff already, at {entries[earlier][1].place}. Keep one.",
                row.place,
            )
    moves = [_in_order(side) for side in zip(*positions, strict=True)]
    if math.prod(map(len, moves)) > len(entries):
        missing = next(profile for profile in product(*moves) if profile not in positions)
        _, near = max(reversed(entries), key=lambda entry: entry[0][0] == missing[0])
        raise InputError(f"{_named(missing)} has no payoff. Add a line for it.", near.place)
    limits.CELLS.check(len(entries), "the table")
    body = [row for _, row in entries]
    labels = [", ".join(profile) for profile in positions]
    frame = Frame(body, labels, [], "", None, list(range(len(body[0].cells))))
    grids = read_payoffs(frame, sheet, replace(options, pairs=options.pairs and len(body[0].cells) == 1))
    order = np.array([positions[profile] for profile in product(*moves)]).reshape(list(map(len, moves)))
    tables = [Grid.reduced(column[order], grid.denominator) for grid in grids for column in grid.numerators.T]
    if len(tables) > len(moves):
        raise InputError("there are more payoffs here than players. Give each player one.", body[0].place)
    players = PLAYERS if len(moves) == 2 else [f"Player {i + 1}" for i in range(len(moves))]
    kind = f"one line for each {'pair' if len(moves) == 2 else 'profile'} of moves"
    reading = Reading(title, (sheet.layout, kind, *sheet.notes), tuple(sheet.warnings))
    return simultaneous_game(tables, moves, players, reading)


def _named(profile: Profile) -> str:
    return " against ".join(map(quoted, profile))


def _in_order(moves: Sequence[str]) -> Profile:
    """Numbered moves rise, and named ones come as they first appear."""
    names = tuple(dict.fromkeys(moves))
    return tuple(sorted(names, key=float)) if all(map(_WHOLE.fullmatch, names)) else names


def profile_doubts(sheet: Sheet, shape: Sequence[int]) -> list[str]:
    """A warning for a matrix of this shape in which two columns list nearly every pair of some moves once."""
    if shape[0] < 4 or not 2 <= shape[1] <= 4:
        return []
    rows = [row.cells for row in _filled(sheet)[-shape[0] - 1 :]]
    header, rows = rows[0], rows[-shape[0] :]
    has_index = len(rows[0]) > shape[1] and any(map(names_payoff, header))
    if not (_lists_pairs(rows, 0) or (has_index and _lists_pairs(rows, 1))):
        return []
    return [
        f"This was read as a {shape[0]} x {shape[1]} table, but it looks like one line for each pair "
        "of moves. If it is, head it row, column, payoff (or payoff1, payoff2), with no index column."
    ]


def _lists_pairs(rows: list[list[str]], first: int) -> bool:
    if any(len(cells) < first + 3 or not _WHOLE.fullmatch(cells[first + 1]) for cells in rows):
        return False
    pairs = {(cells[first], cells[first + 1]) for cells in rows}
    counts = [len(set(side)) for side in zip(*pairs, strict=True)]
    return min(counts) > 1 and len(pairs) == len(rows) and 5 * math.prod(counts) <= 6 * len(rows)
