"""Arguments that several commands share."""

from typing import Annotated

import typer

SHIELD = "\u2003"
"""A space put before a word such as `-5 10; 1 -5`, so that it is not parsed as an option."""


def unshielded(word: str) -> str:
    return word.removeprefix(SHIELD)


GameArgument = Annotated[
    str,
    typer.Argument(
        metavar="GAME",
        callback=unshielded,
        help='A file, - for standard input, a typed table like "10 -5; -5 1", or a built-in.',
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Minimise = Annotated[
    bool, typer.Option("--minimise", "--minimize", help="The table holds the first player's costs.")
]
SheetName = Annotated[str | None, typer.Option(metavar="NAME", help="A workbook's sheet, by name or number.")]
Separator = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="What parts the cells: comma, semicolon, tab, bar or space."),
]
DecimalMark = Annotated[str | None, typer.Option(metavar="MARK", help="The decimal mark: point or comma.")]
Labels = Annotated[
    str | None, typer.Option(metavar="WHICH", help="Which moves have labels: both, rows, columns or none.")
]
