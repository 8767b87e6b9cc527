"""`saddle exploit`, `plan` and `classify`."""

import sys
from contextlib import redirect_stdout
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

import click

from saddlepoint.api import analysing
from saddlepoint.cli.game_argument import game_command
from saddlepoint.cli.options import count_option, csv_option, json_option, player_option, seed_option
from saddlepoint.cli.terminal import progress, show_json, show_report
from saddlepoint.core.errors import InputError
from saddlepoint.core.game import Game
from saddlepoint.formats.analysis_json import classification_data, exploit_data, plan_csv, plan_data
from saddlepoint.formats.solution_json import warning_keys
from saddlepoint.forms import Explicit, form_of
from saddlepoint.report import analysis as reports
from saddlepoint.runtime.files import write_text
from saddlepoint.runtime.usercode import split_reference
from saddlepoint.strategic.report.schedule import plan_report

_NOT_ASKED = (
    "Your function is asked only where its own moves can lead. Elsewhere its moves are shown as equal, "
    "which changes no payoff."
)


@game_command
@click.option(
    "--plays", metavar="MIX", help='The opponent: "1/2 1/4 1/4", "R=1/2", file.py:function or SOLUTION.json.'
)
@click.option("--mine", metavar="MIX", help="Score this strategy of your own, instead of finding one.")
@click.option(
    "--risk", metavar="R", help="Allow only responses whose worst case is at most R below the value."
)
@player_option
@json_option
def exploit(
    game: Game, plays: str | None, mine: str | None, risk: str | None, player: int, as_json: bool
) -> None:
    """Find the best response to a known opponent, with what it gains and risks."""
    with progress(), redirect_stdout(sys.stderr):
        found = analysing.exploit(game, plays, player=player, risk=risk, mine=mine)
    if as_json:
        show_json(exploit_data(found) | warning_keys(game))
    else:
        strategy = form_of(found.game, Explicit).strategy_table(player, found.strategy, False)
        report = reports.exploit_report(
            found, strategy, mine is not None, plays is not None, risk is not None
        )
        is_function = mine and split_reference(mine) and not game.is_one_shot
        show_report([*report, *[_NOT_ASKED] * bool(is_function)])


@partial(game_command, shows_reading=True)
@click.option("--step", metavar="1/N", help="Use only multiples of this probability, such as 1/10 or 5%.")
@count_option("--days", "Draw a schedule of N days.", default=0)
@click.option(
    "--start", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="The date of the first day."
)
@player_option
@seed_option
@json_option
@csv_option
def plan(
    game: Game,
    step: str | None,
    days: int,
    start: datetime | None,
    player: int,
    seed: int | None,
    as_json: bool,
    csv: Path | None,
) -> None:
    """Turn a solution into round numbers and a schedule."""
    if start and not 0 < days <= (datetime.max - start).days:
        raise InputError("needs --days, and a schedule that ends before the year 10000.", "--start")
    with progress():
        found = analysing.plan(game, step, player=player, days=days, seed=seed)
    dates = [start.date() + timedelta(day) for day in range(days)] if start else []
    if as_json:
        show_json(plan_data(found) | ({"dates": list(map(str, dates))} if dates else {}) | warning_keys(game))
    else:
        show_report(plan_report(found, step, dates))
    if csv:
        write_text(csv, plan_csv(found, dates))


@game_command
@json_option
def classify(game: Game, as_json: bool) -> None:
    """Say what kind of game this is, even if it cannot be solved."""
    with progress():
        found = analysing.classify(game)
    if as_json:
        show_json(classification_data(found) | warning_keys(game))
    else:
        show_report(reports.classification_report(found, game))
