"""A score for each entry on each task. Each task is a game between every two entries that have a score."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted, listed, name_key, quoted
from saddlepoint.formats.table.cells import Row, Table
from saddlepoint.formats.table.numerals import is_gap, is_number, is_word
from saddlepoint.formats.table.records import (
    Faults,
    header_words,
    ignored_columns,
    named_columns,
    use_columns,
)
from saddlepoint.rankings.matchups import Matchups
from saddlepoint.rankings.reading.names import merged_names
from saddlepoint.rankings.reading.outcomes import numbers_in
from saddlepoint.rankings.reading.recognition import LOWER_WINS, TASK_HEADERS, TASK_ROLES, is_task_header
from saddlepoint.rankings.reading.totals import matchups_of

_SUMMARY = re.compile(
    r"(?:total|overall|average|avg|mean|median)(?: (?:score|rank|accuracy|average))?\W*", re.I
)
_NO_TASK = re.compile(
    r"(?:overall )?(?:rank|place|position)|index|id|unnamed.*||seed|year|date"
    r"|(?:\w+ )?(?:params|parameters|g?flops|size|price|context|resolution)(?: \w+)?"
)


def ask_if_wide(table: Table) -> None:
    """A column for each task looks like any other table of figures, such as a league's standings."""
    if len(table.rows) > 1 and any(table.header.cells) and _wide_tasks(table, [])[1:]:
        for j in range(len(table.header.cells)):
            if all(map(is_word, names := table.column(j))) and len(set(names)) == len(names):
                raise InputError(
                    "these are neither match results nor a matchup chart. If they are scores with an entry "
                    f"on each line, {use_columns(table, ('name', j))}. With a task on each line, "
                    f"{use_columns(table, ('task', j))}."
                )


def read_tasks(table: Table, merges: Mapping[str, str], minimise: bool) -> Matchups:
    """A line holds one score, one entry's scores on all tasks, or all entries' scores on one task."""
    given = named_columns(table, TASK_ROLES, twice="name")
    is_long = "score" in given or {"name", "task"} <= given.keys() or is_task_header(table.header.cells)
    named = given.get("name") or ([_column(table, "name", given)] if is_long else [])
    task = [_column(table, "task", given)] if is_long or not named else []
    columns = [_column(table, "score", given)] if is_long else _wide_tasks(table, named + task)
    labels = {cell for j in named[:1] + task for cell in set(table.column(j)) if _SUMMARY.fullmatch(cell)}
    table = replace(table, rows=[row for row in table.rows if labels.isdisjoint(map(row.at, named + task))])
    table.notes += [f"{listed(list(map(quoted, sorted(labels))))} left out"] * bool(labels)
    unused = [j for j, title in enumerate(table.header.cells) if title and j not in (*named, *task, *columns)]
    faults = Faults(table)
    for j in named[:1] + task:
        faults.reject({"": "a name is missing. Fill it in."}, j)

    def label(row: Row, parts: list[int], column: int) -> str:
        return " ".join(filter(None, map(row.at, parts))) if parts else table.header.at(column)

    found = [
        (label(row, named, j), name_key(label(row, task, j)), score)
        for j in columns
        for row, score in _scores(table, j, faults, minimise, by_header=bool(named))
    ]
    faults.check()
    names, places = merged_names(Counter(name for name, _, _ in found), table.notes, merges)
    limits.CANDIDATES.check(len(names), "the table of scores")
    scores: dict[str, dict[int, list[Fraction]]] = {}
    for name, key, score in found:
        scores.setdefault(key, {}).setdefault(places[name], []).append(score)
    if any(len(runs) > 1 for one in scores.values() for runs in one.values()):
        _ask_about_variants(table, named, task, unused)
        table.notes.append("an entry's several scores on one task averaged")
    if not any(note.startswith("the lower score wins") for note in table.notes):
        table.notes.append(f"the higher score wins, unless you {wording.use('minimise', True)}")
    where = table.names(columns, 30) + "".join(f" by {table.name(j)}" for j in task)
    table.notes.append(
        f"scores on {counted(len(scores), 'task')} in {where}, with a game for each pair on each"
    )
    table.note_ignored(unused)
    return _of_scores(names, list(scores.values()), table)


