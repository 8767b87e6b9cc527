"""`saddle search` and its commands."""

import glob
import os
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import saddlepoint
import saddlepoint.search as library
from saddlepoint.cli.options import (
    count_option,
    csv_option,
    json_option,
    plot_option,
    pool_options,
    seconds_option,
    seed_option,
    stacked,
    whole_number,
)
from saddlepoint.cli.prompts import Leaving, muffled
from saddlepoint.cli.search_dialogue import Dialogue
from saddlepoint.cli.terminal import progress, show, show_json, show_report
from saddlepoint.core.number_text import optional_text
from saddlepoint.core.text import counted, listed
from saddlepoint.report.spreadsheet import rows_csv
from saddlepoint.runtime.files import write_text
from saddlepoint.runtime.pool import PoolSettings
from saddlepoint.runtime.randomness import chosen_seed
from saddlepoint.runtime.watchdog import watchdog
from saddlepoint.search import report as reports
from saddlepoint.search.export import analysis_data, game_rows, grade_row, series_data
from saddlepoint.search.games import results, series_of
from saddlepoint.search.matchup import FIXED, HIDERS, SEARCHERS, arrange
from saddlepoint.search.policy import EFFORT


def _sizes(words: str) -> list[int]:
    if not re.match(r"\s*[-\d]", words):
        raise click.BadParameter("the highest number comes first, as in `saddle search grade 100 FILE`.")
    if re.search(r",0\d", words):
        raise click.BadParameter("commas separate the sizes here. Write 1000 without one.")
    return [whole_number(word) for word in words.split(",")]


def _expanded(words: tuple[str, ...]) -> tuple[str, ...]:
    """Windows' shells leave * and ? to the program. A name that exists, or that matches nothing, is kept."""
    files: list[str] = []
    for word in words:
        matches = [] if os.path.lexists(word) else glob.glob(word.replace("[", "[[]"))  # noqa: PTH207
        files += sorted(matches) or [word]
    return tuple(files)


_rules = stacked(
    count_option("--lies", "How often the hider may lie.", default=0, metavar="K"),
    count_option("--effort", "How many states a proof may examine.", default=EFFORT, show_default=True),
)
_sides = stacked(
    click.argument("n", type=whole_number),
    click.option(
        "--searcher",
        metavar="S",
        help=f"{listed(['user', *SEARCHERS, FIXED, 'file.py:function'], last='or')}.",
    ),
    click.option(
        "--hider",
        default="naive",
        metavar="H",
        help=f"{listed(['user', *HIDERS, FIXED, 'file.py:function'], last='or')}.",
    ),
    _rules,
    seed_option,
)


@click.group()
def search() -> None:
    """Guess a number in 0..N against devious or lying hiders."""


@search.command()
@_sides
@seconds_option
def play(
    n: int, searcher: str | None, hider: str, lies: int, effort: int, seed: int | None, seconds: float
) -> None:
    """Play one game. By default you search, unless you hide."""
    searcher, dialogue = searcher or ("optimal" if hider == "user" else "user"), Dialogue(lies, sys.stdout)
    if hider == "user":
        show([f"Think of a number from 0 to {n}." + f" You may lie {counted(lies, 'time')}." * (lies > 0)])
    with suppress(Leaving):
        with muffled(), watchdog(seconds):
            game = library.play(n, *dialogue.sides(searcher, hider), lies=lies, seed=seed, effort=effort)
        show(
            reports.question_text(*question) for question in game.questions if "user" not in (searcher, hider)
        )
        dialogue.finish(game)


@search.command()
@click.argument("games", type=whole_number)
@_sides
@click.option("--quiet", is_flag=True, help="Do not list each game.")
@pool_options
@csv_option
@plot_option
@json_option
def tournament(
    games: int, n: int, searcher: str | None, hider: str, csv: Path | None, **options: Any
) -> None:
    """Play many games, and give the mean and deviation of their lengths. The default searcher is binary."""
    as_json, quiet, seed = options["as_json"], options["quiet"], chosen_seed(options["seed"])
    screen = sys.stderr if as_json else sys.stdout
    dialogue, has_person = Dialogue(options["lies"], screen), "user" in (searcher, hider)
    matchup = arrange(n, options["lies"], options["effort"], *dialogue.sides(searcher or "binary", hider))
    settings = PoolSettings(options["jobs"], options["cluster"], options["seconds"])

    def played() -> Iterator[tuple[int, int]]:
        with suppress(Leaving):
            for number, game in enumerate(results(matchup, games, seed, settings, dialogue.finish), 1):
                if not (quiet or as_json):
                    print(reports.game_line(number, game[0]), file=screen)
                yield game

    with (
        progress() if (quiet or as_json) and not has_person else nullcontext(),
        muffled(),
        watchdog(settings.seconds) if has_person else nullcontext(),
    ):
        series = series_of(played(), seed, listed=bool(csv) or (as_json and not quiet))
    if as_json:
        show_json(series_data(replace(series, lengths=[]) if quiet else series))
    else:
        show([reports.series_text(series) if series.counts else "No game was finished."])
    if csv and series.counts:
        write_text(csv, rows_csv(game_rows(series)))
    if options["plot"] and series.counts:
        saddlepoint.plot(series, options["plot"])


@search.command()
@_sides
@count_option("--games", "Sample N games, instead of exact results.")
@seconds_option
@plot_option
@json_option
def analyze(
    n: int, searcher: str | None, hider: str, plot: Path | None, as_json: bool, **options: Any
) -> None:
    """Give the distribution, mean and worst case of the length. The default searcher is binary."""
    with progress():
        analysis = library.analyze(n, searcher or "binary", hider, **options)
    if as_json:
        show_json(analysis_data(analysis))
    else:
        show_report(reports.analysis_report(analysis))
    if plot:
        saddlepoint.plot(analysis, plot)


@search.command()
@click.argument("n", type=whole_number)
@_rules
@json_option
def optimal(n: int, lies: int, effort: int, as_json: bool) -> None:
    """Prove how few questions are enough in the worst case."""
    with progress():
        bounds = library.optimal(n, lies=lies, effort=effort)
    if as_json:
        show_json({"lower": bounds.lower, "upper": bounds.upper, "exact": bounds.exact})
    else:
        show_report(reports.bounds_report(bounds, n, lies))


@search.command()
@click.argument("sizes", metavar="N[,N...]", type=_sizes)
@click.argument(
    "files", nargs=-1, required=True, callback=lambda _context, _argument, words: _expanded(words)
)
@_rules
@pool_options
@json_option
@csv_option
def grade(sizes: list[int], files: tuple[str, ...], as_json: bool, csv: Path | None, **options: Any) -> int:
    """Check the function `searcher` of each file, or of each under a folder. Exits with 1 if one fails."""
    with progress():
        grades = library.grade(sizes, files, **options)
    if as_json:
        show_json({"results": [grade_row(one) | {"mean": optional_text(one.mean)} for one in grades]})
    else:
        optima = [library.optimal(n, lies=options["lies"], effort=options["effort"]) for n in sizes]
        show_report(reports.grades_report(grades, optima))
    if csv:
        write_text(csv, rows_csv(map(grade_row, grades)))
    return 0 if all(one.ok for one in grades) else 1
