"""Finding the searchers in a class's files and folders, so that no student goes missing."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from saddlepoint.arena.entrants import Code, code_in_file
from saddlepoint.model.errors import InputError, about
from saddlepoint.model.text import printable
from saddlepoint.model.usercode import Source

_HIDDEN = (".", "__")


class Submission(NamedTuple):
    name: str
    code: Code | None
    """None for a folder without a Python file."""


def submissions(files: Iterable[str | os.PathLike[str]]) -> list[Submission]:
    found: list[Submission] = []
    for given in map(os.fsdecode, files):
        found += _in_folder(Path(given)) if Path(given).is_dir() else [Submission(given, _code(given))]
    return found


def _code(name: str) -> Code:
    with about(printable(name)):
        if not (code := code_in_file(name, "searcher")):
            mend = " Unpack it first." * name.lower().endswith(".zip")
            raise InputError(f"this is neither a .py file nor a folder.{mend}")
    return code


def _in_folder(folder: Path) -> list[Submission]:
    """Where a folder holds only folders, each of those is taken to be one student's."""
    paths = sorted(_python_files(folder))
    found = [Submission(str(path), _code(str(path))) for path in paths if not _is_helper(path, paths)]
    if not found:
        return [Submission(str(folder), None)]
    if all(path.parent != folder for path in paths):
        filled = {path.relative_to(folder).parts[0] for path in paths}
        students = (one for one in folder.iterdir() if one.is_dir() and _may_hold_entries(one))
        found += [Submission(str(student), None) for student in students if student.name not in filled]
    return sorted(found, key=lambda submission: submission.name)


def _python_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if _may_hold_entries(Path(parent, name))]
        for name in names:
            if name.lower().endswith(".py") and not name.startswith(_HIDDEN):
                yield Path(parent, name)


def _may_hold_entries(folder: Path) -> bool:
    return not (folder.name.startswith(_HIDDEN) or (folder / "pyvenv.cfg").exists())


def _is_helper(path: Path, paths: list[Path]) -> bool:
    """Whether a file beside this one imports it, while it has no searcher of its own."""
    if b"searcher" in _text(path):
        return False
    imported = re.compile(rb"^\s*(?:from|import) +%b\b" % re.escape(os.fsencode(path.stem)), re.M)
    return any(
        imported.search(_text(other)) for other in paths if other != path and other.parent == path.parent
    )


def _text(path: Path) -> bytes:
    with about(printable(str(path))):
        return Source.read(str(path)).code
