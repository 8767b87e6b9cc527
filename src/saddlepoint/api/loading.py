"""From whatever names a game to the game."""

import difflib
import os
import re
import sys
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, Protocol, TypeAlias, cast

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, SaddlepointError, error_context, warn
from saddlepoint.core.game import Game, Opening
from saddlepoint.core.parameters import build
from saddlepoint.core.text import printable, quoted, shortened
from saddlepoint.core.tracebacks import failure_text
from saddlepoint.extensive.rules import State
from saddlepoint.formats.arrays import holds_two_tables, may_be_two_tables, read_array, read_two_tables
from saddlepoint.formats.libraries import is_openspiel_name, library_of
from saddlepoint.formats.table.sheet import Options
from saddlepoint.games.catalogue import CATALOGUE
from saddlepoint.oracle.game import OracleGame
from saddlepoint.runtime.files import read_bytes, read_stream
from saddlepoint.runtime.usercode import Source, split_reference
from saddlepoint.strategic.game import GeneralGame, MatrixGame, read_as_costs, transposed


class _Oracles(Protocol):
    def best_reply(self, player: int, mix: Any, /) -> Hashable: ...


class _Array(Protocol):
    """A numpy array, a sparse matrix or a pandas frame."""

    @property
    def shape(self) -> tuple[int, ...]: ...


GameLike: TypeAlias = (
    Game | str | os.PathLike[str] | State | _Oracles | _Array | Sequence[Sequence[Any] | _Array]
)
"""Anything that `load` takes."""

_MOST_MATCH_COLUMNS = 30
_FILE_NAME = re.compile(r"[^\n;]*\.[A-Za-z]\w{0,4}|[^\s\d]*|[A-Za-z_~.][^\s,;]*|/\S*")


def load(
    game: GameLike,
    *,
    minimise: bool = False,
    transpose: bool = False,
    skip: str | Iterable[str] | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    labels: str | None = None,
    pairs: bool = False,
) -> Game:
    """Read a game in strategic form or extensive form, or one given by a best-response oracle.

    The options from `skip` on are for tables in files or in text. Left out, they are detected.

    Args:
        game: A path, a typed table, a built-in's name, "rules.py:Name", an opening state, an object with
            `best_reply`, nested lists, a numpy array, a pandas frame, or a loaded game. Also a game of
            OpenSpiel, pygambit, Nashpy or quantecon, or a name such as "openspiel:kuhn_poker".
        minimise: Read a table's entries as costs.
        transpose: Let the first player choose among the table's columns.
        skip: The labels of rows and columns to leave out.
        sheet: The sheet of a workbook to read.
        separator: What separates the cells: "comma", "semicolon", "tab", "bar" or "space".
        decimal: The decimal mark, "point" or "comma".
        labels: Which moves have labels: "both", "rows", "columns" or "none".
        pairs: Read every cell as two payoffs, even a bare `3,3`.

    Returns:
        The game, which the other functions take as it is.

    Examples:
        >>> import saddlepoint as sp
        >>> sp.load("10 -5; -5 1")
        <matrix game, 2 x 2>
    """
    return _load(game, minimise, transpose, _options(skip, sheet, separator, decimal, labels, bool(pairs)))


def load_with_pairs(
    game: GameLike, *, minimise: bool = False, transpose: bool = False, **reading: Any
) -> Game:
    """Like `load`, for a job that expects a payoff for each player.

    A bare `3,3` is a pair if every cell is one, and a tuple of two tables has one for each player.
    """
    given = game
    if holds_two_tables(game):
        game = read_two_tables(*cast(Any, game))
    elif may_be_two_tables(game):
        game = read_array(game, any_sum=True)
    for doubt in game.reading.warnings if isinstance(game, Game) and game is not given else ():
        warn(doubt)
    return _load(game, minimise, transpose, _options(**reading | {"pairs": reading.get("pairs") or None}))


def _options(
    skip: str | Iterable[str] | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    labels: str | None = None,
    pairs: bool | None = False,
) -> Options:
    skip = () if skip is None else skip
    skipped = (
        tuple(map(str, skip)) if isinstance(skip, Iterable) and not isinstance(skip, str) else (str(skip),)
    )
    return Options(None if sheet is None else str(sheet), separator, decimal, labels, skipped, pairs)


