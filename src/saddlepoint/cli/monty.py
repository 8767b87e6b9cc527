"""`saddle monty`, with `odds` and `experiment`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import saddlepoint
import saddlepoint.monty as library
from saddlepoint.cli.options import (
    count_option,
    json_option,
    output_option,
    plot_option,
    seed_option,
    stacked,
    text_path,
)
from saddlepoint.cli.prompts import ask, until_they_leave, whole_number, yes_or_no
from saddlepoint.cli.terminal import progress, show, show_json, show_report
from saddlepoint.core.errors import InputError
from saddlepoint.monty import report as reports
from saddlepoint.monty.export import experiment_data, odds_data
from saddlepoint.monty.session import STRATEGIES, Session
from saddlepoint.monty.show import HOSTS
from saddlepoint.report.document import Document
from saddlepoint.runtime.files import write_text

_show_options = stacked(
    count_option("--doors", "How many doors there are. The default is 3."),
    count_option("--opens", "How many of them Monty opens. The default is 1.", metavar="K"),
    click.option("--host", type=click.Choice(list(HOSTS)), help="How Monty behaves."),
    click.option(
        "--bias", metavar="P", help="The biased host's chance of the lower door. The default is 3/4."
    ),
    click.option("--prior", metavar='"P1 P2 ..."', help="The chance of the car behind each door."),
)
_pick_option = click.option("--pick", type=int, metavar="D", help="The first pick. By default it is random.")
_report_option = output_option("report", text_path(".txt"), "Save the summary as text.")


def _show(options: dict[str, Any]) -> library.Show:
    given = {name: value for name, value in options.items() if value is not None}
    if "bias" in given:
        given.setdefault("host", "biased")
    if "prior" in given:
        given.setdefault("doors", max(len(given["prior"].replace(",", " ").split()), 3))
    return library.Show(**given)


@click.group(invoke_without_command=True)
@click.option("--once", is_flag=True, help="Play one round, with no summary.")
@count_option("--rounds", "Play N games, without asking after each.")
@click.option("--tally", is_flag=True, help="Add to the summary how staying and switching did.")
@_report_option
@_show_options
@seed_option
@click.pass_context
def monty(
    context: click.Context,
    /,
    once: bool,
    rounds: int | None,
    tally: bool,
    report: Path | None,
    seed: int | None,
    **options: Any,
) -> None:
    """Play Monty Hall, or work out its odds."""
    if context.invoked_subcommand:
        if any(value is not None and value is not False for value in context.params.values()):
            raise click.UsageError(f"Put the options after `{context.invoked_subcommand}`.")
        return
    session = Session(_show(options), seed)

    def farewell() -> None:
        show([] if once else reports.summary_lines(session, tally))
        if report and (session.played or not report.is_file()):  # no games is no reason to lose earlier ones
            write_text(report, (line + "\n" for line in reports.summary_lines(session, tally=True)))

    with until_they_leave(farewell):
        for _ in range(1 if once or rounds is None else rounds):
            _play_game(session)
        while not once and rounds is None and ask("Another game? (1=yes, 0=no) ", yes_or_no):
            _play_game(session)


def _play_game(session: Session) -> None:
    def choose(when: str, take: Callable[[int], None]) -> None:
        def understand(text: str) -> None:
            is_word = session.offer and text.lower() in STRATEGIES
            try:
                take(session.door_for(text.lower()) if is_word else whole_number(text))
            except InputError as error:
                raise InputError(error.cause[0].upper() + error.cause[1:]) from None

        ask(f"Which door would you like to pick{when}? (1-{session.host.show.doors}) ", understand)

    choose("", session.pick)
    show([reports.opening_text(session)])
    if session.offer:
        choose(" now", session.finish)
    show([reports.ending_text(session)])


@monty.command()
@_show_options
@_pick_option
@json_option
def odds(pick: int | None, as_json: bool, **options: Any) -> None:
    """Give the exact odds of staying and switching, with the reasoning."""
    found = library.odds(_show(options), pick=pick)
    if as_json:
        show_json(odds_data(found))
    else:
        show_report(reports.odds_report(found))


@monty.command()
@count_option("--games", "Games for each strategy. The default is 1000.", default=1000)
@_show_options
@_pick_option
@seed_option
@_report_option
@plot_option
@json_option
def experiment(
    games: int,
    pick: int | None,
    seed: int | None,
    report: Path | None,
    plot: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play many games staying and as many switching."""
    with progress():
        found = library.experiment(games, _show(options), pick=pick, seed=seed)
    if as_json:
        show_json(experiment_data(found))
    else:
        show_report(reports.experiment_report(found))
    if report:
        write_text(report, [Document(reports.experiment_report(found)).text, "\n"])
    if plot:
        saddlepoint.plot(found, plot)
