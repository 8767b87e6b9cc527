"""Writing games and solutions."""

import json
import os
from pathlib import Path

from saddlepoint.api.loading import load
from saddlepoint.formats.detect import write_game
from saddlepoint.formats.files import write_text
from saddlepoint.formats.solution_json import solution_data
from saddlepoint.model.errors import InputError
from saddlepoint.model.solution import Solution
from saddlepoint.model.text import printable


def save(thing: object, path: str | os.PathLike[str]) -> None:
    """Write a game as .csv or .nfg, or a solution as .json. The file is written whole or not at all."""
    path = Path(path)
    if not isinstance(thing, Solution):
        write_text(path, write_game(load(thing), path))
    elif path.suffix.lower() == ".json":
        write_text(path, [json.dumps(solution_data(thing)), "\n"])
    else:
        raise InputError("a solution is saved as .json. Change the extension.", printable(str(path)))
