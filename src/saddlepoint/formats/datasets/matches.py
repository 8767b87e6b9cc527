"""Match results, with one match or one pair's totals on each line."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from fractions import Fraction
from itertools import chain, compress
from operator import itemgetter
from typing import Any

import numpy as np

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, LimitError
from saddlepoint.core.game import Reading
from saddlepoint.core.text import counted, listed, quoted
from saddlepoint.formats.datasets.match_columns import (
    SCORELINE,
    TIE,
    Layout,
    find_layout,
    is_match_header,
)
from saddlepoint.formats.datasets.match_extras import ignored_columns
from saddlepoint.formats.datasets.match_names import merged_names, name_doubts, name_key
from saddlepoint.formats.datasets.match_outcomes import Count, Outcome, outcomes
from saddlepoint.formats.record_reader import Text, records_of
from saddlepoint.formats.records import Records, header_words
from saddlepoint.formats.table.numerals import is_number, is_word
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.rankings.matchups import Counts, Matchups, Pair

_SAMPLE_ROWS, _SAMPLE_LENGTH = 200, 6000


def find_matches(records: Records) -> tuple[Records, Layout] | None:
    """The records, with the first line among them if it is no header, and their layout."""
    rows = records.rows[:_SAMPLE_ROWS]
    layout = find_layout(records.header, rows)
    if records.header_line and not is_match_header(records.header):
        below = {name_key(cell) for row in records.rows[:20_000] for cell in row} - {""}
        names = [records.header[j] for j in layout.names] if layout else records.header
        has_winner = (
            layout and "result" in layout.columns and records.header[layout.columns["result"]] in names
        )
        if (
            has_winner
            or any(name_key(name) in below for name in names)
            or any(map(is_number, records.header))
        ):
            records = records.without_header()
            layout = find_layout(records.header, records.rows[:_SAMPLE_ROWS])
    return (records, layout) if layout else None


def read_matches(records: Records, layout: Layout) -> Matchups:
    notes, doubts = list(records.notes), list(records.warnings)
    pair_of = itemgetter(*layout.names)
    notes.append(f"names in {' and '.join(map(records.title, layout.names))}")
    pairs = set(map(pair_of, records.rows))
    records = _without_headers(records, layout, pairs, notes)
    _reject_nameless(records, layout, pairs)
    if not records.rows:
        records.faults.check()
        raise InputError("there are no results below the header. Add some.")
    doubts += _doubts(records, layout)
    lines = Counter(zip(map(pair_of, records.rows), outcomes(records, layout, notes), strict=True))
    records.faults.check()
    doubts += ignored_columns(records, layout, notes)
    if not layout.is_declared:
        doubts += _guesses(
            records, layout, [pair for (pair, _), times in lines.items() for _ in range(min(times, 2))]
        )
    spellings: Counter[str] = Counter()
    for (pair, _), times in lines.items():
        for name in pair:
            spellings[name] += times
    names, places = merged_names(spellings, records.respaced, notes)
    totals: dict[Pair, Outcome] = {}
    for ((first, second), (won, lost, tied)), times in lines.items():
        wins, losses, ties = totals.get(key := (places[first], places[second]), (0, 0, 0))
        totals[key] = wins + won * times, losses + lost * times, ties + tied * times
    if mirrors := sum(sum(totals.pop((i, i), ())) for i in range(len(names))):
        notes.append(f"{counted(round(mirrors), 'game')} of an entry against itself left out")
    is_one_sided = "opp" in header_words(records.header[layout.names[1]]) or layout.kind == "totals"
    if is_one_sided and layout.kind != "winner":
        totals = _counted_once(totals, notes, doubts if layout.kind == "totals" else [])
    return of_totals(names, totals, notes, doubts)


def _without_headers(records: Records, layout: Layout, pairs: set[Any], notes: list[str]) -> Records:
    """Files that were joined repeat their header. If its columns move, the lines below would be misread."""

    def plain(cells: tuple[str, ...]) -> list[str]:
        return [cell.lstrip("\ufeff").strip('"').casefold() for cell in cells]

    header, used = plain(records.header), itemgetter(*layout.names, *layout.columns.values())
    titles = {name for name in set(chain.from_iterable(pairs)) if plain((name,))[0] in header} - {""}
    if not titles:
        return records
    repeats, pair_of = set(), itemgetter(*layout.names)
    for line, row in zip(records.lines, records.rows, strict=True):
        if titles.issuperset(pair_of(row)):
            if used(plain(row)) == used(header):
                repeats.add(line)
            elif set(used(header)) <= set(plain(row)):
                cause = "the header is repeated here in another order. Give all lines the same columns."
                records.faults.add(line, cause)
    if not repeats:
        return records
    places = listed(list(map(str, sorted(repeats))), 5)
    notes.append(f"the repeated header left out at {records.unit}{'s' * (len(repeats) > 1)} {places}")
    kept = [line not in repeats for line in records.lines]
    return replace(
        records, rows=list(compress(records.rows, kept)), lines=list(compress(records.lines, kept))
    )


def _reject_nameless(records: Records, layout: Layout, pairs: set[Any]) -> None:
    names, causes = set(chain.from_iterable(pairs)), {}
    fix = 'Give both names, and mark a tie in a column "tie".'
    if layout.kind == "winner":
        ties = (name for name in names if len(name) > 2 and TIE.fullmatch(name.casefold()))
        causes = {name: f"{quoted(name)} stands in place of a name. {fix}" for name in ties}
    if "" in names:
        causes[""] = (
            f"a name is missing. {fix if layout.kind == 'winner' else 'Fill it in, or delete the line.'}"
        )
    if causes:
        broken = {pair: causes[name] for pair in pairs for name in pair if name in causes}
        records.reject(broken, *layout.names)


def _doubts(records: Records, layout: Layout) -> Iterator[str]:
    """Warnings about headers that can be read in two ways."""
    first, second = layout.names
    if layout.kind == "result" and first > second and "opp" not in header_words(records.header[second]):
        cells = {row[layout.columns["result"]] for row in records.rows[:_SAMPLE_ROWS]}
        if any(is_number(cell) or SCORELINE.fullmatch(cell) for cell in cells):
            yield (
                f"A result such as 1 or 1-0 was taken for a win by {records.title(first)}. If it is one by "
                f'{records.title(second)}, head the names "player1" and "player2".'
            )


def _guesses(records: Records, layout: Layout, pairs: list[tuple[str, str]]) -> list[str]:
    """Warnings about what no header confirms."""
    if layout.kind == "winner":
        return ["There is no header, so the first name on each line was taken for the winner."]
    if layout.kind == "result" and records.header[column := layout.columns["result"]]:
        return [
            f'{records.title(column)} was taken to say who won. Head the right column "winner" or "result".'
        ]
    if layout.kind != "scores":
        return []
    fix = 'Head them "score1" and "score2", "wins" and "losses", or "wins" and "games".'
    if len({frozenset(pair) for pair in pairs}) * 2 >= len(pairs):
        raise InputError(
            f"the two numbers could be one match's scores or a pair's totals. {fix}", records.place(0)
        )
    return [f"The two numbers on each line were taken for one match's scores. {fix}"]


def _counted_once(totals: dict[Pair, Outcome], notes: list[str], doubts: list[str]) -> dict[Pair, Outcome]:
    """Some tables give each game twice, once from each side."""
    both = [(i, j) for i, j in totals if i > j and (j, i) in totals]
    twice = {(i, j) for i, j in both if totals[i, j] == (totals[j, i][1], totals[j, i][0], totals[j, i][2])}
    if twice and len(twice) == len(both) and 4 * len(both) > len(totals):
        notes.append("results that are given from both sides counted once")
        return {pair: outcome for pair, outcome in totals.items() if pair not in twice}
    if 2 * len(twice) > len(both):
        doubts.append("Only some pairs have the same games from both sides, so all lines were added up.")
    return totals


def of_totals(
    names: tuple[str, ...], totals: Mapping[Pair, Outcome], notes: list[str], doubts: list[str]
) -> Matchups:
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
    played = round(sum(games for _, games in points.values()))
    summary = f"{counted(played, 'game')} among {len(names):,} entries"
    counts = Counts(wins, ties + ties.T)
    about_names = list(name_doubts(dict(zip(names, counts.totals, strict=True))))
    reading = Reading("", (summary, *notes), (*doubts, *about_names))
    return Matchups(names, rates, counts, reading, has_doubtful_names=bool(about_names))


@contextmanager
def refusing_matches(source: object, options: Options) -> Iterator[None]:
    """Around the reading of a game, so that match results are sent to the command that takes them."""
    refuse_matches(source, options, is_unreadable=False)
    try:
        yield
    except InputError:
        refuse_matches(source, options, is_unreadable=True)
        raise


def refuse_matches(source: Any, options: Options, is_unreadable: bool) -> None:
    """Raise if the source holds match results. The signs may be weaker once it has failed as a game."""
    if options.labels:
        return
    if isinstance(source, Text) and len(source.text) > _SAMPLE_LENGTH:
        source = Text(source.text[:_SAMPLE_LENGTH].rpartition("\n")[0])
    elif isinstance(source, Sheet):
        source = replace(source, rows=source.rows[:_SAMPLE_ROWS])
    elif isinstance(source, list | tuple) or hasattr(source, "iloc"):
        source = getattr(source, "iloc", source)[:_SAMPLE_ROWS]
    found = None
    with suppress(InputError, LimitError):
        records = records_of(source, options, is_match_header)
        # A blank corner belongs to a table, unless it stands above a frame's index.
        if records.header[0] or (is_unreadable and is_match_header(records.header)):
            found = find_matches(records)
    if found and _are_matches(*found, is_unreadable):
        raise InputError(
            f"these are match results, not a payoff table. Use {wording.command('rank')}."
        ) from None


def _are_matches(records: Records, layout: Layout, is_unreadable: bool) -> bool:
    rows = records.rows[:_SAMPLE_ROWS]
    pairs = [(name_key(row[layout.names[0]]), name_key(row[layout.names[1]])) for row in rows]
    has_words = all(is_word(first) and is_word(second) for first, second in pairs[:3])
    if layout.is_declared and layout.kind == "winner":
        return has_words or (len(records.header) == 2 and all("".join(pair).isdecimal() for pair in pairs))
    is_shared = not {first for first, _ in pairs}.isdisjoint(second for _, second in pairs)
    has_mirrors = any(first == second for first, second in pairs)  # as a game's moves have
    if layout.is_declared and layout.kind in ("totals", "flags"):
        return is_unreadable or (has_words and (is_shared or is_match_header(records.header)))
    if has_words and is_shared and not has_mirrors and len(set(pairs)) < len(pairs):
        return True
    is_worded = layout.kind == "result" and not is_number(rows[0][layout.columns["result"]])
    is_likely = (layout.is_declared and is_worded) or (is_shared and (is_worded or not has_mirrors))
    return is_unreadable and has_words and is_likely
