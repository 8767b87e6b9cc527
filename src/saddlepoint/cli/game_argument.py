"""The GAME argument, with the flags that say how to read it."""

import functools
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any
from warnings import catch_warnings

import click

from saddlepoint.cli.options import SHIELD, TABLE_OPTIONS, Command
from saddlepoint.cli.terminal import note, progress
from saddlepoint.core.errors import ReadingWarning, ScopeError
from saddlepoint.runtime.anytime import time_limit, until_cut_off

GAME_HELP = (
    "GAME is a file with a table or a game in plain text, - for standard input, "
    'a table typed in place such as "10 -5; -5 1", '
    "a built-in from `saddle games`, or rules.py:Name."
)

_READING = [
    click.Option(["--minimise", "--minimize"], is_flag=True, help="The table holds costs, not payoffs."),
    click.Option(["--transpose"], is_flag=True, help="The first player's moves are the table's columns."),
    click.Option(
        ["--skip"], multiple=True, metavar="LABEL", help="Leave out this row or column. May be repeated."
    ),
    click.Option(["--labels"], metavar="WHICH", help="Which moves have labels: both, rows, columns or none."),
    click.Option(["--pairs"], is_flag=True, help="Each cell holds two payoffs, even a bare 3,3."),
    click.Option(
        ["--set"],
        multiple=True,
        metavar="NAME=NUMBER",
        help="A number for a letter, or in place of a Let line. May be repeated.",
    ),
    *TABLE_OPTIONS,
]


def game_command(
    command: Command,
    expects_pairs: Callable[[dict[str, Any]], bool] = lambda _: False,
    shows_reading: bool = False,
    takes_source: Callable[[dict[str, Any]], bool] = lambda _: False,
) -> click.Command:
    """A command that receives its first argument, GAME, loaded under the shared reading options.

    `expects_pairs` says, from the command's own options, whether a table of bare pairs needs no --pairs.
    Unless its own report `shows_reading`, what is unusual in how the game was read goes to standard error.
    If it `takes_source`, it gets the argument as it was typed, and those options as `reading`.
    """

    @functools.wraps(command)
    def timed(game: str, **options: Any) -> int | None:
        with time_limit(options.get("time_limit")):  # reading the game counts too
            return loading(game, **options)

    def loading(game: str, **options: Any) -> int | None:
        from saddlepoint.api.loading import load, load_with_pairs, name_of
        from saddlepoint.report.solution import how_read

        game, reading = (
            game.removeprefix(SHIELD),
            {str(one.name): options.pop(str(one.name)) for one in _READING},
        )
        if (vary := options.pop("vary", None)) is not None:
            from saddlepoint.cli.varying import answer_for

            answer_for(game, vary, not expects_pairs(options), reading, options)
            return None
        if takes_source(options):
            return command(game, reading=reading, **options)
        # What a user's rules print is no part of the answer.
        with (
            progress(),
            redirect_stdout(sys.stderr),
            catch_warnings(action="ignore", category=ReadingWarning),
        ):
            loaded = until_cut_off(
                lambda: (load_with_pairs if expects_pairs(options) else load)(game, **reading)
            )
        for warning in loaded.reading.warnings:
            note(f"Warning: {warning}")
        is_shown = shows_reading and not (options.get("as_json") or options.get("form"))
        try:
            status = command(loaded, **options)
        except ScopeError as error:
            raise error.within(name_of(game)) from None
        if loaded.reading.notes[2:] and not is_shown:  # the first two name the layout
            note(*how_read(loaded.reading))
        return status

    built = click.command(epilog=GAME_HELP)(timed)
    built.params = [click.Argument(["game"]), *built.params, *_READING]
    return built
