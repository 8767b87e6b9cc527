"""What to say about the columns of match results that were not used."""

import re
from collections.abc import Iterator

from saddlepoint.core.text import listed
from saddlepoint.formats.datasets.match_columns import TIE, Layout, find_layout, role_of
from saddlepoint.formats.datasets.match_outcomes import FLAGS
from saddlepoint.formats.records import Records, header_words
from saddlepoint.formats.table.numerals import is_number

_SAMPLE_ROWS, _LAYOUT_ROWS = 20_000, 200
_TIES = re.compile(r"\b(?:ties?|tied|draws?|drawn|drew|stalemates?)\b")
_COUNTS = re.compile(r"\b(?:counts?|games|matches|times|freq\w*|weights?|qty|quantity|repeats?|how many)\b")


def ignored_columns(records: Records, layout: Layout, notes: list[str]) -> Iterator[str]:
    """Name them in the notes, and warn of those that could change the ranking."""
    used, rows = {*layout.names, *layout.columns.values()}, records.rows[:_SAMPLE_ROWS]
    cells = {j: {row[j].casefold() for row in rows} - {""} for j in range(len(rows[0])) if j not in used}
    if rest := [j for j in cells if cells[j] and (records.header[j] or j or not any(records.header))]:
        notes.append(f"{listed(list(map(records.title, rest)))} ignored")
    for j in rest:
        title, words, role = records.title(j), header_words(records.header[j]), role_of(records.header[j])
        is_marked = cells[j] <= FLAGS.keys() or any(
            len(cell) > 2 and TIE.fullmatch(cell) for cell in cells[j]
        )
        has_only_wins = layout.kind == "winner" and not {"ties", "first"} & layout.columns.keys()
        if layout.kind == "winner" and role == ("wins", None):
            yield f'{title} was not used. For totals, head the names "name" and "opponent".'
        elif _COUNTS.search(words) and not _TIES.search(words) and all(map(is_number, cells[j])):
            if "games" not in layout.columns and layout.kind != "totals":
                yield f'{title} was ignored. If it says how many games a line stands for, head it "count".'
        elif "ties" in layout.columns or layout.kind == "scores":
            continue
        elif _TIES.search(words) or (has_only_wins and is_marked and role[0] != "other"):
            fix = {
                "result": 'marks ties, write "tie" as the result of those lines',
                "totals": 'counts ties, head it "ties"',
            }.get(layout.kind, 'marks ties, head it "tie" and fill it with yes or no')
            yield f"{title} was ignored. If it {fix}."
    yield from _other_pair(records, layout)


def _other_pair(records: Records, layout: Layout) -> Iterator[str]:
    """A log may name both the players and their decks. The other pair is what is read without this one."""
    kept = [j for j in range(len(records.header)) if j not in layout.names]
    rows = [[row[j] for j in kept] for row in records.rows[:_LAYOUT_ROWS]]
    if not (other := find_layout([records.header[j] for j in kept], rows)):
        return
    first, second = (kept[j] for j in other.names)
    role, side = role_of(records.header[second])
    if (role == "loser" or (role == "name" and side == 1)) and not is_number(records.rows[0][second]):
        ranked = " and ".join(map(records.title, layout.names))
        result = layout.columns.get("result")
        is_named = result is not None and records.rows[0][result] in (
            records.rows[0][j] for j in layout.names
        )
        yield (
            f"The names in {ranked} were ranked. To rank those in {records.title(first)} and "
            f"{records.title(second)} instead, delete the columns {ranked}"
            f"{', and give each result as W or L' * is_named}."
        )
