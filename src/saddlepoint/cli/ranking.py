"""`saddle rank`."""

from pathlib import Path
from typing import Any

import click

import saddlepoint
from saddlepoint.cli.options import (
    SHIELD,
    count_option,
    csv_option,
    json_option,
    plot_option,
    seed_option,
    with_table_options,
)
from saddlepoint.cli.terminal import progress, show_json, show_report


@with_table_options
@click.command(epilog="RESULTS is a file of match results or a matchup chart, or - for standard input.")
@click.argument("results")
@click.option("--observed", is_flag=True, help="Take win rates at face value: the textbook maximal lottery.")
@click.option("--same", metavar="OLD=NEW", multiple=True, help="Merge two spellings of a name. Repeatable.")
@click.option("--minimise", "--minimize", is_flag=True, help="The lower score wins.")
@click.option("--field", metavar="FILE", help="Today's opponents: names with shares or counts.")
@count_option("--resamples", "Resample the games N times. The default is 1,000, or fewer for many entries.")
@seed_option
@json_option
@csv_option
@plot_option
def rank(results: str, as_json: bool, csv: Path | None, plot: Path | None, **options: Any) -> None:
    """Rank decks, players or models from match results."""
    from saddlepoint.rankings.export import ranking_csv, ranking_data  # `saddle --help` need not wait
    from saddlepoint.rankings.report import ranking_report
    from saddlepoint.runtime.files import write_text

    with progress():
        ranking = saddlepoint.rank(results.removeprefix(SHIELD), **options)
    if as_json:
        show_json(ranking_data(ranking))
    else:
        show_report(ranking_report(ranking))
    if csv:
        write_text(csv, ranking_csv(ranking))
    if plot:
        saddlepoint.plot(ranking, plot)
