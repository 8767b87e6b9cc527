"""The tree of commands."""

import re
from typing import Annotated

import typer

import saddlepoint
from saddlepoint.cli import solving
from saddlepoint.cli.options import SHIELD

app = typer.Typer(
    add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False, no_args_is_help=True
)
for command in (solving.solve, solving.verify, solving.convert, solving.games):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"saddlepoint {saddlepoint.__version__}")
        raise typer.Exit


@app.callback()
def saddle(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Solve two-player zero-sum games exactly, with proof."""


def dispatch(words: list[str]) -> int:
    # A typed table may begin with a minus sign, which the parser would take for an option.
    shielded = [SHIELD + word if re.match(r"-(?![-A-Za-z]|\Z)", word) else word for word in words]
    try:
        typer.main.get_command(app).main(shielded, prog_name="saddle", windows_expand_args=True)
    except SystemExit as done:
        return int(done.code or 0)
    return 0
