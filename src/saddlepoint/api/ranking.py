"""Ranking entries from match results."""

from dataclasses import replace
from numbers import Integral

from saddlepoint.api.record_tables import TableLike, html_with_warnings, table_name
from saddlepoint.api.solving_many import solve_many
from saddlepoint.core import display, limits, wording
from saddlepoint.core.errors import InputError, error_context, warn
from saddlepoint.formats.field import read_field
from saddlepoint.formats.matchups import read_matchups
from saddlepoint.formats.table.sheet import Options
from saddlepoint.rankings.ranking import Ranking, ranked
from saddlepoint.rankings.report import ranking_report
from saddlepoint.rankings.resampling import default_resamples
from saddlepoint.runtime.randomness import chosen_seed


def rank(
    results: TableLike,
    *,
    field: TableLike | None = None,
    resamples: int | None = None,
    seed: int | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
) -> Ranking:
    """Rank decks, players or models by a maximal lottery, which is a mix of them that no entry beats.

    A tie counts as half a win, and a pair that never met counts as even.

    Args:
        results: Match results or a matchup chart, as a path, text of several lines, a data frame, a list of
            tuples or dicts, or a dict of columns.
        field: Today's opponents, as a dict or a table of names with shares or counts.
        resamples: How often to resample the games, if their counts are known. The default is 1,000, or fewer
            for more than 92 entries. With 0 there is no resampling.
        seed: Makes the resamples repeatable.
        sheet: The sheet of a workbook that holds the results.
        separator: What separates their cells: "comma", "semicolon", "tab", "bar" or "space".
        decimal: The decimal mark in both tables, "point" or "comma".

    Returns:
        The `Ranking`, whose `entries` come best first.

    Examples:
        >>> import saddlepoint as sp
        >>> results = [("deck", "opponent", "wins", "losses"), ("A", "B", 6, 4), ("B", "C", 6, 4)]
        >>> results.append(("C", "A", 7, 3))
        >>> [(entry.name, str(entry.share)) for entry in sp.rank(results, seed=1).entries]
        [('B', '1/2'), ('A', '1/4'), ('C', '1/4')]
    """
    if resamples is not None and not (isinstance(resamples, Integral) and resamples >= 0):
        raise InputError("must be a whole number, and at least 0.", wording.option("resamples"))
    seed, options = chosen_seed(seed), Options(None if sheet is None else str(sheet), separator, decimal)
    with error_context(table_name(results)):
        matchups = read_matchups(results, options)
    doubts: list[str] = []
    if field is not None:
        with error_context(table_name(field) or "field"):
            opponents, doubts = read_field(field, matchups.names, Options(decimal=decimal))
        matchups = replace(matchups, field=tuple(opponents))
    if resamples and not matchups.counts:
        doubts.append("The chart has no counts of games, so it cannot be resampled.")
    reading = replace(matchups.reading, warnings=(*matchups.reading.warnings, *doubts))
    count = default_resamples(len(matchups.names)) if resamples is None else int(resamples)
    limits.RESAMPLED_SHARES.check(count * len(matchups.names), "the number of resamples times entries")
    for doubt in reading.warnings:
        warn(doubt)
    return ranked(replace(matchups, reading=reading), count, seed, solve_many)


def _notebook_html(thing: object) -> str | None:
    if not isinstance(thing, Ranking):
        return None
    return html_with_warnings(ranking_report(thing), thing.matchups.reading)


display.renderers.append(_notebook_html)
