"""Search results as JSON data."""

from collections.abc import Iterator
from typing import Any

from saddlepoint.core.number_text import exact_text
from saddlepoint.search.analysis import Analysis
from saddlepoint.search.games import Series
from saddlepoint.search.grading import Grade


def series_data(series: Series) -> dict[str, Any]:
    listed = {"lengths": series.lengths, "highers": series.highers} if series.lengths else {}
    return listed | {
        "counts": series.counts,
        "mean": series.mean,
        "deviation": series.deviation,
        "seed": series.seed,
    }


def game_rows(series: Series) -> Iterator[dict[str, Any]]:
    for number, (length, highers) in enumerate(zip(series.lengths, series.highers, strict=True), 1):
        yield {"game": number, "length": length, "highers": highers}


def analysis_data(analysis: Analysis) -> dict[str, Any]:
    return {
        "exact": analysis.exact,
        "mean": exact_text(analysis.mean),
        "worst": analysis.worst,
        "highers": exact_text(analysis.highers),
        "distribution": {length: exact_text(share) for length, share in analysis.distribution.items()},
        "games": analysis.games,
        "interval": analysis.interval,
        "seed": analysis.seed,
        "sneaky_guessed": analysis.sneaky_guessed,
    }


def grade_row(grade: Grade) -> dict[str, Any]:
    keys = ("name", "ok", "status", "rank", "worst", "mean", "excess", "problem")
    return {key: getattr(grade, key) for key in keys}
