"""From match results or a matchup chart to what a ranking needs."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np

from saddlepoint.core import limits, wording
from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted, listed, name_key, quoted
from saddlepoint.formats.grids.chart_results import read_results
from saddlepoint.formats.grids.charts import find_chart
from saddlepoint.formats.grids.summaries import summary_kind
from saddlepoint.formats.table.cells import Table
from saddlepoint.formats.table.numerals import is_number, is_word
from saddlepoint.formats.table.records import Faults, headed, header_words
from saddlepoint.rankings.matchups import Counts, Matchups, Pair
from saddlepoint.rankings.reading.columns import SAMPLE_ROWS, TIE, Layout, find_layout, is_match_header
from saddlepoint.rankings.reading.names import alike_names, merged_names
from saddlepoint.rankings.reading.outcomes import Count, Outcome, outcomes
from saddlepoint.rankings.reading.questions import check_layout, refuse_ballots


def read_matchups(table: Table) -> Matchups:
    if not table.options.columns and (chart := _read_chart(table)):
        return chart
    records, layout = _find_matches(table)
    if not (layout and layout.is_declared):
        refuse_ballots(table)
    if not layout:
        Faults(records).check()
        raise InputError(
            "these are neither match results nor a matchup chart, which has the same names along both sides. "
            f"To say which columns hold the names and the result, {wording.choose('columns')}, "
            f"as in {wording.setting('columns', 'winner=HEADER,loser=HEADER')}."
            if records.rows
            else "there are no results below the header. Add some."
        )
    return _read_matches(records, layout)


def _find_matches(table: Table) -> tuple[Table, Layout | None]:
    """The records, with the first line among them if it is no header, and their layout."""
    below = Counter(name_key(cell) for row in table.rows[:20_000] for cell in set(row.cells) if cell)

    def may_be_header(cells: Sequence[str]) -> bool:
        """A record repeats a name, holds a number, or has names that come again."""
        names = [cell for cell in cells if cell and not re.fullmatch("(?i)home|away|white|black", cell)]
        recur = any(
            below[name_key(name)] > 1 for name in names if len(name) > 1 or len(max(cells, key=len)) == 1
        )
        return len(set(names)) == len(names) and not recur and not any(map(is_number, cells))

    table = headed(table, is_match_header, may_be_header)
    return table, find_layout(table)


def _read_matches(table: Table, layout: Layout) -> Matchups:
    table.notes.append(f"names in {' and '.join(map(table.name, layout.names))}")
    table = _only_matches(table, layout)
    faults, (firsts, seconds) = Faults(table), map(table.column, layout.names)
    spellings = Counter(firsts) + Counter(seconds)
    fix = 'Give both names, and mark a tie in a column "tie".' if layout.kind == "winner" else "Fill it in."
    causes = {
        name: f"{quoted(name)} stands in place of a name. {fix}"
        for name in spellings
        if layout.kind == "winner" and len(name) > 2 and TIE.fullmatch(name.casefold())
    }
    for column in layout.names:
        faults.reject(causes | {"": f"a name is missing. {fix}"} if "" in spellings else causes, column)
    names, places = merged_names(spellings, table.notes)
    pairs = zip(map(places.__getitem__, firsts), map(places.__getitem__, seconds), strict=True)
    lines = Counter(zip(pairs, outcomes(table, layout, faults), strict=True))
    faults.check()
    if not lines:
        raise InputError("there are no results below the header. Add some.")
    check_layout(table, layout)
    totals: dict[Pair, Outcome] = {}
    for (pair, (won, lost, tied)), times in lines.items():
        wins, losses, ties = totals.get(pair, (0, 0, 0))
        totals[pair] = wins + won * times, losses + lost * times, ties + tied * times
    if mirrors := sum(sum(totals.pop((i, i), ())) for i in range(len(names))):
        table.notes.append(f"{counted(round(mirrors), 'game')} of an entry against itself left out")
    if layout.kind == "totals" or (
        layout.kind != "winner" and "opp" in header_words(table.header.at(layout.names[1]))
    ):
        totals = _counted_once(totals, names, table, layout.kind == "totals")
    return _of_totals(names, totals, table)


def _only_matches(table: Table, layout: Layout) -> Table:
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
    table.notes += [
        f"{kind} left out at {table.unit}{'s' * (len(lines) > 1)} {listed(lines, 5)}"
        for kind, lines in gone.items()
    ]
    return replace(table, rows=kept)


def _counted_once(
    totals: dict[Pair, Outcome], names: tuple[str, ...], table: Table, are_totals: bool
) -> dict[Pair, Outcome]:
    """Some tables give each game twice, once from each side."""
    both = [(i, j) for i, j in totals if i > j and (j, i) in totals]
    twice = {(i, j) for i, j in both if totals[i, j] == (totals[j, i][1], totals[j, i][0], totals[j, i][2])}
    if twice and len(twice) == len(both) and 4 * len(both) > len(totals):
        table.notes.append("results that are given from both sides counted once")
        return {pair: outcome for pair, outcome in totals.items() if pair not in twice}
    if (
        are_totals
        and len(both) > len(twice) > len(both) / 2
        and sum(sum(totals[pair]) for pair in twice) > 2 * len(twice)
    ):
        first, second = (quoted(names[i]) for i in next(pair for pair in both if pair not in twice))
        raise InputError(
            f"most pairs have the same games from both sides, but not {first} and {second}. Correct them."
        )
    table.notes += ["a pair's lines from both sides added up"] * bool(both)
    return totals


def _of_totals(names: tuple[str, ...], totals: Mapping[Pair, Outcome], table: Table) -> Matchups:
    """A pair may have totals in either order or both, and they are added up."""
    wins, ties = np.zeros((2, len(names), len(names)))
    points: dict[Pair, tuple[Count, Count]] = {}
    for (i, j), (won, lost, tied) in totals.items():
        if i > j:
            i, j, won, lost = j, i, lost, won
        wins[i, j] += float(won)
        wins[j, i] += float(lost)
        ties[i, j] += float(tied)
        halves, games = points.get((i, j), (0, 0))
        points[i, j] = halves + 2 * won + tied, games + won + lost + tied
    rates = {pair: Fraction(halves, 2 * games) for pair, (halves, games) in points.items() if games}
    if not rates:
        raise InputError("there is no game between two different entries. Add some results.")
    played, counts = round(sum(games for _, games in points.values())), Counts(wins, ties + ties.T)
    table.notes += alike_names(dict(zip(names, counts.totals, strict=True)))
    return Matchups(
        names, rates, counts, table.reading(f"{counted(played, 'game')} among {len(names):,} entries")
    )


def _read_chart(table: Table) -> Matchups | None:
    if (header := table.all_rows[0].cells) and table.rows and table.rows[-1].cells[0] in header:
        limits.ENTRIES.check(len(header) - 1, "the chart")
    if not (frame := find_chart(table)) or not (found := read_results(frame)):
        return None
    if pair := next((pair for pair, amount in found.amounts.items() if amount < 0 or not found.total), None):
        raise InputError(
            "this is not a win rate. To use payoffs, solve the table instead.", frame.place(*pair)
        )
    order = sorted(range(len(frame.body)), key=lambda i: name_key(frame.row_labels[i]))
    names = tuple(frame.row_labels[i] for i in order)
    cells = {
        (i, j): cell
        for i, j in combinations(range(len(order)), 2)
        if (cell := (order[i], order[j])) in found.amounts
    }
    table.notes.insert(0, "a matchup chart")
    if found.counts:
        return _of_totals(names, {pair: found.counts[cell] for pair, cell in cells.items()}, table)
    return Matchups(
        names,
        {pair: found.amounts[cell] / found.total for pair, cell in cells.items()},
        None,
        table.reading(),
    )


def refuse_matches(table: Table, is_unreadable: bool) -> None:
    """Raise if a table that was given as a game holds match results, or ballots."""
    layout = None
    with suppress(InputError):
        records, layout = _find_matches(table)
    # A blank corner belongs to a grid, unless it stands above a frame's index.
    has_corner = layout and any(records.header.cells) and not records.header.cells[0]
    if (
        layout
        and (not has_corner or (is_unreadable and layout.is_declared))
        and _are_matches(records, layout, is_unreadable)
    ):
        raise InputError(
            f"these are match results, not a payoff table. Use {wording.command('rank')}."
        ) from None
    if is_unreadable and not any(is_number(row.cells[-1]) for row in table.rows):
        refuse_ballots(table)


def _are_matches(table: Table, layout: Layout, is_unreadable: bool) -> bool:
    pairs = [
        (name_key(row.at(layout.names[0])), name_key(row.at(layout.names[1])))
        for row in table.rows[:SAMPLE_ROWS]
    ]
    has_words = all(is_word(first) and is_word(second) for first, second in pairs[:3])
    if layout.is_declared and layout.kind == "winner":
        return has_words or (
            len(table.header.cells) == 2 and all("".join(pair).isdecimal() for pair in pairs)
        )
    is_shared = not {first for first, _ in pairs}.isdisjoint(second for _, second in pairs)
    has_mirrors = any(first == second for first, second in pairs)  # as a game's moves have
    if layout.is_declared and layout.kind in ("totals", "scores"):
        return is_unreadable or (has_words and not has_mirrors and (is_shared or layout.kind == "totals"))
    if (
        has_words
        and is_shared
        and not has_mirrors
        and (len(set(pairs)) < len(pairs) or layout.kind == "scores")
    ):
        return True
    is_worded = layout.kind == "result" and not is_number(table.rows[0].at(layout.columns["result"]))
    is_likely = (layout.is_declared and is_worded) or (is_shared and (is_worded or not has_mirrors))
    return is_unreadable and has_words and is_likely
