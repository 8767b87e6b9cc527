"""`saddle tournament` and `saddle play`."""

import io
from contextlib import redirect_stdout
from pathlib import Path

import click

from saddlepoint.api import competing
from saddlepoint.api.loading import Game
from saddlepoint.api.solving import listed_game
from saddlepoint.arena.entrants import code_in_file
from saddlepoint.arena.match import Match
from saddlepoint.arena.opponents import solved
from saddlepoint.arena.randomness import chosen_seed, seeded, stream
from saddlepoint.cli.options import (
    csv_option,
    game_command,
    json_option,
    seat_option,
    seconds_option,
    seed_option,
    venue_options,
)
from saddlepoint.cli.prompts import ask, chosen_move, has_numbers, until_they_leave
from saddlepoint.cli.terminal import progress, show, show_json
from saddlepoint.formats.files import write_text
from saddlepoint.formats.results import tournament_csv, tournament_data
from saddlepoint.model.errors import about
from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.text import listed, printable
from saddlepoint.present import arena, matrix
from saddlepoint.present.columns import label
from saddlepoint.workers import watchdog

_ENTRANT = "optimal, uniform or file.py:function. Repeat the flag for more."


@game_command
@click.option(
    "--first", multiple=True, default=competing.BUILT_IN, metavar="S", help=f"A first player: {_ENTRANT}"
)
@click.option(
    "--second", multiple=True, default=competing.BUILT_IN, metavar="S", help="A second player, likewise."
)
@click.option(
    "--games", type=int, metavar="N", help="Sample N games for each pairing, instead of exact results."
)
@seed_option
@venue_options
@json_option
@csv_option
def tournament(game: Game, as_json: bool, csv: Path | None, **options: object) -> None:
    """Set every first player against every second player, and rank them."""
    with progress():
        held = competing.tournament(game, **options)  # type: ignore[arg-type]
    if as_json:
        show_json(tournament_data(held))
    else:
        show(arena.tournament_lines(held))
    if csv:
        write_text(csv, tournament_csv(held))


@game_command
@seat_option
@click.option(
    "--against", default="optimal", metavar="S", help="optimal, uniform, adaptive or file.py:function."
)
@click.option("--rounds", type=click.IntRange(min=0), metavar="N", help="Stop after N rounds.")
@seed_option
@seconds_option
def play(game: Game, seat: int, against: str, rounds: int | None, seed: int | None, seconds: float) -> None:
    """Play a game against the computer, typing moves by label or number."""
    seed = chosen_seed(seed)
    with (
        about(printable(against)),
        redirect_stdout(io.StringIO()),
        seeded(stream(seed, "loading")),
        watchdog(seconds),
    ):
        opponent = code.load() if (code := code_in_file(against)) else against
    with progress():
        match = Match(solved(listed_game(game)), seat, opponent, seed)
    show(
        [
            *(matrix.table_lines(game) if isinstance(game, MatrixGame) else ()),
            arena.opening_text(match, against),
        ]
    )
    if rounds is None and not match.tree.views[seat]:
        rounds = 1  # with nothing to ask the person, nothing else would end the match
    with (
        until_they_leave(
            lambda: show(["", arena.score_text(match)] * (match.rounds != rounds or not rounds))
        ),
        watchdog(seconds),
    ):
        while match.rounds != rounds:
            _play_round(match)


def _play_round(match: Match) -> None:
    show(["", f"Round {match.rounds + 1}"])
    with redirect_stdout(io.StringIO()):
        match.deal()
    while match.decision is not None:
        labels = match.tree.decisions[match.seat][match.decision].names
        if seen := arena.seen_text(match):
            show([f"You see: {seen}"])
        choices = [f"{i}={label(name)}" if has_numbers(labels) else name for i, name in enumerate(labels, 1)]
        move = ask(f"Your move? ({listed(choices, 60, 'or')}) ", lambda text: chosen_move(text, labels))  # noqa: B023
        with redirect_stdout(io.StringIO()):
            match.play(move)
    show([arena.round_text(match), arena.score_text(match)])
