"""Writing games and solutions."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import cast

from saddlepoint.analysis.forms import normal_form
from saddlepoint.analysis.planning import Plan
from saddlepoint.api.loading import Game, load
from saddlepoint.arena.tournament import Tournament
from saddlepoint.formats.efg_writer import write_efg
from saddlepoint.formats.files import write_text
from saddlepoint.formats.insight import plan_csv
from saddlepoint.formats.nfg import write_nfg
from saddlepoint.formats.results import records_csv, tournament_csv, tournament_data
from saddlepoint.formats.search import grade_record
from saddlepoint.formats.solution_json import solution_data
from saddlepoint.formats.spreadsheet import write_csv
from saddlepoint.model.errors import InputError
from saddlepoint.model.matrix_tree import as_tree
from saddlepoint.model.oracle import OracleGame, no_table
from saddlepoint.model.solution import Solution
from saddlepoint.model.text import listed, printable
from saddlepoint.model.tree import TreeGame
from saddlepoint.search.grading import Grade


def save(thing: object, path: str | os.PathLike[str]) -> None:
    """Write a game or a result in the format of the path's extension, whole or not at all.

    A game takes .csv, .nfg or .efg, a solution .json, a tournament .csv or .json, and a plan or grades .csv.
    """
    path = Path(path)
    if not (writers := _result_writers(thing)):
        write_text(path, _written(load(thing), path))
    elif write := writers.get(path.suffix.lower()):
        write_text(path, write())
    else:
        wanted = listed(list(writers), last="or")
        raise InputError(f"this result is saved as {wanted}. Change the extension.", printable(str(path)))


def _result_writers(thing: object) -> dict[str, Callable[[], Iterable[str]]]:
    match thing:
        case Solution():
            return {".json": lambda: [json.dumps(solution_data(thing)), "\n"]}
        case Tournament():
            return {
                ".json": lambda: [json.dumps(tournament_data(thing)), "\n"],
                ".csv": lambda: tournament_csv(thing),
            }
        case Plan():
            return {".csv": lambda: plan_csv(thing)}
        case [*grades] if grades and all(isinstance(grade, Grade) for grade in grades):
            return {".csv": lambda: records_csv(grade_record(cast(Grade, grade)) for grade in grades)}
    return {}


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
