"""`saddle rank`."""

from pathlib import Path
from typing import Any
from warnings import catch_warnings

import click

import saddlepoint
from saddlepoint.cli.options import (
    SHIELD,
    count_option,
    csv_option,
    json_option,
    plot_option,
    records_options,
    seed_option,
)
from saddlepoint.cli.saving import followed_by
from saddlepoint.cli.terminal import note, progress, show_json, show_report
from saddlepoint.core.errors import ReadingWarning


@click.command(epilog="RESULTS is a file of match results or a matchup chart, or - for standard input.")
@click.argument("results")
@click.option("--field", metavar="FILE", help="Today's opponents: names with shares or counts.")
@count_option("--resamples", "Resample the games N times. The default is 1,000, or fewer for many entries.")
@seed_option
@json_option
@csv_option
@plot_option
@records_options
def rank(results: str, as_json: bool, csv: Path | None, plot: Path | None, **options: Any) -> None:
    """Rank decks, players or models from match results."""
    from saddlepoint.rankings.records import ranking_csv, ranking_data  # `saddle --help` need not wait
    from saddlepoint.rankings.report import ranking_report
    from saddlepoint.runtime.files import write_text

    with progress(), catch_warnings(action="ignore", category=ReadingWarning):
        ranking = saddlepoint.rank(results.removeprefix(SHIELD), **options)
    for warning in ranking.matchups.reading.warnings:
        note(f"Warning: {warning}")

    def save() -> None:
        if csv:
            write_text(csv, ranking_csv(ranking))
        if plot:
            saddlepoint.plot(ranking, plot)

    with followed_by(save):
        if as_json:
            show_json(ranking_data(ranking))
        else:
            show_report(ranking_report(ranking))