def load_unless_sites(game: GameLike, minimise: bool = False) -> Game:
    """Like `load`, but a list of sites is refused, unless the caller has already loaded it as a game."""
    return _load(game, minimise, False, Options(), refuses_sites=not isinstance(game, Game))


def refuse_sites(game: Game, override: str) -> None:
    if game.reading.lists_sites:
        raise InputError(
            f"this is a list of sites, not a payoff table. Use {wording.command('roster')}. "
            f"If its columns really are an opponent's moves, {override}."
        )


def _load(
    game: GameLike, minimise: bool, transpose: bool, options: Options, refuses_sites: bool = False
) -> Game:
    with error_context(name_of(game)):
        if options not in (Options(), Options(pairs=None)) and not isinstance(game, str | os.PathLike):
            raise InputError(
                "skip, sheet, separator, decimal, labels and pairs are for text and files. Leave them out."
            )
        loaded = _named(game, options) if isinstance(game, str | os.PathLike) else _built(game)
        if refuses_sites:
            is_text = isinstance(game, str | os.PathLike)
            refuse_sites(loaded, wording.use("labels", "both") if is_text else "pass it to `load` first")
        if minimise or transpose:
            loaded = _reread(_turned(loaded, minimise, transpose), how_to_play="")
    for doubt in () if isinstance(game, Game) else loaded.reading.warnings:
        warn(doubt)
    return loaded


def _turned(game: Game, minimise: bool, transpose: bool) -> Game:
    if isinstance(game, GeneralGame) and not transpose:
        return read_as_costs(game)
    if not isinstance(game, MatrixGame):
        option, kind = ("transpose", "constant-sum tables") if transpose else ("minimise", "tables")
        raise InputError(f"{wording.option(option)} is for {kind}. Leave it out.")
    if transpose and game.reading.pays_both:
        raise InputError(
            f"the game says whose each payoff is, so {wording.option('transpose')} cannot apply. "
            "Leave it out."
        )
    game = transposed(game) if transpose else game
    return read_as_costs(game) if minimise else game


def built_in(text: str) -> Game:
    """The game that `name:parameters` stands for. No file is ever looked at."""
    name, _, settings = text.lower().partition(":")
    if name not in CATALOGUE:
        raise InputError(f"there is no built-in game {quoted(name)}.")
    game = _built(build(CATALOGUE[name], settings))
    return _reread(game, title=text.lower(), notes=("a built-in game",), warnings=())


def _reread(game: Game, **changes: Any) -> Game:
    return game.read_as(replace(game.reading, **changes))


def _built(thing: object) -> Game:
    if isinstance(thing, Game):
        return thing
    if library := library_of(thing):
        return _from_library(library, thing)
    if isinstance(thing, type) and (hasattr(thing, "turn") or hasattr(thing, "best_reply")):
        raise InputError(f"a game is its opening state, not its class. Pass {thing.__name__}().")
    if hasattr(thing, "best_reply"):
        return OracleGame.of(thing)
    if type(thing).__module__.startswith("saddlepoint.") and not hasattr(thing, "turn"):
        raise InputError(f"this {type(thing).__name__} is a result, and cannot be used here. Pass a game.")
    if hasattr(thing, "turn") != hasattr(thing, "after"):
        raise InputError("a state needs both methods, `turn` and `after`.")
    if not isinstance(thing, State):
        return _of_table(thing)
    from saddlepoint.stochastic.loading import load_rules  # a table need not wait for this

    return _reread(load_rules(thing), opening=Opening(thing))


def _of_table(table: Any) -> Game:
    """A table with headers may be a list of sites. One of bare numbers need not wait for that reader."""
    first = table[0] if isinstance(table, list | tuple) and table else None
    has_header = isinstance(first, list | tuple) and any(isinstance(cell, str) for cell in first)
    is_frame = hasattr(table, "iloc") and table.ndim == 2
    if not (has_header or is_frame or isinstance(table, dict) or isinstance(first, dict)):
        return _of_cells(table)
    from saddlepoint.formats.datasets.sites import doubting_sites

    return doubting_sites(lambda: _of_cells(table), table, Options())


