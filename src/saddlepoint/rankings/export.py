"""A ranking as JSON and as CSV."""

from collections.abc import Iterator
from fractions import Fraction

from saddlepoint.core.number_text import exact_text
from saddlepoint.rankings.ranking import Entry, Ranking
from saddlepoint.report.spreadsheet import rows_csv


def _known(entry: Entry) -> dict[str, object]:
    return {key: value for key, value in vars(entry).items() if value is not None}


def ranking_data(ranking: Ranking) -> dict[str, object]:
    return {
        "format": 2,
        "kind": "ranking",
        "entries": [
            {key: exact_text(one) if isinstance(one, Fraction) else one for key, one in _known(entry).items()}
            for entry in ranking.entries
        ],
        "unique": ranking.unique,
        "cycles": ranking.cycles,
        "unplayed": ranking.unplayed,
        "replays": ranking.replays,
        "resamples": ranking.resamples,
        "seed": ranking.seed,
        "notes": ranking.matchups.reading.notes,
        "warnings": ranking.matchups.reading.warnings,
    }


def ranking_csv(ranking: Ranking) -> Iterator[str]:
    return rows_csv(map(_row, ranking.entries))


def _row(entry: Entry) -> dict[str, object]:
    """An interval takes two columns."""
    cells: dict[str, object] = {}
    for key, value in _known(entry).items():
        if isinstance(value, tuple):
            cells[f"{key}_low"], cells[f"{key}_high"] = value
        else:
            cells[key] = value
    return cells
