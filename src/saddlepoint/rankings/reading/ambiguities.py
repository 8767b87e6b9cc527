"""Match results that can be read in two ways, and ballots, which are not results."""

import re
from dataclasses import replace

from saddlepoint.core.errors import InputError
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.numerals import is_date, is_number, is_word, rises
from saddlepoint.formats.table.records import (
    WIDEST_RECORD,
    could_fill,
    header_words,
    ignored_columns,
    use_columns,
)
from saddlepoint.rankings.reading.columns import FLAGS, SAMPLE_ROWS, SCORELINE, TIE, Layout, role_of

_TIES = re.compile(r"\b(?:ties?|tied|draws?|drawn|drew|stalemates?)\b")
_COUNTS = re.compile(r"\b(?:counts?|games|matches|times|freq\w*|qty|quantity|repeats?|how (?:many|often))\b")
_PREFERENCE = re.compile(
    r"\b(?:choice|pref\w*) \d|\b(?:\d \w\w|first|second|third) (?:choice|pref)|^rank \d$"
)
_MEANINGS = {"count": "say how many games a line stands for", "wins": "count a pair's wins"}


def check_layout(table: Table, layout: Layout) -> None:
    """Ask about what the header leaves open, and name the columns that are ignored."""
    table, used = replace(table, rows=table.rows[:20_000]), (*layout.names, *layout.columns.values())
    unused = [j for j, title in enumerate(table.header.cells) if j not in used and (title or j)]
    unused = [j for j in unused if any(table.column(j))]
    table.note_ignored(unused)
    free = [j for j in unused if j not in ignored_columns(table)]
    for j in free:
        if role := _empty_role(table, layout, j, [k for k in unused if k != j]):
            names = [("first", layout.names[0]), ("second", layout.names[1])] * (role == "wins")
            raise could_fill(table, _MEANINGS.get(role, "mark ties"), (role, j), *names)
    if not {"first", "second", "loser"} & dict(table.options.columns).keys():
        _check_names(replace(table, rows=table.rows[:SAMPLE_ROWS]), layout, free)
    pairs = {frozenset(map(row.at, layout.names)) for row in table.rows}
    if layout.kind == "scores" and not layout.is_declared and 2 * len(pairs) >= len(table.rows):
        first, second = layout.columns["first"], layout.columns["second"]
        raise InputError(
            "the two numbers could be one match's scores or a pair's totals. For scores, "
            f"{use_columns(table, ('result', first), ('result', second))}. For totals, "
            f"{use_columns(table, ('wins', first), ('losses', second))}, or games in place of losses."
        )


def _empty_role(table: Table, layout: Layout, column: int, others: list[int]) -> str:
    """The role that no column has, and that this one could fill."""
    words, (role, side) = header_words(table.header.at(column)), role_of(table.header.at(column))
    cells, has_winners = table.column(column), layout.kind == "winner"
    texts = {cell.casefold() for cell in cells} - {""}
    are_counts, are_flags = all(text.removesuffix(".0").isdecimal() for text in texts), texts <= FLAGS.keys()
    if has_winners and (role, side) == ("wins", None):
        return "wins"
    if not {"ties", "first"} & layout.columns.keys():
        is_called = _TIES.search(words) and (are_flags or (are_counts and layout.kind == "totals"))
        if is_called or (has_winners and not role and are_flags and texts != {"1"}):
            return "ties"
        if has_winners and "result" not in layout.columns and not texts.isdisjoint(("tie", "draw", "drawn")):
            return "result"
    if "games" in layout.columns or layout.kind == "totals" or are_flags or not are_counts:
        return ""
    # A line with a date is one match, and so are lines that repeat each other.
    lines = {tuple(map(row.at, (*layout.names, *layout.columns.values()))) for row in table.rows}
    are_distinct = len(cells) < 20 or 10 * len(lines) > 9 * len(cells)
    is_alone = not any(is_number(table.rows[0].at(j)) or is_date(table.rows[0].at(j)) for j in others)
    is_unknown = not role and side is None and layout.kind != "scores" and "0" not in texts
    is_unknown &= not rises(cells * (len(cells) > 3))
    return "count" if _COUNTS.search(words) or (is_unknown and is_alone and are_distinct) else ""


def _check_names(table: Table, layout: Layout, free: list[int]) -> None:
    def choice(*columns: int) -> str:
        roles = ("winner", "loser") if layout.kind == "winner" else ("first", "second")
        return f"For {table.name(columns[0])}, {use_columns(table, *zip(roles, columns, strict=True))}."

    first, second = layout.names
    if layout.kind == "result" and first > second and "opp" not in header_words(table.header.at(second)):
        cell = table.rows[0].at(layout.columns["result"])
        if is_number(cell) or (SCORELINE.fullmatch(cell) and not TIE.fullmatch(cell)):
            raise InputError(
                f"1-0 could be a win by either side. {choice(first, second)} {choice(second, first)}"
            )
    # A log may name both the players and their decks.
    roles = {j: role_of(table.header.at(j)) for j in free if all(map(is_word, table.column(j)))}
    wanted = [("winner", None), ("loser", None)] if layout.kind == "winner" else [("name", 0), ("name", 1)]
    other = [
        next((j for j in roles if roles[j] in (role, ("name", None))[: 2 - side]), -1)
        for side, role in enumerate(wanted)
    ]
    if -1 not in other and "name" not in table.header.at(first).casefold():
        ours, theirs = ([cell for j in pair for cell in table.column(j)] for pair in (layout.names, other))
        if not len(set(zip(ours, theirs, strict=True))) == len(set(ours)) == len(set(theirs)) > 2:
            raise InputError(
                f"there are two pairs of names to rank. {choice(first, second)} {choice(*other)}"
            )


def refuse_ballots(table: Table) -> None:
    """A ballot ranks several entries, by their names in order or by a place under each name."""
    rows = [list(filter(None, row.cells)) for row in table.rows[1:SAMPLE_ROWS]]
    is_headed = sum(bool(_PREFERENCE.search(header_words(cell))) for cell in table.all_rows[0].cells) > 1
    is_headed &= not any(role_of(cell) == ("name", 1) for cell in table.all_rows[0].cells[:WIDEST_RECORD])
    is_ordered = rows and all(re.search(r"\w ?[>≻] ?\w|^\d+: ?\d+\b", " ".join(cells)) for cells in rows)
    places = [set(column) for column in zip(*(cells[-3:] for cells in rows), strict=False)]
    are_permuted = len(rows) > 2 and len(places) == 3 and all(a & b for a in places for b in places)
    are_permuted = are_permuted and all(
        cell.isdecimal() or cell[0].isalpha() for one in places for cell in one
    )
    if is_headed or is_ordered or (are_permuted and all(len(set(cells[-3:])) == 3 for cells in rows)):
        raise InputError(
            "these are ballots, each of which ranks several entries, but Saddlepoint reads results between "
            "two. Count the ballots that prefer each entry to each other, as winner, loser and count."
        )
