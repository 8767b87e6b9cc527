"""The lines of a log that are no results: totals, byes, repeated headers and matches not yet played."""

import re
from dataclasses import replace
from functools import cache
from itertools import takewhile

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted, listed
from saddlepoint.formats.grids.summaries import summary_kind
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.numerals import is_number, is_win_loss
from saddlepoint.formats.table.records import use_columns
from saddlepoint.rankings.reading.columns import FLAGS, SAMPLE_ROWS, TIE, UNPLAYED, Layout, role_of

_WALKOVER = re.compile(r"w/o|walkover|w\.o\.", re.I)


def only_matches(table: Table, layout: Layout) -> Table:
    """Leave out totals, byes, and the header that files repeat when they are joined."""

    def plain(cell: str) -> str:
        return cell.lstrip("\ufeff").strip('"').casefold()

    header, used = list(map(plain, table.header.cells)), (*layout.names, *layout.columns.values())
    names = {name for column in layout.names for name in table.column(column)}
    marks = {name for name in names if not name or summary_kind(name) or plain(name) in (*header, "bye")}
    if not marks:
        return table
    kept, gone = [], dict[str, list[str]]()
    for row in table.rows:
        pair, kind = [row.at(j) for j in layout.names], ""
        if not marks.isdisjoint(pair):
            cells, labels = list(map(plain, row.cells)), [summary_kind(name) for name in pair if name]
            if all(plain(row.at(j)) == header[j] for j in used) and any(header):
                kind = "the repeated header"
            elif {header[j] for j in used} <= set(cells) and any(header):
                cause = "the header is repeated here in another order. Give all lines the same columns."
                raise InputError(cause, table.place(row.line))
            elif "bye" in map(plain, pair):
                kind = "byes"
            elif (
                (all(labels) and summary_kind(next(filter(None, (*pair, *row.cells)))))
                or (layout.kind == "totals" and ("total" in labels or labels[1:] == ["margin"]))
                or (len(labels) == 2 and labels[0] == "total" and is_number(pair[1]))
            ):
                kind = "totals"
        (gone.setdefault(kind, []).append(str(row.line)) if kind else kept.append(row))
    table.notes += [_left_out(kind, lines, table) for kind, lines in gone.items()]
    return replace(table, rows=kept)


def only_played(table: Table, layout: Layout) -> Table:
    """Leave out the fixtures that have no result, and the games of a player whom PGN does not name."""
    columns = [
        j for role, j in layout.columns.items() if role in ("result", "first", "second", "wins", "rate")
    ]
    columns += [layout.columns[role] for role in ("losses", "opposite") if role in layout.columns]
    form, ties = _WALKOVER if layout.kind == "winner" else UNPLAYED, layout.columns.get("ties")
    is_open = cache(lambda cell: bool(form.fullmatch(cell)))

    def is_unplayed(row: Row) -> bool:
        cells, names = list(map(row.at, columns)), list(map(row.at, layout.names))
        is_tied = ties is not None and FLAGS.get(row.at(ties).casefold() or "0") != 0
        return all(map(is_open, cells)) and not is_tied and all(names) and set(names).isdisjoint(cells)

    found = {row.line for row in table.rows if columns and is_open(row.at(columns[0])) and is_unplayed(row)}
    if layout.kind == "winner" and "first" in layout.columns:  # some seasons list fixtures under "winner"
        fixtures = list(takewhile(lambda row: not any(map(row.at, columns)), reversed(table.rows)))
        found |= {row.line for row in fixtures if len(fixtures) < len(table.rows)}
    if found and layout.kind == "result" and not table.options.columns:
        _ask_about_scores(table, columns[0], found)
    if found and layout.kind == "result" and ties is None:
        _ask_about_blanks(table, columns[0], found)
    unnamed = {row.line for row in table.rows if "?" in row.cells[:2]} if table.layout == "PGN" else set()
    for lines, kind in ((found, "without a result"), (unnamed - found, "with an unknown player")):
        if lines:
            games = counted(len(lines), "match", "matches")
            table.notes.append(_left_out(f"{games} {kind}", list(map(str, sorted(lines))), table))
    return replace(
        table, rows=[row for row in table.rows if row.line not in found and row.line not in unnamed]
    )


def _ask_about_scores(table: Table, column: int, unplayed: set[int]) -> None:
    """The column that passes for the result may hold only shoot-outs, say."""
    rows = [row for row in table.rows if row.line in unplayed][:SAMPLE_ROWS]
    for j in range(len(table.header.cells)):
        if all(is_win_loss(row.at(j)) and ":" not in row.at(j) for row in rows):
            fixes = " or ".join(use_columns(table, ("result", k)) for k in (j, column))
            raise InputError(
                f"some lines have a score in {table.name(j)} but none in {table.name(column)}. "
                f"To say which is the result, {fixes}."
            )


def _ask_about_blanks(table: Table, column: int, unplayed: set[int]) -> None:
    """Some logs mark a tie only by a blank winner. Such blanks stand among the results."""
    cells, played = table.column(column), [row.line for row in table.rows if row.line not in unplayed]
    if role_of(table.header.at(column))[0] == "winner" and not any(
        TIE.fullmatch(one.casefold()) for one in set(cells)
    ):
        for row in table.rows if played else ():
            if played[0] < row.line < played[-1] and not row.at(column):
                cause = 'no winner could mean a tie or a match not played. Write "tie" or "unplayed".'
                raise InputError(cause, table.place(row.line, column))


def _left_out(kind: str, lines: list[str], table: Table) -> str:
    return f"{kind} left out at {table.unit}{'s' * (len(lines) > 1)} {listed(lines, 5)}"
