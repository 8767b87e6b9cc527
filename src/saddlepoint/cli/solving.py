"""`saddle solve`, `verify`, `convert` and `games`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from saddlepoint.api import loading, saving, solving
from saddlepoint.cli.options import DecimalMark, GameArgument, Json, Labels, Minimise, Separator, SheetName
from saddlepoint.cli.terminal import note, progress, show, show_json
from saddlepoint.formats.solution_json import solution_data
from saddlepoint.games.catalogue import entries
from saddlepoint.model.errors import ScopeError
from saddlepoint.model.numbers import exact_text
from saddlepoint.model.text import printable
from saddlepoint.present.columns import aligned
from saddlepoint.present.solution import solution_lines, verdict_lines


def load(
    game: str,
    minimise: bool,
    sheet: str | None,
    separator: str | None,
    decimal: str | None,
    labels: str | None,
) -> loading.Game:
    loaded = loading.load(
        game, minimise=minimise, sheet=sheet, separator=separator, decimal=decimal, labels=labels
    )
    for warning in loaded.reading.warnings:
        note(f"Warning: {warning}")
    return loaded


def solve(
    game: GameArgument,
    as_json: Json = False,
    tolerance: Annotated[
        str | None, typer.Option(metavar="GAP", help="Stop once the value is proved to within GAP.")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="List every move, however large the game.")] = False,
    minimise: Minimise = False,
    sheet: SheetName = None,
    separator: Separator = None,
    decimal: DecimalMark = None,
    labels: Labels = None,
) -> None:
    """Find a game's value and both players' optimal strategies."""
    with progress():
        loaded = load(game, minimise, sheet, separator, decimal, labels)
        try:
            solution = solving.solve(loaded, tolerance=tolerance)
        except ScopeError as error:
            raise error.within(loading.name_of(game)) from None
    if as_json:
        show_json(solution_data(solution))
    else:
        show(solution_lines(solution, full))


def verify(
    game: GameArgument,
    solution: Annotated[
        Path, typer.Argument(metavar="SOLUTION.json", help="What `saddle solve --json` printed.")
    ],
    as_json: Json = False,
    minimise: Minimise = False,
    sheet: SheetName = None,
    separator: Separator = None,
    decimal: DecimalMark = None,
    labels: Labels = None,
) -> None:
    """Check a stored solution from its strategies alone. Exits with 1 if a claim fails."""
    verdict = solving.verify(load(game, minimise, sheet, separator, decimal, labels), solution)
    if as_json:
        lower, upper = (
            None if bound is None else exact_text(bound) for bound in (verdict.lower, verdict.upper)
        )
        show_json({"ok": verdict.ok, "lower": lower, "upper": upper, "problems": verdict.problems})
    else:
        show(verdict_lines(verdict))
    raise typer.Exit(0 if verdict.ok else 1)


def convert(
    game: GameArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The file to write: .csv or .nfg.")],
    minimise: Minimise = False,
    sheet: SheetName = None,
    separator: Separator = None,
    decimal: DecimalMark = None,
    labels: Labels = None,
) -> None:
    """Write a game in another format."""
    saving.save(load(game, minimise, sheet, separator, decimal, labels), out)
    show([printable(f"Wrote {out}{', with the costs as negative payoffs' * minimise}.")])


def games(as_json: Json = False) -> None:
    """List the built-in games and their parameters."""
    if as_json:
        return show_json({"games": [asdict(entry) for entry in entries()]})
    rows = []
    for entry in entries():
        rows.append([entry.name, entry.summary])
        if entry.parameters:
            settings = ",".join(f"{name}={value}" for name, value in entry.parameters.items())
            rows.append(["", f"With its defaults: {entry.name}:{settings}"])
    return show(aligned(rows, indent=0))
