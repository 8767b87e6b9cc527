"""`saddle solve`, `verify`, `convert` and `games`."""

from dataclasses import asdict

import click

from saddlepoint.api import solving
from saddlepoint.api.loading import Game
from saddlepoint.cli.options import game_command, json_option
from saddlepoint.cli.terminal import progress, show, show_json
from saddlepoint.formats.solution_json import solution_data
from saddlepoint.games.catalogue import entries
from saddlepoint.model.matrix import MatrixGame
from saddlepoint.model.numbers import exact_text
from saddlepoint.model.text import printable
from saddlepoint.present.columns import aligned
from saddlepoint.present.solution import solution_lines
from saddlepoint.present.value import verdict_lines


@game_command
@json_option
@click.option("--tolerance", metavar="GAP", help="Stop once the value is proved to within GAP.")
@click.option("--full", is_flag=True, help="List every move and decision, however large the game.")
def solve(game: Game, as_json: bool, tolerance: str | None, full: bool) -> None:
    """Find a game's value and both players' optimal strategies."""
    with progress():
        solution = solving.solve(game, tolerance=tolerance)
    if as_json:
        show_json(solution_data(solution))
    else:
        show(solution_lines(solution, full))


@game_command
@click.argument("solution", metavar="SOLUTION.json")
@json_option
def verify(game: Game, solution: str, as_json: bool) -> int:
    """Check a stored solution from its strategies alone. Exits with 1 if a claim fails."""
    verdict = solving.verify(game, solution)
    if as_json:
        lower, upper = (
            None if bound is None else exact_text(bound) for bound in (verdict.lower, verdict.upper)
        )
        show_json({"ok": verdict.ok, "lower": lower, "upper": upper, "problems": verdict.problems})
    else:
        show(verdict_lines(verdict))
    return 0 if verdict.ok else 1


@game_command
@click.argument("out")
def convert(game: Game, out: str) -> None:
    """Write a game as .csv, .nfg or .efg, by OUT's extension.

    A tree written as .csv or .nfg becomes its reduced normal form.
    """
    from saddlepoint.api.saving import save

    with progress():
        save(game, out)
    negated = isinstance(game, MatrixGame) and game.minimise
    show([printable(f"Wrote {out}{', with the costs as negative payoffs' * negated}.")])


@click.command()
@json_option
def games(as_json: bool) -> None:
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