def _of_cells(table: Any) -> Game:
    """Match results are refused. A table of numbers need not wait for their reader."""
    is_frame = hasattr(table, "iloc") and table.ndim == 2
    if is_frame and table.index.dtype.kind in "iu" and table.shape[1] <= _MOST_MATCH_COLUMNS:
        from saddlepoint.formats.datasets.matches import refuse_matches

        refuse_matches(table, Options(), is_unreadable=False)
    try:
        return read_array(table)
    except InputError:
        from saddlepoint.formats.datasets.matches import refuse_matches

        if is_frame or isinstance(table, list | tuple | dict):
            refuse_matches(table, Options(), is_unreadable=True)
        raise


def _from_library(library: str, game: object) -> Game:
    from saddlepoint.formats.libraries.objects import read_object
    from saddlepoint.formats.libraries.openspiel.reader import read_openspiel

    return read_openspiel(game, _built) if library == "pyspiel" else read_object(library, game)


def _from_python(path: str, name: str, settings: str) -> Game:
    if not name:
        raise InputError("say which class in the file is the game, as in rules.py:Name.")
    thing = Source.read(path).named(name)
    try:
        opening = build(thing, settings) if callable(thing) else thing
    except SaddlepointError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"making the opening state raised {failure_text(error)}") from error
    return _reread(
        _built(opening), title=name, notes=("rules in Python",), pays_both=False, lists_sites=False
    )


def name_of(game: object) -> str:
    """What messages call the game."""
    if not isinstance(game, str | os.PathLike):
        return ""
    text = os.fsdecode(game)
    if game == "-":
        return "standard input"
    is_typed = isinstance(game, str) and not _exists(text) and not _is_name(text)
    return "typed table" if is_typed else printable(shortened(text, 300))


def _exists(text: str) -> bool:
    try:
        return bool(text) and Path(text).exists()
    except (OSError, ValueError):  # too long for a name, so perhaps a typed table
        return False


def _is_name(text: str) -> bool:
    return bool(text) and (
        text.partition(":")[0].lower() in CATALOGUE
        or is_openspiel_name(text)
        or bool(split_reference(text))
        or bool(_FILE_NAME.fullmatch(text[:4096]))
    )


def _similar_files(path: Path) -> list[str]:
    try:
        names = [file.name for file in islice(path.parent.iterdir(), 2000)]
    except (OSError, ValueError):
        return []
    return [str(path.parent / name) for name in difflib.get_close_matches(path.name, names, n=1, cutoff=0.8)]


def _named(game: str | os.PathLike[str], options: Options) -> Game:
    text = os.fsdecode(game)
    name = text.partition(":")[0]
    is_file = not isinstance(game, str) or _exists(text)
    is_built_in = name.lower() in CATALOGUE and (not is_file or Path(text).is_dir())
    reference = split_reference(text)
    reference = None if reference and is_file and reference[1] else reference
    is_openspiel = is_openspiel_name(text) and not is_file
    if options.skip and (is_built_in or reference or is_openspiel):
        raise InputError(f"this game is not a table from a file. Leave out {wording.option('skip')}.")
    if is_built_in:
        return built_in(text)
    if is_openspiel:
        return _from_library("pyspiel", text.partition(":")[2])
    if reference:
        return _from_python(*reference)
    # A built-in need not wait for the readers.
    from saddlepoint.formats.detect import read_game, read_text

    if game == "-":
        if sys.stdin is None:
            raise InputError("it is closed. Pipe a table in, or name a file.")
        return read_game(read_stream(sys.stdin.buffer), options)
    if is_file:
        return read_game(read_bytes(Path(text)), options)
    if _is_name(text):
        close = difflib.get_close_matches(name.lower(), CATALOGUE, n=1) or _similar_files(Path(text))
        fix = (
            f"Did you mean {printable(close[0])}?"
            if close
            else f"Check the path, or see {wording.command('games')}."
        )
        raise InputError(f"there is no such file or built-in game. {fix}")
    return read_text(text.replace("\r\n", "\n"), options, typed=True)
