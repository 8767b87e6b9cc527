"""Tables with one line for each profile, which is a choice of one move for every player."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import listed, quoted
from saddlepoint.exact.grid import Grid
from saddlepoint.formats.grids.frame import Frame
from saddlepoint.formats.grids.many_players import find_many_columns, players_of
from saddlepoint.formats.grids.payoffs import read_payoffs
from saddlepoint.formats.grids.profile_columns import ProfileColumns, find_columns
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.records import Faults
from saddlepoint.report.spreadsheet import unguarded
from saddlepoint.strategic.game import PLAYERS, TableGame, simultaneous_game

Profile = tuple[str, ...]


def read_profiles(table: Table) -> TableGame | None:
    return _read(found) if (found := find_columns(table)) else None


def read_many_profiles(table: Table) -> TableGame | None:
    """The same for three or more players."""
    return _read(found) if (found := find_many_columns(table)) else None


def _read(found: ProfileColumns) -> TableGame:
    table, options = found.table, found.table.options
    if not table.move_columns:
        table.notes.append(f"moves in {table.names(found.moves)}, payoffs in {table.names(found.payoffs)}")
        used = found.moves + found.payoffs
        table.note_ignored([j for j, title in enumerate(table.header.cells) if title and j not in used])
    entries, is_written = _entries(found), table.is_marked and len(found.moves) > 2
    moves_of = [
        tuple(dict.fromkeys(side)) if is_written else _in_order(side) for side in zip(*entries, strict=True)
    ]
    if math.prod(map(len, moves_of)) > len(entries):
        missing = next(profile for profile in product(*moves_of) if profile not in entries)
        near = entries[max(reversed(entries), key=lambda profile: profile[0] == missing[0])]
        raise InputError(f"{_named(missing)} has no payoff. Add a line for it.", table.place(near.line))
    table.options = replace(
        options, pairs=options.pairs if len(found.payoffs) == 1 else False, separator=table.separator
    )
    grids = read_payoffs(Frame(table, list(entries.values()), list(map(", ".join, entries)), []))
    positions = {profile: position for position, profile in enumerate(entries)}
    order = np.array([positions[profile] for profile in product(*moves_of)]).reshape(list(map(len, moves_of)))
    tables = [Grid.reduced(column[order], grid.denominator) for grid in grids for column in grid.numerators.T]
    if len(tables) != len(moves_of) and (len(tables), len(moves_of)) != (1, 2):
        raise InputError("give each player one payoff on each line.", table.place(table.rows[0].line))
    players = PLAYERS if len(moves_of) == 2 else players_of(found)
    if is_written:
        moves_of = [tuple(unguarded(move, True) for move in side) for side in moves_of]
    kind = f"one line for each {'pair' if len(moves_of) == 2 else 'profile'} of moves"
    return simultaneous_game(tables, moves_of, players, table.reading(kind))


def _entries(found: ProfileColumns) -> dict[Profile, Row]:
    """Each profile's payoffs, without the moves that the user skips."""
    table, entries, faults = found.table, dict[Profile, Row](), Faults(found.table)
    skipped = table.options.skipped - set(map(str.casefold, table.header.cells))
    if unknown := skipped and skipped - {move.casefold() for j in found.moves for move in table.column(j)}:
        raise InputError(f"no move or column has the label {quoted(min(unknown))}.", wording.option("skip"))
    for row in table.rows:
        profile, payoffs = tuple(map(row.at, found.moves)), list(map(row.at, found.payoffs))
        if skipped and not skipped.isdisjoint(map(str.casefold, profile)):
            continue
        if not all(profile) or not all(payoffs):
            faults.add(row.line, f"a {'payoff' if all(profile) else 'move'} is missing. Fill it in.")
        elif (earlier := entries.setdefault(profile, Row(row.line, payoffs))).cells is not payoffs:
            faults.add(
                row.line, f"{_named(profile)} has a payoff already, at {table.place(earlier.line)}. Keep one."
            )
    faults.check()
    if not entries:
        raise InputError("there are no payoffs below the header, or all of them are skipped.")
    table.notes += [f"{listed(list(map(quoted, table.options.skip)))} left out"] * bool(skipped)
    return entries


def _named(profile: Profile) -> str:
    names = list(map(quoted, profile))
    return " against ".join(names) if len(names) == 2 else f"the profile {', '.join(names)}"


def _in_order(moves: Sequence[str]) -> Profile:
    """Numbered moves rise, and named ones come as they first appear."""
    names = tuple(dict.fromkeys(moves))
    are_numbered = all(re.fullmatch(r"[0-9]{1,9}(?:\.0*+)?", name) for name in names)
    return tuple(sorted(names, key=float)) if are_numbered else names
