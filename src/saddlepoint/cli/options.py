"""Arguments that several commands share."""

import functools
import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any
from warnings import catch_warnings

import click

from saddlepoint.cli.terminal import note, progress
from saddlepoint.formats.files import check_writable, picture_format
from saddlepoint.model import limits
from saddlepoint.model.errors import InputError, ReadingWarning, ScopeError
from saddlepoint.model.text import printable, quoted

Command = Callable[..., int | None]

SHIELD = "\u2003"
"""A space put before a word such as `-5 10; 1 -5`, so that it is not parsed as an option."""

_FORMATS = {".csv", ".xlsx", ".xls", ".ods", ".json", ".pdf", ".doc", ".docx", ".png", ".svg", ".py"}
GAME_HELP = (
    'GAME is a file, - for standard input, a table typed in place such as "10 -5; -5 1", '
    "a built-in from `saddle games`, or rules.py:Name."
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")


def stacked(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: functools.reduce(lambda inner, option: option(inner), reversed(options), command)


def whole_number(word: str | int) -> int:
    """Also as 10,000 or 1e6 or 10^18."""
    from saddlepoint.model.numbers import parse_ratio  # `saddle --version` need not wait for numpy

    text = str(word).strip()
    plain = text.replace(",", "") if re.fullmatch(r"\d{1,3}(?:,\d{3})+", text) else text.replace("_", "")
    base, caret, power = plain.replace("**", "^").partition("^")
    ratio = parse_ratio(base)
    if not ratio or ratio[0] % ratio[1] or (caret and not (power.isdecimal() and len(power) < 4)):
        raise click.BadParameter(f"{quoted(text)} is not a whole number. Write one like 77, 1e6 or 2^20.")
    limits.DIGITS.check((ratio[0] // ratio[1]).bit_length() * int(power or 1) // 4, quoted(text))
    return int((ratio[0] // ratio[1]) ** int(power or 1))


def count_option(name: str, text: str, **settings: Any) -> Callable[[Command], Command]:
    return click.option(name, type=whole_number, help=text, **{"metavar": "N", **settings})


def text_path(suffix: str) -> Callable[[str], Path]:
    """Reads the name of a text file to write, which must not promise another format."""

    def checked(word: str) -> Path:
        path = _output_path(word)
        if path.suffix.lower() in _FORMATS - {suffix}:
            raise InputError(f"this is written as {suffix}. Change the extension.", printable(str(path)))
        return path

    return checked


def _output_path(word: str) -> Path:
    check_writable(path := Path(word.removeprefix(SHIELD)))
    return path


def _picture_path(word: str) -> Path:
    picture_format(path := _output_path(word))
    return path


def _refuse_to_replace(game: str, output: Path | None) -> None:
    with suppress(OSError, ValueError):
        if output and output.is_file() and output.samefile(game):
            raise InputError(
                "saving there would replace the game itself. Choose another name.", printable(game)
            )


seed_option = click.option("--seed", type=int, metavar="N", help="Make everything random repeatable.")
csv_option = click.option(
    "--csv", type=text_path(".csv"), metavar="FILE", help="Also save the results as CSV."
)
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

_READING = [
    click.Option(
        ["--minimise", "--minimize"], is_flag=True, help="The table holds the first player's costs."
    ),
    click.Option(["--transpose"], is_flag=True, help="The first player's moves are the table's columns."),
    click.Option(
        ["--skip"], multiple=True, metavar="LABEL", help="Leave out this row or column. May be repeated."
    ),
    click.Option(["--sheet"], metavar="NAME", help="A workbook's sheet, by name or number."),
    click.Option(
        ["--separator"], metavar="NAME", help="What parts the cells: comma, semicolon, tab, bar or space."
    ),
    click.Option(["--decimal"], metavar="MARK", help="A table's decimal mark: point or comma."),
    click.Option(["--labels"], metavar="WHICH", help="Which moves have labels: both, rows, columns or none."),
]


def game_command(command: Command) -> click.Command:
    """A command that is handed its first argument, GAME, loaded under the shared reading options."""

    @functools.wraps(command)
    def loading(game: str, **options: Any) -> int | None:
        from saddlepoint.api.loading import load, name_of

        game, reading = (
            game.removeprefix(SHIELD),
            {str(one.name): options.pop(str(one.name)) for one in _READING},
        )
        _refuse_to_replace(game, options.get("csv"))
        # What a user's rules print is no part of the answer.
        with (
            progress(),
            redirect_stdout(sys.stderr),
            catch_warnings(action="ignore", category=ReadingWarning),
        ):
            loaded = load(game, **reading)
        for warning in loaded.reading.warnings:
            note(f"Warning: {warning}")
        try:
            return command(loaded, **options)
        except ScopeError as error:
            raise error.within(name_of(game)) from None

    built = click.command(epilog=GAME_HELP)(loading)
    built.params = [click.Argument(["game"]), *built.params, *_READING]
    return built
