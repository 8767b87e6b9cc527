"""`saddle roster`."""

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
from saddlepoint.cli.terminal import note, progress, show_json, show_report


@with_table_options
@click.command(
    epilog="SITES is a table with a name and a value for each site, or - for standard input. "
    "It may also have the columns detection, gain and minimum."
)
@click.argument("sites")
@count_option("--teams", "How many teams patrol each day.", required=True, metavar="K")
@count_option("--days", "Draw a schedule of N days.", default=0)
@click.option("--start", metavar="YYYY-MM-DD", help="The date of the first day. The default is today.")
@click.option(
    "--worst-case", is_flag=True, help="Guard against the worst case, even if the sites have gains."
)
@click.option(
    "--margin",
    metavar="M",
    help="The attacker may pick any site whose gain is less than M below the best. "
    "M is an amount, or a percentage of the largest gain. The default is 1%.",
)
@seed_option
@json_option
@csv_option
@plot_option
def roster(sites: str, as_json: bool, csv: Path | None, plot: Path | None, **options: Any) -> None:
    """Make a patrol roster for several teams from a list of sites."""
    from saddlepoint.rosters.export import roster_csv, roster_data, rounding_warnings
    from saddlepoint.rosters.report import roster_report  # `saddle --help` need not wait
    from saddlepoint.runtime.files import write_text

    with progress():
        found = saddlepoint.roster(sites.removeprefix(SHIELD), **options)
    for warning in rounding_warnings(found.study) if as_json else ():
        note(f"Warning: {warning}")
    if csv:  # first, since a schedule without a seed cannot be drawn again after Ctrl-C
        write_text(csv, roster_csv(found))
    if plot:
        saddlepoint.plot(found, plot)
    if as_json:
        show_json(roster_data(found))
    else:
        show_report(roster_report(found))