def _ask_about_variants(table: Table, named: list[int], task: list[int], unused: list[int]) -> None:
    """Lines with one name may be repeated runs, or different entries that another column tells apart."""
    keys = {tuple(map(row.at, named + task)) for row in table.rows}
    for j in unused if len(named) == 1 else ():
        parted = {tuple(map(row.at, [*named, *task, j])) for row in table.rows}
        if j not in ignored_columns(table) and len(parted) > len(keys) and any(map(is_word, table.column(j))):
            raise InputError(
                f"{table.name(j)} could be part of an entry's name. If so, "
                f"{use_columns(table, ('name', named[0]), ('name', j))}. To average its lines, "
                f"{use_columns(table, ('name', named[0]), ('ignore', j))}."
            )


def _column(table: Table, role: str, given: dict[str, list[int]]) -> int:
    if role in given:
        return given[role][0]
    free = [j for j in range(len(table.header.cells)) if not any(j in taken for taken in given.values())]
    called = [j for j in free if re.fullmatch(TASK_HEADERS[role], header_words(table.header.at(j)))]
    fit = [j for j in free if is_number(table.rows[0].at(j)) == (role == "score")] if table.rows else []
    if len(found := called or fit) != 1:
        fixes = listed([use_columns(table, (role, j)) for j in found or free], 4, "or")
        raise InputError(f"the {role} could be in any of several columns. To choose, {fixes}.")
    return found[0]


def _wide_tasks(table: Table, keys: list[int]) -> list[int]:
    def is_task(j: int, title: str) -> bool:
        cells = [cell for cell in table.column(j) if not is_gap(cell)]
        is_other = _SUMMARY.fullmatch(title) or _NO_TASK.fullmatch(header_words(title) or title.strip("#"))
        return not is_other and 2 * sum(map(is_number, cells)) >= max(len(cells), 1)

    left_out = {*keys, *ignored_columns(table)}
    return [j for j, title in enumerate(table.header.cells) if j not in left_out and is_task(j, title)]


def _scores(
    table: Table, column: int, faults: Faults, minimise: bool, by_header: bool
) -> Iterator[tuple[Row, Fraction]]:
    """Each row that has a score, with that score signed so that the higher wins."""
    title = table.header.at(column) * by_header
    if is_lower := minimise or "↓" in title or bool(LOWER_WINS.fullmatch(header_words(title))):
        table.notes.append("the lower score wins" + f" in {table.name(column)}" * (not minimise))
    table = replace(table, rows=[row for row in table.rows if not is_gap(row.at(column))])
    values = numbers_in(table, column, faults)
    return ((row, values[row.at(column)] * (-1) ** is_lower) for row in table.rows)


def _of_scores(names: tuple[str, ...], tasks: list[dict[int, list[Fraction]]], table: Table) -> Matchups:
    wins, ties = np.zeros((2, len(names), len(names)), int)
    for task in tasks:
        means = [sum(runs, Fraction(0)) / len(runs) for runs in task.values()]
        places = {score: place for place, score in enumerate(sorted(set(means)))}
        ranks, cells = np.array([places[score] for score in means]), np.ix_(list(task), list(task))
        wins[cells] += ranks[:, None] > ranks
        ties[cells] += ranks[:, None] == ranks
    won, tied = wins.tolist(), ties.tolist()
    totals = {(i, j): (won[i][j], won[j][i], tied[i][j]) for i, j in combinations(range(len(names)), 2)}
    # In a random order of m entries, an entry's wins vary (m + 1) / 3 times as much as in independent games.
    rivals = (
        np.average([len(task) for task in tasks], weights=[len(task) ** 2 for task in tasks]) if tasks else 2
    )
    return matchups_of(names, totals, table, weight=3 / (max(float(rivals), 2) + 1))
