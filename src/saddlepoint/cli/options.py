"""Arguments that several commands share."""

import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from saddlepoint.formats.files import check_writable, picture_format
from saddlepoint.model import limits
from saddlepoint.model.errors import InputError
from saddlepoint.model.text import printable, quoted

Command = Callable[..., int | None]

SHIELD = "\u2003"
"""A space put before a word such as `-5 10; 1 -5`, so that it is not parsed as an option."""

_FORMATS = {".csv", ".xlsx", ".xls", ".ods", ".json", ".pdf", ".doc", ".docx", ".png", ".svg", ".py"}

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
