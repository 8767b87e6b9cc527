"""From match results or a matchup chart to what a ranking needs."""

from contextlib import suppress
from itertools import combinations
from typing import Any

from saddlepoint.core import limits
from saddlepoint.core.errors import InputError
from saddlepoint.formats.datasets.charts import Chart, frame_sheet, read_chart
from saddlepoint.formats.datasets.match_columns import is_match_header
from saddlepoint.formats.datasets.match_names import name_key
from saddlepoint.formats.datasets.matches import find_matches, of_totals, read_matches
from saddlepoint.formats.record_reader import Text, opened, records_of, sound_records
from saddlepoint.formats.table.layout import read_sheet
from saddlepoint.formats.table.sheet import Options, Sheet
from saddlepoint.rankings.matchups import Matchups

_SAMPLE_LENGTH = 500_000
_SPARE_COLUMNS = 20  # of a chart, for its corner, totals and details
_NEITHER = (
    "these are neither match results nor a matchup chart. Head the columns winner and loser, or give two "
    "names with a result, two scores, or wins and losses. A chart needs the same names along both sides."
)


def read_matchups(source: object, options: Options) -> Matchups:
    source = opened(source, options)
    if isinstance(source, Text) and len(source.text) > _SAMPLE_LENGTH:
        _refuse_by_start(Text(source.text[:_SAMPLE_LENGTH].rpartition("\n")[0]), options)
    if (sheet := _as_sheet(source, options)) and (chart := read_chart(sheet, options)):
        return _of_chart(chart)
    records = sound_records(source, options, is_match_header)
    if not (found := find_matches(records)):
        records.faults.check()
        raise InputError(_NEITHER if records.rows else "there are no results below the header. Add some.")
    return read_matches(*found)


def _refuse_by_start(start: Text, options: Options) -> None:
    """The first lines of a long file may already name too many entries."""
    with suppress(InputError):
        records = records_of(start, options, is_match_header)
        across, down = set(map(name_key, records.header)), set(map(name_key, records.column(0)))
        if len(across) > limits.ENTRIES.value + _SPARE_COLUMNS and len(across & down) > len(down) / 2:
            raise limits.ENTRIES.passed("the chart")
        if found := find_matches(records):
            records, layout = found
            names = {name for column in layout.names for name in records.column(column)}
            limits.ENTRIES.check(len(set(map(name_key, names)) - {""}), "the ranking")


def _as_sheet(source: Any, options: Options) -> Sheet | None:
    """The cells, unless there are far more lines than a chart can have."""
    most = 4 * limits.ENTRIES.value + 100
    if isinstance(source, Sheet):
        return source
    with suppress(InputError):
        if isinstance(source, Text) and not source.text.lstrip().startswith("{"):
            return (
                read_sheet(source.text, options.separator, False) if source.text.count("\n") < most else None
            )
        if hasattr(source, "iloc") and source.ndim == 2 and source.shape[0] <= source.shape[1]:
            is_labelled = source.shape[0] == source.shape[1] or source.index.dtype.kind not in "iu"
            return frame_sheet(source if is_labelled else source.set_index(source.columns[0]))
        if not hasattr(source, "__len__") or len(source) < most:
            records = records_of(source, options, lambda _: True)
            sheet = Sheet("a table", "cells", stored=dict(records.stored))
            sheet.add(records.header_line, list(records.header))
            for line, row in zip(records.lines[:most], records.rows, strict=False):
                sheet.add(line, list(row))
            return sheet
    return None


def _of_chart(chart: Chart) -> Matchups:
    limits.ENTRIES.check(len(chart.names), f"with {len(chart.names):,} entries, the ranking")
    order = sorted(range(len(chart.names)), key=lambda i: name_key(chart.names[i]))
    names = tuple(chart.names[i] for i in order)
    cells = {(i, j): (order[i], order[j]) for i, j in combinations(range(len(order)), 2)}
    if chart.records:
        totals = {pair: chart.records[i][j] for pair, (i, j) in cells.items()}
        return of_totals(names, totals, list(chart.reading.notes), list(chart.reading.warnings))
    rates = {pair: rate for pair, (i, j) in cells.items() if (rate := chart.rates[i][j]) is not None}
    return Matchups(names, rates, None, chart.reading)
