"""Arguments that several commands share."""

import functools
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from saddlepoint.cli.terminal import note, progress
from saddlepoint.formats.files import check_writable, picture_format
from saddlepoint.model.errors import ScopeError

Command = Callable[..., int | None]

SHIELD = "\u2003"
"""A space put before a word such as `-5 10; 1 -5`, so that it is not parsed as an option."""

GAME_HELP = (
    'GAME is a file, - for standard input, a table typed in place such as "10 -5; -5 1", '
    "a built-in from `saddle games`, or rules.py:Name."
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")


def stacked(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: functools.reduce(lambda inner, option: option(inner), reversed(options), command)


def output_path(word: str) -> Path:
    check_writable(path := Path(word.removeprefix(SHIELD)))
    return path


def _picture_path(word: str) -> Path:
    picture_format(path := output_path(word))
    return path


seed_option = click.option("--seed", type=int, metavar="N", help="Make everything random repeatable.")
csv_option = click.option("--csv", type=output_path, metavar="FILE", help="Also save the results as CSV.")
plot_option = click.option(
    "--plot", type=_picture_path, metavar="FILE", help="Draw a picture: .png, .svg or .pdf."
)
seat_option = click.option(
    "--as",
    "seat",
    type=click.Choice(["first", "second"], case_sensitive=False),
    default="first",
    callback=lambda _context, _option, seat: int(seat == "second"),
    help="Your seat. The default is first.",
)
seconds_option = click.option(
    "--seconds", type=float, default=10.0, metavar="S", help="The time limit for users' code."
)
venue_options = stacked(
    click.option("--jobs", type=int, default=1, metavar="N", help="Use N local processes."),
    click.option("--cluster", metavar="ADDRESS", help="Use the Dask cluster whose scheduler is there."),
    seconds_option,
)

_READING = {
    "sheet": ("NAME", "A workbook's sheet, by name or number."),
    "separator": ("NAME", "What parts a table's cells: comma, semicolon, tab, bar or space."),
    "decimal": ("MARK", "A table's decimal mark: point or comma."),
    "labels": ("WHICH", "Which of a table's moves have labels: both, rows, columns or none."),
}


def game_command(command: Command) -> click.Command:
    """A command that is handed its first argument, GAME, loaded under the shared reading options."""

    @functools.wraps(command)
    def loading(game: str, minimise: bool, **options: Any) -> int | None:
        from saddlepoint.api.loading import load, name_of

        game = game.removeprefix(SHIELD)
        with progress(), redirect_stdout(sys.stderr):  # what a user's rules print is no part of the answer
            loaded = load(game, minimise=minimise, **{name: options.pop(name) for name in _READING})
        for warning in loaded.reading.warnings:
            note(f"Warning: {warning}")
        try:
            return command(loaded, **options)
        except ScopeError as error:
            raise error.within(name_of(game)) from None

    built = click.command(epilog=GAME_HELP)(loading)
    built.params = [
        click.Argument(["game"]),
        *built.params,
        click.Option(
            ["--minimise", "--minimize"], is_flag=True, help="The table holds the first player's costs."
        ),
        *(
            click.Option([f"--{name}"], metavar=metavar, help=text)
            for name, (metavar, text) in _READING.items()
        ),
    ]
    return built
