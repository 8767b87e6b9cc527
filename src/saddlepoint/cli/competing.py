"""`saddle tournament` and `saddle play`."""

import textwrap
from functools import partial
from pathlib import Path

import click

from saddlepoint.api import competing
from saddlepoint.api.competing import start_match
from saddlepoint.api.strategies import BUILT_IN
from saddlepoint.cli.game_argument import game_command
from saddlepoint.cli.options import (
    count_option,
    csv_option,
    json_option,
    pool_options,
    seat_option,
    seconds_option,
    seed_option,
)
from saddlepoint.cli.prompts import ask, chosen_move, has_numbers, muffled, until_they_leave
from saddlepoint.cli.terminal import progress, show, show_json, show_report
from saddlepoint.core.game import Game
from saddlepoint.core.text import SEATS, listed, printable
from saddlepoint.formats.solution_json import warning_keys
from saddlepoint.forms import Form, form_of
from saddlepoint.play import report as reports
from saddlepoint.play.agents import StrategyFunction
from saddlepoint.play.export import tournament_csv, tournament_data
from saddlepoint.play.match import Match
from saddlepoint.play.position_text import position_lines
from saddlepoint.report.columns import label
from saddlepoint.runtime.files import write_text
from saddlepoint.runtime.portable_code import Code
from saddlepoint.runtime.randomness import chosen_seed, seeded, stream
from saddlepoint.runtime.watchdog import watchdog

_RULES_WIDTH = 80
_ENTRANT = "optimal, uniform, a move, a mix, SOLUTION.json or file.py:function. May be repeated."


@game_command
@click.option("--first", multiple=True, default=BUILT_IN, metavar="S", help=f"A first player: {_ENTRANT}")
@click.option("--second", multiple=True, default=BUILT_IN, metavar="S", help="A second player, likewise.")
@count_option("--games", "Sample N games for each pairing, instead of exact results.")
@seed_option
@pool_options
@json_option
@csv_option
def tournament(game: Game, as_json: bool, csv: Path | None, **options: object) -> None:
    """Play every first player against every second player, and rank them."""
    with progress():
        held = competing.tournament(game, **options)  # type: ignore[arg-type]
    if as_json:
        show_json(tournament_data(held) | warning_keys(game))
    else:
        show_report(reports.tournament_report(held))
    if csv:
        write_text(csv, tournament_csv(held))


@game_command
@seat_option(len(SEATS))
@click.option(
    "--against",
    default="optimal",
    metavar="S",
    help="optimal, adaptive, or any entrant of `saddle tournament`.",
)
@click.option("--rounds", type=click.IntRange(min=0), metavar="N", help="Stop after N rounds.")
@seed_option
@seconds_option
def play(game: Game, player: int, against: str, rounds: int | None, seed: int | None, seconds: float) -> None:
    """Play a game against the computer, typing moves by label or number."""
    seed = chosen_seed(seed)
    with progress():
        match = start_match(game, player, against, seed, partial(_loaded, seed, seconds))
    with muffled(), watchdog(seconds):
        rules = match.rules
    if rules:
        show([*textwrap.wrap(printable(rules), _RULES_WIDTH), ""])
    if game.is_one_shot:
        show_report(form_of(game, Form).describe())
    show([reports.opening_text(match, against) + " Type quit to stop." * match.is_stochastic])
    if rounds is None and not match.has_choices:
        rounds = 1  # with nothing to ask the person, nothing else would end the match

    def farewell() -> None:
        if match.rounds != rounds or not rounds:
            show(["", reports.farewell_text(match)])

    with until_they_leave(farewell), watchdog(seconds):
        while match.rounds != rounds:
            _play_round(match)


def _loaded(seed: int, seconds: float, code: Code) -> StrategyFunction:
    with muffled(), seeded(stream(seed, "loading")), watchdog(seconds):
        return code.load()


def _play_round(match: Match) -> None:
    show(["", f"Round {match.rounds + 1}"])
    with muffled():
        match.deal()
    while labels := match.choices:
        with muffled():
            news = reports.latest_lines(match)
        show(news)
        show(_drawn(match) or [f"You see: {match.seen}"] * bool(match.seen))
        choices = [f"{i}={label(name)}" if has_numbers(labels) else name for i, name in enumerate(labels, 1)]
        move = ask(f"Your move? ({listed(choices, 60, 'or')}) ", lambda text: chosen_move(text, labels))
        with muffled():
            match.play(move)
    result = f"{reports.outcome_text(match)} {reports.verdict_text(match)}".rstrip()
    show([*reports.latest_lines(match), *_drawn(match), result, reports.score_text(match)])


def _drawn(match: Match) -> list[str]:
    with muffled():
        return position_lines(match.position, match.choices)
