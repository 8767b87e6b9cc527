"""Writing games and solutions."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from saddlepoint.analysis.forms import normal_form
from saddlepoint.api.loading import Game, load
from saddlepoint.arena.tournament import Tournament
from saddlepoint.formats.efg_writer import write_efg
from saddlepoint.formats.files import write_text
from saddlepoint.formats.nfg import write_nfg
from saddlepoint.formats.results import tournament_csv, tournament_data
from saddlepoint.formats.solution_json import solution_data
from saddlepoint.formats.spreadsheet import write_csv
from saddlepoint.model.errors import InputError
from saddlepoint.model.matrix_tree import as_tree
from saddlepoint.model.oracle import OracleGame, no_table
from saddlepoint.model.solution import Solution
from saddlepoint.model.text import printable
from saddlepoint.model.tree import TreeGame


def save(thing: object, path: str | os.PathLike[str]) -> None:
    """Write a game as .csv, .nfg or .efg, a solution as .json, or a tournament as .csv or .json.

    The file is written whole or not at all.
    """
    path = Path(path)
    if not isinstance(thing, Solution | Tournament):
        write_text(path, _written(load(thing), path))
    elif path.suffix.lower() == ".json":
        data = solution_data(thing) if isinstance(thing, Solution) else tournament_data(thing)
        write_text(path, [json.dumps(data), "\n"])
    elif path.suffix.lower() == ".csv" and isinstance(thing, Tournament):
        write_text(path, tournament_csv(thing))
    else:
        raise InputError(
            "results are saved as .json, or a tournament as .csv. Change the extension.", printable(str(path))
        )


def _written(game: Game, path: Path) -> Iterator[str]:
    if isinstance(game, OracleGame):
        raise no_table()
    suffix = path.suffix.lower()
    if suffix == ".efg":
        return write_efg(game if isinstance(game, TreeGame) else as_tree(game))
    if suffix not in (".csv", ".nfg"):
        raise InputError("the extension says what to write. Use .csv, .nfg or .efg.", printable(str(path)))
    table = normal_form(game) if isinstance(game, TreeGame) else game
    return write_csv(table) if suffix == ".csv" else write_nfg(table)
